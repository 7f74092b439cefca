"""The shading that gives each part its own colour, on top of any other shading."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from conway._arrays import CellArray, Integers, Tally
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Blocks, Layers, Shading, Snapshot
from conway._source.parts import NO_PART
from conway._source.source import Generation, Source
from conway._world.box import Box, bottom, in_cells, right
from conway._world.positions import concatenated

MOST_PART_COLOURS = 60
"""After this many parts the colours are used again, because a frame has only 256."""


@dataclass(frozen=True, kw_only=True)
class WithParts(Shading):
    """The accents are the colours of the parts. Every other cell is coloured by `base`."""

    base: Shading

    @property
    def colours(self) -> list[Colour]:
        return [*self.base.colours, *self.accents]

    def layers(self, world: Generation, before: Snapshot | None, source: Source) -> Layers:
        return self.base.layers(world, before, source)

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        states = self.base.states(snapshot, box)
        rows, cols, own = self._parts_in(snapshot, box)
        states[rows, cols] = own
        return states

    def listed(self, snapshot: Snapshot, box: Box) -> tuple[Integers, Integers, CellArray]:
        rows, cols, states = self.base.listed(snapshot, box)
        part_rows, part_cols, own = self._parts_in(snapshot, box)
        others = ~np.isin(rows * box.cols + cols, part_rows * box.cols + part_cols)
        rows, cols = concatenated([(rows[others], cols[others]), (part_rows, part_cols)])
        return rows, cols, np.concatenate([states[others], own])

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        counts, states = self.base.from_afar(snapshot, blocks)
        states = np.ones(counts.shape, np.uint8) if states is None else states
        rows, cols, own = self._parts_in(snapshot, in_cells(blocks.box, blocks.level))
        states[rows >> blocks.level, cols >> blocks.level] = own
        return counts, states

    def strengths(self) -> list[float]:
        return [*self.base.strengths(), *[1000] * len(self.accents)]

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        return [*self.base.mixtures(), *((self.dead, colour) for colour in self.accents)]

    def _parts_in(self, snapshot: Snapshot, box: Box) -> tuple[Integers, Integers, CellArray]:
        """The cells of all parts in the box, counted from its corner, and their states."""
        assert snapshot.parts is not None
        _, rows, cols, numbers = snapshot.parts
        chosen = (rows >= box.top) & (rows < bottom(box)) & (cols >= box.left) & (cols < right(box))
        chosen &= numbers != NO_PART
        states = len(self.base.colours) + numbers[chosen] % len(self.accents)
        return rows[chosen] - box.top, cols[chosen] - box.left, states.astype(np.uint8)
