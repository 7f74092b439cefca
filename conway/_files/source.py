"""Getting the bytes of a file or of standard input."""

import gzip
import io
import os
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from conway import _limits
from conway._atomic import StrPath
from conway._errors import ConwayError, excerpt

STANDARD_STREAM = "-"
_GZIP = b"\x1f\x8b"
_PIECE = 2**18
_PUT_BACK: dict[str, bytes] = {}


def name_of(source: StrPath) -> str:
    """What a message calls the source."""
    name = "standard input" if source == STANDARD_STREAM else os.fspath(source)
    return excerpt(name) if len(name) > 300 or "\n" in name else name  # It may be typed RLE.


def read_bytes(source: StrPath, limit: int = _limits.FILE_BYTES) -> bytes:
    """The content, but at most one byte more than `limit`."""
    if os.fspath(source) in _PUT_BACK:
        return _PUT_BACK.pop(os.fspath(source))[: limit + 1]
    try:
        if source != STANDARD_STREAM:
            with Path(source).open("rb") as file:
                return _read_up_to(file, limit + 1)
        if sys.stdin is None:
            raise ConwayError("it is closed")
        return _read_up_to(sys.stdin.buffer, limit + 1)
    except OSError as error:
        raise ConwayError(error.strerror or str(error)) from None


def _read_up_to(stream: BinaryIO | gzip.GzipFile, most: int) -> bytes:
    """Read in pieces. For one large read, Windows sets aside all the memory that it might need."""
    data = io.BytesIO()
    while data.write(stream.read(min(_PIECE, most - data.tell()))) == _PIECE:
        pass  # A shorter piece is the last. To read on would make a terminal wait for more.
    return data.getvalue()


def put_back(source: StrPath, data: bytes) -> None:
    """Keep what was read from a pipe for the next `read_bytes`, since a pipe gives it only once."""
    _PUT_BACK[os.fspath(source)] = data


def gunzipped_start(data: bytes, length: int) -> bytes:
    """The first bytes of the content, from the first part of a file that may be gzip."""
    if not data.startswith(_GZIP):
        return data[:length]
    try:
        return zlib.decompressobj(wbits=31).decompress(data, length)
    except zlib.error:
        return b""  # `gunzipped` reports the damage.


def gunzipped(data: bytes, limit: int = _limits.FILE_BYTES) -> bytes:
    """The data as it is, or unpacked if it is gzip; in both cases within the size limit."""
    _limits.check_file_size(len(data), limit)
    if data.startswith(_GZIP):
        try:
            data = _read_up_to(gzip.GzipFile(fileobj=io.BytesIO(data)), limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ConwayError(f"the gzip data is damaged ({error})") from None
        _limits.check_file_size(len(data), limit)
    return data


def is_same_file(source: StrPath, path: StrPath) -> bool:
    """Whether `source` is read from the file at `path`, under any name or as standard input."""
    try:
        return os.path.samestat(os.stat(0 if source == STANDARD_STREAM else source), os.stat(path))  # noqa: PTH116
    except OSError:
        return False
