"""Comparing sets of cells by shape, wherever they lie."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from conway._world.cells import Cells, in_reading_order, positions_of, same, shifted
from conway._world.engines.grid import Grid
from conway._world.engines.words import Integers, Positions

Shift = tuple[int, int]


def fingerprint(cells: Cells) -> int:
    """Equal for equal cells and, on the plane, for a moved copy. Equality proves nothing."""
    if isinstance(cells, Grid):
        return hash(cells.words.tobytes())
    rows, cols = positions_of(cells)
    if not len(rows):
        return 0
    # Wrapping products and a fold scatter each position over all 64 bits.
    mixed = (rows - rows.min()) * 0x2545F4914F6CDD1D + (cols - cols.min()) * 0x5851F42D4C957F2D
    mixed ^= mixed >> 29
    mixed *= 0x369DEA0F31A53F85
    mixed ^= mixed >> 32
    return int(mixed.sum())


def shift_between(earlier: Cells, later: Cells) -> Shift | None:
    """How far `earlier` must move to become `later`. On a bounded board it may not move."""
    if isinstance(earlier, Grid):
        return (0, 0) if same(earlier, later) else None
    if earlier.population != later.population:
        return None
    before, after = earlier.bounds, later.bounds
    if not before or not after or before[2:] != after[2:]:
        return None
    shift = after.top - before.top, after.left - before.left
    return shift if same(shifted(earlier, *shift), later) else None


def congruent(first: Cells, second: Cells) -> bool:
    """Whether some turn, reflection and move takes one to the other."""
    if first.population != second.population:
        return False
    if not first.population:
        return True
    rows, cols = next(_unrolled(first))
    images = {
        _outline((down * a, across * b))
        for a, b in ((rows, cols), (cols, rows))
        for down, across in product((1, -1), repeat=2)
    }
    return any(_outline(positions) in images for positions in _unrolled(second))


def _outline(positions: Positions) -> bytes:
    rows, cols = in_reading_order(positions)
    return np.stack([rows - rows[0], cols - cols[0]]).tobytes()


def _unrolled(cells: Cells) -> Iterator[Positions]:
    """The positions; on a torus, once for each way to cut it open through the widest gaps."""
    rows, cols = positions_of(cells)
    if not (isinstance(cells, Grid) and cells.wrap):
        yield rows, cols
        return
    height, width = cells.box.rows, cells.box.cols
    for top, left in product(_cuts(rows, height), _cuts(cols, width)):
        yield (rows - top) % height, (cols - left) % width


def _cuts(lines: Integers, size: int) -> list[int]:
    """The lines that follow the widest gaps; of those, only the ones with the fewest cells."""
    used, cells = np.unique(lines, return_counts=True)
    gaps = np.diff(used, prepend=used[-1] - size)
    widest = gaps == gaps.max()
    cuts: list[int] = used[widest & (cells == cells[widest].min())].tolist()
    return cuts
