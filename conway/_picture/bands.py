"""Working quickly on a large picture: in bands of rows, and with tables.

numpy makes a new array for each step of a calculation, and `take` first widens its indices to eight
bytes each. For a whole frame these arrays do not fit in the processor's cache. For one band they
do, and the same calculation is several times as fast.
"""

from collections.abc import Iterator

import numpy as np

from conway._arrays import Pixels

_BAND = 2**16
"""About how many pixels a band has."""


def bands(rows: int, cols: int) -> Iterator[slice]:
    """The rows of each band of a picture of that size."""
    height = _BAND // (cols + 1) + 1
    return (slice(top, top + height) for top in range(0, rows, height))


def looked_up(values: Pixels, table: bytes) -> Pixels:
    """Each value replaced by its entry in a table of 256."""
    # Python's `translate` is about twice as fast as numpy's `take`.
    translated = bytearray(np.ascontiguousarray(values).data).translate(table)
    return np.frombuffer(translated, np.uint8).reshape(values.shape)
