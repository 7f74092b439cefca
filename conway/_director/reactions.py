"""Finding the moment at which a reaction gives its output.

That moment is the purpose of a conduit or a crawler. The rest of the run is only what becomes of
the output when nothing is there to take it. There are two ways to know the output:

    It is marked   Many files show its place with most of its cells, which die at once.
    It comes back  The one active object of the first generation appears again at another place.

A reflector or an eater needs neither. Its input and its output are ships, and it stays as it was.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conway._analysis import objects
from conway._analysis.census import as_object, as_set
from conway._analysis.fate import Fate
from conway._analysis.objects import Shape
from conway._analysis.proofs import has_lifes_geometry
from conway._director.observing import Observation
from conway._director.ships import ships_in
from conway._director.views import LARGE, box_of
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, grown
from conway._world.sets import cropped, from_positions, without
from conway._world.world import World

_MOST_CELLS, _MOST_NEW_CELLS, _MOST_MARKS = 600, 45, 4
_ROOM_FOR_SPARKS, _MOST_LEFT_BEHIND = 4, 6
_SIZES = range(5, 13)
"""How many cells an input or a mark may have. A smaller shape would soon appear by chance."""
_SHORTEST_REACTION, _LONGEST_REACTION, _LIFE_OF_A_MARK, _LONGEST_PERIOD = 20, 700, 6, 30
"""In generations."""
_LEAST_SHARE = 0.08
"""A shape that comes back before this share of the run is only an episode in a long explosion."""


class Reaction(NamedTuple):
    age: int
    """When the output is there."""
    input: Box | None
    """Around the active object of the first generation. There is none if a ship begins it."""
    output: Box
    is_marked: bool


class Passage(NamedTuple):
    """What a machine, such as a reflector or an eater, has done with some ships."""

    machine: Box
    ships_out: list[Shape]
    is_restored: bool
    """Whether every cell of the machine is as it was."""


def find_passage(seen: Observation, fate: Fate, ships: list[Shape]) -> Passage | None:
    """The machine that these ships meet, if it is much the same at the end."""
    first, age, period = seen.first, fate.age or 0, fate.period or 1
    is_small = first.population <= _MOST_CELLS and period <= _LONGEST_REACTION
    if not (ships and is_small) or fate.emitter or fate.shift or first.surface.box:
        return None
    machine = as_set(first.running).difference(*ships)
    if len(machine) <= max(_MOST_LEFT_BEHIND, sum(map(len, ships)) / 2):
        return None
    box = grown(box_of(machine), _ROOM_FOR_SPARKS)
    # By then, even a slow ship has left the machine.
    later = first.generation + age + 8 * max(box[2:]) + 100
    worlds = seen.run.through(range(later, later + period))
    last = min(worlds, key=lambda world: len(as_set(cropped(world.running, box)) ^ machine))
    left = as_set(cropped(last.running, box))
    if len(left - machine) > _MOST_LEFT_BEHIND or len(machine - left) > len(machine) / 6:
        return None
    gone = last._replace(cells=without(last.running, cropped(last.running, box)))
    ships_out = ships_in(gone) if gone.population else []
    if sum(map(len, ships_out)) < gone.population:
        return None
    return Passage(box, ships_out, left == machine)


def find_reaction(seen: Observation, fate: Fate) -> Reaction | None:
    """The reaction of a small pattern that settles, if it has an output that we can know."""
    first, end = seen.first, fate.age or 0
    is_small = first.population <= _MOST_CELLS and height_of_view(first.extent) < 0.6 * LARGE
    if not (is_small and has_lifes_geometry(first)) or first.surface.box or fate.emitter:
        return None
    pieces = list(objects.clusters(as_set(first.running), 2))
    active = [each for each in pieces if _is_active(each, first)]
    shape = active[0] if len(active) == 1 and len(active[0]) in _SIZES else None
    if marked := _filled_mark(seen, pieces, end):
        return Reaction(marked[0], box_of(shape) if shape else None, box_of(marked[1]), True)
    if shape and len(pieces) > 1 and (back := _return_of(shape, seen, end)):
        return Reaction(back[0], box_of(shape), box_of(back[1]), False)
    return None


def _filled_mark(seen: Observation, pieces: list[Shape], end: int) -> tuple[int, Shape] | None:
    """The first age at which an object stands on a mark, and that object's cells."""
    soon = as_set(seen.at(_LIFE_OF_A_MARK).running)
    marks = [
        each for each in pieces if len(each) in _SIZES and soon.isdisjoint(objects.near(each, 3))
    ]
    for age, cells in _generations(seen, end) if 0 < len(marks) <= _MOST_MARKS else ():
        for mark in filter(cells.issuperset, marks):
            if len(output := cells & objects.near(mark, 1)) <= len(mark) + 2:
                return age, output
    return None


def _return_of(shape: Shape, seen: Observation, end: int) -> tuple[int, Shape] | None:
    """The age at which the shape is most clearly back, and its cells then. It may be turned."""
    at_first, images = (
        as_set(seen.first.running),
        set(map(objects.at_origin, objects.images(shape))),
    )
    # A shape that is in one piece has only to be clear of the sparks beside it.
    gap = 1 if len(list(objects.clusters(shape, 1))) == 1 else 2
    machine = at_first - shape
    most_lost = max(len(at_first) / 4, _MOST_LEFT_BEHIND)  # A crawler uses up a small object.
    found = []
    for age, cells in _generations(seen, end):
        new = cells - at_first
        # In the middle of an explosion, or among ruins, the shape may be there by chance.
        is_explosion = age < _LEAST_SHARE * end or len(new) > _MOST_NEW_CELLS
        if is_explosion or len(machine - cells) > most_lost:
            continue
        found += [
            (len(new), age, piece)
            for piece in objects.clusters(cells, gap, starts=sorted(new))
            if len(piece) == len(shape) and objects.at_origin(piece) in images
        ]
    return min(found, key=lambda each: each[:2])[1:] if found else None


def _generations(seen: Observation, end: int) -> Iterator[tuple[int, Shape]]:
    """Each age at which a reaction may end, with its live cells."""
    start, last_age = seen.first.generation, min(end, _LONGEST_REACTION)
    for world in seen.run.through(range(start + _SHORTEST_REACTION, start + last_age)):
        if world.population > 2 * _MOST_CELLS:
            return
        yield world.generation - start, as_set(world.running)


def _is_active(shape: Shape, world: World) -> bool:
    """Whether these cells, when they are alone, neither repeat nor die soon."""
    rows, cols = np.array(list(shape)).T
    alone = world._replace(cells=from_positions((rows, cols)))
    repeats = as_object(objects.at_origin(shape), world.rule, _LONGEST_PERIOD)
    return not repeats and alone.step(_SHORTEST_REACTION).population > 4
