"""Going through a run one generation at a time, in search of a proof of how it goes on.

Each generation leaves a fingerprint. When one comes up again, we compare the cells, and that proves
a still life, an oscillator or a spaceship. A pattern from which ships escape never repeats. For
that we look now and then for a rhythm in the population, and then try a proof on the cells.
"""

import math
from collections.abc import Callable
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._analysis.congruence import congruent, fingerprint
from conway._analysis.emitters import Emitter, as_emitter, is_emitting
from conway._analysis.periodic_groups import PeriodicGroup, periodic_groups_in, time_to_part
from conway._analysis.series import final_rhythm
from conway._analysis.work import spend
from conway._world.run import Run
from conway._world.sets import Shift, either, same, shift_between
from conway._world.world import World

_MOST_CELLS_TO_PROVE = 200_000


class Proof(NamedTuple):
    """That a run goes on for ever in some way, from a generation on."""

    kind: str
    since: int
    holds: Callable[[World], bool]
    """Tells whether an earlier generation already behaves in this way."""
    period: int | None = None
    mod: int | None = None
    shift: Shift | None = None
    emitter: Emitter | None = None
    proved_at: int = 0
    """The generation whose cells the `emitter` describes."""


class ProofSearch:
    """Looks at each generation from `first` on. It can be stopped, and continued later."""

    def __init__(self, run: Run, first: World) -> None:
        self._run, self._first = run, first
        self._seen: dict[int, tuple[int, ...]] = {}
        self._populations: list[int] = []
        self._next_attempt = 24
        self.world = first

    @property
    def age(self) -> int:
        return len(self._populations) - 1

    def until(self, age: int, tick: Callable[[], object]) -> Proof | None:
        """Search on until a proof is found, or until `age` generations after the first."""
        start = self._first.generation
        for world in self._run.through(range(start + self.age + 1, start + age + 1), self.world):
            self.world = world
            if proof := self._look(world, is_last=world.generation == start + age):
                return proof
            tick()
        return None

    def _look(self, world: World, *, is_last: bool) -> Proof | None:
        spend(world.running, world.rule, 1, world.surface)
        population = world.running.population
        self._populations.append(population)
        if not population and not (world.rule.wakes_empty_space and world.surface.box):
            return Proof("dies", world.generation, lambda then: not then.running.population)
        mark = fingerprint(world)
        for earlier in self._seen.get(mark, ()):
            then, period = self._run.at(earlier, self._first), world.generation - earlier
            shift = shift_between(then.running, world.running, world.surface)
            if world.has_walls and shift != (0, 0):  # A ship may yet fly into a wall.
                continue
            if shift is not None and _goes_on_alike(world, period, shift):
                return _cycle(self._run, then, period, shift)
        self._seen[mark] = (*self._seen.get(mark, ()), world.generation)

        is_due = is_last or self.age == self._next_attempt
        # An attempt costs more as the run grows, so we make them less and less often.
        if self.age == self._next_attempt:
            self._next_attempt += 16 + self.age // 4
        if is_due and has_lifes_geometry(world) and population <= _MOST_CELLS_TO_PROVE:
            return self._with_things_leaving(world) if world.surface.is_open else None
        return None

    def _with_things_leaving(self, world: World) -> Proof | None:
        """Try to prove an emitter if the population grows, or debris and ships if it does not."""
        rhythm = final_rhythm(np.array(self._populations)[:, None], evidence=16)
        if rhythm is None:
            return None
        cells, rule, now = world.cells, world.rule, world.generation
        growth = self._populations[-1] - self._populations[-1 - rhythm.period]
        if growth > 0 and (emitter := as_emitter(cells, rule, rhythm.period)):
            steady_from = self._first.generation + rhythm.start if rhythm.start else -math.inf

            def emits(then: World) -> bool:
                return then.generation >= steady_from and is_emitting(then.cells, emitter)

            shift = emitter.shift if any(emitter.shift) else None
            return Proof(emitter.kind, now, emits, emitter.period, None, shift, emitter, now)

        groups = (
            periodic_groups_in(cells, rule, max(4 * rhythm.period, 16)) if growth == 0 else None
        )
        # A single group is an oscillator or a spaceship, which the fingerprints will show.
        if not groups or len(groups) < 2:
            return None
        if any(time_to_part(a.reach, b.reach) != 0 for a, b in combinations(groups, 2)):
            return None
        period = next((group.period for group in groups if not group.moves), None)
        return Proof("settles", now, lambda then: _are(then, groups, now), period)


def has_lifes_geometry(world: World) -> bool:
    """Whether what is known of objects holds: empty space, two states and a reach of one."""
    rule = world.rule
    is_plain = not (rule.wakes_empty_space or world.has_walls)
    return is_plain and rule.states == 2 and rule.reach == 1


def _are(world: World, groups: list[PeriodicGroup], generation: int) -> bool:
    """Whether the world is just the groups, which are given as they are in that generation."""
    then = (group.after(world.generation - generation) for group in groups)
    return same(world.cells, reduce(either, then))


def _goes_on_alike(world: World, period: int, shift: Shift) -> bool:
    """Whether the rule acts in the same way that much later and that far away."""
    rule = world.rule
    takes_turns = rule.wakes_empty_space and not world.surface.box
    phases = len(rule.without_a_background()) if takes_turns else 1
    return period % phases == 0 and rule.allows_shift(*shift)


def _cycle(run: Run, world: World, period: int, shift: Shift) -> Proof:
    """The proof for a world that comes back after `period` generations, moved by `shift`."""
    cells, is_square = world.running, world.surface.is_plain and world.rule.allows_shift(0, 1)
    is_square = is_square and cells.population <= _limits.POPULATION
    mod = period if is_square else None
    halves = range(1, period // 2 + 1) if is_square else ()
    divisors = [d for d in halves if period % d == 0 and _goes_on_alike(world, d, (0, 0))]
    for later in run.through((world.generation + divisor for divisor in divisors), world):
        if congruent(cells, later.cells, world.surface):
            mod = later.generation - world.generation
            break

    def repeats(then: World) -> bool:
        later = run.at(then.generation + period, then)
        return shift_between(then.running, later.cells, then.surface) == shift

    if shift != (0, 0):
        return Proof("spaceship", world.generation, repeats, period, mod, shift)
    kind = "still life" if period == 1 else "oscillator"
    return Proof(kind, world.generation, repeats, period, mod)
