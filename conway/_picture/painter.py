"""Painting the cells in view. The cost follows the pixels, not the size of the world.

In a near view most rows of pixels are the same as some other row. So each distinct row is painted
once, and then copied. `far_view.py` paints the views in which a cell is hardly a pixel.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Floats, Integers, Pixels
from conway._picture import counts
from conway._picture.bands import bands, looked_up
from conway._picture.colours import SHARES, Palette, ink_on
from conway._picture.far_view import FAR, Exposure, FarPainter
from conway._picture.glow import add_glow
from conway._picture.shadings.numbers import Numbers
from conway._picture.shadings.shading import Shading, Snapshot
from conway._picture.themes import Theme
from conway._picture.view import Axis, View
from conway._source.arrays import ArrayStep
from conway._world.box import grown, overlap, slices

_SMALLEST_GRID, _SMALLEST_FORCED_GRID = 6, 3
"""Pixels that a cell needs for a theme's own grid lines, and for ones that the user asked for."""

_THINNEST_BOARD = 4
"""Pixels that are left to a board or a tube seen from afar, or its cells would not show."""

_Blend = Callable[[Pixels, Pixels, float | Floats], Pixels]
"""Gives the first array with that share of the second."""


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
        self._theme, self.shading, self._palette, self._detail = theme, shading, palette, detail
        self._far = FarPainter(shading, palette, exposure)
        self._index_of_state = bytes(map(palette.index, shading.colours)).ljust(256, b"\0")
        self._ink_of_index = bytes(palette.index(ink_on(rgb)) for rgb in palette.rgb.tolist())
        # With one live colour, tones can be mixed as numbers. That is quicker, and finer.
        in_tones = detail.glides and len(shading.colours) == 2 and not shading.fills_the_board
        self._index_of_tone = palette.ramp(theme.dead, theme.alive).tobytes() if in_tones else None
        self._diagram: tuple[View, Pixels] | None = None

    def paint(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        """The picture of `shown`, with that share of `other`. Digits do not fade."""
        step = shown.world
        if not (isinstance(step, ArrayStep) and step.is_row):
            return self._picture(shown, other, fade, view)
        # A space-time diagram is painted once, and then uncovered row by row.
        if self._diagram is None or self._diagram[0] != view:
            self._diagram = view, self._picture(shown, shown, 0, view)
        whole = self._diagram[1]
        now = _down_to(whole, view.rows.pixel_at(step.generation + 1))
        if not fade:
            return now
        then = _down_to(whole, view.rows.pixel_at(other.world.generation + 1))
        return self._palette.mix(now, then, fade)

    def _picture(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        if view.scale < 1:
            from_afar = self._sampled if self.shading.fills_the_board else self._from_afar
            picture = from_afar(shown, other, fade, view)
        else:
            picture = self._near(shown, other, fade, view)
        if 1 < view.scale < FAR and not self.shading.fills_the_board:
            # One way of painting fades into the other, so that nobody sees the change.
            share = (FAR - view.scale) / (FAR - 1)
            picture = self._palette.mix(picture, self._from_afar(shown, other, fade, view), share)
        if shown.activity and other.activity:
            sets = [(shown.activity.active, 1 - fade), (other.activity.active, fade)]
            add_glow(picture, view, sets[: 1 + bool(fade)], self._palette.index(self._theme.dead))
        board = shown.world.surface
        for along, (axis, cells) in enumerate([(view.rows, board.rows), (view.cols, board.cols)]):
            if cells:
                self._tint(picture, along, _steps_beyond(axis, cells), 0)
        return picture

    def _near(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        blend: _Blend = _blend_tones if self._index_of_tone else self._palette.mix
        table = b"\0".ljust(256, b"\xff") if self._index_of_tone else self._index_of_state
        source = looked_up(self.shading.states(shown, view.box), table)
        if fade:
            source = blend(source, looked_up(self.shading.states(other, view.box), table), fade)
        grid_rows, grid_cols = self._grid_steps(view)
        digits = self._detail.counts and self._strength(view, counts.SMALLEST_CELL)

        # All the empty rows of cells are alike, so the first one stands for them.
        is_empty = (source == table[0]).all(axis=1)
        kept, row_of = _distinct(np.where(is_empty, -1, np.arange(len(source))))
        wide = _widened(source[kept], view.cols, blend)
        firsts, shares = _sources(view.rows)
        upper, lower = (row_of.take(firsts + down, mode="clip") for down in (0, 1))
        shares = shares * (upper != lower)
        is_like_others = (shares == 0) & (not digits)
        own = -1 - np.arange(len(upper))
        lines, line_of = _distinct(np.where(is_like_others, upper * (SHARES + 1) + grid_rows, own))

        picture, mixed = wide[upper[lines]], np.flatnonzero(shares[lines])
        for band in bands(len(mixed), view.cols.pixels):
            chosen, below = mixed[band], lines[mixed[band]]
            picture[chosen] = blend(picture[chosen], wide[lower[below]], shares[below, None])
        if self._index_of_tone:
            picture = looked_up(picture, self._index_of_tone)
        if digits:
            self._write_digits(picture, self._digit_ink(shown, view)[lines], digits)
        colour = self._palette.index(self._theme.grid_colour)
        self._tint(picture, 1, grid_cols, colour)
        self._tint(picture, 0, grid_rows[lines], colour)
        return np.asarray(picture[line_of])

    def _from_afar(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        picture = self._far.paint(shown, view, adapts=True)
        if not fade:
            return picture
        return self._palette.mix(picture, self._far.paint(other, view, adapts=False), fade)

    def _sampled(self, shown: Snapshot, other: Snapshot, fade: float, view: View) -> Pixels:
        """Several values to a pixel. The shading says which one it shows, and they do not fade."""
        assert isinstance(self.shading, Numbers)
        box = overlap(grown(shown.world.extent, 1), view.box)
        states = middles = np.pad(self.shading.states(shown, box), ((0, 1), (0, 1)))
        starts = []
        for along, (axis, first) in enumerate(zip(view, box[:2], strict=True)):
            halves = (np.arange(2 * axis.pixels) / 2 - axis.pixel_at(first)) / axis.scale
            cells = halves.clip(0, states.shape[along] - 1).astype(int)
            middles = middles.take(cells[1::2], along)
            starts.append(cells[::2])

        def combine(how: np.ufunc, entries: NDArray[Any]) -> NDArray[Any]:
            return how.reduceat(how.reduceat(entries, starts[0], axis=0), starts[1], axis=1)

        return looked_up(self.shading.in_pixels(states, middles, combine), self._index_of_state)

    def _strength(self, view: View, smallest: int) -> float:
        """How strongly to draw detail that needs cells of `smallest` pixels."""
        if not self._detail.glides:
            return float(view.scale >= smallest)
        return min(max(math.log2(view.scale / smallest) + 0.75, 0) / 1.25, 1)

    def _digit_ink(self, shown: Snapshot, view: View) -> Pixels:
        box = view.box
        on_board = overlap(box, shown.world.surface.limits)
        numbers = np.full((box.rows, box.cols), counts.NONE, np.uint8)
        if on_board.rows and on_board.cols:
            numbers[slices(on_board, box)] = counts.neighbours_in(shown.world, on_board)
        return counts.digit_ink(numbers, view, self._detail.font, glides=self._detail.glides)

    def _write_digits(self, picture: Pixels, ink: Pixels, strength: float) -> None:
        inked = np.flatnonzero(ink > 0)
        under, shares = picture.ravel()[inked], ink.ravel()[inked] * (strength / 255)
        inks = looked_up(under, self._ink_of_index)
        picture.ravel()[inked] = self._palette.mix(under, inks, shares)

    def _grid_steps(self, view: View) -> list[Integers]:
        """How much of each row and column is under the line along a cell's top or left side."""
        smallest = _SMALLEST_FORCED_GRID if self._detail.grid_forced else _SMALLEST_GRID
        strength = self._strength(view, smallest) * self._theme.grid
        width = min(max(view.scale / 24, 1), 2) if self._detail.glides else 1 + (view.scale >= 48)
        return [_steps_under_lines(axis, width, strength) for axis in view]

    def _tint(self, picture: Pixels, along: int, steps: Integers, colour: int) -> None:
        """Mix a colour into each row or column of pixels, by that many of the palette's steps."""
        lines = picture.T if along else picture
        lines[steps == SHARES] = colour
        partial, tints = np.flatnonzero(steps % SHARES), self._palette.tints
        for band in bands(len(partial), lines.shape[1]):
            chosen = partial[band]
            starts = (steps[chosen, None] * 256).astype(np.uint16)
            lines[chosen] = tints(colour).take(lines[chosen] + starts, mode="wrap")


def _down_to(picture: Pixels, row: float) -> Pixels:
    """A copy of the picture that has only the background from that row on."""
    part = picture.copy()
    part[max(math.ceil(row - 1e-6), 0) :] = 0
    return part


def _distinct(keys: Integers) -> tuple[Integers, Integers]:
    """The first place of each distinct key, and for every key its number among those."""
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, numbers


def _widened(rows: Pixels, axis: Axis, blend: _Blend) -> Pixels:
    """Rows of cells as rows of pixels. A pixel on two cells gets each by the share it covers."""
    firsts, shares = _sources(axis)
    if not shares.any():
        return rows.take(firsts, axis=1, mode="clip")
    wide = np.empty((len(rows), axis.pixels), np.uint8)
    firsts, seconds = ((firsts + across).clip(max=rows.shape[1] - 1) for across in (0, 1))
    for band in bands(axis.pixels, len(rows)):
        # numpy copies whole rows much faster than it picks single columns.
        cols = rows[:, firsts[band][0] : seconds[band][-1] + 1].T.copy()
        left, right = (cols[each[band] - firsts[band][0]] for each in (firsts, seconds))
        wide[:, band] = blend(left, right, shares[band, None]).T
    return wide


def _blend_tones(first: Pixels, second: Pixels, share: float | Floats) -> Pixels:
    weight = np.rint(np.multiply(share, 256)).astype(np.uint16)
    total = np.multiply(first, 256 - weight, dtype=np.uint16)
    total += np.multiply(second, weight, dtype=np.uint16)
    total += 128
    total >>= 8
    return total.astype(np.uint8)


@lru_cache(maxsize=8)
def _sources(axis: Axis) -> tuple[Integers, Floats]:
    """For each pixel, the cell in which it begins, and the share that the next cell has of it."""
    starts = np.arange(axis.pixels) + axis.origin
    cells = np.floor(starts / axis.scale + 1e-9)
    shares = (starts + 1 - (cells + 1) * axis.scale).clip(0, 1)
    return cells.astype(np.int64), shares * (shares > 1 / 512)


@lru_cache(maxsize=8)
def _steps_under_lines(axis: Axis, width: float, strength: float) -> Integers:
    cells, within = np.divmod(np.arange(axis.pixels + 1) + axis.origin, axis.scale)
    return _in_steps(np.diff(cells * width + np.minimum(within, width)) * strength)


@lru_cache(maxsize=8)
def _steps_beyond(axis: Axis, cells: int) -> Integers:
    """How much of each pixel is off a board of that many cells."""
    starts, first, end = np.arange(axis.pixels), axis.pixel_at(0), axis.pixel_at(cells)
    margin = max(_THINNEST_BOARD - (end - first), 0) / 2 if axis.scale < 1 else 0
    on_board = np.minimum(starts + 1, end + margin) - np.maximum(starts, first - margin)
    return _in_steps(1 - on_board.clip(0, 1))


def _in_steps(shares: Floats) -> Integers:
    return np.asarray(np.rint(shares * SHARES), np.int64)
