"""Drawing points: `plot` and its logarithmic kinds, `scatter`, `fill` and `text`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from mpl_toolkits.mplot3d.art3d import patch_collection_2d_to_3d
from numpy.typing import ArrayLike, NDArray

from conway._errors import OptionError
from conway._matlab.calls import Style, colour_of, marker_of, matlab_call, numbers_in, style_of
from conway._matlab.colour_maps import with_colours
from conway._matlab.current import current_axes
from conway._matlab.newplot import fit, is_3d, newplot, settings_of

_SCATTER_KEYWORDS = {
    "c": "color",
    "s": "sizes",
    "markerfacecolor": "facecolor",
    "markeredgecolor": "edgecolor",
}
_IN_FRONT = 100
"""A line at z = 0 lies over a surface that is wholly below it."""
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
        properties: Those of matplotlib's collection, such as `alpha` and `edgecolor`.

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
    properties = {_SCATTER_KEYWORDS.get(name, name): value for name, value in properties.items()}
    colour = properties.pop("color", style.colour or next(iter(codes), colour))
    shape = MarkerStyle(marker_of(properties.pop("marker", None)) or style.marker or "o")
    sizes = properties.pop("sizes", 36 if size is None or not np.size(size) else size)
    # Three numbers from 0 to 1 are a colour, but for three points they could be values too.
    is_mapped = not (colour is None or _is_colour(colour) or np.shape(colour) == (up.size, 3))
    for name, count in ("sizes", np.size(sizes)), ("colours", np.size(colour) if is_mapped else 1):
        if count not in (1, up.size):
            raise OptionError(f"there are {up.size} points, but {count} {name}")
    axes, offsets = newplot(lies_flat_in_3d=True), np.column_stack([across, up])
    path = shape.get_path().transformed(shape.get_transform())
    points: Any = PathCollection(
        [path],
        np.ravel(sizes),
        offsets=offsets,
        offset_transform=axes.transData,
        transform=IdentityTransform(),
    )
    if is_mapped:
        points.set_array(np.broadcast_to(np.ravel(colour), up.shape))
    # A colour of `None` is taken from the colour map.
    colour = None if is_mapped else settings_of(axes).next_colour() if colour is None else colour
    is_filled = shape.is_filled() and (
        style.marker == "." or not {"filled", "fill"}.isdisjoint(words)
    )
    points.set_facecolor(colour if is_filled else "none")
    # In a list, "none" is one clear colour. With no colour at all, matplotlib is five times slower.
    points.set_edgecolor(["none"] if is_filled else colour)
    points.set_linewidth(1)
    if properties:
        points.set(**normalize_kwargs(properties, points))
    axes.add_collection(points, autolim=False)
    if is_3d(axes):
        patch_collection_2d_to_3d(points, np.zeros(up.size), depthshade=False)
    axes.update_datalim(offsets)
    points.set_cdata, points.set_sizedata = points.set_array, points.set_sizes
    if is_mapped:
        with_colours(axes, points, points.get_cmap() if "cmap" in properties else None)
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
            for corners in map(np.column_stack, outlines):
                # `add_patch` would look for the limits of each side, as if it were a curve.
                drawn.append(
                    axes.add_artist(Polygon(corners, **{"facecolor": colour} | properties))
                )
                axes.update_datalim(corners)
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
        lines += axes.plot(x, y, scalex=False, scaley=False, **look)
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
        if is_3d(axes):
            artist.set_zorder(_IN_FRONT if axes.zz_dataLim.x1 <= 0 else artist.get_zorder())
        else:  # These are for MATLAB's set(h, 'XData', x).
            artist.set_xdata, artist.set_ydata = (
                partial(_set_coordinate, artist, k) for k in (0, 1)
            )
    fit(axes)
    return artists[0] if len(artists) == 1 else artists


def _set_coordinate(artist: Any, column: int, values: Any) -> None:
    """Give x or y new values. The two may differ in length until both are set."""
    values = np.ravel(values)
    if isinstance(artist, Line2D):
        (Line2D.set_xdata, Line2D.set_ydata)[column](artist, values)
        return
    get, put = (
        (artist.get_xy, artist.set_xy)
        if isinstance(artist, Polygon)
        else (artist.get_offsets, artist.set_offsets)
    )
    points = (
        np.resize(np.array(get(), float), (len(values), 2))
        if len(get())
        else np.zeros((len(values), 2))
    )
    points[:, column] = values
    put(points)


def _fit_again(artist: Any) -> None:
    axes = artist.axes
    if axes and not is_3d(axes) and (axes.get_autoscalex_on() or axes.get_autoscaley_on()):
        axes.relim()
        for each in axes.collections:
            if np.isfinite(corners := each.get_datalim(axes.transData).get_points()).all():
                axes.update_datalim(corners)
        fit(axes)
