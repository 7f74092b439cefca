"""Painting a view whose cells are about a pixel in size, or smaller.

Each cell spreads its light over the pixels around it, so that nothing flickers or forms bands as
the camera moves. The exposure says how many cells a pixel needs for the full colour:

- In a sparse view, less than one cell is enough. So a lone glider stays bright and sharp.
- In a crowded view it takes as many cells as a typical used pixel has. So the picture shows where
  the cells are dense and where they are thin.

Cells are drawn one by one, unless they are too many. Then they are counted in blocks of about a
pixel first. Both ways give nearly the same picture.
"""

import math

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Floats, Integers, Pixels
from conway._picture.bands import bands, looked_up
from conway._picture.colours import Palette
from conway._picture.shadings.shading import Blocks, Shading, Snapshot
from conway._picture.view import Axis, View
from conway._world.box import Box, bottom, grown, in_blocks, overlap, right, union

FAR = 1.25
"""The pixels to a cell below which a view begins to be painted in this way."""
_FULL = 64
"""Light is counted in a byte, and this much of it is the full colour."""
_FAINTEST = 20
"""The light of any object in a crowded view, however small it is."""
_SPARSE, _CROWDED = 0.2, 0.55
"""The shares of used blocks below which a view is sparse, and above which it is crowded."""
_MOST_LISTED, _MOST_BLOCKS = 150_000, 2_000_000
_LOOKS, _DRIFT = 4, 0.9
"""How often the exposure is measured in a second, and by how much it may change in one."""


class Exposure:
    """How crowded the view is. It changes slowly, so that the brightness never jumps."""

    def __init__(self, fps: float) -> None:
        self._frames, self._fps = 0, fps
        self._now = self._wanted = np.zeros(2)
        """How crowded the view is, from 0 to 1, and the logarithm of its typical density."""
        self.can_list_cells = True

    @property
    def crowding(self) -> float:
        return float(self._now[0])

    def cells_for_full_colour(self, scale: float) -> float:
        # Near one pixel to a cell it is more, or the picture would dim whenever the cells line up
        # with the pixels.
        sparse = np.interp(scale, (0.5, 1), (0.55, 0.95))
        typical = math.exp(self._now[1]) / scale**2
        return float(sparse * max(typical / sparse, 1) ** self.crowding)

    def adapt(self, snapshot: Snapshot, view: View, used: Box) -> None:
        if self._frames % math.ceil(self._fps / _LOOKS) == 0:
            self._look(snapshot, view, used)
        change, most = self._wanted - self._now, _DRIFT / self._fps
        self._now = self._now + (change.clip(-most, most) if self._frames else change)
        self._frames += 1

    def _look(self, snapshot: Snapshot, view: View, used: Box) -> None:
        level = math.ceil(math.log2(1.5 / view.scale))
        blocks = Blocks(level, in_blocks(used, level))
        self.can_list_cells = (
            sum(blocks.cells_in(each).sum() for each in snapshot.layers) < _MOST_LISTED
        )
        counts = blocks.cells_in(snapshot.world.running)
        rows, cols = (np.flatnonzero(counts.any(axis=axis)) for axis in (1, 0))
        if len(rows):
            counts = counts[counts > 0]
            # One small object is not a crowd, even though it fills its own box.
            whole_view = math.prod(in_blocks(view.box, level)[2:])
            area = max(float((np.ptp(rows) + 1) * (np.ptp(cols) + 1)), 0.15 * whole_view)
            crowding = np.interp(len(counts) / area, (_SPARSE, _CROWDED), (0, 1))
            # Chance makes some blocks fuller than others, and those should not all be white.
            typical = float(np.percentile(counts[:: len(counts) // 20_000 + 1], 35))
            density = min((typical + math.sqrt(typical)) / 4**level, 1)
            self._wanted = np.array([crowding, math.log(density)])


class FarPainter:
    """Turns the cells in a far view into palette indices."""

    def __init__(self, shading: Shading, palette: Palette, exposure: Exposure) -> None:
        self._shading, self._exposure = shading, exposure
        self._dead, colours = palette.index(shading.dead), shading.colours
        # Where several states share a pixel, the one that stands out most gives the colour.
        by_strength = np.argsort(shading.strengths(), kind="stable")
        self._rank_of_state = by_strength.argsort().astype(np.uint8)
        self._ramps = np.stack([palette.ramp(shading.dead, colours[s]) for s in by_strength])
        self._has_one_colour = len(colours) == 2

    def paint(self, snapshot: Snapshot, view: View, *, adapts: bool) -> Pixels:
        """The picture. If it `adapts`, it is a new frame, and the exposure may change."""
        picture = np.full((view.rows.pixels, view.cols.pixels), self._dead, np.uint8)
        used = Box(0, 0, 0, 0)
        for layer in snapshot.layers:
            used = union(used, layer.bounds)
        used = overlap(used, grown(view.box, math.ceil(1 / view.scale)))
        if not (used.rows and used.cols):
            return picture
        if adapts:
            self._exposure.adapt(snapshot, view, used)
        full = self._exposure.cells_for_full_colour(view.scale)
        # In a crowded view some of the colour is kept for the places that are denser still.
        at_full = 255 - 25 * self._exposure.crowding
        tones = np.interp(range(256), (0, _FULL, 3 * _FULL), (0, at_full, 255)).round().astype(int)
        ramps = np.ascontiguousarray(self._ramps[:, tones])
        pixels, part = _part_of(view, used)
        draw = self._cell_by_cell if self._exposure.can_list_cells else self._block_by_block
        picture[pixels] = draw(snapshot, part, used, _FULL / full, ramps)
        return picture

    def _cell_by_cell(
        self, snapshot: Snapshot, view: View, used: Box, light_of_a_cell: float, ramps: Pixels
    ) -> Pixels:
        rows, cols, states = self._shading.listed(snapshot, used)
        height, width = view.rows.pixels + 3, view.cols.pixels + 3  # With a rim for what spills.
        (top, down), (left, across) = (
            _placed(rows, used.top, view.rows),
            _placed(cols, used.left, view.cols),
        )
        places = (top * width + left + np.array([[0], [1], [width], [width + 1]])).ravel()
        shares = np.concatenate([a * b for a in (1 - down, down) for b in (1 - across, across)])
        cells = np.zeros(height * width, np.float32)
        np.add.at(cells, places, shares)
        found = cells.take(places)
        light = np.maximum(found * np.float32(light_of_a_cell), np.minimum(found, 1) * _FAINTEST)
        entries = np.minimum(light + np.float32(0.5), 255).astype(np.uint16)
        if self._has_one_colour:
            entries += 256
        else:
            ranks = np.zeros(height * width, np.uint8)
            np.maximum.at(ranks, places, np.tile(self._rank_of_state[states], 4) * (shares > 0.05))
            entries += ranks.take(places) * np.uint16(256)
        picture = np.full(height * width, self._dead, np.uint8)
        picture[places] = ramps.take(entries)
        return picture.reshape(height, width)[1:-2, 1:-2]

    def _block_by_block(
        self, snapshot: Snapshot, view: View, used: Box, light_of_a_cell: float, ramps: Pixels
    ) -> Pixels:
        # Smaller blocks give fewer bands, so they are as small as their number allows.
        side = max(math.sqrt(view.rows.pixels * view.cols.pixels / _MOST_BLOCKS), 0.4)
        level = max(math.ceil(math.log2(side / view.scale)), 0)
        blocks = Blocks(level, grown(in_blocks(used, level), 1))
        counts, states = self._shading.from_afar(snapshot, blocks)
        rows, cols = view.in_blocks(level)
        area = rows.scale**2
        light = np.empty(counts.shape, np.uint8)
        for band in bands(*counts.shape):
            light[band] = (counts[band] * np.float32(light_of_a_cell / area)).clip(0, 255)
        np.maximum(light, (counts > 0) * np.uint8(min(_FAINTEST / area, 255)), out=light)
        down, across = _filter(rows, blocks.box.top), _filter(cols, blocks.box.left)
        # numpy copies whole rows much faster than it picks single columns.
        light = _spread(_spread(light.T.copy(), *across).T.copy(), *down)
        if states is None:
            return looked_up(light, ramps[1].tobytes())
        ranks = self._rank_of_state[states] * (counts > 0)
        for along, (sources, _) in enumerate([down, across]):
            ranks = np.maximum.reduce([ranks.take(s, along, mode="clip") for s in sources])
        return np.asarray(ramps.take(ranks * np.uint16(256) + light))


def _spread(light: Pixels, sources: Integers, weights: NDArray[np.uint16]) -> Pixels:
    """Rows of blocks as rows of pixels, by the sources and weights that `_filter` gives."""
    spread = np.empty((sources.shape[1], light.shape[1]), np.uint8)
    for band in bands(*spread.shape):
        shares = light.take(sources[:, band], 0, mode="clip") * weights[:, band, None]
        spread[band] = shares.sum(axis=0, dtype=np.uint16, initial=128) >> 8
    return spread


def _placed(cells: Integers, first: int, axis: Axis) -> tuple[Integers, Floats]:
    """For cells counted from `first`: the pixel before the middle of each, and how far past it.

    The pixels count from a rim of one, and so does a cell that is outside the picture.
    """
    middles = (cells + 0.5) * axis.scale + (axis.pixel_at(first) + 0.5)
    middles = middles.astype(np.float32).clip(0, axis.pixels + 1)
    before = np.floor(middles)
    # A cell of nearly a pixel keeps to one pixel for most of the time, so that it stays sharp.
    sharpness = np.float32(np.interp(axis.scale, (0.5, 1), (1, 4)))
    past = ((middles - before - np.float32(0.5)) * sharpness + np.float32(0.5)).clip(0, 1)
    return before.astype(np.int64), past


def _filter(axis: Axis, first: int) -> tuple[Integers, NDArray[np.uint16]]:
    """For each pixel, the blocks near it, counted from `first`, and their shares of 256."""
    middles = (np.arange(axis.pixels) + 0.5 - axis.pixel_at(first)) / axis.scale - 0.5
    reach = max(1 / axis.scale, 1)
    sources = np.floor(middles - reach) + np.arange(1, math.ceil(2 * reach) + 1)[:, None]
    weights = (1 - np.abs(sources - middles) / reach).clip(0).cumsum(axis=0)
    shares = np.diff(np.rint(256 * weights / weights[-1]), axis=0, prepend=0)
    return sources.astype(np.int64), shares.astype(np.uint16)


def _part_of(view: View, box: Box) -> tuple[tuple[slice, ...], View]:
    """The pixels that a box may light, and the view that is only those."""
    pixels, axes = [], []
    for axis, first, end in (view.rows, box.top, bottom(box)), (view.cols, box.left, right(box)):
        start = min(max(math.floor(axis.pixel_at(first)) - 2, 0), axis.pixels - 1)
        stop = min(max(math.ceil(axis.pixel_at(end)) + 2, start + 1), axis.pixels)
        pixels.append(slice(start, stop))
        axes.append(axis.part(start, stop))
    return tuple(pixels), View(*axes)
