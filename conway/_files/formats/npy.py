"""numpy's `.npy`: one array, after a header that gives its shape and type."""

import io
import math
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError
from conway._files.formats.arrays import array_pattern, parsing, written_array
from conway._files.pattern import Pattern
from conway._world.world import World

_WHAT = "a .npy file"


def is_npy(data: bytes) -> bool:
    return data.startswith(npy_format.MAGIC_PREFIX)


def read(data: bytes) -> Pattern:
    """The array as a pattern."""
    shape, dtype = _header(data)
    if holds_a_run(data):
        raise ConwayError(
            f"this array of shape {shape} is a 3-D run, and not one board; `conway movie` films it"
        )
    if len(shape) != 2 or dtype.kind not in "buif":
        raise ConwayError(
            f"a board is a 2-D array of 0 and 1, not a {len(shape)}-D array of {dtype}"
        )
    return array_pattern(values(data, _limits.FILE_BYTES), first=0)


def holds_a_run(data: bytes) -> bool:
    """Whether the array is 3-D and of real numbers. The start of the file is enough to tell."""
    shape, dtype = _header(data)
    return len(shape) == 3 and all(shape) and dtype.kind in "buif"


def values(data: bytes, limit: int) -> NDArray[Any]:
    """The array. Its size is checked first, since numpy would trust the header."""
    shape, dtype = _header(data)
    _limits.check_file_size(math.prod(shape) * dtype.itemsize, limit)
    with parsing(_WHAT):
        return np.asarray(np.load(io.BytesIO(data), allow_pickle=False))


def _header(data: bytes) -> tuple[tuple[int, ...], np.dtype[Any]]:
    stream = io.BytesIO(data)
    with parsing(_WHAT):
        if npy_format.read_magic(stream) == (1, 0):
            shape, _, dtype = npy_format.read_array_header_1_0(stream)
        else:
            shape, _, dtype = npy_format.read_array_header_2_0(stream)
    return shape, dtype


def write(world: World) -> bytes:
    stream = io.BytesIO()
    np.save(stream, written_array(world))
    return stream.getvalue()
