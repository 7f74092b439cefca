"""Which generations a shot shows."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conway import _limits
from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._analysis.flocks import fixed_reach, time_to_part
from conway._analysis.identity import identity_of
from conway._errors import ConwayError, OptionError, note
from conway._film.options import Options
from conway._picture.history import earlier_boards
from conway._rules.unknown import UnknownRule
from conway._world.box import Box
from conway._world.run import Run
from conway._world.world import World

DEFAULT_ITERATIONS = 200

PROOF_TIME = 200
"""Generations past the end of a film or a plot, in which its settling can still be proved."""


class Timeline(NamedTuple):
    """The generations that are drawn, in order, and the run that they come from."""

    run: Run
    first: World
    length: int
    step: int
    cycle: Fate | None = None
    """What repeats, if the shot is a loop."""

    @property
    def generations(self) -> Sequence[int]:
        start = self.first.generation
        return range(start, start + self.length * self.step, self.step)

    @property
    def is_open_ended(self) -> bool:
        """Whether it goes on until a generator stops."""
        return self.length > _limits.FRAMES

    def worlds(self) -> Iterator[World]:
        return self.run.through(self.generations, self.first)


def plan_timeline(run: Run, options: Options) -> Timeline:
    """Run to the start, and find how long the shot is if only the run can tell."""
    if not run.has_rule:
        return _as_recorded(run, options)
    if not options.until_stable:  # Before a long run to the start, not after it.
        _limits.check_frame_count(frame_count(options.iterations or 1, options))
    first = _started(run, options)
    if options.loop:
        timeline = _one_cycle(run, first, options)
    elif options.until_stable:
        timeline = _until_stable(run, first, options)
    else:
        timeline = Timeline(run, first, options.iterations or DEFAULT_ITERATIONS, options.step)
    _limits.check_frame_count(frame_count(timeline.length, options))
    return timeline


def frame_count(boards: int, options: Options) -> int:
    return boards * options.smooth + 2 * options.held_frames


def seamless(loop: Timeline, visible: Box, remembered_boards: int) -> Timeline:
    """The loop, put off by whole periods until what can be seen of it repeats.

    The head of a gun's every stream must be out of sight, and ages and trails warmed up.
    """
    fate = loop.cycle
    assert fate is not None
    assert fate.age is not None
    assert fate.period is not None
    delay = _rounded_up(remembered_boards, loop.length) * loop.step
    if fate.ships:
        wait = max(time_to_part(ship.reach, fixed_reach(visible)) or 0 for ship in fate.ships)
        delay += _rounded_up(fate.ships_age + wait - fate.age, fate.period)
    return loop._replace(first=loop.run.at(loop.first.generation + delay, loop.first))


def warm_up_flight(timeline: Timeline, remembered_boards: int) -> tuple[int, int]:
    """How far a looping spaceship flies while `seamless` waits for its ages and trails."""
    fate = timeline.cycle
    if not (fate and fate.shift and fate.period):
        return 0, 0
    periods = _rounded_up(remembered_boards, timeline.length) * timeline.step // fate.period
    return periods * fate.shift[0], periods * fate.shift[1]


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def _started(run: Run, options: Options) -> World:
    """The first board. The run keeps an earlier one too, from which ages and trails begin."""
    start, step = run.origin.generation + options.start, options.step
    lead_in = earlier_boards(run, options.style.shading, start, step)
    *_, first = run.through([*lead_in, start], run.skip_to(min([*lead_in, start])))
    return first


def _as_recorded(run: Run, options: Options) -> Timeline:
    """A caller's own boards, to the last. A generator's may end before the timeline does."""
    needing_a_rule = {
        "loop": options.loop,
        "until_stable": options.until_stable,
        "{rule} in a caption": "{rule}" in options.style.caption
        and isinstance(run.origin.rule, UnknownRule),
    }
    for what in filter(needing_a_rule.get, needing_a_rule):
        raise OptionError(f"{what} needs a rule to run; give Movie one Board, not your own boards")
    first, length = _started(run, options), options.iterations or _limits.FRAMES + 1
    if run.length is not None:
        length = min(length, len(range(first.generation, run.length, options.step)))
    return Timeline(run, first, length, options.step)


def _one_cycle(run: Run, first: World, options: Options) -> Timeline:
    fate = find_fate(run, first, DEFAULT_LIMIT)
    if fate.age is None or fate.period is None or fate.kind == "settles":
        raise ConwayError(
            f"there is no cycle to loop: {describe(identity_of(first, fate), DEFAULT_LIMIT)}; "
            "try --until-stable or -n"
        )
    count = fate.period // math.gcd(fate.period, options.step)
    return Timeline(run, run.at(first.generation + fate.age, first), count, options.step, fate)


def _until_stable(run: Run, first: World, options: Options) -> Timeline:
    step, cap = options.step, options.iterations or DEFAULT_LIMIT
    fate = find_fate(run, first, (cap - 1) * step + PROOF_TIME)
    if fate.age is None:
        note(f"the film reached its cap of {cap:,} boards, and the run was not seen to settle")
        return Timeline(run, first, cap, step)
    # It ends on the first board that repeats an earlier one.
    count = _rounded_up(fate.age + (fate.period or 0), step) // step + 1
    capped = f"; the film reached its cap of {cap:,} boards first" if count > cap else ""
    settled = first.generation + fate.age
    note(f"settled at generation {settled}: {describe(identity_of(first, fate))}{capped}")
    return Timeline(run, first, min(count, cap), step)
