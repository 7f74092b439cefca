"""The shadings that count time: how long a cell has lived, and how long ago it died.

Each cell has a counter. It is kept as one set of cells for each binary digit, so counting costs
only a few bitwise operations for a whole generation.
"""

import math
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import combinations

import numpy as np

from conway._arrays import CellArray, Tally, Words
from conway._picture.colours import Colour, mixed
from conway._picture.shadings.shading import Blocks, Layers, Shading, Snapshot
from conway._rules.rule import Rule
from conway._source.source import Generation, Source
from conway._world.cells import Cells
from conway._world.sets import bitwise, without

_AGE_COLOURS = 12


class Age(Shading):
    """A live cell's state is its age. The accents are the colours that it passes through."""

    memory = 63

    @property
    def colours(self) -> list[Colour]:
        return [self.dead, *map(self._colour_at, range(1, self.memory + 1))]

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        return bitwise(_counted_up, world.running, *_counters(world, before, self.memory))

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        return blocks.cells_in(snapshot.world.running), _mean_counters(snapshot, blocks)[1]

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        return [(self.dead, colour) for colour in self.colours]

    @classmethod
    def accents_for(cls, alive: Colour | None, dead: Colour) -> tuple[Colour, ...] | None:
        return alive and (mixed(alive, dead, 0.35),)

    def key(self, rule: Rule | None) -> list[tuple[str, Colour]]:
        ages = {"newborn": 1, "age 4": 4, "16": 16, f"{self.memory} or more": self.memory}
        return [(words, self._colour_at(age)) for words, age in ages.items()]

    def _colour_at(self, age: int) -> Colour:
        """The scale is logarithmic, because most cells die young."""
        stops = (self.alive, *self.accents)
        step = int(math.log(age, self.memory) * _AGE_COLOURS + 1e-9)
        along = step / _AGE_COLOURS * (len(stops) - 1)
        first = min(int(along), len(stops) - 2)
        return mixed(stops[first], stops[first + 1], along - first)


class Trails(Shading):
    """A dead cell's state counts down to 0. The one accent is the colour of a fresh trail."""

    memory, trail = 15, 10

    @property
    def colours(self) -> list[Colour]:
        shares = ((left / (self.memory - 1)) ** 1.5 for left in range(self.memory))
        return [*(mixed(self.dead, self.accents[0], share) for share in shares), self.alive]

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        return bitwise(_counted_down, world.running, *_counters(world, before, self.memory))

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        alive = blocks.cells_in(snapshot.world.running)
        counted, means = _mean_counters(snapshot, blocks)
        trails = means.clip(max=self.memory - 1)
        return np.where(alive > 0, alive, counted), np.where(alive > 0, self.memory, trails)

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        # Its own colours already lead from the accent to the dead colour.
        return combinations((self.dead, self.alive, *self.accents), 2)

    @classmethod
    def accents_for(cls, alive: Colour | None, dead: Colour) -> tuple[Colour, ...] | None:
        return alive and (mixed(alive, dead, 0.5),)


def _counters(world: Generation, before: Snapshot | None, highest: int) -> Iterable[Cells]:
    """The counters of the snapshot before. At the beginning they are all 0."""
    if before:
        return before.layers
    return [without(world.running, world.running)] * highest.bit_length()


def _mean_counters(snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
    """About how many cells of each block have a counter above 0, and the mean of those."""
    digits = [blocks.cells_in(layer) for layer in snapshot.layers]
    total = sum(digit * np.float32(2**place) for place, digit in enumerate(digits))
    counted = np.maximum.reduce([blocks.cells_in(snapshot.world.running), *digits])
    return counted, (total / np.maximum(counted, 1)).astype(np.uint8)


def _counted_up(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells count up until every digit is 1. Dead cells are 0."""
    carry = ~reduce(np.bitwise_and, digits)
    for digit in digits:
        yield (digit ^ carry) & alive
        carry = carry & digit


def _counted_down(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells have 1 in every digit. Dead cells count down to 0."""
    borrow = reduce(np.bitwise_or, digits)
    for digit in digits:
        yield (digit ^ borrow) | alive
        borrow = borrow & ~digit
