"""Life 1.05: blocks of dots and stars, each placed by a `#P x y` line."""

import re
from array import array

import numpy as np

from conway import _limits
from conway._files.pattern import Pattern
from conway._files.text import drawing
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment
from conway._files.text.rule_lines import stated_rule
from conway._world.sets import from_positions

_BLOCK = re.compile(r"#.(?:\s*([-+]?\d{1,18})[\s,]+([-+]?\d{1,18}))?")


def read(text: str, first_line: int) -> Pattern:
    """The cells of all the blocks. A bare `#P` goes on below the last row."""
    lines, starts = [], array("q")  # For every line of the text, where its first cell lies.
    row = left = 0
    for line in lines_of(text, blank=True):
        if re.match(r"\s*#[Pp](?![A-Za-z])", line.text):
            row, left = _corner(line) or (row, left)
        is_row = line.number >= first_line and bool(line.text.strip()) and not is_comment(line)
        lines.append(line.text if is_row else drawing.SKIPPED)
        starts.extend((row, left))
        row += is_row
    drawn = "\n".join(lines)
    drawing.require_only(drawn, ".*Oo", "'.' or '*'")
    numbers, across = drawing.live_positions(drawing.unindented(drawn), "*Oo")
    rows, lefts = np.array(starts).reshape(-1, 2)[numbers].T
    lefts += across
    del lines, starts, numbers, across  # Storing the cells needs room of its own.
    return Pattern(from_positions((rows, lefts)), rule=stated_rule(text), positioned=True)


def _corner(line: Line) -> tuple[int, int] | None:
    """The (row, col) that a `#P` line gives, if it gives one."""
    block = _BLOCK.fullmatch(line.text.strip())
    if not block:
        raise line.error("this is not like '#P -3 4'")
    if not block[1]:
        return None
    _limits.check_positions(int(block[1]), int(block[2]))
    return int(block[2]), int(block[1])
