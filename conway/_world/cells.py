"""Sets of live cells, whichever engine stores them."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from conway import _limits
from conway._world.box import Box, between, bottom, right
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane
from conway._world.engines.words import Positions, Words

Cells = Grid | Plane


def joined(batches: Iterable[Positions]) -> Positions:
    rows, cols = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    population = 0
    for batch_rows, batch_cols in batches:
        population += len(batch_rows)
        _limits.check_population(population)
        rows.append(batch_rows)
        cols.append(batch_cols)
    return np.concatenate(rows), np.concatenate(cols)


def positions_of(cells: Cells) -> Positions:
    """The live cells, in no particular order."""
    return joined(cells.batches())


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


def shifted(cells: Cells, down: int, across: int) -> Plane:
    rows, cols = positions_of(cells)
    return Plane.of((rows + down, cols + across))


def aligned(layers: Sequence[Cells]) -> Sequence[Cells]:
    """The same sets, laid out so that their words match one for one."""
    grids = [layer for layer in layers if isinstance(layer, Grid)]
    if len(grids) == len(layers):
        return grids
    return Plane.aligned([on_plane(layer) for layer in layers])


def on_plane(cells: Cells) -> Plane:
    return cells if isinstance(cells, Plane) else Plane.of_rows(cells.words)


def either(first: Cells, second: Cells) -> Cells:
    return _combined(np.bitwise_or, first, second)


def both(first: Cells, second: Cells) -> Cells:
    return _combined(np.bitwise_and, first, second)


def without(first: Cells, second: Cells) -> Cells:
    return _combined(lambda kept, removed: kept & ~removed, first, second)


def same(first: Cells, second: Cells) -> bool:
    if first.population != second.population:
        return False
    first, second = aligned([first, second])
    return np.array_equal(first.words, second.words)


def _combined(operation: Callable[[Words, Words], Words], first: Cells, second: Cells) -> Cells:
    first, second = aligned([first, second])
    return first.with_words(operation(first.words, second.words))
