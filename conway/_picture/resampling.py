"""From an array with an entry for each cell, or block of cells, to pixels with smooth edges."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from conway._arrays import Floats, Integers, Pixels
from conway._picture.view import Axis

Blend = Callable[[Pixels, Pixels, float | Floats], Pixels]
"""Gives the first array with that share of the second."""


def blend_tones(first: Pixels, second: Pixels, share: float | Floats) -> Pixels:
    """A `Blend` for tones from 0 to 255, which mix by plain arithmetic."""
    weight = np.rint(np.multiply(share, 256)).astype(np.uint16)
    total = np.multiply(first, 256 - weight, dtype=np.uint16)
    total += np.multiply(second, weight, dtype=np.uint16)
    total += 128
    total >>= 8
    return total.astype(np.uint8)


def stretched(source: Pixels, along: int, axis: Axis, blend: Blend) -> Pixels:
    """The source, which begins at the axis's anchor, stretched to its pixels in one direction.

    A pixel that lies on two entries gets each by the share that it covers.
    """
    firsts, shares, mixed = _sources(axis)
    picture = source.take(firsts, axis=along, mode="clip")
    if not len(mixed):
        return picture
    if along == 0:
        following = source.take(firsts[mixed] + 1, axis=0, mode="clip")
        picture[mixed] = blend(picture[mixed], following, shares[mixed, None])
        return picture
    # Picking columns out is slower than blending them all.
    return blend(picture, source.take(firsts + 1, axis=1, mode="clip"), shares)


@lru_cache(maxsize=8)
def _sources(axis: Axis) -> tuple[Integers, Floats, Integers]:
    """The axis's sources, and the pixels in which a second entry would show."""
    firsts, shares = axis.sources()
    return firsts, shares, np.flatnonzero(shares > 1 / 512)
