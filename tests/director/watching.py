"""What an automatic film shows and says, read from its cue sheet and from its plan."""

from typing import NamedTuple

import numpy as np
from oracle import run
from pictures import cue_rows

import conway
from conway._public.playable import plan_of


class Watched(NamedTuple):
    cues: list
    shots: list
    """The options of each shot."""
    first: set
    """The cells at the start of the last shot, as the film has turned them."""

    @property
    def captions(self):
        return [shot.caption or "" for shot in self.shots]

    @property
    def last_words(self):
        return self.shots[-1].caption

    @property
    def pointed_at(self):
        """The text of the last label, and the live cells in its box."""
        (label,) = self.shots[-1].labels
        top, left, rows, cols = label.box
        alive = self.cells(self.cues[-1].generation)
        return label.text, {
            (r, c) for r, c in alive if 0 <= r - top < rows and 0 <= c - left < cols
        }

    def cells(self, generation):
        """From a set-based simulation of Conway's rule."""
        return run(self.first, generation + 1)[-1]


def watched(board, **options):
    board = conway.load(board) if isinstance(board, str) else board
    film = conway.auto(board, **options)
    timelines = [shot.timeline for shot in plan_of(film).shots]
    rows, cols = timelines[-1].source.origin.cells.positions()
    first = set(zip(rows.tolist(), cols.tolist(), strict=True))
    return Watched(cue_rows(film), [each.options for each in timelines], first)


def share_filled(cells, cue):
    """How much of the view's height or width the cells span. They must all be in view."""
    rows, cols = np.array(sorted(cells)).T
    assert cue.top <= rows.min() <= rows.max() + 1 <= cue.top + cue.rows
    assert cue.left <= cols.min() <= cols.max() + 1 <= cue.left + cue.cols
    return max((np.ptp(rows) + 1) / cue.rows, (np.ptp(cols) + 1) / cue.cols)


def in_view(cells, cue):
    return {
        (row, col)
        for row, col in cells
        if 0 <= row - cue.top <= cue.rows - 1 and 0 <= col - cue.left <= cue.cols - 1
    }
