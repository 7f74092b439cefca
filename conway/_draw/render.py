"""Drawing a plan: a frame for each of its moments."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat, zip_longest

import numpy as np

from conway._arrays import Pixels
from conway._draw.auto_labels import AutoLabels
from conway._errors import concerning
from conway._frame import Frame
from conway._output.palettes import dissolved, on_one_palette
from conway._picture.colours import Palette
from conway._picture.far_view import Exposure
from conway._picture.layout import Layout
from conway._picture.overlays.axes import Axes
from conway._picture.overlays.caption import CaptionLine
from conway._picture.overlays.colour_bar import ColourBar
from conway._picture.overlays.graph import Curves, Graph
from conway._picture.overlays.labels import Label, Labels, Tag
from conway._picture.overlays.legend import Legend
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.overlays.shade import Shade
from conway._picture.painter import CellPainter, Detail
from conway._picture.shadings.activity import ByActivity
from conway._picture.shadings.numbers import OwnColours
from conway._picture.shadings.shading import Shading, Snapshot, Snapshots
from conway._picture.themes import palette_for
from conway._picture.view import View
from conway._plan.camera.survey import busy_cells
from conway._plan.colouring import Colouring
from conway._plan.curves import curves_of
from conway._plan.plan import Clip, LineupPlan, MoviePlan, Plan, TitlePlan, frames_of
from conway._plan.shots import Shot, caption_values
from conway._plan.timeline import Timeline
from conway._request.option_values import AUTO
from conway._source.activity import ActivityFinder
from conway._world.box import Box, slices


def frames(plan: Plan, first: int = 0) -> Iterator[Frame]:
    """Draw the frames of the plan one at a time, from the one with that number on."""
    last: Frame | None = None
    # An encoder takes frames of one kind only.
    is_rgb = any(isinstance(shot.colouring.shading, OwnColours) for shot in plan.shots)
    for index, (clip, dissolve) in enumerate(zip(plan.clips, plan.dissolves, strict=True)):
        skipped, first = first, max(first - frames_of(clip), 0)
        if skipped >= frames_of(clip):
            continue
        if skipped < dissolve and last is None:
            last = next(_frames_of(plan.clips[index - 1], frames_of(plan.clips[index - 1]) - 1))
        before = last
        for number, last in enumerate(_frames_of(clip, skipped), skipped):
            frame = last._replace(keeps_palette=last.keeps_palette and len(plan.clips) == 1)
            frame = Frame(frame.rgb(), caption=frame.caption) if is_rgb else frame
            share = (number + 1) / (dissolve + 1)
            yield dissolved(before, frame, share) if before and number < dissolve else frame


def _frames_of(clip: Clip, first: int) -> Iterator[Frame]:
    if isinstance(clip, TitlePlan):
        return repeat(clip.card.frame(), clip.frames - first)
    if isinstance(clip, LineupPlan):
        return _side_by_side(clip, first)
    return _MovieRenderer(clip).frames(first)


def _side_by_side(lineup: LineupPlan, first: int) -> Iterator[Frame]:
    """The frames of a line-up. A panel that has ended keeps its last frame."""
    backdrop = lineup.backdrop.frame()
    panels: Sequence[Frame] = [backdrop] * len(lineup.panels)
    films = (_frames_of(panel, min(first, frames_of(panel) - 1)) for panel in lineup.panels)
    for latest in zip_longest(*films):
        panels = [new or old for new, old in zip(latest, panels, strict=True)]
        placed = [*zip(panels, lineup.boxes, strict=True), *filter(None, [lineup.colour_bar])]
        palette, (canvas, *pictures) = on_one_palette([backdrop, *(each for each, _ in placed)])
        for (_, box), picture in zip(placed, pictures, strict=True):
            canvas[slices(box, Box(0, 0, 0, 0))] = picture[:, : box.cols]
        yield Frame(canvas, palette)


class Composer:
    def __init__(
        self,
        layout: Layout,
        palette: Palette,
        painter: CellPainter,
        overlays: Sequence[Overlay],
        caption: CaptionLine,
    ) -> None:
        self._layout, self._palette = layout, palette
        self._painter, self._overlays = painter, [*overlays, caption]
        self._caption = caption
        self._last_backdrop: tuple[View, Pixels] | None = None

    def frame(self, cells: Snapshot, other: Snapshot, fade: float, shown: Shown) -> Frame:
        """The frame of `cells`, with that share of the `other` that it fades to or from."""
        view, painted = shown.view, self._layout.painted
        canvas = self._painter.paint(cells, other, fade, self._layout.painted_view(view))
        if canvas.shape != (self._layout.height, self._layout.width):
            picture, canvas = canvas, self._backdrop(view).copy()
            canvas[slices(painted, Box(0, 0, *canvas.shape))] = picture
        for overlay in self._overlays if self._layout.covered else ():
            overlay.draw_under(canvas, view)
        for overlay in self._overlays:
            overlay.draw_over(canvas, shown)
        frame = Frame(canvas, self._palette.rgb, caption=self._caption.last_drawn)
        if not isinstance(shading := self._painter.shading, OwnColours):
            return frame
        place, versions = slices(painted, Box(0, 0, 0, 0)), []
        is_free = canvas[place] == self._palette.index(shading.accents[0])
        for each in [cells, other] if fade else [cells]:
            versions.append(Frame(rgb := frame.rgb()))
            shading.filled_in(rgb[place], is_free, each.world, self._layout.painted_view(view))
        filled = dissolved(versions[0], versions[1], fade) if fade else versions[0]
        return filled._replace(caption=frame.caption)

    def _backdrop(self, view: View) -> Pixels:
        if self._last_backdrop is None or self._last_backdrop[0] != view:
            canvas = np.zeros((self._layout.height, self._layout.width), np.uint8)
            for overlay in () if self._layout.covered else self._overlays:
                overlay.draw_under(canvas, view)
            self._last_backdrop = view, canvas
        return self._last_backdrop[1]


class _MovieRenderer:
    """Draws one movie. It keeps ages, brightness and labels from shot to shot, so nothing jumps."""

    def __init__(self, movie: MoviePlan) -> None:
        self._movie = movie
        self._glides = any(shot.camera.glides for shot in movie.shots)
        self._exposure = Exposure(float(movie.shots[0].timeline.options.fps))
        self._tags: dict[object, Tag] = {}
        self._auto_labels = AutoLabels()
        self._snapshots: Snapshots | None = None
        self._activity = ActivityFinder(movie.shots[0].timeline.source)
        self._curves: dict[object, Curves] = {}

    def frames(self, first: int) -> Iterator[Frame]:
        shots = self._movie.shots
        for shot in shots:
            with concerning(str(shot.timeline.place)):
                for frame in self._frames_of_shot(shot, first):
                    yield frame._replace(keeps_palette=len(shots) == 1)
            first = max(first - shot.timeline.frames, 0)
        shots[0].timeline.source.forget()

    def _frames_of_shot(self, shot: Shot, first: int) -> Iterator[Frame]:
        timeline, drawn = shot.timeline, None
        if first >= timeline.frames:
            return
        is_first = self._snapshots is None
        base = _base_of(shot)
        if self._snapshots is None or not self._snapshots.suit(base):
            begin = timeline.source.at(min(timeline.moment(first)[:2]), timeline.first)
            self._snapshots = Snapshots(timeline.source, base, begin, timeline.step)
        composer = self._composer(shot)
        for moment in map(timeline.moment, range(first, timeline.frames)):
            if moment != drawn:
                view, position = shot.camera.view(moment.time), timeline.position(moment.time)
                both = {each: self._snapshot(shot, each, view) for each in sorted({*moment[:2]})}
                cells, other = both[moment.generation], both[moment.other]
                shown = Shown(cells.world, view, position, is_first and drawn is None)
                frame, drawn = composer.frame(cells, other, moment.fade, shown), moment
            yield frame

    def _snapshot(self, shot: Shot, generation: int, view: View) -> Snapshot:
        assert self._snapshots is not None
        options, parts, activity = shot.timeline.options, shot.timeline.parts, None
        has_trail = view.scale >= 1 and isinstance(_base_of(shot), ByActivity)
        if options.style.ember:
            activity = self._activity.at(
                generation, options.settled, options.travel, view.box, has_trail=has_trail
            )
        snapshot = self._snapshots.at(generation, activity and activity.world)
        return snapshot._replace(parts=parts.at(generation) if parts else None, activity=activity)

    def _composer(self, shot: Shot) -> Composer:
        """What draws a shot: the painter of the cells, and every overlay that was asked for."""
        options, layout, colouring = shot.timeline.options, shot.layout, shot.colouring
        shading, key, scale = colouring
        has_grid = options.style.grid and bool(
            options.grid or not (scale or isinstance(shading, OwnColours))
        )
        theme = options.style._replace(
            dead=shading.dead, alive=shading.alive, grid=has_grid, caption=""
        )
        curves = self._curves_for(shot, colouring) if options.graph else None
        more = tuple(curves.colours(theme)) if curves and curves.own_colours else ()
        more += scale.colours if scale else ()
        has_labels = bool(options.labels or self._tags)
        palette = palette_for(
            theme, shading, more, counts=options.counts, has_labels=has_labels, glides=self._glides
        )
        (heading, heading_place), (caption, caption_place) = layout.texts
        function = options.caption if callable(options.caption) else None
        overlays: list[Overlay] = [CaptionLine(heading, heading_place, theme, palette)]
        if layout.covered:
            overlays.append(Shade(layout, theme.dead, palette))
        if theme.axes:  # A loop would jump if its ticks counted on.
            fixed = shot.camera.view(0) if options.loop else None
            overlays.append(Axes(layout, theme, palette, fixed))
        if scale and layout.has_colour_bar:
            overlays.append(ColourBar(layout.picture, layout.font, scale, theme, palette))
        if key:
            overlays.append(Legend(layout, key, theme, palette))
        if curves:
            overlays.append(Graph(layout, curves, theme, palette))
        if has_labels:
            busy, fps = busy_cells(shot.timeline), float(options.fps)
            labels = partial(self._labels, shot.timeline)
            overlays.append(Labels(labels, self._tags, busy, layout, theme, palette, fps))
        detail = Detail(options.counts, bool(options.grid), options.font, self._glides)
        painter = CellPainter(theme, shading, palette, detail, self._exposure)
        return Composer(
            layout,
            palette,
            painter,
            overlays,
            CaptionLine(
                caption,
                caption_place,
                theme,
                palette,
                function,
                partial(caption_values, shot.timeline),
            ),
        )

    def _labels(self, timeline: Timeline, shown: Shown) -> Iterator[Label]:
        """The labels of one frame. The label of a part is wherever the part is, if it lives."""
        for label in timeline.options.labels or ():
            if label == AUTO:
                yield from self._auto_labels(shown)
            elif not (label.part and timeline.parts):
                yield label
            else:
                cells = timeline.parts.at(shown.world.generation)
                if box := cells.bounds(timeline.parts.names.index(label.part)):
                    yield label._replace(box=box, key=label)

    def _curves_for(self, shot: Shot, colouring: Colouring) -> Curves:
        """The graph's curves. They are measured again only if a shot asks for other ones."""
        options = shot.timeline.options
        asked = (
            *options.value_names,
            *colouring.key,
            colouring.scale,
            id(options.graph),
            id(options.times),
        )
        if asked not in self._curves:
            timelines = [each.timeline for each in self._movie.shots]
            self._curves[asked] = curves_of(timelines, shot.timeline, colouring)
        return self._curves[asked]


def _base_of(shot: Shot) -> Shading:
    """The shading of the cells that are in no part."""
    return getattr(shot.colouring.shading, "base", shot.colouring.shading)
