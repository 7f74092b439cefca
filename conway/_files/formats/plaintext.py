"""LifeWiki's `.cells`: a dot for a dead cell, O for a live one, and `!` before a comment."""

from conway._files.formats.written import as_lines, written_array
from conway._files.pattern import Pattern
from conway._files.text.drawing import live_positions, require_only
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment
from conway._world.box import Box
from conway._world.world import World

_ALIVE = "Oo*"


def read(text: str, first_line: int) -> Pattern:
    """Rows begin at `first_line`. A blank line is a dead row."""
    rows: list[tuple[int, int, str]] = []
    indents: dict[int, Line] = {}
    not_rows = first_line
    for line in lines_of(text):
        drawn = line.text.strip()
        if line.number < first_line:
            continue
        if is_comment(line) and drawn.strip("#"):
            not_rows += 1
            continue
        require_only(line, "." + _ALIVE, "'.' or 'O'")
        indents.setdefault(len(line.text) - len(line.text.lstrip()), line)
        rows.append((line.number - not_rows, 0, drawn))
    if len(indents) > 1 and not any("." in drawn for _, _, drawn in rows):
        raise list(indents.values())[1].error(
            "ambiguous: the leading spaces are either indentation (.cells) or dead cells "
            "(star text); draw dead cells as '.', or live ones as '*'"
        )
    height = rows[-1][0] + 1 if rows else 0
    width = max((len(drawn) for _, _, drawn in rows), default=0)
    return Pattern(live_positions(rows, _ALIVE), Box(0, 0, height, width))


def write(world: World) -> bytes:
    return b"!Game of Life pattern\n" + as_lines(written_array(world), ".", "O")
