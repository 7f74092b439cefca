"""Telling cells apart by what lies around them: which are new, and which belong to a small ship.

A live cell is *new* if the 5 x 5 cells around it have not been seen before, at any place. So an
oscillator is new for one period, and a collision for as long as it lasts. A cell *flies* if the
same surroundings are there again four generations later, one or two cells further on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Integers, Words
from conway._world.cells import Cells

SHIP_PERIOD = 4
"""That of the glider and of the three small spaceships."""
_SHIP_SHIFTS = (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 2), (0, -2), (2, 0), (-2, 0)
_DOWN, _ACROSS = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F
"""A cell's weight is multiplied by these for each row and column. Any large odd numbers will do."""
_PITCH = 2**32
"""A cell's key is its row times this, plus its column."""


class Surroundings(NamedTuple):
    """The live cells in reading order, each with a number that stands for the cells around it."""

    places: Integers
    """A row and a column for each."""
    keys: Integers
    numbers: Words


def surroundings_of(cells: Cells, reach: int) -> Surroundings:
    """A number is the sum of the weights within `reach`, divided by the weight of its own place.

    Sums along a row are differences of one running total, so each row costs two look-ups.
    """
    (rows, cols), states = cells.listing()
    order = (rows * _PITCH + cols).argsort()
    rows, cols = rows[order], cols[order]
    keys = rows * _PITCH + cols
    down, across = ((each - each.min(initial=0)).astype(np.uint64) for each in (rows, cols))

    def weights(power: int) -> Words:
        per_row, per_col = (np.uint64(pow(each, power, 2**64)) for each in (_DOWN, _ACROSS))
        return np.asarray(per_row**down * per_col**across)

    own = weights(1) * np.asarray(1 if states is None else states[order], np.uint64)
    totals = np.append(np.uint64(0), own.cumsum())
    middles = keys + np.arange(-reach, reach + 1)[:, None] * _PITCH
    ends = totals[keys.searchsorted(middles + reach, "right")]
    sums = (ends - totals[keys.searchsorted(middles - reach)]).sum(axis=0)
    return Surroundings(np.column_stack([rows, cols]), keys, sums * weights(-1))


def is_flying(now: Surroundings, later: Surroundings) -> NDArray[np.bool_]:
    """For each cell, whether it flies. `later` is one period of a small ship later."""
    if not len(later.keys):
        return np.zeros(len(now.keys), bool)
    wanted = now.keys + np.array([[down * _PITCH + across] for down, across in _SHIP_SHIFTS])
    found = later.keys.searchsorted(wanted).clip(max=len(later.keys) - 1)
    return np.asarray(
        ((later.keys[found] == wanted) & (later.numbers[found] == now.numbers)).any(axis=0)
    )


def is_among(cells: Surroundings, others: Cells) -> NDArray[np.bool_]:
    rows, cols = others.positions()
    return np.isin(cells.keys, rows * _PITCH + cols)
