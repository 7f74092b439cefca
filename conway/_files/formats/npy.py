"""numpy's `.npy`, which is one array after a header, and `.npz`, which is a zip file of those."""

import io
import math
import re
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError
from conway._files.entries import Entries, Entry, entry_for
from conway._files.formats.arrays import array_pattern, parsing, written_array
from conway._files.pattern import Pattern
from conway._world.world import World

START = 16_384
"""This many bytes hold any header that numpy reads."""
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
    return (len(shape) == 3 or 3 in shape[2:4]) and all(shape) and dtype.kind in "buif"


def is_npz(data: bytes) -> bool:
    return re.match(rb"(?s)PK\x03\x04.{26}[^\0]{1,200}?\.npy", data) is not None


def variables(data: bytes) -> Entries:
    """The arrays of a `.npz` file. Only the one that is read gets unpacked."""
    from zipfile import ZipFile

    def unpacked(member: str, limit: int) -> NDArray[Any]:
        _limits.check_file_size(archive.getinfo(member).file_size, limit)
        with parsing("a .npz file"):
            return values(archive.read(member), limit)

    def entry(member: str) -> Entry:
        with archive.open(member) as file:
            shape, dtype = _header(file.read(START))
        return entry_for(
            shape,
            f"array of {dtype}",
            lambda: array_pattern(unpacked(member, _limits.FILE_BYTES), first=0),
            lambda: unpacked(member, _limits.RUN_BYTES),
            is_numeric=dtype.kind in "buif",
            is_alone=len(archive.namelist()) == 1,
        )

    with parsing("a .npz file"):
        archive = ZipFile(io.BytesIO(data))
        return {name.removesuffix(".npy"): entry(name) for name in archive.namelist()}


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
