"""A user's own arrays: reading one, showing it as a generation, and summing up what many hold."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._errors import ConwayError
from conway._world.box import Box
from conway._world.cells import Cells
from conway._world.dense import array_world
from conway._world.sets import from_positions
from conway._world.surface import Surface

MOST_WHOLE_NUMBERS = 255
"""A run with more different values than this cannot give each one a colour of its own."""


def read_array(item: Any) -> NDArray[Any]:
    """Check one step, and give it as a row, a grid, or a grid of red, green and blue.

    Whole numbers from 0 to 255 become bytes. Masked values become NaN.
    """
    if isinstance(item, np.ma.MaskedArray):
        item = np.ma.filled(item.astype(float), np.nan)
    try:
        array = np.asarray(item.toarray() if hasattr(item, "toarray") else item)  # It is sparse.
    except ValueError:
        raise ConwayError("every row of cells must have the same length") from None
    is_rgb = array.ndim == 3 and array.shape[2] in (3, 4)
    if not (array.ndim in (1, 2) or is_rgb) or array.dtype.kind not in "buif":
        advice = "; give numpy.abs(A) or A.real" * (array.dtype.kind == "c")
        raise ConwayError(
            "expected a 2-D array of real numbers, a row, or rows x columns x 3 for colours, "
            f"not an array of {array.dtype} with the shape {array.shape}{advice}"
        )
    if not array.size:
        raise ConwayError("it has no cells")
    if array.dtype.kind == "b" or array.dtype == np.uint8:
        return array.view(np.uint8)
    low, high = np.fmin.reduce(array, axis=None), np.fmax.reduce(array, axis=None)
    if np.isinf(low) or np.isinf(high):
        place = ",".join(map(str, np.argwhere(np.isinf(array))[0]))
        raise ConwayError(
            f"the value at ({place}) is infinite; the time step of the model may be too large"
        )
    if is_rgb and not (low >= 0 and high <= 255):
        raise ConwayError(f"colours go from 0 to 1 or to 255, but these go from {low} to {high}")
    with np.errstate(invalid="ignore"):  # NaN is no byte.
        if low >= 0 and high <= 255 and np.array_equal(array, small := array.astype(np.uint8)):
            return small
    return array


@dataclass(frozen=True, eq=False)
class ArrayStep:
    """One of a user's arrays, as a film sees it. A cell is alive where its value is above 0."""

    generation: int
    values: NDArray[Any]
    """For a run of rows, this is the whole space-time diagram."""
    is_row: bool = False
    """Whether the step is only the row `generation` of the values."""

    @property
    def own_values(self) -> NDArray[Any]:
        return self.values[self.generation] if self.is_row else self.values

    @cached_property
    def cells(self) -> Cells:
        alive = self.own_values > 0
        if self.is_row:
            cols = np.flatnonzero(alive)
            return from_positions((np.full_like(cols, self.generation), cols))
        return array_world((alive.max(axis=2) if alive.ndim == 3 else alive).view(np.uint8)).cells

    @property
    def running(self) -> Cells:
        return self.cells

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def bounds(self) -> Box | None:
        return self.cells.bounds

    @property
    def extent(self) -> Box:
        return Box(0, 0, self.values.shape[0], self.values.shape[1])

    whole = extent

    @property
    def surface(self) -> Surface:
        return Surface("dead", self.values.shape[0], self.values.shape[1])


class Contents(NamedTuple):
    """What some arrays hold."""

    dimensions: int = 2
    """1 for rows, 2 for grids, and 3 for grids of colours."""
    lowest: float = np.inf
    highest: float = -np.inf
    counts: Counter[int] | None = Counter()  # noqa: RUF012 - it is never changed
    """How many cells have each value, or `None` if they are fractions or too many kinds."""
    has_gaps: bool = False
    """Whether some values are NaN."""

    @property
    def are_cells(self) -> bool:
        """Whether they are grids of nothing but 0 and 1, as those of Life are."""
        is_binary = self.counts is not None and self.counts.keys() <= {0, 1}
        return is_binary and self.dimensions == 2 and not self.has_gaps

    def including(self, array: NDArray[Any]) -> "Contents":
        """The summary with one more array in it."""
        low, high = np.fmin.reduce(array, axis=None), np.fmax.reduce(array, axis=None)
        has_gaps = array.dtype.kind == "f" and bool(np.isnan(array).any())
        counts = None
        if (
            self.counts is not None
            and array.ndim < 3
            and (more := _counts(array, high)) is not None
        ):
            counts = self.counts + more
        return Contents(
            array.ndim,
            float(np.fmin(self.lowest, low)),
            float(np.fmax(self.highest, high)),
            counts if counts is None or len(counts) <= MOST_WHOLE_NUMBERS else None,
            self.has_gaps or has_gaps,
        )


def _counts(array: NDArray[Any], highest: float) -> Counter[int] | None:
    """How many cells have each value, if the values are whole numbers."""
    if array.dtype == np.uint8 and highest < 8:  # For a few states this is much the quickest way.
        return Counter({v: int(np.count_nonzero(array == v)) for v in range(int(highest) + 1)})
    values, counts = np.unique(array[~np.isnan(array)], return_counts=True)
    if len(values) > MOST_WHOLE_NUMBERS or (values % 1).any():
        return None
    return Counter(dict(zip(map(int, values), counts.tolist(), strict=True)))
