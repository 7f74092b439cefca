"""The colour bar beside the picture, which says what amount each colour stands for."""

from typing import NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._picture.colours import Colour, Palette
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._world.box import bottom, right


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
    def __init__(self, layout: Layout, scale: ColourScale, theme: Theme, palette: Palette) -> None:
        self._layout, self._ticks = layout, scale.ticks()
        self._ink = palette.ramp(theme.background, theme.ink)
        steps = np.linspace(len(scale.colours) - 1, 0, layout.picture.rows).round().astype(int)
        self._bar = np.array([palette.index(scale.colours[step]) for step in steps], np.uint8)

    def draw_under(self, canvas: Pixels, view: View) -> None:
        picture, font, ink = self._layout.picture, self._layout.font, self._ink[215]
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
