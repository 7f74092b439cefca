"""From the shots of one take to a clip: first the plan, then a frame for each moment."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from operator import attrgetter

import numpy as np

from conway._errors import concerning
from conway._film.auto_labels import Namer
from conway._film.camera.survey import busy_cells
from conway._film.clip import Clip
from conway._film.moments import moments
from conway._film.option_values import AUTO
from conway._film.options import Options
from conway._film.plan import Shot, Stage, stage
from conway._film.timeline import plan_timeline
from conway._frame import Frame
from conway._output.contact_sheet import evenly_spaced
from conway._picture.colours import Palette
from conway._picture.composer import Composer
from conway._picture.density import Exposure
from conway._picture.layout import Framework
from conway._picture.overlays.axes import Axes
from conway._picture.overlays.caption import CaptionLine
from conway._picture.overlays.graph import Graph
from conway._picture.overlays.labels import Label, Labels, Tag
from conway._picture.overlays.legend import Legend
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.painter import CellPainter, Detail
from conway._picture.shadings.shading import History
from conway._picture.themes import Theme, palette_for, with_states
from conway._rules.rule import Rule
from conway._world.run import Run


def shoot(shots: Sequence[Shot], framework: Framework) -> Clip:
    """Stage a take. Nothing is drawn until its frames are wanted."""
    is_directed = len(shots) > 1 or shots[0].timeline.options.is_directed
    framework = framework._replace(is_directed=framework.is_directed or is_directed)
    stages = stage(shots, framework)
    timelines = [each.shot.timeline for each in stages]
    last, layout = timelines[-1], stages[0].layout
    return Clip(
        last.options.fps,
        (layout.width, layout.height),
        None if last.is_open_ended else tuple(timeline.frames for timeline in timelines),
        partial(_frames, stages, is_directed=framework.is_directed),
        last.options.loop and len(shots) == 1,
        last.generations[-1],
        min(each.camera.smallest_scale for each in stages),
    )


def single_shot(run: Run, options: Options, shrink: float = 1) -> Clip:
    """The clip of a run under one set of options."""
    return shoot([Shot(plan_timeline(run, options))], Framework(shrink))


class _Crew:
    """What lasts from one shot of a take to the next, so that nothing jumps between them."""

    def __init__(self, stages: Sequence[Stage], *, is_directed: bool) -> None:
        self._stages, self._is_directed = stages, is_directed
        self._glides = any(each.camera.glides for each in stages)
        self._exposure = Exposure()
        self._tags: dict[object, Tag] = {}
        self._namer = Namer()
        self._history: History | None = None

    def history(self, staged: Stage) -> History:
        timeline = staged.shot.timeline
        shading = timeline.options.style.shading
        if self._history is None or self._history.shading != shading:
            self._history = History(timeline.run, shading, timeline.first, timeline.step)
        return self._history

    def composer(self, staged: Stage, rule: Rule) -> Composer:
        """What draws a shot: the painter of the cells, and every overlay that was asked for."""
        (timeline, *_), _, camera, layout = staged
        options = timeline.options
        theme = with_states(options.style, rule, keeps_alive=options.alive is not None)
        plain = theme._replace(caption="")  # Shots with the same colours share a palette.
        palette = palette_for(plain, counts=options.counts, is_directed=self._is_directed)
        overlays: list[Overlay] = []
        if theme.axes:  # A loop would jump if its ticks counted on.
            overlays.append(Axes(layout, theme, palette, camera.view(0) if options.loop else None))
        overlays += [
            CaptionLine(text, top, theme, palette) for text, top in layout.texts if text.text
        ]
        if options.counts and theme.shading == "changes":
            overlays.append(Legend(layout, rule, theme, palette))
        if options.graph:
            overlays.append(self._graph(staged, theme, palette))
        if options.labels or self._tags:
            busy, fps = busy_cells(timeline), float(options.fps)
            labels = partial(self._labels, options.labels or ())
            overlays.append(Labels(labels, self._tags, busy, layout, theme, palette, fps))
        detail = Detail(options.counts, bool(options.grid), options.font, self._glides)
        painter = CellPainter(theme, palette, detail, self._exposure)
        return Composer(layout, palette, painter, overlays)

    def _labels(self, given: Sequence[Label], shown: Shown) -> list[Label]:
        fixed = [label for label in given if label != AUTO]
        return fixed + self._namer(shown) if AUTO in given else fixed

    def _graph(self, staged: Stage, theme: Theme, palette: Palette) -> Graph:
        timelines = [each.shot.timeline for each in self._stages]
        populations = [count for each in self._stages for count in each.survey.populations]
        earlier = takewhile(lambda timeline: timeline is not staged.shot.timeline, timelines)
        boards = sum(timeline.length for timeline in earlier)
        generations = timelines[0].generations[0], timelines[-1].generations[-1]
        return Graph(staged.layout, populations, generations, boards, theme, palette)


def _frames(stages: Sequence[Stage], *, is_directed: bool) -> Iterator[Frame]:
    # Once glibc has seen a large block freed, it keeps freed memory for use again. Otherwise it
    # would hand back every frame's arrays to the system, and pay for fresh pages each time.
    np.empty(30 * 2**20, np.uint8)
    crew = _Crew(stages, is_directed=is_directed)
    keeps_palette = len(stages) == 1 and stages[0].shot.timeline.run.has_rule
    sequels = [*(each.shot.timeline.generations[0] for each in stages[1:]), None]
    for staged, sequel in zip(stages, sequels, strict=True):
        with concerning(staged.shot.place):
            for frame in _shot_frames(staged, crew, sequel, opens=staged is stages[0]):
                yield frame._replace(keeps_palette=keeps_palette)
    stages[0].shot.timeline.run.forget()


def _shot_frames(staged: Stage, crew: _Crew, sequel: int | None, *, opens: bool) -> Iterator[Frame]:
    timeline = staged.shot.timeline
    history, rule = crew.history(staged), timeline.first.rule
    composer = crew.composer(staged, rule)
    stills = evenly_spaced(timeline.length)
    is_labelled = "{generation}" in timeline.options.style.caption
    drawn = None
    for moment in moments(timeline, staged.camera, sequel):
        if moment != drawn:
            earlier, later = (history.at(each) for each in sorted(moment[:2]))
            cells, other = (
                (earlier, later) if moment.generation <= moment.other else (later, earlier)
            )
            richest = max(earlier.world.rule, later.world.rule, key=attrgetter("states"))
            if richest.states > rule.states:  # A caller's own arrays may add states.
                rule = richest
                composer = crew.composer(staged, rule)
            shown = Shown(cells.world, moment.view, moment.time, is_first=opens and drawn is None)
            frame, drawn = composer.frame(cells, other, moment.fade, shown), moment
        if moment.time in stills:
            stills.remove(int(moment.time))
            yield frame._replace(still="" if is_labelled else f"generation {moment.generation}")
        else:
            yield frame
