"""`Board`, the immutable value that stands for a pattern and for a world alike."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from conway import _limits
from conway._arguments import generations, number_between, one_of, whole_number, whole_numbers
from conway._arrays import CellArray
from conway._draw.render import frames
from conway._errors import ConwayError, OptionError, excerpt, note, notes_silenced
from conway._files.pattern import Pattern
from conway._files.remarks import NO_REMARKS, Remarks
from conway._output.png import png_bytes
from conway._plan.plan import plan_film
from conway._request.recipe import movie_recipe
from conway._rules.parsing import LIFE, users_rule
from conway._rules.rule import Rule
from conway._source.source import Life
from conway._world.box import Box, in_blocks, in_cells
from conway._world.cells import Cells
from conway._world.dense import array_world, random_world
from conway._world.golly_grids import split_rule
from conway._world.neighbours import as_cells
from conway._world.positions import inside
from conway._world.sets import same
from conway._world.surface import EDGES, Surface
from conway._world.world import World, blank_world


class _Unsaid(str):
    """A default, which gives way to what a rule or a placed pattern says."""


class _About(NamedTuple):
    """What a board knows besides its world."""

    name: str = ""
    """What it was loaded as."""
    remarks: Remarks = NO_REMARKS
    rule_is: Literal["chosen", "default", "taken"] = "chosen"
    """A rule is `taken` if it came with a pattern that was placed on the board."""


_LIFE: str = _Unsaid(LIFE)
_DEAD: str = _Unsaid("dead")
_NOTEBOOK_SIZE = 0.55
"""A board in a notebook has this share of the size of its film."""


class Board:
    """A pattern of cells, with the rule and the edges under which it runs.

    A board never changes. Methods such as `step` and `place` return a new board. A position is
    (row, col). Both count from 0, and rows go down.

    Args:
        cells: A 2-D array of states, such as 0 for dead and 1 for alive. Its first cell is at
            (0,0). `conway.load`, `Board.empty` and `Board.random` make boards in other ways.
        rule: A rule such as `"B36/S23"`, its name such as `"HighLife"`, or a `.rule` file.
        edges: `"dead"` if all cells outside the array are dead, `"wrap"` if opposite edges are
            joined, or `"open"` for the endless plane. `"klein"`, `"cross"` and `"sphere"` join
            the edges in other ways.

    Example:
        blinker = conway.Board([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
        print(blinker.step())
    """

    __slots__ = ("_about", "_world")
    _world: World
    _about: _About

    def __init__(self, cells: ArrayLike, *, rule: str = _LIFE, edges: str = _DEAD) -> None:
        chosen = _rule(rule)
        self._world = _under(array_world(as_cells(cells, chosen.rule.states)), chosen, edges)
        self._about = _About(rule_is=chosen.origin)

    @staticmethod
    def empty(rows: int, cols: int, *, rule: str = _LIFE, edges: str = _DEAD) -> "Board":
        """Make a board with no live cells, on which you can place patterns.

        Args:
            rows, cols: The size, in cells.
            rule, edges: As for `Board`.

        Example:
            conway.Board.empty(50, 50).place(conway.load("glider"), at=(3, 3))
        """
        return _sized(blank_world(*_size(rows, cols)), _rule(rule), edges)

    @staticmethod
    def random(
        rows: int,
        cols: int,
        *,
        density: float = 0.5,
        seed: int | None = None,
        rule: str = _LIFE,
        edges: str = _DEAD,
    ) -> "Board":
        """Make a board whose cells are alive or dead at random.

        Args:
            rows, cols: The size, in cells.
            density: The probability that a cell is alive, from 0 to 1.
            seed: The same seed always gives the same board. With none, each board is different.
            rule, edges: As for `Board`.

        Example:
            conway.Board.random(50, 50, density=0.3, seed=1, edges="wrap")
        """
        density = number_between(density, "density", 0, 1)
        seed = None if seed is None else whole_number(seed, "seed", 0)
        chosen = _rule(rule)
        return _sized(random_world(*_size(rows, cols), density, seed, chosen.rule), chosen, edges)

    @property
    def rule(self) -> str:
        """The rule in its standard spelling, such as `B3/S23`."""
        return str(self._world.rule)

    @property
    def states(self) -> int:
        """How many states a cell can be in under the rule. All but state 0 count as alive."""
        return self._world.rule.states

    @property
    def edges(self) -> str:
        """The kind of edges: `dead`, `wrap`, `open`, `klein`, `cross` or `sphere`."""
        return self._world.surface.edges

    @property
    def generation(self) -> int:
        """The number of this generation. It starts at 0, unless the board's file gives another."""
        return self._world.generation

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._world.cells.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box around the live cells, or `None` if there are none."""
        return self._world.cells.bounds

    @property
    def extent(self) -> Box:
        """The box that the board was made or loaded with, including its dead rows and columns."""
        return self._world.extent

    def to_array(self, box: Box | None = None) -> CellArray:
        """Give the cells as a new 2-D numpy array of `uint8`, in which 0 is dead.

        Args:
            box: The cells to give, as `Box(top, left, rows, cols)`. By default it is the extent.
                On an open board, the default is widened to hold all the live cells.

        Example:
            conway.load("glider").step(4).to_array(conway.Box(0, 0, 5, 5))
        """
        box = _box(self._world.whole if box is None else box)
        _limits.check_area(box.rows, box.cols, "array")
        return self._world.cells.window(box)

    def step(self, n: int = 1) -> "Board":
        """Run the rule, and return the later board.

        Args:
            n: The number of generations, from 0 to 10**18. A long jump is quick if the pattern
                is regular.

        Example:
            conway.load("rPentomino").step(1103).population  # 116
        """
        return self._with(self._world.step(generations(n, "the number of generations")))

    def run(self, *, step: int = 1) -> Iterator["Board"]:
        """Give this board and then the later ones, one at a time and without end.

        Args:
            step: The number of generations from one board to the next.

        Example:
            for board in conway.load("dieHard").run():
                if board.population == 0:
                    break
        """
        return _run(self, generations(step, "step", 1))

    def place(self, other: "Board", *, at: tuple[int, int] | str | None = None) -> "Board":
        """Return this board with another pattern added to it.

        The result has the edges and the generation of this board. It has this board's rule too,
        if you or its file chose one. Otherwise it takes the pattern's. A pattern that does not fit
        inside the edges is an error.

        Args:
            other: The board whose live cells are added.
            at: The (row, col) for the top-left cell of its extent. `"center"` puts its live cells
                in the middle, and `None` leaves them where they are.

        Example:
            conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
        """
        world, pattern, about = self._world, world_of(other), self._about._replace(name="")
        if about.rule_is != "chosen" and other._about.rule_is != "default":
            if about.rule_is == "taken" and world.rule != pattern.rule:
                raise ConwayError(
                    f"the patterns disagree about the rule ({world.rule} and {pattern.rule}); "
                    f'choose one when you make the board, as in rule="{world.rule}"'
                )
            world, about = world.on(world.surface, pattern.rule), about._replace(rule_is="taken")
        if not world.population and not any(about.remarks):
            about = about._replace(remarks=other._about.remarks)
        return _board(world.with_pattern(pattern, at), about)

    def rotate(self, turns: int = 1) -> "Board":
        """Return the board turned anticlockwise, as `numpy.rot90` turns an array.

        Args:
            turns: The number of quarter turns. A negative number turns it clockwise.

        Example:
            conway.load("glider").rotate(2)
        """
        return self._with(self._world.turned(whole_number(turns, "turns")))

    def flip(self, axis: int | tuple[int, ...] | None = None) -> "Board":
        """Return the board mirrored, as `numpy.flip` mirrors an array.

        Args:
            axis: 0 swaps top and bottom, 1 swaps left and right, and `None` does both.

        Example:
            conway.load("glider").flip(1)
        """
        axes = (0, 1) if axis is None else axis if isinstance(axis, tuple) else (axis,)
        if any(each not in (0, 1, -1, -2) for each in axes):
            raise OptionError(f"axis must be 0, 1 or None, not {excerpt(axis)}")
        return self._with(self._world.transformed(tuple(a % 2 for a in axes), transpose=False))

    def crop(self, box: Box) -> "Board":
        """Return a board with only the cells inside a box. They keep their positions.

        Args:
            box: The cells to keep, as `Box(top, left, rows, cols)`.

        Example:
            conway.load("gliderGun").step(300).crop(conway.Box(0, 0, 36, 9))
        """
        return self._with(self._world.cropped(_box(box)))

    def replace(self, *, rule: str | None = None, edges: str | None = None) -> "Board":
        """Return the same cells with another rule or other edges.

        Args:
            rule, edges: As for `Board`. One that you leave out stays as it is. An open board that
                gets edges takes the size of its `to_array()`.

        Example:
            conway.load("rPentomino").replace(rule="HighLife")
        """
        edges = _Unsaid(self.edges) if edges is None else edges
        chosen = _ChosenRule(self._world.rule, None, self.rule) if rule is None else _rule(rule)
        if rule is None:
            return self._with(_under(self._world, chosen, edges))
        about = _About(remarks=self._about.remarks)
        return _board(_under(self._world, chosen, edges), about)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board's cells are packed, so an array of them is always a copy")
        return np.asarray(self.to_array(), dtype)

    def _repr_png_(self) -> bytes:
        """The board as a picture, for a notebook."""
        with notes_silenced():
            recipe = movie_recipe(partial(Life, self._world), {"iterations": 1})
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

    def _with(self, world: World) -> "Board":
        """The board that was made from this one. It keeps the author and the comments."""
        return _board(world, self._about._replace(name=""))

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


def unwrapped(step: object) -> object:
    """One of a caller's steps: the world of a board, or any other item as it is."""
    return step._world if isinstance(step, Board) else step


def label_of(board: Board) -> str:
    """What the board was loaded as, or nothing."""
    return board._about.name


def remarks_of(board: Board) -> Remarks:
    """The name, the author and the comments from the board's file."""
    return board._about.remarks


def board_of(world: World) -> Board:
    """The world, as a board for a caller."""
    return _board(world, _About())


def board_in(pattern: Pattern, name: str = "") -> Board:
    """The board that a file describes, which was loaded under that name."""
    about = _About(name, pattern.remarks, "chosen" if pattern.rule else "default")
    return _board(pattern.world(), about)


def _board(world: World, about: _About) -> Board:
    board = object.__new__(Board)
    board._world, board._about = world, about
    return board


class _ChosenRule(NamedTuple):
    rule: Rule
    grid: Surface | None
    text: str

    @property
    def origin(self) -> Literal["chosen", "default"]:
        return "default" if isinstance(self.text, _Unsaid) else "chosen"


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
    board = _board(_under(world, rule, edges), _About(rule_is=rule.origin))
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


_MOST_ROWS, _MOST_COLS = 50, 78
_MOST_LISTED = 1_000_000


def text_picture(cells: Cells, box: Box) -> list[str]:
    """One character per cell or, where that would be too many, per square block of cells."""
    if box.rows > _MOST_ROWS or box.cols > _MOST_COLS:
        box = cells.bounds or Box(0, 0, 0, 0)
    block = max(1, -(-box.rows // _MOST_ROWS), -(-box.cols // _MOST_COLS))
    if cells.population > _MOST_LISTED:
        level = (block - 1).bit_length()
        blocks, block = in_blocks(box, level), 1 << level
        box, is_used = in_cells(blocks, level), cells.tally(level, blocks) > 0
    else:
        is_used = np.zeros((-(-box.rows // block), -(-box.cols // block)), np.bool_)
        rows, cols = inside(cells.positions(), box)
        is_used[(rows - box.top) // block, (cols - box.left) // block] = True
    picture = np.where(is_used, "O", ".")
    if cells.has_states and block == 1:  # As in RLE, up to X.
        picture = np.array(list(".ABCDEFGHIJKLMNOPQRSTUVWX+"))[cells.window(box).clip(max=25)]
    lines = ["".join(line) for line in picture]
    if block > 1:
        return [f"from ({box.top},{box.left}), {block} x {block} cells to a character", *lines]
    return [f"from ({box.top},{box.left})", *lines] if box.top or box.left else lines
