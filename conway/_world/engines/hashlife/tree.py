"""`Tree`: a pattern as one root square in HashLife's store.

The root is centred on the top-left corner of cell (0,0), and is as small as the cells allow. To
read some cells we go down from the root one level at a time, with numpy, and keep only the squares
that touch the box we want. Every square knows its population, so a picture from far away needs no
single cells at all.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from conway import _limits
from conway._arrays import CellArray, Positions, Tally
from conway._world.box import Box, between, in_blocks, in_cells, slices
from conway._world.cells import Cells, Listing
from conway._world.engines.compilers import require_numba
from conway._world.engines.steppers import charge
from conway._world.quadtree import (
    LEAF_LEVEL,
    LOWEST_STATE,
    POPULATION,
    Numbers,
    Quadtree,
    cells_in,
    descend,
    from_quarters,
    split_squares,
)

if TYPE_CHECKING:
    from conway._world.engines.hashlife.store import Store

_EXACT = 2**53
"""The store counts cells in floats, which are exact below this."""
_TILE_LEVEL = 5
"""A tile of a picture is 2**5 blocks on a side, and so is never smaller than a leaf."""


def _loaded_store(*, has_states: bool) -> "Store":
    """The store, which brings numba with it: so it is imported only now."""
    require_numba()
    from conway._world.engines.hashlife import store

    charge(math.inf)  # It is loaded now, so the other engines may as well use it.
    return store.store_for(has_states=has_states)


@dataclass(frozen=True, eq=False)
class Tree(Cells):
    """The smallest square that holds the cells, centred on the top-left corner of cell (0,0)."""

    store: "Store"
    root: int
    level: int

    def __post_init__(self) -> None:
        self.store.owners.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.quadtree(), self.has_states)

    @staticmethod
    def around(store: "Store", root: int, level: int) -> "Tree":
        """The tree of a square, less its empty rim. Equal cells then have the same root."""
        least = store.leaf_level + 2
        while level < least:
            root, level = widened(store, root), level + 1
        while level > least:
            sixteenths = store.quarters_of(store.quarters_of(np.array(root)))
            middle = sixteenths[range(4), range(3, -1, -1)]
            if np.count_nonzero(middle) < np.count_nonzero(sixteenths):
                break
            root, level = int(store.squares(middle[None])[0]), level - 1
        tree = Tree(store, root, level)
        if level >= _limits.POSITION.bit_length():
            _limits.check_box(tree.bounds)
        return tree

    @staticmethod
    def of(quadtree: Quadtree, *, has_states: bool) -> "Tree":
        """The same cells. A tree without states has every live cell in state 1."""
        store, (cells, branches) = _loaded_store(has_states=has_states), quadtree
        joins = store.leaf_level - LEAF_LEVEL
        if len(branches) <= joins:
            return Tree.of(
                Quadtree.of(*quadtree.listing(), store.leaf_level + 1), has_states=has_states
            )
        with store.working():
            numbers, count = [], len(branches[joins - 1] if joins else cells)
            # A batch at a time, since as bytes the leaves are far larger than as bits.
            for batch in np.array_split(np.arange(count), count // 4096 + 1):
                numbers.append(store.leaves_of(_squares_of_cells(quadtree, batch, joins)))
            squares = np.concatenate(numbers)
            for quarters in branches[joins:]:
                squares = store.squares(squares[quarters])
            return Tree.around(store, int(squares[-1]), quadtree.level)

    @property
    def has_states(self) -> bool:
        return self.store.leaf_level == LEAF_LEVEL

    @property
    def nbytes(self) -> int:
        """Unknown: it shares its squares, but keeps them all from being freed."""
        return _limits.AREA

    @cached_property
    def population(self) -> int:
        @cache
        def exact(node: int) -> int:
            about = self.store.nodes.facts[node, POPULATION]
            quarters = self.store.nodes.rows[node, :4].tolist()
            return int(about) if about < _EXACT else sum(map(exact, quarters))

        return exact(self.root)

    @cached_property
    def bounds(self) -> Box | None:
        if not self.root:
            return None
        (top, below), (left, beyond) = (
            (self._edge(axis, is_far=False), self._edge(axis, is_far=True)) for axis in (0, 1)
        )
        return between(top, left, below, beyond)

    def window(self, box: Box) -> CellArray:
        return self._laid_out(0, box, self.store.cells_of, np.uint8)

    def tally(self, level: int, blocks: Box) -> Tally:
        def counts(squares: Numbers) -> Numbers:
            if level >= self.store.leaf_level:
                return self._facts(squares, level, POPULATION)
            return _pooled(np.add, np.minimum(self.store.cells_of(squares), 1), level)

        return self._laid_out(level, blocks, counts, np.float32)

    def lowest_states(self, level: int, blocks: Box) -> CellArray:
        def states(squares: Numbers) -> Numbers:
            if level >= self.store.leaf_level:
                return self._facts(squares, level, LOWEST_STATE)
            # One less, so that state 0 wraps round to the highest.
            return _pooled(np.minimum, self.store.cells_of(squares) - 1, level) + 1

        return self._laid_out(level, blocks, states, np.uint8)

    def batches(self, near: Box | None = None) -> Iterator[Positions]:
        for rows, cols, _ in self._cells_near(near):
            yield rows, cols

    def listing(self) -> Listing:
        _limits.check_population(self.population)
        if not self.has_states or not self.root:
            return self.positions(), None
        rows, cols, states = map(np.concatenate, zip(*self._cells_near(None), strict=True))
        return (rows, cols), states

    def quadtree(self) -> Quadtree:
        squares, branches = np.array([0, self.root] if self.root else [0]), list[Numbers]()
        for _ in range(self.store.leaf_level, self.level):
            quarters = self.store.quarters_of(squares)
            numbers, which = np.unique(np.abs(quarters), return_inverse=True)
            branches.append(which.reshape(-1, 4))
            squares = numbers
        cells = self.store.cells_of(-squares)
        for _ in range(LEAF_LEVEL, self.store.leaf_level):
            cells, quarters = split_squares(cells)
            branches.append(quarters)
        return Quadtree(cells, branches[::-1])

    def _descend(self, lowest: int, box: Box | None) -> Iterator[tuple[Numbers, Positions]]:
        def quarters_of(squares: Numbers, _: int) -> Numbers:
            return self.store.nodes.rows.take(squares, axis=0)[:, :4]

        return descend(quarters_of, self.root, self.level, lowest, box)

    def _cells_near(self, box: Box | None) -> Iterator[tuple[Numbers, Numbers, CellArray]]:
        for leaves, (rows, cols) in self._descend(self.store.leaf_level, box):
            for start in range(0, len(leaves), 1024):
                part = slice(start, start + 1024)
                yield cells_in(self.store.cells_of(leaves[part]), (rows[part], cols[part]))

    def _facts(self, squares: Numbers, level: int, which: int) -> Numbers:
        """A fact of each of the squares, which are whole blocks of that level."""
        return np.reshape(self.store.fact(squares, min(level, self.level - 1), which), (-1, 1, 1))

    def _laid_out(
        self, level: int, blocks: Box, values_of: Callable[[Numbers], Numbers], dtype: type
    ) -> Numbers:
        """A value for each block. `values_of` gives those of some leaves, or of larger blocks.

        The blocks are put together in tiles. A square that occurs many times is looked at once.
        """
        level_of_tiles = min(level + _TILE_LEVEL, self.level - 1)
        # However large the blocks are, each quarter of the root lies in a block of its own.
        within = max(level_of_tiles - level, 0)

        def tiles(squares: Numbers, at: int) -> Numbers:
            distinct, which = np.unique(squares, return_inverse=True)
            if at <= max(level, self.store.leaf_level):
                return np.asarray(values_of(distinct), dtype).take(which, axis=0)
            quarters = tiles(self.store.quarters_of(distinct).ravel(), at - 1)
            return from_quarters(quarters.reshape(-1, 4, *quarters.shape[1:])).take(which, axis=0)

        spanned, side = in_blocks(blocks, within), 1 << within
        laid: Numbers = np.zeros((spanned.rows, side, spanned.cols, side), dtype)
        if blocks.rows and blocks.cols:
            for squares, (rows, cols) in self._descend(level_of_tiles, in_cells(blocks, level)):
                laid[rows - spanned.top, :, cols - spanned.left] = tiles(squares, level_of_tiles)
        place = in_cells(spanned, within)
        return laid.reshape(place.rows, place.cols)[slices(blocks, place)].copy()

    def _edge(self, axis: int, *, is_far: bool) -> int:
        """Where the live cells begin or end along an axis. Only the squares there are looked at."""
        near, far = ((0, 1), (2, 3)) if axis == 0 else ((0, 2), (1, 3))
        squares, line = {self.root}, -(1 << (self.level - 1))
        for level in range(self.level - 1, self.store.leaf_level - 1, -1):
            quarters = self.store.nodes.rows[list(squares), :4].tolist()
            halves = [{row[i] for row in quarters for i in half} - {0} for half in (near, far)]
            goes_far = bool(halves[1]) if is_far else not halves[0]
            squares, line = halves[goes_far], line + (goes_far << level)
        used = np.flatnonzero(self.store.cells_of(np.array(list(squares))).any(axis=(0, 2 - axis)))
        return line + (int(used[-1]) + 1 if is_far else int(used[0]))


def widened(store: "Store", root: int) -> int:
    """The square of twice the side that has this one in its middle."""
    rims = np.zeros((4, 4), np.int32)
    rims[range(4), range(3, -1, -1)] = store.quarters_of(np.array(root))
    return int(store.squares(store.squares(rims)[None])[0])


def _unpickled(quadtree: Quadtree, has_states: bool) -> Tree:
    return Tree.of(quadtree, has_states=has_states)


def _squares_of_cells(quadtree: Quadtree, squares: Numbers, height: int) -> CellArray:
    """The cells of squares that stand that many levels above the leaves."""
    if not height:
        return np.asarray(quadtree.leaves[squares])
    quarters = _squares_of_cells(
        quadtree, quadtree.branches[height - 1][squares].ravel(), height - 1
    )
    return from_quarters(quarters.reshape(len(squares), 4, *quarters.shape[1:]))


def _pooled(how: np.ufunc, squares: Numbers, times: int) -> Numbers:
    """Squares halved in size that many times, by combining each 2 x 2 of their entries."""
    for done in range(times):
        squares = squares.astype(np.uint16) if done == 3 else squares  # 256 would not fit a byte.
        rows = how(squares[:, ::2], squares[:, 1::2])
        squares = how(rows[:, :, ::2], rows[:, :, 1::2])
    return squares
