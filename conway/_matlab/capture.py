"""`getframe`: taking the picture of a figure."""

from weakref import WeakKeyDictionary

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from conway._arrays import Pixels
from conway._errors import OptionError, excerpt
from conway._matlab import WATCHERS
from conway._matlab.colour_maps import colour_new_pictures
from conway._matlab.current import (
    closed_figure,
    closes_figures,
    current_figure,
    keep_using,
    with_number,
)
from conway._matlab.frames import as_rgb
from conway._matlab.quick_drawing import pixels_of

_FIRST_FRAMES: WeakKeyDictionary[Figure, tuple[float, int, int]] = WeakKeyDictionary()
"""For each figure, the screen's scale at its first frame, and that frame's height and width."""


def getframe(figure: Figure | Axes | int | None = None) -> Pixels:
    """Take a picture of the whole figure, as an RGB array. MATLAB calls that array `frame.cdata`.

    Args:
        figure: A figure or its number, by default the current one. Axes stand for their figure.

    Example:
        spy(A)
        frames.append(getframe())
    """
    if isinstance(figure, int | np.integer) and plt.fignum_exists(int(figure)):
        figure = with_number(int(figure))
    if not isinstance(figure, Figure | Axes | None):
        raise OptionError(
            f"getframe takes a figure, axes, or the number of an open figure, not {excerpt(figure)}"
        )
    meant = _meant(figure)
    colour_new_pictures(meant)
    if WATCHERS:
        WATCHERS[-1](meant, is_shown=False)
    return _at_first_scale(as_rgb(pixels_of(meant)), meant)


def _at_first_scale(pixels: Pixels, figure: Figure) -> Pixels:
    """A window that opens scales its figure to suit the screen, but a video must keep its size."""
    scale = figure.canvas.device_pixel_ratio
    rows, cols, _ = pixels.shape
    first_scale, height, width = _FIRST_FRAMES.setdefault(figure, (scale, rows, cols))
    if scale == first_scale:
        return pixels
    return np.array(Image.fromarray(pixels).resize((width, height)))


def _meant(given: Figure | Axes | None) -> Figure:
    """The figure to take. After `plt.pause` in a notebook, `plt.gcf()` is a new and empty one."""
    figure = given.figure.canvas.figure if given else None
    if figure:
        keep_using(figure)
        if not figure.canvas.manager:  # It is closed, or does not belong to pyplot.
            return figure
    if figure and not (closes_figures() and plt.get_fignums() and figure is plt.gcf()):
        return figure
    return current_figure(needs_a_picture=True) or closed_figure() or plt.gcf()
