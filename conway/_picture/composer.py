"""Putting a whole frame together: the cells in their place, and the overlays around them."""

from collections.abc import Sequence

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._picture.colours import Palette
from conway._picture.layout import Layout
from conway._picture.overlays.caption import CaptionLine
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.painter import CellPainter
from conway._picture.shadings.shading import Snapshot
from conway._picture.view import View
from conway._world.box import Box, slices


class Composer:
    def __init__(
        self,
        layout: Layout,
        palette: Palette,
        painter: CellPainter,
        overlays: Sequence[Overlay],
        caption: CaptionLine,
    ) -> None:
        self._layout, self._palette = layout, palette
        self._painter, self._overlays = painter, [*overlays, caption]
        self._caption = caption
        self._last_backdrop: tuple[View, Pixels] | None = None

    def frame(self, cells: Snapshot, other: Snapshot, fade: float, shown: Shown) -> Frame:
        """The frame of `cells`, with that share of the `other` that it fades to or from."""
        view, painted = shown.view, self._layout.painted
        canvas = self._painter.paint(cells, other, fade, self._layout.painted_view(view))
        if canvas.shape != (self._layout.height, self._layout.width):
            picture, canvas = canvas, self._backdrop(view).copy()
            canvas[slices(painted, Box(0, 0, *canvas.shape))] = picture
        for overlay in self._overlays:
            overlay.draw_over(canvas, shown)
        return Frame(canvas, self._palette.rgb, caption=self._caption.last_drawn)

    def _backdrop(self, view: View) -> Pixels:
        if self._last_backdrop is None or self._last_backdrop[0] != view:
            canvas = np.zeros((self._layout.height, self._layout.width), np.uint8)
            for overlay in self._overlays:
                overlay.draw_under(canvas, view)
            self._last_backdrop = view, canvas
        return self._last_backdrop[1]
