"""Drawing points: `plot` and its logarithmic kinds, `scatter`, `fill` and `text`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon
from matplotlib.text import Text
from numpy.typing import ArrayLike, NDArray

from conway._errors import OptionError
from conway._matlab.calls import Style, colour_of, marker_of, matlab_call, numbers_in, style_of
from conway._matlab.colour_maps import with_colours
from conway._matlab.current import current_axes
from conway._matlab.newplot import fit, is_3d, newplot, settings_of

_EDGES: dict[str, Any] = {"edgecolor": "black", "linewidth": 0.5}


@matlab_call("plt.plot")
def plot(*arguments: Any, **properties: Any) -> Any:
    """Draw curves. It returns matplotlib's line, or a list if there are several.

    Args:
        arguments: `y`, or `x, y`, and then perhaps a style such as `"r--o"`. These may repeat.
            Each column of a matrix is one curve. Without `x`, the points count from 0.
        properties: Those of matplotlib's line, such as `linewidth` and `markerfacecolor`.

    Example:
        plot(t, healthy, "g", t, ill, "r-o", linewidth=2)
    """
    return _curves(arguments, properties, "")


@matlab_call("plt.loglog")
def loglog(*arguments: Any, **properties: Any) -> Any:
    """Draw curves as `plot` does, on two logarithmic scales.

    Args:
        arguments, properties: As for `plot`.

    Example:
        loglog(sizes, counts, "o")
    """
    return _curves(arguments, properties, "xy")


@matlab_call("plt.semilogx")
def semilogx(*arguments: Any, **properties: Any) -> Any:
    """Draw curves as `plot` does, with a logarithmic scale for x.

    Args:
        arguments, properties: As for `plot`.

    Example:
        semilogx(t, energy)
    """
    return _curves(arguments, properties, "x")


@matlab_call("plt.semilogy")
def semilogy(*arguments: Any, **properties: Any) -> Any:
    """Draw curves as `plot` does, with a logarithmic scale for y.

    Args:
        arguments, properties: As for `plot`.

    Example:
        semilogy(errors)
    """
    return _curves(arguments, properties, "y")


@matlab_call("plt.scatter")
def scatter(x: ArrayLike, y: ArrayLike, *arguments: Any, **properties: Any) -> PathCollection:
    """Draw a circle at each point.

    Args:
        x, y: The positions.
        arguments: The area in square points, which is 36 for `[]`, and then the colour. Each may
            be one for all, or one for each point. A number is coloured by the colour map. After
            them may come `"filled"` and a marker.
        properties: The keywords of `plt.scatter`, such as `alpha` and `edgecolors`.

    Example:
        scatter(cols, rows, 30, "r", "filled")
    """
    across, up = numbers_in(x, "x").ravel(), numbers_in(y, "y").ravel()
    if across.size != up.size:
        raise OptionError(f"x has {across.size} values, but y has {up.size}")
    words = [each for each in arguments if isinstance(each, str)]
    size, colour = [*(each for each in arguments if not isinstance(each, str)), None, None][:2]
    codes = [word for word in words if word.startswith("#")]
    style = style_of("".join(w for w in words if w not in ("filled", "fill", *codes)))
    colour = properties.pop("c", properties.pop("color", colour))
    colour = style.colour or next(iter(codes), colour)
    face = properties.pop("markerfacecolor", None)
    is_filled = face is not None or "filled" in words or "fill" in words
    marker = marker_of(properties.pop("marker", None)) or style.marker or "o"
    size = properties.pop("s", 36 if size is None or not np.size(size) else np.ravel(size))
    if "markeredgecolor" in properties:
        properties["edgecolors"] = properties.pop("markeredgecolor")
    axes = newplot(lies_flat_in_3d=True)
    colour = face if face is not None else colour
    colour = settings_of(axes).next_colour() if colour is None else colour
    is_mapped = not isinstance(colour, str) and np.shape(colour)[-1:] != (3,)
    is_mapped |= np.shape(colour) == (3,) == across.shape and not _is_colour(colour)
    properties |= (
        {"c": np.broadcast_to(np.ravel(colour), up.shape)} if is_mapped else {"color": colour}
    )
    has_inside, has_edge = MarkerStyle(marker).is_filled(), "edgecolors" in properties
    if has_inside and not has_edge:
        properties.setdefault("linewidth", 0 if is_filled else 1)
    points = axes.scatter(across, up, s=size, marker=marker, **properties)
    if has_inside and not is_filled:
        edges = properties.get("edgecolors", None if is_mapped else points.get_facecolor())
        points.set(facecolor="none", edgecolor=edges)  # With `None`, the colour map gives them.
    if is_mapped:
        with_colours(axes, points, properties.get("cmap"))
    return _fitted(axes, [points])  # type: ignore[no-any-return]


@matlab_call("plt.fill")
def fill(*arguments: Any, **properties: Any) -> Any:
    """Draw filled polygons with black edges. It returns one artist, or a list of several.

    Args:
        arguments: `x, y, colour`, which may repeat. Each column of a matrix is one polygon. The
            colour is a letter, or red, green and blue, or one number for each polygon.
        properties: Those of matplotlib's polygon, such as `edgecolor` and `alpha`.

    Example:
        fill([0, 1, 1, 0], [0, 0, 1, 1], "g")
    """
    if not arguments or len(arguments) % 3:
        raise OptionError("it takes x, y and a colour")
    groups = [
        (list(_columns(x, y)), colour_of(colour))
        for x, y, colour in zip(arguments[::3], arguments[1::3], arguments[2::3], strict=True)
    ]
    for outlines, colour in groups:
        if not _is_colour(colour) and np.size(colour) not in (1, len(outlines)):
            raise OptionError("a polygon can have only one colour")
    axes, drawn = newplot(), []
    properties = _EDGES | normalize_kwargs(properties, Polygon)
    for outlines, colour in groups:
        if _is_colour(colour):
            drawn += [axes.fill(x, y, **{"facecolor": colour} | properties)[0] for x, y in outlines]
        else:
            shapes = PolyCollection(list(map(np.column_stack, outlines)), **properties)
            shapes.set_array(np.ravel(colour))
            drawn.append(axes.add_collection(shapes))
            with_colours(axes, shapes)
    return _fitted(axes, drawn)


@matlab_call("plt.text")
def text(x: ArrayLike, y: ArrayLike, *arguments: Any, **properties: Any) -> Any:
    """Write at a point, over what is there. It returns one text, or a list of several.

    Args:
        x, y: One position or several.
        arguments: The text, or one for each position. In 3-D axes, `z` may come before it.
        properties: Those of matplotlib's text, such as `fontsize` and `horizontalalignment`.

    Example:
        text(2, 3, "start", color="w")
    """
    axes: Any = current_axes()
    if not 1 <= len(arguments) <= 2 or (len(arguments) == 2 and isinstance(arguments[0], str)):
        raise OptionError("it takes x, y and the text")
    position = [x, y, arguments[0] if len(arguments) == 2 else 0][: 2 + is_3d(axes)]
    points = np.column_stack(np.broadcast_arrays(*map(np.ravel, position)))
    words = np.broadcast_to(
        np.ravel(arguments[-1]) if len(points) > 1 else lines_of(arguments[-1]), len(points)
    )
    properties = {"verticalalignment": "center"} | normalize_kwargs(properties, Text)
    if properties["verticalalignment"] == "middle":
        properties["verticalalignment"] = "center"
    texts = [axes.text(*p, str(word), **properties) for p, word in zip(points, words, strict=True)]
    return texts[0] if len(texts) == 1 else texts


def lines_of(words: Any) -> str:
    """A text. MATLAB writes the items of a list one below the other."""
    return "\n".join(map(str, words)) if isinstance(words, list | tuple) else str(words)


def _curves(arguments: tuple[Any, ...], properties: dict[str, Any], logarithmic: str) -> Any:
    curves = [(*xy, style) for data, style in _groups(arguments) for xy in _columns(*data)]
    properties = normalize_kwargs(properties, Line2D)
    axes, lines = newplot(lies_flat_in_3d=True), []
    for name in "" if settings_of(axes).is_held else logarithmic:
        getattr(axes, f"set_{name}scale")("log", nonpositive="mask")
    for x, y, style in curves:
        look = {
            "linestyle": style.line or ("none" if style.marker else "-"),
            "color": style.colour or "color" in properties or settings_of(axes).next_colour(),
            "marker": style.marker,
            **properties,
        }
        look["marker"] = marker_of(look["marker"]) if "marker" in properties else look["marker"]
        if look["marker"] not in (None, "."):  # As in MATLAB, markers are hollow.
            look.setdefault("markerfacecolor", "none")
        lines += axes.plot(x, y, **look)
    return _fitted(axes, lines)


def _groups(arguments: tuple[Any, ...]) -> Iterator[tuple[list[Any], Style]]:
    """Split the arguments of `plot` into `y` or `x, y`, each with its style."""
    rest = list(arguments)
    while rest:
        data = [rest.pop(0)]
        if rest and not isinstance(rest[0], str):
            data.append(rest.pop(0))
        if isinstance(data[0], str):
            raise OptionError(f"{data[0]!r} stands where numbers should")
        yield data, style_of(rest.pop(0)) if rest and isinstance(rest[0], str) else Style()


def _columns(*data: Any) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """The x and the y of each curve. A matrix is taken by columns, unless only its rows fit."""
    arrays = [np.asanyarray(each) for each in data]
    arrays = [a.ravel() if a.ndim < 2 or a.size == max(a.shape) else a for a in arrays]
    if len(arrays) == 1:
        (y,) = arrays
        arrays = [y.real, y.imag] if y.dtype.kind == "c" else [np.arange(len(y)), y]
    x, y = arrays
    if x.ndim != y.ndim and len(x) != len(y):
        x, y = x.T, y.T
    if x.shape == (1,) or y.shape == (1,):
        x, y = np.broadcast_arrays(x, y)
    if len(x) != len(y) or max(x.ndim, y.ndim) > 2 or (x.ndim == y.ndim and x.shape != y.shape):
        raise OptionError(f"x has the shape {arrays[0].shape}, and y has {arrays[1].shape}")
    if x.ndim == y.ndim == 1:
        return iter([(x, y)])
    return zip(*np.broadcast_arrays(np.atleast_2d(x.T), np.atleast_2d(y.T)), strict=True)


def _is_colour(given: Any) -> bool:
    """Whether it is one colour, and not numbers for the colour map."""
    return isinstance(given, str) or (
        np.size(given) == 3 and 0 <= np.min(given) <= np.max(given) <= 1
    )


def _fitted(axes: Any, artists: list[Any]) -> Any:
    """Fit the axes to what was drawn, now and after each `h.set(...)`. One artist is no list."""
    for artist in artists:
        artist.add_callback(_fit_again)
    fit(axes)
    return artists[0] if len(artists) == 1 else artists


def _fit_again(artist: Any) -> None:
    axes = artist.axes
    if axes and not is_3d(axes) and (axes.get_autoscalex_on() or axes.get_autoscaley_on()):
        axes.relim()
        for each in axes.collections:
            if np.isfinite(corners := each.get_datalim(axes.transData).get_points()).all():
                axes.update_datalim(corners)
        fit(axes)
