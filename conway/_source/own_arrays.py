"""A user's own arrays of numbers, read as worlds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._arrays import Floats
from conway._errors import ConwayError, OptionError, concerning, note
from conway._rules.unknown import UnknownRule
from conway._world.dense import array_world
from conway._world.world import World

_MOST_NAMED_VALUES = 64
"""Whole numbers that are not small states are taken for amounts, if they have more kinds."""


class ValueSummary(NamedTuple):
    """What some arrays hold."""

    lowest: float = np.inf
    highest: float = -np.inf
    whole_numbers: frozenset[int] | None = frozenset()
    """The values, or `None` if they are amounts, such as temperatures."""
    are_states: bool = True
    """Whether they are all whole numbers from 0 to 255, as the states of a rule are."""

    def including(self, world: World) -> "ValueSummary":
        """The summary with one more array in it."""
        if world.values is None:
            board = world.extent
            is_full = world.population == board.rows * board.cols
            lowest = int(world.cells.window(board).min()) if is_full else 0
            highest = world.cells.highest_state if world.population else 0
            values = np.arange(lowest, highest + 1.0)
        else:
            values = world.values[~np.isnan(world.values)]
        are_states, whole = self.are_states and world.values is None, None
        if self.whole_numbers is not None and np.array_equal(values, np.trunc(values)):
            whole = self.whole_numbers.union(map(int, np.unique(values)[:300]))
            are_small = all(0 <= value <= 255 for value in whole)
            whole = whole if are_small or len(whole) <= _MOST_NAMED_VALUES else None
        low, high = values.min(initial=self.lowest), values.max(initial=self.highest)
        return ValueSummary(float(low), float(high), whole, are_states)


def read_array(item: Any) -> World:
    """A 2-D array as a world on a board of its own size.

    Whole numbers from 0 to 255 become the states of its cells. Any other numbers are kept as the
    world's `values`, and a cell is then alive where its value is above 0, as a spin of 1 is.
    """
    array = _numbers_in(item, 2)
    if array.min() >= 0 and array.max() <= 255 and np.array_equal(array, array.astype(np.uint8)):
        rule = UnknownRule(max(int(array.max()), 1))
        return array_world(array.astype(np.uint8, copy=False))._replace(rule=rule)
    values = array.astype(float)
    world = array_world((values > 0).view(np.uint8))
    return world._replace(rule=UnknownRule(1), values=values)


def values_of(world: World) -> NDArray[Any]:
    """The value of each cell of a bounded board. With no bounds, the states of the live cells."""
    if world.values is not None:
        return world.values
    if world.surface.box:
        return world.cells.window(world.surface.box)
    (rows, _), states = world.cells.listing()
    return np.ones(len(rows), np.uint8) if states is None else states


def is_row(item: Any) -> bool:
    """Whether this is one row of numbers, and not a whole grid."""
    if isinstance(item, list | tuple):
        return all(map(np.isscalar, item))
    return isinstance(item, np.ndarray) and item.ndim == 1


def require_copies(items: Sequence[Any] | NDArray[Any]) -> None:
    """Refuse a list that holds one array many times, or views of it, because a copy is missing."""

    def memory(item: Any) -> object:
        if isinstance(item, np.ndarray):
            return item.__array_interface__["data"][0], item.shape, item.strides
        is_rows = isinstance(item, list) and item and isinstance(item[0], list)
        return tuple(map(id, item)) if is_rows else id(item)  # `A[:]` does not copy the rows.

    if isinstance(items, np.ndarray) or len(items) < 2:
        return
    first = memory(items[0])
    can_change = isinstance(items[0], list | np.ndarray) or hasattr(items[0], "toarray")
    if can_change and all(memory(item) == first for item in items):
        raise ConwayError(
            "every item of the list is the same array, so it holds only the last step; "
            "append A.copy() instead of A, or copy.deepcopy(A) for a list of rows"
        )


def note_if_time_comes_last(arrays: object) -> None:
    """Say so if an array that is read with time first looks like MATLAB's rows x columns x time."""
    if not isinstance(arrays, np.ndarray) or arrays.ndim != 3 or not arrays.size:
        return
    first, middle, last = arrays.shape
    # Most pictures are nearly square, and an array that comes from MATLAB has Fortran's order.
    is_narrow = max(middle / last, last / middle) > 2 * max(first / middle, middle / first)
    if first == middle != last or is_narrow or np.isfortran(arrays):
        note(
            f"an array of shape {arrays.shape} is read as {first} generations; if time comes last, "
            "as in MATLAB's H(:,:,k), give numpy.moveaxis(H, 2, 0)"
        )


class SpaceTime(Sequence[Floats]):
    """The pictures of a one-dimensional run. Picture k has the rows 0 to k, and NaN below them."""

    def __init__(self, rows: Sequence[Any]) -> None:
        _limits.check_area(len(rows), len(rows[0]))
        self._whole = np.empty((len(rows), len(rows[0])))
        for generation, row in enumerate(rows):
            with concerning(f"generation {generation}"):
                numbers = _numbers_in(row, 1)
                if len(numbers) != len(rows[0]):
                    raise ConwayError(f"it has {len(row)} cells, but the first has {len(rows[0])}")
            self._whole[generation] = numbers

    def __len__(self) -> int:
        return len(self._whole)

    def __getitem__(self, generation: Any) -> Any:
        picture = self._whole.copy()
        picture[range(len(self))[generation] + 1 :] = np.nan
        return picture


def _numbers_in(item: Any, dimensions: int) -> NDArray[Any]:
    if isinstance(item, np.ma.MaskedArray):
        item = np.ma.filled(item.astype(float), np.nan)
    try:
        array = np.asarray(item.toarray() if hasattr(item, "toarray") else item)  # It is sparse.
    except ValueError:
        raise ConwayError("every row of cells must have the same length") from None
    if array.ndim != dimensions or array.dtype.kind not in "buif":
        raise ConwayError(
            f"expected a {dimensions}-D array of real numbers, "
            f"not a {array.ndim}-D array of {array.dtype}"
        )
    if not array.size:
        raise OptionError("it has no cells")
    if array.dtype.kind == "f" and np.isinf(array).any():
        place = ",".join(map(str, np.argwhere(np.isinf(array))[0]))
        raise ConwayError(
            f"the value at ({place}) is infinite; the time step of the model may be too large"
        )
    return array
