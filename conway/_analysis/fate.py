"""What a pattern does, proved on its cells."""

from collections.abc import Callable
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from conway._analysis.flocks import Flock, flocks_in, time_to_part
from conway._analysis.guns import as_gun, is_firing
from conway._analysis.series import final_rhythm
from conway._analysis.shapes import Shift, congruent, fingerprint, shift_between
from conway._progress import progress
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.sets import either, same
from conway._world.world import World

DEFAULT_LIMIT = 10_000


class Fate(NamedTuple):
    """How a run goes on for ever. Ages count from the generation at which the search began."""

    kind: str
    age: int | None = None
    population: int | None = None
    period: int | None = None
    mod: int | None = None
    shift: Shift | None = None
    ships: tuple[Flock, ...] = ()
    """What flies away from a gun or from debris, as it is at `ships_age`."""
    ships_age: int = 0


def find_fate(run: Run, first: World, limit: int) -> Fate:
    """Follow the run from `first` until its fate is proved, or for `limit` generations."""
    ages_by_fingerprint: dict[int, tuple[int, ...]] = {}
    populations: list[int] = []
    next_attempt = 24
    worlds = run.through(range(first.generation, first.generation + limit + 1), first)
    with progress("searching", limit) as tick:
        for age, world in enumerate(worlds):
            cells = world.running
            if not cells.population and not world.rule.wakes_empty_space:
                return Fate("dies", age, 0)
            populations.append(cells.population)

            mark = fingerprint(world)
            for earlier in ages_by_fingerprint.get(mark, ()):
                then = run.at(first.generation + earlier, first)
                shift = shift_between(then.running, cells, world.surface)
                if shift is not None and _goes_on_alike(world, age - earlier, shift):
                    return _cycle(run, then, earlier, age - earlier, shift)
            ages_by_fingerprint[mark] = (*ages_by_fingerprint.get(mark, ()), age)

            if _has_lifes_geometry(world) and age in (next_attempt, limit):
                if fate := _with_escaping_ships(run, first, cells, populations):
                    return fate
                # Attempts cost more as a run grows, so they come ever more seldom.
                next_attempt += 16 + age // 4
            tick()
    return Fate("unknown")


def _has_lifes_geometry(world: World) -> bool:
    """Whether the proofs about ships hold: an empty plane, two states and a reach of one."""
    rule = world.rule
    is_like_life = rule.states == 2 and rule.reach == 1 and not rule.wakes_empty_space
    return is_like_life and world.surface.is_open


def _goes_on_alike(world: World, period: int, shift: Shift) -> bool:
    """Whether cells that are back, that much later and so far moved, are under the same rule."""
    rule = world.rule
    takes_turns = rule.wakes_empty_space and not world.surface.box
    phases = len(rule.without_a_background()) if takes_turns else 1
    return period % phases == 0 and rule.allows_shift(*shift)


def _cycle(run: Run, world: World, age: int, period: int, shift: Shift) -> Fate:
    """The fate of a world that comes back after `period` generations, moved by `shift`."""
    cells, is_square = world.running, world.surface.is_plain and world.rule.allows_shift(0, 1)
    mod = period if is_square else None
    halves = range(1, period // 2 + 1) if is_square else ()
    divisors = [d for d in halves if period % d == 0 and _goes_on_alike(world, d, (0, 0))]
    for later in run.through((world.generation + divisor for divisor in divisors), world):
        if congruent(cells, later.cells, world.surface):
            mod = later.generation - world.generation
            break
    if not cells.population and not world.surface.box:  # Only the background is left.
        return Fate("dies", age, 0)
    if shift != (0, 0):
        return Fate("spaceship", age, cells.population, period, mod, shift)
    return Fate("still life" if period == 1 else "oscillator", age, cells.population, period, mod)


def _with_escaping_ships(
    run: Run, first: World, cells: Cells, populations: list[int]
) -> Fate | None:
    """A gun, or debris and ships. The population says which to try; only the cells decide."""
    now, rule = len(populations) - 1, first.rule
    rhythm = final_rhythm(np.array(populations)[:, None], evidence=16)
    if rhythm is None:
        return None

    def first_age(holds: Callable[[Cells, int], bool]) -> tuple[int, int]:
        then = first
        for age in range(rhythm.start, now + 1):
            then = run.at(first.generation + age, then)
            if holds(then.cells, age):
                break
        return age, then.population

    growth = populations[now] - populations[now - rhythm.period]
    if growth > 0 and (gun := as_gun(cells, rule, rhythm.period)):
        age, population = first_age(lambda then, _: is_firing(then, rule, gun))
        ships_age = now + gun.span
        return Fate("gun", age, population, gun.period, ships=tuple(gun.ships), ships_age=ships_age)

    flocks = flocks_in(cells, rule, max(4 * rhythm.period, 16)) if growth == 0 else None
    # A single flock is an oscillator or a spaceship, which the fingerprints will show.
    if not flocks or len(flocks) < 2:
        return None
    if any(time_to_part(a.reach, b.reach) != 0 for a, b in combinations(flocks, 2)):
        return None
    age, population = first_age(
        lambda then, age: same(then, reduce(either, (flock.after(age - now) for flock in flocks)))
    )
    period = next((flock.period for flock in flocks if not flock.moves), None)
    ships = tuple(flock for flock in flocks if flock.moves)
    return Fate("settles", age, population, period, ships=ships, ships_age=now)
