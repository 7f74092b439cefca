"""Rectangles of cells."""

from typing import NamedTuple

import numpy as np

from conway._arrays import CellArray


class Box(NamedTuple):
    """A rectangle of cells.

    Args:
        top, left: The row and the column of its top-left cell.
        rows, cols: Its height and its width, in cells.

    Example:
        conway.load("gliderGun").to_array(conway.Box(0, 0, 10, 9))
    """

    top: int
    left: int
    rows: int
    cols: int


def bottom(box: Box) -> int:
    """The first row below the box."""
    return box.top + box.rows


def right(box: Box) -> int:
    """The first column right of the box."""
    return box.left + box.cols


def between(top: int, left: int, below: int, beyond: int) -> Box:
    return Box(top, left, max(below - top, 0), max(beyond - left, 0))


def union(first: Box, second: Box | None) -> Box:
    if second is None or 0 in (second.rows, second.cols):
        return first
    if 0 in (first.rows, first.cols):
        return second
    return between(
        min(first.top, second.top),
        min(first.left, second.left),
        max(bottom(first), bottom(second)),
        max(right(first), right(second)),
    )


def overlap(first: Box, second: Box) -> Box:
    return between(
        max(first.top, second.top),
        max(first.left, second.left),
        min(bottom(first), bottom(second)),
        min(right(first), right(second)),
    )


def meets(first: Box, second: Box) -> bool:
    return 0 not in overlap(first, second)[2:]


def side_of(box: Box | None) -> int:
    """The length of its longer side."""
    return max(box.rows, box.cols) if box else 0


def turned_clockwise(box: Box, extent: Box) -> Box:
    """Where the box is after `World.turned(3)` of a world with that extent."""
    top, left = extent.top + box.left - extent.left, extent.left + bottom(extent) - bottom(box)
    return Box(top, left, box.cols, box.rows)


def contains(outer: Box, inner: Box | None) -> bool:
    return union(outer, inner) == outer


def grown(box: Box, margin: int) -> Box:
    return between(box.top - margin, box.left - margin, bottom(box) + margin, right(box) + margin)


def moved(box: Box, down: int, across: int) -> Box:
    return Box(box.top + down, box.left + across, box.rows, box.cols)


def slices(inner: Box, outer: Box) -> tuple[slice, slice]:
    """Where `inner` lies in an array that holds `outer`."""
    top, left = inner.top - outer.top, inner.left - outer.left
    return slice(top, top + inner.rows), slice(left, left + inner.cols)


def in_blocks(box: Box, level: int) -> Box:
    """The blocks of 2**level cells on a side that hold any of the box."""
    return between(
        box.top >> level, box.left >> level, -(-bottom(box) >> level), -(-right(box) >> level)
    )


def in_cells(blocks: Box, level: int) -> Box:
    """The cells of those blocks."""
    return Box(*(number << level for number in blocks))


def window_of(array: CellArray, place: Box, box: Box) -> CellArray:
    """A fresh array of the cells in `box`, from an array that lies at `place` among dead cells."""
    cells, part = np.zeros((box.rows, box.cols), np.uint8), overlap(box, place)
    if part.rows and part.cols:
        cells[slices(part, box)] = array[slices(part, place)]
    return cells
