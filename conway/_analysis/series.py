"""Finding where a series of numbers has fallen into a rhythm."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Integers


class Rhythm(NamedTuple):
    start: int
    period: int


def final_rhythm(series: Integers, evidence: int) -> Rhythm | None:
    """The longest tail in which each value changes from period to period by a steady amount.

    The amount may differ between phases, as it does for a stream of ships that swell and shrink.
    `series` has one row per moment. The rule must hold for at least `evidence` moments.
    """

    def holds(first: Integers, period: Integers | int) -> NDArray[np.bool_]:
        bend = series[first] - 2 * series[first + period] + series[first + 2 * period]
        return np.asarray(~bend.any(axis=1))

    periods = np.arange(1, (len(series) - evidence) // 2 + 1)
    for back in range(1, evidence + 1):
        periods = periods[holds(len(series) - back - 2 * periods, periods)]
    best = None
    for period in periods.tolist():
        firsts = np.arange(len(series) - 2 * period)
        # A longer period must explain clearly more, or chance would favour a multiple.
        if best and best.start < evidence:
            break
        if best is None or holds(firsts[best.start - evidence : best.start], period).all():
            start = int(firsts[~holds(firsts, period)].max(initial=-1)) + 1
            if best is None or start <= best.start - evidence:
                best = Rhythm(start, period)
    return best
