"""A first pass over the run, for what must be known before the first frame is drawn."""

from typing import NamedTuple

import numpy as np

from conway._analysis.escapers import bounds_without_ships
from conway._arrays import Integers
from conway._film.camera import edges_of
from conway._film.timeline import Timeline
from conway._progress import progress
from conway._world.box import Box, between, grown, overlap, union
from conway._world.run import Run

_WATCHABLE_ROWS = 160
"""A view taller than this has cells of 4 pixels or less at 720p."""
_MOST_SAMPLES = 96
_MOST_SAMPLED_CELLS = 1_000_000


class Survey(NamedTuple):
    populations: Integers
    edges: Integers
    """The top, left, bottom and right of each board's cells. An empty board keeps the last."""

    @property
    def bounds(self) -> Box:
        return between(*self.edges[:, :2].min(axis=0).tolist(), *self.edges[:, 2:].max(0).tolist())


def take_survey(timeline: Timeline, *, quiet: bool) -> Survey:
    populations = np.zeros(timeline.boards, np.int64)
    edges = np.zeros((timeline.boards, 4), np.int64)
    box = timeline.first.extent
    with progress("planning", timeline.boards, quiet=quiet) as tick:
        for index, board in enumerate(timeline.run()):
            box = board.bounds or box
            populations[index], edges[index] = board.population, edges_of(box)
            tick()
    return Survey(populations, edges)


def worth_watching(timeline: Timeline, survey: Survey) -> Box:
    """The bounds of the run, less escaping ships if they would shrink the rest to a speck."""
    whole = survey.bounds
    first = timeline.first.bounds
    if not first or _height(whole) < max(_WATCHABLE_ROWS, 2 * _height(first)):
        return whole
    samples = min(_MOST_SAMPLES, max(_MOST_SAMPLED_CELLS // int(survey.populations.mean() + 1), 4))
    board, core = timeline.first, first
    for index in np.unique(np.linspace(0, timeline.boards - 1, samples).astype(int)).tolist():
        board = board.step(timeline.first.generation + index * timeline.step - board.generation)
        rest = bounds_without_ships(Run(board), board)
        core = union(core, rest)
    if rest is None:  # Only ships are left, so they are the film.
        return whole
    # The margin covers what happens between samples, and lets a ship be seen to leave.
    core = overlap(grown(core, max(12, max(core.rows, core.cols) // 12)), whole)
    return core if 2 * _height(core) <= _height(whole) else whole


def _height(box: Box) -> float:
    """Of the 16:9 view that holds the box."""
    return max(box.rows, box.cols * 9 / 16)
