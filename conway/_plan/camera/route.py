"""`Route`, what must be in view at each time. It knows the whole run, so it can ease ahead."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from conway._analysis.series import final_rhythm
from conway._arrays import Floats, Integers
from conway._world.box import Box, between, bottom, grown, moved, right, side_of


class Route(NamedTuple):
    """What must be in view at each time, as (row, col) pairs. A still route has one entry."""

    anchor: tuple[int, int]
    """The cell from which it counts, since a float could not place one that is far away."""
    drift: Floats
    """The steady motion of a run that ends as a spaceship."""
    centres: Floats
    """Relative to the drift."""
    sizes: Floats
    easing: int = 0
    """A change of view is spread over this much time before it and after it."""
    fence: tuple[int, int] | None = None
    """The size of a bounded board, which the view keeps within."""
    velocity: tuple[Fraction, Fraction] = Fraction(0), Fraction(0)
    """In cells a generation. The whole route travels with a ship that is known from the start."""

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
        return moved(between(int(top), int(left), int(below), int(beyond)), *self.anchor)

    def moved(self, down: int, across: int) -> "Route":
        return self._replace(anchor=(self.anchor[0] + down, self.anchor[1] + across))

    def fenced(self, board: Box) -> "Route":
        fence = board.rows, board.cols
        return self._replace(sizes=np.minimum(self.sizes, fence), fence=fence)

    def placed(self, width: int, height: int, scale: float | None) -> tuple[Floats, Floats]:
        """The centre and the scale at each time. With no `scale`, it zooms so as just to fit."""
        centres = self.drift + _eased(self.centres, self.easing)
        if scale is None:
            cells_to_a_pixel = (self.sizes / (height, width)).max(axis=1, keepdims=True)
            # An average of views that each hold the cells holds them too, if we average sizes.
            scales = (1 / _eased(cells_to_a_pixel, self.easing)).ravel()
        else:
            scales = np.array([scale])
        if self.fence:
            size = np.array(self.fence)
            half = np.minimum((height, width) / scales[:, None], size) / 2
            low, high = half - self.anchor, size - half - self.anchor
            centres = (centres + _eased(centres.clip(low, high) - centres, self.easing)).clip(
                low, high
            )
        return centres, scales


def with_margin(box: Box) -> Box:
    return grown(box, 2 + side_of(box) // 100)


def still(box: Box) -> Route:
    size = np.array([[box.rows, box.cols]], float)
    return Route((box.top, box.left), np.zeros((1, 2)), size / 2, size)


def around(anchor: tuple[int, int], edges: Floats) -> Route:
    """A still route with room for all of these tops, lefts, bottoms and rights."""
    low, high = edges[:, :2].min(axis=0, keepdims=True), edges[:, 2:].max(axis=0, keepdims=True)
    return _spanning(anchor, np.zeros((1, 2)), low, high, 0)


def following(edges: Integers, easing: int, *, travels: bool) -> Route:
    """A route that keeps up with the cells.

    `edges` holds the top, left, bottom and right of the live cells at each time. If it
    `travels`, the view moves along with them; otherwise it widens to hold where they go.
    """
    top, left = edges[0, :2].tolist()
    edges = edges - (top, left, top, left)
    drift, repeats_throughout = _drift(edges, easing)
    if travels and not repeats_throughout:
        drift = _smoothed((edges[:, :2] + edges[:, 2:]) / 2, easing)
    reaches = (
        np.full(len(edges), len(edges)) if repeats_throughout else _reaches(len(edges), easing)
    )
    low, high = -_envelope(drift - edges[:, :2], reaches), _envelope(edges[:, 2:] - drift, reaches)
    return _spanning((top, left), drift, low, high, easing)


def edges_of(box: Box) -> tuple[int, ...]:
    return box.top, box.left, bottom(box), right(box)


def _spanning(
    anchor: tuple[int, int], drift: Floats, low: Floats, high: Floats, easing: int
) -> Route:
    """A route from corner to corner, with a margin. The cells fill about 3/4 of its view."""
    size = (high - low).max(axis=1, keepdims=True)
    margin = 1.2 + size * 0.05
    return Route(anchor, drift, (low + high) / 2, high - low + 2 * margin, easing)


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


def _reaches(count: int, easing: int) -> Integers:
    """How far the camera looks ahead at each time. Less at first, so that the shot opens close."""
    return np.minimum(np.arange(count) + easing // 2 + 1, easing)


def _envelope(values: Floats, reaches: Integers) -> Floats:
    """A curve above every value within reach. It rises once and falls once, so it cannot jitter."""
    times = np.arange(len(values))
    so_far = np.maximum.accumulate(values)[np.minimum(times + reaches, len(values) - 1)]
    to_come = np.maximum.accumulate(values[::-1])[::-1][np.maximum(times - reaches.max(), 0)]
    return np.asarray(np.minimum(so_far, to_come))


def _eased(values: Floats, reach: int) -> Floats:
    """The values, with each change spread over `reach` entries before it and after it.

    At the start the spread is less, and keeps to entries whose own reach takes this one in.
    """
    padded = np.pad(values - values[0], ((reach, reach), (0, 0)), mode="edge")
    eased = np.stack([np.convolve(column, _bell(reach), "valid") for column in padded.T], axis=1)
    for time in range(min(2 * reach - reach // 2 - 1, len(values))):
        near = max((time + reach // 2 + 1) // 2, 1)
        eased[time] = _bell(near) @ padded[reach + time - near : reach + time + near + 1]
    return np.asarray(values[0] + eased)


def _smoothed(path: Floats, reach: int) -> Floats:
    """The path without its jitter. A steady motion stays as it is, also at the two ends."""
    padded = np.pad(path, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    return np.stack([np.convolve(column, _bell(reach), "valid") for column in padded.T], axis=1)


def _bell(reach: int) -> Floats:
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.asarray(weights / weights.sum())
