"""Shading blocks of cells by how full they are, for views with several cells to a pixel.

Blocks are a power of two on a side, and between one and two pixels. As a zoom shrinks them they
fade into those of twice the side, so that the brightness never jumps.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conway._arrays import CellArray, Pixels, Tally
from conway._picture.resampling import blend_tones
from conway._picture.shadings.shading import Snapshot
from conway._picture.themes import TRAIL_BITS, Shading
from conway._world.box import Box, in_blocks, moved
from conway._world.cells import Cells

_FAINTEST = 0.4
"""A block with any live cell has this share of its colour at least, so that a lone glider shows."""
_FULL_PERCENTILE = 85
"""Blocks that are fuller than this many in a hundred of those in use get the full colour."""
_DRIFT = 1.02
"""The exposure changes by this factor in a frame at most."""
_SAMPLES = 20_000
_LOTS = (np.arange(61**2) ** 2 * 0.6180339887 % 1).reshape(61, 61).astype(np.float32)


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
    shading: Shading | None,
    exposure: Exposure,
    level: int,
    coarsening: float,
    blocks: Box,
    *,
    adapts: bool,
) -> Shades:
    """Shade the blocks, which must fill whole blocks of the next level.

    `shading` is `None` if all live cells have one colour.
    """
    tallies: dict[int, Tally] = {}

    def fine(cells: Cells) -> Tally:
        if id(cells) not in tallies:
            tallies[id(cells)] = cells.tally(level, blocks)
        return tallies[id(cells)]

    def at(level: int, blocks: Box, tally: Callable[[Cells], Tally]) -> Shades:
        weights, states = _weights_and_states(snapshot, shading, level, blocks, tally)
        return Shades(exposure.tones(weights, level, adapts=adapts), states)

    own = at(level, blocks, fine)
    if not coarsening:
        return own
    larger = at(level + 1, in_blocks(blocks, 1), lambda cells: _halved(fine(cells)))
    tones = blend_tones(own.tones, _doubled(larger.tones), coarsening)
    if own.states is None or larger.states is None:
        return Shades(tones, None)
    # The blocks take on the colour of the larger ones one by one, and not all in one frame.
    keeps_its_own = (own.tones > 0) & (_lots(moved(blocks, 30, 30)) >= coarsening)
    return Shades(tones, np.where(keeps_its_own, own.states, _doubled(larger.states)))


def _weights_and_states(
    snapshot: Snapshot,
    shading: Shading | None,
    level: int,
    blocks: Box,
    tally: Callable[[Cells], Tally],
) -> tuple[Tally, CellArray | None]:
    """How many cells show in each block, and the state that stands for them."""
    alive = tally(snapshot.alive)
    if shading is None:
        return alive, None
    if shading == "plain":
        return alive, snapshot.alive.lowest_states(level, blocks)
    if shading == "changes":
        survivors = tally(snapshot.survivors)
        shown = alive + tally(snapshot.bits[1]) - survivors
        # One of its cells, drawn by lot, gives a block its colour. A mixture would be mud.
        lot = shown * _lots(blocks)
        return shown, np.where(lot < survivors, 3, np.where(lot < alive, 1, 2)).astype(np.uint8)
    if shading == "history":
        lived, marked = tally(snapshot.bits[1]), tally(snapshot.bits[2])
        states = np.where(alive > 0, 3, np.where(marked > 0, 6, 2)).astype(np.uint8)
        return np.maximum(lived, marked), states
    digits = [tally(bit) for bit in snapshot.bits]
    total = sum(digit * np.float32(2**place) for place, digit in enumerate(digits))
    marked = np.maximum.reduce([alive, *digits])
    means = (total / np.maximum(marked, 1)).astype(np.uint8)
    if shading == "age":
        return alive, means
    living = 2**TRAIL_BITS - 1
    return np.where(alive > 0, alive, marked), np.where(
        alive > 0, living, means.clip(max=living - 1)
    )


def dithered(tones: Pixels, blocks: Box) -> Pixels:
    """Tones nudged by their place, so that a palette's coarse steps are not all taken at once."""
    nudged = tones + (_lots(blocks) - np.float32(0.5)) * np.float32(16)
    return np.asarray(nudged.clip(0, 255).astype(np.uint8) * (tones > 0))


def _lots(blocks: Box) -> Tally:
    """For each block a number from 0 to 1, which looks random and stays with the block."""
    lots = np.roll(_LOTS, (-(blocks.top % len(_LOTS)), -(blocks.left % len(_LOTS))), (0, 1))
    copies = blocks.rows // len(_LOTS) + 1, blocks.cols // len(_LOTS) + 1
    return np.tile(lots, copies)[: blocks.rows, : blocks.cols]


def _halved(tally: Tally) -> Tally:
    rows = tally[::2] + tally[1::2]
    return rows[:, ::2] + rows[:, 1::2]


def _doubled(values: Pixels) -> Pixels:
    # Times 257 is the same byte twice, which is far quicker than `repeat` across.
    return np.multiply(values, 257, dtype=np.uint16).view(np.uint8).repeat(2, axis=0)
