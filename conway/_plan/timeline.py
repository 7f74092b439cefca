"""`Timeline`, which gives the moment of any frame of a shot.

Time counts the frames of the shot's clock, from 0. The frames that `--hold` adds lie outside it.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from conway import _limits
from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._arrays import Floats
from conway._errors import ConwayError, OptionError, note
from conway._plan.clock import Clock, Handover, counted, in_seconds
from conway._request.options import Options
from conway._request.recipe import NOWHERE, Place
from conway._source.activity import looks_back
from conway._source.parts import Parts
from conway._source.source import Generation, Source

DEFAULT_ITERATIONS = 200

PROOF_TIME = 200
"""Generations past the end of a film or a plot, in which its settling can still be proved."""


class Moment(NamedTuple):
    """What one frame shows."""

    generation: int
    """The generation that the caption names."""
    other: int
    """The generation that it fades into, or from."""
    fade: float
    """The share of the picture that `other` has."""
    time: int


@dataclass(frozen=True)
class Timeline:
    """The generations of a shot, in order, and the source that they come from."""

    source: Source
    options: Options
    clock: Clock
    length: int
    """The frames of the clock that are shown. A source that ends can cut it short."""
    handover: Handover
    """How it ends, for a shot that goes on from it."""
    rest: int = 0
    """How many more frames the last generation stays, as the others have done."""
    following: int | None = None
    """The generation that the last one fades into: a loop's first, or that of the next shot."""
    cycle: Fate | None = None
    """What repeats, if the shot is a loop."""
    keeps_camera: bool = False
    """Whether it goes on from another shot, and names no camera of its own."""
    place: Place = NOWHERE
    parts: Parts | None = None

    @property
    def frames(self) -> int:
        return self.length + self.rest + 2 * self.options.held_frames

    @cached_property
    def start(self) -> int:
        """The first generation."""
        return self.clock.generation(0)

    @cached_property
    def end(self) -> int:
        """The last generation."""
        return self.clock.generation(self.length - 1)

    @property
    def step(self) -> int:
        """How many generations lie between two that are shown, at the start."""
        return max(round(self.clock.first_speed / self.options.fps), self.clock.stride)

    @property
    def looks_back(self) -> int:
        """How many generations before one that is shown can affect its picture."""
        theme = self.options.style
        return looks_back(self.options.settled) if theme.ember else theme.shading.memory * self.step

    @cached_property
    def generations(self) -> Sequence[int]:
        """The generation at each time."""
        return self.clock.generations()[: self.length]

    @cached_property
    def first(self) -> Generation:
        """The first generation. The source also keeps an earlier one, where trails begin."""
        lead_in = [max(self.start - self.looks_back, self.source.start), self.start]
        *_, first = self.source.through(lead_in, self.source.skip_to(lead_in[0]))
        return first

    @cached_property
    def last(self) -> Generation:
        return self.source.at(self.end, self.first)

    @cached_property
    def times(self) -> Floats | None:
        """The user's own time for each step."""
        if self.options.times is None:
            return None
        times = self.series(self.options.times, "times")
        if not (np.diff(times, prepend=times[0]) >= 0).all():
            raise OptionError("times must never go back, and must not be NaN")
        return times

    @cached_property
    def time_format(self) -> str:
        """A format with as few decimals as the times need, so that a caption keeps its width."""
        assert self.times is not None
        gaps = np.diff(self.times)
        error = gaps[gaps > 0].min(initial=max(abs(self.times[-1]), 1e-9)) / 20
        fits = (n for n in range(7) if (abs(self.times.round(n) - self.times) < error).all())
        return next((f".{decimals}f" for decimals in fits), ".3e")

    def series(self, values: Any, name: str) -> Floats:
        """A user's list, as an array in which entry k belongs to the source's step k."""
        try:
            numbers = np.array(values, float).squeeze()
        except (TypeError, ValueError):
            numbers = np.array([np.inf])
        if numbers.ndim > 1 or np.isinf(numbers).any():
            raise OptionError(f"{name} must hold one finite number for each step")
        steps = self.source.length or max(self.end - self.source.start + 1, numbers.size)
        if numbers.size != steps:
            raise OptionError(
                f"{name} has {numbers.size:,} values, but the run has {steps:,} steps"
            )
        return numbers.ravel()

    def position(self, time: float) -> Fraction:
        """The generation at that time, with its fraction."""
        return self.clock.position(time)

    def worlds(self) -> Iterator[Generation]:
        return self.source.through(self.generations, self.first)

    def moment(self, frame: int) -> Moment:
        """What the frame with that number shows."""
        time = frame - self.options.held_frames
        moment = self._moment_at(min(max(time, 0), self.length - 1))
        if time < self.length or not moment.fade:
            return moment
        # The last fade is finished, so that the held frames show one clean generation.
        generation = max(moment.generation, moment.other)
        return Moment(generation, generation, 0, self.length if self.cycle else moment.time)

    def frame_of(self, generation: int) -> int:
        """The first frame that shows that generation, or else a later one."""
        return self.options.held_frames + bisect_left(self.generations, generation)

    def later_by(self, delay: int) -> "Timeline":
        """The same loop, so many generations later."""
        clock = self.clock._replace(start=self.clock.start + delay)
        return replace(self, clock=clock, following=(self.following or 0) + delay)

    def _moment_at(self, time: int) -> Moment:
        generations, fade = self.generations, self.clock.fade
        now = generations[time]
        change = bisect_right(generations, now, time)
        coming = generations[change] if change < self.length else self.following
        stay = change - bisect_left(generations, now, 0, time)
        fading = int(min(fade.most_frames, fade.share_of_stay * stay))
        share = fade.depth * (1 - (change - time) / (fading + 1))
        if share <= 0 or coming is None or coming == now:
            return Moment(now, now, 0, time)
        if share > fade.turn:
            return Moment(coming, now, 1 - share, time)
        return Moment(now, coming, share, time)


def plan_timeline(source: Source, options: Options, before: Handover | None = None) -> Timeline:
    """The timeline of a shot, which may go on from one that ended as `before`.

    Nothing is run to find it, except for a loop and for a shot that ends when the run settles.
    """
    start = options.start + (math.floor(before.position) if before else source.start)
    if options.is_timed or (before and not (options.loop or options.counts_generations)):
        return _timed(source, options, start, before)
    start += options.step if before else 0
    step, smooth, count, fate = options.step, options.smooth, options.iterations, None
    if options.loop:
        fate, start, count = _one_cycle(source, start, step)
    elif options.until_stable:
        count = _until_stable(source, start, step, count or DEFAULT_LIMIT)
    last = source.reach(count and start + (min(count, _limits.FRAMES + 1) - 1) * step)
    if last is not None and last < start:
        source.at(start)  # This raises the error that says which generation is the last.
    count = DEFAULT_ITERATIONS if last is None else (last - start) // step + 1
    # The last generation has nothing to fade into, unless the shot is a loop.
    rest, end = 0 if fate else smooth - 1, start + (count - 1) * step
    clock = counted(options, start, count * smooth - rest)
    handover = Handover(end + Fraction(smooth - 1, smooth), clock.last_speed)
    following = end + step if fate else None
    return Timeline(source, options, clock, clock.frames, handover, rest, following, fate)


def _timed(source: Source, options: Options, start: int, before: Handover | None) -> Timeline:
    end = options.end
    if options.until_stable:
        end = start + _until_stable(source, start, 1, DEFAULT_LIMIT) - 1
    if not source.has(needed := start if end is None else end):
        source.at(needed)  # This raises the error that says which generation is the last.
    clock = in_seconds(options, start, end, before)
    length, last = clock.frames, source.reach(clock.generation(clock.frames - 1))
    if last is not None and last < clock.generation(length - 1):
        note(f"the arrays run out at generation {last}, so the shot ends there")
        length = bisect_right(range(length), last, key=clock.generation)
        if not length:
            clock, length = counted(options, start, 1), 1
    handover = Handover(clock.position(length - 1), clock.last_speed)
    return Timeline(source, options, clock, length, handover)


def _one_cycle(source: Source, start: int, step: int) -> tuple[Fate, int, int]:
    """What repeats, the generation from which it does, and how many must be shown."""
    run = source.run_for("loop")
    fate = find_fate(run, run.skip_to(start), DEFAULT_LIMIT)
    if fate.age is None or fate.period is None or fate.kind == "settles":
        raise ConwayError(f"there is no cycle to loop: {describe(fate)}; try --until-stable or -n")
    return fate, start + fate.age, fate.period // math.gcd(fate.period, step)


def _until_stable(source: Source, start: int, step: int, most: int) -> int:
    """How many generations must be shown for the run to settle and then repeat once."""
    run = source.run_for("until_stable")
    fate = find_fate(run, run.skip_to(start), (most - 1) * step + PROOF_TIME)
    capped = f"the film reached its cap of {most:,} generations" + " shown" * (step > 1)
    if fate.age is None:
        note(f"{capped}, and the run was not seen to settle")
        return most
    length = -(-(fate.age + (fate.period or 0)) // step) + 1
    ending = f"; {capped} first" if length > most else ""
    note(f"settled at generation {start + fate.age}: {describe(fate)}{ending}")
    return min(length, most)
