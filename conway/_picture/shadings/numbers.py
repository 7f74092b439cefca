"""The shadings of a user's own numbers: a colour for each value, or a colour map for amounts."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Pixels
from conway._picture.bands import looked_up
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Layers, Plain, Snapshot
from conway._picture.view import View
from conway._source.arrays import ArrayStep
from conway._source.source import Generation, Source
from conway._world.box import Box, overlap, slices

COLOUR_MAP_STEPS = 192
"""A frame has 256 colours, and its text needs some of them."""
_RARE = 0.2
"""A value is rare if, evenly scattered, it would be in fewer than this share of the pixels."""

Combine = Callable[[np.ufunc, NDArray[Any]], NDArray[Any]]
"""Gives, for each pixel, the sum or the maximum of the entries of its cells."""


class Numbers(Plain):
    """Colours every cell of a board by its value.

    State 0 is NaN. Its colour is `background`, and the accents are those of the other states.
    """

    fills_the_board = True

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        return ()

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        step = snapshot.world
        assert isinstance(step, ArrayStep)
        states, part = np.zeros((box.rows, box.cols), np.uint8), overlap(box, step.extent)
        if part.rows and part.cols:
            states[slices(part, box)] = self.states_of(step.values[slices(part, step.extent)])
        return states

    def in_pixels(self, states: CellArray, middles: CellArray, combine: Combine) -> CellArray:
        """The state of each pixel, in a view that has several cells to a pixel.

        `middles` has the state in the middle of each pixel.
        """
        return middles

    @abstractmethod
    def states_of(self, values: NDArray[Any]) -> CellArray: ...


@dataclass(frozen=True, kw_only=True)
class WholeNumbers(Numbers):
    """Each value has a colour of its own. It serves where the values are not small states."""

    background: Colour
    values: tuple[int, ...]
    """The value of each accent, in rising order."""
    shares: tuple[float, ...]
    """The share of the run's cells that has each value."""

    @property
    def colours(self) -> list[Colour]:
        return [self.background, *self.accents]

    def states_of(self, values: NDArray[Any]) -> CellArray:
        if values.dtype == np.uint8:  # It is quicker to look at each of the 256 values once.
            return looked_up(values, self.states_of(np.arange(256)).tobytes())
        places = np.searchsorted(np.array(self.values, float), values)
        return np.where(np.isnan(values), 0, places + 1).astype(np.uint8)

    def in_pixels(self, states: CellArray, middles: CellArray, combine: Combine) -> CellArray:
        """A rare value wins its pixel, so that a thin front of fire shows among the trees."""
        shares = np.array([1, *self.shares])
        by_rarity = np.argsort(-shares, kind="stable").astype(np.uint8)
        ranks = by_rarity.argsort() * (shares * states.size / middles.size < _RARE)
        rarest = combine(np.maximum, looked_up(states, bytes(ranks.tolist()).ljust(256, b"\0")))
        return np.where(rarest > 0, by_rarity[rarest], middles)

    def colour_of(self, value: int) -> Colour:
        return self.accents[self.values.index(value)]


@dataclass(frozen=True, kw_only=True)
class Amounts(Numbers):
    """The accents are even steps along a colour map, from the lowest amount to the highest."""

    background: Colour
    limits: tuple[float, float]

    @property
    def colours(self) -> list[Colour]:
        return [self.background, *self.accents]

    def states_of(self, values: NDArray[Any]) -> CellArray:
        (low, high), last = self.limits, len(self.accents) - 1
        steps = ((values.astype(float) - low) / (high - low) * last).clip(0, last)
        return np.asarray(np.nan_to_num(steps + 1.5), np.uint8)

    def in_pixels(self, states: CellArray, middles: CellArray, combine: Combine) -> CellArray:
        """A pixel shows the mean of its cells, so that no thin line is missed."""
        known = np.maximum(combine(np.add, (states > 0).astype(np.uint32)), 1)
        means = (combine(np.add, states.astype(np.uint32)) + known // 2) // known
        return np.where(middles > 0, means, 0).astype(np.uint8)


@dataclass(frozen=True, kw_only=True)
class OwnColours(Numbers):
    """For grids of red, green and blue, which have more colours than a palette holds.

    Every cell is painted in the one accent. When the frame is complete, `filled_in` puts the
    cells' own colours wherever that accent still shows.
    """

    background: Colour
    white: int
    """The value of a full colour: 1 or 255."""

    @property
    def colours(self) -> list[Colour]:
        return [self.background, *self.accents]

    def states_of(self, values: NDArray[Any]) -> CellArray:
        return np.ones(values.shape[:2], np.uint8)

    def filled_in(
        self, picture: Pixels, is_free: NDArray[np.bool_], step: Generation, view: View
    ) -> None:
        """Draw the step in an RGB picture of the view, at the pixels that are free."""
        from PIL import Image

        assert isinstance(step, ArrayStep)
        pixels, cells = [], []
        for axis, side in zip(view, step.values.shape, strict=False):
            ends = np.clip([round(axis.pixel_at(0)), round(axis.pixel_at(side))], 0, axis.pixels)
            pixels.append(slice(*ends))
            cells.append(((ends - axis.pixel_at(0)) / axis.scale).clip(0, side))
        place, ((top, bottom), (left, right)) = (pixels[0], pixels[1]), cells
        if picture[place].size:
            values = step.values[..., :3]
            if self.white == 1 or values.dtype != np.uint8:
                values = np.rint(np.nan_to_num(values) * (255 / self.white)).astype(np.uint8)
            way = Image.Resampling.NEAREST if view.scale >= 1 else Image.Resampling.BOX
            size = picture[place].shape[1], picture[place].shape[0]
            own = Image.fromarray(values).resize(size, way, (left, top, right, bottom))
            np.copyto(picture[place], own, where=is_free[place][..., None])  # type: ignore[arg-type]
