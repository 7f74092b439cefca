"""`Rule`, what every family of rules offers to the engines."""

from abc import ABC, abstractmethod

from conway._arrays import Program, Words
from conway._errors import ConwayError


class Rule(ABC):
    """How a cell changes. It prints as its canonical name, which reads back as the same rule."""

    @property
    def states(self) -> int:
        """How many states a cell can be in. State 0 is dead."""
        return 2

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    @abstractmethod
    def wakes_empty_space(self) -> bool:
        """Whether a dead cell with only dead neighbours is born, as under B0."""

    @abstractmethod
    def step_words(
        self, words: Words, beside: tuple[Words, Words], stride: int, room: Words, out: Words
    ) -> None:
        """Write the next generation of all but the first and last `stride` words to `out`.

        `beside` holds the word west of each word, and the word east of it. The words above and
        below it are `stride` away. `room` is five rows of scratch space.
        """

    @property
    def program(self) -> Program:
        """The rule as a circuit if it has two states, and else as a tree."""
        raise ConwayError(f"{self} cannot be compiled")

    @property
    def programs(self) -> tuple[Program, Program]:
        """Those for the first generation of a run, and for the second."""
        return self.program, self.program

    def in_words(self) -> tuple[str, str]:
        """When a cell is born and when it survives, for a key under a film."""
        return "born", "survives"
