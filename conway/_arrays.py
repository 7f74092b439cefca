"""Names for the kinds of numpy array that the parts hand to each other."""

import numpy as np
from numpy.typing import NDArray

CellArray = NDArray[np.uint8]
"""One cell to an element, by row and column."""

Words = NDArray[np.uint64]
"""Cells packed 64 to an element, the leftmost in the lowest bit."""

Tally = NDArray[np.float32]
"""The number of live cells in each of some blocks, by row and column."""

Program = NDArray[np.int32]
"""A rule in the form that compiled code runs; see `_rules/programs.py`."""

Pixels = NDArray[np.uint8]
Integers = NDArray[np.int64]
Floats = NDArray[np.floating]

Positions = tuple[Integers, Integers]
"""The rows and the columns of some cells."""
