"""Which generations a shot shows. Nothing is run to find out, unless only the run can tell."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from conway import _limits
from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._analysis.flocks import reach_of, time_to_part
from conway._errors import ConwayError, OptionError, note
from conway._film.option_values import AUTO
from conway._film.options import Options
from conway._film.pacing import Handover, Ramp, plan_ramp
from conway._picture.shadings.shading import earlier_boards, memory
from conway._rules.life_like import CONWAY
from conway._rules.unknown import UnknownRule
from conway._world.box import Box, grown, moved
from conway._world.recording import needs_a_list
from conway._world.run import Run
from conway._world.world import World

DEFAULT_ITERATIONS = 200

PROOF_TIME = 200
"""Generations past the end of a film or a plot, in which its settling can still be proved."""


@dataclass(frozen=True)
class Timeline:
    """The boards of a shot, in order, and the run that they come from."""

    run: Run
    options: Options
    generations: Sequence[int]
    """That of each board. In a timed shot every frame is a board, so they may repeat."""
    ramp: Ramp | None = None
    """The pace of a timed shot."""
    cycle: Fate | None = None
    """What repeats, if the shot is a loop."""

    @property
    def length(self) -> int:
        return len(self.generations)

    @property
    def frames(self) -> int:
        return self.length * self.options.smooth + 2 * self.options.held_frames

    @property
    def is_open_ended(self) -> bool:
        """Whether it goes on until a generator stops."""
        return self.length > _limits.FRAMES

    @property
    def step(self) -> int:
        """Generations between boards, at the start."""
        if self.ramp:
            return max(round(self.ramp.first_speed / self.options.fps), 1)
        return self.options.step

    @cached_property
    def first(self) -> World:
        """The first board. The run keeps an earlier one too, from which ages and trails begin."""
        start = self.generations[0]
        lead_in = [*earlier_boards(self.run, self.options.style.shading, start, self.step), start]
        *_, first = self.run.through(lead_in, self.run.skip_to(lead_in[0]))
        return first

    @cached_property
    def last(self) -> World:
        return self.run.at(self.generations[-1], self.first)

    @property
    def handover(self) -> Handover:
        """How it ends, for a shot that goes on from it."""
        if self.ramp:
            return Handover(self.position(self.length - 1), self.ramp.last_speed)
        smooth = self.options.smooth
        position = self.generations[-1] + Fraction(smooth - 1, smooth)
        return Handover(position, self.step * self.options.fps / smooth)

    def position(self, time: float) -> Fraction:
        """The generation, with its fraction, when that many boards have gone by."""
        if self.ramp:
            return self.ramp.position(time)
        return self.generations[0] + Fraction(time) * self.step

    def worlds(self) -> Iterator[World]:
        return self.run.through(self.generations, self.first)


def plan_timeline(run: Run, options: Options, before: Handover | None = None) -> Timeline:
    """The timeline of a shot, which may go on from one that ended as `before`."""
    _require_rule(run, options)
    start = options.start + (math.floor(before.position) if before else run.origin.generation)
    is_in_boards = options.loop or options.counts_boards
    if options.is_timed or (before and not is_in_boards):
        timeline = _timed(run, options, start, before)
    else:
        timeline = _in_boards(run, options, start + (options.step if before else 0))
    span = timeline.generations[-1] - run.origin.generation
    if options.style.shading == "history" and run.has_rule and span > _limits.FRAMES:
        raise OptionError(
            f"the history theme looks at every generation, so at {_limits.FRAMES:,} at most"
        )
    if not run.is_repeatable:
        _require_one_pass(timeline)
    if not timeline.is_open_ended or run.has_rule:
        _limits.check_frame_count(timeline.frames)
    return timeline


def seamless(loop: Timeline, visible: Box) -> Timeline:
    """The loop, put off by whole periods until what can be seen of it repeats.

    The far end of every stream must be out of sight, and ages and trails warmed up.
    """
    fate = loop.cycle
    assert fate is not None
    assert fate.age is not None
    assert fate.period is not None
    delay = warm_up(loop)
    if emitter := fate.emitter:
        # The view as it will be at the age that the emitter describes.
        velocity, ahead = emitter.lap.velocity, fate.emitter_age - fate.age - delay
        view = reach_of(
            grown(moved(visible, *(int(v * ahead) for v in velocity)), any(velocity)), velocity
        )
        wait = max(time_to_part(each.reach, view) or 0 for each in emitter.ends + emitter.strays)
        delay += _rounded_up(
            fate.emitter_age + emitter.lap.generations + wait - fate.age, fate.period
        )
    return replace(loop, generations=_every(loop.generations[0] + delay, loop.step, loop.length))


def warm_up(timeline: Timeline) -> int:
    """The generations, in whole laps, for which a loop waits until its ages and trails repeat."""
    boards = memory(timeline.options.style.shading) if timeline.cycle else 0
    return _rounded_up(boards, timeline.length) * timeline.step


def _require_rule(run: Run, options: Options) -> None:
    needing_a_rule = {
        "loop": options.loop and not run.has_rule,
        "until_stable": options.until_stable and not run.has_rule,
        "{rule} in a caption": "{rule}" in options.style.caption
        and isinstance(run.origin.rule, UnknownRule),
    }
    if AUTO in (options.labels or ()) and run.origin.rule not in (CONWAY, UnknownRule(1)):
        raise OptionError(
            f"--label auto knows the objects of B3/S23 only, not of {run.origin.rule}"
        )
    for what in filter(needing_a_rule.get, needing_a_rule):
        raise OptionError(f"{what} needs a rule to run; give Movie one Board, not your own boards")


def _require_one_pass(timeline: Timeline) -> None:
    """Refuse what cannot be drawn from a generator's boards as they go by."""
    if timeline.is_open_ended and timeline.options.moves_camera:
        raise OptionError(
            "a camera move needs to know the film's length; "
            "give iterations or seconds, or pass a list of the boards"
        )
    shown = timeline.generations
    if timeline.options.style.shading == "history" and len(set(shown)) <= shown[-1]:
        raise needs_a_list("the history theme, where generations are skipped,")


def _timed(run: Run, options: Options, start: int, before: Handover | None) -> Timeline:
    end = options.end
    if options.until_stable:
        end = start + _until_stable(run, start, 1, DEFAULT_LIMIT) - 1
    if run.length is not None:
        run.at(start if end is None else end)  # It says so if there is no such board.
    ramp = plan_ramp(options, start, end, before)
    generations = (math.floor(ramp.position(frame)) for frame in range(ramp.frames))
    last = math.inf if run.length is None else run.length - 1
    shown = [each for each in generations if each <= last] or [start]
    if len(shown) < ramp.frames:
        note(f"the boards run out at generation {last}, so the shot ends there")
    return Timeline(run, options, shown, ramp)


def _in_boards(run: Run, options: Options, start: int) -> Timeline:
    step, boards = options.step, options.iterations
    if options.loop:
        return _one_cycle(run, options, start)
    if options.until_stable:
        boards = _until_stable(run, start, step, boards or DEFAULT_LIMIT)
    elif run.length is not None:
        run.at(start)  # It says so if there is no such board.
        boards = min(boards or run.length, len(range(start, run.length, step)))
    boards = boards or (DEFAULT_ITERATIONS if run.has_rule else _limits.FRAMES + 1)
    return Timeline(run, options, _every(start, step, min(boards, _limits.FRAMES + 1)))


def _one_cycle(run: Run, options: Options, start: int) -> Timeline:
    first = run.skip_to(start)
    fate = find_fate(run, first, DEFAULT_LIMIT)
    if fate.age is None or fate.period is None or fate.kind == "settles":
        raise ConwayError(f"there is no cycle to loop: {describe(fate)}; try --until-stable or -n")
    boards = fate.period // math.gcd(fate.period, options.step)
    return Timeline(run, options, _every(start + fate.age, options.step, boards), cycle=fate)


def _until_stable(run: Run, start: int, step: int, cap: int) -> int:
    """How many boards it takes to show the run settle, up to the first that repeats another."""
    first = run.skip_to(start)
    fate = find_fate(run, first, (cap - 1) * step + PROOF_TIME)
    if fate.age is None:
        note(f"the film reached its cap of {cap:,} boards, and the run was not seen to settle")
        return cap
    boards = _rounded_up(fate.age + (fate.period or 0), step) // step + 1
    capped = f"; the film reached its cap of {cap:,} boards first" if boards > cap else ""
    note(f"settled at generation {start + fate.age}: {describe(fate)}{capped}")
    return min(boards, cap)


def _every(start: int, step: int, boards: int) -> range:
    return range(start, start + boards * step, step)


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
