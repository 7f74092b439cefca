"""Tubes and strips, which are endless one way only, in the engines made for other surfaces.

For a few generations, such a surface is a board that is long enough. For a long jump, a tube is
the plane, with a copy of the cells for each time around.
"""

from typing import TYPE_CHECKING

import numpy as np

from conway import _limits
from conway._arrays import Integers
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane
from conway._world.quadtree import Numbers, distinct_rows
from conway._world.surface import Surface

if TYPE_CHECKING:
    from conway._world.engines.hashlife.store import Store

MOST_AROUND = 2048
"""Each line around a tube begins squares of its own, so a tree is no help for a wider one."""
_BATCH = 4096


def fits_a_board(cells: Cells, generations: int, surface: Surface) -> bool:
    """Whether the board on which the cells would run that long is within the limits."""
    if isinstance(cells, Plane):
        down, across = cells.live_tiles()[0]
        length = 64 * len(_within_reach(across if surface.rows else down, generations))
    else:
        length = (cells.bounds[3 if surface.rows else 2] if cells.bounds else 0) + 2 * generations
    return length <= _limits.SIDE and length * surface.around <= _limits.AREA


def _within_reach(lines: Integers, generations: int) -> Integers:
    """The lines of tiles that cells in these could reach."""
    margin = -(-generations // 64)
    return np.unique(np.unique(lines)[:, None] + np.arange(-margin, margin + 1))


def stepped(plane: Plane, rule: Rule, generations: int, surface: Surface) -> Plane:
    """The cells that many generations later, by way of a board without the long empty stretches."""
    (down, across), words = plane.live_tiles()
    if not len(words):
        return plane
    along = across if surface.rows else down
    kept = _within_reach(along, generations)
    along[:] = kept.searchsorted(along)
    rows, cols = surface.rows or 64 * len(kept), surface.cols or 64 * len(kept)
    laid = np.zeros((-(-rows // 64), 64, -(-cols // 64)), np.uint64)
    laid[down, :, across] = words
    board = Grid(laid.reshape(-1, laid.shape[2])[:rows], cols)
    board = board.advance(rule, generations, Surface(surface.edges, rows, cols))
    (down, across), words = Plane.of_rows(board.words).live_tiles()
    return Plane.of_tiles((down, kept[across]) if surface.rows else (kept[down], across), words)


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
