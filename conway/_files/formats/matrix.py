"""A table of 0 and 1, as MATLAB, numpy, a spreadsheet or a text editor saves it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, excerpt, note
from conway._files.formats.arrays import as_lines, written_array
from conway._files.formats.life106 import PAIR
from conway._files.pattern import NotACellError, Pattern
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment
from conway._files.text.stacking import require_one_pattern
from conway._files.text.table import Row, rows_of
from conway._world.world import World

_Rows = list[tuple[Line, bytes]]

_DEAD, _ALIVE, _EMPTY, _WRONG = range(4)
# The truth values of English and Polish Excel.
_WORDS = {"": _EMPTY, "false": _DEAD, "true": _ALIVE, "fałsz": _DEAD, "prawda": _ALIVE}
_NUMBER = re.compile(r"[-+]?\d(?:[.,]\d*)?(?:e[-+]?\d{1,3})?", re.A)


def read(text: str, first_line: int) -> Pattern:
    """The table that begins at `first_line`."""
    lines = _data_lines(text, first_line)
    if not lines:
        raise ConwayError("there are no rows of cells")
    rows = _shared((row.line, _values(row, lines)) for row in rows_of(lines))
    if not any("[" in line.text for line in lines):
        require_one_pattern(text, first_line, is_picture=False)
    if not any(values for _, values in rows):
        raise ConwayError("the matrix has no cells")
    rows = _without_terminators(_without_spacers(rows, has_heading=first_line > 1))
    width = _width(rows)
    table = bytearray()
    for _, values in rows:
        table += values.ljust(width, bytes([_DEAD]))
    cells = np.frombuffer(table, np.uint8).reshape(len(rows), width) == _ALIVE
    _check_other_readings(cells, lines)
    return Pattern.of_array(cells.view(np.uint8))


def write(world: World) -> bytes:
    return as_lines(written_array(world), "0", "1", separator=",")


def _check_other_readings(cells: NDArray[np.bool_], lines: list[Line]) -> None:
    """Refuse a table that could be a drawing in spaces and 1. Say if it could be coordinates."""
    if cells.all() and not any(re.search(r"[^ 1]", line.text) for line in lines):
        indents = {len(line.text) - len(line.text.lstrip()) for line in lines}
        if len(indents) > 1:
            raise lines[0].error(
                "ambiguous: the leading spaces are either indentation or dead cells; "
                "write every dead cell as 0"
            )
    is_listed = cells.shape in ((3, 2), (4, 2)) and "[[" in lines[0].text
    if is_listed and len(np.unique(cells, axis=0)) == len(cells):
        note("the pairs are read as rows of two cells; coordinates need --format life106")


def _data_lines(text: str, first_line: int) -> list[Line]:
    """The lines that hold cells, without their comments."""
    lines = []
    # To save memory, a repeated line is its first occurrence again, unless brackets surround it.
    seen: dict[str, Line] = {}
    has_brackets = "[" in text
    for line in lines_of(text, blank=True):
        if line.text in seen:
            lines.append(seen[line.text])
        elif line.number >= first_line and line.text.strip(" ") and not is_comment(line):
            lines.append(Line(line.number, re.sub(r"(?<=[\s;\[\]])(%|# |//).*", "", line.text)))
            if not has_brackets:
                seen[line.text] = lines[-1]
    # A line of tabs is a row of empty cells only if it is as wide as the other rows.
    widths = {line.text.count("\t") for line in lines if line.text.strip()}
    return [line for line in lines if line.text.strip() or line.text.count("\t") in widths - {0}]


def _shared(rows: Iterable[tuple[Line, bytes]]) -> _Rows:
    """The rows as a list in which equal ones are one object, so that short rows cost little."""
    first: dict[bytes, tuple[Line, bytes]] = {}
    return [first.setdefault(row[1], row) for row in rows]


@lru_cache(maxsize=256)
def _value(field: str) -> int:
    field = field.strip().strip("\"'").strip().lower()
    if _NUMBER.fullmatch(field):
        return {0.0: _DEAD, 1.0: _ALIVE}.get(float(field.replace(",", ".")), _WRONG)
    return _WORDS.get(field, _WRONG)


def _values(row: Row, lines: list[Line]) -> bytes:
    values = bytes(map(_value, row.fields))
    column = values.find(_WRONG)
    if column < 0:
        return values
    field = row.fields[column].strip()
    problem = f"{excerpt(field)} is not 0 or 1"
    if re.fullmatch(r"[^\w\s]{2,}", field):
        problem += "; if this is a drawing, draw dead cells as '.' and live ones as 'O'"
    if _are_coordinates(lines):
        problem += "; this looks like a list of coordinates, which --format life106 reads as x,y"
        problem += " (if a line gives the board's size or a count, put # before it)"
    elif column == 0 and field == "2" and len(row.fields) > 1:
        problem += "; if the first column holds the numbers of the rows, save the table without it"
    if row.line.text.lstrip().startswith("Column"):
        problem += "; MATLAB has printed this matrix in parts, so save it with writematrix"
    raise NotACellError(row.line.error(problem, column + 1), (len(lines), len(row.fields)))


def _are_coordinates(lines: list[Line]) -> bool:
    """Whether they hold pairs of numbers, perhaps below a few lines with one number each."""
    start = next((n for n, line in enumerate(lines[:7]) if not line.text.strip().isdigit()), 0)
    pieces = (piece for line in lines[start:] for piece in re.split(r"\]\s*,\s*\[", line.text))
    return all(map(PAIR.fullmatch, pieces))


def _without_spacers(rows: _Rows, *, has_heading: bool) -> _Rows:
    """The rows, less empty ones under a heading or at the end if dead cells are spelled out."""
    if not any(_DEAD in values for _, values in rows):
        return rows
    is_filled = bytes(bool(values.strip(bytes([_EMPTY]))) for _, values in rows)
    first, last = is_filled.find(True), is_filled.rfind(True)
    if (gap := is_filled.find(False, first, last)) >= 0:
        note(f"the empty row below row {gap - first} of the values is read as dead cells")
    return rows[first if has_heading else 0 : last + 1]


def _without_terminators(rows: _Rows) -> _Rows:
    """The rows, less the empty field that a closing separator adds, if no other is empty."""
    cut = _shared((line, values.removesuffix(bytes([_EMPTY]))) for line, values in rows)
    is_even = len({len(values) for _, values in cut}) == 1
    return cut if is_even and all(values and _EMPTY not in values for _, values in cut) else rows


def _width(rows: _Rows) -> int:
    widths = Counter(len(values) for _, values in rows)
    # A spreadsheet may leave off the empty cells that end a row, if it leaves dead cells empty.
    if any(_EMPTY in values for _, values in rows) and not any(_DEAD in v for _, v in rows):
        _limits.check_area(len(rows), max(widths))
        return max(widths)
    usual = widths.most_common(1)[0][0]
    for line, values in rows:
        if len(values) != usual:
            raise line.error(f"this row has {len(values)} cells, but others have {usual}")
    return usual
