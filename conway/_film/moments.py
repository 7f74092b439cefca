"""A shot as a stream of moments, one to a frame. Steps, fades, holds and loops all end up here."""

from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

from conway._film.camera import Camera
from conway._film.options import Options
from conway._film.timeline import Timeline
from conway._picture.view import View


class Moment(NamedTuple):
    """What one frame shows."""

    generation: int
    coming: int
    fade: float
    """How far `generation` has faded into `coming`, from 0 to 1."""
    view: View
    time: float
    """How many of the timeline's boards have gone by."""


def moments(timeline: Timeline, camera: Camera, options: Options) -> Iterator[Moment]:
    def moment(board: int, part: int = 0) -> Moment:
        generation = timeline.first.generation + board * timeline.step
        fade = part / options.smooth
        coming = generation + timeline.step if part else generation
        return Moment(generation, coming, fade, camera.view(board + fade), board + fade)

    def has_next(board: int) -> bool:
        return board + 1 < timeline.length and timeline.run.has(timeline.generations[board + 1])

    is_loop = timeline.cycle is not None
    yield from repeat(moment(0), options.held_frames)
    for board in count():
        yield moment(board)
        # The last board has nothing to fade into, unless the shot goes round.
        goes_on = has_next(board)
        for part in range(1, options.smooth):
            yield moment(board, part if goes_on or is_loop else 0)
        if not goes_on:
            break
    # A loop's last fade is let finish, or the hold would stand on half of it.
    ends_in_a_fade = is_loop and options.smooth > 1
    yield from repeat(moment(board + ends_in_a_fade), options.held_frames)
