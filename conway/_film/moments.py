"""A shot as a stream of moments, one to a frame. Steps, fades, holds and ramps all end up here."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

from conway._errors import note
from conway._film.camera.kinds import Camera
from conway._film.timeline import Timeline
from conway._picture.view import View

_FADE_SECONDS, _FADE_SHARE = 0.25, 0.34
"""A board that is held fades into the next in this time, or in this share of its stay."""


class Moment(NamedTuple):
    """What one frame shows."""

    generation: int
    other: int
    fade: float
    """The share of `other`, into which or from which `generation` fades."""
    view: View
    time: float
    """How many of the timeline's boards have gone by."""


def moments(timeline: Timeline, camera: Camera, sequel: int | None) -> Iterator[Moment]:
    """The shot's moments. `sequel` is the first generation of a shot that goes on from it."""
    held, options = timeline.options.held_frames, timeline.options
    stream = _timed(timeline, camera, sequel) if timeline.ramp else _in_boards(timeline, camera)
    moment = next(stream)
    yield from repeat(moment, held + 1)
    for moment in stream:
        yield moment
    if moment.fade:  # The last fade is let finish, or the hold would stand on half of it.
        generation = max(moment.generation, moment.other)
        time = timeline.length if options.loop else moment.time
        moment = Moment(generation, generation, 0, camera.view(time), time)
    yield from repeat(moment, held)


def _in_boards(timeline: Timeline, camera: Camera) -> Iterator[Moment]:
    generations, smooth = timeline.generations, timeline.options.smooth
    for board in count():
        generation = generations[board]
        whole = Moment(generation, generation, 0, camera.view(board), board)
        yield whole
        coming = generation + timeline.step
        goes_on = board + 1 < timeline.length and timeline.run.has(coming)
        for part in range(1, smooth):
            time = board + part / smooth
            # The last board has nothing to fade into, unless the shot goes round.
            fades = goes_on or timeline.cycle
            yield (
                Moment(generation, coming, part / smooth, camera.view(time), time)
                if fades
                else whole
            )
        if not goes_on:
            return


def _timed(timeline: Timeline, camera: Camera, sequel: int | None) -> Iterator[Moment]:
    is_exact = timeline.options.end is not None or timeline.options.until_stable
    generations = [*timeline.generations, *([] if sequel is None or is_exact else [sequel])]
    longest_fade = _FADE_SECONDS * timeline.options.fps
    for frame, generation in enumerate(timeline.generations):
        if not is_exact and not timeline.run.has(generation):
            note("the generator has run out of boards, so the shot ends there")
            return
        change = bisect_right(generations, generation)
        stay = change - bisect_left(generations, generation)
        fading = int(min(longest_fade, _FADE_SHARE * stay))
        # A shade under, so that no frame is half one board and half the other.
        share = 0.9 * (1 - (change - frame) / (fading + 1))
        other = generation
        if share > 0 and change < len(generations) and timeline.run.has(generations[change]):
            other = generations[change]
            if share > 0.5:  # The caption names the board that shows more.
                generation, other, share = other, generation, 1 - share
        yield Moment(
            generation, other, share if other != generation else 0, camera.view(frame), frame
        )
