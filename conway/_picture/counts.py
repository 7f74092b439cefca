"""Each cell's number of neighbours, written on it."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from conway._arrays import CellArray, Integers, Pixels
from conway._picture.text import Font
from conway._picture.view import Axis, View
from conway._rules.life_like import CONWAY
from conway._source.source import Generation
from conway._world.box import Box
from conway._world.world import World

SMALLEST_CELL = 8
"""Pixels that a cell needs for a digit to be read."""

FAINT_ZERO, NONE = 9, 10
"""In place of a count: for a dead cell with no neighbour, and for a place that is off the board."""

_MASTER = 256
"""The side of the cell in which digits are drawn once, to be scaled for a moving camera."""


def neighbours_in(world: Generation, box: Box) -> CellArray:
    """The number of live neighbours of each cell in the box."""
    bordered = world.surface.bordered(world.running.window, box)
    numbers = (world.rule if isinstance(world, World) else CONWAY).neighbour_counts(bordered)
    # Most dead cells have no neighbour, and their zeros should not hide the other numbers.
    return np.where(numbers | bordered[1:-1, 1:-1], numbers, FAINT_ZERO)


def digit_ink(counts: CellArray, view: View, font: Path | None, *, glides: bool) -> Pixels:
    """How much ink each pixel gets, where `counts` are those of the cells in view."""
    if glides:  # Type drawn afresh at each size would jitter.
        fineness = max(1, min(4, int(_MASTER / view.scale)))
        digits = _scaled_digits(round(view.scale * fineness), fineness, font)
    else:
        digits = _digits(int(view.scale), font)
    (rows, downs), (cols, acrosses) = (_cells_and_offsets(a, digits.shape[1]) for a in view)
    columns = digits[counts.take(cols, axis=1, mode="clip"), :, acrosses]
    return np.asarray(columns[rows.clip(max=len(counts) - 1), :, downs])


def _cells_and_offsets(axis: Axis, side: int) -> tuple[Integers, Integers]:
    """For each pixel, its cell, and its place among `side` even parts of that cell."""
    cells, within = np.divmod((np.arange(axis.pixels) + axis.origin + 0.5) / axis.scale, 1)
    return cells.astype(np.int64), (within * side).astype(np.int64)


@lru_cache(maxsize=4)
def _digits(side: int, font: Path | None) -> Pixels:
    """The ink of each count, in the middle of a square of that side."""
    squares = np.zeros((NONE + 1, side, side), np.uint8)
    for count, square in enumerate(squares[:NONE]):
        ink = Font(max(round(side * 0.6), 8), font, bold=count != FAINT_ZERO).ink(
            str(count % FAINT_ZERO)
        )
        ink = ink[ink.any(axis=1)][:, ink.any(axis=0)][:side, :side]
        top, left = ((side + 1 - length) // 2 for length in ink.shape)
        square[top:, left:][: ink.shape[0], : ink.shape[1]] = (
            ink // 4 if count == FAINT_ZERO else ink
        )
    return squares


@lru_cache(maxsize=2)
def _scaled_digits(side: int, fineness: int, font: Path | None) -> Pixels:
    """The same, with `fineness` entries to a pixel, each holding the ink of a whole pixel."""
    from PIL import Image, ImageFilter

    blur = ImageFilter.BoxBlur((fineness - 1) / 2)
    masters = map(Image.fromarray, _digits(_MASTER, font))
    resample = Image.Resampling.BILINEAR
    return np.stack([np.asarray(m.resize((side, side), resample).filter(blur)) for m in masters])
