"""`Clip`, frames that are ready to be drawn."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from conway._frame import Frame


class Clip(NamedTuple):
    """Frames of one size and rate."""

    fps: Fraction
    size: tuple[int, int]
    shots: tuple[int, ...] | None
    """How many frames each of its shots has; `None` if it ends when a generator does."""
    frames: Callable[[], Iterator[Frame]]
    """Draws them all afresh, one at a time."""
    loops: bool = False
    last_generation: int = 0
    cell_pixels: float = math.inf
    """The side of a cell, where it is smallest."""

    @property
    def length(self) -> int | None:
        return None if self.shots is None else sum(self.shots)
