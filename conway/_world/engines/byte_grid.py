"""The engine for many states, long reaches and twisted surfaces: a byte for every cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from conway import _limits
from conway._arrays import CellArray, Positions, Tally
from conway._rules.rule import Rule
from conway._world.box import Box, between, grown, overlap, slices, window_of
from conway._world.cells import Cells, Listing
from conway._world.engines.blocks import reduced
from conway._world.engines.steppers import state_stepper
from conway._world.golly_grids import golly_corner
from conway._world.surface import PLANE, Surface

_BAND = 2**20


@dataclass(frozen=True, eq=False)
class ByteGrid(Cells):
    states: CellArray
    top: int = 0
    left: int = 0

    @property
    def box(self) -> Box:
        return Box(self.top, self.left, *self.states.shape)

    @staticmethod
    def of(positions: Positions, states: CellArray | None, box: Box) -> "ByteGrid":
        """The cells, on a rectangle that holds them all."""
        _limits.check_area(box.rows, box.cols)
        array = np.zeros((box.rows, box.cols), np.uint8)
        array[positions[0] - box.top, positions[1] - box.left] = 1 if states is None else states
        return ByteGrid(array, box.top, box.left)

    @property
    def has_states(self) -> bool:
        return True

    @property
    def highest_state(self) -> int:
        return int(self.states.max(initial=0))

    def listing(self) -> Listing:
        rows, cols = self.positions()
        return (rows, cols), self.states[rows - self.top, cols - self.left]

    @property
    def nbytes(self) -> int:
        return self.states.nbytes

    @cached_property
    def population(self) -> int:
        return int(np.count_nonzero(self.states))

    @cached_property
    def bounds(self) -> Box | None:
        rows, cols = (np.flatnonzero(self.states.any(axis=axis)).tolist() for axis in (1, 0))
        if not rows:
            return None
        top, left = self.top, self.left
        return between(top + rows[0], left + cols[0], top + rows[-1] + 1, left + cols[-1] + 1)

    def window(self, box: Box) -> CellArray:
        return window_of(self.states, self.box, box)

    def batches(self, near: Box | None = None) -> Iterator[Positions]:
        part = overlap(self.box, near or self.box)
        if part.rows and part.cols:
            states, height = self.states[slices(part, self.box)], max(_BAND // part.cols, 1)
            for top in range(0, part.rows, height):
                rows, cols = states[top : top + height].nonzero()
                yield rows + (part.top + top), cols + part.left

    def tally(self, level: int, blocks: Box) -> Tally:
        return reduced(np.add, self.states != 0, self.box, level, blocks, np.float32(0))

    def lowest_states(self, level: int, blocks: Box) -> CellArray:
        # One less, so that state 0 wraps round to the highest.
        lowest = reduced(np.minimum, self.states - 1, self.box, level, blocks, np.uint8(255))
        return np.asarray(lowest + 1)

    def advance(self, rule: Rule, generations: int, surface: Surface = PLANE) -> "ByteGrid":
        """The general way, for any rule on any surface: give the cells a border, and step them."""
        grid, step = self, state_stepper(rule)
        # Golly counts from the middle of a board, and that says which way a triangle points.
        corner = sum(golly_corner(surface.rows, surface.cols))
        for _ in range(generations):
            box = grid._reachable(rule.reach, surface)
            if box is None:
                break
            _limits.check_area(box.rows, box.cols, "pattern")
            bordered = surface.bordered(grid.window, box, rule.reach)
            grid = ByteGrid(step(bordered, (box.top + box.left + corner) % 2), box.top, box.left)
        return grid

    def _reachable(self, reach: int, surface: Surface) -> Box | None:
        """The cells that may be alive in the next generation."""
        if surface.box or not self.bounds:
            return surface.box
        return surface.spanned(grown(self.bounds, reach))
