"""Moving, turning, cutting and combining trees, without listing their cells.

All of these work in the same way. A *key* is a row of numbers that describes one new square by the
old squares that it comes from. `split` turns a key into the keys of its four quarters, and `leaves`
turns the keys at the lowest level into new leaves. `_squares` goes down the levels, drops repeated
keys on each, and builds the new squares on its way back up. So the work follows the number of
distinct squares, and not the number of cells.

`unrolled`, at the end, covers the plane with copies of a tube, so that a tube can jump too.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from conway import _limits
from conway._world.box import Box, bottom, moved, overlap, right
from conway._world.engines.hashlife.tree import Tree, widened
from conway._world.quadtree import Numbers, distinct_rows, from_quarters
from conway._world.surface import Surface

if TYPE_CHECKING:
    from conway._world.engines.hashlife.store import Store

Split = Callable[[Numbers, int], Numbers]
"""From the keys that describe squares of a level, the four keys of each one's quarters."""

_BATCH = 4096


def shifted(tree: Tree, down: int, across: int) -> Tree:
    if not tree.bounds or not (down or across):
        return tree
    _limits.check_box(moved(tree.bounds, down, across))
    store = tree.store
    level = max(tree.level, max(abs(down), abs(across)).bit_length() + 1) + 1
    # A new square is a window on 2 x 2 old ones, whose corner is this far into the first.
    top, left = (1 << level - 1) - down, (1 << level - 1) - across

    def split(keys: Numbers, level: int) -> Numbers:
        sixteen = store.quarters_of(keys).reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
        row, col = top >> level - 1 & 1, left >> level - 1 & 1
        corners = ((row + below, col + beyond) for below in (0, 1) for beyond in (0, 1))
        return np.stack(
            [sixteen[:, r : r + 2, c : c + 2].reshape(-1, 4) for r, c in corners], axis=1
        )

    def leaves(keys: Numbers) -> Numbers:
        side = 1 << store.leaf_level
        cells = from_quarters(store.cells_of(keys))
        return store.leaves_of(cells[:, top % side :, left % side :][:, :side, :side])

    with store.working():
        key = store.quarters_of(np.array([_root_at(tree, level + 1)]))
        return _built(store, key, level, split, leaves)


def mirrored(tree: Tree, flips: tuple[int, ...], *, transpose: bool) -> Tree:
    """Mirrored about the top-left corner of cell (0,0), then transposed."""
    store = tree.store

    def rearranged(squares: Numbers) -> Numbers:
        squares = np.flip(squares, tuple(1 + axis for axis in set(flips)))
        return squares.swapaxes(1, 2) if transpose else squares

    def split(keys: Numbers, _: int) -> Numbers:
        return rearranged(store.quarters_of(keys).reshape(-1, 2, 2)).reshape(-1, 4, 1)

    def leaves(keys: Numbers) -> Numbers:
        return store.leaves_of(rearranged(store.cells_of(keys[:, 0])))

    with store.working():
        return _built(store, np.array([[tree.root]]), tree.level, split, leaves)


def cropped(tree: Tree, box: Box) -> Tree:
    """The cells in the box. A key is a square, and the top, bottom, left and right to keep."""
    store, half = tree.store, 1 << tree.level - 1
    box = moved(overlap(box, Box(-half, -half, 2 * half, 2 * half)), half, half)

    def split(keys: Numbers, level: int) -> Numbers:
        side = 1 << level - 1
        corners = np.array([[0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 1, 1]]) * side
        edges = (keys[:, None, 1:] - corners).clip(0, side)
        is_seen = (edges[..., ::2] < edges[..., 1::2]).all(axis=2)
        squares = store.quarters_of(keys[:, 0]) * is_seen
        return np.dstack([squares, edges * (squares != 0)[..., None]])

    def leaves(keys: Numbers) -> Numbers:
        lines = np.arange(1 << store.leaf_level)
        rows, cols = ((lines >= keys[:, i, None]) & (lines < keys[:, i + 1, None]) for i in (1, 3))
        return store.leaves_of(store.cells_of(keys[:, 0]) * (rows[:, :, None] & cols[:, None]))

    edges = (min(edge, 2 * half) for edge in (box.top, bottom(box), box.left, right(box)))
    with store.working():
        return _built(store, np.array([[tree.root, *edges]]), tree.level, split, leaves)


def combined(formula: Callable[..., Iterable[Any]], trees: Sequence[Tree]) -> tuple[Tree, ...]:
    """The trees that a formula makes of these, given the bytes of their leaves."""
    store, level = trees[0].store, max(tree.level for tree in trees)

    def split(keys: Numbers, _: int) -> Numbers:
        return store.quarters_of(keys).swapaxes(1, 2)

    def leaves(keys: Numbers) -> Numbers:
        results = formula(*(store.leaves.rows[-column].view(np.uint8) for column in keys.T))
        return np.stack([store.packed_leaves(each.view(np.int32)) for each in results], axis=1)

    with store.working():
        key = np.array([[_root_at(tree, level) for tree in trees]])
        roots = _squares(store, key, level, split, leaves)[0].tolist()
        return tuple(Tree.around(store, root, level) for root in roots)


def _root_at(tree: Tree, level: int) -> int:
    root = tree.root
    for _ in range(tree.level, level):
        root = widened(tree.store, root)
    return root


def _built(
    store: "Store", key: Numbers, level: int, split: Split, leaves: Callable[[Numbers], Numbers]
) -> Tree:
    return Tree.around(store, _squares(store, key, level, split, leaves).item(), level)


def _squares(
    store: "Store", keys: Numbers, level: int, split: Split, leaves: Callable[[Numbers], Numbers]
) -> Numbers:
    """For each key, a row with the new square of every tree that is being made."""
    if level == store.leaf_level:
        batches = (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))
        return np.concatenate([leaves(batch).reshape(len(batch), -1) for batch in batches])
    distinct, which = distinct_rows(split(keys, level).reshape(-1, keys.shape[1]))
    quarters = _squares(store, distinct, level - 1, split, leaves)[which]
    by_tree = quarters.reshape(len(keys), 4, -1).swapaxes(1, 2)
    return store.squares(by_tree.reshape(-1, 4)).reshape(len(keys), -1)


def unrolled(store: "Store", root: int, level: int, tube: Surface) -> int:
    """A centred square that holds the tube's cells, filled with copies of them."""
    around, half = tube.around, 1 << level - 1
    belts = _around_first(store.quarters_of(np.array(root)).reshape(2, 2), tube)[1][:, None]
    parts = _copies(store, belts, np.array([-half % around, 0]), level - 1, tube)
    return int(store.squares(_around_first(parts.T, tube).reshape(1, 4))[0])


def _copies(store: "Store", belts: Numbers, starts: Numbers, level: int, tube: Surface) -> Numbers:
    """For each belt and each start, the square that begins that far around the tube.

    A belt is the squares of this level that go once around, from line 0.
    """
    if level == store.leaf_level:
        batches = np.array_split(belts, min(len(belts), len(belts) * len(starts) // _BATCH + 1))
        return np.concatenate([_leaves(store, batch, starts, tube) for batch in batches])
    around, half = tube.around, 1 << level - 1
    quarters = _around_first(store.quarters_of(belts).reshape(len(belts), -1, 2, 2), tube)
    halves = quarters.transpose(0, 3, 1, 2).reshape(2 * len(belts), -1)[:, : -(-around // half)]
    narrower, which_belt = distinct_rows(halves)
    finer, which_start = np.unique((starts[:, None] + [0, half]) % around, return_inverse=True)
    parts = _copies(store, narrower, finer, level - 1, tube)
    fours = parts[which_belt.reshape(-1, 1, 1, 2), which_start.reshape(1, -1, 2, 1)]
    return store.squares(_around_first(fours, tube).reshape(-1, 4)).reshape(len(belts), -1)


def _leaves(store: "Store", belts: Numbers, starts: Numbers, tube: Surface) -> Numbers:
    side = 1 << store.leaf_level
    cells = _around_first(store.cells_of(belts), tube).reshape(len(belts), -1, side)
    squares = cells[:, (starts[:, None] + np.arange(side)) % tube.around]
    return store.leaves_of(_around_first(squares, tube).reshape(-1, side, side)).reshape(
        len(belts), -1
    )


def _around_first(squares: Numbers, tube: Surface) -> Numbers:
    """Squares whose last two axes are rows and columns, with the way around first; or back."""
    return squares if tube.rows else squares.swapaxes(-1, -2)
