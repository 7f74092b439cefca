"""The shadings of the activity theme. Its glow is added afterwards, by `glow.py`."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from conway._arrays import CellArray, Integers, Tally
from conway._picture.bands import looked_up
from conway._picture.colours import Colour, heat_colours
from conway._picture.shadings.shading import Blocks, Plain, Snapshot
from conway._rules.rule import Rule
from conway._source.activity import TRAIL_LENGTH
from conway._world.box import Box, in_cells
from conway._world.positions import concatenated, inside

_ACTIVE, _SETTLED = 1, 2
_TRAIL_HEAT = -6, -14, -19, -24
"""Which of the colours of the glow each shade of a trail has."""
_LARGEST_WINDOW = 2**24


class ByActivity(Plain):
    """Active cells have the live colour. The accents are those of settled cells and of the glow."""

    trail = TRAIL_LENGTH

    @property
    def colours(self) -> list[Colour]:
        cool, ember = self.accents
        heat = heat_colours(self.dead, ember)
        return [self.dead, self.alive, cool, self.dead, *(heat[step] for step in _TRAIL_HEAT)]

    def states(self, snapshot: Snapshot, box: Box) -> CellArray:
        assert snapshot.activity is not None
        return super().states(snapshot._replace(layers=snapshot.activity.digits), box)

    def listed(self, snapshot: Snapshot, box: Box) -> tuple[Integers, Integers, CellArray]:
        """An active cell is listed twice. It then shines twice as brightly, and its colour wins."""
        assert snapshot.activity is not None
        sets = snapshot.activity.active, snapshot.layers[0]
        found = [inside(concatenated(cells.batches(box)), box) for cells in sets]
        rows, cols = concatenated(found)
        states = np.repeat(np.array([_ACTIVE, _SETTLED], np.uint8), [len(r) for r, _ in found])
        return rows - box.top, cols - box.left, states

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray]:
        assert snapshot.activity is not None
        is_active = blocks.cells_in(snapshot.activity.active) > 0
        return blocks.cells_in(snapshot.layers[0]), _SETTLED - is_active.view(np.uint8)

    def strengths(self) -> list[float]:
        return [-1, 2, 1, 0, *[0] * len(_TRAIL_HEAT)]

    def mixtures(self) -> Iterable[tuple[Colour, Colour]]:
        dead, warm, cool, _, ember, *_ = self.colours
        return (dead, warm), (dead, cool), (ember, warm), (ember, cool), (cool, warm)

    def key(self, rule: Rule | None) -> list[tuple[str, Colour]]:
        return [("active", self.alive), ("settled", self.accents[0])]


@dataclass(frozen=True, kw_only=True)
class OnAGround(Plain):
    """States of which one is far the most common. From afar, any other state wins its pixel."""

    ground: int

    def strengths(self) -> list[float]:
        return [
            0 if state == self.ground else each for state, each in enumerate(super().strengths())
        ]

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray | None]:
        box, side = in_cells(blocks.box, blocks.level), 1 << blocks.level
        if box.rows * box.cols > _LARGEST_WINDOW:
            return super().from_afar(snapshot, blocks)
        by_strength = np.argsort(self.strengths(), kind="stable").astype(np.uint8)
        ranks = looked_up(
            snapshot.layers[0].window(box), bytes(by_strength.argsort().tolist()).ljust(256, b"\0")
        )
        for _ in range(2):
            ranks = ranks.reshape(-1, side, ranks.shape[1]).max(axis=1).T
        return blocks.cells_in(snapshot.layers[0]), by_strength[ranks]
