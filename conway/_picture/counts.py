"""Each cell's number of neighbours, written on it."""

from functools import lru_cache

import numpy as np

from conway._arrays import CellArray, Integers, Pixels
from conway._picture.colours import Palette, ink_on
from conway._picture.text import lettering, stamp
from conway._picture.view import Axis, View
from conway._world.box import Box
from conway._world.neighbours import count_neighbours
from conway._world.world import World

SMALLEST_CELL = 8
"""Pixels that a cell needs for a digit to be read."""

NONE = 9
"""In place of a count, for a place that is off the board."""


def neighbours_in(world: World, box: Box) -> CellArray:
    """The number of live neighbours of each cell in the box."""
    return count_neighbours(world.surface.bordered(world.running.window, box) > 0)[1:-1, 1:-1]


def with_digits(colours: Pixels, counts: CellArray, view: View, palette: Palette) -> Pixels:
    """The picture of cells that have these colours and counts."""
    size = int(view.rows.scale)
    kinds, kind_of = np.unique(colours.astype(np.intp) * 10 + counts, return_inverse=True)
    sprites = np.stack([_sprite(palette, *divmod(int(kind), 10), size) for kind in kinds])
    (rows, downs), (cols, acrosses) = (_cells_and_offsets(axis, size) for axis in view)
    kind_of = kind_of.reshape(colours.shape)
    return np.asarray(sprites[kind_of[rows][:, cols], downs[:, None], acrosses])


def _cells_and_offsets(axis: Axis, size: int) -> tuple[Integers, Integers]:
    cells = axis.cells()
    offsets = np.arange(axis.pixels) + axis.origin + 0.5 - cells * axis.scale
    return cells - cells[0], offsets.astype(np.int64).clip(0, size - 1)


@lru_cache(maxsize=256)
def _sprite(palette: Palette, colour: int, count: int, size: int) -> Pixels:
    sprite = np.full((size, size), colour, np.uint8)
    if count != NONE:
        ink = lettering(str(count), max(round(size * 0.6), 8), bold=count > 0)
        ink = ink[ink.any(axis=1)][:, ink.any(axis=0)]
        if count == 0:  # Most cells have none, and should not drown the others.
            ink = ink // 4
        red, green, blue = palette.rgb[colour].tolist()
        ramp = palette.ramp((red, green, blue), ink_on((red, green, blue)))
        stamp(sprite, ink, (size + 1 - ink.shape[0]) // 2, (size + 1 - ink.shape[1]) // 2, ramp)
    return sprite
