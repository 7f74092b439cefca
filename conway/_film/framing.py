"""Choosing the camera's track for a film."""

from collections.abc import Callable

import numpy as np

from conway._film.options import Pace
from conway._film.survey import Survey, worth_watching
from conway._film.timeline import Timeline
from conway._life.box import Box, union
from conway._picture.camera import (
    Track,
    around,
    edges_of,
    following,
    still,
    travelling,
    with_margin,
)

_EASING_SECONDS = 1.5


def choose_track(
    camera: str | Box, timeline: Timeline, pace: Pace, survey: Callable[[], Survey]
) -> Track:
    is_bounded = timeline.first.edges != "open"
    if timeline.cycle and timeline.cycle.shift:
        return _with_the_ship(camera, timeline, survey())
    if isinstance(camera, Box):
        return still(camera)
    if camera == "fit" and is_bounded:
        return still(timeline.first.extent)
    if timeline.cycle:
        box = _gun_and_stream(timeline) if timeline.cycle.kind == "gun" else survey().bounds
        return still(with_margin(box))
    box = survey().bounds if is_bounded else worth_watching(timeline, survey())
    if camera == "fit":
        return still(with_margin(box))
    edges = survey().edges.clip(edges_of(box)[:2] * 2, edges_of(box)[2:] * 2)
    easing = round(_EASING_SECONDS * pace.fps / pace.smooth)
    return following(edges, min(max(easing, 8), 90))


def _with_the_ship(camera: str | Box, timeline: Timeline, survey: Survey) -> Track:
    fate = timeline.cycle
    assert fate is not None
    assert fate.shift is not None
    assert fate.period is not None
    down, across = (cells * timeline.step / fate.period for cells in fate.shift)
    edges = survey.edges - np.outer(np.arange(timeline.boards), (down, across) * 2)
    start = still(camera) if isinstance(camera, Box) else around(edges)
    return travelling(start, (down, across), timeline.boards)


def _gun_and_stream(timeline: Timeline) -> Box:
    """The gun in all its phases, and about as much again of each stream."""
    fate, box = timeline.cycle, timeline.first.bounds
    assert fate is not None
    assert box is not None
    fastest = max(abs(speed) for ship in fate.ships for speed in ship.velocity)
    generations = int(max(box.rows, box.cols) * 3 // 4 / fastest)
    for board in Timeline(timeline.first, generations, 1).run():
        box = union(box, board.bounds)
    return box
