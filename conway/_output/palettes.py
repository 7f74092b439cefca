"""Fewer colours, for the formats that store a palette."""

from functools import lru_cache

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame

_ALWAYS_KEPT = 3
"""The background, and the colours of dead and of live cells."""


def with_palette(frame: Frame) -> Frame:
    """The frame, with 255 colours at most if it is RGB."""
    if frame.palette is not None:
        return frame
    from PIL import Image

    image = Image.fromarray(frame.pixels).quantize(255)
    colours = bytes(image.getpalette() or ()).ljust(768, b"\0")
    return Frame(np.asarray(image), np.frombuffer(colours, np.uint8).reshape(256, 3))


def simplified(frame: Frame, quality: int) -> Frame:
    """The frame with near colours merged: the more of them, the lower the quality."""
    frame = with_palette(frame)
    assert frame.palette is not None
    merged = frame.pixels.tobytes().translate(_merges(frame.palette.tobytes(), quality))
    return frame._replace(pixels=np.frombuffer(merged, np.uint8).reshape(frame.pixels.shape))


@lru_cache(maxsize=8)
def _merges(palette: bytes, quality: int) -> bytes:
    """For each index, the one to use. It depends on the palette alone, so nothing flickers."""
    colours: Pixels = np.frombuffer(palette, np.uint8).reshape(256, 3)
    distances = np.linalg.norm(colours[:, None].astype(float) - colours, axis=2)
    tolerance = 200 * (1 - quality / 100) ** 1.5
    kept = list(range(_ALWAYS_KEPT))
    for index in range(_ALWAYS_KEPT, 255):
        if distances[index, kept].min() > tolerance:
            kept.append(index)
    return bytes(kept[nearest] for nearest in distances[:, kept].argmin(axis=1))
