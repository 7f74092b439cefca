"""The key under the picture, which says what each colour means."""

import math
from collections.abc import Sequence

from conway._arrays import Pixels
from conway._picture.colours import Colour, Palette, lightness
from conway._picture.layout import Layout, legend_width
from conway._picture.overlays.overlay import Overlay
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import View


class Legend(Overlay):
    def __init__(
        self, layout: Layout, entries: Sequence[tuple[str, Colour]], theme: Theme, palette: Palette
    ) -> None:
        self._band, self._palette, self._background = layout.legend, palette, theme.background
        self._ink = palette.ramp(theme.background, theme.ink)
        in_a_row = math.ceil(len(entries) / layout.legend_rows)
        self._rows = [entries[n : n + in_a_row] for n in range(0, len(entries), in_a_row)]
        for size in range(layout.font.size * 5 // 4, 5, -1):
            self._font = layout.font.at(size)
            if max(map(self._width, self._rows)) <= self._band.cols:
                break

    def draw_under(self, canvas: Pixels, view: View | None = None) -> None:
        band, font, size = self._band, self._font, self._font.size
        top = band.top + (band.rows - len(self._rows) * font.line_height) // 2
        for row in self._rows:
            left = band.left + max((band.cols - self._width(row) + size) // 2, 0)
            for text, colour in row:
                square = canvas[top + size // 8 :][:size, left : left + size]
                square[:] = self._ink[150]
                # A colour that is like the background keeps that outline.
                is_faint = abs(lightness(colour) - lightness(self._background)) < 25
                (square[1:-1, 1:-1] if is_faint else square)[:] = self._palette.index(colour)
                stamp(canvas, font.ink(text), top, left + size * 7 // 5, self._ink)
                left += legend_width([text], font)
            top += font.line_height

    def _width(self, row: Sequence[tuple[str, Colour]]) -> int:
        return legend_width([text for text, _ in row], self._font)
