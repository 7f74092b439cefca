"""Boxes around points. A point is a row and a column, and an array of points has two columns."""

import numpy as np

from conway._analysis.objects import clusters
from conway._arrays import Integers
from conway._world.box import Box, between, bottom, grown, right, side_of, union

_MOST_BLOCKS = 384
"""Points are grouped on a grid that has at most so many blocks on a side."""
_PATCHES = 18
"""To judge how well a square is filled, it is cut into so many rows of patches."""


def around(points: Integers) -> Box | None:
    if not len(points):
        return None
    return between(*points.min(axis=0).tolist(), *(points.max(axis=0) + 1).tolist())


def within(points: Integers, box: Box) -> Integers:
    return np.asarray(points[is_within(points, box)])


def is_within(points: Integers, box: Box) -> Integers:
    return np.asarray(((points >= box[:2]) & (points < (bottom(box), right(box)))).all(axis=1))


def nearest(points: Integers, place: Integers) -> Integers:
    return np.asarray(points[np.abs(points - place).sum(axis=1).argmin()])


def groups(points: Integers, gap: int) -> list[Integers]:
    """The points in groups that are about that far apart, or farther. The largest comes first."""
    if not (box := around(points)):
        return []
    blocks = (points - box[:2]) // max(gap, side_of(box) // _MOST_BLOCKS, 1)
    used, which = np.unique(blocks[:, 0] * 2**32 + blocks[:, 1], return_inverse=True)
    cells = [divmod(each, 2**32) for each in used.tolist()]
    number_of = {cell: k for k, group in enumerate(clusters(cells, 1)) for cell in group}
    numbers = np.array([number_of[cell] for cell in cells])[which]
    return sorted((points[numbers == k] for k in range(numbers.max() + 1)), key=len, reverse=True)


def with_what_is_near(box: Box, points: Integers, share: float = 0) -> Box:
    """The box, grown over the points that are a few cells from it, or that share of its side.

    o o    +-----+
           | box | o o o            o     The last point is too far away to belong to it.
           +-----+
    """
    while True:
        wider = union(box, around(within(points, grown(box, max(int(share * side_of(box)), 7)))))
        if wider == box:
            return box
        box = wider


def share_filled(points: Integers, side: float) -> float:
    """How much of a square with that side the points fill, as the eye sees it from afar."""
    patches = ((points - points[:1]) * (_PATCHES / side) // 1).astype(int)
    return len(np.unique(patches @ [2**20, 1])) / _PATCHES**2
