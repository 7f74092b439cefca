"""Cutting a `.mat` file of version 5 to 7 into files of one unpacked variable each.

scipy would unpack a variable of any size, and it can crash on a damaged one. So it gets only what
has been checked here. The file is a header and then elements, each a type, a length and that many
bytes. A variable is an element made of elements, and it may be compressed.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from conway import _limits
from conway._errors import ConwayError

_HEADER, _TAG = 128, 8
_COMPRESSED = 15
_NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16}
_CELL_CLASS, _SPARSE_CLASS, _FUNCTION_CLASS, _OBJECT_CLASS = 1, 5, 16, 17
_COMPLEX_FLAG = 0x800
_HEADING_PARTS, _FULL_PARTS, _SPARSE_PARTS = 3, 4, 6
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
    """A file with all of a variable that is a matrix of numbers, or a cell array of those."""
    variable = memoryview(bytearray(_unpacked(data, span, limit + 1)))
    _limits.check_file_size(len(variable), limit)
    order = _order(data)
    if _flags(variable, order) & 0xFF == _CELL_CLASS:
        for item in list(_elements(variable, order))[_HEADING_PARTS:]:
            if len(item) > _TAG:  # An empty item has no parts.
                _check_matrix(item, order)
    else:
        _check_matrix(variable, order)
    return data[:_HEADER] + variable


def begins_with_a_grid(data: bytes, span: slice) -> bool:
    """Whether the first item of a cell array is a matrix of numbers, with rows and columns."""
    order = _order(data)
    with suppress(struct.error, StopIteration):
        items = _elements(memoryview(_unpacked(data, span, 1024)), order)
        first = next(islice(items, _HEADING_PARTS, None))
        sides = struct.unpack_from(order + "2i", first, 4 * _TAG)
        return _SPARSE_CLASS <= _flags(first, order) & 0xFF < _FUNCTION_CLASS and min(sides) > 1
    return False


def _check_matrix(matrix: memoryview, order: str) -> None:
    flags = _flags(matrix, order)
    if flags & _COMPLEX_FLAG:
        raise ConwayError("it holds complex numbers, not real ones")
    if flags & 0xFF < _SPARSE_CLASS:
        raise ConwayError("it holds something other than numbers")
    parts = _count_parts(matrix, order)
    if parts == _SPARSE_PARTS:  # Octave marks a sparse logical matrix as a full one.
        struct.pack_into(order + "I", matrix, 2 * _TAG, flags & ~0xFF | _SPARSE_CLASS)
    elif parts != _FULL_PARTS or flags & 0xFF == _SPARSE_CLASS:
        raise ValueError("a matrix has the wrong parts")


def _flags(matrix: memoryview, order: str) -> int:
    return int(struct.unpack_from(order + "I", matrix, 2 * _TAG)[0])


def _elements(variable: memoryview, order: str) -> Iterator[memoryview]:
    """The elements within a variable, each with its tag. The last one may be cut short."""
    start = _TAG
    while start < len(variable):
        kind, length = struct.unpack_from(order + "II", variable, start)
        length = 0 if kind >> 16 else length  # Up to four bytes are kept in the tag itself.
        yield variable[start : start + _TAG + length]
        start += _TAG + length + -length % 8


def _order(data: bytes) -> str:
    return "<" if data[_HEADER - 2 : _HEADER] == b"IM" else ">"


def _unpacked(data: bytes, span: slice, most: int) -> bytes:
    element = memoryview(data)[span]
    if struct.unpack_from(_order(data) + "I", element)[0] == _COMPRESSED:
        return zlib.decompressobj().decompress(element[_TAG:], most)
    return bytes(element[:most])


def _count_parts(matrix: memoryview, order: str) -> int:
    """How many elements make up the matrix. Each must hold numbers, and lie within it."""
    parts = list(islice(_elements(matrix, order), _SPARSE_PARTS + 1))
    for part in parts:
        kind, length = struct.unpack_from(order + "II", part)
        is_whole = kind >> 16 or len(part) == _TAG + length
        if kind & 0xFFFF not in _NUMBER_TYPES or not is_whole or len(parts[0]) != 2 * _TAG:
            raise ValueError("a part of a matrix is cut short or of no known type")
    return len(parts)
