"""Random boards."""

import numpy as np

from conway._world.engines import words as packed
from conway._world.engines.grid import Grid


def soup(rows: int, cols: int, density: float, seed: int | None) -> Grid:
    """One draw per cell, in reading order.

    numpy keeps the raw PCG64 stream of a seed fixed, which it does not promise for the methods
    of `Generator`. So a seed gives the same board everywhere.
    """
    grid = Grid.empty(rows, cols, wrap=False)
    stream = np.random.PCG64(seed)
    band = max(1, 2**20 // cols)
    for top in range(0, rows, band):
        draws = stream.random_raw((min(band, rows - top), cols)) >> np.uint64(11)
        grid.words[top : top + band] = packed.pack((draws < density * 2**53).view(np.uint8))
    return grid
