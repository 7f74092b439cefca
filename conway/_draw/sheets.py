"""What goes on a contact sheet: which frames, and the colour bar, key and graph that they share."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from conway._errors import OptionError
from conway._frame import Frame
from conway._output.contact_sheet import SheetPlan
from conway._picture.colours import Palette
from conway._picture.layout import legend_width
from conway._picture.overlays.colour_bar import lone_colour_bar
from conway._picture.overlays.graph import Graph
from conway._picture.overlays.legend import Legend
from conway._picture.text import Font
from conway._plan.cues import cues
from conway._plan.curves import curves_of
from conway._plan.plan import LineupPlan, Plan, TitlePlan
from conway._plan.shots import Shot
from conway._plan.timeline import Timeline
from conway._request.option_values import Panels
from conway._world.box import Box, bottom, right

_PANELS, _STORYBOARD_PANELS, _PANELS_FOR_A_SHOT = 12, 24, 3
_MOST_COMPARED = 100_000
"""In live cells."""


def plan_sheet(plan: Plan, panels: Panels | None) -> SheetPlan:
    """Evenly spaced generations of a single shot, or a storyboard with panels from each shot."""
    clip, (wanted, across, generations) = plan.clips[0], panels or Panels(0)
    frames = _frames_that_show(plan, generations) if generations else None
    if len(plan.clips) > 1 or len(clip.lengths) > 1:
        return SheetPlan(frames or _storyboard_frames(plan, wanted), across, is_storyboard=True)
    if isinstance(clip, TitlePlan):
        return SheetPlan({0})
    timeline = max((shot.timeline for shot in plan.shots), key=lambda each: each.frames)
    options = timeline.options
    if not frames:
        times = _evenly_spaced(range(timeline.length), wanted or _PANELS)
        frames = {options.held_frames + time for time in _with_every_phase(timeline, times)}
    if isinstance(clip, LineupPlan):
        heading, room, _, theme = clip.backdrop
        end = room.top * bool(heading.text)
        sheet = SheetPlan(frames, across, False, True, heading.text, (end, end), heading.font.file)
        if clip.scale and clip.colour_bar and len(frames) > 1:
            bar = partial(lone_colour_bar, clip.scale, theme)
            return sheet._replace(beside=bar, right=clip.colour_bar[1].left)
        return sheet
    caption = options.style.caption
    is_named = "{generation}" in caption or "{time}" in caption or callable(options.caption)
    if options.style.fills_frame:  # Its words are part of the picture, and cannot be cut off.
        return SheetPlan(frames, across, False, not is_named, font=options.font)
    texts = clip.shots[0].layout.texts
    title_end, caption_end = (bottom(place) * bool(text.text) for text, place in texts)
    ends = title_end, max(title_end, caption_end)
    sheet = SheetPlan(frames, across, False, not is_named, options.title or "", ends, options.font)
    return _sharing_explanations(sheet, clip.shots[0]) if len(frames) > 1 else sheet


def sheet_of_images(count: int, panels: Panels | None) -> SheetPlan:
    """The sheet for so many ready-made frames. Those that `panels` lists count from 0."""
    wanted, across, listed = panels or Panels(0)
    if listed and not 0 <= listed[0] <= listed[-1] < count:
        raise OptionError(f"panels may list only the frames 0 to {count - 1}")
    return SheetPlan(listed or _evenly_spaced(range(count), wanted or _PANELS), across)


def _with_every_phase(timeline: Timeline, times: set[int]) -> set[int]:
    """The times, moved a little where a panel would repeat another and a new phase is near.

    Evenly spaced panels may be whole periods apart, and then they miss phases of an oscillator.
    """
    if timeline.source.contents or timeline.first.population > _MOST_COMPARED:
        return times

    @cache
    def look(time: int) -> object:
        cells = timeline.source.at(timeline.generations[time], timeline.first).cells
        return cells.bounds, cells.fingerprint(is_thorough=cells.population <= _MOST_COMPARED)

    seen, chosen = set[object](), set[int]()
    for time, following in pairwise([*sorted(times), timeline.length]):
        near = range(time, min(following, time + len(times)))
        chosen.add(best := next((each for each in near if look(each) not in seen), time))
        seen.add(look(best))
    return chosen


def _storyboard_frames(plan: Plan, wanted: int | None) -> set[int]:
    """A few frames from each shot, but none from a dissolve."""
    shots, end = list[tuple[range, bool]](), 0
    for clip, dissolve in zip(plan.clips, plan.dissolves, strict=True):
        clean_from = end + dissolve
        for length, _ in clip.lengths:
            shots.append((range(max(end, clean_from), end + length), isinstance(clip, TitlePlan)))
            end += length
    if wanted:
        return _evenly_spaced([frame for frames, _ in shots for frame in frames], wanted)
    each = min(_PANELS_FOR_A_SHOT, _STORYBOARD_PANELS // len(shots))
    chosen: set[int] = set()
    for frames, is_card in shots:
        from_the_middle = is_card or each < 2
        chosen.update(
            frames[len(frames) // 2 :][:1] if from_the_middle else _evenly_spaced(frames, each)
        )
    return chosen


def _evenly_spaced(numbers: Sequence[int], most: int) -> set[int]:
    """Up to `most` of the numbers, from the first to the last."""
    places = np.linspace(0, len(numbers) - 1, min(most, len(numbers)))
    return {numbers[round(place)] for place in places}


def _frames_that_show(plan: Plan, generations: Sequence[int]) -> set[int]:
    """The first clean frame of each of these generations."""
    found: dict[int | None, int] = {}
    for number, cue in enumerate(cues(plan)):
        if cue.generation in generations and not cue.is_fading:
            found.setdefault(cue.generation, number)
    if missing := [each for each in generations if each not in found]:
        raise OptionError(
            f"--panels asks for generation {missing[0]}, which the film does not show; "
            "change -n, --start or --step so that it does"
        )
    return set(found.values())


def _sharing_explanations(sheet: SheetPlan, shot: Shot) -> SheetPlan:
    """The sheet with the colour bar, the key and the graph cut off each frame, and drawn once."""
    layout, scale = shot.layout, shot.colouring.scale
    if scale and layout.has_colour_bar:
        bar = partial(lone_colour_bar, scale, shot.timeline.options.style)
        sheet = sheet._replace(beside=bar, right=right(layout.picture) + layout.font.size)
    if layout.legend.rows or layout.graph.rows:
        sheet = sheet._replace(below=partial(_key_and_graph, shot), bottom=layout.legend.top)
    return sheet


def _key_and_graph(shot: Shot, font: Font, width: int) -> Frame:
    """A picture of that width, with the shot's key over its whole graph."""
    timeline, key, theme = shot.timeline, shot.colouring.key, shot.timeline.options.style
    curves = curves_of([timeline], timeline, shot.colouring) if timeline.options.graph else None
    rows = -(-legend_width([name for name, _ in key], font.at(font.size * 1.25)) // width)
    band = Box(0, 0, (2 * rows + bool(rows)) * font.size, width)
    graph = Box(band.rows, 0, max(10 * font.size, width // 7) if curves else 0, width)
    layout = shot.layout._replace(font=font, legend=band, legend_rows=rows, graph=graph)
    ramps = [(theme.background, colour) for colour in (curves.colours(theme) if curves else ())]
    exact = [theme.background, *(colour for _, colour in key), *(colour for _, colour in ramps)]
    palette = Palette(exact, ramps, (theme.background, theme.ink))
    canvas = np.zeros((band.rows + graph.rows, width), np.uint8)
    if key:
        Legend(layout, key, theme, palette).draw_under(canvas)
    if curves:
        whole = Graph(layout, curves, theme, palette)
        whole.draw_under(canvas)
        whole.draw_curves(canvas, timeline.end)
    return Frame(canvas, palette.rgb)
