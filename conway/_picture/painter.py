"""Painting the cells in view. The cost follows the view, not the size of the world."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Integers, Pixels
from conway._picture import counts
from conway._picture.colours import Palette
from conway._picture.history import Snapshot
from conway._picture.themes import Theme, state_colours
from conway._picture.view import Axis, View
from conway._world.box import Box, overlap, slices
from conway._world.cells import Cells
from conway._world.positions import inside

_SMALLEST_GRID, _SMALLEST_FORCED_GRID = 6, 3
"""Pixels that a cell needs for a theme's own grid lines, and for ones that the user asked for."""

_SHADES = 12
_FAINTEST = 0.55
"""A pixel with any live cell has at least this share of its colour, so a lone glider shows."""

_DOUBLED_BELOW = 1 / 3
"""Where a whole glider is under a pixel we shade 2 x 2 at a time, or video would wash it out."""


class CellPainter:
    """Turns the cells in a view into palette indices. Beyond a bounded board is the background."""

    def __init__(self, theme: Theme, palette: Palette, *, counts: bool, grid_forced: bool) -> None:
        self._theme, self._palette = theme, palette
        self._counts = counts
        self._grid_from = _SMALLEST_FORCED_GRID if grid_forced else _SMALLEST_GRID
        colours = state_colours(theme)
        self._last_state = 1 if theme.shading == "plain" else len(colours) - 1
        self._index_of_state = bytes(map(palette.index, colours)).ljust(256, b"\0")
        ramps = {colour: palette.ramp(theme.dead, colour, _SHADES + 1) for colour in set(colours)}
        self._shades = np.stack([ramps[colour] for colour in colours])

    def paint(self, snapshot: Snapshot, coming: Snapshot, fade: float, view: View) -> Pixels:
        """The picture of `snapshot`, faded that far into `coming`. Digits do not fade."""

        def faded(colours_of: Callable[[Snapshot], Pixels]) -> Pixels:
            colours = colours_of(snapshot)
            return self._palette.mix(colours, colours_of(coming), fade) if fade else colours

        if view.rows.scale < _DOUBLED_BELOW:
            coarse = View(*(Axis(a.origin / 2, a.scale / 2, -(-a.pixels // 2)) for a in view))
            doubled = faded(lambda each: self._shaded(each, coarse)).repeat(2, 1).repeat(2, 0)
            return doubled[: view.rows.pixels, : view.cols.pixels]
        if view.rows.scale < 1:
            return faded(lambda each: self._shaded(each, view))
        rows, cols = view.rows.cells(), view.cols.cells()
        box = Box(int(rows[0]), int(cols[0]), int(np.ptp(rows)) + 1, int(np.ptp(cols)) + 1)
        board = snapshot.world.surface.box
        on_board = overlap(box, board or box)
        colours = np.zeros((box.rows, box.cols), np.uint8)
        colours[slices(on_board, box)] = faded(lambda each: self._colours(each, on_board))
        if self._counts and view.rows.scale >= counts.SMALLEST_CELL:
            numbers = np.full_like(colours, counts.NONE)
            numbers[slices(on_board, box)] = counts.neighbours_in(snapshot.world, on_board)
            picture = counts.with_digits(colours, numbers, view, self._palette)
        else:
            picture = colours.take(cols - box.left, axis=1).take(rows - box.top, axis=0)
        if self._theme.grid and view.rows.scale >= self._grid_from:
            self._draw_grid(picture, view, board)
        return picture

    def _colours(self, snapshot: Snapshot, box: Box) -> Pixels:
        states = snapshot.bits[-1].window(box)
        for digit in reversed(snapshot.bits[:-1]):
            states += states
            states |= digit.window(box)
        indices = states.tobytes().translate(self._index_of_state)
        return np.frombuffer(indices, np.uint8).reshape(states.shape)

    def _draw_grid(self, picture: Pixels, view: View, board: Box | None) -> None:
        """A line lies along the top and the left of each cell."""
        rows, cols = _board_pixels(view, board)
        row_lines, col_lines = _first_pixels(view.rows)[rows], _first_pixels(view.cols)[cols]
        colour = self._palette.index(self._theme.grid_colour)
        picture[rows, cols][row_lines] = colour
        picture[rows, cols][:, col_lines] = colour

    def _shaded(self, snapshot: Snapshot, view: View) -> Pixels:
        """Several cells to a pixel: their mean state gives the colour, their density its depth."""
        picture = np.zeros((view.rows.pixels, view.cols.pixels), np.uint8)
        picture[_board_pixels(view, snapshot.world.surface.box)] = self._index_of_state[0]
        alive = _tally(snapshot.alive, view)
        if self._theme.shading in ("plain", "changes"):
            used = alive.nonzero()[0]
            states = np.full(len(used), self._last_state)
        else:
            tallies = [_tally(digit, view) for digit in snapshot.bits]
            used = np.logical_or.reduce(tallies).nonzero()[0]
            states = self._mean_states(alive[used], np.stack([tally[used] for tally in tallies]))
        heights, widths = (_cells_per_pixel(axis) for axis in view)
        rows, cols = np.divmod(used, view.cols.pixels)
        density = np.minimum(alive[used] / (heights[rows] * widths[cols]), 1)
        depth = np.rint(_SHADES * (_FAINTEST + (1 - _FAINTEST) * density)).astype(np.intp)
        picture.ravel()[used] = self._shades[states, depth]
        return picture

    def _mean_states(self, alive: NDArray[np.int32], digits: NDArray[np.int32]) -> Integers:
        totals = (digits * 2 ** np.arange(len(digits))[:, None]).sum(axis=0)
        means: Integers = totals // np.maximum(alive, digits.max(axis=0))
        if self._theme.shading == "trails":
            return np.where(alive, self._last_state, np.minimum(means, self._last_state - 1))
        return means


def _board_pixels(view: View, board: Box | None) -> tuple[slice, slice]:
    if board is None:
        return slice(None), slice(None)
    rows, cols = (
        slice(*axis.pixels_from(np.array([0, cells])).clip(0, axis.pixels))
        for axis, cells in zip(view, board[2:], strict=True)
    )
    return rows, cols


def _tally(cells: Cells, view: View) -> NDArray[np.int32]:
    """How many of the cells lie in each pixel, in reading order."""
    (top, rows), (left, cols) = view.rows.span(), view.cols.span()
    height, width = view.rows.pixels, view.cols.pixels
    tally = np.zeros(height * width, np.int32)
    for down, across in cells.batches(Box(top, left, rows, cols)):
        pixels = view.rows.pixels_of(down), view.cols.pixels_of(across)
        y, x = inside(pixels, Box(0, 0, height, width))
        np.add.at(tally, y * width + x, np.int32(1))
    return tally


def _cells_per_pixel(axis: Axis) -> NDArray[np.float64]:
    borders = np.ceil((np.arange(axis.pixels + 1) + axis.origin - 1e-6) / axis.scale - 0.5)
    return np.maximum(np.diff(borders), 1)


def _first_pixels(axis: Axis) -> NDArray[np.bool_]:
    """Whether each pixel is the first of its cell or, in a large cell, the first or second."""
    width = 1 if axis.scale < 48 else 2
    cells = Axis(axis.origin - width, axis.scale, axis.pixels + width).cells()
    return np.asarray(cells[width:] != cells[:-width])
