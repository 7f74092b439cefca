"""The box and the ticks around the picture."""

import math
from collections.abc import Iterator
from itertools import count

from conway._arrays import Pixels
from conway._picture.colours import Palette
from conway._picture.layout import Layout
from conway._picture.overlays.overlay import Overlay
from conway._picture.text import stamp
from conway._picture.themes import Theme
from conway._picture.view import Axis, View
from conway._world.box import bottom, right


class Axes(Overlay):
    def __init__(self, layout: Layout, theme: Theme, palette: Palette, fixed: View | None) -> None:
        """Axes that follow the view, or stay as in a `fixed` one."""
        self._layout, self._fixed = layout, fixed
        self._ink = palette.ramp(theme.background, theme.ink)

    def draw_under(self, canvas: Pixels, view: View) -> None:
        _draw_axes(canvas, self._layout, self._fixed or view, self._ink)


def _draw_axes(canvas: Pixels, layout: Layout, view: View, ramp: Pixels) -> None:
    """Draw the box and its ticks, all outside the picture so that no line hides a cell."""
    box, font, size, ink = layout.picture, layout.font, layout.font.size, ramp[215]
    thick, reach = max(1, size // 13), max(3, size // 3)
    canvas[box.top - thick : bottom(box) + thick, box.left - thick : right(box) + thick] = ink

    for row, pixel in _ticks(view.rows, 2.6 * size):
        y, x = box.top + pixel - thick // 2, box.left - thick - reach
        canvas[y : y + thick, x : box.left] = ink
        label = font.ink(str(row))
        stamp(canvas, label, y - font.line_height // 2 + 1, x - label.shape[1] - size // 5, ramp)

    first, cols = view.cols.anchor, view.cols.length
    widest = max(font.width(str(col)) for col in (first, first + cols))
    for col, pixel in _ticks(view.cols, max(widest + 1.2 * size, 2.6 * size)):
        y, x = bottom(box) + thick + reach, box.left + pixel - thick // 2
        canvas[bottom(box) : y, x : x + thick] = ink
        label = font.ink(str(col))
        stamp(canvas, label, y + 1, x - label.shape[1] // 2 + 1, ramp)


def _ticks(axis: Axis, spacing: float) -> Iterator[tuple[int, int]]:
    """Round cell numbers at least `spacing` pixels apart, and the pixel of each."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * axis.scale >= spacing)
    for number in range(-(-axis.anchor // step) * step, axis.anchor + axis.length, step):
        pixel = math.floor(axis.pixel_at(number) + axis.scale / 2 + 1e-6)
        if 0 <= pixel < axis.pixels:
            yield number, pixel
