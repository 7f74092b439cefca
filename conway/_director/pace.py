"""Takes as the director writes them, and their timing.

Speeds are in generations a second, and ages count from the film's first generation. A speed of more
than one generation a frame is never held steady, because a pattern that repeats could then look
frozen or run backwards.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from conway._plan.clock import Handover, in_seconds
from conway._request.option_values import Change
from conway._request.options import Options

_SHORTEST_INTRODUCTION = 1.0


class Take(NamedTuple):
    """One line of the script. It runs to the age `end`, or else it is a pause of `seconds`."""

    why: str
    flags: list[tuple[str, str]]
    end: int | None = None
    speeds: tuple[float, float] = 0, 0
    seconds: float = 0
    start: int | None = None
    """The age at which it begins the run again, after a cut. Other shots go on from the last."""


class Takes:
    """A list of shots that is being written, and the age and the speed that it has reached."""

    def __init__(self, fps: Fraction, stretch: float) -> None:
        """Every length in seconds is multiplied by `stretch`."""
        self.fps, self.stretch = float(fps), stretch
        self.written: list[Take] = []
        self.age, self.speed = 0, 0.0
        self._flags: list[tuple[str, str]] = []
        self._start: int | None = None

    def cut(self, age: int) -> None:
        """Make the next shot begin the run again from that age. It keeps no flag from before."""
        self._start = self.age = age

    def set(self, **flags: str) -> None:
        """Give these flags to the next shot, in place of any with the same names."""
        self._flags = [flag for flag in self._flags if flag[0] not in flags] + list(flags.items())

    def add(self, name: str, value: str) -> None:
        """Give the next shot a flag that may be repeated."""
        self._flags.append((name, value))

    def slow(self, speed: float) -> float:
        """That speed, but at most a generation a frame."""
        return min(speed, self.fps)

    def pause(self, why: str, seconds: float) -> None:
        """A pause is never made longer, so that the film is not still for long."""
        self._write(Take(why, self._flags, seconds=seconds * min(self.stretch, 1)))

    def steady(self, why: str, speed: float, seconds: float) -> None:
        speed = self.slow(speed)
        self.ramp(why, self.age + max(round(speed * seconds * self.stretch), 1), speed, speed)

    def ramp(self, why: str, end: int, first: float, last: float) -> None:
        if end > self.age:
            self._write(Take(why, self._flags, end, (first, last)))

    def top_speed(self, end: int, seconds: float, first: float, last: float, share: float) -> float:
        """The speed to rise to and fall from, to reach `end` in time. It rises for that share."""
        low, high = min(first, last), 1e18
        for _ in range(80):
            top = math.sqrt(low * high)
            mean = share * mean_speed(first, top) + (1 - share) * mean_speed(top, last)
            low, high = (
                (top, high) if mean * seconds * self.stretch < end - self.age else (low, top)
            )
        return low

    def hurry(
        self, why: tuple[str, str], end: int, seconds: float, first: float, last: float
    ) -> None:
        """Reach `end` in that time: speed up from `first`, and slow down to `last`."""
        top = self.top_speed(end, seconds, first, last, 0.65)
        if top < 1.5 * max(first, last) and top <= self.fps:
            speed = self.slow(max((end - self.age) / (seconds * self.stretch), min(first, last)))
            self.ramp(why[0], end, speed, speed)
            return
        turn = self.age + round(0.65 * seconds * self.stretch * mean_speed(first, top))
        self.ramp(why[0], turn, first, top)
        self.ramp(why[1], end, top, last)

    def _write(self, shot: Take) -> None:
        self.written.append(shot._replace(start=self._start))
        self.age, self.speed = self.age if shot.end is None else shot.end, shot.speeds[1]
        self._flags, self._start = [], None


def mean_speed(first: float, last: float) -> float:
    """The mean speed of a ramp."""
    return first if math.isclose(first, last) else (last - first) / math.log(last / first)


def frame_counts(shots: Sequence[Take], fps: Fraction) -> list[int]:
    """How many frames each shot will have."""
    counts, before = [], None
    for shot in shots:
        first, last = (Fraction(number_text(speed)) for speed in shot.speeds)
        seconds = max(shot.seconds, float(1 / fps)) if shot.end is None else None
        options = Options(fps=fps, speed=Change(first, last), seconds=seconds)
        ramp = in_seconds(
            options, shot.start or 0, shot.end, before if shot.start is None else None
        )
        counts.append(ramp.frames)
        before = Handover(ramp.position(ramp.frames - 1), last)
    return counts


def fitted(shots: Sequence[Take], fps: Fraction, frames: int) -> list[Take]:
    """The shots, sped up or slowed down to have just that many frames. The first is a pause."""
    least = min(math.ceil(_SHORTEST_INTRODUCTION * fps), frames // 2)
    opening = min(max(frame_counts(shots, fps)[0], least), max(frames // 3, least))
    shots = list(shots)
    for attempt in range(40):
        rest = sum(frame_counts(shots, fps)[1:])
        if max(least, opening - fps // 2, 1) <= frames - rest <= opening + fps // 2:
            break
        factor = rest / max(frames - opening, 1) * (1 + attempt / 200)
        shots[1:] = [_faster(shot, factor, float(fps)) for shot in shots[1:]]
    rest = sum(frame_counts(shots, fps)[1:])
    return [shots[0]._replace(seconds=float(max(frames - rest, 1) / fps)), *shots[1:]]


def _faster(shot: Take, factor: float, fps: float) -> Take:
    first, last = (speed * factor for speed in shot.speeds)
    if first == last > fps:
        first, last = first * 0.7, last * 1.37  # The mean stays about the same.
    return shot._replace(speeds=(first, last), seconds=shot.seconds / factor)


def number_text(number: float) -> str:
    """A speed as a script has it, with three digits that count."""
    return f"{float(f'{number:.3g}'):f}".rstrip("0").rstrip(".")
