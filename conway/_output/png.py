"""PNG and animated PNG.

We put the chunks together ourselves. Pillow holds every frame of an animation in memory, and it
and ffmpeg both search for the best filter, which takes five times as long as all the rest of a
film. Rows of cells need only one: "the same as the row above".
"""

import struct
import zlib
from fractions import Fraction
from typing import IO

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB, _INDEXED = 2, 3
_NO_FILTER, _AS_ABOVE = 0, 2


def png_bytes(frame: Frame) -> bytes:
    """The frame as an RGB picture."""
    rows = _compressed(frame.pixels, frame.palette)
    return _header(frame, _RGB) + _chunk(b"IDAT", rows) + _chunk(b"IEND", b"")


class Animation:
    """Writes frames to an APNG file, which loops. Of each it stores the part that has changed."""

    def __init__(self, file: IO[bytes], fps: Fraction, first: Frame) -> None:
        self._file, self._is_indexed = file, first.keeps_palette
        self._delay = (1 / fps).limit_denominator(min(int(65535 * fps), 65535))
        self._last: Frame | None = None
        self._frames = self._chunks = 0
        file.write(_header(first, _INDEXED if self._is_indexed else _RGB))
        self._count_place = file.tell()
        self._write_count()
        if self._is_indexed and first.palette is not None:
            file.write(_chunk(b"PLTE", first.palette.tobytes()))

    def write(self, frame: Frame) -> None:
        rows, cols = _changed(self._last, frame)
        pixels = frame.pixels[rows, cols]
        size, delay = pixels.shape[1::-1], self._delay.as_integer_ratio()
        self._write_numbered(b"fcTL", struct.pack(">4I2Hxx", *size, cols.start, rows.start, *delay))
        data = _compressed(pixels, None if self._is_indexed else frame.palette)
        if self._frames:
            self._write_numbered(b"fdAT", data)
        else:
            self._file.write(_chunk(b"IDAT", data))
        self._last, self._frames = frame, self._frames + 1

    def finish(self) -> None:
        self._file.write(_chunk(b"IEND", b""))
        self._file.seek(self._count_place)
        self._write_count()
        self._file.flush()

    def _write_count(self) -> None:
        self._file.write(_chunk(b"acTL", struct.pack(">2I", self._frames, 0)))

    def _write_numbered(self, kind: bytes, data: bytes) -> None:
        self._file.write(_chunk(kind, struct.pack(">I", self._chunks) + data))
        self._chunks += 1


def _changed(last: Frame | None, frame: Frame) -> tuple[slice, slice]:
    """The rows and the columns in which the frame differs from the last; at least one pixel."""
    width, height = frame.size
    if last is None or not np.array_equal(last.palette, frame.palette):  # type: ignore[arg-type]
        return slice(0, height), slice(0, width)
    differs = (last.pixels != frame.pixels).reshape(height, -1)
    rows = np.flatnonzero(differs.any(axis=1))
    if not len(rows):
        return slice(0, 1), slice(0, 1)
    cols = np.flatnonzero(differs.any(axis=0)) // (differs.shape[1] // width)
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def _compressed(pixels: Pixels, palette: Pixels | None) -> bytes:
    """The image data. Indices are looked up in the palette, if there is one."""
    flat = pixels.reshape(len(pixels), -1)
    is_new = np.append(True, (flat[1:] != flat[:-1]).any(axis=1))
    new = flat[is_new] if palette is None else palette.take(flat[is_new], axis=0)
    rows = np.zeros((len(flat), 1 + new[0].size), np.uint8)
    rows[:, 0] = np.where(is_new, _NO_FILTER, _AS_ABOVE)
    rows[is_new, 1:] = new.reshape(len(new), -1)
    return zlib.compress(rows.data, 3)


def _header(frame: Frame, colour_type: int) -> bytes:
    return _SIGNATURE + _chunk(b"IHDR", struct.pack(">2I2Bxxx", *frame.size, 8, colour_type))


def _chunk(kind: bytes, data: bytes) -> bytes:
    check = zlib.crc32(data, zlib.crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", check)
