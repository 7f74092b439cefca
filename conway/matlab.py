"""The lab sheet's own vocabulary, on plain arrays and any matplotlib figure.

Rows and columns count from 0, as in numpy.
"""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._arrays import Pixels
from conway._atomic import StrPath
from conway._checks import frame_rate, whole_number
from conway._errors import ConwayError, concerning
from conway._frame import Frame
from conway._output.formats import VIDEO_FORMATS
from conway._output.writer import Writer, target_name
from conway._public.board import Board
from conway._public.files import load
from conway._world.neighbours import as_cells

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["count_neighbours", "getframe", "load_life", "movie2avi"]


def count_neighbours(cells: ArrayLike, row: int, col: int) -> int:
    """`fPoliczSasiadow`: how many of one cell's eight neighbours are alive, with dead edges."""
    board = cells if isinstance(cells, np.ndarray) and cells.ndim == 2 else as_cells(cells)
    row, col = whole_number(row, "row"), whole_number(col, "col")
    rows, cols = board.shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise ConwayError(
            f"({row},{col}) is outside the {rows}x{cols} board; rows and columns count from 0"
        )
    around = board[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].ravel().tolist()
    if not {0, 1}.issuperset(around):
        as_cells(board)  # It raises the error that names the cell.
    return around.count(1) - int(board[row, col])


def load_life(cells: ArrayLike, source: StrPath, row: int, col: int) -> NDArray[Any]:
    """`fWczytajZycie`: a copy of `cells`, with the pattern's top-left cell at (row, col)."""
    placed = Board(cells).place(load(source), at=(row, col))
    return placed.to_array().astype(np.asarray(cells).dtype)


def getframe(figure: "Figure | Axes | None" = None) -> Pixels:
    """The figure, by default the current one, as an RGB array. Axes stand for their figure."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    if figure is None:
        import matplotlib.pyplot as plt

        figure = plt.gcf()
    own_canvas = figure.figure.canvas
    figure = own_canvas.figure
    try:
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
        rgba = np.asarray(canvas.buffer_rgba())
    finally:
        figure.set_canvas(own_canvas)
    return _as_rgb(rgba)


def movie2avi(
    frames: Iterable[ArrayLike], path: StrPath, *, fps: float | Fraction | str = 12
) -> None:
    """Write frames as a video. The suffix picks the format; with none, `.avi` is added."""
    rate, name = frame_rate(fps), target_name(path)
    name += "" if Path(name).suffix else ".avi"
    if Path(name).suffix.lower() not in VIDEO_FORMATS:
        raise ConwayError(f"cannot write {name}: unknown suffix; use {', '.join(VIDEO_FORMATS)}")
    with Writer([name], rate) as writer:
        for frame in frames:
            with concerning(f"cannot write {name}"):
                pixels = _as_rgb(frame)
            writer.write(Frame(pixels))


def _as_rgb(frame: ArrayLike) -> Pixels:
    """RGB bytes, from grey, RGB or RGBA in whole numbers up to 255 or in fractions up to 1."""
    pixels = np.asarray(frame)
    if pixels.ndim == 2:
        pixels = pixels[..., None].repeat(3, axis=2)
    is_numbers = pixels.size and pixels.dtype.kind in "buif"
    if not is_numbers or pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise ConwayError(f"a frame must be a rows x columns x 3 array, not {np.shape(frame)}")
    white = 255 if pixels.dtype.kind in "ui" else 1
    if not 0 <= pixels.min() <= pixels.max() <= white:
        raise ConwayError(f"the values of a {pixels.dtype} frame must be from 0 to {white}")
    if white == 1:
        pixels = np.rint(pixels * 255.0)
    rgb, alpha = pixels[..., :3], pixels[..., 3:]
    if alpha.min(initial=255) < 255:  # On white, as the figure would be on paper.
        rgb = np.rint(255 - (255.0 - rgb) * alpha / 255)
    return rgb.astype(np.uint8)
