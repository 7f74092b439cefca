"""Finding where a sequence has begun to repeat."""

from collections.abc import Sequence
from typing import NamedTuple


class Repeat(NamedTuple):
    start: int
    period: int


def repeating_tail(items: Sequence[object], least: int) -> Repeat | None:
    """The longest tail that repeats a whole period, and at least `least` items."""
    backwards, count = items[::-1], len(items)
    # The Z-algorithm: matches[p] is for how long the items equal those p places earlier.
    matches = [0] * count
    best = None
    known_from = known_to = 0
    for period in range(1, count // 2 + 1):
        length = min(known_to - period, matches[period - known_from]) if period < known_to else 0
        while period + length < count and backwards[length] == backwards[period + length]:
            length += 1
        matches[period] = length
        if period + length > known_to:
            known_from, known_to = period, period + length
        start = count - period - length
        if length >= max(period, least) and (best is None or start < best.start):
            best = Repeat(start, period)
    return best
