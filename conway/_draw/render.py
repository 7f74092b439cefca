"""Drawing a plan: a frame for each of its moments."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat, zip_longest
from operator import attrgetter

from conway._draw.auto_labels import AutoLabels
from conway._errors import concerning
from conway._frame import Frame
from conway._output.palettes import dissolved, on_one_palette
from conway._picture.composer import Composer
from conway._picture.far_view import Exposure
from conway._picture.overlays.axes import Axes
from conway._picture.overlays.caption import CaptionLine
from conway._picture.overlays.colour_bar import ColourBar
from conway._picture.overlays.graph import Curves, Graph
from conway._picture.overlays.labels import Label, Labels, Tag
from conway._picture.overlays.legend import Legend
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.painter import CellPainter, Detail
from conway._picture.shadings.shading import Snapshot, Snapshots
from conway._picture.themes import palette_for
from conway._plan.camera.survey import busy_cells
from conway._plan.colouring import Colouring, choose_colouring, require_whole_numbers, values_in
from conway._plan.curves import curves_of
from conway._plan.moments import moments
from conway._plan.notes import note_what_a_generator_lacked
from conway._plan.plan import Clip, LineupPlan, MoviePlan, Plan, TitlePlan
from conway._plan.shots import Shot
from conway._plan.timeline import Timeline
from conway._request.option_values import AUTO
from conway._rules.rule import Rule
from conway._world.box import Box, slices


def frames(plan: Plan) -> Iterator[Frame]:
    """Draw the frames of the plan, one at a time."""
    last: Frame | None = None
    for clip, dissolve in zip(plan.clips, plan.dissolves, strict=True):
        before = last
        for number, last in enumerate(_frames_of(clip)):
            frame = last._replace(keeps_palette=last.keeps_palette and len(plan.clips) == 1)
            share = (number + 1) / (dissolve + 1)
            yield dissolved(before, frame, share) if before and number < dissolve else frame


def _frames_of(clip: Clip) -> Iterator[Frame]:
    if isinstance(clip, TitlePlan):
        return repeat(clip.card.frame(), clip.frames)
    return _side_by_side(clip) if isinstance(clip, LineupPlan) else _MovieRenderer(clip).frames()


def _side_by_side(lineup: LineupPlan) -> Iterator[Frame]:
    """The frames of a line-up. A panel that has ended keeps its last frame."""
    backdrop = lineup.backdrop.frame()
    panels: Sequence[Frame] = [backdrop] * len(lineup.panels)
    for latest in zip_longest(*map(_frames_of, lineup.panels)):
        panels = [new or old for new, old in zip(latest, panels, strict=True)]
        palette, (canvas, *pictures) = on_one_palette([backdrop, *panels])
        for box, picture in zip(lineup.boxes, pictures, strict=True):
            canvas[slices(box, Box(0, 0, *canvas.shape))] = picture
        yield Frame(canvas, palette)


class _MovieRenderer:
    """Draws one movie. It keeps ages, brightness and labels from shot to shot, so nothing jumps."""

    def __init__(self, movie: MoviePlan) -> None:
        self._movie = movie
        self._glides = any(shot.camera.glides for shot in movie.shots)
        self._exposure = Exposure(float(movie.shots[0].timeline.options.fps))
        self._tags: dict[object, Tag] = {}
        self._auto_labels = AutoLabels()
        self._snapshots: Snapshots | None = None
        self._curves: dict[object, Curves] = {}

    def frames(self) -> Iterator[Frame]:
        run = self._movie.shots[0].timeline.run
        keeps_palette = len(self._movie.shots) == 1 and run.has_rule
        for shot in self._movie.shots:
            with concerning(str(shot.timeline.place)):
                for frame in self._frames_of_shot(shot):
                    yield frame._replace(keeps_palette=keeps_palette)
        run.forget()

    def _frames_of_shot(self, shot: Shot) -> Iterator[Frame]:
        timeline, colouring = shot.timeline, shot.colouring
        base = getattr(colouring.shading, "base", colouring.shading)  # Parts need no layers.
        if self._snapshots is None or not self._snapshots.suit(base):
            self._snapshots = Snapshots(timeline.run, base, timeline.first, timeline.step)
        composer, drawn = self._composer(shot, colouring), None
        rule, values = timeline.first.rule, None
        for moment in moments(timeline, shot.next_generation):
            if moment != drawn:
                both = {each: self._snapshot(timeline, each) for each in sorted(moment[:2])}
                cells, other = both[moment.generation], both[moment.other]
                # A user's own arrays may bring new states and values at any time.
                richest = max(rule, cells.world.rule, other.world.rule, key=attrgetter("states"))
                if (richest, latest := values_in(timeline.run)) != (rule, values):
                    rule, values = richest, latest
                    if (new := self._coloured_anew(shot, rule, max(both))) != colouring:
                        colouring, composer = new, self._composer(shot, new)
                view, position = shot.camera.view(moment.time), timeline.position(moment.time)
                is_first = drawn is None and shot is self._movie.shots[0]
                shown = Shown(cells.world, view, position, is_first)
                frame, drawn = composer.frame(cells, other, moment.fade, shown), moment
            yield frame
        note_what_a_generator_lacked(shot, moment.time)

    def _snapshot(self, timeline: Timeline, generation: int) -> Snapshot:
        assert self._snapshots is not None
        parts = timeline.parts.at(generation) if timeline.parts else None
        return self._snapshots.at(generation)._replace(parts=parts)

    def _coloured_anew(self, shot: Shot, rule: Rule, generation: int) -> Colouring:
        if shot.colouring.scale:  # The limits of a colour map stay fixed.
            return shot.colouring
        require_whole_numbers(shot.timeline.run, generation)
        return choose_colouring(shot.timeline, rule)

    def _composer(self, shot: Shot, colouring: Colouring) -> Composer:
        """What draws a shot: the painter of the cells, and every overlay that was asked for."""
        options, layout, (shading, key, scale) = shot.timeline.options, shot.layout, colouring
        has_grid = options.style.grid and bool(options.grid or not scale)
        theme = options.style._replace(
            dead=shading.dead, alive=shading.alive, grid=has_grid, caption=""
        )
        curves = self._curves_for(shot, colouring) if options.graph else None
        more = tuple(curves.colours(theme)) if curves and curves.own_colours else ()
        more += scale.colours if scale else ()
        palette = palette_for(
            theme, shading, more, counts=options.counts, is_directed=self._movie.is_directed
        )
        (heading, heading_top), (caption, caption_top) = layout.texts
        function = options.caption if callable(options.caption) else None
        overlays: list[Overlay] = [CaptionLine(heading, heading_top, theme, palette)]
        if theme.axes:  # A loop would jump if its ticks counted on.
            fixed = shot.camera.view(0) if options.loop else None
            overlays.append(Axes(layout, theme, palette, fixed))
        if theme.axes and scale:
            overlays.append(ColourBar(layout, scale, theme, palette))
        if key:
            overlays.append(Legend(layout, key, theme, palette))
        if curves:
            overlays.append(Graph(layout, curves, theme, palette))
        if options.labels or self._tags:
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
            CaptionLine(caption, caption_top, theme, palette, function),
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
        asked = *shot.timeline.options.value_names, *colouring.key, colouring.scale
        if asked not in self._curves:
            timelines = [each.timeline for each in self._movie.shots]
            self._curves[asked] = curves_of(timelines, shot.timeline, colouring)
        return self._curves[asked]
