"""What a camera must keep in view, when it is asked to fit the pattern or to follow it."""

from fractions import Fraction

import numpy as np

from conway._analysis.emitters import working_part
from conway._analysis.escapers import bounds_without_ships
from conway._analysis.fate import Fate, find_fate
from conway._film.camera.survey import Survey
from conway._film.camera.track import Track, around, edges_of, following, still, with_margin
from conway._film.option_values import FIT, FOLLOW
from conway._film.timeline import Timeline
from conway._world.box import Box, grown, moved, overlap, union
from conway._world.positions import bounds_of, concatenated, inside

_EASING_SECONDS = 1.5
_GUN_SAMPLES = 256
_LARGEST_MOVER, _SHIP_SEARCH, _PUFFER_SEARCH = 3000, 100, 2000
"""The cells and the generations within which `follow` looks for something that moves steadily."""


def track_of(camera: str | Box, survey: Survey) -> Track:
    """What a camera that is `fit`, `follow` or a box must keep in view at each time."""
    timeline = survey.timeline
    board, options = timeline.first.surface.box, timeline.options
    if timeline.cycle and timeline.cycle.shift:
        return _travelling(camera, timeline, timeline.cycle, survey)
    if isinstance(camera, Box):
        return still(camera)
    if camera == FIT and board:
        return still(board)
    if timeline.cycle:
        box = _gun_and_stream(timeline) if timeline.cycle.kind == "gun" else survey.bounds
        return still(overlap(with_margin(box), board) if board else with_margin(box))
    if camera == FOLLOW and not board and (fate := _steady_mover(timeline, survey)):
        return _travelling(camera, timeline, fate, survey)
    box = survey.bounds if board else survey.worth_watching()
    if camera == FIT:
        return still(with_margin(box))
    edges = survey.edges.clip(edges_of(box)[:2] * 2, edges_of(box)[2:] * 2)
    easing = round(_EASING_SECONDS * options.fps / options.smooth)
    track = following(edges, min(max(easing, 8), 90))
    return track.fenced(board) if board else track


def _steady_mover(timeline: Timeline, survey: Survey) -> Fate | None:
    """The pattern's fate, if it is a puffer, a rake, or from the start a ship or oscillator."""
    if not timeline.run.has_rule or timeline.first.population > _LARGEST_MOVER:
        return None
    populations = survey.populations
    grows = 2 * populations[0] < populations[-1] < 100 * _LARGEST_MOVER
    fate = find_fate(timeline.run, timeline.first, _PUFFER_SEARCH if grows else _SHIP_SEARCH)
    is_steady = fate.shift if fate.emitter else fate.mod and fate.age == 0
    return fate if is_steady else None


def _travelling(camera: str | Box, timeline: Timeline, ship: Fate, survey: Survey) -> Track:
    """A track that travels with a spaceship, or with the working part of a puffer."""
    assert ship.period is not None
    down, across = (Fraction(cells, ship.period) for cells in ship.shift or (0, 0))
    if isinstance(camera, Box):
        track = still(camera)
    elif ship.emitter:
        assert ship.age is not None
        proved = timeline.run.at(ship.world.generation - ship.age + ship.emitter_age, ship.world)
        ahead = proved.generation - timeline.start
        box = with_margin(working_part(proved.cells, ship.emitter))
        track = still(moved(grown(box, 1), -int(down * ahead), -int(across * ahead)))
    else:
        top, left = survey.edges[0, :2].tolist()
        edges = []
        for time, box in enumerate(survey.edges.tolist()):
            elapsed = timeline.position(time) - timeline.start
            corner = top + down * elapsed, left + across * elapsed
            edges.append([float(edge - at) for edge, at in zip(box, corner * 2, strict=True)])
        track = around((top, left), np.array(edges))
    return track._replace(velocity=(down, across))


def _gun_and_stream(timeline: Timeline) -> Box:
    """The gun in all its phases, and nearly as much again of each stream, however long that is."""
    fate = timeline.cycle
    assert fate is not None
    box = bounds_without_ships(timeline.run, timeline.first) or timeline.first.extent
    side = max(box.rows, box.cols)
    near = grown(box, side * 2 // 3)
    assert fate.emitter is not None
    slowest = min(max(map(abs, s.velocity)) for s in fate.emitter.ends + fate.emitter.strays)
    # Time for a ship to be made and to cross it all. An odd stride meets many phases.
    stride = int((fate.period or 0) + 2 * side / slowest) // _GUN_SAMPLES | 1
    start = timeline.start
    samples = range(start, start + _GUN_SAMPLES * stride + 1, stride)
    for world in timeline.run.through(samples, timeline.first):
        box = union(box, bounds_of(inside(concatenated(world.cells.batches(near)), near)))
    return box
