"""The size that many programs write above their cells, on one line or on two."""

import re
from itertools import islice
from typing import NamedTuple

from conway._errors import note
from conway._files.text.lines import Line, lines_of, start_of_line
from conway._world.box import Box

_SIDES = re.compile(r"\s*([1-9]\d{0,6})(?:(?:\s*[,;xX\u00d7]\s*|\s+)([1-9]\d{0,6}))?[\s,;]*")


class StatedSize(NamedTuple):
    """Two sides, in either order, and the lines that give them."""

    sides: tuple[int, int]
    lines: list[Line]

    @property
    def could_be_cells(self) -> bool:
        """Whether the lines are also rows of a matrix, as `10` is."""
        return all(re.fullmatch(r"\s*[01]+\s*", line.text) for line in self.lines)

    def is_that_of(self, box: Box) -> bool:
        return sorted(self.sides) == sorted((box.rows, box.cols))


def find_size(text: str, first: Line) -> StatedSize | None:
    """The size that begins on the `first` line of data, if that is what the line looks like."""
    if not (numbers := _SIDES.fullmatch(first.text)):
        return None
    below = list(islice((line for line in lines_of(text) if line.number > first.number), 2))
    one, other, lines = numbers[1], numbers[2], [first]
    if not other and below[1:] and (more := _SIDES.fullmatch(below[0].text)) and not more[2]:
        # Under the side of a square board, a row such as `110` only looks like a number.
        is_row = len(more[1]) == int(one) and not more[1].strip("01")
        other, lines = (None, lines) if is_row else (more[1], [first, below[0]])
    sides = int(one), int(other or one)
    return StatedSize(sides, lines) if below and sides != (1, 1) else None


def without_size(text: str, size: StatedSize) -> str:
    """The text with the size turned into comments, so that other lines keep their numbers."""
    first, last = size.lines[0].number, size.lines[-1].number
    cells = text[start_of_line(text, last + 1) :]
    if re.search(r"[-._]", cells):  # Where dead cells are drawn, a blank line here is only a gap.
        gap = len(cells) - len(cells.lstrip("\n"))
        last, cells = last + gap, cells[gap:]
    return text[: start_of_line(text, first)] + "!\n" * (last - first + 1) + cells


def require_size(size: StatedSize, found: Box, *, may_be_trimmed: bool) -> None:
    """Refuse cells that contradict the size. A picture may leave off dead cells at its ends."""
    if size.is_that_of(found):
        return
    problem = "the size is given as {} by {}".format(*size.sides)
    problem += f", but the cells below it have {found.rows} rows and {found.cols} columns"
    small, large = sorted(size.sides)
    if not may_be_trimmed or min(found[2:]) > small or max(found[2:]) > large:
        raise size.lines[0].error(problem)
    note(problem)
