"""From whatever a user gives `Movie` to a run: one board to step, or arrays of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from conway._errors import OptionError
from conway._public.board import Board, world_of
from conway._source.own_arrays import (
    SpaceTime,
    is_row,
    note_if_time_comes_last,
    read_array,
    require_copies,
)
from conway._source.recording import Recording, Stream, already_drawn
from conway._world.run import Run
from conway._world.world import World


def runs_of(source: Any) -> Callable[[], Run]:
    """A function that starts the run from its beginning, each time that it is called."""
    if isinstance(source, Board):
        return partial(Run, world_of(source))
    if isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable):
        raise _not_a_run(type(source).__name__)
    if not isinstance(source, Sequence | np.ndarray):
        return partial(_once, [source])
    if isinstance(source, np.ndarray) and source.dtype != object and source.ndim < 3:
        rows = "one array; for a space-time diagram of its rows, give list(array)"
        raise _not_a_run(rows if source.ndim else "one number")
    if not len(source):
        raise OptionError("the list of arrays is empty")
    if np.isscalar(source[0]):
        raise _not_a_run("one row of numbers")
    require_copies(source)
    if is_row(source[0]):
        return partial(Recording, SpaceTime(list(source)), read_array)
    note_if_time_comes_last(source)
    return partial(Recording, source, read_board_or_array)


def read_board_or_array(item: Any) -> World:
    if is_row(item) and len(item):
        raise OptionError("it is one row, and a space-time diagram needs a list of all its rows")
    return world_of(item) if isinstance(item, Board) else read_array(item)


def _once(unused: list[Iterable[Any]]) -> Run:
    if not unused:
        raise already_drawn()
    return Stream(iter(unused.pop()), read_board_or_array)


def _not_a_run(given: str) -> OptionError:
    return OptionError(
        f"expected a Board, or a list or a generator of arrays, not {given}; "
        "conway.load and conway.Board make a Board from a file, a name or an array"
    )
