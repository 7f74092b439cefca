"""Comparing sets of cells by shape, wherever they lie."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from conway._arrays import Integers
from conway._world.cells import Cells, Listing
from conway._world.surface import Surface
from conway._world.world import World


def fingerprint(world: World) -> int:
    """A number that is equal for worlds that `shift_between` could match. That proves nothing."""
    if world.surface.box and not (world.rule.states == 2 and world.surface.is_plain):
        return hash(world.cells.window(world.surface.box).tobytes())
    return world.running.fingerprint(is_thorough=world.rule.states > 2)


def congruent(first: Cells, second: Cells, surface: Surface) -> bool:
    """Whether some turn, reflection and move takes one to the other."""
    if first.population != second.population:
        return False
    if not first.population:
        return True
    (rows, cols), states = next(_unrolled(first, surface))
    images = {
        _outline(((down * a, across * b), states))
        for a, b in ((rows, cols), (cols, rows))
        for down, across in product((1, -1), repeat=2)
    }
    return any(_outline(listing) in images for listing in _unrolled(second, surface))


def _outline(listing: Listing) -> bytes:
    (rows, cols), states = listing
    order = np.lexsort((cols, rows))
    kinds = np.ones_like(rows) if states is None else states
    return np.stack([rows - rows[order[0]], cols - cols[order[0]], kinds])[:, order].tobytes()


def _unrolled(cells: Cells, surface: Surface) -> Iterator[Listing]:
    """The cells; on a torus, once for each way to cut it open through the widest gaps."""
    (rows, cols), states = cells.listing()
    if not surface.wraps:
        yield (rows, cols), states
        return
    height, width = surface.rows, surface.cols
    for top, left in product(_cuts(rows, height), _cuts(cols, width)):
        yield ((rows - top) % height, (cols - left) % width), states


def _cuts(lines: Integers, size: int) -> list[int]:
    """The lines that follow the widest gaps; of those, only the ones with the fewest cells."""
    used, cells = np.unique(lines, return_counts=True)
    gaps = np.diff(used, prepend=used[-1] - size)
    widest = gaps == gaps.max()
    cuts: list[int] = used[widest & (cells == cells[widest].min())].tolist()
    return cuts
