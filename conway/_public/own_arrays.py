"""From whatever a caller gives `Movie` to a run: one board to step, or boards of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from conway._errors import OptionError, note
from conway._public.board import Board, world_of
from conway._rules.unknown import UnknownRule
from conway._world.dense import array_world
from conway._world.neighbours import as_cells
from conway._world.recording import Recording, Stream, already_drawn
from conway._world.run import Run
from conway._world.world import World

_MOST_STATES = 256


def runs_of(boards: Any) -> Callable[[], Run]:
    """What starts the run afresh each time that it is called. Nothing is read until then."""
    if isinstance(boards, Board):
        return partial(Run, world_of(boards))
    if isinstance(boards, str | bytes | Mapping) or not isinstance(boards, Iterable):
        raise _not_boards(type(boards).__name__)
    if not isinstance(boards, Sequence | np.ndarray):
        return partial(_once, [boards])
    if isinstance(boards, np.ndarray) and not boards.ndim:
        raise _not_boards("one number")
    if not len(boards):
        raise OptionError("the list of boards is empty")
    if not isinstance(boards[0], Board) and _is_flat(boards[0]):
        raise _not_boards("one array")
    if isinstance(boards, np.ndarray) and len(boards) == boards.shape[1] != boards.shape[-1]:
        note(
            f"an array of shape {boards.shape} is filmed as {len(boards)} boards; if generations "
            "come last, as in MATLAB's H(:,:,k), give numpy.moveaxis(H, 2, 0)"
        )
    return partial(Recording, boards, read_board)


def read_board(item: Any) -> World:
    """One of a caller's boards: a `Board`, or a 2-D array of small whole numbers."""
    if isinstance(item, Board):
        return world_of(item)
    cells = as_cells(item, _MOST_STATES)
    if not cells.size:
        raise OptionError("it has no cells")
    return array_world(cells)._replace(rule=UnknownRule(max(int(cells.max()), 1)))


def _once(unused: list[Iterable[Any]]) -> Run:
    if not unused:
        raise already_drawn()
    return Stream(iter(unused.pop()), read_board)


def _is_flat(item: Any) -> bool:
    """Whether this is a number or a row of numbers, where a whole board should be."""
    if isinstance(item, list | tuple):
        return all(map(np.isscalar, item))
    return np.ndim(item) < 2 and not hasattr(item, "toarray")


def _not_boards(given: str) -> OptionError:
    return OptionError(
        f"expected a Board, or a list or a generator of arrays, not {given}; "
        "conway.load and conway.Board make a Board from a file, a name or an array"
    )
