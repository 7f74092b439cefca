"""The shadings of a user's own numbers: a colour for each value, or a colour map for amounts."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray
from conway._picture.bands import looked_up
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Plain, Snapshot
from conway._source.arrays import ArrayStep
from conway._source.source import Generation, Source
from conway._world.box import Box, overlap, slices
from conway._world.cells import Cells

COLOUR_MAP_STEPS = 192
"""A frame has 256 colours, and its text needs some of them."""


class Numbers(Plain):
    """Colours every cell of a board by its value.

    State 0 is NaN. Its colour is `background`, and the accents are those of the other states.
    """

    fills_the_board = True

    def layers(
        self, world: Generation, before: Snapshot | None, source: Source
    ) -> tuple[Cells, ...]:
        return ()

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        step = snapshot.world
        assert isinstance(step, ArrayStep)
        states, part = np.zeros((box.rows, box.cols), np.uint8), overlap(box, step.extent)
        if part.rows and part.cols:
            states[slices(part, box)] = self.states_of(step.values[slices(part, step.extent)])
        return states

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
