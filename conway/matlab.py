"""The lab sheet's own vocabulary, on plain arrays and any matplotlib figure.

Rows and columns count from 0, as in numpy.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._arguments import frame_rate, whole_number
from conway._atomic import StrPath
from conway._errors import ConwayError
from conway._matlab.capture import getframe
from conway._matlab.colour_maps import colormap
from conway._matlab.frames import ImageRecorder, frames_in
from conway._matlab.pictures import imagesc, spy
from conway._matlab.showing import drawnow, pause
from conway._matlab.video_writer import VideoWriter, video_name, writeVideo
from conway._output.writer import Writer
from conway._public.board import Board
from conway._public.files import load
from conway._rules.parsing import LIFE
from conway._source.recording import in_time_order
from conway._world.neighbours import as_cells

__all__ = [
    "VideoWriter",
    "colormap",
    "count_neighbours",
    "drawnow",
    "getframe",
    "imagesc",
    "load_life",
    "movie2avi",
    "pause",
    "spy",
    "writeVideo",
]


def count_neighbours(cells: ArrayLike, row: int, col: int) -> int:
    """Count the live cells among one cell's eight neighbours, as the lab's `fPoliczSasiadow` does.

    Args:
        cells: A 2-D array of 0 and 1. All cells outside it are dead.
        row, col: The position of the cell. Both count from 0.

    Example:
        count_neighbours(np.eye(3), 1, 1)  # 2
    """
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
    """Return a copy of an array with a pattern placed on it, like the lab's `fWczytajZycie`.

    Args:
        cells: A 2-D array of 0 and 1. It is not changed.
        source: A pattern file or a name, as for `conway.load`.
        row, col: The position for the pattern's top-left cell. Both count from 0.

    Example:
        A = load_life(np.zeros((50, 50)), "gliderGun.txt", 3, 3)
    """
    placed = Board(cells, rule=LIFE).place(load(source), at=(row, col))
    return placed.to_array().astype(np.asarray(cells).dtype)


def movie2avi(
    frames: Iterable[ArrayLike] | ArrayLike,
    path: StrPath,
    *,
    fps: float | Fraction | str = 12,
    time_axis: int | None = None,
) -> None:
    """Write a list of images as a video.

    Args:
        frames: Images of one size, such as `getframe` gives.
        path: Its suffix chooses the format: `.avi`, `.mp4`, `.webm`, `.gif` or `.apng`. If it has
            none, `.avi` is added.
        fps: Frames a second.
        time_axis: If the frames are one array: 0 if time is its first axis, and -1 if its last.

    Example:
        frames = []
        for A in boards:
            spy(A)
            frames.append(getframe())
        movie2avi(frames, "life.avi", fps=12)
    """
    rate, name = frame_rate(fps), video_name(path)
    is_matlabs = isinstance(frames, np.ndarray) and frames.ndim == 4 and time_axis is None
    images = frames_in(frames) if is_matlabs else in_time_order(frames, time_axis, are_images=True)
    with Writer([name], rate) as writer:
        recorder = ImageRecorder(writer, name)
        for frame in images:
            recorder.add(frame)
        recorder.finish()
