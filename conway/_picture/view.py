"""Which cell each pixel shows."""

import math
from fractions import Fraction
from typing import NamedTuple

from conway._world.box import Box


class Axis(NamedTuple):
    """The rows, or the columns, of a picture that is `pixels` long.

    It counts from a whole-number anchor, since a float could not place a cell that is far away.
    """

    anchor: int
    """The cell in which the picture begins."""
    origin: float
    """How far into that cell it begins, in pixels."""
    scale: float
    """Pixels to a cell."""
    pixels: int

    @staticmethod
    def around(centre: Fraction, scale: float, pixels: int, *, snapped: bool) -> "Axis":
        """The axis with `centre` in its middle. `snapped` moves it to a whole pixel."""
        start = centre * Fraction(scale) - Fraction(pixels, 2)
        if snapped:  # The bias keeps exact halves from rounding both ways.
            start = Fraction(math.floor(start + Fraction(501, 1000)))
        anchor, origin = divmod(start, Fraction(scale))
        return Axis(anchor, float(origin), scale, pixels)

    @property
    def centre(self) -> Fraction:
        middle = Fraction(self.origin) + Fraction(self.pixels, 2)
        return self.anchor + middle / Fraction(self.scale)

    @property
    def length(self) -> int:
        """How many cells are in the picture, also in part."""
        return max(math.ceil((self.origin + self.pixels) / self.scale - 1e-9), 1)

    def in_blocks(self, level: int) -> "Axis":
        """The same stretch, counted in blocks of 2**level cells."""
        block, cells = divmod(self.anchor, 1 << level)
        return Axis(block, self.origin + cells * self.scale, self.scale * 2**level, self.pixels)

    def pixel_at(self, cell: int) -> float:
        """Where a cell begins."""
        return (cell - self.anchor) * self.scale - self.origin

    def cell_at(self, pixel: float) -> int:
        return self.anchor + math.floor((pixel + self.origin) / self.scale)

    def part(self, start: int, stop: int) -> "Axis":
        """The axis of just those pixels, which may also lie beyond its ends."""
        skipped, origin = divmod(self.origin + start, self.scale)
        return Axis(self.anchor + int(skipped), origin, self.scale, stop - start)


class View(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def scale(self) -> float:
        return self.rows.scale

    @property
    def box(self) -> Box:
        """The cells that can be seen, also in part."""
        return Box(self.rows.anchor, self.cols.anchor, self.rows.length, self.cols.length)

    @property
    def exact_box(self) -> tuple[Fraction, ...]:
        """The top, left, rows and columns of what is seen, with the parts of cells at its sides."""
        rows, cols = (Fraction(axis.pixels) / Fraction(self.scale) for axis in self)
        return self.rows.centre - rows / 2, self.cols.centre - cols / 2, rows, cols

    def in_blocks(self, level: int) -> "View":
        return View(self.rows.in_blocks(level), self.cols.in_blocks(level))
