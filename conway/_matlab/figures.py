"""The figure and its axes: `figure`, `clf`, `cla`, `subplot` and `hold`."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotParams
from matplotlib.pyplot import gca, gcf

from conway._errors import OptionError, excerpt
from conway._matlab.calls import is_property, matlab_call, word_of
from conway._matlab.current import current_axes, remember
from conway._matlab.newplot import empty, in_use, remove_bars, reset, settings_of

__all__ = ["cla", "clf", "figure", "gca", "gcf", "hold", "subplot"]

_GAPS = {"wspace": 0.35, "hspace": 0.4}
"""Between subplots, as shares of one. With pyplot's, the labels of one would cover the next."""


def figure(number: Any = None, *pairs: Any, **properties: Any) -> Figure:
    """Make a new figure, or go back to the one with that number.

    Args:
        number: The number of a figure, or the figure itself.
        pairs: MATLAB's name and value pairs are refused.
        properties: The keywords of `plt.figure`, such as `figsize=(8, 6)` for 800 x 600 pixels.

    Example:
        figure(1, figsize=(8, 4))
    """
    if pairs or is_property(number):
        raise OptionError(
            "figure: it takes the keywords of plt.figure, and not name and value pairs; "
            "for 800 x 600 pixels, give figsize=(8, 6)"
        )
    if "color" in properties:
        properties["facecolor"] = properties.pop("color")
    name, size = properties.pop("name", None), properties.pop("figsize", None)
    made = plt.figure(number, **properties)
    if size is not None:  # pyplot would ignore it for a figure that is open.
        made.set_size_inches(size)
    if name and made.canvas.manager:
        made.canvas.manager.set_window_title(name)
    return made


def clf(which: Any = None) -> None:
    """Remove all axes from a figure. It keeps its colour map.

    Args:
        which: A figure or its number. By default it is the current one.

    Example:
        clf()
    """
    if isinstance(which, str):
        raise OptionError(
            f"clf: it takes a figure, not {excerpt(which)}; for a new one, use plt.close"
        )
    current = plt.gcf()
    cleared = current if which is None else plt.figure(which)
    cleared.clear()
    plt.figure(current)


@matlab_call("plt.cla")
def cla(how: str | None = None) -> None:
    """Remove what was drawn in the current axes. They keep their title, their limits and `hold`.

    Args:
        how: With `"reset"`, they lose those too.

    Example:
        cla()
    """
    axes = current_axes()
    if how is not None and word_of(how, ["reset"]):
        reset(axes)
        return
    if not settings_of(axes).bar:  # pyplot's bar cannot outlive its picture.
        remove_bars(axes)
    empty(axes)


def subplot(*place: Any) -> Axes:
    """Go to one panel of the figure. If its axes are there already, they stay as they are.

    Args:
        place: The number of rows, the number of columns, and the panel, which counts from 1 along
            the rows. A list of panels makes one that covers them all. Axes in the way are removed.

    Example:
        subplot(1, 2, 1)
    """
    if len(place) == 1 and isinstance(place[0], Axes):
        plt.sca(in_use(place[0]))
        return plt.gca()
    rows, cols, first, last = _panels(place)
    figure = current_axes().figure.figure if not plt.get_fignums() else plt.gcf()
    remember(figure)
    wanted, in_the_way = _shares(rows, cols, first, last), []
    for axes in figure.axes:
        if (spec := axes.get_subplotspec()) and axes.get_label() != "<colorbar>":
            own = _shares(*spec.get_topmost_subplotspec().get_geometry())
            if own == wanted:
                figure.sca(axes)
                return axes
            if all(own[k] < wanted[k + 2] and wanted[k] < own[k + 2] for k in (0, 1)):
                in_the_way.append(axes)
    for axes in in_the_way:
        remove_bars(axes)
        axes.remove()
    gaps = {name: getattr(figure.subplotpars, name) for name in _GAPS}
    is_usual = gaps == {name: getattr(SubplotParams(), name) for name in _GAPS}
    if is_usual and not figure.get_layout_engine():
        figure.subplots_adjust(**_GAPS)
    return figure.add_subplot(rows, cols, (first + 1, last + 1))


@matlab_call("pyplot, which always adds to the picture")
def hold(state: str | bool | None = None) -> None:
    """Say whether a drawing call adds to the current axes, or replaces what they hold.

    Args:
        state: `"on"` or `"off"`. With none, it changes from one to the other.

    Example:
        imagesc(A)
        hold("on")
        plot(cols, rows, "r.")
        hold("off")
    """
    settings = settings_of(current_axes())
    if state is None or isinstance(state, bool):
        settings.is_held = not settings.is_held if state is None else state
    else:
        settings.is_held = word_of(state, ("on", "off", "all")) != "off"


def _panels(place: tuple[Any, ...]) -> tuple[int, int, int, int]:
    """The rows and the columns, and the first and the last panel, which here count from 0."""
    given = tuple(map(int, str(place[0]))) if len(place) == 1 and str(place[0]).isdigit() else place
    numbers = np.hstack([np.ravel(each) for each in given]) if len(given) == 3 else np.zeros(3)
    is_whole = numbers.dtype.kind in "iuf" and len(numbers) > 2 and not (numbers % 1).any()
    if not is_whole or numbers.min() < 1 or numbers[2:].max() > numbers[0] * numbers[1]:
        raise OptionError(
            "subplot: it takes the rows, the columns and a panel that counts from 1, not "
            f"{excerpt(place)}; for other kinds of call, use plt.subplot or plt.axes"
        )
    rows, cols, *panels = map(int, numbers)
    down, across = np.divmod(np.subtract(panels, 1), cols)
    return rows, cols, int(down.min() * cols + across.min()), int(down.max() * cols + across.max())


def _shares(rows: int, cols: int, first: int, last: int) -> tuple[float, ...]:
    """The top, left, bottom and right of some panels, as shares of the whole grid."""
    (top, left), (bottom, right) = divmod(first, cols), divmod(last, cols)
    return top / rows, left / cols, (bottom + 1) / rows, (right + 1) / cols
