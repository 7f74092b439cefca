"""`colormap`, `caxis` and `colorbar`.

In MATLAB a colour map belongs to the figure, and its limits to the axes. In matplotlib both belong
to one picture.
"""

import math
from functools import lru_cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Colormap, ListedColormap, to_rgba_array
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure

from conway._arrays import Floats
from conway._errors import OptionError, excerpt, suggestion
from conway._matlab.calls import limits_in, matlab_call, word_of
from conway._matlab.current import (
    COLOUR_MAPS,
    current_axes,
    current_figure,
    remember,
)
from conway._matlab.newplot import (
    Bar,
    bar_of,
    coloured_in,
    in_use,
    limits_of,
    look_of_bar,
    put_in_place,
    remove_bars,
    settings_of,
    unlink,
)

_NEAREST = {"parula": "viridis", "default": "viridis"}
_SIDES = {
    "eastoutside": "right",
    "westoutside": "left",
    "northoutside": "top",
    "southoutside": "bottom",
}


def colormap(*arguments: Any) -> Floats:
    """Choose the colours of the current figure, for its pictures now and for later ones.

    Args:
        arguments: The name of a colour map, such as `"hot"`; or rows of red, green and blue, each
            from 0 to 1; or a matplotlib `Colormap`. Axes or a figure may come before it. With no
            map, nothing changes.

    Returns:
        The map that is now in use, as rows of red, green and blue.

    Example:
        colormap([[1, 1, 1], [0, 0.6, 0], [1, 0, 0]])
        imagesc(forest, (0, 2))
    """
    has_target = bool(arguments) and isinstance(arguments[0], Axes | Figure)
    given = arguments[has_target:]
    colours = as_colour_map(given[0] if len(given) == 1 else given) if given else None
    target: Any = arguments[0] if has_target else None
    target = target or (plt.gcf() if plt.get_fignums() else current_figure() or plt.gcf())
    figure, is_whole = target.figure.figure, isinstance(target, Figure)
    if colours:
        remember(figure)
        if is_whole:
            COLOUR_MAPS[figure] = colours
        for axes in _plots_in(figure) if is_whole else [in_use(target)]:
            settings_of(axes).colour_map = None if is_whole else colours
            bar = bar_of(axes)
            for picture in (*coloured_in(axes), *([bar.mappable] if bar else [])):
                if picture.get_cmap() != colours:  # A colour bar would be drawn again.
                    picture.set_cmap(colours)
                vars(picture)["given_map"] = picture.get_cmap()
    elif figure.axes:
        axes = figure.gca() if is_whole else in_use(target)
        colours = next((each.get_cmap() for each in coloured_in(axes)), None) or colours_for(axes)
    colours = colours or COLOUR_MAPS.get(figure) or _named(rcParams["image.cmap"])
    return colours(np.arange(colours.N))[:, :3]


@matlab_call("plt.clim")
def caxis(limits: Any = None) -> tuple[float, float]:
    """Choose the values at the two ends of the colour map, for all that the current axes hold.

    Args:
        limits: The low end and the high end. An infinite one follows the data. `"auto"` lets both
            follow it, and `"manual"` keeps them as they are. With none, nothing changes.

    Returns:
        The limits that are now in use.

    Example:
        caxis([0, 100])
    """
    axes = current_axes()
    own = settings_of(axes).colour_limits
    others = [each for each in coloured_in(axes) if each.norm is not own.norm]  # pyplot drew these.
    if isinstance(limits, str):
        limits = (
            caxis() if word_of(limits, ("auto", "manual")) == "manual" else (-math.inf, math.inf)
        )
    if limits is not None:
        low, high = limits_in(limits)
        for picture in others:
            picture.set_norm(own.norm)
        own.fit(axes, (low, high))
    elif others:
        return others[-1].get_clim()
    own.fit(axes)
    return own.norm.vmin, own.norm.vmax  # type: ignore[return-value]


@matlab_call("plt.colorbar")
def colorbar(where: str = "eastoutside", **properties: Any) -> Colorbar | None:
    """Show the colour bar of the current axes. They never get a second one.

    Args:
        where: `"eastoutside"`, `"westoutside"`, `"northoutside"`, `"southoutside"` or `"off"`.
        properties: The keywords of `plt.colorbar`, such as `label` and `ticks`.

    Example:
        imagesc(T)
        colorbar(label="temperature")
    """
    axes, where = current_axes(), word_of(properties.pop("loc", where), [*_SIDES, "off"])
    settings, figure = settings_of(axes), axes.figure
    if (shown := bar_of(axes)) and where == "eastoutside" and not properties:
        return shown
    remove_bars(axes)
    if where == "off":
        return None
    label = properties.pop("label", "")
    kind = where, repr(properties)
    picture, kept = _picture_for_a_bar(axes), settings.bar
    settings.place = axes.get_subplotspec() or axes.get_position(True), axes.get_anchor()
    if kept and kept.look == (kind, settings.place[0], look_of_bar(kept.colorbar)):
        bar = kept.colorbar
        figure.add_axes(bar.ax)
        put_in_place(axes, kept.narrow)
        _link(bar, picture)
    else:
        bar = figure.colorbar(picture, ax=axes, location=_SIDES[where], **properties)
        narrow = axes.get_subplotspec(), axes.get_anchor()
        # Only a bar on the grid of subplots can be put back just where it was.
        can_return = narrow[0] and not figure.figure.get_layout_engine()
        look = (kind, settings.place[0], look_of_bar(bar)) if can_return else None
        settings.bar = Bar(bar, narrow, look)
    bar.set_label(label)
    figure.sca(axes)
    return bar


def with_colours(axes: Axes, picture: Any, colours: Colormap | None = None) -> None:
    """Give something that has just been drawn the colour map and the limits of its axes."""
    limits = settings_of(axes).colour_limits
    picture.set_cmap(colours or colours_for(axes))
    picture.set_norm(limits.norm)
    vars(picture)["given_map"] = picture.get_cmap()
    limits.fit(axes)
    picture.add_callback(_fit_colours)
    if bar := settings_of(axes).bar and bar_of(axes):
        unlink(bar)
        _link(bar, _picture_for_a_bar(axes))
    plt.sci(picture)  # For plt.colorbar and plt.clim.


def colours_for(axes: Axes) -> Colormap:
    """The colour map for a new picture in these axes."""
    chosen = settings_of(axes).colour_map or COLOUR_MAPS.get(axes.figure.figure)
    return chosen or _named(rcParams["image.cmap"])


def colour_new_pictures(figure: Figure) -> None:
    """Give the figure's colour map to what pyplot has drawn in its own default colours."""
    for axes in _plots_in(figure) if figure in COLOUR_MAPS else []:
        for picture in coloured_in(axes):
            is_pyplots = "given_map" not in vars(picture)
            if is_pyplots and picture.get_cmap().name == rcParams["image.cmap"]:
                picture.set_cmap(COLOUR_MAPS[figure])


def as_colour_map(given: Any) -> Colormap:
    if isinstance(given, Colormap):
        return given
    if isinstance(given, str):
        name = given if given in colormaps else _NEAREST.get(given.lower(), given.lower())
        if name not in colormaps:
            raise OptionError(
                f"there is no colour map {excerpt(given)}; the usual ones are gray, hot, jet and "
                f"viridis, and plt.colormaps() lists them all{suggestion(given, colormaps)}"
            )
        return _named(name)
    try:
        rows = to_rgba_array(given)
    except (TypeError, ValueError):
        rows = np.empty((0, 4))
    if not len(rows) or not 0 <= rows.min() <= rows.max() <= 1:
        raise OptionError(
            "colormap takes a name, or rows of red, green and blue that are each from 0 to 1, "
            f"not {excerpt(given)}"
        )
    return ListedColormap(rows)


@lru_cache(maxsize=16)
def _named(name: str) -> Colormap:
    """matplotlib gives a new copy each time, and each copy works out its table again."""
    return colormaps[name]


def _fit_colours(picture: Any) -> None:
    """After `h.set(...)`, the limits follow the new values."""
    if limits := limits_of(picture):
        limits.fit(picture.axes)


def _picture_for_a_bar(axes: Axes) -> ScalarMappable:
    """What the bar explains. For contours matplotlib would draw steps, and MATLAB does not."""
    pictures = coloured_in(axes)
    if pictures and not isinstance(pictures[-1], ContourSet):
        return pictures[-1]
    if pictures:
        return ScalarMappable(pictures[-1].norm, pictures[-1].get_cmap())
    settings_of(axes).colour_limits.fit(axes)
    return ScalarMappable(settings_of(axes).colour_limits.norm, colours_for(axes))


def _link(bar: Any, picture: Any) -> None:
    """Make a colour bar follow another picture. It is drawn again only if it must change."""
    old, bar.mappable, picture.colorbar = bar.mappable, picture, bar
    picture.colorbar_cid = picture.callbacks.connect("changed", bar.update_normal)
    before, after = ((p.get_cmap(), type(p.norm), p.get_alpha()) for p in (old, picture))
    if before != after or (bar.vmin, bar.vmax) != picture.get_clim():
        bar.update_normal(picture)


def _plots_in(figure: Figure) -> list[Axes]:
    return [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
