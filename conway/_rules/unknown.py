"""The rule behind arrays that a caller has stepped: we see its states, and cannot run it."""

from dataclasses import dataclass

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
