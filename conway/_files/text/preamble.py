"""The words around the cells: comments, and perhaps a title above or a sentence below."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from conway._errors import excerpt, note
from conway._files.text.lines import Line, lines_of, start_of_line

_MOST_TITLE_LINES = 6

# A row of a picture drawn with `#`, or a spreadsheet's error value, is data that we must not drop.
COMMENT_LINE = re.compile(
    r"""(?m)^[^\S\n]*+"?(?:%|!|//|>>[^\S\n]*$|"""
    r"\#(?![# ]*+\.[#. ]*+$|N/A|REF!|DIV/0|VALUE!|NAME\?|NUM!|NULL!)).*"
)
_VALUE = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?|true|false|prawda|fa.sz|nan|inf|na|#\S+", re.I)
_ASSIGNMENT = re.compile(r"[\s>]*[\w.]+\s*=[\s\w.(]*\[")
_NO_WORDS = (
    r"(?i)\[M2].*",  # [M2] (golly 4.2)
    r"(?i)x[spq]\d+_\w+",  # xq4_153
    r"[\dbo$]*(!.*)?",  # bo$2bo$3o!
    r"[\d.A]*[$!][\d.A$!]*",  # .A$2.A$3A!
    r"[.Oo*\d$b]*+.[.Oo*\d$b!]*",  # ..OQO., with one slip
    r"[-_.,;XxOo]+",  # -X-,-X-
)
"""Lines that have letters and are still no title, once their spaces are taken out."""


class Opening(NamedTuple):
    """How a text begins: its lines of title, and where its cells start."""

    title: list[Line]
    body: Line | None
    """The first line of data."""


def is_comment(line: Line) -> bool:
    return COMMENT_LINE.match(line.text) is not None


def split_preamble(text: str) -> Opening:
    """Find the title and the first line of cells. There is no body in a text of only words."""
    title: list[Line] = []
    margin = None  # A spreadsheet's empty rows. They are cells, unless a title comes below them.
    for line in lines_of(text):
        if is_comment(line) or (title and is_underline(line.text)):
            continue
        if not title and not line.text.strip(",; "):
            margin = margin or line
            continue
        if margin and not is_sentence(line.text):
            break
        if not is_prose(line.text):
            return Opening(title, line)
        margin = None
        title.append(line)
        if len(title) > _MOST_TITLE_LINES:
            break
    return Opening(title, margin)


def note_title(title: Sequence[Line]) -> None:
    if title:
        first, last = title[0], title[-1]
        lines = f"line {first.number}" if first is last else f"lines {first.number}-{last.number}"
        note(f"skipped {lines} as a title: {excerpt(first.text.strip())}")


def split_footer(text: str) -> tuple[str, list[Line]]:
    """The text down to its last row of cells, and the few lines of words that follow it."""
    footer: list[Line] = []
    end = len(text.rstrip())
    for _ in range(_MOST_TITLE_LINES + 1):
        start = text.rfind("\n", 0, end) + 1
        line = Line(text.count("\n", 0, start) + 1, text[start:end])
        is_remark = is_comment(line) and re.search(
            r"[!%/]|[^\W\d_]", line.text
        )  # `##` may be cells.
        if not is_remark and not is_sentence(line.text):
            if footer and line.text:
                return text[: start_of_line(text, footer[0].number)], footer
            break
        if not is_remark:
            footer.insert(0, line)
        end = len(text[:start].rstrip())
    return text, []


def note_footer(footer: Sequence[Line]) -> None:
    if footer:
        first = footer[0]
        note(f"skipped the words below the cells, from line {first.number}: {excerpt(first.text)}")


def is_sentence(text: str) -> bool:
    """Whether this is prose beyond doubt, with a word that no row of marks could spell."""
    words = [
        w for w in re.findall(r"[^\W\d_]+", text[:2000]) if not re.fullmatch("[DAL]+|[FT]+", w)
    ]
    has_word = any(len(set(word.lower()) - set("box")) > 1 for word in words)
    return has_word and "$" not in text and is_prose(text)


def is_underline(text: str) -> bool:
    return re.fullmatch(r"[-=_|:+ ]+", text) is not None


def is_prose(text: str) -> bool:
    """Whether these are words. A row of cells with a slip in it is not, and so gets an error."""
    text = text[:2000]
    tight = "".join(text.split())
    if any(re.fullmatch(kind, tight) for kind in _NO_WORDS) or _ASSIGNMENT.match(text):
        return False
    is_mostly_marks = 2 * sum(map(tight.count, ".Oo*01$")) > len(tight)
    if is_mostly_marks or not re.search(r"[^\W\d_]", tight):
        return False
    fields = re.findall(r"""[^\s,;|"'\[\]]+""", text)
    values = sum(_VALUE.fullmatch(field) is not None for field in fields)
    has_word = any(re.search(r"[^\W\d_]{3}", f) and not _VALUE.fullmatch(f) for f in fields)
    return values == 0 or (has_word and (2 * values <= len(fields) or _has_sentence(text)))


def _has_sentence(text: str) -> bool:
    """Whether it opens with a word and has a number that no cell could be, as `Run 3, 2024` has."""
    return re.match(r"\W*[^\W\d_]{3}.*[2-9]", text) is not None
