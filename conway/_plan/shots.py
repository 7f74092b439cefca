"""Planning the shots of one movie: their timelines, their cameras and the layout of the frame."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from conway._analysis.fate import DEFAULT_LIMIT
from conway._errors import OptionError, concerning
from conway._picture.layout import (
    DEFAULT_SIZE,
    Decorations,
    Layout,
    PictureNeeds,
    SizeLimits,
    arrange,
    measure,
)
from conway._picture.overlays.caption import caption_values
from conway._plan.camera.choose import choose_camera, plain_track, stays
from conway._plan.camera.kinds import Camera
from conway._plan.camera.survey import Survey
from conway._plan.camera.track import Track
from conway._plan.colouring import Colouring, choose_colouring
from conway._plan.loop import put_off
from conway._plan.parts import parts_of
from conway._plan.refusals import check_options, check_timeline
from conway._plan.timeline import Timeline, plan_timeline
from conway._request.defaults import Given, continued, with_defaults
from conway._request.option_values import FIT, Change, Follow, is_boxes
from conway._request.options import Options
from conway._request.recipe import MovieRecipe
from conway._world.advancing import require_reachable
from conway._world.box import Box, bottom, grown, moved, right, union


class Shot(NamedTuple):
    """All that is decided about a shot before its first frame is drawn."""

    timeline: Timeline
    survey: Survey
    camera: Camera
    layout: Layout
    colouring: Colouring
    next_generation: int | None
    """The first generation of the shot that goes on from it, if there is one."""


def plan_timelines(movie: MovieRecipe, defaults: Given) -> list[Timeline]:
    """Check the options of each shot, and find which generations it shows. This is quick."""
    run, timelines = movie.open_run(), list[Timeline]()
    given: Given = {}
    for own, place, _ in movie.shots:
        with concerning(str(place)):
            given = continued(own, given, defaults) if timelines else with_defaults(own, defaults)
            options, keeps_camera = Options(**given), bool(timelines) and "camera" not in given
            if options.travel and not (keeps_camera or is_boxes(options.camera)):
                raise OptionError("--travel moves the camera's boxes, so it needs a --camera box")
            check_options(run, options)
            timeline = plan_timeline(run, options, timelines[-1].handover if timelines else None)
            check_timeline(timeline)
            parts = parts_of(timeline, own, timelines[-1].parts if timelines else None)
        timelines.append(replace(timeline, keeps_camera=keeps_camera, place=place, parts=parts))
    return timelines


def plan_shots(surveys: Sequence[Survey], limits: SizeLimits) -> list[Shot]:
    """Size the picture to suit the first view, and then give each shot its camera and layout."""
    timelines = [survey.timeline for survey in surveys]
    _require_reachable(timelines[-1])
    with concerning(str(timelines[0].place)):
        track = plain_track(surveys, 0)
    needs = _picture_needs(timelines, track, limits)
    colourings, decorations = zip(
        *(_looks(survey, track, needs) for survey in surveys), strict=True
    )
    sizes = measure(needs, decorations, limits)
    size = sizes.picture_width, sizes.picture_height

    shots: list[Shot] = []
    for number, (survey, around) in enumerate(zip(surveys, decorations, strict=True)):
        before = (shots[-1].timeline, shots[-1].camera) if shots else None
        with concerning(around.place):
            track = plain_track(surveys, number) if shots else track
            scale = sizes.scale if track and not shots else None
            camera = choose_camera(survey, track, size, before, scale)
            if survey.timeline.cycle and len(surveys) == 1:
                later, shift = put_off(survey.timeline, grown(camera.view(0).box, 1))
                survey, track = Survey(later), track and track.moved(*shift)
                camera = choose_camera(survey, track, size, None, scale)
                around = around._replace(widest=_widest_values(survey))
            following = timelines[number + 1].start if number + 1 < len(timelines) else None
            shots.append(
                Shot(
                    survey.timeline,
                    survey,
                    camera,
                    arrange(around, sizes),
                    colourings[number],
                    following,
                )
            )
    return shots


def _require_reachable(last: Timeline) -> None:
    """Refuse a run that explodes. Each step of a film alone would look possible."""
    if last.run.has_rule and last.end > last.start and not last.run.origin.has_walls:
        cells, _, rule, surface, generation, *_ = last.run.origin
        with concerning(str(last.place)):
            require_reachable(cells, rule, last.end - generation, surface, generation)


def _picture_needs(
    timelines: Sequence[Timeline], track: Track | None, limits: SizeLimits
) -> PictureNeeds:
    options = timelines[0].options
    roams = track is None or not all(map(stays, timelines[1:]))
    is_open_fit = options.camera == FIT and not timelines[0].run.origin.surface.box
    return PictureNeeds(
        *(track.largest if track else (1, 1)),
        limits.panel or options.resolution or (DEFAULT_SIZE if roams else None),
        options.cell,
        fill=roams or is_open_fit or isinstance(options.camera, Follow),
        even=not options.style.is_grey,
        roams=roams,
    )


def _looks(
    survey: Survey, track: Track | None, needs: PictureNeeds
) -> tuple[Colouring, Decorations]:
    """How a shot's cells are coloured, and what stands around them."""
    timeline = survey.timeline
    options, theme, ticks = timeline.options, timeline.options.style, list[int]()
    with concerning(str(timeline.place)):
        colouring = choose_colouring(timeline, timeline.first.rule)
        if theme.axes:
            seen = _all_that_ticks_may_name(timeline, track, needs)
            ticks = [seen.top, seen.left, bottom(seen) - 1, right(seen) - 1]
        return colouring, Decorations(
            options.font,
            options.title or "",
            _longest_caption(timeline),
            _widest_values(survey),
            longest_tick=max(map(str, ticks), key=len, default=None),
            legend=tuple(name for name, _ in colouring.key),
            colour_bar=tuple(colouring.scale.ticks() if colouring.scale and theme.axes else ()),
            graph=options.graph,
            place=str(timeline.place),
        )


def _longest_caption(timeline: Timeline) -> str:
    """The caption. For a function it is the text that needs the most room, as far as we know."""
    function = timeline.options.caption
    if not callable(function):
        return timeline.options.style.caption
    known = timeline.generations if timeline.run.is_repeatable else [timeline.start]
    texts = map(function, known[:: len(known) // 1000 + 1])
    return max(texts, key=lambda text: (text.count("\n"), len(text))) or " "


def _all_that_ticks_may_name(timeline: Timeline, track: Track | None, needs: PictureNeeds) -> Box:
    """A generous box around all that will be seen, so that there is room for the longest tick."""
    options = timeline.options
    if track and not needs.roams:
        seen = track.range
        puffs = timeline.cycle and timeline.cycle.emitter  # Its loop will begin some way on.
        if puffs or not timeline.cycle:
            elapsed = timeline.end - timeline.run.origin.generation
            elapsed += DEFAULT_LIMIT if puffs else 0
            seen = union(seen, moved(seen, *(int(speed * elapsed) for speed in track.velocity)))
        is_wider = needs.fill and (needs.resolution or isinstance(options.camera, Follow))
        return grown(seen, 2 * max(track.largest)) if is_wider else seen
    # Nothing travels faster than the rule's reach.
    farthest = (timeline.end - timeline.start) * timeline.first.rule.reach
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
    first, peak = timeline.first, 0
    if "{population}" in timeline.options.style.caption:
        can_survey = timeline.run.is_repeatable
        peak = max(survey.populations) if can_survey else first.whole.rows * first.whole.cols
    last = 999 if timeline.is_endless else timeline.end
    longest = max(first.generation, last, key=lambda number: len(str(number)))
    return caption_values(longest, peak, str(first.rule))
