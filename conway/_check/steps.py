"""A step from one generation to the next, and what it should have been."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conway._arrays import CellArray
from conway._rules.life_like import LifeLike
from conway._world.neighbours import count_neighbours

Runs = Sequence[Sequence[CellArray]]
"""One or more runs, each a list of generations."""


class Step(NamedTuple):
    before: CellArray
    after: CellArray
    generation: int
    """The generation that `after` is."""


class Life(NamedTuple):
    """The game that the student means to play."""

    rule: LifeLike
    edges: str

    def counts(self, cells: CellArray) -> CellArray:
        return count_neighbours(cells, edges=self.edges)

    def outcome(self, cells: CellArray, counts: CellArray) -> CellArray:
        """What the rule makes of these cells, if they have these numbers of neighbours."""
        lives = np.zeros((2, 17), np.uint8)  # A step that counts neighbours twice can reach 16.
        lives[0, list(self.rule.birth)] = lives[1, list(self.rule.survival)] = 1
        return lives[cells, counts]

    def next(self, cells: CellArray) -> CellArray:
        return self.outcome(cells, self.counts(cells))

    def first_wrong(self, runs: Runs) -> Step | None:
        wrong = (step for step in steps_of(runs) if (step.after != self.next(step.before)).any())
        return next(wrong, None)


def steps_of(runs: Runs) -> Iterator[Step]:
    for run in runs:
        for generation, (before, after) in enumerate(pairwise(run), 1):
            yield Step(before, after, generation)
