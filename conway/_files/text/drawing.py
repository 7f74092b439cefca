"""Rows drawn with one character per cell, which several formats use.

A drawing is handled as one text, since an object for each row would take a hundred times the
file's size.
"""

import re

import numpy as np

from conway import _limits
from conway._arrays import Integers, Positions
from conway._errors import ConwayError, excerpt
from conway._files.text.lines import line_at, start_of_line

SKIPPED = "\0"
"""Stands for a line that is no row. It keeps the numbers of the other lines right for errors."""


def from_line(text: str, first_line: int) -> str:
    """The text, with the lines above `first_line` skipped."""
    return f"{SKIPPED}\n" * (first_line - 1) + text[start_of_line(text, first_line) :]


def only_rows(drawing: str) -> str:
    """The drawing without its skipped lines."""
    return drawing.replace(f"{SKIPPED}\n", "").removesuffix(SKIPPED)


def require_only(drawing: str, marks: str, expected: str) -> None:
    """Refuse any other character between a line's indentation and its trailing space."""
    marks = re.escape(marks)
    strays = (
        re.search(rf"[^{marks}\s{SKIPPED}]", drawing),
        re.search(rf"[^\S\n](?<=[{marks}].)(?=[^\S\n]*+\S)", drawing)
        if _has_gaps(drawing)
        else None,
    )
    if index := min((stray.end() for stray in strays if stray), default=0):
        line, column = line_at(drawing, index - 1)
        raise line.error(
            f"{excerpt(drawing[index - 1])} is not a cell; expected {expected}", column
        )


def unindented(drawing: str) -> str:
    """The drawing without the space around its rows, unless that space could be dead cells."""
    if not _has_gaps(drawing):
        return drawing
    lines = drawing.split("\n")
    bare = {line: line.strip() for line in dict.fromkeys(lines)}
    indents = {line: line.index(row) for line, row in bare.items() if row.strip(SKIPPED)}
    if len(set(indents.values())) > 1 and not _is_only_indented(indents):
        least = min(indents.values())
        number = lines.index(next(line for line in indents if indents[line] > least)) + 1
        raise ConwayError(
            f"line {number}: ambiguous: the leading spaces are either indentation or dead cells; "
            "draw every dead cell as '.', or use only spaces and '*'"
        )
    return "\n".join(map(bare.__getitem__, lines))


def live_positions(rows: str, alive: str) -> Positions:
    """The row and column of each character that is one of `alive`."""
    _limits.check_population(sum(map(rows.count, alive)))
    characters = _characters(rows)
    places = np.isin(np.arange(256), list(alive.encode()))[characters].nonzero()[0]
    starts = _row_starts(characters)
    down = starts.searchsorted(places, side="right") - 1
    return down, places - starts[down]


def row_lengths(rows: str) -> Integers:
    return np.diff(_row_starts(_characters(rows)), append=len(rows) + 1) - 1


def _has_gaps(drawing: str) -> bool:
    return re.search(r"[^\S\n]", drawing) is not None


def _is_only_indented(indents: dict[str, int]) -> bool:
    """Whether rows with uneven indentation are whole without it, because they spell dead cells."""
    rows = [line.strip() for line in indents]
    if len(set(map(len, rows))) == 1:
        return any("." in row for row in rows)
    # Copying a block of text often loses the indentation of its first line.
    _, *later_indents = indents.values()
    return len(set(later_indents)) == 1 and any(row.startswith(".") for row in rows[1:])


def _characters(rows: str) -> np.typing.NDArray[np.uint8]:
    return np.frombuffer(rows.encode("ascii", errors="replace"), np.uint8)


def _row_starts(characters: np.typing.NDArray[np.uint8]) -> Integers:
    return np.concatenate([[0], (characters == ord("\n")).nonzero()[0] + 1])
