"""Telling a pattern's format from its content, and reading it."""

import re
from collections.abc import Callable
from itertools import islice

from conway import _limits
from conway._checks import one_of
from conway._errors import ConwayError, excerpt
from conway._files.formats import (
    apgcode,
    dat,
    life105,
    life106,
    macrocell,
    matrix,
    plaintext,
    rle,
    stars,
)
from conway._files.formats.rle_header import find_header
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, read_remarks
from conway._files.source import gunzipped
from conway._files.text.lines import Line, decode, lines_of, tidied, with_unix_newlines
from conway._files.text.preamble import COMMENT_LINE, Parts, is_comment, note_title, split_preamble
from conway._files.text.rule_lines import note_mentioned_rule
from conway._files.text.stacking import require_one_signature
from conway._rules.parsing import LIFE

_TEXT_READERS: dict[str, Callable[[str, int], Pattern]] = {
    "rle": rle.read,
    "cells": plaintext.read,
    "life105": life105.read,
    "life106": life106.read,
    "macrocell": macrocell.read,
    "apgcode": apgcode.read,
    "matrix": matrix.read,
    "stars": stars.read,
}
"""Each takes the text, and the number of the first line that is not a comment or a title."""

FORMATS = (*_TEXT_READERS, "dat")

_HEADING = 10_000
"""How many characters are searched for the mention of a rule."""

_SIGNATURES = {
    "macrocell": r"\[M2\]",
    "life106": r"#\s?Life[ \t]*1\.06",
    "life105": r"#\s?Life[ \t]*1\.05",
}


def read(content: bytes | str, format: str | None = None) -> Pattern:
    """The pattern in a file's content, in the format given or else the one that it shows."""
    if format is not None:
        format = one_of(format, "format", FORMATS)
    data = gunzipped(content) if isinstance(content, bytes) else content.encode(errors="replace")
    if format == "dat" or (format is None and _is_dat(data)):
        return dat.read(data)
    written = decode(data) if isinstance(content, bytes) else with_unix_newlines(content)
    text = tidied(written)
    is_list = format == "life106" or re.search(f"(?i){_SIGNATURES['life106']}", text[:4096])
    _limits.check_lines(text.count("\n"), one_per_cell=bool(is_list))
    if format in (None, "rle") and (index := find_header(text)) is not None:
        chosen, pattern = "rle", rle.read(text, 1)
        heading = text[:index][-_HEADING:] + text[index : index + _HEADING].partition("\n")[0]
    else:
        chosen, pattern = _read_below_preamble(text, format)
        heading = text[:_HEADING]
    if pattern.rule == LIFE:
        note_mentioned_rule(heading)
    return pattern._replace(remarks=_remarks(written, chosen))


def _read_below_preamble(text: str, format: str | None) -> tuple[str, Pattern]:
    """The format of a text that has no RLE header, and its pattern."""
    parts = split_preamble(text)
    if parts.title and not parts.body:
        first = parts.title[0]
        raise first.error(f"{excerpt(first.text.strip())} begins no pattern in a format we know")
    chosen = format or _detect(text, parts)
    if chosen in _SIGNATURES:
        require_one_signature(text, _SIGNATURES[chosen])
    pattern = _TEXT_READERS[chosen](text, _first_line(text, parts))
    if parts.title and not format and _is_slight(pattern, chosen):
        raise ConwayError(
            f"ambiguous: this is either prose, or a very small pattern under a title; "
            f"if it is a pattern, give --format {chosen}"
        )
    note_title(parts.title)
    return chosen, pattern


def _remarks(text: str, format: str) -> Remarks:
    """The name and comments, from the text as its author wrote it."""
    after = rle.text_after(text) if format == "rle" else ""
    if after.strip():
        text = text[: text.rindex(after)]
    lines = COMMENT_LINE.findall(text)
    if format == "rle" and lines and lines[-1].strip() == "!":  # That one closes the cells.
        lines.pop()
    return read_remarks(lines, after)


def _is_dat(data: bytes) -> bool:
    """Whether these are Pascal's booleans."""
    # UTF-16 and UTF-32 text can begin with zeros too, but has a character within four bytes.
    return bool(data) and max(data[:4]) <= 1


def _detect(text: str, parts: Parts) -> str:
    """The format of a text that has no RLE header."""
    for format, signature in _SIGNATURES.items():
        if re.search(rf"(?im)^[ \t]*+{signature}", text[:1_000_000]):
            return format
    if re.match(r"(?i)\s*#MCell", text):
        raise ConwayError("MCell files are not supported; Golly can save this one as RLE")
    if parts.body is None:
        if text.strip():
            raise ConwayError("there are no cells, only comments (lines that begin with #, % or !)")
        if " " in text and not text.strip(" \n"):
            return "stars"
        raise ConwayError("it is empty")
    body = (line for line in lines_of(text) if line.number >= parts.body.number)
    sample = "\n".join(line.text for line in islice(body, 10_000) if not is_comment(line))
    first = parts.body.text.strip()
    if apgcode.ANY_CODE.fullmatch(first):
        return "apgcode"
    if re.match(r"[\s\dbo]*+[$!]", sample):
        return "rle"
    if re.match(r"[\s\d]*+b|[\so]*+\d++\s*+[bo]", sample):
        raise parts.body.error("RLE without a header needs a '$' or a closing '!'")
    if not re.match(r"[.Oo*]|#(?![A-Z])", first):
        return "matrix"
    if re.search(r"(?m)^[ \t]*+#P[ \t]++[-+]?\d", text):
        return "life105"
    return "cells" if re.search(r"[.Oo]", sample) else "stars"


def _first_line(text: str, parts: Parts) -> int:
    """The number of the first row's line."""
    # Blank lines right above the cells are rows of a picture, unless they set off a title.
    if parts.title and parts.body:
        return parts.body.number
    last_comment = Line(0, "")
    for line in lines_of(text):
        if line == parts.body or not line.text.strip().strip("#"):
            break
        last_comment = line
    return last_comment.number + 1


def _is_slight(pattern: Pattern, format: str) -> bool:
    """Whether it could be a page number, an ellipsis or a row of asterisks in a text."""
    rows, _ = pattern.positions
    if format in ("stars", "cells", "rle"):
        return len(rows) < 3 or bool(rows.min() == rows.max())
    return format == "matrix" and (len(rows) < 2 or pattern.extent.cols < 2)
