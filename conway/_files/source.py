"""Getting the bytes of a file or of standard input."""

import gzip
import io
import os
import sys
import zlib
from pathlib import Path

from conway import _limits
from conway._atomic import StrPath
from conway._errors import ConwayError, excerpt

STANDARD_STREAM = "-"


def name_of(source: StrPath) -> str:
    """What a message calls the source."""
    name = "standard input" if source == STANDARD_STREAM else os.fspath(source)
    return excerpt(name) if len(name) > 300 or "\n" in name else name  # It may be typed RLE.


def read_bytes(source: StrPath, limit: int = _limits.FILE_BYTES) -> bytes:
    """The content, but at most one byte more than `limit`."""
    try:
        if source != STANDARD_STREAM:
            with Path(source).open("rb") as file:
                return file.read(limit + 1)
        if sys.stdin is None:
            raise ConwayError("it is closed")
        return sys.stdin.buffer.read(limit + 1)
    except OSError as error:
        raise ConwayError(error.strerror or str(error)) from None


def gunzipped(data: bytes) -> bytes:
    """The data as it is, or unpacked if it is gzip; in both cases within the size limit."""
    _limits.check_file_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_limits.FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ConwayError(f"the gzip data is damaged ({error})") from None
        _limits.check_file_size(len(data))
    return data


def is_same_file(source: StrPath, path: StrPath) -> bool:
    """Whether `source` is read from the file at `path`, under any name or as standard input."""
    try:
        return os.path.samestat(os.stat(0 if source == STANDARD_STREAM else source), os.stat(path))  # noqa: PTH116
    except OSError:
        return False
