"""numpy's `.npy`: one array, after a header that gives its shape and type."""

import io
import math

import numpy as np
from numpy.lib import format as npy_format

from conway import _limits
from conway._errors import ConwayError
from conway._files.formats.arrays import array_pattern, parsing, written_array
from conway._files.pattern import Pattern
from conway._world.world import World


def is_npy(data: bytes) -> bool:
    return data.startswith(npy_format.MAGIC_PREFIX)


def read(data: bytes) -> Pattern:
    """The array as a pattern. Its header is checked first, since numpy would trust its size."""
    stream = io.BytesIO(data)
    with parsing("a .npy file"):
        if npy_format.read_magic(stream) == (1, 0):
            shape, _, dtype = npy_format.read_array_header_1_0(stream)
        else:
            shape, _, dtype = npy_format.read_array_header_2_0(stream)
        if len(shape) != 2 or dtype.kind not in "buif":
            raise ConwayError(
                f"a board is a 2-D array of 0 and 1, not a {len(shape)}-D array of {dtype}"
            )
        _limits.check_file_size(math.prod(shape) * dtype.itemsize)
        values = np.load(io.BytesIO(data), allow_pickle=False)
    return array_pattern(values, first=0)


def write(world: World) -> bytes:
    stream = io.BytesIO()
    np.save(stream, written_array(world))
    return stream.getvalue()
