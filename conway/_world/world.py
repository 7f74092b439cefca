"""What is inside a `Board`, and the operations that rearrange it."""

from dataclasses import replace
from typing import NamedTuple

from conway import _limits
from conway._checks import one_of, whole_numbers
from conway._errors import ConwayError, OptionError, excerpt
from conway._rules.parsing import LIFE, Rule, parse_rule
from conway._world.box import Box, bottom, contains, moved, right, union
from conway._world.cells import Cells, bounds_of, inside, joined, on_plane, positions_of
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane
from conway._world.engines.words import Positions
from conway._world.surface import EDGES, golly_offset, split_rule

CENTER = ("center", "centre")


class State(NamedTuple):
    cells: Cells
    extent: Box
    rule: Rule
    edges: str
    generation: int = 0

    @staticmethod
    def new(grid: Grid, rule: str, edges: str) -> "State":
        return State(grid, grid.box, parse_rule(LIFE), "dead").governed(rule, edges)

    @staticmethod
    def of(positions: Positions, extent: Box, rule: Rule, edges: str, generation: int) -> "State":
        _require_runnable(rule, edges, extent)
        fits = edges != "open" and contains(extent, bounds_of(positions))
        cells = _grid(positions, extent, edges) if fits else Plane.of(positions)
        return State(cells, extent, rule, edges, generation)

    @property
    def running(self) -> Cells:
        """The cells that take part in the run.

        A file can put cells outside its own grid. They are kept, on a `Plane`, so that converting
        the file loses nothing; but as in Golly they have no effect, and are gone after one step.
        """
        if self.edges == "open" or isinstance(self.cells, Grid):
            return self.cells
        return _grid(inside(positions_of(self.cells), self.extent), self.extent, self.edges)

    @property
    def whole(self) -> Box:
        return union(self.extent, self.cells.bounds) if self.edges == "open" else self.extent

    def governed(self, rule_text: str, edges: str) -> "State":
        """The same cells under another rule and edges. A grid suffix on the rule has its way."""
        if not isinstance(rule_text, str):
            raise OptionError(f"rule must be text such as 'B3/S23', not {excerpt(rule_text)}")
        rule_text, grid = split_rule(rule_text)
        rule, edges = parse_rule(rule_text), one_of(edges, "edges", EDGES)
        if grid:
            grid.require_support()
            down, across = golly_offset(self.whole, grid, positioned=False)
            blank = State.new(Grid.empty(grid.rows, grid.cols, wrap=False), rule_text, grid.edges)
            placed = blank.with_guest(self, (self.extent.top + down, self.extent.left + across))
            return placed._replace(generation=self.generation)
        _require_runnable(rule, edges, self.whole)
        if edges == "open":
            return self._replace(cells=on_plane(self.cells), rule=rule, edges=edges)
        if isinstance(self.cells, Grid):
            cells = replace(self.cells, wrap=edges == "wrap")
            return self._replace(cells=cells, rule=rule, edges=edges)
        top, left, rows, cols = self.whole
        down_from, across_from = positions_of(self.cells)
        positions = down_from - top, across_from - left
        return State.of(positions, Box(0, 0, rows, cols), rule, edges, self.generation)

    def with_guest(self, guest: "State", at: object) -> "State":
        down, across = self._offset(guest, at)
        rows, cols = positions_of(guest.cells)
        added = rows + down, cols + across
        host = self.running
        if isinstance(host, Grid):
            _require_fit(bounds_of(added), self.extent)
            return self._replace(cells=host.with_cells(added))
        return self._replace(
            cells=Plane.of(joined([positions_of(host), added])),
            extent=union(self.extent, moved(guest.extent, down, across)),
        )

    def transformed(self, flips: tuple[int, ...], *, transpose: bool) -> "State":
        """Mirrored along the given axes, then transposed. The extent keeps its top-left corner."""
        top, left, height, width = self.extent
        rows, cols = positions_of(self.cells)
        rows = height - 1 - (rows - top) if 0 in flips else rows - top
        cols = width - 1 - (cols - left) if 1 in flips else cols - left
        if transpose:
            rows, cols, height, width = cols, rows, width, height
        extent = Box(top, left, height, width)
        return State.of((rows + top, cols + left), extent, self.rule, self.edges, self.generation)

    def _offset(self, guest: "State", at: object) -> tuple[int, int]:
        if at is None:
            return 0, 0
        if isinstance(at, str) and at.lower() in CENTER:
            live, room = guest.cells.bounds or guest.extent, self.extent
            return (
                room.top + (room.rows - live.rows) // 2 - live.top,
                room.left + (room.cols - live.cols) // 2 - live.left,
            )
        row, col = whole_numbers(at, 2, "a position", "ROW,COL or center")
        _limits.check_positions(row, col)
        return row - guest.extent.top, col - guest.extent.left


def _grid(positions: Positions, extent: Box, edges: str) -> Grid:
    return Grid.empty(extent.rows, extent.cols, wrap=edges == "wrap").with_cells(positions)


def _require_runnable(rule: Rule, edges: str, extent: Box) -> None:
    if edges != "open":
        if 0 in (extent.rows, extent.cols):
            raise ConwayError("a bounded board needs at least one row and one column")
        _limits.check_area(extent.rows, extent.cols)
    elif 0 in rule.birth:
        raise ConwayError(
            f"the B0 rule {rule} would fill the unbounded plane; it needs a bounded board"
        )


def _require_fit(live: Box | None, board: Box) -> None:
    if live is None or contains(board, live):
        return
    if live.top < 0 or live.left < 0:
        needs = f"{live.rows}x{live.cols}, and no live cell above or left of (0,0)"
    else:
        needs = f"{bottom(live)}x{right(live)}"
    raise ConwayError(
        f"the pattern does not fit the {board.rows}x{board.cols} board: with its live cells "
        f"from ({live.top},{live.left}) it needs a board of at least {needs}, or another position"
    )
