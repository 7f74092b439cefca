"""`Moment`, what one frame of a shot shows. Fades, holds and speed ramps all end up as moments."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

from conway._plan.timeline import Timeline

_FADE_SECONDS, _FADE_SHARE = 0.25, 0.34
"""A generation that is held fades into the next in this time, or in this share of its stay."""


class Moment(NamedTuple):
    generation: int
    """The generation that the caption names."""
    other: int
    """The generation that it fades into, or from."""
    fade: float
    """The share of the picture that `other` has."""
    time: float
    """The time in the shot's timeline."""


def moments(timeline: Timeline, next_generation: int | None) -> Iterator[Moment]:
    """A moment for each frame. `next_generation` begins a shot that goes on from this one."""
    held = timeline.options.held_frames
    stream = _in_seconds(timeline, next_generation) if timeline.ramp else _counted(timeline)
    moment = next(stream)
    yield from repeat(moment, held + 1)
    for moment in stream:
        yield moment
    # Finish the last fade first, so that the held frame shows one clean generation.
    if moment.fade:
        generation = max(moment.generation, moment.other)
        time = timeline.length if timeline.cycle else moment.time
        moment = Moment(generation, generation, 0, time)
    yield from repeat(moment, held)


def _counted(timeline: Timeline) -> Iterator[Moment]:
    smooth = timeline.options.smooth
    for time, generation in enumerate(count(timeline.start, timeline.step)):
        whole, coming = Moment(generation, generation, 0, time), generation + timeline.step
        yield whole
        goes_on = (timeline.is_endless or time + 1 < timeline.length) and timeline.run.has(coming)
        # The last generation has nothing to fade into, unless the shot is a loop.
        fades = goes_on or timeline.cycle
        for share in (part / smooth for part in range(1, smooth)):
            yield Moment(generation, coming, share, time + share) if fades else whole
        if not goes_on:
            return


def _in_seconds(timeline: Timeline, next_generation: int | None) -> Iterator[Moment]:
    is_exact = timeline.options.end is not None or timeline.options.until_stable
    generations = list(timeline.generations)
    if next_generation is not None and not is_exact:
        generations.append(next_generation)
    longest_fade = _FADE_SECONDS * timeline.options.fps
    for frame, generation in enumerate(timeline.generations):
        if not is_exact and not timeline.run.has(generation):
            return
        change = bisect_right(generations, generation)
        stay = change - bisect_left(generations, generation)
        fading = int(min(longest_fade, _FADE_SHARE * stay))
        # It is a little less than even, so that no frame is half one generation and half the next.
        share = 0.9 * (1 - (change - frame) / (fading + 1))
        if share <= 0 or change == len(generations) or not timeline.run.has(generations[change]):
            yield Moment(generation, generation, 0, frame)
        elif share > 0.5:  # The caption names the generation that shows more.
            yield Moment(generations[change], generation, 1 - share, frame)
        else:
            yield Moment(generation, generations[change], share, frame)
