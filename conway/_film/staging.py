"""Settling the camera, the layout and the overlays, which depend on each other and on the run."""

from collections.abc import Callable
from functools import cache

from conway._errors import excerpt, note
from conway._film.camera import Camera, Track
from conway._film.framing import choose_track
from conway._film.options import Look, Pace
from conway._film.survey import Survey, take_survey
from conway._film.timeline import Timeline, seamless
from conway._picture import counts
from conway._picture.caption import Caption
from conway._picture.composer import Composer, Overlays, caption_values
from conway._picture.graph import Graph
from conway._picture.history import memory
from conway._picture.layout import Layout, Wishes, lay_out
from conway._picture.painter import CellPainter
from conway._picture.text import missing_letters
from conway._picture.themes import palette_for
from conway._world.box import Box, grown


def stage(timeline: Timeline, pace: Pace, look: Look, *, quiet: bool) -> tuple[Timeline, Composer]:
    """A loop may have to begin later, so the timeline comes back too."""
    survey = _lazy_survey(timeline, quiet)
    track = choose_track(look.camera, timeline, pace, survey)
    layout = lay_out(_wishes(track, timeline, look, survey))
    if timeline.cycle:
        rows, cols = (axis.span() for axis in _camera(track, layout, look).view(0))
        visible = grown(Box(rows[0], cols[0], rows[1], cols[1]), 1)
        later = seamless(timeline, visible, memory(look.theme.shading))
        track = track.moved(_travel(timeline, later))
        timeline, survey = later, _lazy_survey(later, quiet)
        layout = lay_out(_wishes(track, timeline, look, survey))

    camera, theme, first = _camera(track, layout, look), look.theme, timeline.first
    if look.counts and camera.smallest_scale < counts.SMALLEST_CELL:
        note(
            f"cells under {counts.SMALLEST_CELL} pixels have no room for --counts; "
            "give a larger --cell or --resolution, or a smaller --camera box"
        )
    if missing := missing_letters(theme.caption):
        note(f"the caption's font has no letter for {excerpt(missing)}")
    palette = palette_for(theme, counts=look.counts)
    board = timeline.bounded_box
    painter = CellPainter(theme, palette, board, counts=look.counts, grid_forced=look.grid_forced)
    generations = first.generation, timeline.last_generation
    overlays = Overlays(
        Graph(layout.graph, layout.type_size, survey().populations, generations)
        if look.graph
        else None,
        first.rule if layout.legend.rows else None,
        fixed_ticks=timeline.cycle is not None,
    )
    return timeline, Composer(theme, palette, layout, camera, painter, overlays)


def _lazy_survey(timeline: Timeline, quiet: bool) -> Callable[[], Survey]:
    """A bounded board under a still camera needs none, and so is simulated only once."""
    return cache(lambda: take_survey(timeline, quiet=quiet))


def _travel(earlier: Timeline, later: Timeline) -> tuple[int, int]:
    before, after = earlier.first.bounds, later.first.bounds
    if earlier.cycle and earlier.cycle.shift and before and after:
        return after.top - before.top, after.left - before.left
    return 0, 0


def _wishes(track: Track, timeline: Timeline, look: Look, survey: Callable[[], Survey]) -> Wishes:
    theme, first = look.theme, timeline.first
    fill = look.camera == "follow" or (look.camera == "fit" and first.surface.is_open)
    peak = int(survey().populations.max()) if "{population}" in theme.caption else 0
    last = max(first.generation, timeline.last_generation, key=lambda number: len(str(number)))
    seen = track.range
    if fill and (look.resolution or look.camera == "follow"):
        seen = grown(seen, 2 * max(track.largest))
    ticks = (seen.top, seen.left, seen.top + seen.rows - 1, seen.left + seen.cols - 1)
    return Wishes(
        *track.largest,
        look.resolution,
        look.cell,
        fill=fill,
        even=not theme.is_grey,
        caption=Caption(theme.caption, caption_values(last, peak, str(first.rule)), size=0),
        longest_tick=max(map(str, ticks), key=len) if theme.axes else None,
        legend=look.counts and theme.shading == "changes",
        graph=look.graph,
    )


def _camera(track: Track, layout: Layout, look: Look) -> Camera:
    zooms = track.zooms and not look.cell
    return Camera(track, layout.picture.cols, layout.picture.rows, None if zooms else layout.scale)
