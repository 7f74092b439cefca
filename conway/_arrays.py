"""Names for the kinds of numpy array that the parts hand to each other."""

import numpy as np
from numpy.typing import NDArray

CellArray = NDArray[np.uint8]
"""One cell to an element, by row and column."""

Words = NDArray[np.uint64]
"""Cells packed 64 to an element, the leftmost in the lowest bit."""

Pixels = NDArray[np.uint8]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

Positions = tuple[Integers, Integers]
"""The rows and the columns of some cells."""
