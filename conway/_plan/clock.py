"""`Clock`, which says what generation each frame of a shot has reached.

There is one kind of clock. `--seconds`, `--speed` and `--end` are settled into one by `in_seconds`,
and `-n`, `--step` and `--smooth` by `counted`. After that nothing asks which were given.

    -n 3 --step 10 --smooth 2      frame       0   1   2   3   4
                                   position    0   5  10  15  20
                                   generation  0   0  10  10  20
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from conway import _limits
from conway._errors import OptionError
from conway._request.options import Options

DEFAULT_SECONDS = 10
_FADE_SECONDS, _FADE_SHARE = 0.25, 0.34
"""In a slow shot, a generation fades into the next in this time, or in this share of its stay."""


class Handover(NamedTuple):
    """Where the run stood on a shot's last frame, and how fast it was going."""

    position: Fraction
    """In generations. The fraction is how near the next one was."""
    speed: Fraction


class Fade(NamedTuple):
    """How a generation that stays for several frames fades into the next one."""

    most_frames: float
    share_of_stay: float
    depth: float
    """The share of the next generation that the fade approaches."""
    turn: float
    """From this share on, the caption names the next generation."""


class Clock(NamedTuple):
    """So many frames, which go from one position to another at a speed that eases."""

    frames: int
    start: Fraction
    distance: Fraction
    first_speed: Fraction
    last_speed: Fraction
    fade: Fade
    stride: int = 1
    """Only generations that are a multiple of this after the first are shown."""

    def position(self, frame: float) -> Fraction:
        """The generation that a frame has reached, with its fraction."""
        time = Fraction(frame) / (self.frames - 1) if self.frames > 1 else Fraction(1)
        return self.start + self.distance * _share(time, self.first_speed, self.last_speed)

    def generation(self, frame: int) -> int:
        first = math.floor(self.start)
        return first + (self.position(frame) - first) // self.stride * self.stride

    def generations(self) -> Sequence[int]:
        """The generation of each frame."""
        first, last = self.generation(0), self.generation(self.frames - 1)
        if self.first_speed == self.last_speed and self.distance == self.stride * (self.frames - 1):
            return range(first, last + 1, self.stride)  # This takes no memory, however long it is.
        return [self.generation(frame) for frame in range(self.frames)]


def counted(options: Options, start: int, frames: int) -> Clock:
    """The clock that gives `smooth` frames to each `step` generations, and fades all the way."""
    pace, fade = Fraction(options.step, options.smooth), Fade(options.smooth - 1, 1, 1, 1)
    speed = pace * options.fps
    return Clock(frames, Fraction(start), pace * (frames - 1), speed, speed, fade, options.step)


def in_seconds(options: Options, origin: int, end: int | None, before: Handover | None) -> Clock:
    """Settle seconds, speed and end from those that were given.

    `origin` is the generation to start from, if there is no shot `before`.
    """
    fps, seconds = options.fps, options.seconds
    # The depth is a little less than 1, so that no frame is half one generation and half the next.
    fade = Fade(_FADE_SECONDS * fps, _FADE_SHARE, 0.9, 0.5)
    usual = before.speed if before else fps
    if options.speed:
        first = usual if options.speed.start is None else options.speed.start
        last = options.speed.end
    else:
        first = last = usual
    has_speed = options.speed is not None or (before is not None and seconds is None and usual > 0)
    start = before.position + first / fps + options.start if before else Fraction(origin)
    frames = options.length(DEFAULT_SECONDS)
    if end is None:
        distance = mean_speed(first, last) * (frames - 1) / fps
        return _checked(Clock(frames, start, distance, first, last, fade))

    earliest = math.floor(before.position) + options.start if before else origin
    if end < earliest:
        raise OptionError(f"the shot begins at generation {earliest}, so it cannot end at {end}")
    if not has_speed:
        start = min(before.position + options.start, Fraction(end)) if before else start
        speed = (end - start) * fps / max(frames - (before is None), 1)
        start += speed / fps if before else 0
        return _checked(Clock(frames, start, end - start, speed, speed, fade))
    start = min(start, Fraction(end))
    if start < end and not first and not last:
        raise OptionError(f"at speed 0 the shot would never reach generation {end}")
    frames = max(round((end - start) / mean_speed(first, last) * fps), 1) + 1 if start < end else 1
    return _checked(Clock(frames, start, end - start, first, last, fade))


def _checked(clock: Clock) -> Clock:
    _limits.check_frame_count(clock.frames)
    if clock.distance > _limits.GENERATIONS:
        raise OptionError("the shot would run past the limit of 10^18 generations")
    return clock


def mean_speed(first: Fraction, last: Fraction) -> Fraction:
    """The mean speed of a ramp. It is geometric, but from or to a pause it can only be even."""
    if first == last or not first or not last:
        return (first + last) / 2
    return (last - first) / Fraction(math.log(last / first) or (last - first) / first)


def _share(time: Fraction, first: Fraction, last: Fraction) -> Fraction:
    """How much of a ramp's distance is covered in that share of its time."""
    if time in (0, 1) or first == last:
        return time
    if not first or not last:
        return time * (2 * first + (last - first) * time) / (first + last)
    growth = math.log(last / first)
    return Fraction(math.expm1(growth * time) / math.expm1(growth)) if growth else time
