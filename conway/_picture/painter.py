"""Painting the cells in view. The cost follows the pixels, not the size of the world."""

import math
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conway._arrays import Floats, Integers, Pixels
from conway._picture import counts, density
from conway._picture.colours import SHARES, Palette, ink_on, looked_up
from conway._picture.density import Exposure
from conway._picture.resampling import Blend, blend_tones, stretched
from conway._picture.shadings.shading import Blocks, Shading, Snapshot
from conway._picture.themes import Theme
from conway._picture.view import Axis, View
from conway._world.box import Box, bottom, grown, in_blocks, in_cells, overlap, right, slices, union
from conway._world.surface import Surface

_SMALLEST_GRID, _SMALLEST_FORCED_GRID = 6, 3
"""Pixels that a cell needs for a theme's own grid lines, and for ones that the user asked for."""

_THINNEST_BOARD = 4
"""Pixels that are left to a board or a tube seen from afar, or its cells would not show."""

_LinesByShare = dict[float, Integers]


class Detail(NamedTuple):
    """What is drawn on the cells, besides their colours."""

    counts: bool = False
    grid_forced: bool = False
    font: Path | None = None
    glides: bool = False
    """Whether the camera zooms or pans, so that detail must fade in and out with the scale."""


class CellPainter:
    """Turns the cells in a view into palette indices. Beyond a bounded board is the background."""

    def __init__(
        self, theme: Theme, shading: Shading, palette: Palette, detail: Detail, exposure: Exposure
    ) -> None:
        self._theme, self._palette, self._detail, self._exposure = theme, palette, detail, exposure
        self._shading, colours = shading, shading.colours
        self._index_of_state = bytes(map(palette.index, colours)).ljust(256, b"\0")
        self._has_one_colour = len(colours) == 2 and not shading.fills_the_board
        self._ramps = np.stack([palette.ramp(theme.dead, colour) for colour in colours])
        self._ink_of_index = bytes(palette.index(ink_on(rgb)) for rgb in palette.rgb.tolist())

    def paint(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        """The picture of `shown`, with that share of `other`. Digits do not fade."""
        if view.scale < 1 and self._shading.fills_the_board:
            picture = self._samples(shown, view)
        elif view.scale < 1:
            picture = self._blocks(shown, other, fade, view)
        else:
            picture = self._cells(shown, other, fade, view)
        if self._detail.counts and (strength := self._strength(view, counts.SMALLEST_CELL)):
            picture = self._with_digits(picture, shown, view, strength)
        smallest = _SMALLEST_FORCED_GRID if self._detail.grid_forced else _SMALLEST_GRID
        if self._theme.grid and (strength := self._strength(view, smallest)):
            self._draw_grid(picture, view, strength)
        self._clear_beyond(picture, view, shown.world.surface)
        return picture

    def _cells(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        """A pixel or more to each cell."""
        if self._has_one_colour and self._detail.glides:
            return self._in_tones(
                lambda s: self._shading.states(s, view.box) * np.uint8(255),
                shown,
                other,
                fade,
                view,
            )

        def indices(snapshot: Snapshot) -> Pixels:
            return looked_up(self._shading.states(snapshot, view.box), self._index_of_state)

        return _resampled(indices, shown, other, fade, view, self._palette.mix)

    def _samples(self, shown: Snapshot, view: View) -> Pixels:
        """Several cells to a pixel, which shows the one in its middle."""
        box = overlap(grown(shown.world.extent, 1), view.box)
        states = np.pad(self._shading.states(shown, box), ((0, 1), (0, 1)))
        for along, (axis, first) in enumerate(zip(view, box[:2], strict=True)):
            middles = (np.arange(axis.pixels) + 0.5 - axis.pixel_at(first)) / axis.scale
            states = states.take(middles.clip(0, states.shape[along] - 1).astype(int), along)
        return looked_up(states, self._index_of_state)

    def _blocks(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        """Several cells to a pixel. Only the part of the picture that has any is worked on."""
        level, coarsening = density.level_for(view.scale)
        view = view.in_blocks(level)
        picture = np.full((view.rows.pixels, view.cols.pixels), self._index_of_state[0], np.uint8)
        used = Box(0, 0, 0, 0)
        for cells in {*shown.layers, *other.layers}:
            used = union(used, cells.bounds)
        wanted = overlap(view.box, grown(in_blocks(used, level), 3))
        if not (used.rows and wanted.rows and wanted.cols):
            return picture
        pixels, part = _part_of(view, wanted)
        blocks = Blocks(level, in_cells(in_blocks(part.box, 1), 1))

        def values(snapshot: Snapshot) -> Pixels:
            tones, states = density.shades(
                snapshot,
                self._shading,
                self._exposure,
                blocks,
                coarsening,
                adapts=snapshot is shown,
            )
            if states is not None:
                tones = self._ramps.take(
                    states.astype(np.uint16) << 8 | density.dithered(tones, blocks)
                )
            return tones[slices(part.box, blocks.box)]

        if self._has_one_colour:
            picture[pixels] = self._in_tones(values, shown, other, fade, part)
        else:
            picture[pixels] = _resampled(values, shown, other, fade, part, self._palette.mix)
        return picture

    def _in_tones(
        self,
        tones: Callable[[Snapshot], Pixels],
        shown: Snapshot,
        other: Snapshot,
        fade: float,
        view: View,
    ) -> Pixels:
        """With one live colour, tones are mixed as numbers: quicker than colours, and finer."""
        picture = _resampled(tones, shown, other, fade, view, blend_tones)
        return looked_up(picture, self._ramps[1].tobytes())

    def _strength(self, view: View, smallest: int) -> float:
        """How strongly to draw detail that needs cells of `smallest` pixels."""
        if not self._detail.glides:
            return float(view.scale >= smallest)
        return min(max(math.log2(view.scale / smallest) + 0.75, 0) / 1.25, 1)

    def _with_digits(self, picture: Pixels, shown: Snapshot, view: View, strength: float) -> Pixels:
        box = view.box
        on_board = overlap(box, shown.world.surface.limits)
        numbers = np.full((box.rows, box.cols), counts.NONE, np.uint8)
        if on_board.rows and on_board.cols:
            numbers[slices(on_board, box)] = counts.neighbours_in(shown.world, on_board)
        ink = counts.digit_ink(numbers, view, self._detail.font, glides=self._detail.glides)
        inked = np.flatnonzero(ink > 0)
        under = picture.ravel()[inked]
        shares = ink.ravel()[inked] * (strength / 255)
        picture.ravel()[inked] = self._palette.mix(
            under, looked_up(under, self._ink_of_index), shares
        )
        return picture

    def _draw_grid(self, picture: Pixels, view: View, strength: float) -> None:
        """A line lies along the top and the left of each cell."""
        colour = self._palette.index(self._theme.grid_colour)
        width = min(max(view.scale / 24, 1), 2) if self._detail.glides else 1 + (view.scale >= 48)
        for lines, axis in (picture.T, view.cols), (picture, view.rows):
            self._tint(lines, _grid_lines(axis, width, strength), colour)

    def _clear_beyond(self, picture: Pixels, view: View, board: Surface) -> None:
        for lines, axis, cells in (
            (picture.T, view.cols, board.cols),
            (picture, view.rows, board.rows),
        ):
            if cells:
                self._tint(lines, _lines_beyond(axis, cells), 0)

    def _tint(self, lines: Pixels, shares: _LinesByShare, colour: int) -> None:
        """Give each line of pixels its share of a colour."""
        for share, chosen in shares.items():
            if share == 1:
                lines[chosen] = colour
            else:
                lines[chosen] = looked_up(lines[chosen], self._palette.tint(colour, share))


def _resampled(
    values: Callable[[Snapshot], Pixels],
    shown: Snapshot,
    other: Snapshot,
    fade: float,
    view: View,
    blend: Blend,
) -> Pixels:
    source = blend(values(shown), values(other), fade) if fade else values(shown)
    return stretched(stretched(source, 1, view.cols, blend), 0, view.rows, blend)


def _part_of(view: View, box: Box) -> tuple[tuple[slice, ...], View]:
    """The pixels that show a box, and the view that is only those."""
    pixels, axes = [], []
    for axis, first, end in (view.rows, box.top, bottom(box)), (view.cols, box.left, right(box)):
        start = min(max(math.floor(axis.pixel_at(first)), 0), axis.pixels - 1)
        stop = min(max(math.ceil(axis.pixel_at(end)), start + 1), axis.pixels)
        pixels.append(slice(start, stop))
        axes.append(axis.part(start, stop))
    return tuple(pixels), View(*axes)


@lru_cache(maxsize=16)
def _grid_lines(axis: Axis, width: float, strength: float) -> _LinesByShare:
    """How much of each pixel is under a grid line."""
    cells, within = np.divmod(np.arange(axis.pixels + 1) + axis.origin, axis.scale)
    return _by_share(np.diff(cells * width + np.minimum(within, width)) * strength)


@lru_cache(maxsize=16)
def _lines_beyond(axis: Axis, cells: int) -> _LinesByShare:
    """How much of each pixel is off a board of that many cells."""
    starts, first, end = np.arange(axis.pixels), axis.pixel_at(0), axis.pixel_at(cells)
    margin = max(_THINNEST_BOARD - (end - first), 0) / 2 if axis.scale < 1 else 0
    on_board = np.minimum(starts + 1, end + margin) - np.maximum(starts, first - margin)
    return _by_share(1 - on_board.clip(0, 1))


def _by_share(shares: Floats) -> _LinesByShare:
    steps = np.rint(shares * SHARES)
    return {step / SHARES: np.flatnonzero(steps == step) for step in set(steps.tolist()) - {0}}
