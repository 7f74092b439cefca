"""Making a bounded board from an array, or at random."""

from collections.abc import Iterator

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._rules.rule import Rule
from conway._world.engines.conversions import from_states
from conway._world.engines.grid import Grid
from conway._world.world import World, board_world


def array_world(cells: CellArray) -> World:
    """A board with dead edges that holds a copy of the array."""
    _limits.check_area(*cells.shape)
    return board_world(from_states(cells), *cells.shape)


def random_world(rows: int, cols: int, density: float, seed: int | None, rule: Rule) -> World:
    """A board with dead edges, from one draw per cell in reading order.

    numpy keeps the raw PCG64 stream of a seed fixed, which it does not promise for the methods
    of `Generator`. So a seed gives the same board everywhere.
    """
    _limits.check_area(rows, cols)
    stream = np.random.PCG64(seed)
    height = max(1, 2**20 // cols)

    def bands() -> Iterator[CellArray]:
        for top in range(0, rows, height):
            draws = stream.random_raw((min(height, rows - top), cols)) >> np.uint64(11)
            alive = (draws < density * 2**53).view(np.uint8)
            yield alive * (draws % np.uint64(kinds) + 1).astype(np.uint8) if kinds > 1 else alive

    # Dying states arise during the run. Under a table, every state may be needed from the start.
    kinds = 1 if rule.decays else rule.states - 1
    cells = from_states(np.concatenate(list(bands()))) if kinds > 1 else Grid.of_bands(bands())
    return board_world(cells, rows, cols)
