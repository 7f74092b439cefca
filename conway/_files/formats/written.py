"""What the writers share: which box to write, and rows of characters."""

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._world.box import Box, contains, union
from conway._world.world import World


def written_box(world: World) -> Box:
    """The box to write: the extent, unless the cells of an open board have moved out of it."""
    bounds = world.bounds
    if not world.surface.box and bounds and not contains(world.extent, bounds):
        return bounds
    return union(world.extent, bounds)


def written_array(world: World, *, square: bool = False) -> CellArray:
    """The cells of `written_box`; at least one, so that the file can be read again."""
    top, left, rows, cols = written_box(world)
    if square:
        rows = cols = max(rows, cols)
    _limits.check_file_size(rows * cols)
    _limits.check_area(rows, cols, "array")
    return world.cells.window(Box(top, left, max(rows, 1), max(cols, 1)))


def as_lines(cells: CellArray, dead: str, alive: str, separator: str = "") -> bytes:
    """The cells as text, a line to a row."""
    rows, cols = cells.shape
    pitch = 1 + len(separator)
    characters = np.full((rows, (cols - 1) * pitch + 2), ord(separator or "\n"), np.uint8)
    characters[:, :-1:pitch] = np.where(cells, np.uint8(ord(alive)), np.uint8(ord(dead)))
    characters[:, -1] = ord("\n")
    return characters.tobytes()
