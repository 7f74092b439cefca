"""The shading that shows every cell that has ever lived, and the marks of a History file."""

import numpy as np

from conway._arrays import CellArray, Tally
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Blocks, Layers, Shading, Snapshot
from conway._progress import progress
from conway._source.source import Generation, Source
from conway._world.cells import Cells
from conway._world.sets import confined, either, live, with_states, without
from conway._world.world import BOUNDARY, World

_ALIVE, _HAS_LIVED, _MARKED = 1, 2, 4
"""The binary digits of a state. A marked cell that has never lived is a boundary."""


class EverAlive(Shading):
    """The accents are for a cell that has lived, a marked cell, a marked live cell, a boundary."""

    memory = 1
    needs_every_generation = True

    @property
    def colours(self) -> list[Colour]:
        lived, marked, marked_alive, boundary = self.accents
        dead = {0: self.dead, _HAS_LIVED: lived, _MARKED: boundary, _MARKED | _HAS_LIVED: marked}
        return [
            (marked_alive if state & _MARKED else self.alive) if state & _ALIVE else dead[state]
            for state in range(8)
        ]

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        alive = live(world.running)
        if before:
            earlier, (_, lived, marked) = before.world, before.layers
        else:
            earlier, nothing = source.origin, without(alive, alive)
            lived, marked = _marks_in(earlier) or (nothing, nothing)
        skipped = range(earlier.generation + bool(before), world.generation)
        with progress("tracing", len(skipped), is_wanted=len(skipped) > 100) as tick:
            for between in source.through(skipped, earlier):
                lived = either(lived, live(between.running))
                tick()
        return alive, either(lived, alive), marked

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        alive, lived, marked = map(blocks.cells_in, snapshot.layers)
        states = np.where(alive > 0, _ALIVE, np.where(marked > 0, _MARKED, 0)) | _HAS_LIVED
        return np.maximum(lived, marked), states.astype(np.uint8)


def _marks_in(world: Generation) -> list[Cells]:
    """The cells that a History file gives as having lived, and those that it marks."""
    if not (isinstance(world, World) and world.marks):
        return []
    states = np.arange(256)
    tables = (states > 0) & (states != BOUNDARY), states > 2
    chosen = (with_states(world.marks.states, table.view(np.uint8)) for table in tables)
    return [confined(cells, world.surface) for cells in chosen]
