"""Drawing on a matplotlib figure as MATLAB does."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._errors import ConwayError, OptionError, excerpt

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.image import AxesImage
    from matplotlib.lines import Line2D
    from matplotlib.text import Text


def spy(cells: ArrayLike) -> "Line2D":
    """Mark every cell that is not 0 in blue, on the current axes, in place of what was there."""
    from matplotlib.transforms import offset_copy

    array = _as_matrix(cells, "spy")
    rows, cols = array.nonzero()
    axes, marks = _axes_for("spy", array.shape)
    if marks is None:
        (marks,) = axes.plot([], [], "s", color="#0050c8", markeredgewidth=0, gid="spy")
        axes.set_aspect("equal")
        _frame(axes, array.shape)
        below_ticks = offset_copy(axes.transAxes, axes.get_figure(), y=-21, units="points")  # type: ignore[arg-type]
        axes.xaxis.set_label_coords(0.5, 0, below_ticks)
    room = axes.get_window_extent()
    side = min(room.height / array.shape[0], room.width / array.shape[1])
    marks.set_markersize(max(0.8 * side, 1) * 72 / axes.figure.dpi)
    marks.set_data(cols, rows)
    _relabel(axes.xaxis, f"nz = {len(rows)}")
    return marks  # type: ignore[no-any-return]


def imagesc(values: ArrayLike, clims: tuple[float, float] | None = None) -> "AxesImage":
    """Show the values as colours, lowest to highest, on the current axes, in place of the rest.

    `clims` fixes the values that get the first colour and the last.
    """
    import matplotlib.pyplot as plt

    array = _as_matrix(values, "imagesc")
    if clims is not None and np.shape(clims) != (2,):
        raise OptionError(f"imagesc: clims must be (lowest, highest), not {excerpt(clims)}")
    axes, image = _axes_for("imagesc", array.shape)
    if image is None:
        image = axes.imshow(array, aspect="auto", interpolation="nearest", gid="imagesc")
        _frame(axes, array.shape)
    image.set_data(array.astype(float))
    if clims is None:
        image.autoscale()
    else:
        image.set_clim(*clims)
    plt.sci(image)  # For plt.colorbar and plt.set_cmap.
    return image  # type: ignore[no-any-return]


def titles_of(axes: "Axes") -> list["Text"]:
    """The titles on the left, in the middle and on the right."""
    from matplotlib.text import Text

    return [c for c in axes.get_children() if isinstance(c, Text) and c not in axes.texts]


def _as_matrix(values: Any, name: str) -> NDArray[Any]:
    array = np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "buif":
        raise ConwayError(f"{name} takes a 2-D array of numbers, not one of shape {array.shape}")
    return array


def _axes_for(name: str, shape: tuple[int, ...]) -> tuple["Axes", Any]:
    """The current axes, cleared; but with the picture that `name` drew last, if it can serve again.

    Clearing axes altogether takes longer than drawing them.
    """
    import matplotlib.pyplot as plt

    axes = plt.gca()
    drawn = [*axes.lines, *axes.images, *axes.collections, *axes.patches, *axes.texts]
    for image in axes.images:
        if image.colorbar:  # As in MATLAB; else a loop would add one for every frame.
            image.colorbar.remove()
    own = [artist for artist in drawn if artist.get_gid() == name]
    if not own or (axes.get_xlim(), axes.get_ylim()) != _limits(shape) or axes.get_legend():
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


def _frame(axes: "Axes", shape: tuple[int, ...]) -> None:
    """Fit the axes to the cells, with row 0 on top and ticks that are worked out once."""
    from matplotlib.ticker import MaxNLocator

    across, down = _limits(shape)
    locator = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10])
    for axis, cells in (axes.yaxis, shape[0]), (axes.xaxis, shape[1]):
        ticks = [int(tick) for tick in locator.tick_values(0, cells) if tick % 1 == 0]
        axis.set_ticks([tick for tick in ticks if 0 <= tick < cells])
        axis.set_major_formatter("{x:.0f}")
    axes.set(xlim=across, ylim=down)


def _limits(shape: tuple[int, ...]) -> tuple[tuple[float, float], tuple[float, float]]:
    return (-0.5, shape[1] - 0.5), (shape[0] - 0.5, -0.5)
