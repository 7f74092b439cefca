"""From frames to the 4:2:0 planes that video codecs take.

A palette makes this a matter of table lookups, which is several times faster than handing ffmpeg
RGB, and lets us choose the matrix and average the colour of each 2 x 2 block exactly.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._frame import Frame, Pixels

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


def planes(frame: Frame, space: ColourSpace) -> list[bytes]:
    pixels = frame.pixels
    padding = [(0, padded_side(side) - side) for side in pixels.shape[:2]]
    if frame.palette is None:
        y, u, v = _converted(np.pad(pixels, [*padding, (0, 0)], mode="edge"), space)
        return [y.tobytes(), _halved(u), _halved(v)]
    if any(after for _, after in padding):
        pixels = np.pad(pixels, padding)
    luma, chroma = _tables(frame.palette.tobytes(), space)
    y_plane = pixels.tobytes().translate(luma)
    if chroma is None:
        return [y_plane, b"\x80" * (pixels.size // 2)]
    pairs = np.ascontiguousarray(pixels).view(np.uint16)
    sums = chroma.take(pairs[::2])
    sums += chroma.take(pairs[1::2])
    sums >>= 2
    return [y_plane, sums.astype(np.uint8).tobytes(), (sums >> 16).astype(np.uint8).tobytes()]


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


def _halved(plane: Pixels) -> bytes:
    rows = plane[::2].astype(np.uint16) + plane[1::2]
    return np.asarray((rows[:, ::2] + rows[:, 1::2] + 2) >> 2, np.uint8).tobytes()
