"""What stands above the cells of an RLE: comments, `#CXRLE`, and the line with size and rule."""

import re
from typing import NamedTuple

from conway import _limits
from conway._errors import excerpt, note
from conway._files.text.lines import Line, line_at, lines_of, start_of_line
from conway._files.text.preamble import COMMENT_LINE, is_comment, note_title
from conway._files.text.rule_lines import stated_rle_rule
from conway._world.box import Box

_START = re.compile(r"[xX](?<!\w.)[ \t]*+=[ \t]*+-?\d++[ \t,;]*+[yY][ \t]*+=")
# A pasted pattern may have lost its line breaks, so cells may follow on the same line.
_FIELDS = re.compile(
    r"x *= *(-?\d{1,19})[ ,;]*y *= *(-?\d{1,19})[ ,;]*+(?:rule *= *(.*?))?"
    r"(?:[ ,;]*+(?:#.*)?$| ++(?=[\dbo.A-X]*+[$!])|(?<= )(?=[\dbo]*+[$!]))",
    re.IGNORECASE,
)
_OTHER_FIELD = re.compile(r"(?i)[,;] *+(?![yr])[a-z_]++ *+= *+[^\s,;/]++(?!/)")


class Header(NamedTuple):
    """What an RLE says about its cells before it lists them."""

    declared: Box
    rule: str | None
    generation: int
    positioned: bool
    end: int
    """The index in the text at which the cells begin."""


def find_header(text: str) -> int | None:
    """The index of the header's `x`. It may follow other words, but not lie in a comment."""
    start = 0 if "=" in text else len(text)  # Searching a long text for nothing takes a while.
    while found := _START.search(text, start):
        line_start = text.rfind("\n", 0, found.start()) + 1
        is_in_comment = is_comment(Line(0, text[line_start : found.start()]))
        if not is_in_comment and not _is_in_sentence(text[found.end() : found.end() + 2000]):
            return found.start()
        start = text.find("\n", found.end()) + 1 or len(text)
    return None


def read_header(text: str, index: int | None, first_line: int) -> Header:
    """Read the header at `index`, and all above it. With none, cells begin at `first_line`."""
    end = start_of_line(text, first_line) if index is None else index
    above = text[:end]
    rule, rows, cols = stated_rle_rule(above), 0, 0
    if index is not None:
        note_title([line for line in lines_of(above) if not is_comment(line)])
        line, column = line_at(text, index)
        fields = _FIELDS.match(
            _without_other_fields(line.text[column - 1 :][:2000].replace("\t", " "))
        )
        if not fields:
            raise line.error("the RLE header is not like 'x = 3, y = 3, rule = B3/S23'")
        cols, rows = (
            int(n) if 0 < int(n) <= 2 * _limits.POSITION else 0 for n in fields.group(1, 2)
        )
        rule, end = fields[3] or rule, index + len(fields[0])
    position, generation = _extension(above)
    return Header(Box(*position or (0, 0), rows, cols), rule, generation, bool(position), end)


def _is_in_sentence(after: str) -> bool:
    """Whether an `x = 1, y = 2` is only words, because the real header comes before any cell."""
    after = COMMENT_LINE.sub(lambda comment: "!" * (comment[0].strip() == "!"), after)
    real = _START.search(after)
    return bool(real and not re.search(r"(?<!\S)[\dbo.A-Xp-z]*+[$!]", after[: real.start()]))


def _without_other_fields(header: str) -> str:
    """The header with fields such as `color = red` blanked. One that may be a rule stays."""
    if other := _OTHER_FIELD.search(header):
        note(f"ignored {excerpt(other[0].strip(' ,;'))} in the RLE header")
    return _OTHER_FIELD.sub(lambda field: " " * len(field[0]), header)


def _extension(comments: str) -> tuple[tuple[int, int] | None, int]:
    """The (row, col) and the generation that `#CXRLE` lines give."""
    position, generation = None, 0
    for line in lines_of(comments):
        if not line.text.lstrip().upper().startswith("#CXRLE"):
            continue
        for key, rest in re.findall(r"(?i)\b(pos|gen)\s*=\s*([-+\d, ]*(?:[.^eE]\d+)?)", line.text):
            numbers = re.fullmatch(r"([-+]?\d{1,100})(?: *, *([-+]?\d{1,100}))?[ ,]*", rest)
            if numbers and key.lower() == "pos" and numbers[2]:
                position = int(numbers[2]), int(numbers[1])
                _limits.check_positions(*position)
            elif numbers and key.lower() == "gen" and not numbers[2]:
                generation = int(numbers[1])
            else:
                raise line.error("this is not like '#CXRLE Pos=-3,4 Gen=100'")
    return position, generation
