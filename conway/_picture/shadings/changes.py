"""The shading that shows what is about to happen to each cell."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations

import numpy as np

from conway._arrays import CellArray, Tally
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Blocks, Shading, Snapshot
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.sets import both, live, without
from conway._world.world import World

_GREY = 140, 140, 140


class _State(IntEnum):
    """The low digit says that a cell is alive now, and the high one that it will be next."""

    STAYS_DEAD = 0
    DIES = 1
    IS_BORN = 2
    SURVIVES = 3
    UNKNOWN = 4
    """A live cell in the last of a user's own arrays, whose future we are not given."""


class Changes(Shading):
    """The accents are the colours of a cell that is about to die, and of one about to be born."""

    key_goes_with_counts = True

    @property
    def colours(self) -> list[Colour]:
        return [self.dead, *self.accents, self.alive, _GREY]

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        return combinations(self.colours[: _State.UNKNOWN], 2)

    def layers(self, world: World, before: Snapshot | None, run: Run) -> tuple[Cells, ...]:
        now = live(world.running)
        if run.has(world.generation + 1):
            return now, live(run.at(world.generation + 1, world).running)
        return without(now, now), without(now, now), now

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        now, following, *unknown = snapshot.layers
        if unknown:
            alive = blocks.count(*unknown)
            return alive, np.full(alive.shape, _State.UNKNOWN, np.uint8)
        alive, survivors = blocks.count(now), blocks.count(both(now, following))
        shown = alive + blocks.count(following) - survivors
        # A block gets the colour of one of its cells. A mixture of the colours would be muddy.
        chosen = shown * blocks.random()
        others = np.where(chosen < alive, _State.DIES, _State.IS_BORN)
        return shown, np.where(chosen < survivors, _State.SURVIVES, others).astype(np.uint8)

    def key(self, rule: Rule) -> list[tuple[str, Colour]]:
        (dying, born), (birth, survival) = self.accents, rule.in_english()
        return [(birth, born), (survival, self.alive), ("dies", dying)]
