"""The rule behind arrays that a caller has stepped: we see its states, and cannot run it."""

from dataclasses import dataclass

from conway._arrays import Words
from conway._errors import ConwayError
from conway._rules.rule import Rule


@dataclass(frozen=True)
class UnknownRule(Rule):
    highest_state: int

    @property
    def states(self) -> int:
        return max(self.highest_state, 1) + 1

    def __str__(self) -> str:
        return "an unknown rule"

    @property
    def wakes_empty_space(self) -> bool:
        return False

    def step_words(
        self, words: Words, beside: tuple[Words, Words], stride: int, room: Words, out: Words
    ) -> None:
        raise ConwayError("your own arrays have no rule that we could run")
