"""The numbers behind a film's graph."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._picture.overlays.graph import Curves
from conway._picture.shadings.numbers import OwnColours
from conway._picture.state_colours import distinct_colours
from conway._plan.colouring import Colouring
from conway._plan.timeline import Timeline
from conway._progress import progress
from conway._source.arrays import ArrayStep
from conway._source.source import Generation

_MOST_WORK, _LEAST_WORK = 10**9, 20_000
"""Bytes of cells to step for a graph, and what even the smallest generation counts for."""


def curves_of(timelines: Sequence[Timeline], shot: Timeline, colouring: Colouring) -> Curves:
    """The graph of one shot. It spans all the shots of its movie."""
    generations, start = _generations(timelines), shot.source.start
    steps = [generation - start for generation in generations]
    times = None if shot.times is None else shot.times.take(steps, mode="clip")
    if isinstance(own := shot.options.graph, Mapping):
        values = np.array([shot.series(own[name], name).take(steps, mode="clip") for name in own]).T
        theme = shot.options.style
        colours = [
            theme.curve_colour,
            *distinct_colours(len(own), theme.background, theme.curve_colour),
        ]
        return Curves(tuple(own), generations, values, colours[: len(own)], False, times)
    return _measured(generations, timelines[0], shot, colouring)._replace(times=times)


def _measured(
    generations: Sequence[int], first: Timeline, shot: Timeline, colouring: Colouring
) -> Curves:
    """The population, the number of cells with each named value, or the mean of amounts."""
    names, source = shot.options.value_names, shot.source
    shows_mean = bool(colouring.scale) or isinstance(colouring.shading, OwnColours)
    # The dead cells of the endless plane cannot be counted.
    counted = [value for value in names if value or source.origin.surface.box]

    def measured(world: Generation) -> list[float]:
        if not counted and not shows_mean:
            return [world.population]
        values = _values_of(world)
        if counted:
            return [int(np.count_nonzero(values == value)) for value in counted]
        known = values[~np.isnan(values)]
        return [float(known.mean()) if known.size else np.nan]

    rows = []
    with progress("measuring", len(generations)) as tick:
        for world in source.through(generations, first.first):
            rows.append(measured(world))
            tick()
    label = "cells" if counted else "mean" if shows_mean else "population"
    colours = [colouring.shading.colour_of(value) for value in counted]
    return Curves((label,), generations, np.array(rows, float), colours, not shows_mean)


def _generations(timelines: Sequence[Timeline]) -> Sequence[int]:
    """Every generation, so that no peak is missed. If that is too slow, those that are shown."""
    first, last = timelines[0].first, timelines[-1].last
    every = range(first.generation, last.generation + 1)
    work = max(first.cells.nbytes, min(last.cells.nbytes, 40 * last.population), _LEAST_WORK)
    if timelines[0].source.contents or len(every) * work <= _MOST_WORK:
        return every
    return sorted({generation for timeline in timelines for generation in timeline.generations})


def _values_of(step: Generation) -> NDArray[Any]:
    """The value of each cell. On a board with no edges, the states of the live cells."""
    if isinstance(step, ArrayStep):
        return step.own_values
    if step.surface.box:
        return step.cells.window(step.surface.box)
    (rows, _), states = step.cells.listing()
    return np.ones(len(rows), np.uint8) if states is None else states
