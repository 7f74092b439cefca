"""The boxes that the director gives to the camera."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

import numpy as np

from conway._analysis.escapers import bounds_without_ships
from conway._analysis.fate import Fate
from conway._analysis.periodic_groups import Velocity
from conway._analysis.proofs import has_lifes_geometry
from conway._director.novelty import busiest_place
from conway._director.observing import Observation
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, between, grown, in_blocks, in_cells, moved, overlap, union
from conway._world.sets import cropped, without
from conway._world.world import World

LARGE = 230
"""In a view with more rows than this, single cells are too small to follow."""
_CLOSE_ROWS = 64
_LIFE_OF_A_LABEL = 4
_MOST_STRAY_CELLS = 22
_MOST_CELLS_TO_LOOK_AT = 10**8
_LAST_MOMENTS = 24
"""In generations."""
_LARGEST_COLLECTION, _FEWEST_IN_A_COLLECTION = 2500, 8


def box_of(cells: Iterable[Sequence[int]]) -> Box:
    rows, cols = zip(*cells, strict=True)
    return between(min(rows), min(cols), max(rows) + 1, max(cols) + 1)


def text_of(box: Box) -> str:
    return ",".join(map(str, box))


def holding(box: Box) -> str:
    """A camera that stays on the box. Written as a move, it is not cut down to whole pixels."""
    return f"{text_of(box)}..{text_of(box)}"


def moving_to(box: Box) -> str:
    return f"..{text_of(box)}"


def framed(box: Box, world: World) -> Box:
    """The box with a margin, but within a bounded board."""
    wider = grown(box, 2 + round(0.06 * height_of_view(box)))
    return overlap(wider, world.surface.box) if world.surface.box else wider


def close_view(seen: Observation) -> Box:
    """A view of single cells, at the place where most of them are changing."""
    return close_views(seen, 1)[0]


def last_action(seen: Observation, fate: Fate) -> tuple[Box, Box] | None:
    """A close view of the last thing that happens, and a view of all that is left.

    There are none if the pattern is small enough for that to be seen from afar.
    """
    age, period, last = fate.age or 0, fate.period or 1, fate.world
    if fate.emitter or fate.shift or not has_lifes_geometry(last):
        return None
    rest = bounds_without_ships(seen.run, last, is_strict=True)
    if not rest or height_of_view(rest) < 1.5 * LARGE:
        return None
    # What only oscillates is in the same phase at both ages, so it does not count as a change.
    pair = [seen.at(age - min(period * math.ceil(_LAST_MOMENTS / period), age)), last]
    pair = [world._replace(cells=cropped(world.cells, rest)) for world in pair]
    return busiest_place(pair, _CLOSE_ROWS * 3 // 2, _CLOSE_ROWS * 3), framed(rest, last)


def ends_of_a_strip(bounds: Box) -> tuple[Box, Box] | None:
    """Close views of the left and the right end, if the pattern is a long and low strip."""
    strip = grown(bounds, 3)
    cols = max(2 * strip.rows, 50)
    if strip.rows > _CLOSE_ROWS or not 2.5 * cols < strip.cols < 10 * cols:
        return None
    first = strip._replace(cols=cols)
    return first, moved(first, 0, strip.cols - cols)


def stops_of_a_tour(seen: Observation, end: int) -> list[Box]:
    """Close views of a collection of separate objects. Any other pattern has none.

    The signals of a machine join its pieces. The objects of a collection never touch, and are still
    in their places at the age `end`.
    """
    from scipy import ndimage

    bounds, start = seen.first.running.bounds or seen.first.extent, seen.first.generation
    if not LARGE / 2 < height_of_view(bounds) < _LARGEST_COLLECTION:
        return []
    blocks = in_blocks(grown(bounds, 16), 1)
    worlds = seen.run.through(range(start, start + min(end, 600), 5))
    visits = sum(world.running.tally(1, blocks) for world in worlds)
    last = seen.at(end).running
    if last.tally(1, blocks)[visits > 0].sum() < 0.97 * last.population:
        return []
    objects, count = ndimage.label(ndimage.binary_dilation(visits > 0), np.ones((3, 3)))
    sizes = np.bincount(objects.ravel(), np.ravel(visits))
    if count < _FEWEST_IN_A_COLLECTION or sizes.max() > sizes.sum() / 5:
        return []
    return close_views(seen, 3, round(1.4 * _CLOSE_ROWS))


def has_many_oscillators(seen: Observation, fate: Fate) -> bool:
    """Whether what seems to be one oscillator is many, which never come near each other."""
    from scipy import ndimage

    start, period, bounds = fate.world.generation, fate.period or 1, fate.world.bounds
    if fate.kind != "oscillator" or not bounds or not has_lifes_geometry(fate.world):
        return False
    if fate.world.surface.box or bounds.rows * bounds.cols * period > _MOST_CELLS_TO_LOOK_AT:
        return False
    box = grown(seen.bounds_within(fate.age or 0, (fate.age or 0) + period), 8)
    worlds = seen.run.through(range(start, start + period))
    visits = sum(world.running.window(box).astype(np.int64) for world in worlds)
    # This joins cells that are up to two apart, which may have a neighbour in common.
    areas, _ = ndimage.label(ndimage.binary_dilation(visits, np.ones((2, 2))), np.ones((3, 3)))
    return len(np.unique(areas[np.asarray(visits) % period > 0])) >= _FEWEST_IN_A_COLLECTION


def close_views(seen: Observation, most: int, rows: int = _CLOSE_ROWS) -> list[Box]:
    """Views of single cells at the busiest places, which do not overlap."""
    first, board = seen.first, seen.first.surface.box
    rows = min(rows * first.rule.reach, round(height_of_view(first.bounds or first.extent) / 2.5))
    # Many files have labels that are written in live cells. They die at once, and are no action.
    age = _LIFE_OF_A_LABEL if first.population < 10**5 and seen.at(_LIFE_OF_A_LABEL).bounds else 0
    rows, found, pair = max(rows, 8), list[Box](), [seen.at(age), seen.at(age + 1)]
    while True:
        box = busiest_place(pair, rows, 2 * rows)
        found.append(overlap(box, board) if board else box)
        if len(found) == most:
            return found
        shown = grown(box, rows // 2)
        pair = [w._replace(cells=without(w.cells, cropped(w.cells, shown))) for w in pair]
        if not pair[0].population:
            return found


def without_strays(world: World, box: Box) -> Box:
    """The box, made smaller if most of it is there only for a few ships that are leaving."""
    body = main_part(world._replace(cells=cropped(world.cells, box)), left_out=0.03)
    is_mostly_empty = 2 * body.rows * body.cols < box.rows * box.cols
    if is_mostly_empty and height_of_view(box) > LARGE / 2:
        return overlap(grown(body, max(body[2:]) // 10 + 4), box)
    return box


def main_part(world: World, left_out: float = 0.003) -> Box:
    """The box around nearly all the cells. It leaves out a few ships that have flown far.

    `left_out` is the share of the cells that may lie beyond each side.
    """
    bounds = world.running.bounds or world.extent
    level = max(max(bounds.rows, bounds.cols).bit_length() - 8, 1)
    blocks = in_blocks(bounds, level)
    counts = world.running.tally(level, blocks)
    (top, below), (left, beyond) = (
        counts.sum(axis=axis, dtype=float)
        .cumsum()
        .searchsorted(np.array([left_out, 1 - left_out]) * counts.sum())
        .tolist()
        for axis in (1, 0)
    )
    found = moved(between(top, left, below + 1, beyond + 1), blocks.top, blocks.left)
    return overlap(in_cells(found, level), bounds)


def grown_part(world: World, first: World) -> Box:
    """The main part of a growing pattern, without the few gliders of its first explosion."""
    # While there are few cells, even three gliders are too large a share for `main_part`.
    box = main_part(world)
    if world.population < 5 * first.population or not has_lifes_geometry(world):
        return box
    body = main_part(world, left_out=min(_MOST_STRAY_CELLS / world.population, 0.06))
    return body if 2 * max(body[2:]) < max(box[2:]) else box


def at_the_start(box: Box, velocity: Velocity, generations: int) -> Box:
    """Where a box that travels was, that many generations earlier."""
    down, across = (round(speed * generations) for speed in velocity)
    return moved(box, -down, -across)


def ship_in_all_phases(seen: Observation, velocity: Velocity, start: int, period: int) -> Box:
    """The box around a spaceship, at the place where it is in the run's first generation."""
    box = Box(0, 0, 0, 0)
    for world in seen.run.through(range(start, start + period, period // 60 | 1)):
        elapsed = world.generation - seen.run.origin.generation
        box = union(box, world.bounds and at_the_start(world.bounds, velocity, elapsed))
    return box


def gun_in_all_phases(seen: Observation, start: int, period: int) -> Box | None:
    """The box around a gun, without the ships that it has sent out."""
    worlds = seen.run.through(range(start, start + period, period // 16 | 1))
    box = reduce(
        union, (bounds_without_ships(seen.run, w, is_strict=True) for w in worlds), Box(0, 0, 0, 0)
    )
    return box if box.rows else None


def velocity_of(shift: tuple[int, int] | None, period: int) -> Velocity:
    down, across = shift or (0, 0)
    return Fraction(down, period), Fraction(across, period)
