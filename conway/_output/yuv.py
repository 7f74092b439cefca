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

_SMALLEST_SIDE = 48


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


def planes(frame: Frame, space: ColourSpace) -> list[Pixels]:
    """The frame, padded: as Y, U and V if it has a palette, and else as it is."""
    pixels = frame.pixels
    padding = [(0, padded_side(side) - side) for side in pixels.shape[:2]]
    if frame.palette is None:  # ffmpeg converts these, and faster than we can.
        is_padded = any(after for _, after in padding)
        return [np.pad(pixels, [*padding, (0, 0)], mode="edge") if is_padded else pixels]
    if any(after for _, after in padding):
        pixels = np.pad(pixels, padding)
    luma, chroma = _tables(frame.palette.tobytes(), space)
    is_new = _differs_from_above(pixels)
    rows, repeats = _without_repeats(pixels, is_new)
    y = np.frombuffer(rows.tobytes().translate(luma), np.uint8).reshape(rows.shape)
    if chroma is None:
        return [y.repeat(repeats, axis=0), _colourless(pixels.size // 2)]
    is_new_pair = is_new[::2] | is_new[1::2] | np.roll(is_new[1::2], 1)
    row_pairs, pair_repeats = _without_repeats(pixels.reshape(len(pixels) // 2, -1), is_new_pair)
    upper, lower = np.hsplit(row_pairs.view(np.uint16), 2)
    means = (chroma.take(upper) + chroma.take(lower)) >> 2
    u, v = (plane.astype(np.uint8).repeat(pair_repeats, axis=0) for plane in (means, means >> 16))
    return [y.repeat(repeats, axis=0), u, v]


def _differs_from_above(rows: Pixels) -> NDArray[np.bool_]:
    words = np.ascontiguousarray(rows).view(f"u{math.gcd(rows.shape[1], 8)}")
    return np.append(True, (words[1:] != words[:-1]).any(axis=1))


def _without_repeats(rows: Pixels, is_new: NDArray[np.bool_]) -> tuple[Pixels, NDArray[np.intp]]:
    """A row of cells is many equal rows of pixels, and one of them is enough to convert."""
    firsts = np.flatnonzero(is_new)
    return rows[firsts], np.diff(firsts, append=len(rows))


@lru_cache(maxsize=1)
def _colourless(size: int) -> Pixels:
    return np.full(size, 128, np.uint8)


@lru_cache(maxsize=8)
def _tables(palette: bytes, space: ColourSpace) -> tuple[bytes, NDArray[np.uint32] | None]:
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
