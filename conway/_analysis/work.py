"""A limit on the work of a search. It counts work and not time, so every machine stops alike.

Work is estimated from the size of the pattern, never from the engine that holds it. One unit is
about a microsecond on an ordinary computer.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from conway._rules.rule import Rule
from conway._world import advancing
from conway._world.cells import Cells
from conway._world.surface import PLANE, Surface

_MANY_CELLS = 50_000
_LEFT: ContextVar[list[float] | None] = ContextVar("work_left", default=None)


class _OutOfWorkError(Exception):
    """It ends the block of a `work_limit`."""


@contextmanager
def work_limit(work: float) -> Iterator[None]:
    """The block ends early, and without an error, when it has spent that much work."""
    token = _LEFT.set([work])
    try:
        with suppress(_OutOfWorkError):
            yield
    finally:
        _LEFT.reset(token)


def spend(cells: Cells, rule: Rule, generations: int, surface: Surface = PLANE) -> None:
    """Count the work of running these cells that long, and of one look at the result."""
    if (left := _LEFT.get()) is not None:
        left[0] -= work_of(cells, rule, generations, surface)
        if left[0] < 0:
            raise _OutOfWorkError


def work_of(cells: Cells, rule: Rule, generations: int, surface: Surface = PLANE) -> float:
    box = surface.box or cells.bounds
    area = box.rows * box.cols if box else 0
    if rule.states == 2 and rule.reach == 1 and (surface.is_plain or not surface.box):
        each = 15 + (area / 2000 if surface.box else cells.population / 80)
        if cells.population > _MANY_CELLS:  # If they are far apart, each ship costs a whole tile.
            each = max(each, min(area / 2000, cells.population / 2))
    else:  # These are stepped a byte to a cell, or in a tree where they are sparse.
        area = area if surface.box or rule.reach > 1 else min(area, 50 * cells.population)
        each = 150 + rule.cost * area / 60
    return 200 + min(cells.population, 100_000) / 10 + generations * each


def advance(cells: Cells, rule: Rule, generations: int) -> Cells:
    """The cells on the plane, that many generations later. The work is counted."""
    spend(cells, rule, generations)
    return advancing.advance(cells, rule, generations)
