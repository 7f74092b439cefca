"""`Recording`, the source of the steps that a user has computed. Item k is generation k."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, OptionError, concerning, excerpt, note
from conway._rules.rule import Rule
from conway._source.arrays import ArrayStep, Contents, read_array
from conway._source.source import Generation, Source
from conway._spool import Spool
from conway._world.dense import array_world
from conway._world.neighbours import as_cells
from conway._world.world import World

Item = World | NDArray[Any]


class Steps:
    """A user's steps, each one checked. Every film that is made of them shares this.

    A generator is kept in a temporary file as it is read. So it can be used like a list.
    """

    def __init__(
        self, items: Iterable[Any], unwrap: Callable[[Any], Any] | None = None, name: str = ""
    ) -> None:
        """`unwrap` turns a public `Board` into its world, and `name` is that of their file."""
        self._name = name
        self._unwrap, self._first = unwrap, list[Item]()
        self._failure: ConwayError | None = None
        self._list = items if isinstance(items, Sequence | np.ndarray) else None
        self._coming = iter(items) if self._list is None else None
        self._spool: Spool[Item] = Spool()

    @property
    def length(self) -> int | None:
        """How many there are, or `None` while a generator may have more."""
        if self._list is not None:
            return len(self._list)
        return None if self._coming else len(self._spool)

    def count_up_to(self, most: int) -> int:
        """How many there are, or `most` if there are more. A generator is read that far."""
        if self._failure:  # The bad item is gone from the generator, and must not be skipped.
            raise self._failure
        if self._coming and most > len(self._spool):
            try:
                for item in islice(self._coming, most - len(self._spool)):
                    self.append(item)
            except ConwayError as error:
                self._failure = error
                raise
            self._coming = self._coming if len(self._spool) == most else None
        return most if self.length is None else min(self.length, most)

    def append(self, item: Any) -> None:
        """Keep a copy of one more step of a generator."""
        self._spool.append(self._checked(item, len(self._spool)))

    def __getitem__(self, number: int) -> Item:
        if self._list is None:
            return self._spool[number]
        if number and not self._first:
            self._checked(self._list[0], 0)
        return self._checked(self._list[number], number)

    def _checked(self, item: Any, number: int) -> Item:
        """The item, in the same form and of the same size as the first."""
        item = self._unwrap(item) if self._unwrap else item
        with concerning(self._name), concerning(f"generation {number}"):
            first = self._first[0] if self._first else item
            if isinstance(first, World) and not isinstance(item, World):
                item = array_world(as_cells(item, first.rule.states))._replace(rule=first.rule)
            elif not isinstance(first, World):
                item = read_array(
                    item.cells.window(item.whole) if isinstance(item, World) else item
                )
            if self._first and _size(item) != _size(first):
                raise ConwayError(f"it is {_size(item)}, but the first is {_size(first)}")
        self._first = self._first or [item]
        return item._replace(generation=number) if isinstance(item, World) else item


class Recording(Source):
    """Steps that we are given. We cannot run them any further."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self._reached = self._summed = 0
        self._contents, self._rule = Contents(), list[Rule]()
        self._diagram: NDArray[Any] = np.empty(0)

    @property
    def rule(self) -> Rule | None:
        self._sum_up()
        return max(self._rule, key=lambda rule: rule.states, default=None)

    @property
    def contents(self) -> Contents | None:
        return None if self.rule else self._contents

    @property
    def length(self) -> int | None:
        return self.steps.length

    def reach(self, generation: int | None) -> int:
        count = self.steps.count_up_to(_limits.FRAMES + 1 if generation is None else generation + 1)
        if not count:
            raise OptionError("the generator gives no arrays; has it been used already?")
        if generation is None and self.steps.length is None:
            raise OptionError(
                f"the generator is over the length limit of {_limits.FRAMES:,} frames; "
                "if it is endless, give iterations"
            )
        count = count if generation is not None else self.steps.length or count
        self._reached = max(self._reached, count)
        return count - 1

    def has(self, generation: int) -> bool:
        return self.steps.count_up_to(generation + 1) > generation

    def at(self, generation: int, earlier: Generation | None = None) -> Generation:
        if earlier and earlier.generation == generation:
            return earlier
        if not self.has(generation):
            raise OptionError(
                f"there is no generation {generation}: the last one is {self.reach(None)}"
            )
        item = self.steps[generation]
        if isinstance(item, World):
            return item
        if item.ndim > 1:
            return ArrayStep(generation, item)
        if len(self._diagram) < (rows := max(self._reached, generation + 1)):
            _limits.check_area(rows, len(item))
            self._diagram = np.array([self.steps[row] for row in range(rows)])
        return ArrayStep(generation, self._diagram, is_row=True)

    def _sum_up(self) -> None:
        """Look at the steps that the film reaches, if that is not done yet."""
        for item in map(self.steps.__getitem__, range(self._summed, self._reached)):
            if not isinstance(item, World):
                self._contents = self._contents.including(item)
            elif item.rule not in self._rule:
                self._rule.append(item.rule)
        self._summed = self._reached


def in_time_order(run: Any, time_axis: object = None, *, are_images: bool = False) -> Iterable[Any]:
    """The steps of a list, a generator or an array, with the first step first.

    If they `are_images`, one may be repeated on purpose, to hold a picture for a while.
    """
    if time_axis not in (None, 0, -1) or isinstance(time_axis, bool):
        raise OptionError(f"time_axis must be 0 or -1, not {excerpt(time_axis)}")
    if isinstance(run, str | bytes | Mapping) or not (
        isinstance(run, Iterable) or hasattr(run, "__array__")
    ):
        raise _not_a_run(type(run).__name__)
    if isinstance(run, Sequence) and time_axis == -1:
        run = np.array(run)
    if hasattr(run, "toarray") or hasattr(run, "__array__"):
        run = _with_time_first(
            np.asanyarray(run.toarray() if hasattr(run, "toarray") else run), time_axis
        )
    elif time_axis == -1:
        raise OptionError("time_axis=-1 is for an array; a generator gives one step at a time")
    if isinstance(run, Sequence | np.ndarray):
        if not len(run):
            raise OptionError("the run is empty, so there are no frames")
        if np.isscalar(run[0]):
            raise _not_a_run("one row of numbers")
        if not (are_images and np.ndim(run[0]) == 3):
            _require_copies(run)
    return run  # type: ignore[no-any-return]


def _with_time_first(array: NDArray[Any], time_axis: object) -> Any:
    if array.dtype == object and array.ndim:  # Its items are whole boards.
        return list(array.ravel()) if array.size == max(array.shape) else array
    if array.ndim < 2:
        raise _not_a_run("one row of numbers" if array.ndim else "one number")
    if array.ndim == 2 and time_axis is None:
        raise _not_a_run("one array; for a space-time diagram of its rows, give time_axis=0")
    is_grids = array.ndim == 3 or (array.shape[2:3] == (3,) and array.shape[-1] != 3)
    if time_axis is None and is_grids and array.shape[0] == array.shape[1] != array.shape[-1]:
        raise OptionError(
            f"ambiguous: the run of {' x '.join(map(str, array.shape))} has time either last, "
            "as in MATLAB's H(:,:,k), or first; give time_axis=-1 or --time-axis -1 if it is "
            "last, and time_axis=0 or --time-axis 0 if it is first"
        )
    if time_axis is None and array.ndim == 3 and array.size and _looks_like_matlabs(array):
        note(
            f"an array of shape {array.shape} is read as {len(array)} generations; if time comes "
            "last, as in MATLAB's H(:,:,k), give time_axis=-1 or --time-axis -1"
        )
    return np.moveaxis(array, -1, 0) if time_axis == -1 else array


def _looks_like_matlabs(array: NDArray[Any]) -> bool:
    """Most pictures are nearly square, and an array that comes from MATLAB has Fortran's order."""
    first, middle, last = array.shape
    is_narrow = max(middle / last, last / middle) > 2 * max(first / middle, middle / first)
    return is_narrow or np.isfortran(array)


def _require_copies(items: Sequence[Any] | NDArray[Any]) -> None:
    """Refuse a list that holds one array many times, or views of it, because a copy is missing."""

    def memory(item: Any) -> object:
        if isinstance(item, np.ndarray):
            return item.__array_interface__["data"][0], item.shape, item.strides
        is_rows = isinstance(item, list) and item and isinstance(item[0], list)
        return tuple(map(id, item)) if is_rows else id(item)  # `A[:]` does not copy the rows.

    can_change = isinstance(items[0], list | np.ndarray) or hasattr(items[0], "toarray")
    if isinstance(items, np.ndarray) or len(items) < 2 or not can_change:
        return
    # The first is often a copy, or the starting board from before the loop.
    last = memory(items[-1])
    if all(memory(item) == last for item in islice(items, int(len(items) > 3), None)):
        raise ConwayError(
            "the items of the list are all the same array, so it holds only the last step; "
            "append A.copy() instead of A, or copy.deepcopy(A) for a list of rows"
        )


def _size(item: Item) -> str:
    shape = item.surface.box and item.surface.box[2:] if isinstance(item, World) else item.shape
    return "x".join(map(str, shape)) + " cells" * (len(shape) == 1) if shape else "unbounded"


def _not_a_run(given: str) -> OptionError:
    return OptionError(
        f"expected a Board, or a list or a generator of arrays, not {given}; "
        "conway.load and conway.Board make a Board from a file, a name or an array"
    )
