"""From frames to the 4:2:0 planes that video codecs take.

A palette makes this a matter of table lookups, and the planes are half the bytes of RGB. It also
lets us choose the matrix, and average the colour of each 2 x 2 block exactly.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Pixels
from conway._frame import Frame
from conway._picture.bands import bands, looked_up

_SMALLEST_SIDE = 48

_Chroma = NDArray[np.uint32]


class ColourSpace(NamedTuple):
    red: float
    blue: float
    """The shares of red and blue in luma."""
    full_range: bool


BT709 = ColourSpace(0.2126, 0.0722, full_range=False)
JPEG = ColourSpace(0.299, 0.114, full_range=True)


def padded_side(pixels: int) -> int:
    """Codecs need even sides, and some players refuse tiny ones. We pad, and never rescale."""
    return max(pixels + pixels % 2, _SMALLEST_SIDE)


class Converter:
    """Gives each frame padded: as Y, U and V if it has a palette, and else as it is.

    In most films few cells change, and it is enough to convert the pixels that did. So an answer
    is good only until the next call.
    """

    def __init__(self, space: ColourSpace) -> None:
        self._space = space
        self._last: Frame | None = None
        self._planes: list[Pixels] = []

    def __call__(self, frame: Frame) -> list[Pixels]:
        frame, last = _padded(frame), self._last
        if frame.palette is None:  # ffmpeg converts these, and faster than we can.
            return [frame.pixels]
        tables = _tables(frame.palette.tobytes(), self._space)
        self._last = None  # Until the planes are whole again.
        if last and _differ_little(last, frame):
            _update(self._planes, last.pixels, frame.pixels, *tables)
        else:
            self._planes = _planes(frame.pixels, *tables)
        self._last = frame
        return self._planes


def _padded(frame: Frame) -> Frame:
    pixels = frame.pixels
    padding = [(0, padded_side(side) - side) for side in pixels.shape[:2]]
    if any(after for _, after in padding):
        is_rgb = frame.palette is None
        pixels = np.pad(pixels, [*padding, (0, 0)], "edge") if is_rgb else np.pad(pixels, padding)
    return frame._replace(pixels=np.ascontiguousarray(pixels))


def _differ_little(last: Frame, frame: Frame) -> bool:
    """Whether they have one palette and, to judge by some rows, nearly the same pixels."""
    assert last.palette is not None
    assert frame.palette is not None
    if last.palette.tobytes() != frame.palette.tobytes():
        return False
    differs = last.pixels[::17] != frame.pixels[::17]
    return bool(np.count_nonzero(differs) < differs.size / 16)


def _update(
    planes: list[Pixels], last: Pixels, pixels: Pixels, luma: bytes, chroma: _Chroma | None
) -> None:
    """Convert each block of 2 x 2 pixels that has changed."""
    pairs = pixels.view(np.uint16)
    differs = pairs != last.view(np.uint16)
    blocks = np.flatnonzero(differs[::2] | differs[1::2])
    width = pairs.shape[1]
    places = blocks + blocks // width * width + [[0], [width]]
    changed = pairs.take(places)
    y = np.frombuffer(changed.tobytes().translate(luma), np.uint16)
    planes[0].view(np.uint16).ravel()[places.ravel()] = y
    if chroma is not None:
        planes[1].ravel()[blocks], planes[2].ravel()[blocks] = _means(chroma, *changed)


def _means(chroma: _Chroma, upper: NDArray[np.uint16], lower: NDArray[np.uint16]) -> list[Pixels]:
    """U and V for blocks, given the pair of indices in each of their two rows."""
    means = (chroma.take(upper, mode="wrap") + chroma.take(lower, mode="wrap")) >> 2
    return [means.astype(np.uint8), (means >> 16).astype(np.uint8)]


def _planes(pixels: Pixels, luma: bytes, chroma: _Chroma | None) -> list[Pixels]:
    """Convert a whole frame. Of the rows that are the same as the one above, none is converted."""
    is_new = _differs_from_above(pixels)
    y = _repeated(looked_up(_without_repeats(pixels, is_new), luma), is_new)
    if chroma is None:
        return [y, _colourless(pixels.size // 2)]
    is_new_pair = is_new[::2] | is_new[1::2] | np.roll(is_new[1::2], 1)
    row_pairs = _without_repeats(pixels.reshape(len(pixels) // 2, -1), is_new_pair)
    upper, lower = np.hsplit(row_pairs.view(np.uint16), 2)
    u, v = np.empty((2, *upper.shape), np.uint8)
    for band in bands(*upper.shape):
        u[band], v[band] = _means(chroma, upper[band], lower[band])
    return [y, _repeated(u, is_new_pair), _repeated(v, is_new_pair)]


def _differs_from_above(rows: Pixels) -> NDArray[np.bool_]:
    """Which rows to convert. If most must be, it is quicker to convert all than to pick them."""
    words = np.ascontiguousarray(rows).view(f"u{math.gcd(rows.shape[1], 8)}")
    is_new = np.append(True, (words[1:] != words[:-1]).any(axis=1))
    return is_new if is_new.mean() < 0.75 else np.ones_like(is_new)


def _without_repeats(rows: Pixels, is_new: NDArray[np.bool_]) -> Pixels:
    return rows if is_new.all() else rows[is_new]


def _repeated(rows: Pixels, is_new: NDArray[np.bool_]) -> Pixels:
    """The reverse of `_without_repeats`."""
    return rows if is_new.all() else rows.take(is_new.cumsum() - 1, axis=0)


@lru_cache(maxsize=1)
def _colourless(size: int) -> Pixels:
    return np.full(size, 128, np.uint8)


@lru_cache(maxsize=8)
def _tables(palette: bytes, space: ColourSpace) -> tuple[bytes, _Chroma | None]:
    """Luma by index; and by pair of indices, the sums of U and of V in one number, if not grey."""
    y, u, v = _converted(np.frombuffer(palette, np.uint8).reshape(256, 3), space)
    if (u == 128).all() and (v == 128).all():
        return y.tobytes(), None
    both = u.astype(np.uint32) | v.astype(np.uint32) << 16
    # Two pairs make a block, so adding 1 to each sum rounds the block's mean.
    return y.tobytes(), np.add.outer(both, both).ravel() + np.uint32(0x10001)


def _converted(rgb: Pixels, space: ColourSpace) -> list[Pixels]:
    red, green, blue = np.moveaxis(rgb, -1, 0).astype(np.float32, order="C")
    luma = space.red * red + (1 - space.red - space.blue) * green + space.blue * blue
    black, luma_gain, chroma_gain = (0, 1, 1) if space.full_range else (16, 219 / 255, 224 / 255)
    y = black + luma * luma_gain
    u = 128 + (blue - luma) * (chroma_gain / (2 - 2 * space.blue))
    v = 128 + (red - luma) * (chroma_gain / (2 - 2 * space.red))
    return [(plane + 0.5).clip(0, 255).astype(np.uint8) for plane in (y, u, v)]
