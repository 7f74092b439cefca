"""`Timeline`, which says what generations a shot shows.

Time in a timeline counts the generations that are shown: the first is at time 0, the next at time
1, and a fade lies between two. In a shot that is timed in seconds, every frame counts as one, so a
slow shot has the same generation at several times.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from conway import _limits
from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, Fate, find_fate
from conway._errors import ConwayError, note
from conway._picture.shadings.shading import remembered_generations
from conway._plan.pacing import Handover, Ramp, plan_ramp
from conway._request.options import Options
from conway._request.recipe import NOWHERE, Place
from conway._world.parts import Parts
from conway._world.run import Run
from conway._world.world import World

DEFAULT_ITERATIONS = 200

PROOF_TIME = 200
"""Generations past the end of a film or a plot, in which its settling can still be proved."""


@dataclass(frozen=True)
class Timeline:
    """The generations of a shot, in order, and the run that they come from."""

    run: Run
    options: Options
    start: int
    """The first generation."""
    length: int
    """How many generations it shows."""
    ramp: Ramp | None = None
    """The pace of a shot that is timed in seconds."""
    cycle: Fate | None = None
    """What repeats, if the shot is a loop."""
    is_endless: bool = False
    """Whether it goes on until a generator stops. Its `length` is then only an upper limit."""
    keeps_camera: bool = False
    """Whether it goes on from another shot, and names no camera of its own."""
    place: Place = NOWHERE
    parts: Parts | None = None

    @property
    def frames(self) -> int:
        return self.length * self.options.smooth + 2 * self.options.held_frames

    @property
    def end(self) -> int:
        """The last generation."""
        return math.floor(self.position(self.length - 1))

    @property
    def step(self) -> int:
        """How many generations lie between two that are shown, at the start."""
        if self.ramp:
            return max(round(self.ramp.first_speed / self.options.fps), 1)
        return self.options.step

    @cached_property
    def generations(self) -> Sequence[int]:
        if self.ramp:
            return [math.floor(self.ramp.position(time)) for time in range(self.length)]
        return range(self.start, self.end + 1, self.step)

    @cached_property
    def first(self) -> World:
        """The first generation. The run also keeps an earlier one, where ages and trails begin."""
        memory = self.options.style.shading.memory
        lead_in = [*remembered_generations(self.run, memory, self.start, self.step), self.start]
        *_, first = self.run.through(lead_in, self.run.skip_to(lead_in[0]))
        return first

    @cached_property
    def last(self) -> World:
        return self.run.at(self.end, self.first)

    @property
    def handover(self) -> Handover:
        """How it ends, for a shot that goes on from it."""
        if self.ramp:
            return Handover(self.position(self.length - 1), self.ramp.last_speed)
        smooth = self.options.smooth
        position = self.end + Fraction(smooth - 1, smooth)
        return Handover(position, self.step * self.options.fps / smooth)

    def position(self, time: float) -> Fraction:
        """The generation at that time, with its fraction."""
        return self.ramp.position(time) if self.ramp else self.start + Fraction(time) * self.step

    def worlds(self) -> Iterator[World]:
        return self.run.through(self.generations, self.first)


def plan_timeline(run: Run, options: Options, before: Handover | None = None) -> Timeline:
    """The timeline of a shot, which may go on from one that ended as `before`.

    Nothing is run to find it, except for a loop and for a shot that ends when the run settles.
    """
    start = options.start + (math.floor(before.position) if before else run.origin.generation)
    if options.is_timed or (before and not (options.loop or options.counts_generations)):
        return _in_seconds(run, options, start, before)
    start += options.step if before else 0
    return _one_cycle(run, options, start) if options.loop else _counted(run, options, start)


def _in_seconds(run: Run, options: Options, start: int, before: Handover | None) -> Timeline:
    end = options.end
    if options.until_stable:
        end = start + _until_stable(run, start, 1, DEFAULT_LIMIT) - 1
    if run.length is not None:
        run.at(start if end is None else end)  # This raises an error if there is no such array.
    ramp = plan_ramp(options, start, end, before)
    timeline = Timeline(run, options, math.floor(ramp.position(0)), ramp.frames, ramp)
    if run.length is None or timeline.end < run.length:
        return timeline
    note(f"the arrays run out at generation {run.length - 1}, so the shot ends there")
    length = bisect_left(range(ramp.frames), Fraction(run.length), key=ramp.position)
    return replace(timeline, length=length) if length else Timeline(run, options, start, 1)


def _counted(run: Run, options: Options, start: int) -> Timeline:
    step, length = options.step, options.iterations
    if options.until_stable:
        length = _until_stable(run, start, step, length or DEFAULT_LIMIT)
    elif run.length is not None:
        run.at(start)  # This raises an error if there is no such array.
        length = min(length or run.length, len(range(start, run.length, step)))
    elif not run.is_repeatable and (length is None or length > _limits.FRAMES):
        return Timeline(run, options, start, _limits.FRAMES, is_endless=True)
    return Timeline(run, options, start, length or DEFAULT_ITERATIONS)


def _one_cycle(run: Run, options: Options, start: int) -> Timeline:
    fate = find_fate(run, run.skip_to(start), DEFAULT_LIMIT)
    if fate.age is None or fate.period is None or fate.kind == "settles":
        raise ConwayError(f"there is no cycle to loop: {describe(fate)}; try --until-stable or -n")
    length = fate.period // math.gcd(fate.period, options.step)
    return Timeline(run, options, start + fate.age, length, cycle=fate)


def _until_stable(run: Run, start: int, step: int, most: int) -> int:
    """How many generations must be shown for the run to settle and then repeat once."""
    fate = find_fate(run, run.skip_to(start), (most - 1) * step + PROOF_TIME)
    capped = f"the film reached its cap of {most:,} generations" + " shown" * (step > 1)
    if fate.age is None:
        note(f"{capped}, and the run was not seen to settle")
        return most
    length = -(-(fate.age + (fate.period or 0)) // step) + 1
    ending = f"; {capped} first" if length > most else ""
    note(f"settled at generation {start + fate.age}: {describe(fate)}{ending}")
    return min(length, most)
