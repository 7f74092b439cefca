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
from conway._files.pattern import NotACellError, Pattern
from conway._rules.life_like import CONWAY
from conway._world.box import Box, contains, union
from conway._world.cells import Cells
from conway._world.golly_grids import suffix
from conway._world.sets import both, either, from_positions, same, with_states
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
        raise _not_a_cell(row + first, col + first, values[row, col], values.shape)
    return Pattern.of_array(np.not_equal(values, 0).view(np.uint8))


def sparse_pattern(
    rows: NDArray[Any], cols: NDArray[Any], values: NDArray[Any], shape: tuple[int, int]
) -> Pattern:
    """The pattern in MATLAB's sparse matrix, which lists only some cells, counting from 0."""
    _limits.check_population(len(values))
    _limits.check_positions(*shape)
    for index in ((values != 0) & (values != 1)).nonzero()[0][:1]:
        raise _not_a_cell(int(rows[index]) + 1, int(cols[index]) + 1, values[index], shape)
    alive = values != 0
    return Pattern(
        from_positions((rows[alive].astype(np.int64), cols[alive].astype(np.int64))),
        Box(0, 0, *shape),
    )


def _not_a_cell(row: int, col: int, value: object, shape: tuple[int, ...]) -> ConwayError:
    return NotACellError(f"row {row}, column {col}: {value} is not 0 or 1", shape)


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


def written_states(world: World) -> tuple[Cells, str, bool]:
    """For RLE and macrocell: the cells to write, their rule, and whether that has many states.

    The marks of a History file are written too. If the cells have changed since, a marked cell
    gets state 3 or 4, and another cell that has died gets state 2.
    """
    if not world.marks:
        return world.cells, f"{world.rule}{suffix(world.surface)}", world.rule.states > 2
    states, marks = np.arange(256, dtype=np.uint8), world.marks.states
    was_alive = with_states(marks, states % 2)
    if not same(was_alive, world.cells):
        is_marked = np.isin(states, (3, 4, 5))
        as_dead = np.where(is_marked, 4, np.where(states % 2, 2, states)).astype(np.uint8)
        marked_alive = both(with_states(marks, is_marked.view(np.uint8)), world.cells)
        marks = either(with_states(marks, as_dead), world.cells)
        marks = either(marks, with_states(marked_alive, 3 * states.clip(0, 1)))
    # Older versions of Golly know this rule only by the name LifeHistory.
    name = "Life" if world.rule == CONWAY else world.rule
    return marks, f"{name}{world.marks.suffix}{suffix(world.surface)}", True
