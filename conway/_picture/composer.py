"""Putting a whole frame together."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._film.camera import Camera
from conway._frame import Frame
from conway._picture.axes import draw_axes
from conway._picture.colours import Palette
from conway._picture.graph import Graph
from conway._picture.history import Snapshot
from conway._picture.layout import Layout
from conway._picture.legend import draw_legend
from conway._picture.painter import CellPainter
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._rules.rule import Rule
from conway._world.box import Box, slices
from conway._world.world import World


class Overlays(NamedTuple):
    graph: Graph | None
    legend: Rule | None
    """The rule that the legend states."""
    fixed_ticks: bool
    """Whether the axes keep their first view. A loop would jump if they counted on."""


def caption_values(generation: int, population: int, rule: str) -> Mapping[str, str]:
    return {"{generation}": str(generation), "{population}": str(population), "{rule}": rule}


class Composer:
    def __init__(
        self,
        theme: Theme,
        palette: Palette,
        layout: Layout,
        camera: Camera,
        painter: CellPainter,
        overlays: Overlays,
    ) -> None:
        self._theme, self._palette, self._layout = theme, palette, layout
        self._camera, self._painter, self._overlays = camera, painter, overlays
        self._ink = palette.ramp(theme.background, theme.ink)
        self._curve_ink = palette.ramp(theme.background, theme.curve_colour)
        self._blank = np.zeros((layout.height, layout.width), np.uint8)
        if overlays.graph:
            overlays.graph.draw_axes(self._blank, self._ink)
        if overlays.legend:
            size = layout.type_size
            draw_legend(self._blank, layout.legend, size, overlays.legend, theme, palette)
        self._first_view = camera.view(0)
        self._first_backdrop = self._backdrop(self._first_view)

    @property
    def size(self) -> tuple[int, int]:
        return self._layout.width, self._layout.height

    def frame(self, time: float, shown: Snapshot, coming: Snapshot | None = None) -> Frame:
        """`time` counts boards. Its fraction is how far `shown` has faded into `coming`."""
        view = self._camera.view(time)
        picture = self._painter.paint(shown, view)
        if coming:
            picture = self._palette.mix(picture, self._painter.paint(coming, view), time % 1)
        if picture.shape == self._blank.shape:
            return Frame(picture, self._palette.rgb)
        unmoved = view == self._first_view or self._overlays.fixed_ticks
        canvas = self._first_backdrop.copy() if unmoved else self._backdrop(view)
        canvas[slices(self._layout.picture, Box(0, 0, *canvas.shape))] = picture
        self._draw_caption(canvas, shown.board)
        if self._overlays.graph:
            self._overlays.graph.draw_curve(canvas, time, self._curve_ink)
        return Frame(canvas, self._palette.rgb)

    def _backdrop(self, view: View) -> Pixels:
        canvas = self._blank.copy()
        if self._theme.axes:
            draw_axes(canvas, self._layout, view, self._ink)
        return canvas

    def _draw_caption(self, canvas: Pixels, board: World) -> None:
        if self._layout.caption.text:
            values = caption_values(board.generation, board.population, str(board.rule))
            self._layout.caption.draw(canvas, self._layout.caption_top, values, self._ink)
