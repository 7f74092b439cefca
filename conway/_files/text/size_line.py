"""The size that many programs write above their cells, on one line or on two."""

import re
from itertools import islice
from typing import NamedTuple

from conway._errors import note
from conway._files.text.lines import Line, lines_of, start_of_line
from conway._world.box import Box, bottom, right

_SIDES = re.compile(
    r"\s*([1-9]\d{0,6})"
    r"(?:(?:\s*[,;xX\u00d7]\s*|\s+)([1-9]\d{0,6})(?:[\s,;]+(\d{1,9}))?)?[\s,;]*"
)


class StatedSize(NamedTuple):
    """Two sides, in either order, and the lines that give them."""

    sides: tuple[int, int]
    lines: list[Line]
    third_number: str | None
    """Some programs write the number of generations after the size."""

    @property
    def could_be_cells(self) -> bool:
        """Whether the lines are also rows of a matrix, as `10` and `2 1 1` are."""
        is_binary = all(re.fullmatch(r"\s*[01]+\s*", line.text) for line in self.lines)
        return is_binary or self.third_number is not None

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
    return StatedSize(sides, lines, numbers[3]) if below and sides != (1, 1) else None


def without_size(text: str, size: StatedSize) -> str:
    """The text with the size turned into comments, so that other lines keep their numbers."""
    first, last = size.lines[0].number, size.lines[-1].number
    cells = text[start_of_line(text, last + 1) :]
    if re.search(r"[-._]", cells):  # Where dead cells are drawn, a blank line here is only a gap.
        gap = len(cells) - len(cells.lstrip("\n"))
        last, cells = last + gap, cells[gap:]
    return text[: start_of_line(text, first)] + "!\n" * (last - first + 1) + cells


def require_size(size: StatedSize, found: Box, live: Box | None, *, is_drawing: bool) -> None:
    """Refuse cells that contradict the size. A drawing may have more or fewer dead cells."""
    if size.is_that_of(found):
        return
    problem = "the size is given as {} by {}".format(*size.sides)
    problem += f", but the cells below it have {found.rows} rows and {found.cols} columns"
    needed = (bottom(live) - found.top, right(live) - found.left) if live else (0, 0)
    if not is_drawing or min(needed) > min(size.sides) or max(needed) > max(size.sides):
        raise size.lines[0].error(problem)
    note(problem)
