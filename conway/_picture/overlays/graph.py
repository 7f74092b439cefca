"""The population curve: drawn once, and uncovered as the film goes on."""

from collections.abc import Sequence

import numpy as np

from conway._arrays import Pixels
from conway._picture.colours import Palette
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._world.box import Box, bottom, right


class Graph(Overlay):
    def __init__(
        self,
        layout: Layout,
        populations: Sequence[int],
        generations: tuple[int, int],
        earlier_boards: int,
        theme: Theme,
        palette: Palette,
    ) -> None:
        """A graph of a population for each board, from the first generation to the last.

        It spans a whole take, of which `earlier_boards` came before this shot.
        """
        self._earlier_boards = earlier_boards
        band, type_size = layout.graph, layout.font.size
        self._ink = palette.ramp(theme.background, theme.ink)
        self._curve_ink = palette.ramp(theme.background, theme.curve_colour)
        self._font, self._generations = layout.font, generations
        self._boards, self._peak = len(populations), max(*populations, 1)
        left = layout.font.width(str(self._peak)) + type_size * 3 // 2
        top, below = layout.font.line_height + type_size // 3, layout.font.line_height * 3 // 2
        cols = max(band.cols - left - type_size * 3 // 2, 2)
        self._plot = Box(band.top + top, left, max(band.rows - top - below, 4), cols)
        self._curve = _curve(
            np.array(populations, float) / self._peak, self._plot, max(1.5, type_size / 8)
        )

    def draw_under(self, canvas: Pixels, view: View) -> None:
        ramp = self._ink
        plot, size, line = self._plot, self._font.size, self._font.line_height
        canvas[plot.top : bottom(plot) + 1, plot.left - 1 : plot.left] = ramp[150]
        canvas[bottom(plot) : bottom(plot) + 1, plot.left : right(plot)] = ramp[150]
        labels = (  # The text, its top, a column, and what share of the text lies left of that.
            ("population", plot.top - line, plot.left + size // 3, 0),
            (self._peak, plot.top - line // 2, plot.left - size // 3, 1),
            (0, bottom(plot) - line * 2 // 3, plot.left - size // 3, 1),
            (self._generations[0], bottom(plot) + 3, plot.left, 0),
            ("generation", bottom(plot) + 3, plot.left + plot.cols // 2, 0.5),
            (self._generations[1], bottom(plot) + 3, right(plot), 1),
        )
        for text, top, column, share in labels:
            ink = self._font.ink(str(text))
            stamp(canvas, ink, top, column - round(ink.shape[1] * share), ramp)

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        reached = max(
            2,
            round(self._plot.cols * (self._earlier_boards + shown.time) / max(self._boards - 1, 1)),
        )
        stamp(canvas, self._curve[:, :reached], self._plot.top, self._plot.left, self._curve_ink)


def _curve(heights: np.typing.NDArray[np.float64], plot: Box, thickness: float) -> Pixels:
    """The curve's ink. A column has it from its lowest value to its highest, to lose no spike."""
    ys = thickness / 2 + (1 - heights) * (plot.rows - thickness)
    xs = np.linspace(0, plot.cols, len(ys))
    middles = np.arange(plot.cols) + 0.5
    sides = [np.interp(middles + side * thickness, xs, ys) for side in (-0.5, 0.5)]
    high, low = np.minimum(*sides), np.maximum(*sides)
    columns = xs.astype(int).clip(max=plot.cols - 1)
    np.minimum.at(high, columns, ys)
    np.maximum.at(low, columns, ys)
    rows = np.arange(plot.rows)[:, None]
    covered = np.minimum(rows + 1, low + thickness / 2) - np.maximum(rows, high - thickness / 2)
    return np.asarray(covered.clip(0, 1) * 255, np.uint8)
