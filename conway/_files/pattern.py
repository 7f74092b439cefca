"""What a file says, before anything is decided about running it."""

from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._errors import ConwayError, note
from conway._files.remarks import NO_REMARKS, Remarks
from conway._rules.parsing import LIFE, parse_rule
from conway._rules.rule import Rule
from conway._world.box import Box, contains, union
from conway._world.cells import Cells
from conway._world.golly_grids import golly_offset, split_rule
from conway._world.sets import cropped, from_positions, shifted
from conway._world.surface import PLANE, Surface
from conway._world.world import World


class Pattern(NamedTuple):
    """The live cells that a reader found, and whatever else their file says about them."""

    cells: Cells
    declared: Box | None = None
    """The box that the file claims. It may have dead margins, or be wrong."""
    rule: str = LIFE
    """As written, with any grid suffix."""
    generation: int = 0
    positioned: bool = False
    """Whether the file says where its cells are."""
    foreign_state: str | None = None
    """The first cell that is neither dead nor alive, and its place in the file."""
    remarks: Remarks = NO_REMARKS
    is_image: bool = False

    @staticmethod
    def of_array(cells: CellArray) -> "Pattern":
        _limits.check_population(int(np.count_nonzero(cells)))
        rows, cols = cells.nonzero()
        return Pattern(from_positions((rows, cols)), Box(0, 0, *cells.shape))

    @property
    def grid(self) -> Surface | None:
        return split_rule(self.rule)[1]

    @property
    def extent(self) -> Box:
        return union(self.declared or Box(0, 0, 0, 0), self.cells.bounds)

    def runnable_rule(self, override: Rule | None = None) -> Rule:
        """The rule to run the cells under: `override`, or else the file's own."""
        # The rule is read first, because its family explains any extra states.
        rule = override or parse_rule(split_rule(self.rule)[0])
        if self.foreign_state:
            raise ConwayError(f"{self.foreign_state}; only two-state patterns are supported")
        return rule

    def loose(self) -> World:
        """The cells alone, on the plane, where the file has them."""
        return World.of(self.cells, self.extent)

    def on_grid(self, grid: Surface, rule: Rule) -> World:
        """The world in which the cells lie on a bounded board, where Golly puts it."""
        declared = self.declared or self.extent
        down, across = golly_offset(declared, grid, positioned=self.positioned)
        cells = shifted(self.cells, down, across)
        box = Box(0, 0, grid.rows, grid.cols)
        if not contains(box, cells.bounds):
            outside = cells.population - cropped(cells, box).population
            note(
                f"{outside:,} live cells lie outside the {grid.rows}x{grid.cols} grid; "
                "as in Golly, they take no part in the run "
                "(a larger --board with --at 0,0 takes them in)"
            )
        surface = Surface.sized(grid.edges, grid.rows, grid.cols)
        return World.of(cells, box, rule, surface, self.generation)

    def world(self) -> World:
        """The world under the file's own rule and grid."""
        rule, grid = self.runnable_rule(), self.grid
        if grid is None:
            return World.of(self.cells, self.extent, rule, PLANE, self.generation)
        grid.require_support()
        return self.on_grid(grid, rule)
