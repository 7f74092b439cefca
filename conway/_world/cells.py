"""`Cells`: what every engine offers to the rest of the program."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from conway import _limits
from conway._arrays import CellArray, Positions, Tally
from conway._world.box import Box
from conway._world.positions import concatenated
from conway._world.quadtree import Quadtree

_MOST_FINGERPRINTED = 4000
"""Past this, the population and the size tell boards apart well enough."""

Listing = tuple[Positions, CellArray | None]
"""Live cells and their states; `None` if those are all 1."""


class Cells(ABC):
    """A set of live cells that never changes. Each engine is a subclass that stores them."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Box | None:
        """The smallest box around the live cells, or `None` if there are none."""

    @property
    def has_states(self) -> bool:
        """Whether a live cell may be in another state than 1."""
        return False

    @property
    def highest_state(self) -> int:
        return int(self.quadtree().leaves.max()) if self.has_states else 1

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that it takes to keep these cells."""

    @abstractmethod
    def window(self, box: Box) -> CellArray:
        """A fresh array of the states of the cells in `box`."""

    @abstractmethod
    def batches(self, near: Box | None = None) -> Iterator[Positions]:
        """The live cells, a few at a time. With `near`, those far from that box are left out."""

    @abstractmethod
    def tally(self, level: int, blocks: Box) -> Tally:
        """How many live cells are in each of these blocks, which are 2**level cells on a side.

        Block (0,0) begins at cell (0,0). The cost must not follow the number of live cells.
        """

    def lowest_states(self, level: int, blocks: Box) -> CellArray:
        """For the same blocks, the lowest state among the live cells of each, or 0."""
        return (self.tally(level, blocks) > 0).view(np.uint8)

    def positions(self) -> Positions:
        """The live cells, in no particular order."""
        _limits.check_population(self.population)
        return concatenated(self.batches())

    def listing(self) -> Listing:
        return self.positions(), None

    def quadtree(self) -> Quadtree:
        return Quadtree.of(*self.listing())

    def fingerprint(self, *, is_thorough: bool) -> int:
        """A number that is equal for equal cells and, on the plane, for a moved copy.

        Equal numbers prove nothing. To save time, a large pattern gets a number from only its
        population and size, unless `is_thorough`.
        """
        if not self.bounds or (self.population > _MOST_FINGERPRINTED and not is_thorough):
            return hash((self.population, self.bounds and self.bounds[2:]))
        (rows, cols), states = self.listing()
        # Wrapping products and a fold scatter each position over all 64 bits.
        mixed = (rows - rows.min()) * 0x2545F4914F6CDD1D + (cols - cols.min()) * 0x5851F42D4C957F2D
        mixed += 1 if states is None else states
        mixed ^= mixed >> 29
        mixed *= 0x369DEA0F31A53F85
        mixed ^= mixed >> 32
        return int(mixed.sum())
