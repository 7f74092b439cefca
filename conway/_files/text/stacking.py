"""Noticing a second pattern below the first, which would else be read as more of its rows."""

import re

from conway._errors import note
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import COMMENT_LINE, is_comment


def require_one_pattern(text: str, first_line: int, *, is_picture: bool) -> None:
    """Refuse a heading between rows of cells, and give a note for any other comment there.

    Pictures seldom have remarks among their rows, so in them less makes a heading.
    """
    first_row = next(
        (line for line in lines_of(text) if line.number >= first_line and not is_comment(line)),
        None,
    )
    if not first_row or not COMMENT_LINE.search(text, text.find(first_row.text + "\n")):
        return
    opening = next(lines_of(text)).text
    last_row, comments, remark = first_row, list[Line](), None
    for line in lines_of(text):
        if line.number <= first_row.number:
            continue
        if is_comment(line):
            comments.append(line)
            continue
        if comments:
            is_named = any(
                c.text == opening or re.match(r"(?i)\W*name *:", c.text) for c in comments
            )
            if is_named or (is_picture and line.number - last_row.number > 2):
                raise comments[0].error(
                    "ambiguous: this is either the heading of a second pattern, or a comment "
                    "within the first; give each pattern its own file, or delete the comment"
                )
            remark = remark or comments[0]
        last_row, comments = line, []
    if remark:
        note(
            f"the rows above and below the comment on line {remark.number} are read as one pattern"
        )


def require_one_signature(text: str, signature: str) -> None:
    """Refuse a text in which the line that opens a format comes twice."""
    openings = re.finditer(rf"(?im)^[ \t]*+{signature}", text)
    if next(openings, None) and (second := next(openings, None)):
        line = Line(text.count("\n", 0, second.start()) + 1, second[0])
        raise line.error("a second pattern begins here; give each pattern its own file")
