"""Shading blocks of cells by how full they are, for views with several cells to a pixel.

Blocks are a power of two on a side, and between one and two pixels. As a zoom shrinks them they
fade into those of twice the side, so that the brightness never jumps.
"""

import math
from typing import NamedTuple

import numpy as np

from conway._arrays import CellArray, Pixels, Tally
from conway._picture.resampling import blend_tones
from conway._picture.shadings.shading import Blocks, Shading, Snapshot
from conway._world.box import in_blocks

_FAINTEST = 0.4
"""A block with any live cell has this share of its colour at least, so that a lone glider shows."""
_FULL_PERCENTILE = 85
"""Blocks that are fuller than this many in a hundred of those in use get the full colour."""
_DRIFT = 1.02
"""The exposure changes by this factor in a frame at most."""
_SAMPLES = 20_000


class Exposure:
    """For each size of block, how many live cells give the full colour. It follows the pattern."""

    def __init__(self) -> None:
        self._full: dict[int, float] = {}

    def tones(self, tally: Tally, level: int, *, adapts: bool) -> Pixels:
        """Each block's share of its colour, from 0 to 255."""
        if level == 1:  # These are true to the cells, which they take over from.
            return (tally * np.float32(255 / 4) + np.float32(0.5)).astype(np.uint8)
        used = tally > 0
        if adapts or level not in self._full:
            self._adapt(tally[used], level)
        floor = round(255 * _FAINTEST)
        above = np.minimum(
            tally * np.float32((255 - floor) / self._full.get(level, 1)), 255 - floor
        )
        return np.asarray((above.astype(np.uint8) + floor) * used)

    def _adapt(self, counts: Tally, level: int) -> None:
        if len(counts):
            sample = counts[:: len(counts) // _SAMPLES + 1]
            wanted = float(np.percentile(sample, _FULL_PERCENTILE))
            now = self._full.get(level, wanted)
            self._full[level] = min(max(wanted, now / _DRIFT), now * _DRIFT)


class Shades(NamedTuple):
    """How to draw each of some blocks."""

    tones: Pixels
    states: CellArray | None
    """The state whose colour it has. `None` where there is only one colour."""


def level_for(scale: float) -> tuple[int, float]:
    """The level of the blocks to draw at this scale, and how far they have faded into the next."""
    octaves = -math.log2(scale)
    level = math.ceil(octaves - 1e-9)
    through = min(max((octaves - level + 1) / 0.85, 0), 1)
    return (level + 1, 0) if through == 1 else (level, through * through * (3 - 2 * through))


def shades(
    snapshot: Snapshot,
    shading: Shading,
    exposure: Exposure,
    blocks: Blocks,
    coarsening: float,
    *,
    adapts: bool,
) -> Shades:
    """Shade the blocks, which must fill whole blocks of the next level."""

    def of(blocks: Blocks) -> Shades:
        weights, states = shading.from_afar(snapshot, blocks)
        return Shades(exposure.tones(weights, blocks.level, adapts=adapts), states)

    own = of(blocks)
    if not coarsening:
        return own
    larger = of(Blocks(blocks.level + 1, in_blocks(blocks.box, 1), blocks))
    tones = blend_tones(own.tones, _doubled(larger.tones), coarsening)
    if own.states is None or larger.states is None:
        return Shades(tones, None)
    # The blocks take on the colour of the larger ones one by one, and not all in one frame.
    keeps_its_own = (own.tones > 0) & (blocks.random(30) >= coarsening)
    return Shades(tones, np.where(keeps_its_own, own.states, _doubled(larger.states)))


def dithered(tones: Pixels, blocks: Blocks) -> Pixels:
    """Tones nudged by their place, so that a palette's coarse steps are not all taken at once."""
    nudged = tones + (blocks.random() - np.float32(0.5)) * np.float32(16)
    return np.asarray(nudged.clip(0, 255).astype(np.uint8) * (tones > 0))


def _doubled(values: Pixels) -> Pixels:
    # Times 257 is the same byte twice, which is far quicker than `repeat` across.
    return np.multiply(values, 257, dtype=np.uint16).view(np.uint8).repeat(2, axis=0)
