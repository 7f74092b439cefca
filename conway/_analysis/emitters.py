"""Proving that a pattern is a gun, a puffer or a rake: that it makes new things for ever.

Such a pattern never repeats as a whole, so we prove it in parts. We choose a *lap*: a number of
generations, and how far the maker travels in that time. A gun travels nowhere. All that follows is
seen by someone who travels with the maker.

    now:            GUN  >  >  >
    one lap later:  GUN  >  >  >  >
                    \\___ core __/  end

1. The *core* is the part that is there again after a lap: the maker, and its streams so far.
2. The *ends* are what the core adds in a lap, at the far end of each stream.
3. The *strays* are all other cells, such as debris from the start.
4. Ends and strays must each repeat at a steady velocity, and fall behind the maker or fly from it.
5. Their paths must never cross. That is geometry on boxes; see `periodic_groups.py`.
6. We run the pattern until the first ends and the strays are clear of the core for good. The cells
   must then be exactly the core, the strays, and one set of ends for each lap.

From then on every lap is like the one before: the core comes back and adds its ends, and nothing
can touch it. The lap is only a guess from the population. A wrong guess fails the proof.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from conway._analysis.periodic_groups import (
    CLEAR,
    PeriodicGroup,
    Velocity,
    never_meet,
    periodic_groups_in,
    reach_of,
    time_to_part,
)
from conway._analysis.work import advance
from conway._rules.rule import Rule
from conway._world.box import Box, grown, moved, side_of, union
from conway._world.cells import Cells
from conway._world.quadtree import distinct_rows
from conway._world.sets import Shift, both, cropped, either, from_positions, same, shifted, without

_LONGEST_SHIP_PERIOD = 300
_MOST_LAPS = 1000
_SAMPLES = 16


class Lap(NamedTuple):
    """Some whole periods of the maker, and how far it travels in that time."""

    rule: Rule
    generations: int
    shift: Shift

    @property
    def velocity(self) -> Velocity:
        down, across = self.shift
        return Fraction(down, self.generations), Fraction(across, self.generations)

    def after(self, cells: Cells) -> Cells:
        """The cells one lap later, as seen by one who travels along."""
        return shifted(advance(cells, self.rule, self.generations), -self.shift[0], -self.shift[1])


class Emitter(NamedTuple):
    period: int
    shift: Shift
    """How far it travels in a period."""
    lap: Lap
    ends: list[PeriodicGroup]
    """The far end of each stream, one lap from now but moved back by the lap's shift."""
    strays: list[PeriodicGroup]
    """What belongs to no stream."""

    @property
    def kind(self) -> str:
        if self.shift == (0, 0):
            return "gun"
        return "rake" if all(end.moves for end in self.ends) else "puffer"


def as_emitter(cells: Cells, rule: Rule, rhythm: int) -> Emitter | None:
    """The gun, puffer or rake that the cells are. `rhythm` is the period of their growth."""
    # A turned or mirrored phase has the same population, so the period may be four rhythms.
    span = 4 * rhythm * -(-12 // rhythm)
    for shift in _likely_shifts(cells, advance(cells, rule, span), span):
        if emitter := _proved(cells, Lap(rule, span, shift)):
            return emitter
    return None


def is_emitting(cells: Cells, emitter: Emitter) -> bool:
    """Whether all of this earlier state, strays apart, comes back after a lap."""
    strays = both(cells, _around(without(cells, emitter.lap.after(cells))))
    return _left_behind(strays, emitter.lap) is not None


def working_part(cells: Cells, emitter: Emitter) -> Box:
    """The box of a puffer's engine in all its phases, with some of what trails behind it."""
    rule, span, _ = emitter.lap
    velocities = {group.velocity for group in emitter.ends + emitter.strays}
    stride, box = emitter.period // _SAMPLES | 1, Box(0, 0, 0, 0)
    for age in range(0, emitter.period, stride):
        now = engine = advance(cells, rule, age)
        later = advance(now, rule, span)
        for down, across in velocities:
            engine = without(engine, shifted(later, -int(down * span), -int(across * span)))
        if core := engine.bounds:
            trail = max(side_of(core) * 2 // 3, *map(abs, emitter.shift))
            near = cropped(now, grown(core, trail)).bounds or core
            box = union(box, moved(near, *(-int(speed * age) for speed in emitter.lap.velocity)))
    return box


def _likely_shifts(now: Cells, later: Cells, span: int) -> Iterator[Shift]:
    """Guess how far the maker has moved: not at all, or by one of the commonest moves of cells."""
    yield 0, 0
    left, live = (np.stack(cells.positions(), axis=1) for cells in (without(now, later), later))
    moves = (live - left[:: len(left) // 48 + 1, None]).reshape(-1, 2)
    moves, which = distinct_rows(moves[np.abs(moves).sum(axis=1) <= 2 * span])
    commonest = moves[np.argsort(-np.bincount(which), kind="stable")[:3]]
    yield from map(tuple, commonest.tolist())


def _proved(cells: Cells, lap: Lap) -> Emitter | None:
    """The emitter, if the six steps at the top of this file succeed with this lap."""
    rule, span, (down, across) = lap
    core = _returning_part(cells, lap)
    if core is None:
        return None
    ends = _left_behind(without(lap.after(core), core), lap)
    strays = _left_behind(without(cells, core), lap) if ends else None
    if not ends or strays is None or not _paths_never_cross(ends, strays, lap.velocity):
        return None
    room = _room(core, lap)
    waits = [time_to_part(each.reach, reach_of(room, lap.velocity)) or 0 for each in ends + strays]
    laps = max(waits) // span + 3
    if laps > _MOST_LAPS:
        return None
    expected = [stray.after(laps * span) for stray in strays]
    for end, made in product(ends, range(1, laps + 1)):
        expected.append(shifted(end.after((laps - made) * span), made * down, made * across))
    whole = reduce(either, expected, shifted(core, laps * down, laps * across))
    if not same(advance(cells, rule, laps * span), whole):
        return None
    period = _period(core, shifted(whole, -laps * down, -laps * across), lap)
    return Emitter(period, (down * period // span, across * period // span), lap, ends, strays)


def _returning_part(cells: Cells, lap: Lap) -> Cells | None:
    """The core: what is left once all cells that do not come back are taken away."""
    for _ in range(6):
        gone = without(cells, lap.after(cells))
        if not gone.population:
            return cells
        # A stray may share a cell, by chance, with what is there a lap later. That cell goes too.
        cells = without(cells, _around(gone))
    return None


def _around(cells: Cells) -> Cells:
    """The cells, and all that are near enough to affect them."""
    rows, cols = cells.positions()
    down, across = np.indices((2 * CLEAR - 1,) * 2).reshape(2, -1, 1) - (CLEAR - 1)
    return from_positions(((rows + down).ravel(), (cols + across).ravel()))


def _left_behind(cells: Cells, lap: Lap) -> list[PeriodicGroup] | None:
    """The cells as groups, if they repeat and none keeps up with the maker."""
    groups = periodic_groups_in(cells, lap.rule, min(lap.generations, _LONGEST_SHIP_PERIOD))
    keeps_up = groups is None or any(group.velocity == lap.velocity for group in groups)
    return None if keeps_up else groups


def _paths_never_cross(
    ends: list[PeriodicGroup], strays: list[PeriodicGroup], maker: Velocity
) -> bool:
    def apart(
        one: PeriodicGroup, other: PeriodicGroup, *motions: tuple[Velocity, Velocity]
    ) -> bool:
        relative = [(a[0] - b[0], a[1] - b[1]) for a, b in motions]
        return never_meet(one.reach, other.reach, relative)

    # A stream's part moves with its maker until it is made, and on its own from then on.
    return (
        all(apart(a, b, (a.velocity, maker), (maker, b.velocity)) for a, b in combinations(ends, 2))
        and all(apart(a, b, (a.velocity, b.velocity)) for a, b in combinations(strays, 2))
        and all(
            apart(end, stray, (maker, stray.velocity), (end.velocity, stray.velocity))
            for end, stray in product(ends, strays)
            if end.velocity != stray.velocity
        )
    )


def _room(core: Cells, lap: Lap) -> Box:
    """A box that travels with the core, and holds all of its phases."""
    room = Box(0, 0, 0, 0)
    for age in range(1, lap.generations + 1):
        core = advance(core, lap.rule, 1)
        down, across = (int(speed * age) for speed in lap.velocity)
        room = union(room, core.bounds and moved(core.bounds, -down, -across))
    return grown(room, int(any(lap.shift)))


def _period(core: Cells, later: Cells, lap: Lap) -> int:
    """The first generation that brings the core back.

    It is looked for in the pattern some laps `later`, since the core's own far end may be ragged.
    """
    reached = 0
    for age in (age for age in range(1, lap.generations) if lap.generations % age == 0):
        down, across = (speed * age for speed in lap.velocity)
        if down.denominator == across.denominator == 1:
            later, reached = advance(later, lap.rule, age - reached), age
            if not without(shifted(core, int(down), int(across)), later).population:
                return age
    return lap.generations
