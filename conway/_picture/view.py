"""Which cell each pixel shows."""

import math
from typing import NamedTuple

import numpy as np

from conway._arrays import Integers
from conway._world.box import Box


class Axis(NamedTuple):
    """The rows, or the columns, of a picture that is `pixels` long."""

    origin: float
    """How far the picture's first pixel is from the start of cell 0, in pixels."""
    scale: float
    """Pixels to a cell."""
    pixels: int

    @staticmethod
    def around(centre: float, scale: float, pixels: int) -> "Axis":
        origin = centre * scale - pixels / 2
        # Whole pixels keep cells crisp. The bias keeps exact halves from rounding both ways.
        return Axis(math.floor(origin + 0.501) if scale >= 1 else origin, scale, pixels)

    def cells(self) -> Integers:
        """The cell under each pixel."""
        middles = np.arange(self.pixels) + (self.origin + 0.5)
        return np.floor(middles / self.scale).astype(np.int64)

    def pixels_of(self, cells: Integers) -> Integers:
        """The pixel under the middle of each cell."""
        return np.floor((cells + 0.5) * self.scale - self.origin + 1e-6).astype(np.int64)

    def pixels_from(self, cells: Integers) -> Integers:
        """The first pixel of each cell."""
        return np.ceil(cells * self.scale - self.origin - 0.5).astype(np.int64)

    def span(self) -> tuple[int, int]:
        """The first cell in the picture, and how many there are."""
        first = math.floor(self.origin / self.scale)
        return first, math.ceil((self.origin + self.pixels) / self.scale) - first


class View(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def box(self) -> Box:
        """The cells that can be seen, also in part."""
        (top, rows), (left, cols) = self.rows.span(), self.cols.span()
        return Box(top, left, rows, cols)
