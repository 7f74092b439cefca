"""The Pascal assignment's text: K lines of K characters, a space for dead and `*` for alive."""

import re
from collections.abc import Iterable

from conway._arrays import CellArray
from conway._errors import excerpt
from conway._files.formats.arrays import as_lines, written_array
from conway._files.pattern import Pattern
from conway._files.text import drawing
from conway._files.text.lines import Line, line_at
from conway._files.text.preamble import COMMENT_LINE
from conway._files.text.stacking import require_one_pattern
from conway._world.box import Box
from conway._world.sets import from_positions
from conway._world.world import World


def require_stars(line: Line) -> None:
    if stray := re.search(r"[^ *]", line.text):
        raise line.error(f"{excerpt(stray[0])} is neither a space nor '*'", stray.start() + 1)


def side(lengths: Iterable[int]) -> int:
    """K, from the length of each line. Empty lines at the end do not make the board larger."""
    return max((max(number, n) for number, n in enumerate(lengths, 1) if n), default=0)


def read(text: str, first_line: int) -> Pattern:
    """The square board whose rows begin at `first_line`."""
    drawn = COMMENT_LINE.sub(drawing.SKIPPED, drawing.from_line(text, first_line))
    if stray := re.search(rf"[^ *\n{drawing.SKIPPED}]", drawn):
        require_stars(line_at(drawn, stray.start())[0])
    require_one_pattern(text, first_line, is_picture=True)
    rows = drawing.only_rows(drawn)
    size = side(drawing.row_lengths(rows).tolist())
    return Pattern(from_positions(drawing.live_positions(rows, "*")), Box(0, 0, size, size))


def as_stars(cells: CellArray) -> bytes:
    return as_lines(cells, " ", "*")


def write(world: World) -> bytes:
    return as_stars(written_array(world, square=True))
