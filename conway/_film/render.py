"""Drawing a plan: a frame for each of its moments."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import repeat, zip_longest
from operator import attrgetter

from conway._errors import concerning, note
from conway._film.auto_labels import AutoLabels
from conway._film.camera.survey import busy_cells
from conway._film.moments import moments
from conway._film.option_values import AUTO
from conway._film.plan import LineupPlan, MoviePlan, Part, Plan, TitlePlan
from conway._film.shots import Shot
from conway._frame import Frame
from conway._output.palettes import dissolved, on_one_palette
from conway._picture.colours import Palette
from conway._picture.composer import Composer
from conway._picture.density import Exposure
from conway._picture.overlays.axes import Axes
from conway._picture.overlays.caption import CaptionLine
from conway._picture.overlays.graph import Graph
from conway._picture.overlays.labels import Label, Labels, Tag
from conway._picture.overlays.legend import Legend
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.painter import CellPainter, Detail
from conway._picture.shadings.shading import Snapshots
from conway._picture.themes import Theme, palette_for, shading_of
from conway._rules.rule import Rule
from conway._world.box import Box, slices


def frames(plan: Plan) -> Iterator[Frame]:
    """Draw the frames of the plan, one at a time."""
    last: Frame | None = None
    for part, dissolve in zip(plan.parts, plan.dissolves, strict=True):
        before = last
        for number, last in enumerate(_frames_of(part)):
            frame = last._replace(keeps_palette=last.keeps_palette and len(plan.parts) == 1)
            share = (number + 1) / (dissolve + 1)
            yield dissolved(before, frame, share) if before and number < dissolve else frame


def _frames_of(part: Part) -> Iterator[Frame]:
    if isinstance(part, TitlePlan):
        return repeat(part.card.frame(), part.frames)
    return _side_by_side(part) if isinstance(part, LineupPlan) else _MovieRenderer(part).frames()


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
        self._exposure = Exposure()
        self._tags: dict[object, Tag] = {}
        self._auto_labels = AutoLabels()
        self._snapshots: Snapshots | None = None
        self._time_before = 0
        """How much time the earlier shots had."""

    def frames(self) -> Iterator[Frame]:
        run = self._movie.shots[0].timeline.run
        keeps_palette = len(self._movie.shots) == 1 and run.has_rule
        for shot in self._movie.shots:
            with concerning(str(shot.timeline.place)):
                for frame in self._frames_of_shot(shot):
                    yield frame._replace(keeps_palette=keeps_palette)
            self._time_before += shot.timeline.length
        run.forget()

    def _frames_of_shot(self, shot: Shot) -> Iterator[Frame]:
        timeline, rule = shot.timeline, shot.timeline.first.rule
        shading = shading_of(timeline.options.style, rule)
        if self._snapshots is None or type(self._snapshots.shading) is not type(shading):
            self._snapshots = Snapshots(timeline.run, shading, timeline.first, timeline.step)
        composer, drawn = self._composer(shot, rule), None
        for moment in moments(timeline, shot.next_generation):
            if moment != drawn:
                both = {each: self._snapshots.at(each) for each in sorted(moment[:2])}
                cells, other = both[moment.generation], both[moment.other]
                richest = max(cells.world.rule, other.world.rule, key=attrgetter("states"))
                if richest.states > rule.states:  # A user's own arrays may add states.
                    rule, composer = richest, self._composer(shot, richest)
                is_first = drawn is None and not self._time_before
                shown = Shown(cells.world, shot.camera.view(moment.time), moment.time, is_first)
                frame, drawn = composer.frame(cells, other, moment.fade, shown), moment
            yield frame
        if timeline.ramp and moment.time < timeline.length - 1:
            note("the generator has run out of arrays, so the shot ends there")

    def _composer(self, shot: Shot, rule: Rule) -> Composer:
        """What draws a shot: the painter of the cells, and every overlay that was asked for."""
        options, layout = shot.timeline.options, shot.layout
        shading = shading_of(options.style, rule, keeps_alive=options.alive is not None)
        theme = options.style._replace(alive=shading.alive, caption="")
        is_directed = self._movie.is_directed
        palette = palette_for(theme, shading, counts=options.counts, is_directed=is_directed)
        overlays: list[Overlay] = []
        if theme.axes:  # A loop would jump if its ticks counted on.
            fixed = shot.camera.view(0) if options.loop else None
            overlays.append(Axes(layout, theme, palette, fixed))
        overlays += [
            CaptionLine(text, top, theme, palette) for text, top in layout.texts if text.text
        ]
        if options.counts and (key := shading.key(rule)):
            overlays.append(Legend(layout, key, theme, palette))
        if options.graph:
            overlays.append(self._graph(shot, theme, palette))
        if options.labels or self._tags:
            busy, fps = busy_cells(shot.timeline), float(options.fps)
            labels = partial(self._labels, options.labels or ())
            overlays.append(Labels(labels, self._tags, busy, layout, theme, palette, fps))
        detail = Detail(options.counts, bool(options.grid), options.font, self._glides)
        painter = CellPainter(theme, shading, palette, detail, self._exposure)
        return Composer(layout, palette, painter, overlays)

    def _labels(self, given: Sequence[Label], shown: Shown) -> list[Label]:
        fixed = [label for label in given if label != AUTO]
        return fixed + self._auto_labels(shown) if AUTO in given else fixed

    def _graph(self, shot: Shot, theme: Theme, palette: Palette) -> Graph:
        shots = self._movie.shots
        generations = shots[0].timeline.start, shots[-1].timeline.end
        return Graph(shot.layout, self._populations, generations, self._time_before, theme, palette)

    @cached_property
    def _populations(self) -> list[int]:
        return [count for shot in self._movie.shots for count in shot.survey.populations]
