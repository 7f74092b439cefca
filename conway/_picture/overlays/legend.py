"""The key under the picture, which says what each colour means."""

from collections.abc import Mapping

from conway._arrays import Pixels
from conway._picture.colours import Colour, Palette
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import View


class Legend(Overlay):
    def __init__(
        self, layout: Layout, colours: Mapping[str, Colour], theme: Theme, palette: Palette
    ) -> None:
        self._entries = {text: palette.index(colour) for text, colour in colours.items()}
        self._band, self._ink = layout.legend, palette.ramp(theme.background, theme.ink)
        self._font = layout.font
        sizes = range(layout.font.size * 5 // 4, 6, -1)
        self._size = next((size for size in sizes if self._width(size) <= self._band.cols), 6)

    def draw_under(self, canvas: Pixels, view: View) -> None:
        band, size, font = self._band, self._size, self._font.at(self._size)
        left = max((band.cols - self._width(size) + size) // 2, 0)
        top = band.top + (band.rows - font.line_height) // 2
        for text, colour in self._entries.items():
            canvas[top + size // 8 :][:size, left : left + size] = colour
            stamp(canvas, font.ink(text), top, left + size * 7 // 5, self._ink)
            left += font.width(text) + size * 5 // 2

    def _width(self, size: int) -> int:
        return sum(self._font.at(size).width(text) + size * 5 // 2 for text in self._entries)
