"""The patterns of a scene, from arguments such as `glider@3,3:rot90` and from `--text`."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._arguments import one_of, whole_numbers
from conway._errors import OptionError, concerning
from conway._files.loading import fetch, file_of, names_a_pattern
from conway._files.pattern import Pattern
from conway._files.reading import ReadOptions
from conway._files.source import name_of
from conway._picture.text import Font
from conway._world.box import Box, contains
from conway._world.golly_grids import split_rule, suffix
from conway._world.positions import concatenated
from conway._world.sets import from_positions
from conway._world.surface import Surface
from conway._world.world import CENTER, World

_TURNS: dict[str, Callable[[World], World]] = {
    "rot90": lambda world: world.turned(1),
    "rot180": lambda world: world.turned(2),
    "rot270": lambda world: world.turned(3),
    "fliplr": lambda world: world.transformed((1,), transpose=False),
    "flipud": lambda world: world.transformed((0,), transpose=False),
}
_LETTER_SIZE = 16
"""The font's size in cells. Below this, the holes in letters close up."""


class Piece(NamedTuple):
    """A pattern, turned as it was asked to be, and its own position if it was given one."""

    source: str
    pattern: Pattern
    at: str | None


def named_piece(argument: str, options: ReadOptions, default_at: str | None) -> Piece:
    """The piece that an argument names. An image is fitted to the room beyond its position."""
    source, at, turn = _split(_without_quotes(argument))
    room = options.room and _room_beyond(at or default_at, options.room)
    if room and turn in ("rot90", "rot270"):
        room = room[1], room[0]
    pattern = fetch(source, options._replace(room=room))
    if turn:
        with concerning(name_of(source)):
            turned = _TURNS[turn](pattern.loose())
        pattern = pattern._replace(cells=turned.cells, marks=turned.marks, declared=turned.extent)
        if pattern.grid:
            pattern = _back_on_its_grid(pattern, pattern.grid)
    return Piece(source, pattern, at)


def _back_on_its_grid(turned: Pattern, grid: Surface) -> Pattern:
    """A turned pattern goes in the middle of its file's grid. If need be, the grid turns too."""
    cells = Box(0, 0, *(turned.cells.bounds or turned.extent)[2:])
    if not contains(grid.limits, cells) and contains(grid.transposed().limits, cells):
        turned = turned._replace(rule=split_rule(turned.rule)[0] + suffix(grid.transposed()))
    return turned._replace(positioned=False)


def lettered_piece(words: str) -> Piece:
    """The piece whose live cells spell the words, a line below a line."""
    _limits.check_area(_LETTER_SIZE, _LETTER_SIZE * len(words))
    with concerning("--text"):
        lines = [_ink(line.expandtabs()) for line in words.splitlines()]
    rows, cols = concatenated(
        (ink.nonzero()[0] + number * len(ink), ink.nonzero()[1]) for number, ink in enumerate(lines)
    )
    if not len(rows):
        raise OptionError("--text needs at least one letter")
    return Piece("--text", Pattern(from_positions((rows - rows.min(), cols - cols.min()))), None)


def _ink(text: str) -> np.typing.NDArray[np.bool_]:
    return Font(_LETTER_SIZE, bold=True).ink(text) >= 128


def _without_quotes(argument: str) -> str:
    """Take off single quotes. Other shells do that themselves, but cmd.exe passes them on."""
    quoted = re.fullmatch(r"('[^']+')([@:].*)?", argument)
    if quoted and not file_of(quoted[1]) and not file_of(argument):
        return quoted[1][1:-1] + (quoted[2] or "")
    return argument


def _split(argument: str) -> tuple[str, str | None, str | None]:
    """The source, the position and the turn. A file whose name looks like those is a file."""
    if file_of(argument) == argument:
        return argument, None, None
    placed = re.fullmatch(r"(?s)(.+)@([^@:/\\]+)(?::(\w*))?", argument)
    if placed and _is_meant_as_position(placed[2], placed[1]):
        turn = None if placed[3] is None else one_of(placed[3], "a turn", _TURNS)
        return placed[1], placed[2], turn
    turned = re.fullmatch(r"(?s)(.+):(\w*)", argument)
    if turned and (turned[2].lower() in _TURNS or names_a_pattern(turned[1])):
        return turned[1], None, one_of(turned[2], "a turn", _TURNS)
    return argument, None, None


def _is_meant_as_position(at: str, source: str) -> bool:
    """Whether the text after an `@` is a position, right or wrong, and not part of a name."""
    if re.search(r"\.[A-Za-z]\w*(#.*)?$", at):
        return False
    return bool(re.match(r"[-+( ]*\d", at) or at.lower() in CENTER or names_a_pattern(source))


def _room_beyond(at: str | None, board: tuple[int, int]) -> tuple[int, int]:
    if at is None or at.lower() in CENTER:
        return board
    row, col = whole_numbers(at, 2, "a position", "ROW,COL or center")
    return max(board[0] - max(row, 0), 1), max(board[1] - max(col, 0), 1)
