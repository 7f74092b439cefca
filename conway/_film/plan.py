"""Staging a take: settling where the camera looks and where everything goes in the frame.

A take is one shot, or several that go on from each other without a cut.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from conway._analysis.fate import DEFAULT_LIMIT
from conway._errors import concerning, excerpt, note
from conway._film.camera.choose import direct, staying
from conway._film.camera.follow import Track, still
from conway._film.camera.kinds import Camera, on_track
from conway._film.camera.subject import choose_track
from conway._film.camera.survey import Survey
from conway._film.option_values import AUTO, FIT, FOLLOW, Change
from conway._film.timeline import Timeline, seamless, warm_up
from conway._picture import counts
from conway._picture.layout import (
    DEFAULT_SIZE,
    Framework,
    Layout,
    Sizes,
    Surround,
    Window,
    arrange,
    measure,
)
from conway._picture.overlays.caption import caption_values
from conway._picture.overlays.labels import Label
from conway._picture.text import note_unshowable
from conway._world.box import Box, bottom, grown, moved, overlap, right, union


class Shot(NamedTuple):
    """One stretch of a take, with one set of options."""

    timeline: Timeline
    keeps_camera: bool = False
    """Whether it names no camera, and so stays where the shot before left that."""
    place: str = ""
    """Where it was asked for, to be named in an error."""


class Stage(NamedTuple):
    """All that is settled about a shot before its first frame is drawn."""

    shot: Shot
    survey: Survey
    camera: Camera
    layout: Layout


def stage(shots: Sequence[Shot], framework: Framework) -> list[Stage]:
    """Size the picture for the take's first view, then give each shot its camera and its layout."""
    opening = shots[0].timeline
    surveys = [Survey(shot.timeline) for shot in shots]
    is_free = opening.options.moves_camera or opening.options.zoom is not None
    with concerning(shots[0].place):
        place = opening.options.camera
        track = None
        if not is_free and not isinstance(place, Change):
            track = choose_track(place, opening, surveys[0])
        if track and place == FIT:  # It fits every shot that stays with it.
            for shot, survey in zip(takewhile(_stays, shots[1:]), surveys[1:], strict=False):
                track = still(union(track.range, choose_track(FIT, shot.timeline, survey).range))
    roams = is_free or not all(map(_stays, shots[1:]))
    window = _window(opening, track, roams=roams)
    surrounds = []
    for shot, survey in zip(shots, surveys, strict=True):
        with concerning(shot.place):
            surrounds.append(_surround(shot.timeline, survey, _seen(shot, track, window)))
            # Only the last sizes are used, but an error then names the shot that does not fit.
            sizes = measure(window, surrounds, framework)

    stages: list[Stage] = []
    for shot, survey, surround in zip(shots, surveys, surrounds, strict=True):
        with concerning(shot.place):
            camera = _camera(shot, survey, track, sizes, stages[-1] if stages else None)
            if shot.timeline.cycle and len(shots) == 1:
                # Only now is it known what can be seen, and so when the loop may begin.
                shot = shot._replace(timeline=seamless(opening, grown(camera.view(0).box, 1)))
                survey, camera = Survey(shot.timeline), _caught_up(camera, opening, shot.timeline)
                surround = surround._replace(widest=_widest(shot.timeline, survey))
            stages.append(Stage(shot, survey, camera, arrange(surround, sizes)))
            _note_what_will_not_show(stages[-1])
    _note_unseen_labels(stages)
    return stages


def _caught_up(camera: Camera, loop: Timeline, later: Timeline) -> Camera:
    """The camera of a loop that has been put off, moved on with whatever it travels with."""
    assert loop.cycle is not None
    periods = (later.generations[0] - loop.generations[0] - warm_up(loop)) // (
        loop.cycle.period or 1
    )
    down, across = (periods * cells for cells in loop.cycle.shift or (0, 0))
    return camera._replace(view=lambda time: camera.view(time).moved(down, across))


def _stays(shot: Shot) -> bool:
    return shot.keeps_camera and shot.timeline.options.zoom is None


def _window(timeline: Timeline, track: Track | None, *, roams: bool) -> Window:
    """What the picture must hold. For a camera that roams it takes all the room that there is."""
    options = timeline.options
    is_open_fit = options.camera == FIT and not timeline.first.surface.box
    return Window(
        *(track.largest if track else (1, 1)),
        options.resolution or (DEFAULT_SIZE if roams else None),
        options.cell,
        fill=roams or is_open_fit or options.camera == FOLLOW,
        even=not options.style.is_grey,
        roams=roams,
    )


def _seen(shot: Shot, track: Track | None, window: Window) -> Box | None:
    """A box around all that the shot's ticks may have to name, if it has any."""
    timeline, options = shot.timeline, shot.timeline.options
    if not options.style.axes:
        return None
    if track and not window.roams:
        seen = track.range
        puffs = timeline.cycle and timeline.cycle.emitter  # Its loop will begin some way on.
        if puffs or not timeline.cycle:
            elapsed = timeline.generations[-1] - timeline.run.origin.generation
            elapsed += DEFAULT_LIMIT if puffs else 0
            seen = union(seen, moved(seen, *(int(speed * elapsed) for speed in track.velocity)))
        is_wider = window.fill and (options.resolution or options.camera == FOLLOW)
        return grown(seen, 2 * max(track.largest)) if is_wider else seen
    # Nothing outruns the rule's reach.
    seen = timeline.first.surface.box or grown(
        timeline.first.whole,
        (timeline.generations[-1] - timeline.generations[0]) * timeline.first.rule.reach,
    )
    camera, zoom = (
        (value.start, value.end) if isinstance(value, Change) else (value,)
        for value in (options.camera, options.zoom)
    )
    for place in camera:
        seen = union(seen, place if isinstance(place, Box) else None)
    return grown(seen, int(max(seen.rows, seen.cols, *(r for r in zoom if isinstance(r, float)))))


def _surround(timeline: Timeline, survey: Survey, seen: Box | None) -> Surround:
    options, theme = timeline.options, timeline.options.style
    ticks = (seen.top, seen.left, bottom(seen) - 1, right(seen) - 1) if seen else ()
    return Surround(
        options.font,
        options.title or "",
        theme.caption,
        _widest(timeline, survey),
        longest_tick=max(map(str, ticks), key=len, default=None),
        legend=options.counts and theme.shading == "changes",
        graph=options.graph,
    )


def _widest(timeline: Timeline, survey: Survey) -> dict[str, str]:
    """The longest value that each field of the caption will have."""
    first, peak = timeline.first, 0
    if "{population}" in timeline.options.style.caption:
        can_survey = timeline.run.is_repeatable
        peak = max(survey.populations) if can_survey else first.whole.rows * first.whole.cols
    last = 999 if timeline.is_open_ended else timeline.generations[-1]
    longest = max(first.generation, last, key=lambda number: len(str(number)))
    return caption_values(longest, peak, str(first.rule))


def _camera(
    shot: Shot, survey: Survey, track: Track | None, sizes: Sizes, before: Stage | None
) -> Camera:
    timeline, size = shot.timeline, (sizes.picture_width, sizes.picture_height)
    if before is None and track:
        return on_track(
            track, timeline, size, None if track.zooms and not sizes.window.cell else sizes.scale
        )
    view = before and before.camera.view(before.shot.timeline.length - 1)
    if view and shot.keeps_camera:
        return staying(view, timeline, size)
    return direct(timeline, survey, size, view)


def _note_what_will_not_show(staged: Stage) -> None:
    options, camera = staged.shot.timeline.options, staged.camera
    if options.counts and camera.largest_scale < counts.SMALLEST_CELL:
        note(
            f"cells under {counts.SMALLEST_CELL} pixels have no room for --counts; "
            "give a larger --cell or --resolution, or a smaller --camera box"
        )
    if staged.shot.timeline.first.marks and options.style.shading != "history":
        note("the file's history and marks are not drawn; --theme history draws them")
    note_unshowable(options.style.caption, options.font, "the caption")
    note_unshowable(options.title or "", options.font, "the title")
    for label in options.labels or ():
        note_unshowable(label.text, options.font, "a label")


def _note_unseen_labels(stages: Sequence[Stage]) -> None:
    is_seen: dict[Label, bool] = {}
    for (timeline, *_), _, camera, _ in stages:
        if labels := [label for label in timeline.options.labels or () if label != AUTO]:
            times = range(0, timeline.length, timeline.length // 50 + 1)
            views = [camera.view(time).box for time in (*times, timeline.length - 1)]
            for label in labels:
                is_in_view = any(0 not in overlap(view, label.box)[2:] for view in views)
                is_seen[label] = is_seen.get(label, False) or is_in_view
    for text, (row, col, *_), _ in (label for label, seen in is_seen.items() if not seen):
        note(f"the label {excerpt(text)}, at row {row} and column {col}, is never in view")
