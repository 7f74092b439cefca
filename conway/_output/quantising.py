"""One palette for a whole film of RGB frames, so that a GIF does not flicker.

The palette can be chosen only when the last frame is known. So the frames wait in a temporary
file, and we count their colours meanwhile.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Pixels
from conway._frame import Frame
from conway._spool import Spool

_ROOM = 255
"""The last of a palette's 256 colours is spare."""
_FLAT_SHARE = 1 / 500
"""A colour with this share of all pixels fills areas, and so it is kept exactly."""
_MOST_FLAT = 64
_SAMPLE = 2**17
_AT_A_TIME = 2**14


class Quantiser:
    """Takes RGB frames, and then gives them all back on one palette."""

    def __init__(self) -> None:
        self._spool = Spool[Pixels](compresses=True)
        # The system gives memory only to those pages of this table that are written.
        self._counts = np.zeros(2**24, np.float32)

    def add(self, pixels: Pixels) -> None:
        self._spool.append(pixels)
        codes = _codes(pixels).ravel()
        starts = np.flatnonzero(np.append(True, codes[1:] != codes[:-1]))  # Most pixels repeat.
        np.add.at(self._counts, codes[starts], np.diff(starts, append=len(codes)).astype("f4"))

    def frames(self) -> Iterator[Frame]:
        used = np.flatnonzero(self._counts).astype("<u4")
        colours = used.view(np.uint8).reshape(-1, 4)[:, :3]
        chosen = _chosen(colours, self._counts[used].astype(float))
        nearest = np.zeros(2**24, np.uint8)
        for start in range(0, len(used), _AT_A_TIME):
            part = slice(start, start + _AT_A_TIME)
            distances = np.square(chosen).sum(axis=1) - 2 * (colours[part] @ chosen.T)
            nearest[used[part]] = distances.argmin(axis=1)
        palette = np.pad(chosen, ((0, 256 - len(chosen)), (0, 0))).astype(np.uint8)
        for pixels in self._spool:
            yield Frame(nearest.take(_codes(pixels)), palette, keeps_palette=True)


def _codes(pixels: Pixels) -> NDArray[np.uint32]:
    """Each pixel's colour as one number."""
    red, green, blue = (pixels[..., band].astype(np.uint32) for band in range(3))
    return np.asarray(red | green << 8 | blue << 16)


def _chosen(colours: Pixels, counts: NDArray[np.float64]) -> NDArray[np.float32]:
    """The colours for the palette, with the commonest first."""
    from PIL import Image

    order = np.argsort(-counts, kind="stable")
    colours, counts = colours[order], counts[order]
    if len(colours) <= _ROOM:
        return colours.astype(np.float32)
    flat = min(int((counts >= _FLAT_SHARE * counts.sum()).sum()), _MOST_FLAT)
    # With the square root, a thin line or a colour bar still counts beside a large picture.
    weights = np.sqrt(counts[flat:]).cumsum()
    sample = colours[flat:][weights.searchsorted(np.linspace(0, weights[-1], _SAMPLE))]
    image = Image.fromarray(sample[None]).quantize(_ROOM - flat, Image.Quantize.MAXCOVERAGE)
    others = np.array(image.getpalette(), np.uint8).reshape(-1, 3)[: _ROOM - flat]
    return np.concatenate([colours[:flat], others]).astype(np.float32)
