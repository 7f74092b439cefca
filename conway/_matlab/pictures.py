"""Drawing on a matplotlib figure as MATLAB does."""

import re
from collections.abc import Callable
from functools import wraps
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._arguments import number_between
from conway._errors import ConwayError, OptionError, excerpt
from conway._matlab.colour_maps import colours_for
from conway._matlab.current import current_axes, remember

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.image import AxesImage
    from matplotlib.lines import Line2D
    from matplotlib.text import Text

_Limits = tuple[tuple[float, float], tuple[float, float]]
"""The left and the right of the axes, and their bottom and top."""

_BLUE = "#0050c8"
_MARKER = r"square|diamond|[.o+*xsd^v<>ph_|]"
_COLOUR = r"red|green|blue|cyan|magenta|yellow|black|white|[rgbcmykw]"


def spy(
    cells: ArrayLike, style: str | float | None = None, size: str | float | None = None
) -> "Line2D":
    """Mark every cell that is not 0, on the current axes, in place of what was there.

    Args:
        cells: A 2-D array or a sparse matrix.
        style: A colour, a marker or both, such as `"k."`. By default blue squares.
        size: The size of the marks in points. By default they fit the cells. As in MATLAB, it may
            also come before the style.

    Example:
        spy(A, "k.", 10)
    """
    from matplotlib.transforms import offset_copy

    array = _as_matrix(cells, "spy")
    if isinstance(style, Real) or isinstance(size, str):
        style, size = size, style
    colour, marker = _colour_and_marker(style)
    points = None if size is None else number_between(size, "spy: the size", 0, 1000)
    rows, cols = array.nonzero()
    axes, marks = _axes_for("spy", _limits(array.shape))
    if marks is None:
        (marks,) = axes.plot([], [], linestyle="none", gid="spy")
        axes.set_aspect("equal", adjustable="box")
        _tick_cells(axes, array.shape)
        _fit(axes, _limits(array.shape))
        below_ticks = offset_copy(axes.transAxes, axes.get_figure(), y=-21, units="points")  # type: ignore[arg-type]
        axes.xaxis.set_label_coords(0.5, 0, below_ticks)
    room = axes.get_window_extent()
    side = min(room.height / array.shape[0], room.width / array.shape[1])
    # matplotlib draws a dot at half of the size that it is given.
    fitting = max(0.8 * side, 1) * 72 / axes.figure.dpi * (2 if marker == "." else 1)
    marks.set_markersize(points or fitting)
    marks.set_marker(marker)
    marks.set_color(colour)
    marks.set_markeredgewidth(1 if marker in "+x_|" else 0)
    marks.set_data(cols, rows)
    _relabel(axes.xaxis, f"nz = {len(rows)}")
    remember(axes.figure.figure)
    return marks  # type: ignore[no-any-return]


def _x_and_y_may_come_first(draw: Callable[..., "AxesImage"]) -> Callable[..., "AxesImage"]:
    """Turn MATLAB's `imagesc(x, y, values)` into `imagesc(values, x=x, y=y)`."""

    @wraps(draw)
    def reordered(*arguments: Any, **keywords: Any) -> "AxesImage":
        if len(arguments) > 2:
            return draw(*arguments[2:], x=arguments[0], y=arguments[1], **keywords)
        return draw(*arguments, **keywords)

    return reordered


@_x_and_y_may_come_first
def imagesc(
    values: ArrayLike,
    clims: tuple[float, float] | None = None,
    *,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> "AxesImage":
    """Show the values as colours, on the current axes, in place of what was there.

    Args:
        values: A 2-D array, or rows x columns x 3 for red, green and blue.
        clims: The values that get the first colour and the last. By default they are the lowest
            and the highest of each picture, also after `set_data`.
        x, y: The positions of the columns and of the rows. Only the first and the last are used.
            They may come before the values, as in MATLAB's `imagesc(x, y, C)`.

    Example:
        h = imagesc(T, (0, 100))
        h.set_data(next_T)
    """
    import matplotlib.pyplot as plt

    from conway._matlab.scaled_image import ScaledImage

    array = _as_matrix(values, "imagesc", may_be_rgb=True)
    if clims is not None and np.shape(clims) != (2,):
        raise OptionError(f"imagesc: clims must be (lowest, highest), not {excerpt(clims)}")
    (top, bottom), (left, right) = _ends(y, array.shape[0], "y"), _ends(x, array.shape[1], "x")
    limits = (min(left, right), max(left, right)), (max(top, bottom), min(top, bottom))
    earlier = [each.get_cmap() for each in current_axes().images if each.get_gid() == "imagesc"]
    axes, image = _axes_for("imagesc", limits)
    if image is None:
        image = axes.add_image(ScaledImage(axes))
        if colours := earlier[0] if earlier else colours_for(axes.figure.figure):
            image.set_cmap(colours)
        axes.set_aspect("auto", adjustable="box")
        if x is None and y is None:
            _tick_cells(axes, array.shape)
    image.set_extent((left, right, bottom, top))
    _fit(axes, limits)
    image.has_fixed_limits = False
    image.set_data(array)
    if clims is not None:
        image.set_clim(*clims)
    plt.sci(image)  # For plt.colorbar and plt.clim.
    return image  # type: ignore[no-any-return]


def titles_of(axes: "Axes") -> list["Text"]:
    """The titles on the left, in the middle and on the right."""
    from matplotlib.text import Text

    return [c for c in axes.get_children() if isinstance(c, Text) and c not in axes.texts]


def _as_matrix(values: Any, name: str, *, may_be_rgb: bool = False) -> NDArray[Any]:
    array = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    is_rgb = may_be_rgb and array.shape[2:] == (3,)
    if not (array.ndim == 2 or is_rgb) or not array.size or array.dtype.kind not in "buif":
        wanted = "a 2-D array of numbers" + " or rows x columns x 3" * may_be_rgb
        raise ConwayError(f"{name} takes {wanted}, not {array.dtype} of shape {array.shape}")
    return array


def _colour_and_marker(style: object) -> tuple[str, str]:
    """The two parts of a style such as `k.` or `or`, as matplotlib names them."""
    text = "" if style is None else str(style)
    colour, marker = f"(?P<colour>{_COLOUR})?", f"(?P<marker>{_MARKER})?"
    parts = re.fullmatch(colour + marker, text) or re.fullmatch(marker + colour, text)
    if not parts:
        raise OptionError(
            "spy: the style must be a colour (r g b c m y k w), a marker (. o s x + * d ^ v) "
            f"or both, such as 'k.', not {excerpt(style)}"
        )
    return parts["colour"] or _BLUE, (parts["marker"] or "s")[0]


def _ends(positions: Any, cells: int, name: str) -> tuple[float, float]:
    """Where a row or a column of cells begins and ends, given the middles of its first and last."""
    middles = np.ravel(0 if positions is None else positions)
    if not middles.size or middles.dtype.kind not in "uif" or not np.isfinite(middles).all():
        raise OptionError(f"imagesc: {name} must be finite numbers, not {excerpt(positions)}")
    first, last = float(middles[0]), float(middles[-1])
    width = (last - first) / max(cells - 1, 1) or 1
    return first - width / 2, first + width * (cells - 0.5)


def _axes_for(name: str, limits: _Limits) -> tuple["Axes", Any]:
    """The current axes, cleared; but with the picture that `name` drew last, if it can serve again.

    Clearing axes altogether takes longer than drawing them.
    """
    axes = current_axes()
    drawn = [*axes.lines, *axes.images, *axes.collections, *axes.patches, *axes.texts]
    for picture in (*axes.images, *axes.collections):
        if picture.colorbar:  # As in MATLAB; else a loop would add one for every frame.
            picture.colorbar.remove()
    own = [artist for artist in drawn if artist.get_gid() == name]
    if not own or (axes.get_xlim(), axes.get_ylim()) != limits or axes.get_legend():
        axes.cla()
        return axes, None
    for artist in drawn:
        if artist is not own[0]:
            artist.remove()
    for title in titles_of(axes):
        title.set_text("")
    _relabel(axes.xaxis, "")
    _relabel(axes.yaxis, "")
    return axes, own[0]


def _relabel(axis: "Axis", text: str) -> None:
    """Set an axis's label without marking its ticks as changed, which `getframe` would redraw."""
    was_stale = axis.stale
    axis.label.set_text(text)
    axis.stale = was_stale


def _tick_cells(axes: "Axes", shape: tuple[int, ...]) -> None:
    """Put ticks at whole rows and columns. They are worked out once, and not for every frame."""
    from matplotlib.ticker import MaxNLocator

    locator = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10])
    for axis, cells in (axes.yaxis, shape[0]), (axes.xaxis, shape[1]):
        ticks = [int(tick) for tick in locator.tick_values(0, cells) if tick % 1 == 0]
        axis.set_ticks([tick for tick in ticks if 0 <= tick < cells])
        axis.set_major_formatter("{x:.0f}")


def _fit(axes: "Axes", limits: _Limits) -> None:
    """Set the limits. They also count as the data's, to which `plt.axis("equal")` goes back."""
    axes.update_datalim(np.transpose(limits))
    axes.margins(0)
    axes.set(xlim=limits[0], ylim=limits[1])


def _limits(shape: tuple[int, ...]) -> _Limits:
    return (-0.5, shape[1] - 0.5), (shape[0] - 0.5, -0.5)
