"""The numbers behind a film's graph."""

from collections.abc import Sequence

import numpy as np

from conway._picture.overlays.graph import Curves
from conway._plan.colouring import Colouring
from conway._plan.timeline import Timeline
from conway._progress import progress
from conway._source.own_arrays import values_of
from conway._world.world import World

_MOST_WORK, _LEAST_WORK = 10**9, 20_000
"""Bytes of cells to step for a graph, and what even the smallest generation counts for."""


def curves_of(timelines: Sequence[Timeline], shot: Timeline, colouring: Colouring) -> Curves:
    """The graph of one shot. It spans all the shots of its movie."""
    names, run = shot.options.value_names, shot.run
    # The dead cells of the endless plane cannot be counted.
    counted = [value for value in names if value or run.origin.surface.box]

    def measured(world: World) -> list[float]:
        if not counted and not colouring.scale:
            return [world.population]
        values = values_of(world)
        if counted:
            return [int(np.count_nonzero(values == value)) for value in counted]
        known = values[~np.isnan(values)]
        return [float(known.mean()) if known.size else np.nan]

    generations, rows = _generations(timelines), []
    with progress("measuring", len(generations)) as tick:
        for world in run.through(generations, timelines[0].first):
            rows.append(measured(world))
            tick()
    label = "cells" if counted else "mean" if colouring.scale else "population"
    colours = [colouring.shading.colour_of(value) for value in counted]
    return Curves(label, generations, np.array(rows, float), colours, not colouring.scale)


def _generations(timelines: Sequence[Timeline]) -> Sequence[int]:
    """Every generation, so that no peak is missed. If that is too slow, those that are shown."""
    first, last = timelines[0].first, timelines[-1].last
    every = range(first.generation, last.generation + 1)
    work = max(first.cells.nbytes, min(last.cells.nbytes, 40 * last.population), _LEAST_WORK)
    if not timelines[0].run.has_rule or len(every) * work <= _MOST_WORK:
        return every
    return sorted({generation for timeline in timelines for generation in timeline.generations})
