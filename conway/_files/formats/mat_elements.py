"""Cutting a `.mat` file of version 5 to 7 into files of one unpacked variable each.

scipy would unpack a variable of any size, and it can crash on a damaged one. So it gets only what
has been checked here. The file is a header and then elements, each a type, a length and that many
bytes. A variable is an element made of elements, and it may be compressed.
"""

import struct
import zlib
from collections.abc import Iterator

from conway import _limits
from conway._errors import ConwayError

_HEADER, _TAG = 128, 8
_COMPRESSED = 15
_NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16}
_SPARSE_CLASS, _OBJECT_CLASS, _COMPLEX_FLAG = 5, 17, 0x800
_FULL_PARTS, _SPARSE_PARTS = 4, 6
"""Flags, shape, name and values; a sparse matrix has its rows and columns besides."""
_MOST_VARIABLES = 10_000


def spans(data: bytes) -> Iterator[slice]:
    """Where each variable lies in the file."""
    start = _HEADER
    for _ in range(_MOST_VARIABLES):
        if start >= len(data):
            return
        _, length = struct.unpack_from(_order(data) + "II", data, start)
        yield slice(start, start + _TAG + length)
        start += _TAG + length
    raise ConwayError(f"over the limit of {_MOST_VARIABLES:,} variables")


def beginning(data: bytes, span: slice) -> bytes:
    """A file with enough of the variable to show its name, shape and class."""
    return data[:_HEADER] + _unpacked(data, span, 1024)


def name_of_object(file: bytes) -> str | None:
    """The name of the file's one variable, if that is an object such as a string or a table."""
    flags, _, kind, length = struct.unpack_from(_order(file) + "4I", file, _HEADER + 2 * _TAG)
    if flags & 0xFF != _OBJECT_CLASS:
        return None
    start = _HEADER + 4 * _TAG
    if kind >> 16:  # Up to four bytes are kept in the tag itself.
        start, length = start - 4, kind >> 16
    return file[start : start + length].decode("latin-1") or "__unnamed"


def whole(data: bytes, span: slice, limit: int) -> bytes:
    """A file with all of a variable that is a matrix of numbers."""
    variable = bytearray(_unpacked(data, span, limit + 1))
    _limits.check_file_size(len(variable), limit)
    order = _order(data)
    (flags,) = struct.unpack_from(order + "I", variable, 2 * _TAG)
    if flags & _COMPLEX_FLAG:
        raise ConwayError("it holds complex numbers, not real ones")
    parts = _count_parts(variable, order)
    if parts == _SPARSE_PARTS:  # Octave marks a sparse logical matrix as a full one.
        struct.pack_into(order + "I", variable, 2 * _TAG, flags & ~0xFF | _SPARSE_CLASS)
    elif parts != _FULL_PARTS or flags & 0xFF <= _SPARSE_CLASS:
        raise ValueError("a matrix has the wrong parts")
    return data[:_HEADER] + variable


def _order(data: bytes) -> str:
    return "<" if data[_HEADER - 2 : _HEADER] == b"IM" else ">"


def _unpacked(data: bytes, span: slice, most: int) -> bytes:
    element = memoryview(data)[span]
    if struct.unpack_from(_order(data) + "I", element)[0] == _COMPRESSED:
        return zlib.decompressobj().decompress(element[_TAG:], most)
    return bytes(element[:most])


def _count_parts(variable: bytearray, order: str) -> int:
    """How many elements make up the variable. Each must hold numbers, and lie within it."""
    start, parts = _TAG, 0
    while start < len(variable) and parts <= _SPARSE_PARTS:
        kind, length = struct.unpack_from(order + "II", variable, start)
        if kind >> 16:  # Up to four bytes are kept in the tag itself.
            kind, length = kind & 0xFFFF, 0
        is_sound = kind in _NUMBER_TYPES and start + _TAG + length <= len(variable)
        if not is_sound or (parts == 0 and length != 8):
            raise ValueError("a part of a matrix is cut short or of no known type")
        start += _TAG + length + -length % 8
        parts += 1
    return parts
