"""The pace of a timed shot: which generation each frame has reached, as its speed changes."""

import math
from fractions import Fraction
from typing import NamedTuple

from conway import _limits
from conway._errors import OptionError
from conway._request.options import Options

DEFAULT_SECONDS = 10


class Handover(NamedTuple):
    """Where the run stood on a shot's last frame, and how fast it was going."""

    position: Fraction
    """In generations. The fraction is how near the next one was."""
    speed: Fraction


class Ramp(NamedTuple):
    """So many frames, which go from one position to another at a speed that eases."""

    frames: int
    start: Fraction
    distance: Fraction
    first_speed: Fraction
    last_speed: Fraction

    def position(self, frame: float) -> Fraction:
        """The generation that a frame has reached, with its fraction."""
        time = Fraction(frame) / (self.frames - 1) if self.frames > 1 else Fraction(1)
        return self.start + self.distance * _share(time, self.first_speed, self.last_speed)


def plan_ramp(options: Options, origin: int, end: int | None, before: Handover | None) -> Ramp:
    """Settle seconds, speed and end from those that were given.

    `origin` is the generation to start from, if there is no shot `before`.
    """
    fps, seconds = options.fps, options.seconds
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
        distance = _mean(first, last) * (frames - 1) / fps
        return _checked(Ramp(frames, start, distance, first, last))

    earliest = math.floor(before.position) + options.start if before else origin
    if end < earliest:
        raise OptionError(f"the shot begins at generation {earliest}, so it cannot end at {end}")
    if not has_speed:
        start = min(before.position + options.start, Fraction(end)) if before else start
        speed = (end - start) * fps / max(frames - (before is None), 1)
        start += speed / fps if before else 0
        return _checked(Ramp(frames, start, end - start, speed, speed))
    start = min(start, Fraction(end))
    if start < end and not first and not last:
        raise OptionError(f"at speed 0 the shot would never reach generation {end}")
    frames = max(round((end - start) / _mean(first, last) * fps), 1) + 1 if start < end else 1
    return _checked(Ramp(frames, start, end - start, first, last))


def _checked(ramp: Ramp) -> Ramp:
    _limits.check_frame_count(ramp.frames)
    if ramp.distance > _limits.GENERATIONS:
        raise OptionError("the shot would run past the limit of 10^18 generations")
    return ramp


def _mean(first: Fraction, last: Fraction) -> Fraction:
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
