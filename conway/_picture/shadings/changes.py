"""The shading that shows what is about to happen to each cell."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations

import numpy as np

from conway._arrays import CellArray, Tally
from conway._picture.colours import WHITE, Colour, ink_on
from conway._picture.shadings.shading import Blocks, Layers, Shading, Snapshot
from conway._rules.rule import Rule
from conway._source.source import Generation, Source
from conway._world.sets import both, live, without

_GREY = 140, 140, 140
_ON_DARK = (240, 124, 32), (32, 96, 200)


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

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        now = live(world.running)
        if source.has(world.generation + 1):
            return now, live(source.at(world.generation + 1, world).running)
        return without(now, now), without(now, now), now

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        now, following, *unknown = snapshot.layers
        if unknown:
            alive = blocks.cells_in(*unknown)
            return alive, np.full(alive.shape, _State.UNKNOWN, np.uint8)
        alive, survivors = blocks.cells_in(now), blocks.cells_in(both(now, following))
        shown = alive + blocks.cells_in(following) - survivors
        # A block gets the colour that most of its cells have. A mixture would be muddy.
        dying, born = alive - survivors, shown - alive
        others = np.where(dying >= born, _State.DIES, _State.IS_BORN)
        most = np.where(survivors > np.maximum(dying, born), _State.SURVIVES, others)
        return shown, most.astype(np.uint8)

    def strengths(self) -> list[float]:
        # What changes is what this shading is for.
        return [0, 3, 2, 1, 1]

    @classmethod
    def accents_for(cls, alive: Colour | None, dead: Colour) -> tuple[Colour, ...] | None:
        """On a dark ground the survivors are pale, so the cells about to be born must not be."""
        return _ON_DARK if ink_on(dead) == WHITE else None

    def key(self, rule: Rule | None) -> list[tuple[str, Colour]]:
        (dying, born) = self.accents
        birth, survival = rule.in_english() if rule else ("born", "survives")
        return [(birth, born), (survival, self.alive), ("dies", dying)]
