"""Drawings in other marks, such as `#` and `.`, respelled in those that our readers know."""

import re

from conway._errors import note
from conway._files.text.lines import Line, line_at, lines_of
from conway._files.text.preamble import is_comment, is_prose, is_sentence, is_underline

_DEAD = ".-_\u00b7\u25a1\u25cb\u25fb\u2591\u2610\u2b1c"
_ALIVE = "#*@+1Xx\u2022\u25a0\u25cf\u25fc\u2588\u2593\u2b1b"
_RINGS = "0Oo"
"""Alive beside a dot or a dash, but dead beside a solid mark."""
_INITIALS = ("DA", "DL", "FT")
"""Dead and alive, dead and live, false and true."""

_MARKS = _DEAD + _ALIVE + _RINGS + "".join(_INITIALS)
_MARK = f"[{re.escape(_MARKS)}]"
_BETWEEN = r"""\s,;|"'\[\]"""
_NUMBERS = re.compile(rf"(?:[{_BETWEEN}]*+[-+]?[01](?:\.0*+)?(?![^{_BETWEEN}]))++[{_BETWEEN}]*+")
"""Rows whose dots and dashes belong to numbers, as in `1.` or `-0`."""
_ROWS = re.compile(rf"(?m)[{re.escape(_MARKS)}{_BETWEEN}]*$")
_EMPTY_FIELD = re.compile(r"(?m)(?:^|[,;\t])[,;\t]")
_SEPARATOR = re.compile(r"[,;|\[]|\S *\t *\S|\t *$", re.MULTILINE)


def respelled(text: str) -> str:
    """The text with its drawing in `.` and `O`, or in 0 and 1 if its cells are separated.

    Every character keeps its place. Any other text comes back as it is.
    """
    start, end = _find_drawing(text)
    rows = text[start:end]
    marks = "".join(mark for mark in dict.fromkeys(_MARKS) if mark in rows)
    if "Xx" in marks and (marks[0] in _DEAD or _EMPTY_FIELD.search(rows)):  # Both are alive.
        return respelled(text[:start] + rows.replace("x", "X") + text[end:])
    if not 1 <= len(marks) <= 2 or set(marks) <= set("01") or _NUMBERS.fullmatch(rows):
        return text
    first = line_at(text, start)[0]
    is_tight = re.search(_MARK * 2, rows) is not None
    is_table = not is_tight and bool(_SEPARATOR.search(rows) or (marks[1:] and _has_gaps(rows)))
    if not is_table and _is_known_drawing(rows, marks):
        return text
    pair = _dead_and_alive(marks, first)
    if pair is None:
        return text
    _require_no_comment(text[:start], rows, first)
    if pair[0] == " " and not is_table:
        _require_unspaced(rows, pair[1], first)
    end = _end_of_slips(text, end)
    spelling = {ord(mark): new for mark, new in zip(pair, "01" if is_table else ".O", strict=True)}
    if is_table:
        spelling.pop(ord(" "), None)
    return text[:start] + text[start:end].translate(spelling) + text[end:]


def _find_drawing(text: str) -> tuple[int, int]:
    """Where the lines of nothing but marks begin and end, if only words stand above them."""
    start = end = 0
    is_under_title = False
    for line in lines_of(text):
        start = text.index(line.text, end)
        end = start + len(line.text)
        if _ROWS.fullmatch(line.text):
            rows = _ROWS.match(text, start)
            assert rows is not None
            following = _first_row(text[rows.end() : rows.end() + 2000])
            below = rows[0][len(line.text) :]
            is_bar = is_under_title and _is_underline(line.text.strip(), below)
            is_margin = not rows[0].strip(",; \t\n") and is_sentence(following)
            if (
                not is_bar
                and not is_margin
                and not _is_empty_comment(line.text.strip(), below, following)
            ):
                return rows.span()
        elif not (is_comment(line) or is_prose(line.text) or is_underline(line.text)):
            break
        if line.number > 1000:
            break
        is_under_title = not is_comment(line)
    return 0, 0


def _is_underline(bar: str, below: str) -> bool:
    """Whether a line under a title underlines it, and is not a row of dead cells."""
    is_row = bar[0] in below and len(_first_row(below)) == len(bar)
    return bool(re.fullmatch(r"-+|_+", bar)) and not is_row


def _is_empty_comment(bar: str, below: str, following: str) -> bool:
    """Whether a line of only `#` is a comment, going by the rows and the line that follow it."""
    if bar.strip("#"):
        return False
    if not below.strip("# \n"):
        return bool(following)
    dead_row = _first_row(below)
    return "#" not in below and (len(dead_row) != len(bar) or bool(dead_row.strip(_DEAD)))


def _first_row(rows: str) -> str:
    return rows.strip().partition("\n")[0].strip()


def _has_gaps(rows: str) -> bool:
    return " " in rows and re.search(r"\S ++\S", rows) is not None


def _is_known_drawing(rows: str, marks: str) -> bool:
    """Whether to leave it to the readers of `.cells` and star text, to accept or to refuse."""
    if marks[1:]:
        return marks in (".*", ".O", ".o") or _has_gaps(rows)
    if marks in "Oo" and " " in rows:
        indents = {len(row) - len(row.lstrip()) for row in set(rows.split("\n")) if row.strip()}
        return len(indents) == 1 and not _has_gaps(rows)
    return marks in "*Oo" or rows.count(marks) < 2


def live_mark(marks: set[str], first: Line) -> str | None:
    """Which of one or two marks is the live one, if they are usual marks. A space is dead."""
    known = "".join(mark for mark in dict.fromkeys(_MARKS) if mark in marks)
    if len(marks) == 2 and " " in marks:
        return max(marks)
    pair = _dead_and_alive(known, first) if 0 < len(known) == len(marks) <= 2 else None
    return pair[1] if pair else None


def _dead_and_alive(marks: str, first: Line) -> str | None:
    """The dead mark and then the live one, if these are a usual pair. A lone mark is alive."""
    if len(marks) == 1:
        return " " + marks if marks in _ALIVE + _RINGS else None
    one, other = marks[0], marks[1]  # They come in the order of `_MARKS`.
    if (one in _DEAD and other in _ALIVE + _RINGS) or marks in _INITIALS:
        return marks
    if one in _ALIVE and other == "0":
        return other + one
    if one in _ALIVE and one not in "Xx1" and other in _RINGS:
        note(f"{other!r} is read as dead, and {one!r} as alive")
        return other + one
    if one in "Xx" + _RINGS and other in _RINGS:
        raise first.error(
            f"ambiguous: either {one!r} is alive and {other!r} dead, or the other way round; "
            "draw dead cells as '.'"
        )
    return None


def _require_no_comment(above: str, rows: str, first: Line) -> None:
    """Refuse a first row of only `#` that could as well close the comments above it."""
    bar = first.text.strip()
    if not bar.strip("#") and re.search(r"(?m)^ *#", above):
        others = [line.text.strip() for line in lines_of(rows) if line.number > 1]
        if not "".join(others).strip("#") or len(others[0]) != len(bar):
            raise first.error(
                f"ambiguous: {bar[:20]!r} is either a comment or a row of live cells; "
                "delete it, or begin the comments with '!'"
            )


def _require_unspaced(rows: str, alive: str, first: Line) -> None:
    """Refuse a drawing whose spaces could be dead cells, or only gaps between its cells."""
    if f"{alive} {alive}" not in rows:
        return
    parities = {row.start() % 2 for line in lines_of(rows) for row in re.finditer(r"\S", line.text)}
    if len(parities) == 1:
        raise first.error(
            f"ambiguous: the space in '{alive} {alive}' is either a dead cell, or only a gap "
            "between two cells; draw dead cells as '.'"
        )


def _end_of_slips(text: str, end: int) -> int:
    """The end of the drawing if it goes on past a slip, whose place an error should then name."""
    for line in re.compile(r".+").finditer(text, end):
        if is_sentence(line[0]):
            return line.start()
    return len(text)
