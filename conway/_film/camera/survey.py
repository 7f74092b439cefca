"""A first pass over a shot, to find what must be known before its first frame is drawn."""

from functools import cached_property, reduce

import numpy as np

from conway._analysis.escapers import bounds_without_escapers, bounds_without_ships
from conway._arrays import Integers
from conway._film.camera.track import edges_of
from conway._film.timeline import Timeline
from conway._progress import progress
from conway._world.box import Box, between, grown, overlap, union
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.sets import either, live
from conway._world.world import World

_WATCHABLE_ROWS = 160
"""A view taller than this has cells of 4 pixels or less at 720p."""
_MOST_SAMPLES = 96
_MOST_SAMPLED_CELLS = 1_000_000


class Survey:
    """The size and the place of each generation. The pass is made only if it is needed."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @property
    def populations(self) -> list[int]:
        return self._table[0]

    @property
    def edges(self) -> Integers:
        """The top, left, bottom and right of each generation. An empty one repeats the last."""
        return self._table[1]

    @property
    def bounds(self) -> Box:
        """The box around every cell that is ever shown."""
        return between(*self.edges[:, :2].min(axis=0).tolist(), *self.edges[:, 2:].max(0).tolist())

    def worth_watching(self) -> Box:
        """The bounds, less escaping ships if they would shrink the rest to a speck."""
        whole, run, first = self.bounds, self.timeline.run, self.timeline.first
        count = self.timeline.length
        if not (first.bounds and run.has_rule) or _height(whole) < _WATCHABLE_ROWS:
            return whole
        core = watchable_bounds(run, first)
        if _height(whole) < 2 * _height(core):
            return whole
        affordable = _MOST_SAMPLED_CELLS // (sum(self.populations) // count + 1)
        if not affordable:
            return whole
        times = np.linspace(0, count - 1, min(_MOST_SAMPLES, max(affordable, 4))).astype(int)
        for world in run.through((self.timeline.generations[n] for n in np.unique(times)), first):
            rest = bounds_without_ships(run, world)
            core = union(core, rest)
        if rest is None:  # Only ships are left, so they are the film.
            return whole
        # The margin covers what happens between samples, and lets a ship be seen to leave.
        core = overlap(grown(core, max(12, max(core.rows, core.cols) // 12)), whole)
        return core if 2 * _height(core) <= _height(whole) else whole

    @cached_property
    def _table(self) -> tuple[list[int], Integers]:
        timeline = self.timeline
        populations, edges = [], np.zeros((timeline.length, 4), np.int64)
        box = timeline.first.extent
        with progress("planning", timeline.length) as tick:
            for row, world in zip(edges, timeline.worlds(), strict=True):
                box = world.bounds or box
                row[:] = edges_of(box)
                populations.append(world.population)
                tick()
        return populations, edges


def busy_cells(timeline: Timeline) -> Cells | None:
    """The cells that are alive in any of some generations of the shot, if that is cheap to know."""
    if not timeline.run.is_repeatable or timeline.first.population > _MOST_SAMPLED_CELLS // 100:
        return None
    generations = sorted(set(timeline.generations))
    sample = generations[:: len(generations) // _MOST_SAMPLES | 1]
    worlds = timeline.run.through(sample, timeline.first)
    return reduce(either, (live(world.cells) for world in worlds))


def watchable_bounds(run: Run, world: World) -> Box:
    """The bounds of one generation, less the ships that have left if they dwarf the rest."""
    bounds = world.bounds or world.extent
    is_large = _height(bounds) >= _WATCHABLE_ROWS
    if is_large and run.has_rule and world.population <= _MOST_SAMPLED_CELLS:
        staying = bounds_without_escapers(run, world)
        if 2 * _height(staying) <= _height(bounds):
            return staying
    return bounds


def _height(box: Box) -> float:
    """The height of the 16:9 view that holds the box."""
    return max(box.rows, box.cols * 9 / 16)
