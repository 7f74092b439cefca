"""Watching a run, within a fixed amount of work.

A *look* sorts the cells of one generation into those that are settled, those that fly, and those
that are *busy*. Busy cells are the ones that glow in the activity theme, less the small ships. An
*event* is a cloud of busy cells that holds together in space and in time. A *track* is an object
that is there at the start, and that stays or travels until an event uses it up.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._analysis.census import Object, cells_from, things_in
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._analysis.objects import ACTIVE_SHAPES, Shape, at_origin, box_of, clusters, corner
from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.surroundings import SHIP_PERIOD, is_among, is_flying, surroundings_of
from conway._analysis.work import work_limit, work_of
from conway._arrays import Integers
from conway._director.places import around, groups
from conway._errors import ConwayError, notes_silenced
from conway._progress import progress
from conway._request.options import Options
from conway._rules.life_like import CONWAY
from conway._source.activity import ActivityFinder
from conway._source.source import Life
from conway._world.advancing import begin_measured_jumps, jump_within
from conway._world.box import Box, grown, in_blocks, meets, side_of, union
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.world import World

_FIRST_SEARCH, _SECOND_SEARCH, _LOOKING = 1.5e6, 16e6, 2.5e6
"""The work for each step, in the units of `_analysis/work.py`."""
_STEPS_IN_A_UNIT = 32
"""HashLife counts its own work, in steps. With more than two states they are slower."""
_LONGEST_LIFE, _FARTHEST = 101_000, 2**20
_FEW_CELLS, _MANY_CELLS = 3000, 100_000
"""Objects are told apart among the first number of cells, and cells are listed up to the second."""
_MOST_POINTS, _MOST_LOOSE = 1500, 400
EARLY_AGES = 400
"""A small pattern is looked at in every one of its first generations."""
_MACHINE_PERIODS = 30, 46, 60, 120
"""Most large machines are built from parts that have these periods."""
ALL = Box(0, 0, 2**40, 2**40)
"""A view so large that the activity of a large pattern is not cut to it."""
_NEAR = 5
"""Busy cells within this distance, and within twice so many generations, are in one event."""
_NEIGHBOURHOOD = 30
"""A shape is the input of a machine if another object is within this distance."""


class Look(NamedTuple):
    """One generation. The points are rows and columns; of many cells they are only a sample."""

    age: int
    population: int
    resting: Integers
    flying: Integers
    busy: Integers
    is_new: NDArray[np.bool_]
    """For each busy cell, whether its surroundings have not been seen before."""

    @property
    def body(self) -> Integers:
        return np.concatenate([self.resting, self.busy])


class Event(NamedTuple):
    first: int
    last: int
    box: Box
    latest_box: Box
    """Around its busy cells at the last look."""

    def joined(self, other: "Event") -> "Event":
        last = max(self.last, other.last)
        latest = reduce(union, (each.latest_box for each in (self, other) if each.last == last))
        return Event(min(self.first, other.first), last, union(self.box, other.box), latest)


class Track(NamedTuple):
    cells: Shape
    alone: Object | None
    """What it does by itself, if it repeats."""
    name: str = ""
    """If it does not repeat, but is one of the shapes that conduits pass on."""

    @property
    def is_input(self) -> bool:
        return self.travels or bool(self.name)

    @property
    def travels(self) -> bool:
        return bool(self.alone and any(self.alone.shift))

    def cells_at(self, age: int) -> Shape:
        """Where it would be by then, if nothing touched it."""
        return self.alone.cells(corner(self.cells), age) if self.alone else self.cells


class History(NamedTuple):
    run: Run
    first: World
    fate: Fate | None
    """How it goes on for ever, if that was proved."""
    settled: int
    """The value of `--settled` with which the part that matters is busy."""
    looks: list[Look]
    tracks: list[Track]

    def at(self, age: int) -> World:
        return self.run.at(self.first.generation + age, self.first)

    def between(self, first: float, last: float) -> list[Look]:
        """The looks between two ages, or else the next one."""
        start = min(bisect_left(self.looks, first, key=lambda each: each.age), len(self.looks) - 1)
        return [look for look in self.looks[start:] if look.age <= last] or [self.looks[start]]

    def look_at(self, age: float) -> Look:
        """The look at that age, or else the next one."""
        return self.between(age, age)[0]

    @property
    def grows_ever_faster(self) -> bool:
        last = self.looks[-1]
        return last.population > 2.2 * self.look_at(last.age / 2).population

    def busy_box(self, first: float, last: float) -> Box | None:
        return around(np.concatenate([look.busy for look in self.between(first, last)]))

    def looking_at(self, ages: Iterable[int]) -> "History":
        """The history with looks at these ages in place of its own."""
        return self._replace(looks=list(_looks(self, ages)))


def watch(run: Run, first: World) -> History:
    """Find the fate and the tracks. Only a pattern with no known fate needs its looks at once."""
    with progress("watching", None), notes_silenced():
        fate = fate_of(run, first, DEFAULT_LIMIT, _FIRST_SEARCH)
        history = History(run, first, fate, Options.settled, [], _tracks_in(first))
        if not fate:
            history = history._replace(settled=_settled_for(history))
            history = history._replace(looks=list(_until_its_shape_is_plain(history)))
            if _is_chaotic(history):
                fate = fate_of(run, first, _LONGEST_LIFE, _SECOND_SEARCH)
                history = history._replace(fate=fate)
        return history._replace(settled=_settled_for(history)) if fate else history


def fate_of(run: Run, first: World, limit: int, work: float) -> Fate | None:
    with work_limit(work), suppress(ConwayError):  # It may outgrow a limit, and still be filmed.
        fate = find_fate(run, first, limit + 1)
        return None if fate.age is None else fate
    return None


def ages_up_to(last: int, close: int = 0) -> list[int]:
    """The ages to look at: all up to `close`, and after that more of them near the two ends."""
    ages, age = [], 0
    while age < last:
        ages.append(age)
        age += 1 if age < close else max(min(age // 8, (last - age) // 8, last // 100), 1) | 1
    return [*ages, last]


def events_in(looks: list[Look]) -> list[Event]:
    """Join the busy places of each look to those of the looks just before it."""
    ended, going, before = list[Event](), list[Event](), 0
    for look in looks:
        step, before = look.age - before, look.age
        reach, since = _NEAR + min(step, 4 * _NEAR), look.age - max(step, 2 * _NEAR)
        ended += [event for event in going if event.last < since]
        going = [event for event in going if event.last >= since]
        for box in filter(None, map(around, groups(look.busy, _NEAR))):
            wide, new = grown(box, reach), Event(look.age, look.age, box, box)
            met = [event for event in going if meets(event.latest_box, wide)]
            going = [event for event in going if event not in met]
            going.append(reduce(Event.joined, met, new))
    return sorted(ended + going)


def enough_growth(side: int) -> int:
    """How wide a pattern with that side must become to show the shape of its growth."""
    return 8 * max(side, 60)


def world_of(cells: Shape, like: World) -> World:
    """These cells alone on the plane, at generation 0, under the rule of another world."""
    return World(cells_from(cells), like.extent, like.rule)


def name_of_shape(cells: Shape, world: World) -> str:
    return ACTIVE_SHAPES.get(at_origin(cells), "") if world.rule == CONWAY else ""


def _tracks_in(first: World) -> list[Track]:
    """The tracks of a pattern that is mostly made of separate objects."""
    things = []
    if has_lifes_geometry(first) and first.surface.is_open and first.population <= _FEW_CELLS:
        with work_limit(_FIRST_SEARCH):
            things = things_in(first.cells, first.rule)
    loose = sum(len(cells) for cells, alone in things if not alone)
    if loose > max(_MOST_LOOSE, first.population / 2):
        return []
    # The input of a conduit may begin right beside a catalyst.
    for whole in [cells for cells, alone in things if not alone]:
        pieces = list(clusters(whole, 1))
        if len(pieces) > 1 and any(name_of_shape(piece, first) for piece in pieces):
            apart = [thing for each in pieces for thing in things_in(cells_from(each), first.rule)]
            if sum(not alone for _, alone in apart) == 1:
                things = [thing for thing in things if thing[0] != whole] + apart

    def name_of(cells: Shape) -> str:
        """A shape with nothing around it is no input. It is a methuselah."""
        name, room = name_of_shape(cells, first), grown(box_of(cells), _NEIGHBOURHOOD)
        return name if name and sum(meets(box_of(each), room) for each, _ in things) > 1 else ""

    return [Track(cells, alone, name_of(cells)) for cells, alone in things]


def _settled_for(history: History) -> int:
    """The value of `--settled` that makes the point glow, and what only goes round cool."""
    fate, first, usual = history.fate, history.first, Options.settled
    period = fate.period or 1 if fate else 0
    if any(track.is_input for track in history.tracks) and not (fate and not fate.age):
        return usual
    if fate and fate.age and not fate.emitter and fate.age > period:  # What is left should be cool.
        return period if usual % period and period <= max(_MACHINE_PERIODS) else usual
    if fate and fate.kind == "oscillator" and period < min(_MACHINE_PERIODS):
        return 1
    if not _FEW_CELLS / 10 < first.population <= _MANY_CELLS:
        return usual
    # In a large machine, we look for a period with which most of it is cool, but not all.
    finder, later = ActivityFinder(Life(history.run)), first.generation + max(_MACHINE_PERIODS)
    counts = {
        each: finder.at(later, each, None, first.whole, has_trail=False).active.population
        for each in (usual, *_MACHINE_PERIODS)
        if not period or each % period
    }
    glowing = counts.get(usual, 0)
    quiet = [each for each, count in counts.items() if 0.01 < count / (glowing or 1) < 0.5]
    return quiet[0] if quiet else usual if glowing else 1


def _looks(history: History, ages: Iterable[int]) -> Iterator[Look]:
    finder, seen, start = ActivityFinder(Life(history.run)), set[int](), history.first.generation
    surroundings = lru_cache(SHIP_PERIOD + 1)(lambda world: surroundings_of(world.running, 2))
    for age in ages:
        world, active, _ = finder.at(start + age, history.settled, None, ALL, has_trail=False)
        assert isinstance(world, World)
        if age > EARLY_AGES:
            history.run.pin(world)  # The film will come this way several times.
        if world.population > _MANY_CELLS or side_of(world.bounds) > 2**30:
            resting, busy = _blocks_of(world.running), _blocks_of(active)
            yield Look(age, world.population, resting, busy[:0], busy, np.zeros(len(busy), bool))
            continue
        cells, later = surroundings(world), history.run.at(start + age + SHIP_PERIOD, world)
        is_active, flies = is_among(cells, active), is_flying(cells, surroundings(later))
        if history.fate and history.fate.kind == "spaceship" and not history.fate.age:
            flies[:] = False  # A ship that is the whole pattern is not a stray one.
        kinds = ~is_active, is_active & flies, is_active & ~flies
        chosen = [np.flatnonzero(kind)[_sample(cells.places[kind])] for kind in kinds]
        is_new = np.array([number not in seen for number in cells.numbers[chosen[2]].tolist()])
        seen.update(cells.numbers[kinds[2]].tolist())
        resting, flying, busy = (cells.places[numbers] for numbers in chosen)
        yield Look(age, world.population, resting, flying, busy, is_new.astype(bool))


def _sample(points: Integers) -> Integers:
    """The numbers of some of the points, among which are the outermost ones."""
    if len(points) <= _MOST_POINTS:
        return np.arange(len(points))
    even = np.linspace(0, len(points) - 1, _MOST_POINTS).astype(int)
    return np.unique([*even, *points.argmin(axis=0), *points.argmax(axis=0)])


def _blocks_of(cells: Cells) -> Integers:
    """A point for each part of the pattern that has cells, if they are too many to list."""
    if not cells.bounds:
        return np.empty((0, 2), np.int64)
    level = max(math.ceil(math.log2(side_of(cells.bounds) / 256)), 1)
    blocks = in_blocks(cells.bounds, level)
    points = ((np.argwhere(cells.tally(level, blocks)) + blocks[:2]) << level) + (1 << level - 1)
    return np.asarray(points[_sample(points)])


def _until_its_shape_is_plain(history: History) -> Iterator[Look]:
    """Looks at ever longer intervals, until the action has spread far or the work is used up."""
    close = EARLY_AGES * any(track.is_input for track in history.tracks)
    enough = enough_growth(side_of(history.first.bounds))
    for look in _looks(history, _affordable_ages(history, close)):
        yield look
        history = history._replace(looks=[*history.looks, look])
        # A figure, such as a breeder's triangle, takes longer to form than a trail.
        is_forming = history.grows_ever_faster and look.population < 10 * _FEW_CELLS
        if look.age >= EARLY_AGES and side_of(around(look.body)) > enough * (
            4 if is_forming else 1
        ):
            return


def _affordable_ages(history: History, close: int) -> Iterator[int]:
    """Ages that grow by a few eighths, for as long as the work lasts. Each is run and kept."""
    world, age, left = history.first, 0, _LOOKING
    is_large = world.population > _MANY_CELLS and not world.has_walls
    jumps = is_large and begin_measured_jumps(world.rule, world.surface)
    steps_in_a_unit = _STEPS_IN_A_UNIT // (1 if world.rule.states == 2 else 3)
    while left > 0 and age <= _FARTHEST:
        # A look needs the generations before it too, and a second jump to those would be costly.
        yield age + history.settled * bool(jumps and age)
        cells, _, rule, surface, generation, _ = world
        # Steps that are powers of two suit HashLife, and a large pattern can afford only few looks.
        power = 1 << age.bit_length()
        step = max(power // 2, 64) if jumps else max(power // 8 * (age >= close), 1)
        try:
            if jumps:
                later, steps = jump_within(
                    world.running, rule, step, surface, generation, left * steps_in_a_unit
                )
                left -= steps / steps_in_a_unit
                if later is None:
                    return
                world = world._replace(cells=later, generation=generation + step)
            else:
                left -= work_of(cells, rule, step, surface) + cells.population
                if left < 0 and age:
                    return
                world = history.run.at(generation + step, world)
        except ConwayError:  # It has outgrown a limit, such as that on memory.
            return
        age += step
        if age > close:
            history.run.pin(world)


def _is_chaotic(history: History) -> bool:
    """Whether a small pattern still does new things, so that a longer search may see it settle."""
    first, late = history.first, history.looks[-4:]
    is_new = np.concatenate([look.is_new for look in late])
    is_small = first.population <= _FEW_CELLS or bool(first.surface.box)
    is_small &= has_lifes_geometry(first) and late[-1].population < 10 * _FEW_CELLS
    return is_small and 10 * int(is_new.sum()) >= len(is_new)
