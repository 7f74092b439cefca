"""Drawing a matrix as cells: `spy`, `imagesc`, `image` and `imshow`."""

import math
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator
from numpy.typing import ArrayLike, NDArray

from conway._arguments import number_between
from conway._errors import OptionError, excerpt
from conway._matlab.calls import limits_in, matlab_call, matrix_in, numbers_in, style_of
from conway._matlab.colour_maps import as_colour_map, with_colours
from conway._matlab.current import remember
from conway._matlab.newplot import fit, limits_of, newplot, set_limits, settings_of

_BLUE = "#0050c8"


class CellImage(AxesImage):
    """An image that is coloured as in MATLAB. Its limits follow its data until they are set."""

    axes: Any
    first_index: int | None = None
    """For `image`, the value that means the first row of the colour map."""

    def __init__(self, axes: Axes, extent: tuple[float, float, float, float]) -> None:
        super().__init__(
            axes, interpolation="nearest", interpolation_stage="rgba", origin="upper", extent=extent
        )
        self._home = axes.figure.figure

    def set_data(self, A: Any) -> None:  # noqa: N803 - the name is matplotlib's
        values = numbers_in(A)
        # MATLAB's cat(3, A == 1, A == 2, Z) has colours from 0 to 1. matplotlib would take such
        # whole numbers to go up to 255, and draw them black.
        if values.ndim == 3 and values.dtype != np.uint8:
            is_up_to_255 = values.dtype.kind in "ui" and values.max() > 1
            values = np.nan_to_num(values / (255 if is_up_to_255 else 1)).clip(0, 1)
        super().set_data(values)
        if limits := limits_of(self):
            limits.fit(self.axes)
        remember(self._home)

    def set_cdata(self, values: Any) -> None:
        """As `set_data`, but the cells of a matrix of another size keep their own size."""
        (old_rows, old_cols), old = self.get_size(), self.get_extent()
        self.set_data(values)
        rows, cols = self.get_size()
        if (rows, cols) != (old_rows, old_cols) and old == (
            -0.5,
            old_cols - 0.5,
            old_rows - 0.5,
            -0.5,
        ):
            self.set_extent((-0.5, cols - 0.5, rows - 0.5, -0.5))

    def set_clim(self, vmin: Any = None, vmax: Any = None) -> None:
        if not (limits := limits_of(self)):
            return super().set_clim(vmin, vmax)
        ends = vmin if np.ndim(vmin) else (vmin, vmax)
        low, high = (
            old if new is None else new for old, new in zip(self.get_clim(), ends, strict=True)
        )
        return limits.fit(self.axes, (low, high))

    def set_cmap(self, cmap: Any) -> None:
        super().set_cmap(cmap)
        if self.first_index is not None:
            self.set_clim(self.first_index, self.first_index + self.get_cmap().N)

    def to_rgba(self, x: Any, alpha: Any = None, bytes: bool = False, norm: bool = True) -> Any:
        """NaN and -Inf get the first colour, and Inf the last. matplotlib leaves them blank."""
        if np.ndim(x) != 2 or not norm or not limits_of(self):
            return super().to_rgba(x, alpha, bytes, norm)
        colours, (low, high) = self.get_cmap(), self.get_clim()
        places = np.subtract(np.ma.getdata(x), low, dtype=float)
        if self.first_index is None:
            places *= colours.N
            places /= high - low or 1
        rows = np.minimum(np.fmax(places, 0, out=places), colours.N - 1, out=places).astype(np.intp)
        return colours(np.arange(colours.N), alpha, bytes).take(rows, axis=0)


@matlab_call("plt.spy")
def spy(
    cells: ArrayLike, style: str | float | None = None, size: str | float | None = None
) -> Line2D:
    """Mark every cell that is not 0.

    Args:
        cells: A 2-D array or a sparse matrix.
        style: A colour, a marker or both, such as `"k."`. By default blue squares.
        size: The size of the marks in points. By default they fit the cells. As in MATLAB, it may
            also come before the style.

    Example:
        spy(A, "k.", 10)
    """
    matrix: Any = cells if hasattr(cells, "tocoo") else matrix_in(cells)
    if isinstance(style, Real) or isinstance(size, str):
        style, size = size, style
    colour, _, marker = style_of("" if style is None else str(style))
    points = None if size is None else number_between(size, "the size", 0, 1000)
    (height, width), (rows, cols) = matrix.shape, matrix.nonzero()
    axes = newplot()
    _show_cells(axes, (-0.5, width - 0.5, height - 0.5, -0.5), are_numbered=True)
    axes.set_aspect("equal", adjustable="box")
    room = axes.get_position(original=True).transformed(axes.figure.transSubfigure)
    side = min(room.height / height, room.width / width)
    # matplotlib draws a dot at half of the size that it is given.
    fitting = max(0.8 * side, 1) * 72 / axes.figure.dpi * (2 if marker == "." else 1)
    marks = Line2D(cols, rows, linestyle="none", color=colour or _BLUE, marker=marker or "s")
    marks.set_markersize(points or fitting)
    marks.set_markeredgewidth(1 if marker in ("+", "x", "_", "|", (8, 2, 0)) else 0)
    axes.add_line(marks)
    axes.xaxis.label.set_text(f"nz = {len(rows)}")
    return marks


@matlab_call("plt.imshow")
def imagesc(
    *arguments: Any,
    values: Any = None,
    clims: Any = None,
    x: Any = None,
    y: Any = None,
    **properties: Any,
) -> AxesImage:
    """Show a matrix as colours, with row 0 on top.

    Args:
        arguments: `values`, or `x, y, values`, and after either of them `clims`.
        values: A 2-D array, or rows x columns x 3 for red, green and blue.
        clims: The values that get the first colour and the last. By default they are the lowest
            and the highest of each picture, also after `set_data`.
        x, y: The positions of the columns and of the rows. Only the first and the last are used.
        properties: Those of matplotlib's image, such as `alpha`.

    Example:
        h = imagesc(T, (0, 100))
        h.set_data(next_T)
    """
    values = properties.pop("cdata", values)
    if len(arguments) > 2:
        x, y, *rest = arguments
        arguments = tuple(rest)
    if len(arguments) > 2:
        raise OptionError("it takes at most x, y, the values and their limits")
    values, clims = (*arguments, *(values, clims)[len(arguments) :])
    limits = None if clims is None else limits_in(clims)
    return _drawn(matrix_in(values, may_be_rgb=True), x, y, properties, limits, gid="imagesc")


@matlab_call("plt.imshow")
def image(*arguments: Any, **properties: Any) -> AxesImage:
    """Show a matrix whose values are the numbers of rows in the colour map, or an RGB array.

    As in MATLAB, 1 is the first colour. In an array of booleans, `uint8` or `uint16`, 0 is.

    Args:
        arguments: The values, or `x, y, values`, as for `imagesc`.
        properties: Those of matplotlib's image, such as `alpha`.

    Example:
        colormap([[1, 1, 1], [0, 0.6, 0], [1, 0, 0]])
        image(forest + 1)
    """
    if len(arguments) not in (1, 3):
        raise OptionError("it takes the values, or x, y and the values; imagesc also takes limits")
    x, y = arguments[:-1] or (None, None)
    return _indexed(_drawn(matrix_in(arguments[-1], may_be_rgb=True), x, y, properties))


@matlab_call("plt.imshow")
def imshow(values: ArrayLike, scale: Any = None, **properties: Any) -> AxesImage:
    """Show a picture with square cells and no ticks. A matrix is grey, from black at 0.

    Args:
        values: A 2-D array, or rows x columns x 3. White is 1, but 255 in an array of `uint8`.
        scale: The values for black and white; or `[]` for the lowest and the highest; or a colour
            map, whose rows the values then number as in `image`.
        properties: Those of matplotlib's image, such as `alpha`.

    Example:
        imshow(1 - A)
    """
    array, colours = matrix_in(values, may_be_rgb=True), as_colour_map("gray")
    limits = [0.0, np.iinfo(array.dtype).max if array.dtype in (np.uint8, np.uint16) else 1]
    if has_map := isinstance(scale, Colormap) or np.shape(scale)[1:] == (3,):
        colours = as_colour_map(scale)
    elif scale is not None:
        limits = limits_in(scale) if np.size(scale) else [-math.inf, math.inf]
    picture = _drawn(array, None, None, properties, limits, colours)
    axes = picture.axes
    axes.set_aspect("equal", adjustable="box")
    # `axis("off")` would hide the labels too, and MATLAB's imshow leaves them.
    axes.set_frame_on(False)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(NullLocator())
    return _indexed(picture) if has_map else picture


def _drawn(
    values: NDArray[Any],
    x: Any,
    y: Any,
    properties: dict[str, Any],
    limits: Any = None,
    colours: Colormap | None = None,
    gid: str | None = None,
) -> CellImage:
    (top, bottom), (left, right) = _ends(y, values.shape[0], "y"), _ends(x, values.shape[1], "x")
    axes = newplot()
    picture = CellImage(axes, (left, right, bottom, top))
    picture.set_data(values)
    picture.set_gid(gid)
    axes.add_image(picture)
    _show_cells(axes, (left, right, bottom, top), are_numbered=x is None and y is None)
    if limits:
        settings_of(axes).colour_limits.fit(axes, tuple(limits))
    with_colours(axes, picture, colours)
    if properties:
        if np.ndim(properties.get("alpha", 1)):
            properties["alpha"] = np.asarray(properties["alpha"], float)
        picture.set(**properties)
    return picture


def _indexed(picture: CellImage) -> CellImage:
    picture.first_index = int(np.asarray(picture.get_array()).dtype.kind not in "bu")
    picture.set_cmap(picture.get_cmap())
    return picture


def _show_cells(axes: Axes, extent: tuple[float, ...], *, are_numbered: bool) -> None:
    """Make the axes hold just these cells, with the first row on top. Held axes keep their way."""
    left, right, bottom, top = extent
    axes.update_datalim([(left, bottom), (right, top)])
    if settings_of(axes).is_held:
        settings_of(axes).is_tight = True
        fit(axes)
        return
    axes.yaxis.set_view_interval(1, 0, ignore=True)
    set_limits(axes.xaxis, *sorted((left, right)))
    set_limits(axes.yaxis, *sorted((top, bottom)))
    for axis in (axes.xaxis, axes.yaxis) if are_numbered else ():
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def _ends(positions: Any, cells: int, name: str) -> tuple[float, float]:
    """Where a row or a column of cells begins and ends, given the middles of its first and last."""
    middles = np.ravel(0 if positions is None else positions)
    if not middles.size or middles.dtype.kind not in "uif" or not np.isfinite(middles).all():
        raise OptionError(f"{name} must be finite numbers, not {excerpt(positions)}")
    first, last = float(middles[0]), float(middles[-1])
    width = (last - first) / max(cells - 1, 1) or 1
    return first - width / 2, first + width * (cells - 0.5)
