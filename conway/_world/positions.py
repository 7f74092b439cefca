"""Cells listed one by one, as an array of rows and an array of columns."""

from collections.abc import Iterable

import numpy as np

from conway import _limits
from conway._arrays import Positions
from conway._world.box import Box, between, bottom, right


def concatenated(batches: Iterable[Positions]) -> Positions:
    """All the batches as one list. It stops as soon as they are too many."""
    rows, cols = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    population = 0
    for batch_rows, batch_cols in batches:
        population += len(batch_rows)
        _limits.check_population(population)
        rows.append(batch_rows)
        cols.append(batch_cols)
    return np.concatenate(rows), np.concatenate(cols)


def in_reading_order(positions: Positions) -> Positions:
    rows, cols = positions
    order = np.lexsort((cols, rows))
    return rows[order], cols[order]


def bounds_of(positions: Positions) -> Box | None:
    rows, cols = positions
    if not len(rows):
        return None
    return between(int(rows.min()), int(cols.min()), int(rows.max()) + 1, int(cols.max()) + 1)


def inside(positions: Positions, box: Box) -> Positions:
    rows, cols = positions
    keep = (rows >= box.top) & (rows < bottom(box)) & (cols >= box.left) & (cols < right(box))
    return rows[keep], cols[keep]
