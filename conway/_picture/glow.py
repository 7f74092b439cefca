"""The glow around active cells. It lies only on dead cells, so the live ones stay exact.

The glow is worked out on a coarse grid of pixels, as a sum of bell curves around the active cells.
A bell is about a cell wide in a close view. From afar it keeps a least width in pixels, so that one
glider is still a spark.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from conway._arrays import Floats, Pixels
from conway._picture.colours import HEAT_STEPS
from conway._picture.view import Axis, View
from conway._world.box import grown, in_blocks, overlap
from conway._world.cells import Cells

_WIDTH_IN_CELLS, _LEAST_WIDTH = 1.5, 1 / 130
"""The second is a share of the picture's shorter side."""
_CELLS_FOR_HALF = 2.5
"""So many active cells in one place give half of the strongest glow."""
_STRONGEST = 0.8
"""As a share of the hottest colour. A fresh trail is a little hotter."""
_REACH = 3
"""In widths. Farther away, a bell is too low to be seen."""


def add_glow(picture: Pixels, view: View, sets: list[tuple[Cells, float]], dead: int) -> None:
    """Add the glow of these active cells, each set with its share.

    In the palette, the colours of the glow follow the index `dead`, with the faintest first.
    All other colours come after them, so the higher index is always the one to keep.
    """
    from PIL import Image

    width = max(_WIDTH_IN_CELLS * view.scale, _LEAST_WIDTH * min(picture.shape), 2)
    pitch = 2 * max(round(min(width, 24) / 2.7), 1)
    level = max(math.floor(math.log2(width / view.scale)), 0)
    near = grown(view.box, math.ceil(_REACH * width / view.scale))
    field = np.zeros([-(-side // pitch) for side in picture.shape], np.float32)
    for cells, share in sets:
        blocks = in_blocks(overlap(near, cells.bounds or near._replace(rows=0)), level)
        if cells.bounds and blocks.rows and blocks.cols:
            counts = (
                cells.tally(level, blocks) if level else cells.window(blocks).astype(np.float32)
            )
            rows, cols = (np.flatnonzero(counts.any(axis=axis)) for axis in (1, 0))
            down, across = (
                _bells(axis, first, count, pitch, width)
                for axis, first, count in zip(
                    view.in_blocks(level), blocks[:2], blocks[2:], strict=True
                )
            )
            field += down[rows].T @ (counts[rows][:, cols] * np.float32(share)) @ across[cols]
    # Where all is active, as in a soup, only the busiest places glow strongly.
    field /= field + np.float32(_CELLS_FOR_HALF + 4 * field.mean())
    heat = (field * np.float32(_STRONGEST * HEAT_STEPS)).astype(np.uint8)
    for top, end in _stretches(heat.any(axis=1)):
        for left, right in _stretches(heat[top:end].any(axis=0)):
            # It is smoothed to blocks of 2 x 2 pixels, which is all that video keeps of a colour.
            size = (right - left) * pitch // 2, (end - top) * pitch // 2
            coarse = Image.fromarray(heat[top:end, left:right])
            blocks_of_four = np.asarray(coarse.resize(size, Image.Resampling.BILINEAR))
            pairs = np.multiply(blocks_of_four, 0x0101, dtype=np.uint16).view(np.uint8)
            pairs += np.uint8(dead)
            for row in 0, 1:
                place = picture[top * pitch + row : end * pitch : 2, left * pitch : right * pitch]
                np.maximum(place, pairs[: len(place), : place.shape[1]], out=place)


@lru_cache(maxsize=4)
def _bells(blocks: Axis, first: int, count: int, pitch: int, width: float) -> Floats:
    """For each of so many blocks from `first` on, its weight at each point of the coarse grid."""
    middles = (blocks.pixel_at(first) + (np.arange(count) + 0.5) * blocks.scale) / width
    points = (np.arange(-(-blocks.pixels // pitch)) + 0.5) * pitch / width
    distances = np.subtract.outer(middles.astype(np.float32), points.astype(np.float32))
    # Tiny numbers would make the sums very slow, so the bell ends at 0.
    squares = np.minimum(np.square(distances), np.float32(_REACH**2))
    return np.asarray(np.exp(squares / -2) - np.exp(np.float32(-(_REACH**2) / 2)))


def _stretches(is_used: Any) -> list[list[int]]:
    """The start and the end of each stretch that is used, with a margin. Small gaps are bridged."""
    padded = np.convolve(is_used, np.ones(9), "full")[4 : 4 + len(is_used)] > 0
    return np.flatnonzero(np.diff(padded, prepend=False, append=False)).reshape(-1, 2).tolist()
