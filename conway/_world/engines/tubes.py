"""Tubes and strips, which are endless one way only, in the engines made for other surfaces.

For a few generations, such a surface is a board that is long enough. For a long jump, a tube is
the plane, with a copy of the cells for each time around.
"""

import numpy as np

from conway import _limits
from conway._arrays import Integers
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane
from conway._world.surface import Surface

MOST_AROUND = 2048
"""Each line around a tube begins squares of its own, so a tree is no help for a wider one."""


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
