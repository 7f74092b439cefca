"""The cue sheet, a table that says what every frame of a film shows."""

from fractions import Fraction
from typing import NamedTuple

HEADER = "frame,seconds,shot,generation,top,left,rows,cols\n"


class Cue(NamedTuple):
    """What one frame shows."""

    shot: int
    """It counts from 1."""
    line: int
    """The line of the script that asked for the shot, or 0."""
    generation: int | None = None
    """A title card has none."""
    view: tuple[Fraction, ...] | None = None
    """The top, left, rows and columns of the view, in cells. A line-up has none either."""
    is_fading: bool = False
    """Whether it is part-way through a fade from one generation to the next."""


def row_of(frame: int, fps: Fraction, cue: Cue) -> str:
    view = [decimal(number, 2) for number in cue.view] if cue.view else [""] * 4
    generation = "" if cue.generation is None else cue.generation
    return ",".join(map(str, [frame, decimal(frame / fps, 3), cue.shot, generation, *view])) + "\n"


def decimal(number: Fraction, places: int) -> str:
    """The number with that many decimal places. A float would round the position of a far cell."""
    rounded = round(number * 10**places)
    whole, part = divmod(abs(rounded), 10**places)
    return f"{'-' * (rounded < 0)}{whole}.{part:0{places}}"
