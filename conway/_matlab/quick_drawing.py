"""Drawing a figure again and again, with exactly the pixels of a full redraw.

matplotlib still goes through the whole figure for each frame. So new artists, removed ones and
data that was changed in place need no care. We only remember three costly results:

- the calls that drew the box of an axes and its ticks, for as long as these stay the same;
- the bitmaps of the letters of a text at one place;
- which cell of an image each pixel shows, in `quick_images.py`.

Two private names of matplotlib are used, and each is looked up with `getattr`. In a version that
lacks one, the frames are the same, and only come more slowly.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np
from matplotlib import rcParams, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure, FigureBase
from matplotlib.ft2font import FT2Font
from matplotlib.scale import ScaleBase
from matplotlib.text import Text
from matplotlib.transforms import Transform
from mpl_toolkits.mplot3d import axis3d

from conway._arrays import Pixels
from conway._matlab.quick_images import quick_images
from conway._world.box import Box, slices, union

_INNER_RENDERER, _ALIGNED_LABELS = "_renderer", "_align_label_groups"
"""The private names."""
_DRAWING = (
    "draw_path",
    "draw_markers",
    "draw_path_collection",
    "draw_text",
    "draw_tex",
    "draw_image",
)
_USUAL_AXES = XAxis, YAxis, axis3d.XAxis, axis3d.YAxis, axis3d.ZAxis
_PLAIN_TICKERS = {
    *(
        ticker.AutoLocator,
        ticker.MaxNLocator,
        ticker.FixedLocator,
        ticker.LogLocator,
        ticker.NullLocator,
    ),
    *(ticker.ScalarFormatter, ticker.LogFormatterSciNotation, ticker.NullFormatter),
}
_MOST_TEXTS = 1000

Tape = list[Callable[[], object]]
"""Calls that draw the same again."""


def pixels_of(figure: Figure) -> Pixels:
    """Draw the whole figure as RGBA. The next call writes over the answer."""
    width, height = (int(side + 1e-8) for side in figure.bbox.size)
    own_canvas = figure.canvas
    if isinstance(own_canvas, FigureCanvasAgg):
        width, height = own_canvas.get_width_height(physical=True)
    memory = _memory_of(figure)
    renderer = memory.renderer_for(width, height, figure.dpi)
    with ExitStack() as stack:
        if not isinstance(own_canvas, FigureCanvasAgg):  # It would measure text in another way.
            stack.callback(figure.set_canvas, own_canvas)
            FigureCanvasAgg(figure)
        for artist in _animated_in(figure):
            artist.set_animated(False)
            stack.callback(artist.set_animated, True)
        memory.axes = {
            axis: memory.axes.get(axis) or _AxisMemory(axis, renderer)
            for axes in figure.axes
            for axis in (axes.xaxis, axes.yaxis, getattr(axes, "zaxis", None))
            if type(axis) in _USUAL_AXES and axes.name in ("rectilinear", "3d")
        }
        replacements = [each for axis in memory.axes.values() for each in axis.replacements()]
        memory.boxes = {
            part: memory.boxes.get(part) or _BoxMemory(part, axes, renderer)
            for axes in figure.axes
            if axes.name == "rectilinear"
            for part in (axes.patch, *filter(_is_a_side, axes.spines.values()))
        }
        replacements += [(part, "draw", own.draw) for part, own in memory.boxes.items()]
        replacements += [each for axes in figure.axes for each in quick_images(axes)]
        if figure.get_agg_filter():  # The background must pass through the filter too.
            renderer.clear()
        else:
            memory.draw_background(figure)
            replacements.append((figure.patch, "draw", lambda _: None))
        stack.enter_context(_replaced(replacements))
        figure.draw(renderer)
    return np.asarray(renderer.buffer_rgba())


def _is_a_side(spine: Any) -> bool:
    """Whether it lies along its axes. One that stands at a value of the data may move with it."""
    is_straight = spine.spine_type in ("left", "right", "top", "bottom")
    return is_straight and spine.get_position()[0] == "outward"


def _animated_in(parent: Artist) -> Iterator[Artist]:
    for child in parent.get_children():
        if child.get_animated():
            yield child
        if isinstance(child, FigureBase | Axes):
            yield from _animated_in(child)


@contextmanager
def _replaced(replacements: list[tuple[Any, str, Any]]) -> Iterator[None]:
    """Give each object another attribute of that name, for the time of the block."""
    before = [vars(owner).get(name) for owner, name, _ in replacements]
    try:
        for owner, name, value in replacements:
            vars(owner)[name] = value
        yield
    finally:
        for (owner, name, _), old in zip(replacements, before, strict=True):
            vars(owner).pop(name, None)
            if old is not None:
                vars(owner)[name] = old


class _Renderer(RendererAgg):
    """Agg, which remembers the letters that it has drawn, and can put its calls on a tape."""

    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__(width, height, dpi)
        self._letters: dict[object, list[tuple[Any, ...]]] = {}
        self._has_filtered, self.is_filtering = False, 0

    def taped(self, draw: Callable[[], object], live: Artist | None) -> Tape | None:
        """Draw, and give the calls that did it. The `live` artist will draw itself each time."""
        tape, is_inside, self._has_filtered = Tape(), False, False

        def noted(method: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
            nonlocal is_inside
            if is_inside:  # The call that we are in is on the tape already.
                method(*arguments, **keywords)
                return
            tape.append(partial(method, *map(_frozen, arguments), **keywords))
            is_inside = True
            method(*arguments, **keywords)
            is_inside = False

        methods = [(self, name) for name in _DRAWING] + [(live, "draw")] * bool(live)
        with _replaced([(own, name, partial(noted, getattr(own, name))) for own, name in methods]):
            draw()
        return None if self._has_filtered else tape

    def start_filter(self) -> None:
        self._has_filtered, self.is_filtering = True, self.is_filtering + 1
        super().start_filter()

    def stop_filter(self, post_processing: Any) -> None:
        self.is_filtering -= 1
        super().stop_filter(post_processing)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        draw = partial(super().draw_text, gc, x, y, s, prop, angle, ismath, mtext)
        inner = getattr(self, _INNER_RENDERER, None)
        if not hasattr(inner, "draw_text_image"):
            draw()
            return
        shaping = hasattr(mtext, "get_language") and (
            mtext.get_language(),
            mtext.get_fontfeatures(),
        )
        key = x, y, s, hash(prop), angle, ismath, gc.get_antialiased(), shaping
        if key in self._letters:
            for arguments in self._letters[key]:
                inner.draw_text_image(*arguments, gc)  # type: ignore[union-attr]
            return
        with _replaced([(self, _INNER_RENDERER, watcher := _LetterWatcher(inner))]):
            draw()
        if len(self._letters) > _MOST_TEXTS:
            self._letters.clear()
        if watcher.letters and watcher.saw_only_letters:
            self._letters[key] = _joined(watcher.letters)


class _LetterWatcher:
    """Stands before Agg's inner renderer, and keeps the bitmaps that a text is drawn with."""

    def __init__(self, inner: Any) -> None:
        self._inner, self.letters, self.saw_only_letters = inner, list[tuple[Any, ...]](), True

    def draw_text_image(self, image: Any, *arguments: Any) -> None:
        bitmap = image.get_image() if isinstance(image, FT2Font) else image
        self.letters.append((np.array(bitmap), *arguments[:-1]))  # The last one holds the colour.
        self._inner.draw_text_image(image, *arguments)

    def __getattr__(self, name: str) -> Any:
        self.saw_only_letters = False
        return getattr(self._inner, name)


def _joined(letters: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """The bitmaps as one, which is quicker to draw. Letters that touch must stay apart."""
    if len(letters) < 2 or any(angle for *_, angle in letters):
        return letters
    boxes = [Box(y - len(bitmap), x, *bitmap.shape) for bitmap, x, y, _ in letters]
    whole = reduce(union, boxes)
    joined = np.zeros(whole[2:], np.uint8)
    for (bitmap, *_), box in zip(letters, boxes, strict=True):
        if (place := joined[slices(box, whole)])[bitmap > 0].any():
            return letters
        place += bitmap
    return [(joined, whole.left, whole.top + whole.rows, 0)]


def _frozen(argument: Any) -> Any:
    if isinstance(argument, Transform):
        return argument.frozen()
    return copy.copy(argument) if isinstance(argument, GraphicsContextBase) else argument


class _AxisMemory:
    """What one axis drew and how large it was. Both hold until something about it changes."""

    def __init__(self, axis: Any, renderer: _Renderer) -> None:
        self._axis, self._renderer, self._is_3d = axis, renderer, axis.axes.name == "3d"
        self._known: dict[object, Any] = {}
        self._ticks: object = None
        self._parts: object = None
        self._label: object = None
        self._checked_at: object = None

    def replacements(self) -> list[tuple[Any, str, Any]]:
        """The methods that stand in for those of the axis, during one frame."""
        axis, self._checked_at = self._axis, None
        groups = getattr(axis.axes.figure, _ALIGNED_LABELS, {}).get(axis.axis_name)
        # A label that is aligned with others depends on their ticks too.
        may_be_aligned = groups is None or len(groups.get_siblings(axis.axes)) > 1
        if may_be_aligned and axis.label.get_text() and not self._is_3d:
            self._parts = None
            return []
        names = ["draw", "draw_pane", "draw_grid"] if self._is_3d else ["draw"]
        drawing = [(axis, name, partial(self._draw, name)) for name in names]
        return [*drawing, (axis, "get_tightbbox", self._tight_box)]

    def _draw(self, name: str, renderer: Any) -> None:
        axis = self._axis
        draw = partial(getattr(type(axis), name), axis, renderer)
        if renderer is not self._renderer or renderer.is_filtering:
            draw()
        elif tape := self._checked().get(name):
            for call in tape:
                call()
        elif tape != []:
            # A label such as "nz = 36" changes in each frame, and the ticks need not follow it.
            self._learn(name, renderer.taped(draw, None if self._is_3d else axis.label))

    def _tight_box(self, *arguments: Any, **keywords: Any) -> Any:
        key = tuple(keywords.items())
        if key not in self._checked():
            self._learn(key, type(self._axis).get_tightbbox(self._axis, *arguments, **keywords))
        return self._known[key]

    def _learn(self, key: object, result: object) -> None:
        self._known[key] = result
        self._parts, self._label = self._state_of_parts(), _state_of(self._axis.label)

    def _checked(self) -> dict[object, Any]:
        """What we know, less all that is out of date."""
        axis, axes = self._axis, self._axis.axes
        place = axes.bbox.bounds, axes.viewLim.bounds, self._is_3d and axes.M.tobytes()
        if place != self._checked_at:  # A layout engine moves the axes within one frame.
            ticks = [place, self._is_3d and (axes.get_w_lims(), _plain_values(axes))]
            ticks += map(_state_of_ticker, (axis.major, axis.minor))
            if axis.get_scale() != "linear":
                low, high = axis.get_view_interval()
                ticks += axis.get_transform().transform(np.linspace(low, high, 4)).tolist()
            if _differ((ticks, self._state_of_parts()), (self._ticks, self._parts)):
                self._known = {}
            elif _differ(label := _state_of(axis.label), self._label):
                self._known = {
                    k: v for k, v in self._known.items() if k == "draw" and not self._is_3d
                }
                self._label = label
            self._ticks, self._checked_at = ticks, place
        return self._known

    def _state_of_parts(self) -> object:
        """The attributes of the axis and of all that it draws, except the text of its label."""
        axis = self._axis
        axis.stale = False
        # The scale is made anew in each pass of a loop, so `_checked` compares what it does.
        own = [each for each in vars(axis).values() if not isinstance(each, (ScaleBase, partial))]
        parts = [axis.line, axis.pane, axis.gridlines] if self._is_3d else []
        texts = [axis.offsetText]
        for tick in (*axis.majorTicks, *axis.minorTicks):
            parts += tick, tick.tick1line, tick.tick2line, tick.gridline
            texts += tick.label1, tick.label2
        settings = repr([each for each in own if isinstance(each, dict)])
        label = axis.label.get_position(), axis.label.get_transform(), axis.label
        shown = [_state_of(text) for text in texts if text.get_visible()]
        return own, settings, label, shown, [vars(part).copy() for part in parts]


class _BoxMemory:
    """What the background of an axes drew, or one side of its box."""

    def __init__(self, part: Any, axes: Axes, renderer: _Renderer) -> None:
        self._part, self._axes, self._renderer = part, axes, renderer
        self._tape: Tape | None = None
        self._state: object = None

    def draw(self, renderer: Any) -> None:
        part, place = self._part, (self._axes.bbox.bounds, self._axes.viewLim.bounds)
        vars(part).pop("draw")  # This method is new in each frame, and would count as a change.
        if renderer is not self._renderer or renderer.is_filtering:
            part.draw(renderer)
        elif self._tape is None or _differ((place, vars(part)), self._state):
            self._tape = renderer.taped(partial(part.draw, renderer), None)
            self._state = place, vars(part).copy()
        else:
            for call in self._tape:
                call()


def _state_of(text: Text) -> object:
    """The attributes of a text, with those of its font and its box, which change in place."""
    box = text.get_bbox_patch()
    return vars(text).copy(), hash(text.get_fontproperties()), box and vars(box).copy()


def _state_of_ticker(own: Any) -> object:
    """What decides the places and the texts of the ticks. Other classes may hide that."""
    pair = own.locator, own.formatter
    if not _PLAIN_TICKERS.issuperset(map(type, pair)):
        places = list(own.locator())
        return places, own.formatter.format_ticks(places), own.formatter.get_offset()
    values = (value for each in pair for value in (type(each), *vars(each).values()))
    return [list(each) if isinstance(each, np.ndarray | list) else each for each in values]


def _plain_values(artist: Artist) -> list[object]:
    artist.stale = False
    return [each for each in vars(artist).values() if isinstance(each, int | float | str)]


def _differ(state: object, other: object) -> bool:
    try:
        return state != other
    except ValueError:  # An array was replaced, and numpy will not say if the two are equal.
        return True


class _FigureMemory:
    def __init__(self) -> None:
        self._settings: object = None
        self.axes: dict[Any, _AxisMemory] = {}
        self.boxes: dict[Any, _BoxMemory] = {}

    def renderer_for(self, width: int, height: int, dpi: float) -> _Renderer:
        """The renderer of the last frame, if it will do. With a new one, all else is forgotten."""
        settings = width, height, dpi, list(dict.values(rcParams))
        if _differ(settings, self._settings):
            self._settings, self._renderer = settings, _Renderer(width, height, dpi)
            self.axes, self.boxes = {}, {}
            self._background: tuple[object, Any] = None, None
        return self._renderer

    def draw_background(self, figure: Figure) -> None:
        """Begin a frame. Copying the last background is quicker than filling it again."""
        renderer, (state, pixels) = self._renderer, self._background
        if _differ((figure.get_visible(), vars(figure.patch)), state):
            renderer.clear()
            if figure.get_visible():
                figure.patch.draw(renderer)
            state = figure.get_visible(), vars(figure.patch).copy()
            self._background = state, np.array(renderer.buffer_rgba())
        else:
            np.asarray(renderer.buffer_rgba())[:] = pixels


@lru_cache(maxsize=4)
def _memory_of(figure: Figure) -> _FigureMemory:
    return _FigureMemory()
