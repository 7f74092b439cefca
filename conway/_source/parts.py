"""Parts: live cells that were given a name, and everything that is born from them.

A cell that survives stays in its part. A new cell joins the part to which most of its live
neighbours belong, where the cells in no part count as one more part. In a tie, the part that was
named first wins. Parts only look at the run, and never change it.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from conway._arrays import Integers, Positions
from conway._errors import ConwayError
from conway._progress import progress
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._source.source import Generation, Source
from conway._world.box import Box, side_of
from conway._world.positions import bounds_of

MOST_GENERATIONS, MOST_CELLS = 100_000, 1_000_000
NO_PART = 2**24
"""The number of the cells that are in no part. It is the highest, so it loses every tie."""
_ROW = 2**31
"""A cell's key is its row times this, plus its column. Both count from a cell near the pattern."""
_MEMORY = 32 * 2**20


class PartCells(NamedTuple):
    """The live cells of one generation, in reading order, and the part that each belongs to."""

    generation: int
    rows: Integers
    cols: Integers
    numbers: Integers
    """The place of each cell's part among the names, or `NO_PART`."""

    def bounds(self, number: int) -> Box | None:
        """The box around one part, or `None` if it has died."""
        chosen = self.numbers == number
        return bounds_of((self.rows[chosen], self.cols[chosen]))

    def with_parts(self, parts: Iterable[tuple[int, Positions]]) -> "PartCells":
        """The same cells, with some of them given to the parts that have these numbers."""
        numbers, keys = self.numbers.copy(), self.keys_of((self.rows, self.cols))
        for number, cells in parts:
            numbers[keys.searchsorted(self.keys_of(cells))] = number
        return self._replace(numbers=numbers)

    def keys_of(self, cells: Positions) -> Integers:
        """A number for each of some cells near these ones. The numbers sort in reading order."""
        top, left = int(self.rows[:1].sum()), int(self.cols[:1].sum())
        return (cells[0] - top) * _ROW + (cells[1] - left)


def in_no_part(world: Generation) -> PartCells:
    """The live cells of a world, before any of them is given to a part."""
    box = world.bounds
    if world.population > MOST_CELLS or (box and side_of(box) > _ROW // 4):
        raise ConwayError(
            f"parts follow at most {MOST_CELLS:,} cells, within {_ROW // 4:,} rows and columns; "
            f"generation {world.generation:,} has more"
        )
    rows, cols = world.running.positions()
    cells = PartCells(world.generation, rows, cols, np.full(len(rows), NO_PART))
    order = cells.keys_of((rows, cols)).argsort()
    return cells._replace(rows=rows[order], cols=cols[order])


class Parts:
    """Follows the parts through a run. It keeps what was asked for, as far as that fits."""

    def __init__(
        self, source: Source, world: Generation, first: PartCells, names: tuple[str, ...]
    ) -> None:
        self.names, self.start = names, first.generation
        self._source, self._latest = source, (world, first)
        self._first_world, self._kept, self._bytes = world, [first], 0
        self._steps = _steps_to_neighbours(source.rule or CONWAY)

    def at(self, generation: int) -> PartCells:
        place = bisect_right(self._kept, generation, key=lambda cells: cells.generation)
        world, cells = self._first_world, self._kept[place - 1]
        if cells.generation <= self._latest[1].generation <= generation:
            world, cells = self._latest
        later = range(cells.generation + 1, generation + 1)
        if not later:
            return cells
        with progress("following parts", len(later), is_wanted=len(later) > 100) as tick:
            for world in self._source.through(later, world):  # noqa: B020 - the last one is kept
                cells = self._next(cells, world)
                tick()
        self._latest = world, cells
        if self._bytes < _MEMORY:
            self._kept.insert(place, cells)
            self._bytes += 3 * cells.rows.nbytes + 500
        return cells

    def _next(self, old: PartCells, world: Generation) -> PartCells:
        new = in_no_part(world)
        if not len(old.rows):
            return new
        old_keys = old.keys_of((old.rows, old.cols))

        def numbers_at(cells: Positions) -> Integers:
            """The part of each cell in the old generation, or -1 if it was dead."""
            keys = old.keys_of(cells)
            places = old_keys.searchsorted(keys).clip(max=len(old_keys) - 1)
            return np.where(old_keys[places] == keys, old.numbers[places], -1)

        numbers = numbers_at((new.rows, new.cols))
        born = np.flatnonzero(numbers < 0)
        around = new.rows[born] + self._steps[0], new.cols[born] + self._steps[1]
        if world.surface.edges not in ("open", "dead"):
            around = world.surface.seen_at(*around)
        parents = numbers_at(around)
        votes = (parents[:, None] == parents).sum(axis=0) * (parents >= 0)
        winners = np.where(votes == votes.max(axis=0), parents, NO_PART).min(axis=0)
        numbers[born] = np.where(winners < 0, NO_PART, winners)
        return new._replace(numbers=numbers)


def _steps_to_neighbours(rule: Rule) -> Integers:
    """The rows and the columns from a cell to the neighbours that its rule counts."""
    squares = np.eye(9, dtype=np.uint8).reshape(9, 3, 3)
    places = [place for place in range(9) if rule.neighbour_counts(squares[place]).any()]
    return np.array(np.divmod(places, 3), np.int64)[:, :, None] - 1
