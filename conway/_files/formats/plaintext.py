"""LifeWiki's `.cells`: a dot for a dead cell, O for a live one, and `!` before a comment."""

from conway._errors import ConwayError
from conway._files.formats.arrays import as_lines, written_array
from conway._files.pattern import Pattern
from conway._files.remarks import NO_NAME, Remarks, remark_lines
from conway._files.text import drawing
from conway._files.text.preamble import COMMENT_LINE
from conway._files.text.rule_lines import rule_line
from conway._files.text.stacking import require_one_pattern
from conway._world.box import Box
from conway._world.sets import from_positions
from conway._world.world import World

_ALIVE = "Oo*"


def read(text: str, first_line: int) -> Pattern:
    """The pattern whose rows begin at `first_line`. A blank line is a dead row."""
    drawn = COMMENT_LINE.sub(
        # A line of nothing but `#` may be meant as cells, so it must not vanish.
        lambda comment: drawing.SKIPPED if comment[0].strip().strip("#") else comment[0],
        drawing.from_line(text, first_line),
    )
    drawing.require_only(drawn, "." + _ALIVE, "'.' or 'O'")
    require_one_pattern(text, first_line, is_picture=True)
    rows = drawing.only_rows(drawing.unindented(drawn)).rstrip("\n")
    marks = [mark for mark in _ALIVE if mark in rows]
    if len(marks) > 1 and "." not in rows:
        raise ConwayError(
            f"ambiguous: either {marks[0]!r} and {marks[1]!r} are both alive, or one of them "
            "is dead; draw dead cells as '.', and live ones with one mark"
        )
    lengths = drawing.row_lengths(rows)
    declared = Box(0, 0, len(lengths) if rows else 0, int(lengths.max()))
    return Pattern(from_positions(drawing.live_positions(rows, _ALIVE)), declared)


def write(world: World, remarks: Remarks) -> bytes:
    heading = remark_lines(remarks, name="!Name: ", author="!Author: ", comment="!")
    heading += rule_line("!Rule: ", world.rule, heading)
    return (heading or f"!{NO_NAME}\n").encode() + as_lines(written_array(world), ".", "O")
