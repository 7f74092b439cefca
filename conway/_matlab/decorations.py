"""What stands around a drawing: its limits, its ticks, the view, the grid and the words."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FixedLocator, NullLocator

from conway._arrays import Floats
from conway._errors import OptionError, excerpt
from conway._matlab.calls import limits_in, matlab_call, numbers_in, word_of
from conway._matlab.current import current_axes
from conway._matlab.curves import lines_of
from conway._matlab.newplot import (
    USUAL_VIEW,
    axis_objects,
    drawn_in,
    fit,
    is_3d,
    look_from,
    replaced,
    set_limits,
    settings_of,
    show_grid,
)

_AXIS_WORDS = "equal image square normal tight auto manual xy ij on off".split()  # noqa: SIM905
_CORNERS = {
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
    "northeast": "upper right",
    "northwest": "upper left",
    "southeast": "lower right",
    "southwest": "lower left",
}


@matlab_call("plt.axis")
def axis(*arguments: Any) -> tuple[float, ...]:
    """Set the limits or the shape of the current axes. It returns the limits.

    Args:
        arguments: The limits `[left, right, low, high]`, with two more for z. Or any of the words
            equal, image, square, normal, tight, auto, manual, xy, ij, on and off.

    Example:
        axis([0, 200, 0, 500])
        axis("equal", "tight")
    """
    axes = current_axes()
    for argument in arguments:
        if isinstance(argument, str):
            for word in argument.split():
                _obey(axes, word_of(word, _AXIS_WORDS))
        else:
            ends = limits_in(argument, 6 if np.size(argument) > 4 else 4)
            axes = _in_3d(axes) if len(ends) == 6 and not drawn_in(axes) else axes
            for each, low, high in zip(axis_objects(axes), ends[::2], ends[1::2], strict=False):
                _limit(each, (low, high))
    return tuple(end for each in axis_objects(axes) for end in _limit(each, None))


@matlab_call("plt.xlim")
def xlim(*limits: Any) -> tuple[float, float]:
    """Set the limits of x. It returns them, with the low end first.

    Args:
        limits: The low end and the high end, or `"auto"` or `"manual"`. An infinite end is that of
            the data. With none, nothing changes.

    Example:
        xlim([0, 200])
    """
    return _limit(current_axes().xaxis, limits[0] if len(limits) == 1 else limits or None)


@matlab_call("plt.ylim")
def ylim(*limits: Any) -> tuple[float, float]:
    """Set the limits of y. The low end comes first, and an image keeps its row 0 on top.

    Args:
        limits: As for `xlim`.

    Example:
        ylim([0, 9])
    """
    return _limit(current_axes().yaxis, limits[0] if len(limits) == 1 else limits or None)


@matlab_call("set_zlim of 3-D axes")
def zlim(*limits: Any) -> tuple[float, float]:
    """Set the limits of z, for `surf` and `mesh`.

    Args:
        limits: As for `xlim`.

    Example:
        zlim([-1, 1])
    """
    return _limit(_in_3d(current_axes()).zaxis, limits[0] if len(limits) == 1 else limits or None)


@matlab_call("plt.xticks")
def xticks(places: Any = None) -> Floats:
    """Choose where x has its ticks. The limits do not change. It returns the places.

    Args:
        places: A list, which may be empty, or `"auto"`. With none, nothing changes.

    Example:
        xticks([0, 50, 100])
    """
    return _ticks(current_axes().xaxis, places)


@matlab_call("plt.yticks")
def yticks(places: Any = None) -> Floats:
    """Choose where y has its ticks.

    Args:
        places: As for `xticks`.

    Example:
        yticks([])
    """
    return _ticks(current_axes().yaxis, places)


@matlab_call("view_init of 3-D axes")
def view(*direction: Any) -> tuple[float, float]:
    """Choose from where a surface is seen. It returns the azimuth and the elevation.

    Args:
        direction: The azimuth and the elevation in degrees; or a point `[x, y, z]` to look from;
            or 2 to look from above, or 3 for the usual view.

    Example:
        view(45, 30)
    """
    axes, numbers = current_axes(), numbers_in(direction, "the direction").ravel().tolist()
    if len(numbers) == 3:
        x, y, z = numbers
        numbers = np.degrees([math.atan2(x, -y), math.atan2(z, math.hypot(x, y))]).tolist()
    numbers = {(2,): [0, 90], (3,): USUAL_VIEW}.get(tuple(numbers), numbers)
    if len(numbers) not in (0, 2):
        raise OptionError(f"it takes an azimuth and an elevation, not {excerpt(direction)}")
    if not is_3d(axes) and numbers in ([], [0, 90]):
        return 0, 90
    solid = _in_3d(axes)
    if numbers:
        look_from(solid, *numbers)
    return solid.azim + 90, solid.elev


@matlab_call("plt.grid")
def grid(state: str | bool | None = None) -> None:
    """Show or hide the lines through the ticks.

    Args:
        state: `"on"`, `"off"` or `"minor"`. With none, it changes from on to off, or back.

    Example:
        grid("on")
    """
    axes = current_axes()
    if state is None:
        state = not (is_3d(axes) or axes.xaxis.majorTicks[0].gridline.get_visible())
    word = (
        ("off", "on")[state] if isinstance(state, bool) else word_of(state, ("on", "off", "minor"))
    )
    if word == "minor":
        axes.minorticks_on()
        axes.grid(visible=True, which="minor", linestyle=":")
    else:
        show_grid(axes, is_shown=word == "on")


@matlab_call("plt.legend")
def legend(*labels: Any, **properties: Any) -> Legend | None:
    """Name the curves of the current axes, in the order in which they were drawn.

    Args:
        labels: The names, one by one or in a list. A list of artists may come before them. With
            none, each curve's `label` is used. `"off"` removes the legend.
        properties: The keywords of `plt.legend`. `loc` also takes MATLAB's `"northwest"` and so on.

    Example:
        legend("healthy", "ill", loc="northwest")
    """
    axes, items = (
        current_axes(),
        [each for label in labels for each in np.ravel(np.array(label, object))],
    )
    if any(str(each).lower() in ("location", "orientation", "fontsize") for each in labels[:-1]):
        raise OptionError("it takes no name and value pairs")
    if items in (["off"], ["hide"], ["boxoff"]):
        if old := axes.get_legend():
            old.set_frame_on(False) if items == ["boxoff"] else old.remove()
        return axes.get_legend()
    place = properties.pop("loc", "northeast")
    properties["loc"] = _CORNERS.get(place.lower(), place) if isinstance(place, str) else place
    names = [str(each) for each in items if not isinstance(each, Artist) and items != ["show"]]
    named = {*axes.lines, *axes.patches, *(c for c in axes.collections if hasattr(c, "get_sizes"))}
    artists = [each for each in items if isinstance(each, Artist)]
    artists = artists or [each for each in axes.get_children() if each in named]
    own = [str(each.get_label()) for each in artists]
    names = names or [f"data{k}" if n.startswith("_") else n for k, n in enumerate(own, 1)]
    return axes.legend(artists[: len(names)], names[: len(artists)], **properties)


@matlab_call("plt.title")
def title(words: Any, **properties: Any) -> Text:
    """Write above the current axes.

    Args:
        words: A text, a number, or a list of lines.
        properties: Those of matplotlib's text, such as `fontsize` and `color`.

    Example:
        title(f"step {k}")
    """
    return current_axes().set_title(lines_of(words), **properties)


@matlab_call("plt.xlabel")
def xlabel(words: Any, **properties: Any) -> Text:
    """Write under the x axis.

    Args:
        words, properties: As for `title`.

    Example:
        xlabel("time")
    """
    return current_axes().set_xlabel(lines_of(words), **properties)


@matlab_call("plt.ylabel")
def ylabel(words: Any, **properties: Any) -> Text:
    """Write beside the y axis.

    Args:
        words, properties: As for `title`.

    Example:
        ylabel("population")
    """
    return current_axes().set_ylabel(lines_of(words), **properties)


@matlab_call("set_zlabel of 3-D axes")
def zlabel(words: Any, **properties: Any) -> Text:
    """Write beside the z axis. As in MATLAB, flat axes do not show it.

    Args:
        words, properties: As for `title`.

    Example:
        zlabel("height")
    """
    axes: Any = current_axes()
    label = axes.set_zlabel if is_3d(axes) else lambda text, **more: Text(text=text, **more)
    return label(lines_of(words), **properties)


def _obey(axes: Any, word: str) -> None:
    """Do what one word of `axis` says."""
    if word in ("tight", "image", "auto"):
        settings_of(axes).is_tight = word != "auto"
        for each in axis_objects(axes):
            is_fixed = word != "auto" and not getattr(axes, f"get_autoscale{each.axis_name}_on")()
            set_limits(each, -math.inf, math.inf, is_fixed=is_fixed)
        axes.set_adjustable("box")
    if word in ("equal", "image"):
        # Limits that follow the data grow to fill the axes. Limits that were set are kept.
        is_free = axes.get_autoscale_on() and not (settings_of(axes).is_tight or is_3d(axes))
        axes.set_box_aspect(None)
        axes.set_aspect("equal", adjustable="datalim" if is_free else "box")
    elif word in ("square", "normal"):
        axes.set_aspect("auto", adjustable="box")
        axes.set_box_aspect(None if word == "normal" else (1, 1, 1) if is_3d(axes) else 1)
    elif word == "manual":
        axes.set_autoscale_on(False)
    elif word in ("xy", "ij"):
        axes.yaxis.set_inverted(word == "ij")
    elif word == "off":
        axes.set_axis_off()
    elif word == "on":
        axes.set_axis_on()
        if not (is_3d(axes) or axes.get_frame_on()):  # `imshow` has hidden the ticks.
            axes.set_frame_on(True)
            _ticks(axes.xaxis, "auto")
            _ticks(axes.yaxis, "auto")


def _limit(axis: Any, limits: Any) -> tuple[float, float]:
    if isinstance(limits, str) and word_of(limits, ("auto", "manual")) == "auto":
        getattr(axis.axes, f"set_autoscale{axis.axis_name}_on")(True)
        fit(axis.axes)
    elif limits is not None:
        ends = _limit(axis, None) if isinstance(limits, str) else limits_in(limits)
        set_limits(axis, *ends)
        axis.axes.set_adjustable("box")
        if is_3d(axis.axes) and axis.axes.get_aspect() == "equal":
            axis.axes.set_aspect(
                "equal"
            )  # In 3-D axes it holds only for the limits of that moment.
    low, high = sorted(map(float, axis.get_view_interval()))
    return low, high


def _ticks(axis: Any, places: Any) -> Floats:
    if isinstance(places, str):
        word_of(places, ["auto"])
        axis.set_major_locator(AutoLocator())
    elif places is not None:
        numbers = numbers_in(places, "the ticks").ravel()
        axis.set_major_locator(FixedLocator(numbers.tolist()) if numbers.size else NullLocator())
    (low, high), ticks = _limit(axis, None), np.asarray(axis.get_majorticklocs(), float)
    return ticks[(low <= ticks) & (ticks <= high)]


def _in_3d(axes: Any) -> Any:
    if is_3d(axes):
        return axes
    if drawn_in(axes):
        raise OptionError("these axes hold a flat drawing, and only surf and mesh have a z axis")
    return replaced(axes)
