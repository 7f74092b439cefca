"""Generations rules, in which a cell that does not survive takes a while to die."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Program
from conway._errors import ConwayError
from conway._rules.nine_cells import MIDDLE, NineCells
from conway._rules.programs import tree_for
from conway._rules.rule import Rule


@dataclass(frozen=True)
class Generations(Rule):
    """State 1 is alive under `living`. Higher ones count up to 0, and are no one's neighbour."""

    living: NineCells
    count: int

    def __str__(self) -> str:
        if parts := re.fullmatch(r"B(.*)/S(.*?)([HV]?)", self.living.name):
            return f"{parts[2]}/{parts[1]}/{self.count}{parts[3]}"
        return f"{self.living}/{self.count}"

    @property
    def states(self) -> int:
        return self.count

    @cached_property
    def program(self) -> Program:
        outcomes, dying = self.living.outcomes, [*range(3, self.count), 0]

        def outcome(nine: int) -> list[int]:
            return [outcomes[nine], 2 - outcomes[nine | MIDDLE], *dying]

        return tree_for(self.count, [state == 1 for state in range(self.count)], outcome)

    @property
    def wakes_empty_space(self) -> bool:
        return self.living.wakes_empty_space

    def step(self, bordered: CellArray, parity: int) -> CellArray:
        lives = self.living.step((bordered == 1).view(np.uint8), parity)
        return decayed(bordered[1:-1, 1:-1], lives.view(np.bool_), self.count)

    def neighbour_counts(self, bordered: CellArray) -> CellArray:
        return self.living.neighbour_counts(bordered)

    def in_english(self) -> tuple[str, str]:
        return self.living.in_english()[0], "stays"

    @property
    def decays(self) -> bool:
        return True


def decayed(cells: CellArray, lives: NDArray[np.bool_], count: int) -> CellArray:
    """The next states, given which of the cells in states 0 and 1 will be alive."""
    later = cells + ((cells > 1) | ((cells == 1) ^ lives))
    later *= later != count
    return np.asarray(later)


def generations_rule(living: NineCells, count: int) -> Rule:
    if not 2 <= count <= 256:
        raise ConwayError(f"has {count} states, and a Generations rule has from 2 to 256")
    return living if count == 2 else Generations(living, count)
