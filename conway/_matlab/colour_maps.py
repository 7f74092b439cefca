"""`colormap`. In MATLAB a colour map belongs to the figure, and in matplotlib to one picture."""

from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from conway._errors import OptionError, excerpt, suggestion
from conway._matlab.current import closed_figure, closes_figures, current_figure, remember

if TYPE_CHECKING:
    from matplotlib.colors import Colormap
    from matplotlib.figure import Figure

_CHOSEN: "WeakKeyDictionary[Figure, Colormap]" = WeakKeyDictionary()
_NEAREST = {"parula": "viridis", "default": "viridis"}


def colormap(name_or_rows: Any) -> None:
    """Choose the colours of the current figure, for its pictures now and for later ones.

    Args:
        name_or_rows: The name of a colour map, such as `"hot"`; or rows of red, green and blue,
            each from 0 to 1; or a matplotlib `Colormap`.

    Example:
        colormap([[1, 1, 1], [0, 0.6, 0], [1, 0, 0]])
        imagesc(forest, (0, 2))
    """
    import matplotlib.pyplot as plt

    colours = _as_colour_map(name_or_rows)
    figure = plt.gcf() if plt.get_fignums() else current_figure() or plt.gcf()
    _CHOSEN[figure] = colours
    remember(figure)
    for picture in _pictures(figure):
        picture.set_cmap(colours)


def colours_for(figure: "Figure") -> "Colormap | None":
    """The colour map for a new picture. It passes on from a figure that a notebook has closed."""
    closed = closed_figure() if closes_figures() else None
    if closed and closed in _CHOSEN and figure not in _CHOSEN:
        _CHOSEN[figure] = _CHOSEN[closed]
    return _CHOSEN.get(figure)


def colour_new_pictures(figure: "Figure") -> None:
    """Give the figure's colour map to what pyplot has drawn in its own default colours."""
    from matplotlib import rcParams

    for picture in _pictures(figure) if figure in _CHOSEN else []:
        if picture.get_gid() != "imagesc" and picture.get_cmap().name == rcParams["image.cmap"]:
            picture.set_cmap(_CHOSEN[figure])


def _pictures(figure: "Figure") -> list[Any]:
    """All that is drawn through a colour map. A colour bar follows its picture by itself."""
    plots = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    drawn: list[Any] = [each for axes in plots for each in (*axes.images, *axes.collections)]
    return [each for each in drawn if each.get_array() is not None]


def _as_colour_map(given: Any) -> "Colormap":
    from matplotlib import colormaps
    from matplotlib.colors import Colormap, ListedColormap, to_rgba_array

    if isinstance(given, Colormap):
        return given
    if isinstance(given, str):
        name = given if given in colormaps else _NEAREST.get(given.lower(), given.lower())
        if name not in colormaps:
            raise OptionError(
                f"there is no colour map {excerpt(given)}; the usual ones are gray, hot, jet and "
                f"viridis, and plt.colormaps() lists them all{suggestion(given, colormaps)}"
            )
        return colormaps[name]
    try:
        rows = to_rgba_array(given)
    except (TypeError, ValueError):
        rows = np.empty(0)
    if not len(rows) or not 0 <= rows.min() <= rows.max() <= 1:
        raise OptionError(
            "colormap takes a name, or rows of red, green and blue that are each from 0 to 1, "
            f"not {excerpt(given)}"
        )
    return ListedColormap(rows)
