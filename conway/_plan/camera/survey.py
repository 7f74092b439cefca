"""A first pass over a shot, to find what must be known before its first frame is drawn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce

import numpy as np

from conway._arrays import Integers
from conway._plan.camera.route import edges_of
from conway._plan.timeline import Timeline
from conway._progress import progress
from conway._source.source import Generation, Source
from conway._world.box import Box, between, grown, overlap, side_of, union
from conway._world.cells import Cells
from conway._world.sets import either, live

_WATCHABLE_ROWS = 160
"""A view taller than this has cells of 4 pixels or less at 720p."""
_MOST_SAMPLES = 96
_MOST_SAMPLED_CELLS = 1_000_000


class Survey:
    """The size and the place of each generation. The pass is made only if it is needed."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.companions: list[Survey] = []
        """Other panels of a line-up, whose cells its camera must keep in view as well."""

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
        return box_around(self.edges)

    def edges_of_part(self, name: str) -> Integers:
        parts = self.timeline.parts
        assert parts is not None
        number = parts.names.index(name)
        boxes = (parts.at(each).bounds(number) for each in self.timeline.generations)
        return self._edges_of(boxes, parts.at(parts.start).bounds(number))

    def worth_watching(self) -> Box:
        """The bounds, less escaping ships if they would shrink the rest to a speck."""
        whole, source, first = self.bounds, self.timeline.source, self.timeline.first
        if not first.bounds or height_of_view(whole) < _WATCHABLE_ROWS:
            return whole
        core = watchable_bounds(source, first)
        if height_of_view(whole) < 2 * height_of_view(core):
            return whole
        rests = [source.without_ships(world) for _, world in self._samples()]
        if not rests or rests[-1] is None:  # If only ships are left, then they are the film.
            return whole
        core = reduce(union, rests, core)
        # The margin covers what happens between samples, and lets a ship be seen to leave.
        core = overlap(grown(core, max(12, side_of(core) // 12)), whole)
        return core if 2 * height_of_view(core) <= height_of_view(whole) else whole

    def edges_without_escapers(self) -> Integers:
        """As `edges`, but without the ships that are flying away from the rest."""
        source, samples = self.timeline.source, {}
        for time, world in self._samples():
            samples[time] = edges_of(source.without_escapers(world, is_strict=True))
        if not samples:
            return self.edges
        times, sampled = np.array(list(samples)), np.array(list(samples.values()))
        every = np.arange(self.timeline.length)
        before, after = (
            sampled[times.searchsorted(every, "right") - 1],
            sampled[times.searchsorted(every)],
        )
        return edges_around([before, after]).clip(
            self.edges[:, [0, 1, 0, 1]], self.edges[:, [2, 3, 2, 3]]
        )

    def _samples(self) -> Iterator[tuple[int, Generation]]:
        """Some times from the first to the last, and their generations. None, if that is slow."""
        timeline = self.timeline
        affordable = _MOST_SAMPLED_CELLS // (sum(self.populations) // timeline.length + 1)
        count = min(_MOST_SAMPLES, max(affordable, 4)) if affordable else 0
        times = np.unique(np.linspace(0, timeline.length - 1, count).astype(int)).tolist()
        generations = (timeline.generations[time] for time in times)
        return zip(times, timeline.source.through(generations, timeline.first), strict=True)

    @cached_property
    def _table(self) -> tuple[list[int], Integers]:
        populations = []

        def boxes() -> Iterator[Box | None]:
            for world in self.timeline.worlds():
                populations.append(world.population)
                yield world.bounds

        return populations, self._edges_of(boxes(), None)

    def _edges_of(self, boxes: Iterable[Box | None], at_first: Box | None) -> Integers:
        edges, box = (
            np.zeros((self.timeline.length, 4), np.int64),
            at_first or self.timeline.first.extent,
        )
        with progress("planning", len(edges)) as tick:
            for row, latest in zip(edges, boxes, strict=True):
                box = latest or box
                row[:] = edges_of(box)
                tick()
        return edges


def box_around(edges: Integers) -> Box:
    """The box around all of these tops, lefts, bottoms and rights."""
    return between(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())


def edges_around(several: Sequence[Integers]) -> Integers:
    """For each time, the edges that hold what all of these hold. The first sets the length."""
    times = np.arange(len(several[0]))
    stack = np.stack([each.take(times, axis=0, mode="clip") for each in several])
    return np.hstack([stack[..., :2].min(axis=0), stack[..., 2:].max(axis=0)])


def busy_cells(timeline: Timeline) -> Cells | None:
    """The cells that are alive in any of some generations of the shot, if that is cheap to know."""
    if timeline.first.population > _MOST_SAMPLED_CELLS // 100:
        return None
    generations = sorted(set(timeline.generations))
    sample = generations[:: len(generations) // _MOST_SAMPLES | 1]
    worlds = timeline.source.through(sample, timeline.first)
    return reduce(either, (live(world.cells) for world in worlds))


def watchable_bounds(source: Source, world: Generation) -> Box:
    """The bounds of one generation, less the ships that have left if they dwarf the rest."""
    bounds = world.bounds or world.extent
    is_large = height_of_view(bounds) >= _WATCHABLE_ROWS
    if is_large and world.population <= _MOST_SAMPLED_CELLS:
        staying = source.without_escapers(world)
        if 2 * height_of_view(staying) <= height_of_view(bounds):
            return staying
    return bounds


def height_of_view(box: Box) -> float:
    """The height of the 16:9 view that holds the box."""
    return max(box.rows, box.cols * 9 / 16)
