"""Working on a large picture in bands of rows.

numpy makes a new array for each step of a calculation, and `take` first widens its indices to eight
bytes each. For a whole frame these arrays do not fit in the processor's cache. For one band they
do, and the same calculation is several times as fast.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Pixels

_BAND = 2**16
"""About how many pixels a band has."""


def bands(rows: int, cols: int) -> Iterator[slice]:
    """The rows of each band of a picture of that size."""
    height = _BAND // (cols + 1) + 1
    return (slice(top, top + height) for top in range(0, rows, height))


def looked_up(values: Pixels, table: bytes) -> Pixels:
    """Each value replaced by its entry in a table of 256."""
    if values.size < _BAND or values.size % 2:
        translated = bytearray(values.tobytes()).translate(table)
        return np.frombuffer(translated, np.uint8).reshape(values.shape)
    pairs = np.ascontiguousarray(values).reshape(-1).view(np.uint16)
    found, by_pair = np.empty_like(pairs), _for_pairs(table)
    for band in bands(len(pairs), 1):
        # No index is out of range. This mode only spares numpy a copy.
        by_pair.take(pairs[band], out=found[band], mode="wrap")
    return found.view(np.uint8).reshape(values.shape)


@lru_cache(maxsize=16)
def _for_pairs(table: bytes) -> NDArray[np.uint16]:
    """A table of 256 bytes as one that looks up two bytes at a time, which halves the work."""
    entries = np.frombuffer(table, np.uint8).astype(np.uint16)
    return np.asarray(np.add.outer(entries << 8, entries).ravel(), np.uint16)
