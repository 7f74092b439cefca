"""The graph under the picture. Its curves are drawn once, and uncovered as the film goes on."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from conway._arrays import Floats, Pixels
from conway._picture.colours import Colour, Palette, standing_out
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._world.box import Box, bottom, right


class Curves(NamedTuple):
    """What a graph shows."""

    names: tuple[str, ...]
    """One name for each of the user's own curves, or else one for the whole graph."""
    generations: Sequence[int]
    values: Floats
    """A row for each generation, and a column for each curve."""
    own_colours: list[Colour]
    """The colour of each curve. A single curve may have none, and then gets the theme's."""
    are_counts: bool
    times: Floats | None = None
    """The user's own time for each generation."""

    def colours(self, theme: Theme) -> list[Colour]:
        own = [standing_out(colour, theme.background) for colour in self.own_colours]
        return own or [theme.curve_colour]

    @property
    def ends(self) -> tuple[float, float]:
        """The values at the bottom and at the top of the graph."""
        known = self.values[~np.isnan(self.values)]
        if self.are_counts or not known.size:
            return 0, float(known.max(initial=1))
        low, high = float(known.min()), float(known.max())
        # A mean that is conserved must look flat, and not show its rounding errors.
        spare = (abs(high) or 1) / 10 if math.isclose(low, high, rel_tol=1e-6) else 0
        return low - spare, high + spare


class Graph(Overlay):
    def __init__(self, layout: Layout, curves: Curves, theme: Theme, palette: Palette) -> None:
        band, font, size = layout.graph, layout.font, layout.font.size
        self._font, self._curves = font, curves
        self._ink = palette.ramp(theme.background, theme.ink)
        # Counted from the first, since a float could not tell far generations apart.
        self._steps = np.array([each - curves.generations[0] for each in curves.generations], float)
        along = self._steps if curves.times is None else curves.times - curves.times[0]
        self._across = along / (along[-1] or 1)
        low, high = curves.ends
        self._end_texts = _numbers_as_text(low, high, are_counts=curves.are_counts)
        left = max(map(font.width, self._end_texts)) + size * 3 // 2
        top, below = font.line_height + size // 3, font.line_height * 3 // 2
        cols = max(band.cols - left - size * 3 // 2, 2)
        self._plot = Box(band.top + top, band.left + left, max(band.rows - top - below, 4), cols)
        heights = np.nan_to_num((curves.values.T - low) / (high - low))
        self._lines = [
            (
                _ink_of(self._across, each, self._plot, max(1.5, size / 8)),
                palette.ramp(theme.background, c),
            )
            for each, c in zip(heights, curves.colours(theme), strict=True)
        ]

    def draw_under(self, canvas: Pixels, view: View | None = None) -> None:
        ramp = self._ink
        plot, size, line = self._plot, self._font.size, self._font.line_height
        canvas[plot.top : bottom(plot) + 1, plot.left - 1 : plot.left] = ramp[150]
        canvas[bottom(plot) : bottom(plot) + 1, plot.left : right(plot)] = ramp[150]
        generations, times = self._curves.generations, self._curves.times
        first, last = (
            (generations[0], generations[-1])
            if times is None
            else (f"{times[0]:g}", f"{times[-1]:g}")
        )
        labels = (  # The text, its top, a column, and what share of the text lies left of that.
            (self._end_texts[1], plot.top - line // 2, plot.left - size // 3, 1),
            (self._end_texts[0], bottom(plot) - line * 2 // 3, plot.left - size // 3, 1),
            (first, bottom(plot) + 3, plot.left, 0),
            (
                "generation" if times is None else "time",
                bottom(plot) + 3,
                plot.left + plot.cols // 2,
                0.5,
            ),
            (last, bottom(plot) + 3, right(plot), 1),
        )
        self._draw_names(canvas, plot.top - line, plot.left + size // 3)
        for text, top, column, share in labels:
            ink = self._font.ink(str(text))
            stamp(canvas, ink, top, column - round(ink.shape[1] * share), ramp)

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        self.draw_curves(canvas, shown.position)

    def draw_curves(self, canvas: Pixels, generation: Fraction | int) -> None:
        """Draw the curves as far as that generation."""
        share = np.interp(
            float(generation - self._curves.generations[0]), self._steps, self._across
        )
        reached = max(2, round(self._plot.cols * share))
        for ink, ramp in self._lines:
            stamp(canvas, ink[:, :reached], self._plot.top, self._plot.left, ramp)

    def _draw_names(self, canvas: Pixels, top: int, left: int) -> None:
        """The user's own curves each get a piece of their line before their name."""
        font, is_key = self._font, self._curves.own_colours and not self._curves.are_counts
        for name, (_, ramp) in zip(self._curves.names, self._lines, strict=False):
            if is_key:
                middle, half = top + font.line_height // 2, max(font.size // 10, 1)
                canvas[middle - half : middle + half, left : left + font.size] = ramp[255]
                left += font.size * 4 // 3
            stamp(canvas, font.ink(name), top, left, self._ink)
            left += font.width(name) + font.size


def _numbers_as_text(low: float, high: float, *, are_counts: bool) -> list[str]:
    """The two numbers, with enough digits to tell them apart."""
    if are_counts:
        return [str(int(low)), str(int(high))]
    digits = next((n for n in range(3, 9) if f"{low:.{n}g}" != f"{high:.{n}g}"), 9)
    return [f"{float(f'{number:.{digits}g}'):.9g}" for number in (low, high)]


def _ink_of(across: Floats, heights: Floats, plot: Box, thickness: float) -> Pixels:
    """A curve's ink. Each column has it from its lowest value to its highest, to lose no spike."""
    ys = thickness / 2 + (1 - heights) * (plot.rows - thickness)
    xs = across * plot.cols
    middles = np.arange(plot.cols) + 0.5
    sides = [np.interp(middles + side * thickness, xs, ys) for side in (-0.5, 0.5)]
    high, low = np.minimum(*sides), np.maximum(*sides)
    columns = xs.astype(int).clip(max=plot.cols - 1)
    np.minimum.at(high, columns, ys)
    np.maximum.at(low, columns, ys)
    rows = np.arange(plot.rows)[:, None]
    covered = np.minimum(rows + 1, low + thickness / 2) - np.maximum(rows, high - thickness / 2)
    return np.asarray(covered.clip(0, 1) * 255, np.uint8)
