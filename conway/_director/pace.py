"""How fast a passage goes. It is cut into beats of a few seconds, which become the shots.

The slow stretches have one steady speed. Between them the speed rises, and falls again:

    speed |        /\\
          |      /    \\
          | ___/        \\___
          +------------------- time
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from conway._director.story import Passage
from conway._plan.clock import Handover, in_seconds, mean_speed
from conway._request.option_values import Change
from conway._request.options import Options

_BEAT_SECONDS = 2.8


class Beat(NamedTuple):
    """It runs from one age to another, or else it is a pause."""

    first: int
    last: int
    speeds: tuple[float, float] = 0, 0
    """In generations a second."""
    pause: float = 0

    @property
    def seconds(self) -> float:
        speed = mean_speed(*map(Fraction, self.speeds))
        return self.pause or float((self.last - self.first) / speed)

    def quicker(self, factor: float, fps: float) -> "Beat":
        """The beat at so many times its speed.

        Above one generation a frame, a steady speed could make what repeats look frozen, or make it
        run backwards. So such a speed always changes a little.
        """
        first, last = (speed * factor for speed in self.speeds)
        if first > fps and math.isclose(first, last, rel_tol=0.1):
            first, last = first * 0.85, last * 1.17
        return self._replace(speeds=(first, last), pause=self.pause / max(factor, 1))


def beats_of(passage: Passage, fps: float) -> list[Beat]:
    # Each generation gets the same number of frames, or the motion would stutter.
    speed = fps / round(fps / passage.speed) if passage.speed <= fps else passage.speed
    slow = _joined(passage.slow, speed * _BEAT_SECONDS / 2)
    edges = [passage.first, *(age for stretch in slow for age in stretch), passage.last]
    gaps = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if b > a]
    keys = [key for a, b in slow if b > a for key in _steady(a, b, speed)]
    for first, last in gaps:
        seconds = passage.seconds / len(gaps)
        keys += _hurried(first, last, speed, seconds, slows_down=last < passage.last)
    speeds = dict(sorted(keys))
    return [Beat(a, b, (speeds[a], speeds[b])) for a, b in pairwise(speeds)]


def frame_counts(beats: Sequence[Beat], fps: Fraction, cuts: Sequence[bool]) -> list[int]:
    """How many frames each beat will have, as the clock of its shot counts them."""
    counts, before = [], None
    for beat, is_after_a_cut in zip(beats, cuts, strict=True):
        first, last = (Fraction(number_text(speed)) for speed in beat.speeds)
        seconds = max(beat.pause, float(1 / fps)) if beat.pause else None
        options = Options(fps=fps, speed=Change(first, last), seconds=seconds)
        clock = in_seconds(
            options,
            beat.first,
            None if beat.pause else beat.last,
            None if is_after_a_cut else before,
        )
        counts.append(clock.frames)
        before = Handover(clock.position(clock.frames - 1), last)
    return counts


def number_text(number: float) -> str:
    """A speed as a script has it, with three digits that count."""
    return f"{float(f'{number:.3g}'):f}".rstrip("0").rstrip(".")


def _joined(stretches: list[tuple[int, int]], gap: float) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in sorted(stretches):
        if joined and first <= joined[-1][1] + gap:
            first, last = joined[-1][0], max(joined.pop()[1], last)
        joined.append((first, last))
    return joined


def _steady(first: int, last: int, speed: float) -> Iterator[tuple[int, float]]:
    """The ages at which beats begin and end, each with its speed."""
    count = max(round((last - first) / speed / _BEAT_SECONDS), 1)
    return ((first + (last - first) * k // count, speed) for k in range(count + 1))


def _hurried(
    first: int, last: int, speed: float, seconds: float, *, slows_down: bool
) -> Iterator[tuple[int, float]]:
    """The same for a stretch that must pass in that time. Speed grows as the cube of time."""
    if last - first <= speed * seconds:
        yield from _steady(first, last, speed)
        return
    distance, time = (last - first) / (1 + slows_down), seconds / (1 + slows_down)
    # With the speed `speed * (1 + growth * share) ** 3`, find the growth that covers the distance.
    growth = 1.0
    for _ in range(60):
        growth = (1 + 4 * growth * distance / (speed * time)) ** 0.25 - 1
    count = max(round(time / _BEAT_SECONDS), 1)
    for share in (k / count for k in range(count + 1)):
        factor = 1 + growth * share
        passed = round(distance * (factor**4 - 1) / ((1 + growth) ** 4 - 1))
        yield min(first + passed, last), speed * factor**3
        if slows_down and share < 1:
            yield last - passed, speed * factor**3
