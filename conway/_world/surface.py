"""`Surface`, where the cells live: the endless plane, or a board and what lies beyond it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._arrays import CellArray, Integers, Positions
from conway._errors import ConwayError
from conway._world.box import Box, bottom, grown, right

EDGES = ("dead", "wrap", "open", "klein", "cross", "sphere")
_ENDLESS = -(2**61), 2**62
"""The first line and the number of lines of a side with no end."""


class Surface(NamedTuple):
    """A side of 0 is endless, which makes a strip of dead edges and a tube of wrapped ones."""

    edges: str
    rows: int = 0
    cols: int = 0
    shift: tuple[int, int] = 0, 0
    """How far down a cell moves on crossing the right edge, and how far across at the bottom."""
    twists_sides: bool = False
    """Whether a Klein bottle has its twist at the left and right, and not at the top and bottom."""

    @staticmethod
    def sized(edges: str, rows: int, cols: int) -> "Surface":
        """A board of that size with those edges; or the plane, if the edges are open."""
        if edges == PLANE.edges:
            return PLANE
        if 0 in (rows, cols):
            raise ConwayError("a bounded board needs at least one row and one column")
        return Surface(edges, rows, cols).checked()

    def checked(self) -> "Surface":
        _limits.check_area(self.rows, self.cols)
        self.require_shape()
        return self

    def require_shape(self) -> None:
        if self.edges == "sphere" and self.rows != self.cols:
            raise ConwayError(f"a sphere needs a square board, not {self.rows}x{self.cols}")

    @property
    def is_open(self) -> bool:
        return self.edges == PLANE.edges

    @property
    def wraps(self) -> bool:
        return self.edges == "wrap"

    @property
    def is_plain(self) -> bool:
        """Whether it is the plane, a board with dead edges, or a torus with no shift."""
        is_straight = self.edges in ("dead", "wrap") and self.shift == (0, 0)
        return self.is_open or (is_straight and self.box is not None)

    @property
    def box(self) -> Box | None:
        """The whole board, or `None` if it is endless in any direction."""
        return Box(0, 0, self.rows, self.cols) if self.rows and self.cols else None

    @property
    def around(self) -> int:
        """The bounded side of a tube or a strip."""
        return self.rows or self.cols

    @property
    def limits(self) -> Box:
        """All of it, as a box that reaches past every position where it is endless."""
        (top, rows), (left, cols) = ((0, n) if n else _ENDLESS for n in (self.rows, self.cols))
        return Box(top, left, rows, cols)

    def spanned(self, box: Box) -> Box:
        """The box, made to span the surface wherever that is bounded."""
        top, rows = (0, self.rows) if self.rows else (box.top, box.rows)
        left, cols = (0, self.cols) if self.cols else (box.left, box.cols)
        return Box(top, left, rows, cols)

    def wrapped(self, cell: tuple[int, int]) -> tuple[int, int]:
        """The cell that lies at a place, which on a torus or a tube may be beyond a side."""
        row, col = cell
        if not self.wraps:
            return cell
        return row % self.rows if self.rows else row, col % self.cols if self.cols else col

    def transposed(self) -> "Surface":
        twists_sides = self.edges == "klein" and not self.twists_sides
        return Surface(self.edges, self.cols, self.rows, self.shift[::-1], twists_sides)

    def bordered(self, window: Callable[[Box], CellArray], box: Box, width: int = 1) -> CellArray:
        """The cells of `box` inside a border of their neighbours, also those beyond a side."""
        around, limits = grown(box, width), self.limits
        cells = window(around)
        if self.edges in ("open", "dead"):
            return cells
        rows, cols = np.arange(around.top, bottom(around)), np.arange(around.left, right(around))
        beyond_rows = (rows < limits.top) | (rows >= bottom(limits))
        beyond_cols = (cols < limits.left) | (cols >= right(limits))
        for down, across in (
            *((rows[beyond_rows & side], cols) for side in (rows < 0, rows >= 0)),
            *((rows[~beyond_rows], cols[beyond_cols & side]) for side in (cols < 0, cols >= 0)),
        ):
            if len(down) and len(across):
                from_rows, from_cols = self.seen_at(*np.meshgrid(down, across, indexing="ij"))
                top, left = int(from_rows.min()), int(from_cols.min())
                source = window(
                    Box(top, left, int(np.ptp(from_rows)) + 1, int(np.ptp(from_cols)) + 1)
                )
                places = np.ix_(down - around.top, across - around.left)
                cells[places] = source[from_rows - top, from_cols - left]
        return cells

    def seen_at(self, rows: Integers, cols: Integers) -> Positions:
        """For places beyond the sides, the cells that are seen there."""
        if self.edges == "sphere":  # The top is joined to the left, and the bottom to the right.
            down, across = rows.clip(0, self.rows - 1), cols.clip(0, self.cols - 1)
            is_corner = (down != rows) & (across != cols)
            return np.where(is_corner, down, across), np.where(is_corner, across, down)
        laps_down = rows // self.rows if self.rows else 0 * rows
        laps_across = cols // self.cols if self.cols else 0 * cols
        is_klein = self.edges == "klein"
        if self.edges == "cross" or (is_klein and self.twists_sides):
            rows = np.where(laps_across % 2, -1 - self.shift[0] - rows, rows)
        if self.edges == "cross" or (is_klein and not self.twists_sides):
            cols = np.where(laps_down % 2, -1 - self.shift[1] - cols, cols)
        if self.wraps:
            rows, cols = rows + self.shift[0] * laps_across, cols + self.shift[1] * laps_down
        return rows % self.rows if self.rows else rows, cols % self.cols if self.cols else cols


PLANE = Surface("open")
