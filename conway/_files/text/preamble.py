"""What stands above the cells: comments, and perhaps a title."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from conway._errors import excerpt, note
from conway._files.text.lines import Line, lines_of

_MOST_TITLE_LINES = 6

# A row of a picture drawn with `#`, or a spreadsheet's error value, is data that we must not drop.
COMMENT_LINE = re.compile(
    r"""(?m)^[^\S\n]*+"?(?:%|!|//|>>[^\S\n]*$|"""
    r"\#(?![# ]*+\.[#. ]*+$|N/A|REF!|DIV/0|VALUE!|NAME\?|NUM!|NULL!)).*"
)
_VALUE = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?|true|false|prawda|fa.sz|nan|inf|na|#\S+", re.I)
_ASSIGNMENT = re.compile(r"[\s>]*[\w.]+\s*=[\s\w.(]*\[")


class Parts(NamedTuple):
    """How a text begins: its lines of title, and where its cells start."""

    title: list[Line]
    body: Line | None
    """The first line of data."""


def is_comment(line: Line) -> bool:
    return COMMENT_LINE.match(line.text) is not None


def split_preamble(text: str) -> Parts:
    """Find the title and the first line of cells. There is no body in a text of only words."""
    title: list[Line] = []
    for line in lines_of(text):
        if is_comment(line) or (title and _is_underline(line.text)):
            continue
        if not _is_prose(line.text[:2000]):
            return Parts(title, line)
        title.append(line)
        if len(title) > _MOST_TITLE_LINES:
            break
    return Parts(title, None)


def note_title(title: Sequence[Line]) -> None:
    if title:
        first, last = title[0], title[-1]
        lines = f"line {first.number}" if first is last else f"lines {first.number}-{last.number}"
        note(f"skipped {lines} as a title: {excerpt(first.text.strip())}")


def _is_underline(text: str) -> bool:
    return re.fullmatch(r"[-=_|:+ ]+", text) is not None


def _is_prose(text: str) -> bool:
    """Whether these are words. A row of cells with a slip in it is not, and so gets an error."""
    tight = "".join(text.split())
    if re.match(r"(?i)\[M2]|x[spq]\d+_\w+$", tight):
        return False
    if _ASSIGNMENT.match(text) or re.fullmatch(r"[\dbo$]*(!.*)?", tight):
        return False
    if 2 * sum(map(tight.count, ".Oo*01$")) > len(tight) or not re.search(r"[^\W\d_]", tight):
        return False
    if re.fullmatch(r"[.Oo*\d$b]*+.[.Oo*\d$b!]*|[-_.,;XxOo]+", tight):
        return False
    fields = re.findall(r"""[^\s,;|"'\[\]]+""", text)
    values = sum(_VALUE.fullmatch(field) is not None for field in fields)
    has_word = any(re.search(r"[^\W\d_]{3}", f) and not _VALUE.fullmatch(f) for f in fields)
    return values == 0 or (has_word and (2 * values <= len(fields) or _has_sentence(text)))


def _has_sentence(text: str) -> bool:
    """Whether it opens with a word and has a number that no cell could be, as `Run 3, 2024` has."""
    return re.match(r"\W*[^\W\d_]{3}.*[2-9]", text) is not None
