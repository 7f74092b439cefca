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

    label: str
    generations: Sequence[int]
    values: Floats
    """A row for each generation, and a column for each curve."""
    own_colours: list[Colour]
    """The colour of each curve. A single curve may have none, and then gets the theme's."""
    are_counts: bool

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
        self._font, self._label = font, curves.label
        self._ink = palette.ramp(theme.background, theme.ink)
        self._first, self._last = curves.generations[0], curves.generations[-1]
        low, high = curves.ends
        self._end_texts = _numbers_as_text(low, high, are_counts=curves.are_counts)
        left = max(map(font.width, self._end_texts)) + size * 3 // 2
        top, below = font.line_height + size // 3, font.line_height * 3 // 2
        cols = max(band.cols - left - size * 3 // 2, 2)
        self._plot = Box(band.top + top, left, max(band.rows - top - below, 4), cols)
        across = np.array([self._share(generation) for generation in curves.generations])
        heights = np.nan_to_num((curves.values.T - low) / (high - low))
        self._curves = [
            (
                _ink_of(across, each, self._plot, max(1.5, size / 8)),
                palette.ramp(theme.background, c),
            )
            for each, c in zip(heights, curves.colours(theme), strict=True)
        ]

    def draw_under(self, canvas: Pixels, view: View) -> None:
        ramp = self._ink
        plot, size, line = self._plot, self._font.size, self._font.line_height
        canvas[plot.top : bottom(plot) + 1, plot.left - 1 : plot.left] = ramp[150]
        canvas[bottom(plot) : bottom(plot) + 1, plot.left : right(plot)] = ramp[150]
        labels = (  # The text, its top, a column, and what share of the text lies left of that.
            (self._label, plot.top - line, plot.left + size // 3, 0),
            (self._end_texts[1], plot.top - line // 2, plot.left - size // 3, 1),
            (self._end_texts[0], bottom(plot) - line * 2 // 3, plot.left - size // 3, 1),
            (self._first, bottom(plot) + 3, plot.left, 0),
            ("generation", bottom(plot) + 3, plot.left + plot.cols // 2, 0.5),
            (self._last, bottom(plot) + 3, right(plot), 1),
        )
        for text, top, column, share in labels:
            ink = self._font.ink(str(text))
            stamp(canvas, ink, top, column - round(ink.shape[1] * share), ramp)

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        reached = max(2, round(self._plot.cols * self._share(shown.position)))
        for ink, ramp in self._curves:
            stamp(canvas, ink[:, :reached], self._plot.top, self._plot.left, ramp)

    def _share(self, generation: Fraction | int) -> float:
        """How far along the axis a generation stands, from 0 to 1."""
        return float((generation - self._first) / max(self._last - self._first, 1))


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
