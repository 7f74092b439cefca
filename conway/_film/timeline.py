"""Which boards a film shows."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._analysis.flocks import fixed_reach, time_to_part
from conway._analysis.identity import identity_of
from conway._errors import ConwayError, note
from conway._film.options import Pace
from conway._progress import progress
from conway._world.box import Box
from conway._world.run import Run
from conway._world.world import World

DEFAULT_ITERATIONS = 200

PROOF_TIME = 200
"""Generations past the end of a film or a plot, in which its settling can still be proved."""


class Timeline(NamedTuple):
    first: World
    boards: int
    step: int
    cycle: Fate | None = None
    """What repeats, if the film is a loop."""
    warm_up_from: World | None = None
    """An earlier board, from which ages and trails are counted."""

    @property
    def last_generation(self) -> int:
        return self.first.generation + (self.boards - 1) * self.step

    @property
    def bounded_box(self) -> Box | None:
        """The whole board, or `None` on the plane."""
        return self.first.surface.box

    def run(self) -> Iterator[World]:
        return Run(self.first).through(
            range(self.first.generation, self.last_generation + 1, self.step)
        )


def plan_timeline(board: World, pace: Pace, *, quiet: bool) -> Timeline:
    if pace.loop:
        return _one_cycle(board, pace.step, quiet)
    if pace.until_stable:
        return _until_stable(board, pace.step, pace.iterations or DEFAULT_LIMIT, quiet)
    return Timeline(board, pace.iterations or DEFAULT_ITERATIONS, pace.step)


def run_ahead(board: World, generations: int, *, quiet: bool) -> World:
    strides, rest = divmod(generations, 100)
    with progress("running, in hundreds", strides, quiet=quiet) as tick:
        for _ in range(strides):
            board = board.step(100)
            tick()
    return board.step(rest)


def search(board: World, limit: int, *, quiet: bool) -> Fate:
    return find_fate(Run(board), board, limit, quiet=quiet)


def seamless(loop: Timeline, visible: Box, remembered_boards: int) -> Timeline:
    """The loop, put off by whole periods until what can be seen of it repeats.

    The head of a gun's every stream must be out of sight, and ages and trails warmed up.
    """
    fate = loop.cycle
    assert fate is not None
    assert fate.age is not None
    assert fate.period is not None
    first = loop.first
    if fate.ships:
        wait = max(time_to_part(ship.reach, fixed_reach(visible)) or 0 for ship in fate.ships)
        first = first.step(_rounded_up(fate.ships_age + wait - fate.age, fate.period))
    warm_up = _rounded_up(remembered_boards, loop.boards)
    return loop._replace(first=first.step(warm_up * loop.step), warm_up_from=first)


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def _one_cycle(board: World, step: int, quiet: bool) -> Timeline:
    fate = search(board, DEFAULT_LIMIT, quiet=quiet)
    if fate.age is None or fate.period is None or fate.kind == "settles":
        raise ConwayError(
            f"there is no cycle to loop: {describe(identity_of(board, fate), DEFAULT_LIMIT)}; "
            "try --until-stable or -n"
        )
    return Timeline(board.step(fate.age), fate.period // math.gcd(fate.period, step), step, fate)


def _until_stable(board: World, step: int, cap: int, quiet: bool) -> Timeline:
    fate = search(board, (cap - 1) * step + PROOF_TIME, quiet=quiet)
    if fate.age is None:
        note(f"the film reached its cap of {cap:,} boards, and the run was not seen to settle")
        return Timeline(board, cap, step)
    # It ends on the first board that repeats an earlier one.
    boards = _rounded_up(fate.age + (fate.period or 0), step) // step + 1
    capped = f"; the film reached its cap of {cap:,} boards first" if boards > cap else ""
    settled = board.generation + fate.age
    note(f"settled at generation {settled}: {describe(identity_of(board, fate))}{capped}")
    return Timeline(board, min(boards, cap), step)
