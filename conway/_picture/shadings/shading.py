"""`Shading`, the way in which cells get their colours, and the snapshots that it works from.

A shading gives each cell a state, which is a small number, and each state a colour. The state can
be the cell's age, for example. States belong to the cells and not to the screen, so they stay right
while the camera moves.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar, NamedTuple

import numpy as np

from conway._arrays import CellArray, Integers, Tally
from conway._picture.colours import Colour, lightness
from conway._rules.rule import Rule
from conway._source.activity import Activity
from conway._source.parts import PartCells
from conway._source.source import Generation, Source
from conway._world.box import Box
from conway._world.cells import Cells
from conway._world.positions import concatenated, inside
from conway._world.sets import cropped

MANY_COLOURS = 32
"""With more colours than this, a palette has no room for mixtures of them."""

Layers = tuple[Cells, ...]


class Snapshot(NamedTuple):
    """One generation, with what a shading needs in order to colour it."""

    world: Generation
    layers: Layers
    """Usually one set of cells for each binary digit of the states, the lowest digit first."""
    parts: PartCells | None = None
    activity: Activity | None = None


class Blocks(NamedTuple):
    """Square blocks of cells, for a view that has too many cells to draw one by one."""

    level: int
    """A block is 2**level cells on a side."""
    box: Box
    """Which blocks, counted in blocks."""

    def cells_in(self, cells: Cells) -> Tally:
        """How many of these cells each block holds."""
        return cells.tally(self.level, self.box)


@dataclass(frozen=True)
class Shading(ABC):
    """One way to colour the cells."""

    dead: Colour
    alive: Colour
    accents: tuple[Colour, ...] = ()
    """Its other colours. Each kind of shading says what they are for."""

    memory: ClassVar[int] = 0
    """How many of the generations that were shown before can affect a picture."""
    trail: ClassVar[int] = 0
    """For how many of them a cell that has died can still be seen clearly."""
    needs_every_generation: ClassVar[bool] = False
    """Whether it also looks at the generations that a film skips."""
    fills_the_board: ClassVar[bool] = False
    """Whether every cell's colour matters, so that a far view must not shade by density."""
    key_goes_with_counts: ClassVar[bool] = False
    """Whether its key speaks of the counts on the cells, and so is drawn only with them."""

    @property
    @abstractmethod
    def colours(self) -> list[Colour]:
        """The colour of each state."""

    @abstractmethod
    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        """The layers of a generation's snapshot. `before` is the snapshot that was shown last."""

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        """The state of each cell in the box."""
        states = snapshot.layers[-1].window(box)
        for layer in reversed(snapshot.layers[:-1]):
            states += states
            states |= layer.window(box)
        return states

    def listed(self, snapshot: Snapshot, box: Box) -> tuple[Integers, Integers, CellArray]:
        """The rows and columns, from the box's corner, and the states of the cells that show."""
        places, digits = [], []
        for digit, layer in enumerate(snapshot.layers):
            if layer.has_states:
                (rows, cols), states = cropped(layer, box).listing()
            else:
                (rows, cols), states = inside(concatenated(layer.batches(box)), box), None
            places.append((rows - box.top, cols - box.left))
            digits.append(np.full(len(rows), 1 << digit, np.uint8) if states is None else states)
        if len(places) == 1:
            return *places[0], digits[0]
        rows, cols = concatenated(places)
        # These numbers may overflow in a vast box, but they still tell the cells apart.
        _, firsts, which = np.unique(rows * box.cols + cols, return_index=True, return_inverse=True)
        states = np.bincount(which, np.concatenate(digits)).astype(np.uint8)
        return rows[firsts], cols[firsts], states

    def strengths(self) -> list[float]:
        """How much each state stands out. From afar, the strongest one in a pixel colours it."""
        return [-1, *(abs(lightness(each) - lightness(self.dead)) for each in self.colours[1:])]

    @abstractmethod
    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray | None]:
        """How many cells show in each block, and the state whose colour the block gets.

        The states are `None` if the shading has only one colour for live cells.
        """

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        """The pairs of colours that fades and smooth edges will mix."""
        colours = list(dict.fromkeys(self.colours))
        if len(colours) > MANY_COLOURS:
            return []
        return [(self.dead, c) for c in colours] if len(colours) > 5 else combinations(colours, 2)

    def key(self, rule: Rule | None) -> list[tuple[str, Colour]]:
        """Words that explain the colours."""
        return []

    def colour_of(self, value: int) -> Colour:
        """The colour of a value that the user has named."""
        return self.colours[value]

    @classmethod
    def accents_for(cls, alive: Colour | None, dead: Colour) -> tuple[Colour, ...] | None:
        """Accents that suit a user's own colours for the cells. `None` keeps the theme's."""
        return None


class Plain(Shading):
    """The accents are the colours of the states from 2 on, under a rule that has them."""

    @property
    def colours(self) -> list[Colour]:
        return [self.dead, self.alive, *self.accents]

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        return (world.running,)

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray | None]:
        (cells,) = snapshot.layers
        states = cells.lowest_states(blocks.level, blocks.box) if self.accents else None
        return blocks.cells_in(cells), states


def remembered_generations(source: Source, memory: int, generation: int, step: int) -> list[int]:
    """The earlier generations that would affect this one, in a film from the run's beginning."""
    earlier = range(generation - memory * step, generation, step)
    return sorted({max(each, source.start) for each in earlier})


class Snapshots:
    """Makes the snapshots of a run, one after another."""

    def __init__(self, source: Source, shading: Shading, first: Generation, step: int) -> None:
        """Begin as if the run had been filmed from its beginning to `first`, at that step."""
        self._source, self.shading, self._first = source, shading, first
        self._recent: deque[Snapshot] = deque(maxlen=2)
        for generation in remembered_generations(source, shading.memory, first.generation, step):
            self.at(generation)

    def suit(self, shading: Shading) -> bool:
        """Whether another shading could use these snapshots."""
        return type(shading).layers is type(self.shading).layers

    def at(self, generation: int, known: Generation | None = None) -> Snapshot:
        """The snapshot of a later generation than any before, or of one of the last two."""
        for snapshot in self._recent:
            if snapshot.world.generation == generation:
                return snapshot
        last = self._recent[-1] if self._recent else None
        world = self._source.at(generation, known or (last.world if last else self._first))
        self._recent.append(Snapshot(world, self.shading.layers(world, last, self._source)))
        return self._recent[-1]
