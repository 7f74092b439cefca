"""The one place that turns a shot's `camera` and `zoom` options into a camera.

    The shot says                     It gets
    a box, or fit                     Still. For a ship that loops, Following.
    follow, follow:PART or action     Following
    A..B                              Move
    nothing, after another shot       Still, where that shot ended

A zoom then changes that camera's scale: Still becomes a closer Still or a Move, and Following
becomes FollowingWithZoom. If a shot begins with another view than the one before it ended with,
its camera is wrapped in GlidingIn. With `travel`, all of that is wrapped in Travelling.

`subject.py` works out what `fit` and `follow` must keep in view.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, takewhile

from conway._picture.view import View
from conway._plan.camera.kinds import (
    Aim,
    Camera,
    Following,
    FollowingWithZoom,
    GlidingIn,
    Move,
    Size,
    Still,
    Travelling,
    travelled,
)
from conway._plan.camera.route import Route, still, with_margin
from conway._plan.camera.subject import route_of
from conway._plan.camera.survey import Survey, watchable_bounds
from conway._plan.timeline import Timeline
from conway._request.option_values import FIT, FOLLOW, CameraOption, Change, Follow
from conway._source.source import Generation
from conway._world.box import Box, union
from conway._world.sets import cropped

_GLIDE_SECONDS = 1.5
"""How long the camera takes to reach a new view that a shot asks for without a move."""


def stays(timeline: Timeline) -> bool:
    """Whether a shot keeps the view of the shot before it, unchanged."""
    return timeline.keeps_camera and timeline.options.zoom is None and not timeline.options.travel


def plain_route(surveys: Sequence[Survey], number: int) -> Route | None:
    """What the shot with that number must keep in view, if it asks for no zoom and no move.

    `fit` chooses one view that is large enough for this shot, and for the following shots that
    keep the camera. Shots that go on following share one path too, which belongs to the first.
    """
    timelines = [survey.timeline for survey in surveys[max(number - 1, 0) : number + 1]]
    timeline, camera = timelines[-1], timelines[-1].options.camera
    if timeline.keeps_camera or timeline.options.moves_camera or timeline.options.zoom is not None:
        return None
    if isinstance(camera, Change) or (number and _follows_on(*timelines)):
        return None
    if isinstance(camera, Follow):
        pairs = takewhile(
            lambda p: _follows_on(p[0].timeline, p[1].timeline), pairwise(surveys[number:])
        )
        return route_of(camera, [surveys[number], *(later for _, later in pairs)])
    route = route_of(camera, [surveys[number]])
    for later in takewhile(lambda s: camera == FIT and stays(s.timeline), surveys[number + 1 :]):
        route = still(union(route.range, route_of(FIT, [later]).range))
    return route


def _follows_on(earlier: Timeline, later: Timeline) -> bool:
    """Whether a shot follows the same thing as the shot before it, with nothing in between."""
    one, other = earlier.options, later.options
    is_plain = one.zoom is other.zoom is None and not (one.loop or other.loop or other.start)
    return is_plain and isinstance(one.camera, Follow) and one.camera == other.camera


def choose_camera(
    survey: Survey,
    route: Route | None,
    size: Size,
    before: tuple[Timeline, Camera] | None,
    scale: float | None,
) -> Camera:
    """The camera of a shot, in a picture of that size.

    `route` is the shot's `plain_route`, and `before` is the shot before it and its camera.
    `scale` is the size of a cell, if the picture was sized to suit this shot.
    """
    timeline = survey.timeline
    if before and _follows_on(before[0], timeline):
        return _going_on(*before, timeline)
    last_view = before and before[1].view(before[0].length - 1)
    if not timeline.options.travel:
        return _without_travel(survey, route, size, last_view, scale)
    if before and last_view:
        last_view = travelled(last_view, timeline, before[0].position(before[0].length - 1), -1)
    return Travelling(_without_travel(survey, route, size, last_view, scale), timeline)


def _without_travel(
    survey: Survey, route: Route | None, size: Size, last_view: View | None, scale: float | None
) -> Camera:
    timeline, earlier = survey.timeline, last_view and Aim.of(last_view)
    wanted = _what_is_meant(timeline, size)
    camera: Camera
    if last_view and timeline.keeps_camera:
        camera, wanted = Still(last_view), timeline.options.camera
    elif isinstance(wanted, Change):
        start = earlier if wanted.start is None else None
        start = start or _aim_at(wanted.start or FIT, timeline, size, is_last=False)
        camera = _move(start, _aim_at(wanted.end, timeline, size, is_last=True), timeline, size)
    else:
        camera = _on_route(route or route_of(wanted, [survey]), timeline, size, scale)
    camera = _zoomed(camera, wanted, timeline, size, earlier)
    if earlier is None or camera.view(0) == last_view:
        return camera
    options = timeline.options
    duration = min(_GLIDE_SECONDS * options.fps, timeline.length / 2)
    return GlidingIn(earlier, camera, duration, size)


def _going_on(earlier: Timeline, camera: Camera, timeline: Timeline) -> Camera:
    """The camera of the earlier shot, further along the path that it shares with this one."""
    camera = camera.camera if isinstance(camera, GlidingIn) else camera
    if not isinstance(camera, Following):
        return camera
    return replace(camera, timeline=timeline, earlier_time=camera.earlier_time + earlier.length)


def _what_is_meant(timeline: Timeline, size: Size) -> CameraOption:
    """The shot's camera option. With a zoom, `fit` has no one view to keep, so it means more.

    If the zoom has `fit` at one end, the camera moves from the pattern as it begins to the pattern
    as it ends. If a steady zoom would be left with no live cell, the camera follows the pattern.
    """
    camera, zoom = timeline.options.camera, timeline.options.zoom
    if camera != FIT or timeline.keeps_camera:
        return camera
    if isinstance(zoom, Change) and FIT in (zoom.start, zoom.end):
        return Change(FIT, FIT)
    if isinstance(zoom, float) and not timeline.cycle:
        aim = _aim_at(FIT, timeline, size, is_last=False)._replace(scale=size[1] / zoom)
        view = _at_activity(aim, timeline, size, is_last=False).view(size).box
        return FIT if cropped(timeline.last.cells, view).population else FOLLOW
    return FIT


def _on_route(route: Route, timeline: Timeline, size: Size, scale: float | None) -> Camera:
    """A camera that keeps the route in view. It zooms only if the route changes its size."""
    if route.zooms and not timeline.options.cell:
        scale = None
    else:
        fitting = Aim.at(Box(0, 0, *route.largest), size).scale
        scale = scale or timeline.options.cell or _in_whole_pixels(fitting)
    centres, scales = route.placed(*size, scale)
    camera = Following(
        timeline, route.anchor, centres, scales, route.velocity, size, not scale, timeline.start
    )
    is_still = len(centres) == len(scales) == 1 and not any(route.velocity)
    return Still(camera.view(0)) if is_still else camera


def _zoomed(
    camera: Camera,
    wanted: CameraOption,
    timeline: Timeline,
    size: Size,
    earlier: Aim | None,
) -> Camera:
    """The camera under the shot's zoom. `wanted` is the option from which it was made."""
    zoom, last = timeline.options.zoom, timeline.length - 1
    if zoom is None or (zoom == FIT and (wanted == FIT or isinstance(wanted, Follow))):
        return camera
    change = zoom if isinstance(zoom, Change) else Change(zoom, zoom)
    places = (wanted.start, wanted.end) if isinstance(wanted, Change) else (wanted, wanted)

    def aim_for(rows: str | float | None, *, is_last: bool) -> Aim:
        aim = Aim.of(camera.view(last * is_last))
        if rows is None:
            return earlier or aim
        if isinstance(rows, str):
            return (
                aim if isinstance(wanted, Follow) else _aim_at(FIT, timeline, size, is_last=is_last)
            )
        scale = size[1] / rows
        aim = aim._replace(scale=scale if zoom is change else _in_whole_pixels(scale))
        is_placed = isinstance(places[is_last], Box) or (
            isinstance(wanted, Follow) and bool(wanted.part)
        )
        return aim if is_placed else _at_activity(aim, timeline, size, is_last=is_last)

    is_steady = zoom is not change and not isinstance(wanted, Change)
    start = aim_for(change.start, is_last=False)
    end = start if is_steady else aim_for(change.end, is_last=True)
    if not isinstance(camera, Following):
        return _move(start, end, timeline, size)
    duration = 0 if is_steady else last
    start, end = _counted_from(camera.view(0), start), _counted_from(camera.view(duration), end)
    return FollowingWithZoom(camera, Move(start, end, duration, size))


def _counted_from(view: View, aim: Aim) -> Aim:
    return Aim(aim.row - view.rows.centre, aim.col - view.cols.centre, aim.scale)


def _move(start: Aim, end: Aim, timeline: Timeline, size: Size) -> Camera:
    # At both ends, cells of whole pixels lie on whole pixels.
    first, last = (aim.view(size, snapped=True) for aim in (start, end))
    if first == last and first.scale % 1 == 0:
        return Still(first)
    return Move(Aim.of(first), Aim.of(last), timeline.length - 1, size)


def _aim_at(place: str | Box, timeline: Timeline, size: Size, *, is_last: bool) -> Aim:
    """The aim at a box, or at the pattern as it is at one end of the shot."""
    box = place if isinstance(place, Box) else timeline.first.surface.box
    if box is None:
        box = with_margin(watchable_bounds(timeline.source, _world_at(timeline, is_last=is_last)))
    return Aim.at(box, size)


def _at_activity(aim: Aim, timeline: Timeline, size: Size, *, is_last: bool) -> Aim:
    """The aim, moved to the nearest place where something is going on if it would show nothing."""
    world, view = _world_at(timeline, is_last=is_last), aim.view(size).box
    found = timeline.source.activity_near(world, view)
    down, across = Fraction(found.top - view.top), Fraction(found.left - view.left)
    return Aim(aim.row + down, aim.col + across, aim.scale)


def _world_at(timeline: Timeline, *, is_last: bool) -> Generation:
    return timeline.last if is_last else timeline.first


def _in_whole_pixels(scale: float) -> float:
    """The scale of a still view, in which a cell is a whole number of pixels if it can be."""
    return int(scale + 1e-9) or scale
