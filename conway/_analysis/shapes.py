"""Comparing sets of cells by shape, wherever they lie."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from conway._arrays import Integers, Positions
from conway._world.cells import Cells
from conway._world.positions import in_reading_order
from conway._world.sets import same, shifted
from conway._world.surface import PLANE, Surface

Shift = tuple[int, int]


def shift_between(earlier: Cells, later: Cells, surface: Surface = PLANE) -> Shift | None:
    """How far `earlier` must move to become `later`. On a bounded board it may not move."""
    if not surface.is_open:
        return (0, 0) if same(earlier, later) else None
    if earlier.population != later.population:
        return None
    before, after = earlier.bounds, later.bounds
    if not before or not after or before[2:] != after[2:]:
        return None
    shift = after.top - before.top, after.left - before.left
    return shift if same(shifted(earlier, *shift), later) else None


def congruent(first: Cells, second: Cells, surface: Surface) -> bool:
    """Whether some turn, reflection and move takes one to the other."""
    if first.population != second.population:
        return False
    if not first.population:
        return True
    rows, cols = next(_unrolled(first, surface))
    images = {
        _outline((down * a, across * b))
        for a, b in ((rows, cols), (cols, rows))
        for down, across in product((1, -1), repeat=2)
    }
    return any(_outline(positions) in images for positions in _unrolled(second, surface))


def _outline(positions: Positions) -> bytes:
    rows, cols = in_reading_order(positions)
    return np.stack([rows - rows[0], cols - cols[0]]).tobytes()


def _unrolled(cells: Cells, surface: Surface) -> Iterator[Positions]:
    """The positions; on a torus, once for each way to cut it open through the widest gaps."""
    rows, cols = cells.positions()
    if not surface.wraps:
        yield rows, cols
        return
    height, width = surface.rows, surface.cols
    for top, left in product(_cuts(rows, height), _cuts(cols, width)):
        yield (rows - top) % height, (cols - left) % width


def _cuts(lines: Integers, size: int) -> list[int]:
    """The lines that follow the widest gaps; of those, only the ones with the fewest cells."""
    used, cells = np.unique(lines, return_counts=True)
    gaps = np.diff(used, prepend=used[-1] - size)
    widest = gaps == gaps.max()
    cuts: list[int] = used[widest & (cells == cells[widest].min())].tolist()
    return cuts
