"""`World`, one generation of a pattern with all that is needed to run it."""

from typing import NamedTuple

from conway import _limits
from conway._checks import whole_numbers
from conway._errors import ConwayError
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._world.advancing import advance
from conway._world.box import Box, bottom, contains, moved, right, union
from conway._world.cells import Cells
from conway._world.golly_grids import golly_offset
from conway._world.positions import joined
from conway._world.sets import confined, cropped, either, from_positions, mirrored, shifted
from conway._world.surface import PLANE, Surface

CENTER = ("center", "centre")


class World(NamedTuple):
    """Cells on a surface, under a rule. It is what a public `Board` holds."""

    cells: Cells
    extent: Box
    """The declared box, dead margins included. On a bounded board, the board."""
    rule: Rule = CONWAY
    surface: Surface = PLANE
    generation: int = 0

    @staticmethod
    def of(
        cells: Cells,
        extent: Box,
        rule: Rule = CONWAY,
        surface: Surface = PLANE,
        generation: int = 0,
    ) -> "World":
        """The world of these cells, which are stored afresh if the surface needs that."""
        _require_runnable(rule, surface)
        if surface.box is None or contains(surface.box, cells.bounds):
            cells = confined(cells, surface)
        return World(cells, extent, rule, surface, generation)

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def bounds(self) -> Box | None:
        return self.cells.bounds

    @property
    def whole(self) -> Box:
        """The bounded board; or, on the plane, the extent and all live cells."""
        return self.surface.box or union(self.extent, self.bounds)

    @property
    def running(self) -> Cells:
        """The cells that take part in the run.

        A file can put cells outside its own grid. They are kept, so that converting the file
        loses nothing; but as in Golly they have no effect, and are gone after one step.
        """
        return confined(self.cells, self.surface)

    def step(self, generations: int = 1) -> "World":
        """The world that many generations later."""
        if not generations:
            return self
        cells = advance(self.running, self.rule, generations, self.surface)
        return World(cells, self.extent, self.rule, self.surface, self.generation + generations)

    def under(self, rule: Rule, edges: str) -> "World":
        """The same cells under another rule and edges. The plane closes around `whole`."""
        top, left, rows, cols = self.whole
        surface = Surface.sized(edges, rows, cols)
        _require_runnable(rule, surface)
        if surface.is_open:
            return self._replace(cells=confined(self.cells, PLANE), rule=rule, surface=surface)
        if not self.surface.is_open:
            return self._replace(rule=rule, surface=surface)
        cells = shifted(self.cells, -top, -left)
        return World.of(cells, Box(0, 0, rows, cols), rule, surface, self.generation)

    def on_grid(self, rule: Rule, grid: Surface) -> "World":
        """The same cells on a grid that a rule's suffix names, where Golly would put them."""
        grid.require_support()
        down, across = golly_offset(self.whole, grid, positioned=False)
        blank = blank_world(grid.rows, grid.cols).under(rule, grid.edges)
        placed = blank.with_pattern(self, (self.extent.top + down, self.extent.left + across))
        return placed._replace(generation=self.generation)

    def with_pattern(self, pattern: "World", at: object) -> "World":
        """This world with the live cells of `pattern` added. `at` is as in `Board.place`."""
        down, across = self._offset(pattern, at)
        added, extent = shifted(pattern.cells, down, across), self.extent
        if self.surface.is_open:
            extent = union(extent, moved(pattern.extent, down, across))
        else:
            _require_fit(added.bounds, extent)
        cells = confined(added, self.surface)
        if self.population:
            cells = confined(either(self.running, cells), self.surface)
        return self._replace(cells=cells, extent=extent)

    def cropped(self, box: Box) -> "World":
        """Only the cells inside `box`, where they are. On the plane, the box is the new extent."""
        extent = box if self.surface.is_open else self.extent
        return World.of(cropped(self.cells, box), extent, self.rule, self.surface, self.generation)

    def transformed(self, flips: tuple[int, ...], *, transpose: bool) -> "World":
        """Mirrored along the given axes, then transposed. The extent keeps its top-left corner."""
        cells = mirrored(self.cells, self.extent, flips, transpose=transpose)
        top, left, height, width = self.extent
        if transpose:
            height, width = width, height
        surface = Surface.sized(self.surface.edges, height, width)
        return World.of(cells, Box(top, left, height, width), self.rule, surface, self.generation)

    def turned(self, turns: int) -> "World":
        """Turned anticlockwise by that many quarter turns."""
        flips = ((), (1,), (0, 1), (0,))[turns % 4]
        return self.transformed(flips, transpose=turns % 2 == 1)

    def _offset(self, pattern: "World", at: object) -> tuple[int, int]:
        if at is None:
            return 0, 0
        if isinstance(at, str) and at.lower() in CENTER:
            live, room = pattern.cells.bounds or pattern.extent, self.extent
            return (
                room.top + (room.rows - live.rows) // 2 - live.top,
                room.left + (room.cols - live.cols) // 2 - live.left,
            )
        row, col = whole_numbers(at, 2, "a position", "ROW,COL or center")
        _limits.check_positions(row, col)
        return row - pattern.extent.top, col - pattern.extent.left


def board_world(cells: Cells, rows: int, cols: int) -> World:
    """Cells that lie within a board of that size, under Conway's rule and with dead edges."""
    surface = Surface("dead", rows, cols)
    return World(cells, Box(0, 0, rows, cols), CONWAY, surface)


def blank_world(rows: int, cols: int) -> World:
    """The same, with no live cell."""
    return board_world(from_positions(joined([]), Surface("dead", rows, cols)), rows, cols)


def _require_runnable(rule: Rule, surface: Surface) -> None:
    if surface.is_open and rule.wakes_empty_space:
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
