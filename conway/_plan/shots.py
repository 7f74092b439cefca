"""Planning the shots of one movie: their timelines, their cameras and the layout of the frame."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._analysis.fate import DEFAULT_LIMIT
from conway._analysis.periodic_groups import reach_of, time_to_part
from conway._errors import OptionError, concerning
from conway._picture.layout import (
    CORNERS,
    DEFAULT_SIZE,
    Corner,
    Decorations,
    Layout,
    PictureNeeds,
    SizeLimits,
    Sizes,
    arrange,
    measure,
)
from conway._picture.view import View
from conway._plan.camera.choose import choose_camera, plain_route, stays
from conway._plan.camera.kinds import Camera
from conway._plan.camera.route import Route
from conway._plan.camera.survey import Survey
from conway._plan.colouring import Colouring, choose_colouring
from conway._plan.parts import parts_of
from conway._plan.timeline import Timeline, plan_timeline
from conway._request.option_values import AUTO, FIT, Change, Follow, is_boxes
from conway._request.options import Options
from conway._request.recipe import Given, MovieRecipe, continued, with_defaults
from conway._rules.life_like import CONWAY
from conway._source.activity import ActivityFinder
from conway._source.source import Generation
from conway._world.box import Box, bottom, grown, in_blocks, moved, right, union
from conway._world.world import World

_CORNER_SAMPLES, _MOST_SAMPLED_CELLS = 12, 100_000
_ACTION_WEIGHT = 20
"""To hide an active cell is so many times as bad as to hide a settled one."""


class Shot(NamedTuple):
    """All that is decided about a shot before its first frame is drawn."""

    timeline: Timeline
    survey: Survey
    camera: Camera
    layout: Layout
    colouring: Colouring


def plan_timelines(movie: MovieRecipe, defaults: Given) -> list[Timeline]:
    """Check the options of each shot, and find which generations it shows. This is quick."""
    source, timelines = movie.open_source(), list[Timeline]()
    given: Given = {}
    for own, place, _ in movie.shots:
        with concerning(str(place)):
            given = continued(own, given, defaults) if timelines else with_defaults(own, defaults)
            options, keeps_camera = Options(**given), bool(timelines) and "camera" not in given
            if options.travel and not (keeps_camera or is_boxes(options.camera)):
                raise OptionError("--travel moves the camera's boxes, so it needs a --camera box")
            timeline = plan_timeline(source, options, timelines[-1].handover if timelines else None)
            _require_possible(timeline)
            parts = parts_of(timeline, own, timelines[-1].parts if timelines else None)
        timelines.append(replace(timeline, keeps_camera=keeps_camera, place=place, parts=parts))
    for number, (timeline, later) in enumerate(pairwise(timelines)):
        # A shot fades into the next one, unless it must end on its own last generation.
        if not (timeline.options.ends_exactly or timeline.cycle):
            timelines[number] = replace(timeline, following=later.start)
    return timelines


def _require_possible(timeline: Timeline) -> None:
    """Refuse a shot that is too long, or that asks for something which its source lacks."""
    source, options = timeline.source, timeline.options
    _limits.check_frame_count(timeline.frames)
    elapsed = timeline.end - source.start
    if any(abs(speed) * max(elapsed, 1) > _limits.POSITION for speed in options.travel or ()):
        raise OptionError("--travel would take the camera past the position limit, 2^60 cells")
    if options.style.shading.needs_every_generation and elapsed > _limits.FRAMES:
        raise OptionError(
            f"the history theme looks at every generation, so at {_limits.FRAMES:,} at most"
        )
    if "{rule}" in options.style.caption and not source.rule:
        source.run_for("{rule} in a caption")
    for name, values in options.graph.items() if isinstance(options.graph, Mapping) else ():
        timeline.series(values, f"the curve {name}")
    is_life = source.contents.are_cells if source.contents else source.rule == CONWAY
    if AUTO in (options.labels or ()) and not is_life:
        other = source.rule or "arrays with other values than 0 and 1"
        raise OptionError(f"--label auto knows the objects of B3/S23 only, not of {other}")


def plan_shots(surveys: Sequence[Survey], limits: SizeLimits) -> list[Shot]:
    """Size the picture to suit the first view, and then give each shot its camera and layout."""
    timelines = [survey.timeline for survey in surveys]
    if timelines[-1].end > timelines[-1].start:  # Each step of a film alone would look possible.
        with concerning(str(timelines[-1].place)):
            timelines[-1].source.require_reachable(timelines[-1].end)
    with concerning(str(timelines[0].place)):
        route = plain_route(surveys, 0)
    needs = _picture_needs(timelines, route, limits)
    colourings, decorations = zip(
        *(_looks(survey, route, needs, limits) for survey in surveys), strict=True
    )
    sizes = measure(needs, decorations, limits)
    size = sizes.picture_width, sizes.picture_height

    shots, corner = list[Shot](), CORNERS[0]
    for number, (survey, around) in enumerate(zip(surveys, decorations, strict=True)):
        before = (shots[-1].timeline, shots[-1].camera) if shots else None
        with concerning(around.place):
            route = plain_route(surveys, number) if shots else route
            scale = sizes.scale if route and not shots else None
            camera = choose_camera(survey, route, size, before, scale)
            if survey.timeline.cycle and len(surveys) == 1:
                later, shift = _made_seamless(survey.timeline, grown(camera.view(0).box, 1))
                survey, route = Survey(later), route and route.moved(*shift)
                camera = choose_camera(survey, route, size, None, scale)
                around = around._replace(widest=_widest_values(survey))
            layout = arrange(around, sizes)
            if layout.covered:
                corner = _quietest_corner(around, sizes, survey.timeline, camera, corner)
                layout = arrange(around, sizes, corner)
            shots.append(Shot(survey.timeline, survey, camera, layout, colourings[number]))
    return shots


def _quietest_corner(
    around: Decorations, sizes: Sizes, timeline: Timeline, camera: Camera, last: Corner
) -> Corner:
    """The corner in which the words hide the least. They move only for a clear gain."""
    times = np.unique(np.linspace(0, timeline.length - 1, _CORNER_SAMPLES).astype(int)).tolist()
    if timeline.first.population > _MOST_SAMPLED_CELLS:
        times = times[:1]
    layouts, costs = {each: arrange(around, sizes, each) for each in CORNERS}, Counter[Corner]()
    finder, options = ActivityFinder(timeline.source), timeline.options
    for time in times:
        view = camera.view(time)
        world, active, _ = finder.at(
            timeline.generations[time], options.settled, options.travel, view.box, has_trail=False
        )
        for corner, layout in layouts.items():
            for box in layout.covered:
                place = moved(box, -layout.picture.top, -layout.picture.left)
                under = View(
                    view.rows.part(place.top, bottom(place)),
                    view.cols.part(place.left, right(place)),
                )
                level = max(math.ceil(math.log2(layout.font.size / view.scale)), 0)
                for cells, weight in (world.cells, 1), (active, _ACTION_WEIGHT):
                    blocks = cells.tally(level, in_blocks(under.box, level))
                    costs[corner] += weight * int(np.count_nonzero(blocks))
    price = _ACTION_WEIGHT * len(times) // 2
    return min(CORNERS, key=lambda each: costs[each] if each == last else 3 * costs[each] + price)


def _made_seamless(loop: Timeline, visible: Box) -> tuple[Timeline, tuple[int, int]]:
    """Put off a loop until its last frame leads into its first. Also say how far the pattern goes.

    The cells repeat from the start, but the picture may not. Ages and trails need time to build
    up, and the far end of a gun's stream must first leave the view, which is `visible` at first.
    """
    fate = loop.cycle
    assert fate is not None
    assert fate.age is not None
    assert fate.period is not None
    lap = loop.end + loop.step - loop.start
    delay = _rounded_up(loop.looks_back, lap)
    if emitter := fate.emitter:
        # This is the view as it will be at the age that the emitter describes.
        velocity, ahead = emitter.lap.velocity, fate.emitter_age - fate.age
        later = grown(moved(visible, *(int(speed * ahead) for speed in velocity)), any(velocity))
        view = reach_of(later, velocity)
        wait = max(time_to_part(each.reach, view) or 0 for each in emitter.ends + emitter.strays)
        delay += _rounded_up(ahead + emitter.lap.generations + wait, fate.period)
    down, across = (delay // fate.period * cells for cells in fate.shift or (0, 0))
    return loop.later_by(delay), (down, across)


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def _picture_needs(
    timelines: Sequence[Timeline], route: Route | None, limits: SizeLimits
) -> PictureNeeds:
    options = timelines[0].options
    roams = route is None or not all(map(stays, timelines[1:]))
    # Words over the picture need the room of a whole frame, unless the size of a cell was chosen.
    is_full = options.style.fills_frame and not (options.cell and not options.resolution)
    is_open_fit = options.camera == FIT and not timelines[0].source.origin.surface.box
    return PictureNeeds(
        *(route.largest if route else (1, 1)),
        limits.panel or options.resolution or (DEFAULT_SIZE if roams or is_full else None),
        options.cell,
        fill=roams or is_full or is_open_fit or isinstance(options.camera, Follow),
        even=not options.style.is_grey,
        roams=roams,
        stretches=bool(limits.panel and options.clim),  # Amounts have no lines between the cells.
    )


def _looks(
    survey: Survey, route: Route | None, needs: PictureNeeds, limits: SizeLimits
) -> tuple[Colouring, Decorations]:
    """How a shot's cells are coloured, and what stands around them."""
    timeline = survey.timeline
    options, theme, ticks = timeline.options, timeline.options.style, list[int]()
    with concerning(str(timeline.place)):
        colouring = choose_colouring(timeline)
        scale = None if limits.shares_colour_bar else colouring.scale
        if theme.axes:
            seen = _all_that_ticks_may_name(timeline, route, needs)
            ticks = [seen.top, seen.left, bottom(seen) - 1, right(seen) - 1]
        return colouring, Decorations(
            options.font,
            options.title or "",
            _longest_caption(timeline),
            _widest_values(survey),
            longest_tick=max(map(str, ticks), key=len, default=None),
            legend=tuple(name for name, _ in colouring.key),
            colour_bar=tuple(scale.ticks() if scale and theme.axes else ()),
            graph=bool(options.graph),
            place=str(timeline.place),
            is_over=theme.fills_frame,
        )


def _longest_caption(timeline: Timeline) -> str:
    """The caption. For a function it is the text that needs the most room, as far as we know."""
    function = timeline.options.caption
    if not callable(function):
        return timeline.options.style.caption
    texts = map(function, timeline.generations[:: timeline.length // 1000 + 1])
    return max(texts, key=lambda text: (text.count("\n"), len(text))) or " "


def _all_that_ticks_may_name(timeline: Timeline, route: Route | None, needs: PictureNeeds) -> Box:
    """A generous box around all that will be seen, so that there is room for the longest tick."""
    options = timeline.options
    if route and not needs.roams:
        seen = route.range
        puffs = timeline.cycle and timeline.cycle.emitter  # Its loop will begin some way on.
        if puffs or not timeline.cycle:
            elapsed = timeline.end - timeline.source.start
            elapsed += DEFAULT_LIMIT if puffs else 0
            seen = union(seen, moved(seen, *(int(speed * elapsed) for speed in route.velocity)))
        is_wider = needs.fill and (needs.resolution or isinstance(options.camera, Follow))
        return grown(seen, 2 * max(route.largest)) if is_wider else seen
    # Nothing travels faster than the rule's reach.
    farthest = (timeline.end - timeline.start) * (timeline.source.rule or CONWAY).reach
    seen = timeline.first.surface.box or grown(timeline.first.whole, farthest)
    camera, zoom = (
        (value.start, value.end) if isinstance(value, Change) else (value,)
        for value in (options.camera, options.zoom)
    )
    for place in camera:
        seen = union(seen, place if isinstance(place, Box) else None)
    return grown(seen, int(max(seen.rows, seen.cols, *(r for r in zoom if isinstance(r, float)))))


def _widest_values(survey: Survey) -> dict[str, str]:
    """The longest value that each field of the caption will have."""
    timeline = survey.timeline
    values = caption_values(timeline, timeline.first)
    if "{population}" in values:
        values["{population}"] = str(max(survey.populations))
    # With room for three digits at least, a longer film of the same run has the same frames.
    values["{generation}"] = max(map(str, (999, timeline.start, timeline.end)), key=len)
    if "{time}" in values:
        values["{time}"] = max(values["{time}"], _time_of(timeline, timeline.end), key=len)
    return values


def _time_of(timeline: Timeline, generation: int) -> str:
    assert timeline.times is not None
    time = timeline.times.take(generation - timeline.source.start, mode="clip")
    return format(time, timeline.time_format)


def caption_values(timeline: Timeline, shown: Generation) -> dict[str, str]:
    """What each field of the shot's caption stands for in one generation."""
    values = {"{generation}": str(shown.generation)}
    if "{population}" in timeline.options.style.caption:  # Counting them may take a while.
        values["{population}"] = str(shown.population)
    if timeline.times is not None:
        values["{time}"] = _time_of(timeline, shown.generation)
    if isinstance(shown, World):
        values["{rule}"] = str(shown.rule)
    return values
