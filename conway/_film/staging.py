"""Staging a shot: settling where the camera looks and where everything goes in the frame."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from conway._errors import note
from conway._film.camera import Camera, Track
from conway._film.framing import choose_track
from conway._film.options import Options
from conway._film.survey import Survey
from conway._film.timeline import Timeline, seamless, warm_up_flight
from conway._picture import counts
from conway._picture.axes import Axes
from conway._picture.caption import Caption, CaptionLine, caption_values
from conway._picture.composer import Composer
from conway._picture.graph import Graph
from conway._picture.history import memory
from conway._picture.layout import Contents, Layout, arrange, measure, shrunk
from conway._picture.legend import Legend
from conway._picture.overlay import Overlay
from conway._picture.painter import CellPainter
from conway._picture.text import note_unshowable
from conway._picture.themes import palette_for, with_states
from conway._rules.rule import Rule
from conway._world.box import grown


class Stage(NamedTuple):
    """All that is settled before the first frame is drawn."""

    timeline: Timeline
    camera: Camera
    size: tuple[int, int]
    composer_for: Callable[[Rule], Composer]
    """The colours depend on the rule's states, and a caller's own arrays may add to those."""


def stage(timeline: Timeline, options: Options, shrink: float) -> Stage:
    """Choose the camera's track, size the picture for it, and arrange the frame around that."""
    survey = Survey(timeline)
    remembered = memory(options.style.shading)
    track = choose_track(timeline, options, survey).moved(warm_up_flight(timeline, remembered))
    contents = _contents(track, timeline, options, survey)
    contents = shrunk(contents, shrink)
    sizes = measure(contents)
    scale = None if track.zooms and not contents.cell else sizes.scale
    camera = Camera(track, sizes.picture_width, sizes.picture_height, scale)
    if timeline.cycle:  # Only now is it known what can be seen, and so when the loop may begin.
        timeline = seamless(timeline, grown(camera.view(0).box, 1), remembered)
        survey = Survey(timeline)
        contents = contents._replace(caption=_caption(timeline, options, survey))
    layout = arrange(contents, sizes)

    if options.counts and camera.smallest_scale < counts.SMALLEST_CELL:
        note(
            f"cells under {counts.SMALLEST_CELL} pixels have no room for --counts; "
            "give a larger --cell or --resolution, or a smaller --camera box"
        )
    note_unshowable(options.style.caption, "the caption")
    composer_for = cache(partial(_composer, timeline, options, survey, camera, layout))
    return Stage(timeline, camera, (layout.width, layout.height), composer_for)


def _composer(
    timeline: Timeline, options: Options, survey: Survey, camera: Camera, layout: Layout, rule: Rule
) -> Composer:
    """What draws the frames: the painter of the cells, and every overlay that was asked for."""
    theme, first = with_states(options.style, rule), timeline.first
    palette = palette_for(theme, counts=options.counts)
    overlays: list[Overlay] = []
    if theme.axes:
        # A loop would jump if its ticks counted on.
        overlays.append(Axes(layout, theme, palette, camera.view(0) if timeline.cycle else None))
    if theme.caption:
        overlays.append(CaptionLine(layout.caption, layout.caption_top, theme, palette))
    if layout.legend.rows:
        overlays.append(Legend(layout, rule, theme, palette))
    if options.graph:
        generations = first.generation, timeline.generations[-1]
        overlays.append(Graph(layout, survey.populations, generations, theme, palette))
    painter = CellPainter(theme, palette, counts=options.counts, grid_forced=bool(options.grid))
    return Composer(layout, palette, painter, overlays)


def _contents(track: Track, timeline: Timeline, options: Options, survey: Survey) -> Contents:
    theme, follows = options.style, options.camera == "follow"
    fill = follows or (options.camera == "fit" and timeline.first.surface.is_open)
    seen = track.range
    if fill and (options.resolution or follows):
        seen = grown(seen, 2 * max(track.largest))
    ticks = (seen.top, seen.left, seen.top + seen.rows - 1, seen.left + seen.cols - 1)
    return Contents(
        *track.largest,
        options.resolution,
        options.cell,
        fill=fill,
        even=not theme.is_grey,
        caption=_caption(timeline, options, survey),
        longest_tick=max(map(str, ticks), key=len) if theme.axes else None,
        legend=options.counts and theme.shading == "changes",
        graph=options.graph,
    )


def _caption(timeline: Timeline, options: Options, survey: Survey) -> Caption:
    """The caption, with room for the longest numbers that it will hold."""
    text, first = options.style.caption, timeline.first
    peak = 0
    if "{population}" in text:
        can_survey = timeline.run.is_repeatable
        peak = int(survey.populations.max()) if can_survey else first.whole.rows * first.whole.cols
    last = 999 if timeline.is_open_ended else timeline.generations[-1]
    longest = max(first.generation, last, key=lambda number: len(str(number)))
    return Caption(text, caption_values(longest, peak, str(first.rule)), size=0)
