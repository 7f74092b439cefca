"""Finding when the edge of a board first makes a difference."""

from functools import reduce

from conway._world.box import Box, bottom, right
from conway._world.sets import cropped, either, same
from conway._world.surface import PLANE
from conway._world.world import World

_LONGEST_SEARCH = 10_000
"""A film may skip whole cycles of a board, and this search cannot."""


def first_edge_effect(world: World, last_generation: int) -> int | None:
    """The first generation at which the board differs from the same cells with no edge."""
    rule = world.rule
    if not world.surface.box or rule.wakes_empty_space or rule.reach > 1:
        return None
    rows, cols = world.surface.rows, world.surface.cols
    last_generation = min(last_generation, world.generation + _LONGEST_SEARCH)
    while world.generation < last_generation and (live := world.bounds):
        # Nothing can differ until a live cell has reached the outermost line.
        room = min(live.top, live.left, rows - bottom(live), cols - right(live))
        later = world.step(min(max(room, 1), last_generation - world.generation))
        if room < 1 and _edge_matters(world):
            return later.generation
        world = later
    return None


def _edge_matters(world: World) -> bool:
    """Whether the next generation would differ on the plane.

    It can do so only beside the edge. So only the cells there are tried, however many there are.
    """
    rows, cols = world.surface.rows, world.surface.cols
    strips = (
        Box(0, 0, 2, cols),
        Box(rows - 2, 0, 2, cols),
        Box(0, 0, rows, 2),
        Box(0, cols - 2, rows, 2),
    )
    rim = world._replace(cells=reduce(either, (cropped(world.cells, strip) for strip in strips)))
    return not same(rim.step().cells, rim.on(PLANE, world.rule).step().cells)
