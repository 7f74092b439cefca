"""Summing cells over square blocks, for the engines that store them in arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Words
from conway._world.box import Box, in_blocks, in_cells, overlap, slices

BYTE_LEVEL = 3
"""Blocks of this level are one byte of a word wide."""


def counts_in_words(words: Words, level: int) -> CellArray:
    """The live cells in each block of rows of words, up to `BYTE_LEVEL`. Rows must fill blocks."""
    side = 1 << level
    octets = np.ascontiguousarray(words, "<u8").view(np.uint8)
    parts = []
    for first_bit in range(0, 8, side):
        counts = np.bitwise_count(octets & np.uint8((2**side - 1) << first_bit))
        # No byte can overflow, so eight of them are added at a time.
        rows = counts.view(np.uint64).reshape(-1, side, words.shape[1])
        parts.append(sum(rows[:, row] for row in range(1, side)) + rows[:, 0])
    return np.stack([part.view(np.uint8) for part in parts], axis=2).reshape(len(parts[0]), -1)


def reduced(
    how: np.ufunc, values: NDArray[Any], place: Box, level: int, blocks: Box, empty: Any
) -> NDArray[Any]:
    """Combine the values in each of the blocks. They lie at `place`, and beyond it is `empty`."""
    result = np.full((blocks.rows, blocks.cols), empty)
    part = overlap(place, in_cells(blocks, level))
    if part.rows and part.cols:
        values, touched = values[slices(part, place)], in_blocks(part, level)
        for axis in (0, 1) if level else ():
            firsts = range(touched[axis], touched[axis] + touched[axis + 2])
            starts = [max((block << level) - part[axis], 0) for block in firsts]
            values = how.reduceat(values, starts, axis, result.dtype)
        result[slices(touched, blocks)] = values
    return result
