"""Proving that a pattern is a gun."""

from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from conway._analysis.flocks import Flock, fixed_reach, flocks_in, time_to_part, trail_of
from conway._rules.rule import Rule
from conway._world.advancing import advance
from conway._world.box import Box, union
from conway._world.cells import Cells
from conway._world.sets import both, either, same, without

_LONGEST_SHIP_PERIOD = 300
_MOST_LAPS = 1000


class Gun(NamedTuple):
    period: int
    span: int
    """A multiple of the period, in which every ship moves clear of its own place."""
    ships: list[Flock]
    """The head of each stream, one span from now, and the ships that belong to no stream."""


def as_gun(cells: Cells, rule: Rule, rhythm: int) -> Gun | None:
    """`rhythm` is the period with which the population grows.

    A gun and its streams return to their place, with new ships at the head of each stream.
    That goes on for ever if those ships, and any strays, fly clear of everything else.
    """
    # A turned or mirrored phase has the same population, so the period may be four rhythms.
    span = 4 * rhythm * -(-12 // rhythm)
    core = _returning_part(cells, rule, span)
    if core is None:
        return None
    heads = _ships(without(advance(core, rule, span), core), rule, span)
    strays = _ships(without(cells, core), rule, span) if heads else None
    if not heads or strays is None or not _paths_never_cross(heads, strays):
        return None
    period, room = _period_and_room(core, rule, span)
    waits = [time_to_part(ship.reach, fixed_reach(room)) or 0 for ship in heads + strays]
    laps = max(waits) // span + 3
    if laps > _MOST_LAPS:
        return None
    expected = [head.after(lap * span) for head in heads for lap in range(laps)]
    expected += [stray.after(laps * span) for stray in strays]
    if not same(advance(cells, rule, laps * span), reduce(either, expected, core)):
        return None
    return Gun(period, span, heads + strays)


def is_firing(cells: Cells, rule: Rule, gun: Gun) -> bool:
    """Whether all of this earlier state of the gun, stray ships apart, returns to its place."""
    return _ships(without(cells, advance(cells, rule, gun.span)), rule, gun.span) is not None


def _returning_part(cells: Cells, rule: Rule, span: int) -> Cells | None:
    for _ in range(6):
        kept = both(cells, advance(cells, rule, span))
        if kept.population == cells.population:
            return cells
        cells = kept
    return None


def _ships(cells: Cells, rule: Rule, span: int) -> list[Flock] | None:
    flocks = flocks_in(cells, rule, min(span, _LONGEST_SHIP_PERIOD))
    return flocks if flocks is not None and all(flock.moves for flock in flocks) else None


def _paths_never_cross(heads: list[Flock], strays: list[Flock]) -> bool:
    pairs = [(trail_of(a.reach), trail_of(b.reach)) for a, b in combinations(heads, 2)]
    pairs += [(a.reach, b.reach) for a, b in combinations(strays, 2)]
    pairs += [
        (trail_of(head.reach), stray.reach)
        for head, stray in product(heads, strays)
        if head.velocity != stray.velocity
    ]
    return all(time_to_part(*pair) == 0 for pair in pairs)


def _period_and_room(core: Cells, rule: Rule, span: int) -> tuple[int, Box]:
    """The first generation that brings the core back, and a box around all of its phases."""
    periods, room, later = [], Box(0, 0, 0, 0), core
    for age in range(1, span + 1):
        later = advance(later, rule, 1)
        room = union(room, later.bounds)
        if span % age == 0 and not without(core, later).population:
            periods.append(age)
    return periods[0], room
