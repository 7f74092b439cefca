"""What a pattern does, proved on its cells."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from conway._analysis.flocks import Flock, flocks_in, time_to_part
from conway._analysis.guns import as_gun, is_firing
from conway._analysis.series import final_rhythm
from conway._analysis.shapes import Shift, congruent, fingerprint, shift_between
from conway._checks import whole_number
from conway._public.board import Board, state_of
from conway._rules.parsing import Rule
from conway._world.box import Box
from conway._world.cells import Cells, either, same

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern does. A field that does not apply is `None`."""

    kind: str
    period: int | None
    mod: int | None
    invariant: bool | None
    shift: tuple[int, int] | None
    settles_at: int | None
    settled_population: int | None
    population: int
    bounds: Box | None
    rule: str


class Fate(NamedTuple):
    """An `Identity` in the making. Ages count from the board that was given."""

    kind: str
    age: int | None = None
    population: int | None = None
    period: int | None = None
    mod: int | None = None
    shift: Shift | None = None
    ships: tuple[Flock, ...] = ()
    """What flies away from a gun or from debris, as it is at `ships_age`."""
    ships_age: int = 0


def identify(board: Board, *, limit: int = DEFAULT_LIMIT) -> Identity:
    """Run the board until its behaviour is proved. After `limit` generations it is `unknown`."""
    return identity_of(board, find_fate(board, whole_number(limit, "limit", 0)))


def identity_of(board: Board, fate: Fate) -> Identity:
    return Identity(
        kind=fate.kind,
        period=fate.period,
        mod=fate.mod,
        invariant=None if fate.mod is None else fate.mod == 1,
        shift=fate.shift,
        settles_at=None if fate.age is None else board.generation + fate.age,
        settled_population=fate.population,
        population=board.population,
        bounds=board.bounds,
        rule=board.rule,
    )


def find_fate(board: Board, limit: int, tick: Callable[[], object] = lambda: None) -> Fate:
    state = state_of(board)
    rule, start = state.rule, state.running
    cells = start
    ages_by_fingerprint: dict[int, tuple[int, ...]] = {}
    populations: list[int] = []
    next_attempt = 24
    for age in range(limit + 1):
        cells = cells.advance(rule, 1) if age else start
        if not cells.population and 0 not in rule.birth:
            return Fate("dies", age, 0)
        populations.append(cells.population)

        mark = fingerprint(cells)
        for earlier in ages_by_fingerprint.get(mark, ()):
            shift = shift_between(start.advance(rule, earlier), cells)
            if shift is not None:
                return _cycle(cells, rule, earlier, age - earlier, shift)
        ages_by_fingerprint[mark] = (*ages_by_fingerprint.get(mark, ()), age)

        if state.edges == "open" and age in (next_attempt, limit):
            if fate := _with_escaping_ships(start, cells, rule, populations):
                return fate
            # Attempts cost more as a run grows, so they come ever more seldom.
            next_attempt += 16 + age // 4
        tick()
    return Fate("unknown")


def _cycle(cells: Cells, rule: Rule, age: int, period: int, shift: Shift) -> Fate:
    mod, later, reached = period, cells, 0
    for divisor in (d for d in range(1, period // 2 + 1) if period % d == 0):
        later, reached = later.advance(rule, divisor - reached), divisor
        if congruent(cells, later):
            mod = divisor
            break
    if shift != (0, 0):
        return Fate("spaceship", age, cells.population, period, mod, shift)
    return Fate("still life" if period == 1 else "oscillator", age, cells.population, period, mod)


def _with_escaping_ships(
    start: Cells, cells: Cells, rule: Rule, populations: list[int]
) -> Fate | None:
    """A gun, or debris and ships. The population says which to try; only the cells decide."""
    now = len(populations) - 1
    rhythm = final_rhythm(np.array(populations)[:, None], evidence=16)
    if rhythm is None:
        return None

    def first_age(holds: Callable[[Cells, int], bool]) -> tuple[int, int]:
        age, then = rhythm.start, start.advance(rule, rhythm.start)
        while age < now and not holds(then, age):
            age, then = age + 1, then.advance(rule, 1)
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
