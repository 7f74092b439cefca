"""Where something is going on. What glows and what a camera watches both come from here.

A cell is *settled* if it and its neighbours are the same as they were some generations earlier, or
as they will be so many generations later. Any other live cell is *active*.
"""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from conway._arrays import Positions
from conway._world.advancing import with_neighbours
from conway._world.box import Box, contains, grown, in_blocks, moved, side_of, union
from conway._world.cells import Cells
from conway._world.positions import concatenated, inside
from conway._world.sets import bitwise, cropped, differing, from_positions
from conway._world.surface import Surface

_MOST_CELLS = 1_000_000


def stirred(now: Cells, other: Cells, surface: Surface) -> Cells:
    """The places at which a cell or one of its neighbours differs between two generations."""
    return with_neighbours(differing(now, other), surface)


def active_cells(now: Cells, stirs: Iterable[Cells]) -> Cells:
    """The live cells that lie in all of these stirred places, and so have not settled."""
    return bitwise(lambda *sets: [reduce(np.bitwise_and, sets)], now, *stirs)[0]


def busiest_place(active: Cells, rows: int, cols: int) -> Box | None:
    """A box of that size with many active cells. It is found by looking closer and closer."""
    if not (box := active.bounds):
        return None
    while box[2:] != (rows, cols):
        size = max(box.rows // 2, rows), max(box.cols // 2, cols)
        level = max(min(size).bit_length() - 4, 1, max(size).bit_length() - 7)
        blocks = in_blocks(union(box, box._replace(rows=size[0], cols=size[1])), level)
        sums = (
            np.pad(active.tally(level, blocks).astype(float), ((1, 0), (1, 0))).cumsum(0).cumsum(1)
        )
        down, across = (max(side >> level, 1) for side in size)
        counts = (
            sums[down:, across:]
            - sums[:-down, across:]
            - sums[down:, :-across]
            + sums[:-down, :-across]
        )
        best = np.argwhere(counts >= counts.max())
        row, col = best[len(best) // 2].tolist()
        box = Box(blocks.top + row << level, blocks.left + col << level, *size)
    middle = (
        np.mean(_some_in(active, box, box), axis=1)
        if cropped(active, box).population
        else (rows / 2, cols / 2)
    )
    return moved(box, round(middle[0] - rows / 2), round(middle[1] - cols / 2))


def nearest_activity(now: Cells, later: Cells, view: Box) -> Box:
    """The view if any cell in it changes; else one of its size at the nearest place where some do.

    Where nothing changes anywhere, live cells will do.
    """

    def changing(box: Box) -> Positions:
        one, other = (from_positions(_some_in(cells, box, view)) for cells in (now, later))
        return differing(one, other).positions()

    for wanted in changing, lambda box: _some_in(now, box, view):
        if found := _nearest(wanted, view, now.bounds):
            return found
    return view


def _nearest(wanted: Callable[[Box], Positions], view: Box, bounds: Box | None) -> Box | None:
    """Search ever wider boxes for cells, which `wanted` gives as counted from the view's corner."""
    box, here = view, Box(0, 0, view.rows, view.cols)
    while not len(wanted(box)[0]):
        if contains(box, bounds):
            return None
        box = grown(box, side_of(box) // 2 + 1)
    if box == view:
        return view
    # The first cell found is at the edge of the activity. Move the view towards its middle.
    rows, cols = wanted(grown(box, side_of(view)))
    middle = view.rows // 2, view.cols // 2
    nearest = np.hypot(rows - middle[0], cols - middle[1]).argmin()
    top, left = int(rows[nearest]) - middle[0], int(cols[nearest]) - middle[1]
    for _ in range(8):
        down, across = inside((rows, cols), moved(here, top, left))
        if len(down):
            top += round((down - top).mean()) - middle[0]
            left += round((across - left).mean()) - middle[1]
    return moved(view, top, left)


def _some_in(cells: Cells, box: Box, origin: Box) -> Positions:
    """The live cells in a box, counted from the corner of `origin`; not all, if they are many."""
    parts, count = [], 0
    for batch in cells.batches(box):
        rows, cols = inside(batch, box)
        parts.append((rows - origin.top, cols - origin.left))
        count += len(rows)
        if count > _MOST_CELLS:
            break
    return concatenated(parts)
