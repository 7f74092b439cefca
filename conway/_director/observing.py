"""Running a pattern to learn what it does, within a fixed amount of work.

First we try to prove its fate. If that fails, we look at it at ever longer intervals, to see how it
grows. If it is still chaotic, it then gets a second and longer search, since it may yet settle.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from conway._analysis.census import take_census
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate, find_repeat, growth_law
from conway._analysis.work import work_limit, work_of
from conway._director.novelty import Event, Novelty, find_events
from conway._errors import ConwayError
from conway._progress import progress
from conway._world.advancing import begin_measured_jumps, jump_within
from conway._world.box import Box, union
from conway._world.run import Run
from conway._world.world import World

_FIRST_SEARCH, _SECOND_SEARCH, _SAMPLING, _DETAILS = 2.5e6, 18e6, 3e6, 3e6
"""The work for each step, in the units of `_analysis/work.py`."""
_STEPS_IN_A_UNIT = 8
"""HashLife counts its own work, in steps."""
_LONGEST_LIFE = 101_000
_TIME_TO_PROVE = 2000
"""A fate is proved only some generations after it has begun."""
_FARTHEST = 2**20
_SAMPLES_IN_A_DOUBLING = 4
_MOST_CELLS_FOR_NOVELTY = 30_000
_MOST_CELLS_FOR_A_LONG_PERIOD = 10_000


class Observation(NamedTuple):
    """All that the director knows about a run."""

    run: Run
    first: World
    fate: Fate | None
    """How it goes on for ever, if that was proved."""
    census: dict[str, int] | None = None
    events: list[Event] | None = None
    """What happens before the fate begins."""
    samples: list[World] | None = None
    """If there is no fate: the first generation, and later ones at growing intervals."""

    def at(self, age: int) -> World:
        """The world that many generations after the first."""
        return self.run.skip_to(self.first.generation + age)

    def bounds_within(self, first_age: int, last_age: int) -> Box:
        """The box around the live cells of some generations between these two."""
        stride = (last_age - first_age) // 60 | 1
        start, box = self.first.generation, Box(0, 0, 0, 0)
        generations = [*range(start + first_age, start + last_age, stride), start + last_age]
        for world in self.run.through(generations):
            box = union(box, world.running.bounds)
        return box if box.rows else self.first.extent


def observe(run: Run, first: World, end: int | None) -> Observation:
    """Find out as much about the run from `first` as the work allows.

    `end` is the age at which the user wants the film to end, if any. Less is needed then.
    """
    limit = DEFAULT_LIMIT if end is None else min(end + _TIME_TO_PROVE, DEFAULT_LIMIT)
    with progress("watching", None) as tick:
        fate, samples = _search(run, first, limit, _FIRST_SEARCH), None
        tick()
        if not fate and limit == DEFAULT_LIMIT:
            samples = list(_sampled(run, first))
            if _may_yet_settle(samples) or _has_settled(run, samples):
                fate = _search(run, first, _LONGEST_LIFE, _SECOND_SEARCH)
            elif _keeps_its_size(samples):  # It may be a loop with a long period.
                with work_limit(2 * _FIRST_SEARCH):
                    fate = find_repeat(run, first, DEFAULT_LIMIT)
        if not fate:
            return Observation(run, first, None, samples=samples)
        seen = Observation(run, first, fate)
        with work_limit(_DETAILS):
            if not fate.emitter and fate.world.population < 20_000:
                seen = seen._replace(census=take_census(fate.world, fate.period or 1))
        with work_limit(_SECOND_SEARCH):
            is_small = fate.world.population + first.population < _MOST_CELLS_FOR_NOVELTY
            if fate.age and is_small and end is None:
                seen = seen._replace(events=find_events(run, first, fate.world.generation))
        return seen


def _search(run: Run, first: World, limit: int, work: float) -> Fate | None:
    with work_limit(work), suppress(ConwayError):  # It may outgrow a limit, and still be filmed.
        fate = find_fate(run, first, limit + 1)
        return None if fate.age is None else fate
    return None


def _sampled(run: Run, first: World) -> Iterator[World]:
    """The first generation, and later ones for as long as the work lasts."""
    jumps = not first.has_walls and begin_measured_jumps(first.rule, first.surface)
    world, left = first, _SAMPLING
    yield first
    for age in _growing_ages():
        cells, _, rule, surface, generation, *_ = world
        distance = first.generation + age - generation
        try:
            if jumps:
                later, steps = jump_within(
                    world.running, rule, distance, surface, generation, left * _STEPS_IN_A_UNIT
                )
                left -= steps / _STEPS_IN_A_UNIT
            else:
                left -= work_of(cells, rule, distance, surface)
                later = world.step(distance).cells if left > 0 or age == 1 else None
        except ConwayError:  # It has outgrown a limit, such as that on memory.
            return
        if later is None:
            return
        world = world._replace(cells=later, generation=generation + distance)
        run.pin(world)
        yield world


def _growing_ages() -> Iterator[int]:
    """1, 2, 3, 4, 5, 6, 7, 8, 10, 12 and so on. Steps that are powers of two suit HashLife."""
    age = 1
    while age <= _FARTHEST:
        yield age
        age += max((1 << age.bit_length() - 1) // _SAMPLES_IN_A_DOUBLING, 1)


def _may_yet_settle(samples: list[World]) -> bool:
    """Whether a longer search could prove something: it has stopped growing, or is chaotic."""
    late = samples[-2 * _SAMPLES_IN_A_DOUBLING :]
    if late[-1].population > _MOST_CELLS_FOR_NOVELTY:
        return False
    novelty = Novelty()
    new_cells = [novelty.new_in(world)[0] for world in samples if world.population < 2e5]
    has_grown = late[-1].population > 2 * samples[0].population
    if growth_of(samples) is None and has_grown:
        return True
    return sum(new_cells[-4:]) > 0.2 * late[-1].population


def _keeps_its_size(samples: list[World]) -> bool:
    """Whether a pattern of a moderate size has spread no further by the last sample."""
    first, last = (max((each.bounds or each.extent)[2:]) for each in (samples[0], samples[-1]))
    return samples[-1].population < _MOST_CELLS_FOR_A_LONG_PERIOD and last < 1.2 * first


def _has_settled(run: Run, samples: list[World]) -> bool:
    """Whether a short search proves a fate from the last sample that a longer one could reach."""
    late = [each for each in samples if each.generation - samples[0].generation < _LONGEST_LIFE][-1]
    return bool(_search(run, late, _TIME_TO_PROVE, _FIRST_SEARCH / 10))


def growth_of(samples: list[World]) -> str | None:
    """`linear` or `quadratic`, if the population grew so in the last doublings of time."""
    worlds = samples[::-_SAMPLES_IN_A_DOUBLING][:4]
    if len(samples) < 7 * _SAMPLES_IN_A_DOUBLING:
        return None
    return growth_law([world.population for world in reversed(worlds)])
