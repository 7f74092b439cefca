"""Picking the board from a file that holds several things by name, such as a workbook."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from conway._errors import ConwayError, concerning, excerpt, note, notes_silenced
from conway._files.pattern import NotACellError, Pattern


class StoredRun(NamedTuple):
    """A variable that holds one grid for each step in time."""

    what: str
    """Such as `a 50x50x200 array`."""
    read: Callable[[], NDArray[Any] | list[NDArray[Any]]]
    """Gives an array with its axes as they were saved, or a list of the steps."""

    def __str__(self) -> str:
        return f"{self.what}: a 3-D run, and not one board"


@dataclass(frozen=True)
class StoredMatrix:
    """A 2-D variable. It may be a board, or a run of rows that hold any numbers."""

    as_board: Callable[[], Pattern]
    read: Callable[[], NDArray[Any]]

    def __call__(self) -> Pattern:
        return self.as_board()


Entry = Callable[[], Pattern] | StoredRun | str
"""A way to read a board or a run; or, for what is plainly neither, words that say what it is."""

Entries = Mapping[str, Entry]

_MOST_TRIED = 8


def choose(entries: Entries, name: str | None, kind: str, file: str = "FILE") -> Pattern:
    """The entry with that name, or else the only one that is a board. `kind` is what they are."""
    runs = list(runs_in(entries))
    if name is None and runs:
        if not boards_in(entries):
            name = runs[0]
        else:
            name = _only_board(entries, kind)
            note(f"read the board {excerpt(name)}; `conway movie {file}` films the run beside it")
    if name is None:
        name = _only_board(entries, kind)
    if name not in entries:
        raise ConwayError(f"there is no {kind} {excerpt(name)}; it has {_listed(entries)}")
    entry = entries[name]
    if isinstance(entry, StoredRun):
        raise ConwayError(
            f"{kind} {excerpt(name)} is {entry}; `conway movie {file}#{name} -o film.mp4` films it"
        )
    if isinstance(entry, str):
        raise ConwayError(f"{kind} {excerpt(name)} is {entry}")
    with concerning(f"{kind} {excerpt(name)}"):
        return entry()._replace(is_one_of_several=len(entries) > 1)


def entry_for(
    shape: tuple[int, ...],
    kind: str,
    as_board: Callable[[], Pattern],
    read: Callable[[], NDArray[Any]],
    *,
    is_numeric: bool,
    is_alone: bool,
) -> Entry:
    """A variable as a board, a run or neither. A single number among others is a setting."""
    size = "x".join(map(str, shape))
    is_rgb_run = len(shape) == 4 and 3 in shape[2:]
    if is_numeric and (len(shape) == 3 or is_rgb_run) and all(shape):
        return StoredRun(f"a {size} array", read)
    if is_numeric and len(shape) == 2 and (is_alone or math.prod(shape) > 1):
        return StoredMatrix(as_board, read)
    return f"a {size} {kind}, not a matrix of 0 and 1"


def runs_in(entries: Entries) -> dict[str, StoredRun]:
    return {name: entry for name, entry in entries.items() if isinstance(entry, StoredRun)}


def boards_in(entries: Entries) -> list[str]:
    """The names of the entries that are boards. If there are many, they are not tried."""
    readers = {name: entry for name, entry in entries.items() if callable(entry)}
    if len(readers) > _MOST_TRIED:
        return list(readers)
    tried = {name: _tried(read) for name, read in readers.items()}
    return [name for name in tried if isinstance(tried[name], Pattern)]


def _only_board(entries: Entries, kind: str) -> str:
    readers = {name: entry for name, entry in entries.items() if callable(entry)}
    if len(readers) == 1 or len(entries) == 1:
        return next(iter(readers or entries))
    tried = {name: _tried(read) for name, read in readers.items() if len(readers) <= _MOST_TRIED}
    faults = {name: each for name, each in tried.items() if isinstance(each, ConwayError)}
    boards = [name for name in readers if name not in faults]
    if len(boards) > 1:
        raise ConwayError(
            f"several {kind}s could be the board: {_listed(boards)}; "
            f"choose one by adding its name, as in FILE#{boards[0]}"
        )
    reasons = list((faults or entries).items())[:_MOST_TRIED]
    why = "; ".join(f"{excerpt(name)}: {reason}" for name, reason in reasons)
    if not boards:
        raise ConwayError(f"no {kind} is a board" + (why and f" ({why})"))
    board = boards[0]
    for name, fault in faults.items():
        if _is_larger(fault, tried[board]):
            raise ConwayError(
                f"the largest {kind}, {excerpt(name)}, is not a board ({fault}); correct it, or "
                f"give FILE#{board} if the smaller {excerpt(board)} is the board"
            )
    note(f"read the {kind} {excerpt(board)}, since no other is a board ({why})")
    return board


def _is_larger(fault: ConwayError, board: Pattern | ConwayError) -> bool:
    """Whether the table with a wrong value is larger than the board, which may then be a kernel."""
    if not (isinstance(fault, NotACellError) and isinstance(board, Pattern)):
        return False
    rows, cols = fault.shape
    is_table = min(rows, cols) >= min(board.extent.rows, board.extent.cols)  # Not a list of times.
    return is_table and rows * cols > board.extent.rows * board.extent.cols


def _tried(read: Callable[[], Pattern]) -> Pattern | ConwayError:
    try:
        with notes_silenced():
            return read()
    except ConwayError as error:
        return error


def _listed(names: Collection[str]) -> str:
    return ", ".join(map(excerpt, list(names)[:20])) + ", ..." * (len(names) > 20) or "none"
