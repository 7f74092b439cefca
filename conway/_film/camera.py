"""Where the camera looks. It plans from the whole run, so it can ease ahead of what happens."""

from typing import NamedTuple

import numpy as np

from conway._analysis.series import final_rhythm
from conway._arrays import Floats, Integers
from conway._picture.view import Axis, View
from conway._world.box import Box, between, bottom, grown, right


class Track(NamedTuple):
    """What must be in view on each board, as (row, col) pairs. A still track has one entry."""

    drift: Floats
    """The steady motion of a spaceship."""
    centres: Floats
    """Relative to the drift."""
    sizes: Floats
    easing: int = 0
    """A change of view is spread over this many boards before it and after it."""
    fence: tuple[int, int] | None = None
    """The size of a bounded board, which the view keeps within."""

    @property
    def zooms(self) -> bool:
        return bool(np.ptp(self.sizes, axis=0).any())

    @property
    def largest(self) -> tuple[int, int]:
        rows, cols = np.ceil(self.sizes.max(axis=0))
        return int(rows), int(cols)

    @property
    def range(self) -> Box:
        """A box around everywhere that it looks."""
        centres = self.drift + self.centres
        top, left = np.floor(centres - self.sizes / 2).min(axis=0)
        below, beyond = np.ceil(centres + self.sizes / 2).max(axis=0)
        return between(int(top), int(left), int(below), int(beyond))

    def fenced(self, board: Box) -> "Track":
        fence = board.rows, board.cols
        return self._replace(sizes=np.minimum(self.sizes, fence), fence=fence)

    def moved(self, by: tuple[int, int]) -> "Track":
        return self._replace(centres=self.centres + by)


def with_margin(box: Box) -> Box:
    return grown(box, 2 + max(box.rows, box.cols) // 100)


def still(box: Box) -> Track:
    centre = [[box.top + box.rows / 2, box.left + box.cols / 2]]
    return Track(np.zeros((1, 2)), np.array(centre), np.array([[box.rows, box.cols]], float))


def travelling(start: Track, velocity: tuple[float, float], boards: int) -> Track:
    """The track, moving by `velocity` cells a board. It goes one board further, to close a loop."""
    return start._replace(drift=np.outer(np.arange(boards + 1), velocity))


def around(edges: Floats) -> Track:
    """A still track with room for all of these tops, lefts, bottoms and rights."""
    low, high = edges[:, :2].min(axis=0, keepdims=True), edges[:, 2:].max(axis=0, keepdims=True)
    return _spanning(np.zeros((1, 2)), low, high, 0)


def following(edges: Integers, easing: int) -> Track:
    """A track that keeps up with the cells.

    `edges` holds the top, left, bottom and right of the live cells on each board.
    """
    drift, repeats_throughout = _drift(edges, easing)
    low = -_envelope(drift - edges[:, :2], len(edges) if repeats_throughout else easing)
    high = _envelope(edges[:, 2:] - drift, len(edges) if repeats_throughout else easing)
    return _spanning(drift, low, high, easing)


def edges_of(box: Box) -> tuple[int, ...]:
    return box.top, box.left, bottom(box), right(box)


class Camera:
    """A track, seen through a picture of a given size."""

    def __init__(self, track: Track, width: int, height: int, scale: float | None) -> None:
        """Work out every view. With no `scale`, it zooms so that the track just fits."""
        self._width, self._height = width, height
        self._centres = track.drift + _eased(track.centres, track.easing)
        if scale is None:
            fitting = ((height, width) / track.sizes).min(axis=1, keepdims=True)
            # At rest a cell is a whole number of pixels.
            resting = np.where(fitting >= 1, np.floor(fitting), fitting)
            # An average of views that each hold the cells holds them too, if we average sizes.
            self._scales = (1 / _eased(1 / resting, track.easing)).ravel()
        else:
            self._scales = np.array([scale])
        if track.fence:
            size = np.array(track.fence)
            half = np.minimum((height, width) / self._scales[:, None], size) / 2
            pushed = self._centres.clip(half, size - half) - self._centres
            self._centres = (self._centres + _eased(pushed, track.easing)).clip(half, size - half)

    @property
    def smallest_scale(self) -> float:
        return float(self._scales.min())

    def view(self, time: float) -> View:
        """What is seen at `time`, which counts boards and may fall between two."""
        row, col = _at(self._centres, time)
        scale = float(_at(self._scales, time))
        if scale > 0.9 and abs(scale - round(scale)) < 1e-6:
            scale = round(scale)
        return View(Axis.around(row, scale, self._height), Axis.around(col, scale, self._width))


def _spanning(drift: Floats, low: Floats, high: Floats, easing: int) -> Track:
    """A track from corner to corner, with a margin wide enough to see motion and trails."""
    size = (high - low).max(axis=1, keepdims=True)
    margin = np.minimum(3 + size / 3, 8) + size / 25
    return Track(drift, (low + high) / 2, high - low + 2 * margin, easing)


def _at(values: Floats, time: float) -> Floats:
    before, after = (values[min(int(time) + ahead, len(values) - 1)] for ahead in (0, 1))
    return np.asarray(before + (after - before) * (time % 1))


def _drift(edges: Integers, easing: int) -> tuple[Floats, bool]:
    """The motion of a run that ends as one spaceship, and whether it repeats from the start."""
    count = len(edges)
    rhythm = final_rhythm(edges, evidence=min(12, max(count // 3, 2)))
    if rhythm is None:
        return np.zeros((count, 2)), False
    velocity = (edges[-1] - edges[-1 - rhythm.period]) / rhythm.period
    if not np.array_equal(velocity[:2], velocity[2:]):
        return np.zeros((count, 2)), False
    if rhythm.start == 0:
        return np.outer(np.arange(count), velocity[:2]), True
    travelled = np.maximum(np.arange(count + easing) - rhythm.start, 0)
    return _eased(np.outer(travelled, velocity[:2]), easing)[:count], False


def _envelope(values: Floats, reach: int) -> Floats:
    """A curve above every value within `reach`. It rises and falls once, so it cannot jitter."""
    times = np.arange(len(values))
    so_far = np.maximum.accumulate(values)[np.minimum(times + reach, len(values) - 1)]
    to_come = np.maximum.accumulate(values[::-1])[::-1][np.maximum(times - reach, 0)]
    return np.asarray(np.minimum(so_far, to_come))


def _eased(values: Floats, reach: int) -> Floats:
    """The values, with each change spread over `reach` entries before it and after it."""
    weights = np.hanning(2 * reach + 3)[1:-1]
    padded = np.pad(values - values[0], ((reach, reach), (0, 0)), mode="edge")
    columns = [np.convolve(column, weights / weights.sum(), "valid") for column in padded.T]
    return np.asarray(values[0] + np.stack(columns, axis=1))
