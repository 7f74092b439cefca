"""Finding what travels in a pattern: small spaceships, and the front of something that grows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from conway._analysis import objects
from conway._analysis.census import as_object, as_set
from conway._analysis.objects import Shape
from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.work import work_of
from conway._arrays import Integers, Positions
from conway._director.observing import Observation
from conway._director.views import main_part
from conway._rules.life_like import CONWAY
from conway._world.box import Box, grown
from conway._world.positions import inside
from conway._world.world import World

_MOST_CELLS, _LARGEST_SHIP, _LONGEST_PERIOD = 5000, 40, 8
_FRONT_RADIUS, _SMALLEST_FRONT, _LONGEST_FRONT_PERIOD = 14, 20, 300
_MOST_WORK = 2e6


class Front(NamedTuple):
    """The leading part of a growing pattern, which was seen to come back further on."""

    period: int
    shift: tuple[int, int]
    age: int
    tip: Box
    """Its foremost cell at that age."""


def ships_in(world: World) -> list[Shape]:
    """The separate objects that would fly on for ever if they were alone."""
    if not has_lifes_geometry(world) or world.population > _MOST_CELLS:
        return []

    def flies(shape: Shape) -> bool:
        alone = as_object(objects.at_origin(shape), world.rule, _LONGEST_PERIOD)
        return bool(alone and any(alone.shift))

    def ships_among(shapes: Iterable[Shape]) -> list[Shape]:
        return [shape for shape in shapes if len(shape) <= _LARGEST_SHIP and flies(shape)]

    shapes = list(objects.clusters(as_set(world.running), 2))
    if world.rule == CONWAY:
        # In a busy pattern, five cells may look like a glider by chance.
        ships = ships_among(piece for each in shapes for piece in objects.with_gliders_apart(each))
        if is_a_construction(ships, world):
            return ships
    return ships_among(shapes)


def is_a_construction(ships: list[Shape], world: World) -> bool:
    """Whether several ships make up a good part of the pattern, as in a glider synthesis."""
    return len(ships) > 1 and 8 * sum(map(len, ships)) > world.population


def find_front(seen: Observation, end: int) -> Front | None:
    """The front of a pattern that grows in one direction, if it repeats until the age `end`."""
    age = min(end // 4, 400)
    first, last, world = seen.first, seen.at(end), seen.at(age)
    work = _LONGEST_FRONT_PERIOD * work_of(world.cells, world.rule, 1)
    if not (first.bounds and last.bounds) or work > _MOST_WORK or last.population > 10**6:
        return None
    # The direction is that in which the middle of all its cells has moved.
    moved = np.mean(last.running.positions(), axis=1) - np.mean(first.running.positions(), axis=1)
    if np.abs(moved).max() < 0.15 * max(main_part(last)[2:]):  # It grows on all sides.
        return None
    direction = np.where(np.abs(moved) > 0.6 * np.abs(moved).max(), np.sign(moved), 0).astype(int)
    tip, shape = _tip_of(world.running.positions(), direction)
    later = range(world.generation + 1, world.generation + min(_LONGEST_FRONT_PERIOD, end - age))
    for other in seen.run.through(later if len(shape) >= _SMALLEST_FRONT else (), world):
        other_tip, other_shape = _tip_of(other.running.positions(), direction)
        if other_shape == shape and other_tip != tip:
            period, shift = (
                other.generation - world.generation,
                (other_tip.top - tip.top, other_tip.left - tip.left),
            )
            laps = (end - age) // period
            final, _ = _tip_of(seen.at(age + laps * period).running.positions(), direction)
            is_steady = final[:2] == (tip.top + laps * shift[0], tip.left + laps * shift[1])
            return Front(period, shift, age, tip) if is_steady else None
    return None


def _tip_of(cells: Positions, direction: Integers) -> tuple[Box, Shape]:
    """The cell that is furthest in a direction, and the shape of what is around it."""
    rows, cols = cells
    if not len(rows):
        return Box(0, 0, 1, 1), frozenset()
    ahead = rows * direction[0] + cols * direction[1]
    foremost = np.flatnonzero(ahead == ahead.max())
    row, col = min(zip(rows[foremost].tolist(), cols[foremost].tolist(), strict=True))
    down, across = inside(cells, grown(Box(row, col, 1, 1), _FRONT_RADIUS))
    return Box(row, col, 1, 1), frozenset(
        zip((down - row).tolist(), (across - col).tolist(), strict=True)
    )
