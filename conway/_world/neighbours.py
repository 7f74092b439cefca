"""The neighbour counter: the readable definition that the fast engines are tested against."""

import numpy as np
from numpy.typing import ArrayLike

from conway._arguments import one_of
from conway._arrays import CellArray
from conway._errors import ConwayError
from conway._world.box import Box, window_of
from conway._world.surface import EDGES, PLANE, Surface


def count_neighbours(cells: ArrayLike, *, edges: str = "dead") -> CellArray:
    """Count the live neighbours of every cell. The result has the same shape as `cells`.

    Args:
        cells: A 2-D array of 0 and 1.
        edges: `"dead"` if all cells outside the array are dead, or `"wrap"` if opposite edges are
            joined. The other edges of `Board` work too.

    Example:
        N = conway.count_neighbours(A)
        A = (N == 3) | ((N == 2) & (A == 1))
    """
    alive = as_cells(cells)
    surface = Surface(one_of(edges, "edges", EDGES), *alive.shape) if alive.size else PLANE
    surface.require_shape()
    box = Box(0, 0, *alive.shape)
    padded = surface.bordered(lambda part: window_of(alive, box, part), box)
    threes = padded[:-2] + padded[1:-1] + padded[2:]
    nines = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:]
    return np.asarray(nines - alive)


def as_cells(cells: ArrayLike, states: int = 2) -> CellArray:
    """`cells` as a 2-D array of whole numbers below `states`. It may share the caller's memory."""
    try:
        array = np.asarray(cells.toarray() if hasattr(cells, "toarray") else cells)  # Sparse.
    except ValueError:
        raise ConwayError("every row of cells must have the same length") from None
    if array.ndim != 2 or array.dtype.kind not in "buif":
        raise ConwayError(
            f"cells must be a 2-D array of 0 and 1, not a {array.ndim}-D array of {array.dtype}"
        )
    if array.size and not (array.dtype.kind != "f" and array.min() >= 0 and array.max() < states):
        wrong = ~((array >= 0) & (array < states) & (np.trunc(array) == array))
        if wrong.any():
            row, col = np.unravel_index(wrong.argmax(), array.shape)
            allowed = "0 or 1" if states == 2 else f"whole numbers from 0 to {states - 1}"
            raise ConwayError(f"cells must be {allowed}, but ({row},{col}) is {array[row, col]}")
    return array.astype(np.uint8, copy=False)
