"""`World`, one generation of a pattern with all that is needed to run it."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from conway import _limits
from conway._arguments import whole_numbers
from conway._errors import ConwayError
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._world.advancing import advance, with_neighbours
from conway._world.box import Box, bottom, contains, moved, right, union
from conway._world.cells import Cells
from conway._world.golly_grids import golly_offset
from conway._world.positions import concatenated
from conway._world.sets import (
    both,
    confined,
    cropped,
    either,
    from_positions,
    mirrored,
    shifted,
    without,
)
from conway._world.surface import PLANE, Surface

BOUNDARY = 6
"""The state of a wall in a History or Super file."""
_MOST_STEPS_AMONG_WALLS = 100_000
CENTER = ("center", "centre")


class Marks(NamedTuple):
    """The cells of a History or Super file, in all its states. The odd states are alive."""

    states: Cells
    suffix: str
    """`History` or `Super`, which follows the rule's name in the file."""
    walls: Cells | None
    """The boundary cells. They are never alive, and a live cell beside one dies."""


class World(NamedTuple):
    """Cells on a surface, under a rule. It is what a public `Board` holds."""

    cells: Cells
    extent: Box
    """The declared box, dead margins included. On a bounded board, the board."""
    rule: Rule = CONWAY
    surface: Surface = PLANE
    generation: int = 0
    marks: Marks | None = None

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def bounds(self) -> Box | None:
        return self.cells.bounds

    @property
    def whole(self) -> Box:
        """The bounded board; or, with no bounds, the extent and all live cells."""
        return self.surface.box or union(self.extent, self.bounds)

    @property
    def running(self) -> Cells:
        """The cells that take part in the run.

        A file can put cells outside its own grid. They are kept, so that converting the file
        loses nothing; but as in Golly they have no effect, and are gone after one step.
        """
        return confined(self.cells, self.surface)

    @property
    def has_walls(self) -> bool:
        """Whether a History file's boundary cells make the run differ from that of its rule."""
        return self.marks is not None and self.marks.walls is not None

    def step(self, generations: int = 1) -> "World":
        """The world that many generations later."""
        if not generations:
            return self
        _, extent, rule, surface, generation, marks = self
        if self.has_walls:
            cells = self._stepped_among_walls(generations)
        else:
            cells = advance(self.running, rule, generations, surface, generation)
        return World(cells, extent, rule, surface, generation + generations, marks)

    def on(self, surface: Surface, rule: Rule) -> "World":
        """The same cells, where they are, on another surface and under another rule."""
        _require_runnable(self.cells, rule, surface.checked())
        fits = contains(surface.limits, self.bounds)
        cells = confined(self.cells, surface) if fits else self.cells
        return self._replace(
            cells=cells, extent=surface.spanned(self.extent), rule=rule, surface=surface
        )

    def under(self, rule: Rule, edges: str) -> "World":
        """The same cells under another rule and edges. The plane closes around `whole`."""
        if edges == self.surface.edges:
            return self.on(self.surface, rule)
        top, left, rows, cols = self.whole
        surface = Surface.sized(edges, rows, cols)
        return (self if surface.is_open else self.moved(-top, -left)).on(surface, rule)

    def on_grid(self, rule: Rule, grid: Surface) -> "World":
        """The same cells on a grid that a rule's suffix names, where Golly would put them."""
        placed = self.moved(*golly_offset(self.whole, grid, positioned=False))
        _require_fit(placed.bounds, grid)
        return placed.on(grid, rule)

    def moved(self, down: int, across: int) -> "World":
        """The cells and their extent, moved on the plane."""
        if not (down or across):
            return self
        world = self._mapped(lambda cells: shifted(cells, down, across))
        return world._replace(extent=moved(self.extent, down, across), surface=PLANE)

    def with_pattern(self, pattern: "World", at: object) -> "World":
        """This world with the live cells of `pattern` added. `at` is as in `Board.place`."""
        added = pattern.moved(*self._offset(pattern, at))
        _require_fit(added.bounds, self.surface)
        _require_runnable(added.cells, self.rule, self.surface)
        cells = confined(added.cells, self.surface)
        if self.population:
            cells = confined(either(self.running, cells), self.surface)
        marks = self.marks or added.marks
        if self.marks and added.marks:
            walls = [each for each in (self.marks.walls, added.marks.walls) if each is not None]
            marks = Marks(
                either(self.marks.states, added.marks.states),
                max(self.marks.suffix, added.marks.suffix),  # Super has every state of History.
                reduce(either, walls) if walls else None,
            )
        extent = self.surface.spanned(union(self.extent, added.extent))
        return self._replace(cells=cells, extent=extent, marks=marks)

    def cropped(self, box: Box) -> "World":
        """Only the cells inside `box`, where they are. On the plane, the box is the new extent."""
        world = self._mapped(lambda cells: cropped(cells, box))
        return world._replace(extent=box).on(self.surface, self.rule)

    def transformed(self, flips: tuple[int, ...], *, transpose: bool) -> "World":
        """Mirrored along the given axes, then transposed. The extent keeps its top-left corner."""
        (top, left, height, width), surface = self.extent, self.surface
        world = self._mapped(lambda cells: mirrored(cells, self.extent, flips, transpose=transpose))
        if surface.wraps and any(surface.shift) and len(set(flips)) == 1:
            down, across = surface.shift
            surface = surface._replace(shift=(-down % height, -across % width))
        if transpose:
            height, width, surface = width, height, surface.transposed()
        world = world._replace(extent=Box(top, left, height, width))
        if transpose and not surface.is_open:  # The side of a tube begins at 0, and must still.
            world = world.moved(left - top, top - left)
        return world.on(surface, self.rule)

    def turned(self, turns: int) -> "World":
        """Turned anticlockwise by that many quarter turns."""
        flips = ((), (1,), (0, 1), (0,))[turns % 4]
        return self.transformed(flips, transpose=turns % 2 == 1)

    def _stepped_among_walls(self, generations: int) -> Cells:
        assert self.marks is not None
        assert self.marks.walls is not None
        if generations > _MOST_STEPS_AMONG_WALLS:
            raise ConwayError(
                "a pattern with boundary cells is run through every generation, so it can jump "
                f"{_MOST_STEPS_AMONG_WALLS:,} at most; convert it to .cells to leave them out"
            )
        cells, walls = self.running, confined(self.marks.walls, self.surface)
        beside = with_neighbours(walls, self.surface)
        for generation in range(self.generation, self.generation + generations):
            later = advance(cells, self.rule, 1, self.surface, generation)
            cells = confined(without(later, either(walls, both(cells, beside))), self.surface)
        return cells

    def _mapped(self, change: Callable[[Cells], Cells]) -> "World":
        if marks := self.marks:
            marks = Marks(change(marks.states), marks.suffix, marks.walls and change(marks.walls))
        return self._replace(cells=change(self.cells), marks=marks)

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
    return board_world(from_positions(concatenated([]), Surface("dead", rows, cols)), rows, cols)


def _require_runnable(cells: Cells, rule: Rule, surface: Surface) -> None:
    if cells.highest_state >= rule.states:
        kind = "two-state" if rule.states == 2 else f"{rule.states}-state"
        raise ConwayError(f"a cell is in state {cells.highest_state}, and {rule} is a {kind} rule")
    if not surface.box and rule.wakes_empty_space:
        rule.without_a_background()  # It says so if there is no such form of it.
    if rule.reach > 1 and (surface.edges not in ("open", "dead", "wrap") or any(surface.shift)):
        raise ConwayError("a Larger than Life rule runs with dead or plainly wrapped edges only")


def _require_fit(live: Box | None, surface: Surface) -> None:
    if live is None or contains(surface.limits, live):
        return
    size = "x".join(str(side or "endless") for side in (surface.rows, surface.cols))
    if live.top < 0 or live.left < 0:
        needs = f"{live.rows}x{live.cols}, and no live cell above or left of (0,0)"
    else:
        needs = f"{bottom(live)}x{right(live)}"
    raise ConwayError(
        f"the pattern does not fit the {size} board: with its live cells "
        f"from ({live.top},{live.left}) it needs a board of at least {needs}, or another position"
    )
