"""Reading a pattern from text: finding the cells among the words, and telling their format."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from conway import _limits
from conway._errors import ConwayError, excerpt, note, notes_silenced
from conway._files.formats import (
    apgcode,
    life105,
    life106,
    macrocell,
    matrix,
    mcell,
    plaintext,
    rle,
    stars,
)
from conway._files.formats.rle_header import find_header
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, read_remarks
from conway._files.text.lines import Line, lines_of, tidied
from conway._files.text.marks import respelled
from conway._files.text.preamble import (
    COMMENT_LINE,
    Opening,
    is_comment,
    note_footer,
    note_title,
    split_footer,
    split_preamble,
)
from conway._files.text.quoting import unquoted
from conway._files.text.size_line import StatedSize, find_size, require_size, without_size
from conway._files.text.stacking import require_one_signature
from conway._rules.tables.finding import TablePlaces

_TEXT_READERS: dict[str, Callable[[str, int], Pattern]] = {
    "rle": rle.read,
    "cells": plaintext.read,
    "life105": life105.read,
    "life106": life106.read,
    "macrocell": macrocell.read,
    "mcell": mcell.read,
    "apgcode": apgcode.read,
    "matrix": matrix.read,
    "stars": stars.read,
}
"""Each takes the text, and the number of the first line that is not a comment or a title."""

TEXT_FORMATS = tuple(_TEXT_READERS)
_ROW_BY_ROW = ("matrix", "cells", "stars")

_HEADING = 10_000
"""How many characters are searched for the mention of a rule."""

_SIGNATURES = {
    "macrocell": r"\[M2\]",
    "mcell": r"#MCell",
    "life106": r"#\s?Life[ \t]*1\.06",
    "life105": r"#\s?Life[ \t]*1\.05",
}


def read_text(written: str, format: str | None = None) -> Pattern:
    """The pattern in a text, in the format given or else the one that it shows."""
    near = None
    if "@RULE" in written and (section := re.search(r"(?m)^@RULE[ \t]", written)):
        if not written[: section.start()].strip():
            raise ConwayError("this is a rule, not a pattern; give it to --rule")
        near = TablePlaces(
            None, written[section.start() :], written.count("\n", 0, section.start()) + 1
        )
        written = written[: section.start()]
    if re.search(r"(?m)\A(?:#.*\n)*3D +(?:version|size) *=", written[:_HEADING]):
        raise ConwayError("this is a three-dimensional (3-D) pattern, which is not supported")
    text = unquoted(tidied(written))
    is_list = format == "life106" or re.search(f"(?i){_SIGNATURES['life106']}", text[:4096])
    _limits.check_lines(text.count("\n"), one_per_cell=bool(is_list))
    if format is None and re.match(r"(?i)\s*#MCell", text):
        format = "mcell"
    if format in (None, "rle") and (index := find_header(text)) is not None:
        chosen, pattern = "rle", rle.read(text, 1)
        heading = text[:index][-_HEADING:] + text[index : index + _HEADING].partition("\n")[0]
    else:
        chosen, pattern = _read_without_header(text, format)
        heading = text[:_HEADING]
    return pattern.with_rule_from(heading)._replace(remarks=_remarks(written, chosen), near=near)


def _read_without_header(text: str, format: str | None) -> tuple[str, Pattern]:
    """The format of a text that has no RLE header, and its pattern."""
    if format not in (None, *_ROW_BY_ROW) or _signed_format(text):
        return _read_below_title(text, format)
    text, footer = split_footer(text)
    body = split_preamble(text).body
    size = body and find_size(text, body)
    found = (size and _read_below_size(text, size, format)) or _read_rows(text, format)
    if footer and not format and _is_slight(found[1], found[0]):
        raise _prose_or_pattern(found[0])
    note_footer(footer)
    return found


def _read_below_size(text: str, size: StatedSize, format: str | None) -> tuple[str, Pattern] | None:
    """The format and the pattern under a size; or nothing, if the numbers are no size after all."""
    rest = without_size(text, size)
    if size.could_be_cells or life106.is_list_of_pairs(rest):
        below = _try_rows(rest, format)
        if below is None:
            return None
        is_drawing = below[0] in ("cells", "stars") and not _try_rows(text, format)
        if not (is_drawing or size.is_that_of(below[1].extent)):
            return None
    chosen, pattern = _read_rows(rest, format)
    if chosen not in _ROW_BY_ROW:  # The number is the first count of an RLE.
        return None
    # Star text is always squared, so only its live cells show how large it is.
    found = pattern.cells.bounds if chosen == "stars" else pattern.extent
    with notes_silenced(chosen == "stars"):
        live = pattern.cells.bounds
        require_size(size, found or pattern.extent, live, is_drawing=chosen != "matrix")
    if size.third_number:
        note(f"line {size.lines[0].number}: ignored the {size.third_number} after the size")
    return chosen, pattern


def _try_rows(text: str, format: str | None) -> tuple[str, Pattern] | None:
    """As `_read_rows`, but with no notes, and with `None` in place of an error."""
    with suppress(ConwayError), notes_silenced():
        return _read_rows(text, format)
    return None


def _read_rows(text: str, format: str | None) -> tuple[str, Pattern]:
    """The format and the pattern of a text whose cells may be drawn in any usual marks."""
    plain = text if format == "stars" else respelled(text)
    return _read_below_title(plain, format)


def _read_below_title(text: str, format: str | None) -> tuple[str, Pattern]:
    parts = split_preamble(text)
    if parts.title and not parts.body:
        first = parts.title[0]
        problem = f"{excerpt(first.text.strip())} begins no pattern in a format we know"
        if re.search(r"(^|\s)--[a-z]{3}", first.text):
            problem += "; if this is a film script, give it to `conway film`"
        raise first.error(problem)
    chosen = format or _signed_format(text) or _detect(text, parts)
    if chosen in _SIGNATURES:
        require_one_signature(text, _SIGNATURES[chosen])
    pattern = _TEXT_READERS[chosen](text, _first_line(text, parts))
    if parts.title and not format and _is_slight(pattern, chosen):
        raise _prose_or_pattern(chosen)
    note_title(parts.title)
    return chosen, pattern


def _prose_or_pattern(format: str) -> ConwayError:
    return ConwayError(
        "ambiguous: this is either prose, or a very small pattern among words; "
        f"if it is a pattern, give --format {format}"
    )


def _remarks(text: str, format: str) -> Remarks:
    """The name and comments, from the text as its author wrote it."""
    after = rle.text_after(text) if format == "rle" else ""
    if after.strip():
        text = text[: text.rindex(after)]
    lines = COMMENT_LINE.findall(text)
    if format == "mcell":
        lines = [line for line in lines if line.startswith("#D")]
    if format == "rle" and lines and lines[-1].strip() == "!":  # That one closes the cells.
        lines.pop()
    return read_remarks(lines, after)


def _signed_format(text: str) -> str | None:
    """The format that a line of the text announces, if one does."""
    for format, signature in _SIGNATURES.items():
        if re.search(rf"(?im)^[ \t]*+{signature}", text[:1_000_000]):
            return format
    return None


def _detect(text: str, parts: Opening) -> str:
    """The format of a text that does not announce it."""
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
    if re.match(r"[\s\dbo]*+[$!]|[\s\d.]*+(?:\$|A[\s\d.A]*+[$!])", sample):
        return "rle"
    if re.match(r"[\s\d]*+b|[\so]*+\d++\s*+[bo]", sample):
        raise parts.body.error("RLE without a header needs a '$' or a closing '!'")
    if not re.match(r"[.Oo*]|#(?![A-Z])", first):
        return "matrix"
    if re.search(r"(?m)^[ \t]*+#P[ \t]++[-+]?\d", text):
        return "life105"
    return "cells" if re.search(r"[.Oo]", sample) else "stars"


def _first_line(text: str, parts: Opening) -> int:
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
    population, bounds = pattern.cells.population, pattern.cells.bounds
    if format in ("stars", "cells", "rle"):
        return population < 3 or not bounds or bounds.rows == 1
    return format == "matrix" and (population < 2 or pattern.extent.cols < 2)
