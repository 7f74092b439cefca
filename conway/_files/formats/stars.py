"""The Pascal assignment's text: K lines of K characters, a space for dead and `*` for alive."""

import re
from collections.abc import Iterable

from conway._arrays import CellArray
from conway._errors import excerpt
from conway._files.formats.written import as_lines, written_array
from conway._files.pattern import Pattern
from conway._files.text.drawing import live_positions
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment
from conway._world.box import Box
from conway._world.world import World


def require_stars(line: Line) -> None:
    if stray := re.search(r"[^ *]", line.text):
        raise line.error(f"{excerpt(stray[0])} is neither a space nor '*'", stray.start() + 1)


def side(lengths: Iterable[int]) -> int:
    """K, from the length of each line. Empty lines at the end do not make the board larger."""
    return max((max(number, n) for number, n in enumerate(lengths, 1) if n), default=0)


def read(text: str, first_line: int) -> Pattern:
    lines = [
        line
        for line in lines_of(text.rstrip("\n"), blank=True)
        if line.number >= first_line and not is_comment(line)
    ]
    for line in lines:
        require_stars(line)
    size = side(len(line.text) for line in lines)
    rows = ((row, 0, line.text) for row, line in enumerate(lines))
    return Pattern(live_positions(rows, "*"), Box(0, 0, size, size))


def as_stars(cells: CellArray) -> bytes:
    return as_lines(cells, " ", "*")


def write(world: World) -> bytes:
    return as_stars(written_array(world, square=True))
