"""Choosing the camera's track for a film."""

import numpy as np

from conway._analysis.escapers import bounds_without_ships
from conway._film.camera import (
    Track,
    around,
    edges_of,
    following,
    still,
    travelling,
    with_margin,
)
from conway._film.options import Options
from conway._film.survey import Survey
from conway._film.timeline import Timeline
from conway._world.box import Box, grown, overlap, union
from conway._world.positions import bounds_of, inside, joined

_EASING_SECONDS = 1.5
_GUN_SAMPLES = 256


def choose_track(timeline: Timeline, options: Options, survey: Survey) -> Track:
    """What the camera must keep in view on each board."""
    camera, board = options.camera, timeline.first.surface.box
    if timeline.cycle and timeline.cycle.shift:
        return _with_the_ship(camera, timeline, survey)
    if isinstance(camera, Box):
        return still(camera)
    if camera == "fit" and board:
        return still(board)
    if timeline.cycle:
        box = _gun_and_stream(timeline) if timeline.cycle.kind == "gun" else survey.bounds
        return still(overlap(with_margin(box), board) if board else with_margin(box))
    box = survey.bounds if board else survey.worth_watching()
    if camera == "fit":
        return still(with_margin(box))
    edges = survey.edges.clip(edges_of(box)[:2] * 2, edges_of(box)[2:] * 2)
    easing = round(_EASING_SECONDS * options.fps / options.smooth)
    track = following(edges, min(max(easing, 8), 90))
    return track.fenced(board) if board else track


def _with_the_ship(camera: str | Box, timeline: Timeline, survey: Survey) -> Track:
    """A track that travels with a looping spaceship."""
    fate = timeline.cycle
    assert fate is not None
    assert fate.shift is not None
    assert fate.period is not None
    down, across = (cells * timeline.step / fate.period for cells in fate.shift)
    edges = survey.edges - np.outer(np.arange(timeline.length), (down, across) * 2)
    start = still(camera) if isinstance(camera, Box) else around(edges)
    return travelling(start, (down, across), timeline.length)


def _gun_and_stream(timeline: Timeline) -> Box:
    """The gun in all its phases, and nearly as much again of each stream, however long that is."""
    fate = timeline.cycle
    assert fate is not None
    box = bounds_without_ships(timeline.run, timeline.first) or timeline.first.extent
    side = max(box.rows, box.cols)
    near = grown(box, side * 2 // 3)
    slowest = min(max(map(abs, ship.velocity)) for ship in fate.ships)
    # Time for a ship to be made and to cross it all. An odd stride meets many phases.
    stride = int((fate.period or 0) + 2 * side / slowest) // _GUN_SAMPLES | 1
    for world in timeline._replace(length=_GUN_SAMPLES + 1, step=stride).worlds():
        box = union(box, bounds_of(inside(joined(world.cells.batches(near)), near)))
    return box
