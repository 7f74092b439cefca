"""`Rule`, what every family of rules offers to the engines and to the pictures."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Program, Words
from conway._errors import ConwayError
from conway._rules import programs


class Rule(ABC):
    """How a cell changes. It prints as its canonical name, which reads back as the same rule.

    A family with a reach of one and more than two states needs only `__str__`, `states` and
    `program`. With two states the program is a circuit, which the `step` here cannot run; such a
    family builds on `NineCells`. A family with a longer reach gives `reach` and its own `step`.
    """

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    def states(self) -> int:
        """How many states a cell can be in. State 0 is dead."""
        return 2

    @property
    def reach(self) -> int:
        """The distance to the farthest neighbour that can affect a cell."""
        return 1

    @property
    def cost(self) -> int:
        """About how many times as long a step takes as it does under most rules."""
        return 1

    @property
    def program(self) -> Program:
        """The rule as a table of numbers; see `programs.py`."""
        raise ConwayError(f"{self} cannot be run here")

    @property
    def wakes_empty_space(self) -> bool:
        """Whether a dead cell with only dead neighbours is born, as under B0."""
        side = 2 * self.reach + 1
        return bool(self.step(np.zeros((side, side), np.uint8), 0).any())

    def step(self, bordered: CellArray, parity: int) -> CellArray:
        """The next generation of the cells inside a border as wide as the reach.

        `parity` is that of the first cell's row plus its column, for a grid of triangles.
        """
        return programs.run_on_states(self.program, bordered)

    def step_words(
        self, words: Words, beside: tuple[Words, Words], stride: int, room: Words, out: Words
    ) -> None:
        """Write the next generation of all but the first and last `stride` words to `out`.

        `beside` holds the word west of each word, and the word east of it. The words above and
        below it are `stride` away. `room` is five rows of scratch space. For two states only.
        """
        out[:] = programs.run_circuit(self.program, words, beside, stride)

    def without_a_background(self) -> tuple["Rule", ...]:
        """For a rule that wakes empty space: rules to take in turn, which leave it empty.

        As in Golly, they give the cells that differ from the background.
        """
        raise ConwayError(f"{self} would fill the unbounded plane; it needs a bounded board")

    def allows_shift(self, down: int, across: int) -> bool:
        """Whether cells that are moved by that much behave as before."""
        return True

    def neighbour_counts(self, bordered: CellArray) -> CellArray:
        """How many of its neighbours count, for each cell inside a border of one."""
        return sum_of_neighbours(bordered > 0, range(9))

    def in_english(self) -> tuple[str, str]:
        """When a cell is born and when it survives, for a key under a film."""
        return "born", "survives"

    @property
    def decays(self) -> bool:
        """Whether the states above 1 are stages of dying."""
        return False

    @property
    def colours(self) -> Mapping[int, tuple[int, int, int]]:
        """The colours that the rule itself gives to some of its states."""
        return {}


def sum_of_neighbours(bordered: NDArray[np.bool_], places: Iterable[int]) -> CellArray:
    """For each inner cell, how many are set at those of the nine places around it."""
    nine = programs.nine_views(bordered.view(np.uint8))
    return np.asarray(sum(nine[place] for place in places if place != 4), np.uint8)
