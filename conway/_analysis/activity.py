"""Where something is going on. What glows and what a camera watches both come from here.

A cell is *settled* if it and its neighbours are the same as they were some generations earlier, or
as they will be so many generations later. Any other live cell is *active*.
"""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from conway._arrays import Positions
from conway._world.advancing import with_neighbours
from conway._world.box import Box, contains, grown, moved
from conway._world.cells import Cells
from conway._world.positions import concatenated, inside
from conway._world.sets import bitwise, differing, from_positions
from conway._world.surface import Surface

_MOST_CELLS = 1_000_000


def stirred(now: Cells, other: Cells, surface: Surface) -> Cells:
    """The places at which a cell or one of its neighbours differs between two generations."""
    return with_neighbours(differing(now, other), surface)


def active_cells(now: Cells, stirs: Iterable[Cells]) -> Cells:
    """The live cells that lie in all of these stirred places, and so have not settled."""
    return bitwise(lambda *sets: [reduce(np.bitwise_and, sets)], now, *stirs)[0]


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
        box = grown(box, max(box.rows, box.cols) // 2 + 1)
    if box == view:
        return view
    # The first cell found is at the edge of the activity. Move the view towards its middle.
    rows, cols = wanted(grown(box, max(view.rows, view.cols)))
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
