"""The plain shading, in which a cell has the colour of its own state."""

from conway._arrays import CellArray, Tally
from conway._picture.colours import Colour
from conway._picture.shadings.shading import Blocks, Shading, Snapshot
from conway._source.source import Generation, Source
from conway._world.cells import Cells


class Plain(Shading):
    """The accents are the colours of the states from 2 on, under a rule that has them."""

    @property
    def colours(self) -> list[Colour]:
        return [self.dead, self.alive, *self.accents]

    def layers(
        self, world: Generation, before: Snapshot | None, source: Source
    ) -> tuple[Cells, ...]:
        return (world.running,)

    def from_afar(self, snapshot: Snapshot, blocks: Blocks) -> tuple[Tally, CellArray | None]:
        (cells,) = snapshot.layers
        states = cells.lowest_states(blocks.level, blocks.box) if self.accents else None
        return blocks.cells_in(cells), states
