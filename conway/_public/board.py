"""`Board`, the immutable value that stands for a pattern and for a world alike."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from conway import _limits
from conway._arrays import CellArray
from conway._checks import generations, number_between, one_of, whole_number, whole_numbers
from conway._errors import OptionError, excerpt, note, notes_silenced
from conway._files.remarks import NO_REMARKS, Remarks
from conway._film.plan import plan_film
from conway._film.recipe import movie_recipe
from conway._film.render import frames
from conway._output.png import png_bytes
from conway._rules.parsing import LIFE, users_rule
from conway._rules.rule import Rule
from conway._world.box import Box
from conway._world.dense import array_world, random_world
from conway._world.golly_grids import split_rule
from conway._world.neighbours import as_cells
from conway._world.run import Run
from conway._world.sets import same
from conway._world.surface import EDGES, Surface
from conway._world.text_picture import text_picture
from conway._world.world import World, blank_world


class _Unsaid(str):
    """A default, which a grid named in the rule may replace without a note."""


_DEAD: str = _Unsaid("dead")
_NOTEBOOK_SIZE = 0.55
"""A board in a notebook has this share of the size of its film."""


class Board:
    """Live cells under a rule, within some edges or none. A board never changes."""

    __slots__ = ("_name", "_remarks", "_world")
    _world: World
    _name: str
    _remarks: Remarks

    def __init__(self, cells: ArrayLike, *, rule: str = LIFE, edges: str = _DEAD) -> None:
        """A board from a 2-D array of states, such as 0 and 1, whose first cell is at (0,0)."""
        chosen = _rule(rule)
        self._world = _under(array_world(as_cells(cells, chosen.rule.states)), chosen, edges)

    @staticmethod
    def empty(rows: int, cols: int, *, rule: str = LIFE, edges: str = _DEAD) -> "Board":
        """A board with no live cells."""
        return _sized(blank_world(*_size(rows, cols)), _rule(rule), edges)

    @staticmethod
    def random(
        rows: int,
        cols: int,
        *,
        density: float = 0.5,
        seed: int | None = None,
        rule: str = LIFE,
        edges: str = _DEAD,
    ) -> "Board":
        """Each cell is alive with probability `density`. A seed always gives the same board."""
        density = number_between(density, "density", 0, 1)
        seed = None if seed is None else whole_number(seed, "seed", 0)
        chosen = _rule(rule)
        return _sized(random_world(*_size(rows, cols), density, seed, chosen.rule), chosen, edges)

    @property
    def rule(self) -> str:
        """The rule in its canonical form, such as `B3/S23`."""
        return str(self._world.rule)

    @property
    def states(self) -> int:
        """How many states a cell can be in under the rule. All but state 0 count as alive."""
        return self._world.rule.states

    @property
    def edges(self) -> str:
        return self._world.surface.edges

    @property
    def generation(self) -> int:
        return self._world.generation

    @property
    def population(self) -> int:
        return self._world.cells.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box around the live cells, or `None` if there are none."""
        return self._world.cells.bounds

    @property
    def extent(self) -> Box:
        """The declared box, dead margins included."""
        return self._world.extent

    def to_array(self, box: Box | None = None) -> CellArray:
        """A fresh array of `box`; by default of the extent and, if open, of all live cells too."""
        box = _box(self._world.whole if box is None else box)
        _limits.check_area(box.rows, box.cols, "array")
        return self._world.cells.window(box)

    def step(self, n: int = 1) -> "Board":
        """The board `n` generations later."""
        return board_of(self._world.step(generations(n, "the number of generations")))

    def run(self, *, step: int = 1) -> Iterator["Board"]:
        """This board, then one every `step` generations, without end."""
        return _run(self, generations(step, "step", 1))

    def place(self, other: "Board", *, at: tuple[int, int] | str | None = None) -> "Board":
        """Add the live cells of `other`, with the top-left cell of its extent at (row, col).

        `"center"` centres its live cells, and `None` leaves them where they are.
        """
        return board_of(self._world.with_pattern(world_of(other), at))

    def rotate(self, turns: int = 1) -> "Board":
        """Turned anticlockwise by quarter turns, as by `numpy.rot90`."""
        return board_of(self._world.turned(whole_number(turns, "turns")))

    def flip(self, axis: int | tuple[int, ...] | None = None) -> "Board":
        """Mirrored as by `numpy.flip`: 0 is upside down, 1 is left to right, `None` is both."""
        axes = (0, 1) if axis is None else axis if isinstance(axis, tuple) else (axis,)
        if any(each not in (0, 1, -1, -2) for each in axes):
            raise OptionError(f"axis must be 0, 1 or None, not {excerpt(axis)}")
        return board_of(self._world.transformed(tuple(a % 2 for a in axes), transpose=False))

    def crop(self, box: Box) -> "Board":
        """Only the cells inside `box`, where they are."""
        return board_of(self._world.cropped(_box(box)))

    def replace(self, *, rule: str | None = None, edges: str | None = None) -> "Board":
        """The same cells under another rule or edges. An open board closes around `to_array()`."""
        edges = _Unsaid(self.edges) if edges is None else edges
        chosen = _ChosenRule(self._world.rule, None, self.rule) if rule is None else _rule(rule)
        return board_of(_under(self._world, chosen, edges))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board's cells are packed, so an array of them is always a copy")
        return np.asarray(self.to_array(), dtype)

    def _repr_png_(self) -> bytes:
        """The board as a picture, for a notebook."""
        with notes_silenced():
            recipe = movie_recipe(partial(Run, self._world), {"iterations": 1})
            frame = next(frames(plan_film(recipe, _NOTEBOOK_SIZE)))
        return png_bytes(frame)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._setting() == other._setting() and same(self._world.cells, other._world.cells)

    def __hash__(self) -> int:
        return hash((self._setting(), self.population, self.bounds))

    def __repr__(self) -> str:
        board = self._world.surface.box
        where = f"{board.rows} x {board.cols}, {self.edges}" if board else self.edges
        title = (
            f"Board: {where} edges, {self.rule}, "
            f"generation {self.generation}, population {self.population}"
        )
        return "\n".join([title, *text_picture(self._world.cells, self._world.whole)])

    def _setting(self) -> tuple[object, ...]:
        return self._world.rule, self._world.surface


def world_of(board: Board) -> World:
    """What is inside a caller's board."""
    if not isinstance(board, Board):
        raise OptionError(
            f"expected a Board, not {type(board).__name__}; "
            "conway.load and conway.Board make one from a file, a name or an array"
        )
    return board._world


def label_of(board: Board) -> str:
    """What the board was loaded as, or nothing."""
    return getattr(board, "_name", "")


def remarks_of(board: Board) -> Remarks:
    """The name and the author that the board's file gave, if it came straight from one."""
    return getattr(board, "_remarks", NO_REMARKS)


def board_of(world: World, name: str = "", remarks: Remarks = NO_REMARKS) -> Board:
    """The world, as a board for a caller."""
    board = object.__new__(Board)
    board._world, board._name, board._remarks = world, name, remarks
    return board


class _ChosenRule(NamedTuple):
    rule: Rule
    grid: Surface | None
    text: str


def _rule(text: str) -> _ChosenRule:
    if isinstance(text, os.PathLike):
        text = os.fspath(text)
    if not isinstance(text, str):
        raise OptionError(f"rule must be text such as 'B3/S23', not {excerpt(text)}")
    proper, grid = split_rule(text)
    return _ChosenRule(users_rule(proper), grid, text)


def _under(world: World, chosen_rule: _ChosenRule, edges: str) -> World:
    """The world under a caller's rule and edges. A grid in the rule has its way."""
    (rule, grid, text), chosen = chosen_rule, one_of(edges, "edges", EDGES)
    if grid is None:
        return world.under(rule, chosen)
    world = world.on_grid(rule, grid)
    if chosen != grid.edges and not isinstance(edges, _Unsaid):
        note(
            f"the rule {text} names a grid with {grid.edges} edges, so edges={chosen!r} is "
            f"ignored; to have those edges, give the rule as {rule}"
        )
    return world


def _sized(world: World, rule: _ChosenRule, edges: str) -> Board:
    """A board whose size the caller has stated, which a grid in the rule may contradict."""
    board = board_of(_under(world, rule, edges))
    if board.extent != world.extent:
        note(
            f"the rule {rule.text} names a {board.extent.rows}x{board.extent.cols} grid, which is "
            f"used in place of {world.extent.rows}x{world.extent.cols}"
        )
    return board


def _box(value: object) -> Box:
    box = Box(*whole_numbers(value, 4, "box", "Box(top, left, rows, cols)"))
    _size(box.rows, box.cols, least=0)
    _limits.check_positions(box.top, box.left)
    return box


def _run(board: Board, step: int) -> Iterator[Board]:
    while True:
        yield board
        board = board.step(step)


def _size(rows: int, cols: int, least: int = 1) -> tuple[int, int]:
    return whole_number(rows, "rows", least), whole_number(cols, "cols", least)
