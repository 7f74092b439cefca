"""`Board`, the immutable value that stands for a pattern and for a world alike."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from conway import _limits
from conway._checks import number_between, whole_number, whole_numbers
from conway._errors import OptionError, excerpt
from conway._rules.parsing import LIFE
from conway._world.box import Box
from conway._world.cells import same
from conway._world.engines import words as packed
from conway._world.engines.grid import Grid
from conway._world.neighbours import CellArray, as_cells
from conway._world.sketch import sketch
from conway._world.soup import soup
from conway._world.world import State


class Board:
    """Live cells under a rule, with `dead`, `wrap` or `open` edges. A board never changes."""

    __slots__ = ("_state",)
    _state: State

    def __init__(self, cells: ArrayLike, *, rule: str = LIFE, edges: str = "dead") -> None:
        """A board from a 2-D array of 0 and 1, whose first cell is at (0,0)."""
        array = as_cells(cells)
        _limits.check_area(*array.shape)
        self._state = State.new(Grid(packed.pack(array), array.shape[1], False), rule, edges)

    @staticmethod
    def empty(rows: int, cols: int, *, rule: str = LIFE, edges: str = "dead") -> "Board":
        """A board with no live cells."""
        return board_of(State.new(Grid.empty(*_size(rows, cols), wrap=False), rule, edges))

    @staticmethod
    def random(
        rows: int,
        cols: int,
        *,
        density: float = 0.5,
        seed: int | None = None,
        rule: str = LIFE,
        edges: str = "dead",
    ) -> "Board":
        """Each cell is alive with probability `density`. A seed always gives the same board."""
        density = number_between(density, "density", 0, 1)
        seed = None if seed is None else whole_number(seed, "seed", 0)
        return board_of(State.new(soup(*_size(rows, cols), density, seed), rule, edges))

    @property
    def rule(self) -> str:
        """The rule in its canonical form, such as `B3/S23`."""
        return str(self._state.rule)

    @property
    def edges(self) -> str:
        return self._state.edges

    @property
    def generation(self) -> int:
        return self._state.generation

    @property
    def population(self) -> int:
        return self._state.cells.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box around the live cells, or `None` if there are none."""
        return self._state.cells.bounds

    @property
    def extent(self) -> Box:
        """The declared box, dead margins included."""
        return self._state.extent

    def to_array(self, box: Box | None = None) -> CellArray:
        """A fresh array of `box`; by default of the extent and, if open, of all live cells too."""
        if box is None:
            box = self._state.whole
        box = Box(*whole_numbers(box, 4, "box", "Box(top, left, rows, cols)"))
        _limits.check_area(*_size(box.rows, box.cols, least=0), "array")
        _limits.check_positions(box.top, box.left)
        return self._state.cells.window(box)

    def step(self, n: int = 1) -> "Board":
        """The board `n` generations later."""
        n, state = whole_number(n, "the number of generations", 0), self._state
        if not n:
            return self
        cells = state.running.advance(state.rule, n)
        return board_of(state._replace(cells=cells, generation=state.generation + n))

    def run(self, *, step: int = 1) -> Iterator["Board"]:
        """This board, then one every `step` generations, without end."""
        return _run(self, whole_number(step, "step", 1))

    def place(self, other: "Board", *, at: tuple[int, int] | str | None = None) -> "Board":
        """Add the live cells of `other`, with the top-left cell of its extent at (row, col).

        `"center"` centres its live cells, and `None` leaves them where they are.
        """
        return board_of(self._state.with_guest(state_of(other), at))

    def rotate(self, turns: int = 1) -> "Board":
        """Turned anticlockwise by quarter turns, as by `numpy.rot90`."""
        turns = whole_number(turns, "turns") % 4
        flips = {0: (), 1: (1,), 2: (0, 1), 3: (0,)}[turns]
        return board_of(self._state.transformed(flips, transpose=turns % 2 == 1))

    def flip(self, axis: int | tuple[int, ...] | None = None) -> "Board":
        """Mirrored as by `numpy.flip`: 0 is upside down, 1 is left to right, `None` is both."""
        axes = (0, 1) if axis is None else axis if isinstance(axis, tuple) else (axis,)
        if any(each not in (0, 1, -1, -2) for each in axes):
            raise OptionError(f"axis must be 0, 1 or None, not {excerpt(axis)}")
        return board_of(self._state.transformed(tuple(a % 2 for a in axes), transpose=False))

    def replace(self, *, rule: str | None = None, edges: str | None = None) -> "Board":
        """The same cells under another rule or edges. An open board closes around `to_array()`."""
        rule, edges = self.rule if rule is None else rule, self.edges if edges is None else edges
        return board_of(self._state.governed(rule, edges))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._setting() == other._setting() and same(self._state.cells, other._state.cells)

    def __hash__(self) -> int:
        return hash((self._setting(), self.population, self.bounds))

    def __repr__(self) -> str:
        extent = self.extent
        where = "open" if self.edges == "open" else f"{extent.rows} x {extent.cols}, {self.edges}"
        title = (
            f"Board: {where} edges, {self.rule}, "
            f"generation {self.generation}, population {self.population}"
        )
        return "\n".join([title, *sketch(self._state.cells, self._state.whole)])

    def _setting(self) -> tuple[object, ...]:
        return self._state.rule, self.edges, None if self.edges == "open" else self.extent


def state_of(board: Board) -> State:
    if not isinstance(board, Board):
        raise OptionError(
            f"expected a Board, not {type(board).__name__}; "
            "conway.load and conway.Board make one from a file, a name or an array"
        )
    return board._state


def board_of(state: State) -> Board:
    board = object.__new__(Board)
    board._state = state
    return board


def _run(board: Board, step: int) -> Iterator[Board]:
    while True:
        yield board
        board = board.step(step)


def _size(rows: int, cols: int, least: int = 1) -> tuple[int, int]:
    return whole_number(rows, "rows", least), whole_number(cols, "cols", least)
