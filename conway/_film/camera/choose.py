"""Directing the camera: moves, zooms, and going on from the shot before without a cut."""

from fractions import Fraction

from conway._analysis.activity import nearest_activity
from conway._film.camera.follow import with_margin
from conway._film.camera.kinds import Aim, Camera, Size, glide, on_track
from conway._film.camera.subject import choose_track
from conway._film.camera.survey import Survey, watchable_bounds
from conway._film.option_values import FIT, FOLLOW, Change
from conway._film.timeline import Timeline
from conway._picture.view import View
from conway._world.box import Box
from conway._world.recording import needs_a_list
from conway._world.sets import cropped
from conway._world.world import World

_JOIN_SECONDS = 1.5
"""How long the camera takes to reach a new view that a shot asks for without a move."""


def direct(timeline: Timeline, survey: Survey, size: Size, before: View | None) -> Camera:
    """The camera of a shot in a picture of that size. `before` is where it stands already."""
    camera, zoom = timeline.options.camera, timeline.options.zoom
    earlier = before and Aim.of(before)
    if isinstance(zoom, Change) and camera == FIT and FIT in (zoom.start, zoom.end):
        camera = Change(FIT, FIT)  # The pattern at each end, which needs no survey between them.
    if camera == FIT and isinstance(zoom, float) and _would_lose_it(timeline, size, zoom):
        camera = FOLLOW
    if isinstance(camera, Change):
        opening = earlier if camera.start is None else None
        base = _moving(
            opening or _aim_at(camera.start or FIT, timeline, size, is_last=False),
            _aim_at(camera.end, timeline, size, is_last=True),
            timeline,
            size,
        )
    else:
        track = choose_track(camera, timeline, survey)
        fitting = Aim.at(Box(0, 0, *track.largest), size).scale
        scale = None if track.zooms else timeline.options.cell or _whole(fitting)
        base = on_track(track, timeline, size, scale)
    return joined(zoomed(base, camera, timeline, size, earlier), timeline, size, before)


def zoomed(
    base: Camera,
    camera: str | Box | Change[str | Box],
    timeline: Timeline,
    size: Size,
    earlier: Aim | None,
) -> Camera:
    """The camera under the shot's `zoom`. It keeps to what `base` sees, which `camera` names."""
    zoom, last = timeline.options.zoom, timeline.length - 1
    if zoom is None or (zoom == FIT and camera in (FIT, FOLLOW)):
        return base
    change = zoom if isinstance(zoom, Change) else Change(zoom, zoom)
    places = (camera.start, camera.end) if isinstance(camera, Change) else (camera, camera)

    def end(rows: str | float | None, *, is_last: bool) -> Aim:
        aim = Aim.of(base.view(last * is_last))
        if rows is None:
            return earlier or aim
        if isinstance(rows, str):
            return aim if camera == FOLLOW else _aim_at(FIT, timeline, size, is_last=is_last)
        aim = aim._replace(scale=size[1] / rows if zoom is change else _whole(size[1] / rows))
        is_placed = isinstance(places[is_last], Box) or not timeline.run.has_rule
        return aim if is_placed else _at_activity(aim, timeline, size, is_last=is_last)

    start = end(change.start, is_last=False)
    is_still = zoom is not change and not isinstance(camera, Change)
    if camera == FOLLOW or timeline.cycle:
        finish = start if is_still else end(change.end, is_last=True)
        return _riding(base, start, finish, 0 if is_still else last, size)
    return _moving(start, start if is_still else end(change.end, is_last=True), timeline, size)


def joined(camera: Camera, timeline: Timeline, size: Size, before: View | None) -> Camera:
    """The camera, gliding in from where the shot before left it."""
    if before is None or camera.view(0) == before:
        return camera
    options, earlier = timeline.options, Aim.of(before)
    boards = min(_JOIN_SECONDS * options.fps / options.smooth, timeline.length / 2)

    def view(time: float) -> View:
        own = camera.view(time)
        return own if time >= boards else glide(earlier, Aim.of(own), time / boards).view(size)

    scales = camera.smallest_scale, camera.largest_scale, earlier.scale
    return Camera(view, min(scales), max(scales), glides=True)


def staying(before: View, timeline: Timeline, size: Size) -> Camera:
    """The camera of a shot that names none: where the shot before left it, but for a zoom."""
    still = Camera(lambda _: before, before.scale, before.scale, glides=False)
    return joined(
        zoomed(still, timeline.options.camera, timeline, size, Aim.of(before)),
        timeline,
        size,
        before,
    )


def _would_lose_it(timeline: Timeline, size: Size, rows: float) -> bool:
    """Whether a still view of that many rows would be left with no live cell by the end."""
    if not timeline.run.has_rule or timeline.cycle:
        return False
    aim = _aim_at(FIT, timeline, size, is_last=False)._replace(scale=size[1] / rows)
    view = _at_activity(aim, timeline, size, is_last=False).view(size).box
    return not cropped(timeline.last.cells, view).population


def _moving(start: Aim, end: Aim, timeline: Timeline, size: Size) -> Camera:
    # At rest, cells of whole pixels lie on whole pixels.
    start, end = (Aim.of(aim.view(size, snapped=True)) for aim in (start, end))
    boards = max(timeline.length - 1, 1)
    scales = sorted((start.scale, end.scale))
    is_crisp = start == end and start.scale % 1 == 0

    def view(time: float) -> View:
        return glide(start, end, time / boards).view(size)

    return Camera(view, scales[0], scales[1], glides=not is_crisp)


def _riding(base: Camera, start: Aim, end: Aim, boards: int, size: Size) -> Camera:
    """A zoom that is carried along by a camera which follows the pattern."""

    def offset(aim: Aim, time: float) -> Aim:
        view = base.view(time)
        return Aim(aim.row - view.rows.centre, aim.col - view.cols.centre, aim.scale)

    first, last = offset(start, 0), offset(end, boards)

    def view(time: float) -> View:
        own, extra = base.view(time), glide(first, last, time / max(boards, 1))
        aim = Aim(own.rows.centre + extra.row, own.cols.centre + extra.col, extra.scale)
        return aim.view(size, snapped=not boards)

    scales = sorted((start.scale, end.scale))
    return Camera(view, scales[0], scales[1], glides=bool(boards))


def _aim_at(place: str | Box, timeline: Timeline, size: Size, *, is_last: bool) -> Aim:
    """The aim at a box, or at the pattern as it is at one end of the shot."""
    box = place if isinstance(place, Box) else timeline.first.surface.box
    if box is None:
        box = with_margin(watchable_bounds(timeline.run, _world_at(timeline, is_last=is_last)))
    return Aim.at(box, size)


def _at_activity(aim: Aim, timeline: Timeline, size: Size, *, is_last: bool) -> Aim:
    """The aim, moved to the nearest place where something is going on if it would show nothing."""
    world, view = _world_at(timeline, is_last=is_last), aim.view(size).box
    found = nearest_activity(
        world.running, timeline.run.at(world.generation + 1, world).cells, view
    )
    down, across = Fraction(found.top - view.top), Fraction(found.left - view.left)
    return Aim(aim.row + down, aim.col + across, aim.scale)


def _world_at(timeline: Timeline, *, is_last: bool) -> World:
    if is_last and not timeline.run.is_repeatable:
        raise needs_a_list("a move that ends on fit")
    return timeline.last if is_last else timeline.first


def _whole(scale: float) -> float:
    """The scale of a still view, in which a cell is a whole number of pixels if it can be."""
    return int(scale + 1e-9) or scale
