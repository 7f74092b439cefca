"""Each cell's state for a theme: its age, its trail, or what is about to happen to it.

A state is a small number, kept as one set of cells per binary digit. So it belongs to the world
and not to the screen, and costs a few bitwise operations per board.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from conway._arrays import CellArray, Words
from conway._picture.themes import AGE_BITS, TRAIL_BITS, Shading
from conway._progress import progress
from conway._world.box import Box
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.sets import bitwise, both, confined, either, live, without
from conway._world.world import World


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One generation, with each cell's state for the theme."""

    world: World
    alive: Cells
    bits: tuple[Cells, ...]
    """For each binary digit of the states, lowest first, the cells that have a 1 there.
    With plain shading there is one entry, which holds the cells' own states."""

    @cached_property
    def survivors(self) -> Cells:
        """With `changes` shading, the cells that are alive now and next."""
        return both(*self.bits)

    def states(self, box: Box) -> CellArray:
        """The state of each cell in the box."""
        states = self.bits[-1].window(box)
        for bit in reversed(self.bits[:-1]):
            states += states
            states |= bit.window(box)
        return states


def memory(shading: Shading) -> int:
    """How many earlier boards can affect a picture."""
    return {"age": 1 << AGE_BITS, "trails": 1 << TRAIL_BITS, "history": 2}.get(shading, 1) - 1


def earlier_boards(run: Run, shading: Shading, generation: int, step: int) -> list[int]:
    """The generations that would have left their mark on this one, in a film from the origin."""
    earlier = range(generation - memory(shading) * step, generation, step)
    return sorted({max(each, run.origin.generation) for each in earlier})


class History:
    """Gives the snapshots of a run. Each new generation that it is asked for counts as a board."""

    def __init__(self, run: Run, shading: Shading, first: World, step: int) -> None:
        """Begin as if the run had been filmed from its origin to `first`, at that step."""
        self._run, self.shading, self._first = run, shading, first
        self._recent: deque[Snapshot] = deque(maxlen=2)
        for generation in earlier_boards(run, shading, first.generation, step):
            self.at(generation)

    def at(self, generation: int) -> Snapshot:
        """The snapshot of a later generation than any before, or of one of the last two."""
        for snapshot in self._recent:
            if snapshot.world.generation == generation:
                return snapshot
        last = self._recent[-1] if self._recent else None
        world = self._run.at(generation, last.world if last else self._first)
        self._recent.append(Snapshot(world, world.running, self._bits(world, last)))
        return self._recent[-1]

    def _bits(self, world: World, last: Snapshot | None) -> tuple[Cells, ...]:
        alive = world.running
        if self.shading == "plain":
            return (alive,)
        if self.shading == "changes":
            # The last of a caller's own boards has no future, and shows no changes.
            following = world.generation + self._run.has(world.generation + 1)
            return live(alive), live(self._run.at(following, world).running)
        if self.shading == "history":
            return self._envelope(world, last)
        update, count = (_aged, AGE_BITS) if self.shading == "age" else (_faded, TRAIL_BITS)
        return bitwise(update, alive, *(last.bits if last else [without(alive, alive)] * count))

    def _envelope(self, world: World, last: Snapshot | None) -> tuple[Cells, ...]:
        """The live cells, all that have lived in any generation, and the marked ones."""
        origin, alive = self._run.origin, live(world.running)
        if last:
            earlier, (_, lived, marked) = last.world, last.bits
        else:
            earlier, nothing = origin, without(alive, alive)
            lived, marked = (
                confined(each, origin.surface) for each in origin.marks or [nothing] * 2
            )
        if self._run.is_repeatable:
            generations = range(earlier.generation, world.generation)
            with progress("tracing", len(generations), is_wanted=len(generations) > 100) as tick:
                for between in self._run.through(generations, earlier):
                    lived = either(lived, live(between.running))
                    tick()
        return alive, either(lived, alive), marked


def _aged(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells count up until every digit is 1; dead ones are 0."""
    carry = ~reduce(np.bitwise_and, digits)
    for digit in digits:
        yield (digit ^ carry) & alive
        carry = carry & digit


def _faded(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells have 1 in every digit; dead ones count down to 0."""
    borrow = reduce(np.bitwise_or, digits)
    for digit in digits:
        yield (digit ^ borrow) | alive
        borrow = borrow & ~digit
