"""A quick estimate of where a pattern is, leaving out its spaceships. Good enough for a camera."""

from itertools import product

import numpy as np

from conway._public.board import Board, state_of
from conway._world.box import Box, bottom, right
from conway._world.cells import bounds_of, positions_of

_LAP = 60
"""A multiple of the common ships' periods."""


def bounds_without_ships(board: Board) -> Box | None:
    """A cell counts as a ship's if, one lap later, a live cell is where a ship would take it."""
    state = state_of(board)
    cells = state.running
    later = cells.advance(state.rule, _LAP)
    before, after = cells.bounds, later.bounds
    if not before or not after:
        return before
    # Gliders and Conway's small ships, and whatever is pushing the bounds outward.
    distances = {_LAP // 4, _LAP // 2, before.top - after.top, before.left - after.left}
    distances |= {bottom(after) - bottom(before), right(after) - right(before)}
    rows, cols = positions_of(cells)
    later_rows, later_cols = positions_of(later)
    pitch = before.cols + 4 * _LAP
    keys = (rows - before.top) * pitch + cols
    later_keys = np.sort((later_rows - before.top) * pitch + later_cols)
    stays = np.ones(len(keys), np.bool_)
    for distance, down, across in product(distances, (-1, 0, 1), (-1, 0, 1)):
        if distance >= _LAP // 10 and (down or across):
            wanted = keys + distance * (down * pitch + across)
            stays &= later_keys.take(later_keys.searchsorted(wanted), mode="clip") != wanted
    return bounds_of((rows[stays], cols[stays]))
