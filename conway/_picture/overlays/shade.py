"""The shade that keeps words easy to read where they lie over the picture."""

import numpy as np

from conway._arrays import Pixels
from conway._picture.colours import SHARES, Colour, Palette
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay
from conway._picture.view import View
from conway._world.box import Box, bottom, grown, overlap, right, slices

_DEPTH = 0.85
"""How much of the picture under the words is hidden."""


class Shade(Overlay):
    """Darkens each covered place, with a soft edge that is about as wide as a letter."""

    def __init__(self, layout: Layout, colour: Colour, palette: Palette) -> None:
        frame, edge = Box(0, 0, layout.height, layout.width), layout.font.size
        self._dead, self._places = palette.index(colour), []
        self._tints = palette.tints(self._dead)
        for box in layout.covered:
            soft = overlap(grown(box, edge), frame)
            rows, cols = np.ogrid[slices(soft, frame)]
            down = np.maximum(box.top - rows, rows - bottom(box)).clip(0)
            across = np.maximum(box.left - cols, cols - right(box)).clip(0)
            shares = (1 - np.hypot(down, across) / edge).clip(0, 1) * _DEPTH
            self._places.append(
                (slices(soft, frame), np.rint(shares * SHARES).astype(np.uint16) * 256)
            )

    def draw_under(self, canvas: Pixels, view: View) -> None:
        for place, starts in self._places:
            if (canvas[place] != self._dead).any():
                canvas[place] = self._tints.take(canvas[place] + starts)
