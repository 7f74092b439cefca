"""A quick estimate of where a pattern is, leaving out its spaceships. Good enough for a camera."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Integers
from conway._world.box import Box, between, bottom, right
from conway._world.positions import bounds_of
from conway._world.run import Run
from conway._world.world import World

_LAP = 60
"""A multiple of the common ships' periods."""
_FEWEST_CELLS_IN_SHIPS, _MOST_CELLS_IN_SHIPS = 5, 3000
"""If fewer or more cells than these seem to fly one way, it is taken for chance."""


def bounds_without_escapers(run: Run, world: World, *, is_strict: bool = False) -> Box:
    """The box around one generation, less the ships that are leaving. Those that come stay."""
    now, rest = world.bounds, bounds_without_ships(run, world, is_strict=is_strict)
    later = run.at(world.generation + _LAP, world).bounds
    if not (now and rest and later):
        return now or world.extent
    return between(
        rest.top if later.top < now.top else now.top,
        rest.left if later.left < now.left else now.left,
        bottom(rest if bottom(later) > bottom(now) else now),
        right(rest if right(later) > right(now) else now),
    )


def bounds_without_ships(run: Run, world: World, *, is_strict: bool = False) -> Box | None:
    """The box around those cells of one generation that belong to no ship.

    A cell counts as a ship's if, one lap later, a live cell is where a ship would take it. In a
    busy pattern that also happens by chance, which does no harm to a view that is chosen from many
    generations. If it `is_strict`, the same must hold for all the cells near it.
    """
    cells, later = world.running, run.at(world.generation + _LAP, world).cells
    before, after = cells.bounds, later.bounds
    if not before or not after:
        return before
    # Gliders and Conway's small ships, and whatever is pushing the bounds outward.
    distances = {_LAP // 4, _LAP // 2, before.top - after.top, before.left - after.left}
    distances |= {bottom(after) - bottom(before), right(after) - right(before)}
    rows, cols = cells.positions()
    later_rows, later_cols = later.positions()
    pitch = before.cols + 4 * _LAP
    keys = (rows - before.top) * pitch + cols
    later_keys = np.sort((later_rows - before.top) * pitch + later_cols)
    near = np.add.outer(np.arange(-2, 3) * pitch, np.arange(-2, 3)).ravel()
    stays = np.ones(len(keys), np.bool_)
    for distance, down, across in product(distances, (-1, 0, 1), (-1, 0, 1)):
        if distance >= _LAP // 10 and (down or across):
            wanted = keys + distance * (down * pitch + across)
            moves = _are_among(wanted, later_keys)
            stays &= ~(_with_all_near_them(moves, keys, near) if is_strict else moves)
    return bounds_of((rows[stays], cols[stays]))


def _with_all_near_them(
    moves: NDArray[np.bool_], keys: Integers, near: Integers
) -> NDArray[np.bool_]:
    """Of the cells that seem to move one way, those that have no other kind of cell near them."""
    moves = moves & (moves.sum() <= _MOST_CELLS_IN_SHIPS)
    for _ in range(2 if moves.any() else 0):
        moves[moves] = ~_are_among(keys[moves, None] + near, np.sort(keys[~moves])).any(axis=1)
    return np.asarray(moves & (moves.sum() >= _FEWEST_CELLS_IN_SHIPS))


def _are_among(keys: Integers, in_order: Integers) -> NDArray[np.bool_]:
    if not len(in_order):
        return np.zeros(keys.shape, np.bool_)
    return np.asarray(in_order.take(in_order.searchsorted(keys), mode="clip") == keys)
