"""`getframe`: taking a figure's picture, and taking it quickly when only `spy` has changed it."""

from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from conway._arrays import Pixels
from conway._matlab.colour_maps import colour_new_pictures
from conway._matlab.current import closed_figure, closes_figures, current_figure, hold
from conway._matlab.frames import as_rgb
from conway._matlab.pictures import titles_of

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FIRST_FRAMES: "WeakKeyDictionary[Figure, tuple[float, int, int]]" = WeakKeyDictionary()
"""For each figure, the screen's scale at its first frame, and that frame's height and width."""


def getframe(figure: "Figure | Axes | None" = None) -> Pixels:
    """Take a picture of the whole figure, as an RGB array. MATLAB calls that array `frame.cdata`.

    Args:
        figure: By default the current figure. Axes stand for their whole figure.

    Example:
        spy(A)
        frames.append(getframe())
    """
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    own_canvas = _meant(figure).canvas
    figure = own_canvas.figure
    colour_new_pictures(figure)
    canvas: Any
    try:
        if changing := _changing_parts(figure):
            canvas = _BACKDROP.draw(figure, changing)
        else:
            canvas = FigureCanvasAgg(figure)
            canvas.draw()
        pixels = as_rgb(np.asarray(canvas.buffer_rgba()))
    finally:
        figure.set_canvas(own_canvas)
    return _at_first_scale(pixels, figure)


def _at_first_scale(pixels: Pixels, figure: "Figure") -> Pixels:
    """A window that opens scales its figure to suit the screen, but a video must keep its size."""
    from PIL import Image

    scale = figure.canvas.device_pixel_ratio
    rows, cols, _ = pixels.shape
    first_scale, height, width = _FIRST_FRAMES.setdefault(figure, (scale, rows, cols))
    if scale == first_scale:
        return pixels
    return np.array(Image.fromarray(pixels).resize((width, height)))


def _meant(given: "Figure | Axes | None") -> "Figure":
    """The figure to take. After `plt.pause` in a notebook, `plt.gcf()` is a new and empty one."""
    figure = given.figure.canvas.figure if given else None
    if figure:
        hold(figure)
        if not figure.canvas.manager:  # It is closed, or does not belong to pyplot.
            return figure
    import matplotlib.pyplot as plt

    if figure and not (closes_figures() and plt.get_fignums() and figure is plt.gcf()):
        return figure
    return current_figure(needs_a_picture=True) or closed_figure() or plt.gcf()


def _changing_parts(figure: "Figure") -> list["Artist"]:
    """In a figure that holds one `spy` and no more, what lies over the ticks; else nothing."""
    if len(figure.axes) != 1 or figure.get_layout_engine() or len(figure.get_children()) != 2:
        return []
    (axes,) = figure.axes
    drawn = [*axes.lines, *axes.images, *axes.collections, *axes.patches, *axes.texts]
    if [artist.get_gid() for artist in drawn] != ["spy"] or axes.get_legend() or axes.child_axes:
        return []
    is_usual = axes.axison and axes.get_frame_on() and axes.get_axisbelow() is not False
    if not is_usual or axes.xaxis.get_ticks_position() != "bottom":
        return []
    labels = [axis.label for axis in (axes.xaxis, axes.yaxis) if axis.get_visible()]
    return [*labels, *drawn, *axes.spines.values(), *titles_of(axes)]


class _Backdrop:
    """The rest of the last such figure. Its ticks take most of the time, and seldom change.

    matplotlib marks an artist as stale when it is changed, and that tells us when to draw afresh.
    """

    def __init__(self) -> None:
        self._setting: object = None
        self._canvas: Any = None
        self._pixels: object = None

    def draw(self, figure: "Figure", changing: list["Artist"]) -> Any:
        """A canvas that holds the whole figure."""
        (axes,) = figure.axes
        ignored = {figure, axes, *changing}
        steady = [artist for artist in figure.findobj() if artist not in ignored]
        setting = steady, figure.bbox.bounds, axes.bbox.bounds, axes.viewLim.bounds
        if setting != self._setting or any(artist.stale for artist in steady):
            self._draw_without(figure, changing)
            for artist in steady:
                artist.stale = False
            self._setting = setting
        else:
            self._canvas.restore_region(self._pixels)
        for artist in changing:
            artist.draw(self._canvas.get_renderer())
        return self._canvas

    def _draw_without(self, figure: "Figure", changing: list["Artist"]) -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        canvas: Any = FigureCanvasAgg(figure)
        # Anyone else who draws the figure clears the marks that we go by.
        canvas.mpl_connect("draw_event", self._forget)
        # Transparent rather than invisible, so that everything is laid out as usual.
        alphas = {artist: artist.get_alpha() for artist in changing}
        try:
            for artist in changing:
                artist.set_alpha(0)
            canvas.draw()
        finally:
            for artist, alpha in alphas.items():
                artist.set_alpha(alpha)
        self._canvas, self._pixels = canvas, canvas.copy_from_bbox(figure.bbox)

    def _forget(self, _: object) -> None:
        self._setting = None


_BACKDROP = _Backdrop()
