"""`drawnow` and `pause`: showing a figure while a loop runs, in a window or in a notebook."""

import io
import math
import time
from typing import Any
from weakref import WeakSet

import matplotlib.pyplot as plt
from matplotlib.backends.registry import backend_registry
from matplotlib.figure import Figure

from conway._arguments import number_between
from conway._matlab import WATCHERS
from conway._matlab.capture import getframe
from conway._matlab.colour_maps import colour_new_pictures
from conway._matlab.current import closes_figures, current_figure
from conway._notebook import notebook

_IN_A_WINDOW: WeakSet[Figure] = WeakSet()
_OUTPUTS: dict[Figure, Any] = {}
"""For each figure that the running notebook cell has shown, IPython's handle of that output."""


def drawnow(*_: str) -> None:
    """Show the current figure as it is now, and keep it open. With no screen, do nothing.

    MATLAB's words, such as `"limitrate"`, are taken and change nothing.

    Example:
        for A in boards:
            spy(A)
            drawnow()
    """
    if figure := current_figure():
        colour_new_pictures(figure)
        if WATCHERS:
            WATCHERS[-1](figure)
        elif _has_windows():
            _show_in_window(figure)
        elif notebook():
            _show_in_notebook(figure)


def pause(seconds: float) -> None:
    """Show the current figure as `drawnow` does, and wait. With no screen, return at once.

    Args:
        seconds: How long to wait. It does not change the speed of a video.

    Example:
        spy(A)
        pause(0.1)
    """
    seconds = number_between(seconds, "pause: seconds", 0, math.inf)
    drawnow()
    figure = current_figure()
    if figure and _has_windows():
        if seconds:  # To matplotlib, 0 means for ever.
            figure.canvas.start_event_loop(seconds)
    elif _has_windows() or notebook():
        time.sleep(seconds)


def _has_windows() -> bool:

    _, toolkit = backend_registry.resolve_backend(plt.get_backend())
    return toolkit is not None


def _show_in_window(figure: Figure) -> None:
    if figure not in _IN_A_WINDOW:  # Only once, since showing also brings the window to the front.
        _IN_A_WINDOW.add(figure)
        figure.show()
    figure.canvas.draw_idle()
    figure.canvas.flush_events()


def _show_in_notebook(figure: Figure) -> None:
    """Each picture replaces the last one, so that the cell's output is an animation."""
    from IPython.display import DisplayHandle, Image
    from PIL.Image import fromarray

    png = io.BytesIO()
    fromarray(getframe(figure)).save(png, "png", compress_level=1)
    if figure in _OUTPUTS:
        _OUTPUTS[figure].update(Image(png.getvalue()))
        return
    if not _OUTPUTS:  # It must come before matplotlib's own call at the end of the cell.
        notebook().events.callbacks["post_execute"].insert(0, _end_cell)
    _OUTPUTS[figure] = DisplayHandle()
    _OUTPUTS[figure].display(Image(png.getvalue()))


def _end_cell() -> None:
    """Show each figure's last state and close it, or the notebook would show it a second time."""

    notebook().events.unregister("post_execute", _end_cell)
    try:
        for figure in _OUTPUTS:
            if any(axes.has_data() for axes in figure.axes):  # A loop may end with plt.clf().
                _show_in_notebook(figure)
            if closes_figures():
                plt.close(figure)
    finally:
        _OUTPUTS.clear()
