"""Splitting a pattern into groups of cells that repeat, each at its own velocity.

Still lifes and oscillators together make one group, and all the ships that fly the same way make
another. Each group has a *reach*: a box that travels with it and holds all its phases. From the
reaches alone we can tell whether two groups will ever meet.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from conway._analysis.work import advance
from conway._rules.rule import Rule
from conway._world.box import Box, bottom, right
from conway._world.cells import Cells
from conway._world.sets import Shift, either, from_positions, shift_between, shifted

CLEAR = 3
"""Cells this far apart share no neighbour, so they cannot affect each other."""


class Span(NamedTuple):
    """The first and last line that something covers along one axis, and how fast each moves."""

    first: Fraction
    last: Fraction
    first_speed: Fraction = Fraction(0)
    last_speed: Fraction = Fraction(0)


Velocity = tuple[Fraction, Fraction]
AT_REST = Fraction(0), Fraction(0)

Reach = tuple[Span, Span]
"""The rows and the columns within which something stays, for ever."""


class PeriodicGroup(NamedTuple):
    cells: Cells
    rule: Rule
    period: int
    shift: Shift
    reach: Reach

    @property
    def velocity(self) -> Velocity:
        return self.reach[0].first_speed, self.reach[1].first_speed

    @property
    def moves(self) -> bool:
        return self.shift != (0, 0)

    def after(self, generations: int) -> Cells:
        """Its cells at any time, also in the past."""
        laps, phase = divmod(generations, self.period)
        cells = advance(self.cells, self.rule, phase)
        return shifted(cells, laps * self.shift[0], laps * self.shift[1])


def periodic_groups_in(cells: Cells, rule: Rule, longest: int) -> list[PeriodicGroup] | None:
    """One group for each velocity, or `None` if some part repeats in no `longest` generations."""
    by_velocity: dict[Velocity, list[PeriodicGroup]] = {}
    pieces = [cells] if cells.population else []
    while pieces:
        piece = pieces.pop()
        if group := as_periodic_group(piece, rule, longest):
            by_velocity.setdefault(group.velocity, []).append(group)
        elif halves := _cut_at_widest_gap(piece):
            pieces += halves
        else:
            return None
    groups = []
    for alike in by_velocity.values():
        # Pieces that repeat alone might still disturb each other.
        whole = as_periodic_group(reduce(either, (group.cells for group in alike)), rule, longest)
        if whole is None:
            return None
        groups.append(whole)
    return groups


def reach_of(box: Box, velocity: Velocity = AT_REST) -> Reach:
    """The reach of a box that travels at that velocity."""
    down, across = velocity
    return (
        Span(Fraction(box.top), Fraction(bottom(box) - 1), down, down),
        Span(Fraction(box.left), Fraction(right(box) - 1), across, across),
    )


def never_meet(one: Reach, other: Reach, motions: Sequence[Velocity]) -> bool:
    """Whether the first stays clear of the other, however far it is carried by these motions.

    That is so if a straight line separates them. It is enough to try a row, a column, and the
    line of each motion.
    """
    # How far the first must move, at least and at most along each axis, to come too near.
    too_near = [
        (theirs.first - ours.last - (CLEAR - 1), theirs.last - ours.first + (CLEAR - 1))
        for ours, theirs in zip(one, other, strict=True)
    ]
    normals = [
        (Fraction(1), Fraction(0)),
        (Fraction(0), Fraction(1)),
        *((-b, a) for a, b in motions),
    ]
    return any(
        all(sign * (down * a + across * b) <= 0 for a, b in motions)
        and all(sign * (down * a + across * b) > 0 for a, b in product(*too_near))
        for down, across in normals
        for sign in (1, -1)
    )


def time_to_part(one: Reach, other: Reach) -> int | None:
    """Generations until the two are clear of each other for good; `None` if they never are."""
    times = []
    for spans in zip(one, other, strict=True):
        for behind, ahead in spans, spans[::-1]:
            lacking = CLEAR - (ahead.first - behind.last)
            speed = ahead.first_speed - behind.last_speed
            if speed >= 0 and lacking <= 0:
                return 0
            if speed > 0:
                times.append(math.ceil(lacking / speed))
    return min(times, default=None)


def as_periodic_group(cells: Cells, rule: Rule, longest: int) -> PeriodicGroup | None:
    """The cells as one group, if they come back within `longest` generations."""
    phases, later = [], cells
    for period in range(1, longest + 1):
        if later.bounds is None:
            return None
        phases.append(later.bounds)
        later = advance(later, rule, 1)
        if (shift := shift_between(cells, later)) is not None:
            return PeriodicGroup(cells, rule, period, shift, _reach(phases, shift))
    return None


def _reach(phases: list[Box], shift: Shift) -> Reach:
    def along(axis: int) -> Span:
        speed = Fraction(shift[axis], len(phases))
        spans = [reach_of(box)[axis] for box in phases]
        first = min(span.first - speed * age for age, span in enumerate(spans))
        last = max(span.last - speed * age for age, span in enumerate(spans))
        return Span(first, last, speed, speed)

    return along(0), along(1)


def _cut_at_widest_gap(cells: Cells) -> list[Cells]:
    rows, cols = cells.positions()
    widest, before = CLEAR - 1, None
    for lines in rows, cols:
        ordered = np.sort(lines)
        gaps = np.diff(ordered, append=ordered[-1])
        if gaps.max() > widest:
            widest, before = gaps.max(), lines <= ordered[gaps.argmax()]
    if before is None:
        return []
    halves = [from_positions((rows[side], cols[side])) for side in (before, ~before)]
    return sorted(halves, key=lambda half: -half.population)
