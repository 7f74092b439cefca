"""Preparing the axes for a drawing call, as MATLAB's `newplot` does.

In MATLAB a drawing call empties the axes and resets their settings, unless `hold` is on. In
matplotlib, `cla` does nearly that, but it makes new ticks, which takes longer than drawing a frame.
So we undo the usual settings one by one, and call `cla` only if the script has changed others.
"""

import copy
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Colormap, Normalize
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, MaxNLocator, NullFormatter, NullLocator, ScalarFormatter
from matplotlib.transforms import Bbox
from mpl_toolkits.mplot3d import Axes3D

from conway._errors import OptionError
from conway._matlab.current import current_axes, remember

_COLOUR_ORDER = "#0072bd", "#d95319", "#edb120", "#7e2f8e", "#77ac30", "#4dbeee", "#a2142f"
_AUTO = AutoLocator()
_ROUND_NUMBERS = MaxNLocator(10, steps=[1, 2, 5, 10])
_ZOOM_FROM_ABOVE = 1.35
"""matplotlib leaves room for a box in any position, and from above it needs less."""
USUAL_VIEW = -37.5, 30
"""MATLAB's azimuth and elevation for three dimensions, in degrees."""


class ColourLimits:
    """The values at the two ends of the colour map. All that is drawn in one axes shares them."""

    def __init__(self) -> None:
        self.norm = Normalize(0, 1)
        self._asked, self._fitted = (-math.inf, math.inf), (0.0, 1.0)

    def fit(self, axes: Axes, asked: tuple[float, float] | None = None) -> None:
        """Find the ends again. An end that is `asked` to be infinite follows the data."""
        norm: Any = self.norm
        if (norm.vmin, norm.vmax) != self._fitted and norm.scaled():  # pyplot has set them.
            self._asked = norm.vmin, norm.vmax
        low, high = self._asked = asked or self._asked
        if math.isinf(low) or math.isinf(high):
            drawn: list[Any] = [each for each in coloured_in(axes) if each.norm is norm]
            ends = [end for each in drawn for end in _finite_ends(each.get_array())] or [0, 1]
            low = min(*ends, high) if math.isinf(low) else low
            high = max(*ends, low) if math.isinf(high) else high
        if low == high:  # As in MATLAB, a constant matrix gets the middle colour.
            spare = max(1, abs(low) * 1e-9)
            low, high = (
                low - spare * math.isinf(self._asked[0]),
                high + spare * math.isinf(self._asked[1]),
            )
        if (low, high) != (norm.vmin, norm.vmax):
            with norm.callbacks.blocked():  # A colour bar must not see one end without the other.
                norm.vmin, norm.vmax = low, high
            norm.callbacks.process("changed")
        self._fitted = norm.vmin, norm.vmax


class _SolidAxes(Axes3D):  # type: ignore[misc]
    """3-D axes that fill their panel, as MATLAB's do. matplotlib's are always square."""

    def apply_aspect(self, position: Any = None) -> None:
        if self.get_aspect() != "auto":
            return super().apply_aspect(position)  # type: ignore[no-any-return]
        self.set_position(position or self.get_position(original=True), "active")
        return self.set_in_layout(True)  # type: ignore[no-any-return]


class Bar(NamedTuple):
    """A colour bar that we take out of the figure and put back, since a new one is slow to make."""

    colorbar: Colorbar
    narrow: tuple[Any, Any]
    """The place and the anchor that its axes have while it is shown."""
    look: object


@dataclass
class Settings:
    """What MATLAB knows about an axes, and matplotlib does not."""

    style: list[dict[str, Any]]
    """The properties that the axes and its parts had when we first met it."""
    texts: list[Text]
    """Copies of its empty titles and labels."""
    formatter: ScalarFormatter = field(default_factory=ScalarFormatter)
    """It is slow to make, so each axis gets a copy."""
    look: object = None
    """How it looked after it was last cleared."""
    place: tuple[Any, Any] = None, "C"
    """Its place and its anchor, without a colour bar."""
    is_held: bool = False
    is_tight: bool = False
    colours_used: int = 0
    colour_limits: ColourLimits = field(default_factory=ColourLimits)
    colour_map: Colormap | None = None
    """Its own, if it is not that of the figure."""
    bar: Bar | None = None
    successor: Axes | None = None
    """matplotlib has two classes for flat axes and for 3-D ones, so one may replace another."""

    def next_colour(self) -> str:
        self.colours_used += 1
        return _COLOUR_ORDER[(self.colours_used - 1) % len(_COLOUR_ORDER)]


def settings_of(axes: Axes) -> Settings:
    if "matlab_settings" not in vars(axes):
        texts = [copy.copy(text) for text in _texts_of(axes)]
        for text in texts:
            text.set_fontproperties(text.get_fontproperties())  # This copies the font.
        vars(axes)["matlab_settings"] = Settings(_style_of(axes), texts)
    return vars(axes)["matlab_settings"]  # type: ignore[no-any-return]


def limits_of(picture: Any) -> ColourLimits | None:
    """The colour limits of a picture's axes, unless the script has given it a norm of its own."""
    limits = picture.axes and settings_of(picture.axes).colour_limits
    return limits if limits and limits.norm is picture.norm else None


def in_use(axes: Axes) -> Axes:
    """These axes, or those that have taken their place."""
    successor = settings_of(axes).successor
    return in_use(successor) if successor else axes


def is_3d(axes: Axes) -> bool:
    return axes.name == "3d"


def axis_objects(axes: Any) -> list[Any]:
    return [axes.xaxis, axes.yaxis, axes.zaxis] if is_3d(axes) else [axes.xaxis, axes.yaxis]


def newplot(dimensions: int = 2, *, lies_flat_in_3d: bool = False) -> Any:
    """The current axes, ready for a drawing of two or of three dimensions."""
    axes = current_axes()
    remember(axes.figure.figure)
    is_held, suits = settings_of(axes).is_held, is_3d(axes) == (dimensions == 3)
    if is_held and (suits or (lies_flat_in_3d and is_3d(axes))):
        return axes
    if is_held and drawn_in(axes):
        raise OptionError("it cannot be mixed with what these axes hold; call hold('off') first")
    if not suits:
        axes = replaced(axes)
    if not is_held:
        reset(axes)
    return axes


def replaced(axes: Any) -> Any:
    """New 3-D axes in the place of flat ones, or the other way round."""
    remove_bars(axes)
    figure, old = axes.figure, settings_of(axes)
    kind = {} if is_3d(axes) else {"axes_class": _SolidAxes, "proj_type": "ortho"}
    spec = axes.get_subplotspec()
    new = (
        figure.add_subplot(spec, **kind)
        if spec
        else figure.add_axes(axes.get_position(True), **kind)
    )
    reset(new)
    # With hold on, a script may have set up the empty axes before it draws.
    for before, after in zip(axis_objects(axes), axis_objects(new), strict=False):
        if old.is_held and not getattr(axes, f"get_autoscale{before.axis_name}_on")():
            set_limits(after, *sorted(before.get_view_interval()))
    axes.remove()
    old.successor, settings_of(new).is_held = new, old.is_held
    settings_of(new).colour_map = old.colour_map
    return new


def reset(axes: Any) -> None:
    """Make the axes as they were when they were new."""
    settings = settings_of(axes)
    remove_bars(axes)
    empty(axes)
    if _look_of(axes) != settings.look:
        axes.cla()
        _restore_style(axes, settings.style)
        settings.look = _look_of(axes)
    for text, new in zip(_texts_of(axes), settings.texts, strict=True):
        if text.get_text():
            transform = text.get_transform()
            text.update_from(new)
            text.set(text="", bbox=None, transform=transform)
    for axis in axis_objects(axes):
        if axis.get_scale() != "linear":
            getattr(axes, f"set_{axis.axis_name}scale")("linear")
        axis.set_major_locator(_usual_locator(axes))
        axis.set_major_formatter(copy.copy(settings.formatter))
        axis.set_minor_locator(NullLocator())
        axis.set_minor_formatter(NullFormatter())
        axis.set_view_interval(0, 1, ignore=True)
    axes.set_autoscale_on(True)
    axes.set_axis_on()
    axes.set_aspect("auto", adjustable="box")
    axes.set_box_aspect(None)
    show_grid(axes, is_shown=is_3d(axes) or plt.rcParams["axes.grid"])
    if is_3d(axes):
        look_from(axes, *USUAL_VIEW)
    else:
        axes.set_frame_on(True)
    if any(axes.margins()):
        axes.margins(0)
    settings.is_held = settings.is_tight = False
    settings.colour_limits = ColourLimits()


def empty(axes: Any) -> None:
    """Remove all that was drawn, and keep the settings."""
    settings = settings_of(axes)
    for picture in axes.images:
        if picture.get_gid() == "imagesc" and picture.get_cmap() is not picture.given_map:
            settings.colour_map = picture.get_cmap()  # `set_cmap` lasts, as `colormap` does.
    for artist in (*drawn_in(axes), *axes.child_axes, *filter(None, [axes.get_legend()])):
        artist.remove()
    axes.containers.clear()
    axes.set_prop_cycle(None)
    axes.relim()
    for box in (axes.xy_dataLim, axes.zz_dataLim) if is_3d(axes) else ():
        box.set_points(Bbox.null().get_points())
    settings.colours_used = 0


def drawn_in(axes: Axes) -> list[Artist]:
    kinds = axes.images, axes.lines, axes.collections, axes.patches, axes.texts
    return [artist for kind in (*kinds, axes.artists, axes.tables) for artist in kind]


def coloured_in(axes: Axes) -> list[ScalarMappable]:
    """All that is drawn through a colour map."""
    drawn: list[Any] = [*axes.images, *axes.collections]
    return [each for each in drawn if each.get_array() is not None]


def bar_of(axes: Axes) -> Colorbar | None:
    """The colour bar that stands beside the axes, whether we have made it or pyplot has."""
    own = settings_of(axes).bar
    bars = [each.colorbar for each in coloured_in(axes)] + [own and own.colorbar]
    return next((bar for bar in bars if bar and bar.ax in axes.figure.axes), None)


def remove_bars(axes: Axes) -> None:
    """Take away the colour bar, and give its room back. Our own is kept for the next pass."""
    settings = settings_of(axes)
    while bar := bar_of(axes):
        if settings.bar and bar is settings.bar.colorbar:
            axes.figure.delaxes(bar.ax)
            unlink(bar)
            put_in_place(axes, settings.place)
        else:
            bar.remove()
            axes.set_anchor(settings.place[1])


def unlink(bar: Any) -> None:
    """Stop a colour bar from following the picture that it was made for."""
    bar.mappable.callbacks.disconnect(bar.mappable.colorbar_cid)
    bar.mappable.colorbar = None


def put_in_place(axes: Axes, place: tuple[Any, Any]) -> None:
    spec, anchor = place
    axes.set_position(spec) if isinstance(spec, Bbox) else axes.set_subplotspec(spec)
    axes.set_anchor(anchor)


def fit(axes: Any) -> None:
    """Let the limits that are automatic hold the data. As in MATLAB, they are round numbers."""
    for axis in axis_objects(axes):
        if getattr(axes, f"get_autoscale{axis.axis_name}_on")():
            set_limits(axis, -math.inf, math.inf, is_fixed=False)


def set_limits(axis: Any, low: float, high: float, *, is_fixed: bool = True) -> None:
    """Set the ends of an axis, and keep its direction. An infinite end is that of the data."""
    if math.isinf(low) or math.isinf(high):
        first, last = _data_ends(axis, are_exact=is_fixed or settings_of(axis.axes).is_tight)
        low = min(first, high - 1e-9) if math.isinf(low) else low
        high = max(last, low + 1e-9) if math.isinf(high) else high
    if axis.get_scale() == "log" and low <= 0:
        low = min(_data_ends(axis, are_exact=False)[0], high / 10)
    ends = (high, low) if axis.get_inverted() else (low, high)
    axes, name = axis.axes, axis.axis_name
    # `set_xlim` is slow. It is needed only where other axes or a window must learn of the change.
    if (
        is_3d(axes)
        or plt.isinteractive()
        or len(getattr(axes, f"get_shared_{name}_axes")().get_siblings(axes)) > 1
    ):
        getattr(axes, f"set_{name}lim")(*ends)
    else:
        axis.set_view_interval(*ends, ignore=True)
    getattr(axes, f"set_autoscale{name}_on")(not is_fixed)


def show_grid(axes: Any, *, is_shown: bool) -> None:
    """`axes.grid` would change every tick, and then `getframe` would have to draw them again."""
    if is_3d(axes):
        axes.grid(is_shown)
        return
    for tick in (*axes.xaxis.majorTicks, *axes.yaxis.majorTicks):
        if tick.gridline.get_visible() != is_shown:
            tick.gridline.set_visible(is_shown)
            # MATLAB's lines are faint and dark. When they go, pyplot's own look comes back.
            tick.gridline.set_color("#262626" if is_shown else plt.rcParams["grid.color"])
            tick.gridline.set_alpha(0.15 if is_shown else plt.rcParams["grid.alpha"])
            tick.gridline.stale = False


def look_from(axes: Any, azimuth: float, elevation: float) -> None:
    """MATLAB measures the azimuth from the negative y axis, and matplotlib from the x axis."""
    axes.view_init(elevation, azimuth - 90)
    is_from_above = abs(elevation) == 90
    if is_from_above:
        axes.zaxis.set_major_locator(NullLocator())
    elif isinstance(axes.zaxis.get_major_locator(), NullLocator):
        axes.zaxis.set_major_locator(_usual_locator(axes))
    if axes.get_aspect() == "auto":
        axes.set_box_aspect(None, zoom=_ZOOM_FROM_ABOVE if is_from_above else 1)


def _usual_locator(axes: Axes) -> MaxNLocator:
    """A slanting axis is short, and has room for only a few numbers."""
    return MaxNLocator(5, steps=[1, 2, 5, 10]) if is_3d(axes) else copy.copy(_AUTO)


def _data_ends(axis: Any, *, are_exact: bool) -> tuple[float, float]:
    low, high = map(float, axis.get_data_interval())
    if axis.get_scale() == "log":
        low = low if low > 0 else axis.get_minpos()
        low, high = (low, high) if 0 < low <= high < math.inf else (1, 10)
        if are_exact and low < high:
            return low, high
        first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
        return 10.0 ** (first - (first == last)), 10.0 ** (last + (first == last))
    if not -math.inf < low <= high < math.inf:
        return 0, 1
    if math.isclose(low, high, rel_tol=1e-12):
        spare = max(1, abs(low) * 1e-9)
        low, high = low - spare, high + spare
    if are_exact:
        return low, high
    ticks, error = np.asarray(_ROUND_NUMBERS.tick_values(low, high)), (high - low) * 1e-9
    return ticks[ticks <= low + error].max(), ticks[ticks >= high - error].min()


def _finite_ends(values: Any) -> list[float]:
    values = np.ma.getdata(values)
    if not values.size or values.ndim == 3:  # The numbers of an RGB image are not in the map.
        return []
    ends = [float(values.min()), float(values.max())]
    return ends if np.isfinite(ends).all() else _finite_ends(values[np.isfinite(values)])


def _texts_of(axes: Axes) -> list[Text]:
    """The titles on the left, in the middle and on the right, and the label of each axis."""
    titles = [c for c in axes.get_children() if isinstance(c, Text) and c not in axes.texts]
    return titles + [axis.label for axis in axis_objects(axes)]


def _style_of(axes: Any) -> list[dict[str, Any]]:
    """The properties that `cla` leaves as they are: of the axes, each spine and each axis."""
    own = {"facecolor": axes.get_facecolor(), "axisbelow": axes.get_axisbelow()}
    spines = [
        {"visible": s.get_visible(), "edgecolor": s.get_edgecolor(), "linewidth": s.get_linewidth()}
        for s in axes.spines.values()
    ]
    ticks = [
        {
            "major": axis.get_tick_params("major"),
            "minor": axis.get_tick_params("minor"),
            "label": axis.get_label_position(),
            "on": axis.get_visible(),
        }
        for axis in axis_objects(axes)
    ]
    return [own, *spines, *ticks]


def _restore_style(axes: Any, style: list[dict[str, Any]]) -> None:
    for artist, properties in zip([axes, *axes.spines.values()], style, strict=False):
        artist.set(**properties)
    for axis, properties in zip(axis_objects(axes), style[1 + len(axes.spines) :], strict=True):
        for which in "major", "minor":
            axis.set_tick_params(which, reset=True, **properties[which])
        axis.set_label_position(properties["label"])
        axis.set_visible(properties["on"])


def _look_of(axes: Axes) -> object:
    """What only `cla` and `_restore_style` can undo."""
    look: list[object] = [_style_of(axes)]
    for axis in axis_objects(axes):
        texts = [axis.majorTicks[0].label1, axis.majorTicks[-1].label1]
        look += axis.have_units(), axis.labelpad
        look += [
            (t.get_color(), t.get_rotation(), t.get_fontsize(), t.get_visible()) for t in texts
        ]
    return look


def look_of_bar(bar: Colorbar) -> object:
    """All that a script usually changes in a colour bar. Its label is emptied first."""
    axis = bar.ax.yaxis if bar.orientation == "vertical" else bar.ax.xaxis
    bar.set_label("")
    bar.ax.title.set_text("")
    tickers = type(axis.get_major_locator()), type(axis.get_major_formatter())
    return _look_of(bar.ax), tickers, axis.label.get_fontsize(), axis.label.get_color()
