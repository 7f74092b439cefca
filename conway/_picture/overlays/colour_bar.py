"""The colour bar beside the picture, which says what amount each colour stands for."""

from typing import NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._picture.colours import Colour, Palette
from conway._picture.layout import colour_bar_width
from conway._picture.overlays.overlay import Overlay
from conway._picture.text import Font, stamp
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._world.box import Box, bottom, right


class ColourScale(NamedTuple):
    """The colours of a colour map, and the amounts at its two ends."""

    colours: tuple[Colour, ...]
    low: float
    high: float

    def ticks(self) -> dict[str, float]:
        """Some round amounts as text, and how far up the scale each is, from 0 to 1."""
        from matplotlib.ticker import MaxNLocator

        amounts = MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]).tick_values(self.low, self.high)
        span = self.high - self.low
        shares = {f"{a if abs(a) > span / 1e9 else 0:.10g}": (a - self.low) / span for a in amounts}
        return {text: share for text, share in shares.items() if -1e-6 < share < 1 + 1e-6}


class ColourBar(Overlay):
    def __init__(
        self, beside: Box, font: Font, scale: ColourScale, theme: Theme, palette: Palette
    ) -> None:
        """The bar stands on the right of that box, and is as high."""
        self._beside, self._font, self._ticks = beside, font, scale.ticks()
        self._ink = palette.ramp(theme.background, theme.ink)
        steps = np.linspace(len(scale.colours) - 1, 0, beside.rows).round().astype(int)
        self._bar = np.array([palette.index(scale.colours[step]) for step in steps], np.uint8)

    def draw_under(self, canvas: Pixels, view: View | None = None) -> None:
        picture, font, ink = self._beside, self._font, self._ink[215]
        left = right(picture) + font.size * 3 // 2
        beyond, tick = left + font.size * 5 // 4, max(3, font.size // 3)
        canvas[picture.top - 1 : bottom(picture) + 1, left - 1 : beyond + 1] = ink
        canvas[picture.top : bottom(picture), left:beyond] = self._bar[:, None]
        free_below = float("inf")
        for text, share in self._ticks.items():
            row = round(bottom(picture) - 1 - share * (picture.rows - 1))
            if row <= free_below:  # A short bar has no room for every number.
                canvas[row, beyond : beyond + tick] = ink
                top = row - font.line_height // 2 + 1
                stamp(canvas, font.ink(text), top, beyond + tick + font.size // 5, self._ink)
                free_below = row - font.line_height


def lone_colour_bar(scale: ColourScale, theme: Theme, font: Font, height: int) -> Frame:
    """A picture of only the bar, for panels that share it."""
    palette = Palette([theme.background, *scale.colours], [], (theme.background, theme.ink))
    canvas = np.zeros((height, colour_bar_width(scale.ticks(), font)), np.uint8)
    beside = Box(font.size, -font.size, max(height - 2 * font.size, 1), 0)
    ColourBar(beside, font, scale, theme, palette).draw_under(canvas)
    return Frame(canvas, palette.rgb)
