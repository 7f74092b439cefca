"""`Surface`, where the cells live: the endless plane, or a board and what lies beyond it."""

from collections.abc import Callable
from typing import NamedTuple

from conway import _limits
from conway._arrays import CellArray
from conway._errors import ConwayError
from conway._world.box import Box, grown, moved

EDGES = ("dead", "wrap", "open")


class Surface(NamedTuple):
    """A side of 0 is endless."""

    edges: str
    rows: int = 0
    cols: int = 0
    unsupported: str | None = None
    """The name of the surface, if it is one that we do not run."""

    @staticmethod
    def sized(edges: str, rows: int, cols: int) -> "Surface":
        """A board of that size with those edges; or the plane, if the edges are open."""
        if edges == PLANE.edges:
            return PLANE
        if 0 in (rows, cols):
            raise ConwayError("a bounded board needs at least one row and one column")
        _limits.check_area(rows, cols)
        return Surface(edges, rows, cols)

    @property
    def is_open(self) -> bool:
        return self.edges == PLANE.edges

    @property
    def wraps(self) -> bool:
        return self.edges == "wrap"

    @property
    def box(self) -> Box | None:
        """The whole board, or `None` on the plane."""
        return None if self.is_open else Box(0, 0, self.rows, self.cols)

    def bordered(self, window: Callable[[Box], CellArray], box: Box) -> CellArray:
        """The cells of `box` inside a border of their neighbours, also those beyond a side."""
        around = grown(box, 1)
        cells = window(around)
        if self.wraps:
            for down in (-self.rows, 0, self.rows):
                for across in (-self.cols, 0, self.cols):
                    cells |= window(moved(around, down, across))
        return cells

    def require_support(self) -> None:
        if self.unsupported:
            raise ConwayError(f"the grid is {self.unsupported}, which is not supported")


PLANE = Surface("open")
