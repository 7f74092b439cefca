"""From an array to a pattern and back. The readers and writers of several formats share this."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._arrays import CellArray
from conway._errors import ConwayError
from conway._files.pattern import Pattern
from conway._world.box import Box, contains, union
from conway._world.sets import from_positions
from conway._world.world import World


@contextmanager
def parsing(what: str) -> Iterator[None]:
    """Report whatever a library raises as damage to the file; they raise errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ConwayError, ImportError):
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise ConwayError(f"this is not {what}, or it is damaged ({detail})") from None


def array_pattern(values: NDArray[Any], first: int) -> Pattern:
    """The pattern in a 2-D array of 0 and 1. Errors count its rows and columns from `first`."""
    _limits.check_area(*values.shape)
    wrong = (values != 0) & (values != 1)
    if wrong.any():
        row, col = divmod(int(wrong.argmax()), values.shape[1])
        raise _not_a_cell(row + first, col + first, values[row, col])
    return Pattern.of_array(np.not_equal(values, 0).view(np.uint8))


def sparse_pattern(
    rows: NDArray[Any], cols: NDArray[Any], values: NDArray[Any], shape: tuple[int, int]
) -> Pattern:
    """The pattern in MATLAB's sparse matrix, which lists only some cells, counting from 0."""
    _limits.check_population(len(values))
    _limits.check_positions(*shape)
    for index in ((values != 0) & (values != 1)).nonzero()[0][:1]:
        raise _not_a_cell(int(rows[index]) + 1, int(cols[index]) + 1, values[index])
    alive = values != 0
    return Pattern(
        from_positions((rows[alive].astype(np.int64), cols[alive].astype(np.int64))),
        Box(0, 0, *shape),
    )


def _not_a_cell(row: int, col: int, value: object) -> ConwayError:
    return ConwayError(f"row {row}, column {col}: {value} is not 0 or 1")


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
