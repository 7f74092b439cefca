"""The forms in which students keep a board, so that their step can be given what it expects."""

from collections.abc import Set
from typing import Any, NamedTuple

import numpy as np

from conway._arrays import CellArray
from conway._errors import ConwayError, OptionError, excerpt
from conway._world.neighbours import as_cells


class Form(NamedTuple):
    """A kind of container, and the values of a dead cell and of a live one."""

    container: type = np.ndarray
    dead: Any = 0
    alive: Any = 1
    dtype: Any = int
    shape: tuple[int, int] | None = None
    """The size of the student's own board, if their step may know only that one."""

    @property
    def is_endless(self) -> bool:
        return issubclass(self.container, Set)

    def __str__(self) -> str:
        if self.is_endless:
            return "a set of (row, col) pairs on the endless plane"
        kind = "a numpy array" if self.container is np.ndarray else "a list of rows"
        return f"{kind} with {self.alive!r} for alive and {self.dead!r} for dead"

    def written(self, cells: CellArray) -> Any:
        """The cells in this form."""
        if self.is_endless:
            return self.container(map(tuple, np.argwhere(cells).tolist()))
        array = np.array([self.dead, self.alive], self.dtype)[cells]
        return array if self.container is np.ndarray else array.tolist()

    def read(self, board: Any, shape: tuple[int, ...]) -> CellArray:
        """The cells of a board that the student's step has made from one of that shape."""
        cells = self._from_pairs(board, shape) if self.is_endless else self._from_rows(board)
        if cells.shape != shape:
            raise ConwayError(
                "your step was given a {} x {} board, but it returned a {} x {} one; take the size "
                "from the array, as in rows, cols = A.shape, or give like=YOUR_BOARD".format(
                    *shape, *cells.shape
                )
            )
        return cells

    def _from_rows(self, board: Any) -> CellArray:
        if (self.dead, self.alive) == (0, 1):
            return as_cells(board).copy()  # The step may use its array again.
        array = np.array(board, object)
        is_alive = array == self.alive
        if not (is_alive | (array == self.dead)).all():
            raise ConwayError(f"every cell must be {self.dead!r} or {self.alive!r}")
        return as_cells(is_alive)

    def _from_pairs(self, board: Any, shape: tuple[int, ...]) -> CellArray:
        pairs = np.array(list(board)) if isinstance(board, Set | list | dict) else np.empty(1)
        if pairs.size and (pairs.shape[1:] != (2,) or pairs.dtype.kind != "i"):
            raise ConwayError(f"expected a set of (row, col) pairs, not {excerpt(board)}")
        if pairs.size and not ((pairs >= 0) & (pairs < shape)).all():
            raise ConwayError("a cell was born far away from all the live ones")
        cells = np.zeros(shape, np.uint8)
        cells[tuple(pairs.reshape(-1, 2).astype(int).T)] = 1
        return cells


USUAL_FORMS = Form(), Form(list), Form(set), Form(alive=255), Form(dead=1, alive=0)


def forms_like(board: Any) -> list[Form]:
    """The form of a student's own board. If it has two values, either may be the live one."""
    if isinstance(board, Set):
        return [Form(type(board))]
    try:
        array = np.asarray(board.toarray() if hasattr(board, "toarray") else board)
        values = np.unique(array).tolist()
    except (TypeError, ValueError):
        array, values = np.empty(0), []
    if array.ndim != 2 or not 0 < len(values) <= 2:
        raise OptionError(
            "like must be one of your own boards: an array or a list of rows with two different "
            f"values, or a set of (row, col) pairs, not {excerpt(board)}"
        )
    if len(values) == 1:
        if values[0] not in (0, 1, 255):
            raise OptionError("like must have both a live cell and a dead one")
        values = np.array([0, values[0] or 1], array.dtype).tolist()
    values.sort(key=lambda value: value not in (" ", ".", "-", "_"))
    container = list if isinstance(board, list | tuple) else np.ndarray
    shape = len(array), len(array[0])
    return [Form(container, values[way], values[1 - way], array.dtype, shape) for way in (0, 1)]
