"""What a camera must keep in view, when it is asked to fit the pattern or to follow it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce

import numpy as np

from conway._analysis.emitters import working_part
from conway._analysis.fate import Fate
from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.work import work_limit
from conway._arrays import Integers
from conway._errors import ConwayError
from conway._plan.camera.route import Route, around, following, still, with_margin
from conway._plan.camera.survey import Survey, edges_around
from conway._plan.timeline import Timeline
from conway._request.option_values import FIT, Follow
from conway._world.box import Box, grown, moved, overlap, side_of, union
from conway._world.positions import bounds_of, concatenated, inside
from conway._world.sets import cropped
from conway._world.world import World

_EASING_SECONDS = 0.75
_GUN_SAMPLES = 256
_LARGEST_MOVER, _SHORT_SEARCH, _LONG_SEARCH = 3000, 100, 2000
"""The cells and the generations within which `follow` looks for something that moves steadily."""
_MOST_WORK = 1e7


def route_of(camera: str | Box | Follow, surveys: Sequence[Survey]) -> Route:
    """What the camera must keep in view at each time. Only a following one spans several shots."""
    survey, timeline = surveys[0], surveys[0].timeline
    board = timeline.first.surface.box
    if timeline.cycle and timeline.cycle.shift:
        return _travelling(camera, timeline.cycle, surveys)
    if isinstance(camera, Box):
        return still(camera)
    if camera == FIT and board:
        return still(board)
    if timeline.cycle:
        box = _gun_and_stream(timeline) if timeline.cycle.kind == "gun" else survey.bounds
        return still(overlap(with_margin(box), board) if board else with_margin(box))
    if not isinstance(camera, Follow):
        boxes = (each.worth_watching() for each in (survey, *survey.companions))
        return still(with_margin(reduce(union, boxes)))
    is_alone = not (board or camera.part or survey.companions)
    if is_alone and (fate := _steady_mover(surveys)):
        route = _travelling(camera, fate, surveys)
        # Gliders that will build a puffer are not yet where that puffer would have come from.
        if not fate.emitter or cropped(timeline.first.running, route.range).population:
            return route
    panels = [surveys, *([each] for each in survey.companions)]
    edges = edges_around([_edges_to_follow(camera, each) for each in panels])
    easing = round(_EASING_SECONDS * timeline.options.fps)
    route = following(edges, min(max(easing, 6), 90), travels=bool(camera.part))
    return route.fenced(board) if board else route


def _edges_to_follow(camera: Follow, surveys: Sequence[Survey]) -> Integers:
    if camera.part:
        return np.concatenate([each.edges_of_part(camera.part) for each in surveys])
    last = surveys[-1]
    lets_ships_go = camera.lets_ships_go or last.worth_watching() != last.bounds
    if lets_ships_go and not last.timeline.first.surface.box:
        return np.concatenate([each.edges_without_escapers() for each in surveys])
    return np.concatenate([each.edges for each in surveys])


def _steady_mover(surveys: Sequence[Survey]) -> Fate | None:
    """The pattern's fate, if it is a puffer, a rake, or from the start a ship or oscillator."""
    timeline = surveys[0].timeline
    if timeline.first.population > _LARGEST_MOVER:
        return None
    first = timeline.first
    at_first, at_last = surveys[0].populations[0], surveys[-1].populations[-1]
    span = surveys[-1].timeline.end - timeline.start
    grows = 2 * at_first < at_last < 100 * _LARGEST_MOVER
    may_be_puffer = grows and isinstance(first, World) and has_lifes_geometry(first)
    limit = _LONG_SEARCH if may_be_puffer else min(max(span, _SHORT_SEARCH), _LONG_SEARCH)
    # The search looks beyond the film's end, where the pattern may outgrow a limit.
    with work_limit(_MOST_WORK), suppress(ConwayError):
        fate = timeline.source.fate(first, limit)
        is_steady = fate and (fate.shift if fate.emitter else fate.mod and fate.age == 0)
        return fate if is_steady else None
    return None


def _travelling(camera: str | Box | Follow, ship: Fate, surveys: Sequence[Survey]) -> Route:
    """A route that travels with a spaceship, or with the working part of a puffer."""
    assert ship.period is not None
    timeline = surveys[0].timeline
    down, across = (Fraction(cells, ship.period) for cells in ship.shift or (0, 0))
    if isinstance(camera, Box):
        route = still(camera)
    elif ship.emitter:
        assert ship.age is not None
        proved = timeline.source.at(ship.world.generation - ship.age + ship.emitter_age, ship.world)
        ahead = proved.generation - timeline.start
        box = with_margin(working_part(proved.cells, ship.emitter))
        route = still(moved(grown(box, 1), -int(down * ahead), -int(across * ahead)))
    else:
        top, left = surveys[0].edges[0, :2].tolist()
        trail = timeline.options.style.shading.trail * timeline.step
        edges = []
        for survey in surveys:
            for generation, box in zip(
                survey.timeline.generations, survey.edges.tolist(), strict=True
            ):
                # A trail is where the ship was a while ago.
                for elapsed in generation - timeline.start, generation - timeline.start + trail:
                    corner = top + down * elapsed, left + across * elapsed
                    edges.append(
                        [float(edge - at) for edge, at in zip(box, corner * 2, strict=True)]
                    )
        route = around((top, left), np.array(edges))
    return route._replace(velocity=(down, across))


def _gun_and_stream(timeline: Timeline) -> Box:
    """The gun in all its phases, and nearly as much again of each stream, however long that is."""
    fate = timeline.cycle
    assert fate is not None
    box = timeline.source.without_ships(timeline.first) or timeline.first.extent
    side = side_of(box)
    near = grown(box, side * 2 // 3)
    assert fate.emitter is not None
    slowest = min(max(map(abs, s.velocity)) for s in fate.emitter.ends + fate.emitter.strays)
    # Time for a ship to be made and to cross it all. An odd stride meets many phases.
    stride = int((fate.period or 0) + 2 * side / slowest) // _GUN_SAMPLES | 1
    start = timeline.start
    samples = range(start, start + _GUN_SAMPLES * stride + 1, stride)
    for world in timeline.source.through(samples, timeline.first):
        box = union(box, bounds_of(inside(concatenated(world.cells.batches(near)), near)))
    return box
