"""The shadings of a user's own numbers: a colour for each value, or a colour map for amounts."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray
from conway._picture.colours import Colour
from conway._picture.shadings.plain import Plain
from conway._picture.shadings.shading import Snapshot
from conway._source.own_arrays import values_of
from conway._world.box import Box, overlap, slices

COLOUR_MAP_STEPS = 192
"""A frame has 256 colours, and its text needs some of them."""


class Numbers(Plain):
    """Colours every cell of a board by its value.

    State 0 is NaN. Its colour is `background`, and the accents are those of the other states.
    """

    fills_the_board = True

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        states, board = np.zeros((box.rows, box.cols), np.uint8), snapshot.world.extent
        part = overlap(box, board)
        if part.rows and part.cols:
            values = values_of(snapshot.world)[slices(part, board)]
            states[slices(part, box)] = self.states_of(values)
        return states

    @abstractmethod
    def states_of(self, values: NDArray[Any]) -> CellArray: ...


@dataclass(frozen=True, kw_only=True)
class WholeNumbers(Numbers):
    """Each value has a colour of its own. It serves where the values are not small states."""

    background: Colour
    values: tuple[int, ...]
    """The value of each accent, in rising order."""

    @property
    def colours(self) -> list[Colour]:
        return [self.background, *self.accents]

    def states_of(self, values: NDArray[Any]) -> CellArray:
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
