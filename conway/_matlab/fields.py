"""Drawing values on a grid of points: `pcolor`, `surf`, `mesh`, contours and arrows."""

import math
from typing import Any

import numpy as np
from matplotlib.collections import QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.quiver import Quiver
from matplotlib.ticker import MaxNLocator

from conway._arrays import Floats
from conway._errors import OptionError
from conway._matlab.calls import Style, matlab_call, matrix_in, numbers_in, style_of, word_of
from conway._matlab.colour_maps import with_colours
from conway._matlab.current import current_axes
from conway._matlab.newplot import fit, is_3d, newplot, set_limits, settings_of
from conway._matlab.surface import Surface

_LEVELS = MaxNLocator(12, steps=[1, 2, 5, 10])
_LONGEST_ARROW = 0.9
"""As a share of the diagonal between two points of the grid."""


@matlab_call("plt.pcolormesh")
def pcolor(*arguments: Any, **properties: Any) -> QuadMesh:
    """Colour the faces between the points of a grid, with row 0 at the bottom.

    As in MATLAB, a face has the value of its first corner, so the last row and column are not seen.

    Args:
        arguments: `C`, or `x, y, C`. The positions may be vectors or matrices.
        properties: Those of matplotlib's mesh, such as `edgecolor="none"`.

    Example:
        h = pcolor(x, y, T)
        shading("flat")
        h.set(cdata=next_T)
    """
    x, y, values = _on_a_grid(arguments)
    axes = newplot()
    surface = _added(axes, Surface(x, y, None, values), properties)
    _hold_just(axes, x, y)
    return surface


@matlab_call("plot_surface of 3-D axes")
def surf(*arguments: Any, **properties: Any) -> QuadMesh:
    """Draw a surface in three dimensions.

    Args:
        arguments: `Z`, or `x, y, Z`. After them may come values for the colours, in place of `Z`.
        properties: Those of matplotlib's mesh, such as `edgecolor="none"` and `alpha`.

    Example:
        h = surf(x, y, Z)
        zlim([-1, 1])
        h.set(zdata=next_Z)
    """
    return _surface(arguments, properties)


@matlab_call("plot_wireframe of 3-D axes")
def mesh(*arguments: Any, **properties: Any) -> QuadMesh:
    """Draw a surface as a net of coloured lines, which hides what is behind it.

    Args:
        arguments, properties: As for `surf`.

    Example:
        mesh(x, y, Z)
    """
    surface = _surface(arguments, {"facecolor": "white"} | properties)
    surface.is_wireframe = "edgecolor" not in properties
    return surface


@matlab_call("the keywords of plt.pcolormesh")
def shading(kind: str) -> None:
    """Choose how `pcolor` and `surf` have filled the faces in the current axes.

    Args:
        kind: `"faceted"` for black edges, `"flat"` for none, or `"interp"` for smooth colours.

    Example:
        shading("interp")
    """
    kind = word_of(kind, ("faceted", "flat", "interp"))
    for each in current_axes().collections:
        if isinstance(each, Surface) and not each.is_wireframe:
            each.set_edgecolor("black" if kind == "faceted" else "none")
            each.is_smooth = kind == "interp"


@matlab_call("plt.contour")
def contour(*arguments: Any, **properties: Any) -> ContourSet:
    """Draw the lines along which the values are equal.

    Args:
        arguments: `Z`, or `x, y, Z`. After them may come the number of levels or a list of them,
            and then a style such as `"k--"`. For one level, give `[v, v]`.
        properties: Those of matplotlib's contours, such as `linewidth`.

    Example:
        contour(x, y, Z, 10)
    """
    return _contours(arguments, properties, is_filled=False)


@matlab_call("plt.contourf")
def contourf(*arguments: Any, **properties: Any) -> ContourSet:
    """Fill the bands between contours, and draw the contours in black.

    Args:
        arguments, properties: As for `contour`. With `linestyle="none"` there are no lines.

    Example:
        contourf(x, y, Z, 20, linestyle="none")
    """
    return _contours(arguments, properties, is_filled=True)


@matlab_call("plt.quiver")
def quiver(*arguments: Any, **properties: Any) -> Quiver:
    """Draw an arrow at each point. They are scaled so that they do not overlap.

    Args:
        arguments: `U, V`, or `x, y, U, V`. After them may come a factor for the lengths, or 0 for
            no scaling, and then a colour.
        properties: The keywords of `plt.quiver`, such as `color` and `width`.

    Example:
        quiver(x, y, U, V, "k")
    """
    data, style = _without_style(arguments)
    factor = float(data.pop()) if len(data) in (3, 5) else 1
    if len(data) not in (2, 4):
        raise OptionError("it takes U and V, or x, y, U and V")
    u, v = (np.atleast_2d(numbers_in(each)).astype(float) for each in data[-2:])
    if u.shape != v.shape:
        raise OptionError(f"U has the shape {u.shape}, but V has {v.shape}")
    x, y = _positions(data[:-2], u.shape)
    rows, cols = u.shape if min(u.shape) > 1 else [math.sqrt(u.size) or 1] * 2
    lengths, scale = np.hypot(u, v), 1.0
    if factor and (longest := lengths[np.isfinite(lengths)].max(initial=0)):
        room = math.hypot(np.ptp(x) / cols, np.ptp(y) / rows) or longest
        scale = factor * _LONGEST_ARROW * room / longest
    axes = newplot()
    colour = style.colour or "color" in properties or settings_of(axes).next_colour()
    width = properties.pop("linewidth", 0.8) / 72
    look = {"color": colour, "units": "inches", "width": width, "headwidth": 4.5, "minlength": 0}
    arrows = axes.quiver(
        x, y, u, v, angles="xy", scale_units="xy", scale=1 / scale, **look | properties
    )
    axes.update_datalim(np.column_stack([np.ravel(x + u * scale), np.ravel(y + v * scale)]))
    fit(axes)
    arrows.set_udata = lambda new: arrows.set_UVC(new, arrows.V)
    arrows.set_vdata = lambda new: arrows.set_UVC(arrows.U, new)
    return arrows  # type: ignore[no-any-return]


def _surface(arguments: tuple[Any, ...], properties: dict[str, Any]) -> Surface:
    has_values = len(arguments) in (2, 4)
    x, y, z = _on_a_grid(arguments[:-1] if has_values else arguments)
    surface = Surface(x, y, z, z)
    surface.follows_height = True
    if has_values:
        surface.set_cdata(arguments[-1])
    return _added(newplot(3), surface, properties)


def _added(axes: Any, surface: Surface, properties: dict[str, Any]) -> Surface:
    axes.add_collection(surface, autolim=False)
    with_colours(axes, surface)
    surface.count_as_data()
    if properties.get("linestyle") == "none":
        properties["edgecolor"] = properties.pop("linestyle")
    if properties:
        surface.set(**properties)
    return surface


def _contours(
    arguments: tuple[Any, ...], properties: dict[str, Any], *, is_filled: bool
) -> ContourSet:
    data, style = _without_style(arguments)
    asked = data.pop() if len(data) in (2, 4) else properties.pop("levels", None)
    x, y, z = _on_a_grid(tuple(data))
    known = z[np.isfinite(z)]
    low, high = (known.min(), known.max()) if known.size else (0, 0)
    levels = _levels(asked, low, high)
    line = properties.pop("linestyle", style.line or "-")
    colour = next(
        (properties.pop(k) for k in ("linecolor", "edgecolor", "color") if k in properties),
        style.colour,
    )
    axes = newplot(lies_flat_in_3d=True)
    flat = {"offset": 0} if is_3d(axes) else {}
    if is_filled:
        # A band has the colour of its lower level. Below listed levels, nothing is filled.
        levels = levels if np.size(asked) > 1 else np.unique([low, *levels])
        top = max(high, levels[-1]) + max(abs(high), abs(levels[-1]), 1)
        contours = axes.contourf(x, y, z, [*levels, top], **flat)
    else:
        contours = axes.contour(x, y, z, levels, **flat)
    contours.set_array(levels)
    contours.cvalues = levels
    with_colours(axes, contours)
    contours.set(linestyle="-" if line == "none" else line, linewidth=0.5 if is_filled else 1)
    if is_filled and "none" not in (line, colour):
        contours.set(edgecolor=colour or "black", antialiased=True)
    elif colour and not is_filled:
        contours.set_edgecolor(colour)
    contours.set(**properties)
    _hold_just(axes, x, y)
    return contours  # type: ignore[no-any-return]


def _levels(asked: Any, low: float, high: float) -> Floats:
    """The levels that were listed, or so many between the ends, or else round numbers."""
    if asked is not None and np.size(asked) > 1:
        return np.unique(numbers_in(asked, "the levels").astype(float))
    if asked is not None:
        count = numbers_in(asked, "the levels").item()
        is_count = count >= 1 and count % 1 == 0
        return np.unique(np.linspace(low, high, int(count) + 2)[1:-1] if is_count else [count])
    ticks = np.asarray(_LEVELS.tick_values(low, high))
    inside = ticks[(low <= ticks) & (ticks <= high)]
    return inside if inside.size and low < high else np.array([low])


def _without_style(arguments: tuple[Any, ...]) -> tuple[list[Any], Style]:
    if arguments and isinstance(arguments[-1], str):
        return list(arguments[:-1]), style_of(arguments[-1])
    return list(arguments), Style()


def _on_a_grid(arguments: tuple[Any, ...]) -> tuple[Floats, Floats, Floats]:
    """x, y and the values as three matrices, from `values` or from `x, y, values`."""
    if len(arguments) not in (1, 3):
        raise OptionError("it takes a matrix, or x, y and a matrix")
    values = matrix_in(arguments[-1]).astype(float)
    if min(values.shape) < 2:
        raise OptionError("the matrix must have at least 2 rows and 2 columns")
    return *_positions(arguments[:-1], values.shape), values


def _positions(given: Any, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """A position for each value of a matrix of that shape. By default they count from 0."""
    rows, cols = shape
    x, y = (numbers_in(each, "x and y") for each in given or (range(cols), range(rows)))
    if x.size == y.size == rows * cols and (x.shape == shape or min(shape) == 1):
        return x.reshape(shape).astype(float), y.reshape(shape).astype(float)
    if (x.size, y.size) != (cols, rows):
        raise OptionError(
            f"for {rows} rows and {cols} columns, x needs {cols} values and y needs {rows}, "
            f"but their shapes are {x.shape} and {y.shape}"
        )
    across, up = np.meshgrid(x.ravel().astype(float), y.ravel().astype(float))
    return across, up


def _hold_just(axes: Any, x: Floats, y: Floats) -> None:
    """Make the axes end where the grid does. Held axes only grow."""
    if settings_of(axes).is_held:
        settings_of(axes).is_tight |= not is_3d(axes)
        fit(axes)
    else:
        for axis, positions in (axes.xaxis, x), (axes.yaxis, y):
            set_limits(axis, float(np.nanmin(positions)), float(np.nanmax(positions)))
