"""A board as a few lines of text."""

import numpy as np

from conway._world.box import Box, in_blocks, in_cells
from conway._world.cells import Cells
from conway._world.positions import inside

_MOST_ROWS, _MOST_COLS = 50, 78
_MOST_LISTED = 1_000_000


def text_picture(cells: Cells, box: Box) -> list[str]:
    """One character per cell or, where that would be too many, per square block of cells."""
    if box.rows > _MOST_ROWS or box.cols > _MOST_COLS:
        box = cells.bounds or Box(0, 0, 0, 0)
    block = max(1, -(-box.rows // _MOST_ROWS), -(-box.cols // _MOST_COLS))
    if cells.population > _MOST_LISTED:
        level = (block - 1).bit_length()
        blocks, block = in_blocks(box, level), 1 << level
        box, is_used = in_cells(blocks, level), cells.tally(level, blocks) > 0
    else:
        is_used = np.zeros((-(-box.rows // block), -(-box.cols // block)), np.bool_)
        rows, cols = inside(cells.positions(), box)
        is_used[(rows - box.top) // block, (cols - box.left) // block] = True
    picture = np.where(is_used, "O", ".")
    if cells.has_states and block == 1:  # As in RLE, up to X.
        picture = np.array(list(".ABCDEFGHIJKLMNOPQRSTUVWX+"))[cells.window(box).clip(max=25)]
    lines = ["".join(line) for line in picture]
    if block > 1:
        return [f"from ({box.top},{box.left}), {block} x {block} cells to a character", *lines]
    return [f"from ({box.top},{box.left})", *lines] if box.top or box.left else lines
