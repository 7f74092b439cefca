"""What the writers share: which box to write, and rows of characters."""

import numpy as np

from conway import _limits
from conway._public.board import Board
from conway._world.box import Box, contains, union
from conway._world.neighbours import CellArray


def written_box(board: Board) -> Box:
    """The extent, with its dead margins, unless the cells of an open board have moved out of it."""
    bounds = board.bounds
    if board.edges == "open" and bounds and not contains(board.extent, bounds):
        return bounds
    return union(board.extent, bounds)


def written_array(board: Board, *, square: bool = False) -> CellArray:
    """At least one cell, so that the file can be read again."""
    top, left, rows, cols = written_box(board)
    if square:
        rows = cols = max(rows, cols)
    _limits.check_file_size(rows * cols)
    return board.to_array(Box(top, left, max(rows, 1), max(cols, 1)))


def as_lines(cells: CellArray, dead: str, alive: str, separator: str = "") -> bytes:
    rows, cols = cells.shape
    pitch = 1 + len(separator)
    characters = np.full((rows, (cols - 1) * pitch + 2), ord(separator or "\n"), np.uint8)
    characters[:, :-1:pitch] = np.where(cells, np.uint8(ord(alive)), np.uint8(ord(dead)))
    characters[:, -1] = ord("\n")
    return characters.tobytes()
