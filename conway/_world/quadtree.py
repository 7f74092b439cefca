"""`Quadtree`: cells as a plain tree of squares, as macrocell files and HashLife exchange them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Integers, Positions
from conway._world.box import Box, bottom, right

LEAF_LEVEL = 3
POPULATION, LOWEST_STATE = 0, 1
"""Where HashLife keeps each of its facts about a square."""
Numbers = NDArray[Any]

_DOWN, _ACROSS = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
_BATCH = 2**14


class Quadtree(NamedTuple):
    """Squares by level, centred on the top-left corner of cell (0,0). Square 0 is always empty."""

    leaves: CellArray
    """Squares of 8 x 8 states."""
    branches: list[Numbers]
    """For each higher level, the four quarters of each square. The root is the last of the last."""

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.branches)

    @property
    def population(self) -> int:
        counts = np.count_nonzero(self.leaves, axis=(1, 2)).astype(object)
        for quarters in self.branches:
            counts = counts[quarters].sum(axis=1)
        return int(counts[-1])

    @staticmethod
    def of(positions: Positions, states: CellArray | None, least_level: int = 4) -> "Quadtree":
        """The tree of these cells. With no `states`, they are all in state 1."""
        rows, cols = positions
        reach = max((max(int(a.max()), ~int(a.min())) for a in positions if len(a)), default=0)
        level = max(reach.bit_length() + 1, least_level)
        places, which = distinct_rows(np.stack([rows >> 3, cols >> 3], axis=1))
        cells = np.zeros((len(places) + 1, 8, 8), np.uint8)
        cells[which + 1, rows & 7, cols & 7] = 1 if states is None else states
        leaves, numbers = distinct_rows(cells)
        numbers, branches = numbers[1:], []
        places = places + (1 << (level - LEAF_LEVEL - 1))
        for _ in range(LEAF_LEVEL, level):
            parents, which = distinct_rows(places >> 1)
            quarters = np.zeros((len(parents) + 1, 4), np.int64)
            quarters[which + 1, (places[:, 0] & 1) * 2 + (places[:, 1] & 1)] = numbers
            quarters, numbers = distinct_rows(quarters)
            places, numbers = parents, numbers[1:]
            branches.append(quarters)
        return Quadtree(leaves, branches)

    def listing(self) -> tuple[Positions, CellArray]:
        """The live cells and their states."""

        def quarters_of(squares: Numbers, level: int) -> Numbers:
            return np.asarray(self.branches[level - LEAF_LEVEL - 1][squares])

        root = len(self.branches[-1]) - 1
        parts = [
            cells_in(self.leaves[leaves], places)
            for leaves, places in descend(quarters_of, root, self.level, LEAF_LEVEL, None)
        ]
        nothing = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint8)
        rows, cols, states = map(np.concatenate, zip(nothing, *parts, strict=True))
        return (rows, cols), states


def descend(
    quarters_of: Callable[[Numbers, int], Numbers],
    root: int,
    level: int,
    lowest: int,
    box: Box | None,
) -> Iterator[tuple[Numbers, Positions]]:
    """The squares of level `lowest` that are not empty and touch the box, a batch at a time.

    Their places count squares from (0,0).
    """
    top_four = quarters_of(np.array([root]), level)[0]
    waiting = [(level - 1, top_four, _DOWN - 1, _ACROSS - 1, True)]
    while waiting:
        level, squares, rows, cols, is_new = waiting.pop()
        if is_new:
            wanted = squares != 0
            if box:
                for lines, first, end in (rows, box.top, bottom(box)), (cols, box.left, right(box)):
                    wanted &= (lines >= first >> level) & (lines <= (end - 1) >> level)
            kept = np.flatnonzero(wanted)
            squares, rows, cols = squares.take(kept), rows.take(kept), cols.take(kept)
        if len(squares) > _BATCH:
            waiting.append((level, squares[_BATCH:], rows[_BATCH:], cols[_BATCH:], False))
            squares, rows, cols = squares[:_BATCH], rows[:_BATCH], cols[:_BATCH]
        if len(squares) and level == lowest:
            yield squares, (rows, cols)
        elif len(squares):
            # By quarter first, which keeps numpy's inner loops long.
            quarters = quarters_of(squares, level).T.ravel()
            down, across = (
                (2 * rows + _DOWN[:, None]).ravel(),
                (2 * cols + _ACROSS[:, None]).ravel(),
            )
            waiting.append((level - 1, quarters, down, across, True))


def cells_in(squares: CellArray, places: Positions) -> tuple[Integers, Integers, CellArray]:
    """The rows, the columns and the states of the live cells in squares at those places."""
    side = squares.shape[1]
    live = np.flatnonzero(squares != 0)  # This is several times as fast as `nonzero`.
    which, down, across = live // side**2, live // side % side, live % side
    return places[0][which] * side + down, places[1][which] * side + across, squares.take(live)


def from_quarters(quarters: CellArray) -> CellArray:
    """Squares of cells, from the four quarters of each."""
    count, _, side, _ = quarters.shape
    return (
        quarters.reshape(count, 2, 2, side, side).swapaxes(2, 3).reshape(count, 2 * side, 2 * side)
    )


def split_squares(squares: CellArray) -> tuple[CellArray, Numbers]:
    """The distinct quarters of some squares, and which of them each square has."""
    count, side = len(squares), squares.shape[1] // 2
    quarters = squares.reshape(count, 2, side, 2, side).swapaxes(2, 3).reshape(-1, side, side)
    distinct, which = distinct_rows(quarters)
    return distinct, which.reshape(count, 4)


def distinct_rows(array: Numbers) -> tuple[Numbers, Numbers]:
    """The array's distinct entries, any of all zeros first, and which of them each entry is."""
    if not len(array):
        return array, np.zeros(0, np.intp)
    flat = np.ascontiguousarray(array).reshape(len(array), -1)
    as_bytes = flat.view(np.dtype((np.void, flat[0].nbytes))).ravel()
    _, firsts, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    return array[firsts], which
