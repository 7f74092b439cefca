"""MATLAB's names for drawing a figure and recording a video, and the lab sheet's two helpers.

    with VideoWriter("heat.mp4") as v:
        for k in range(200):
            imagesc(T, (0, 100)); colorbar(); title(f"step {k}")
            writeVideo(v, getframe())

As in MATLAB, a drawing call replaces the picture unless `hold` is on. Each returns matplotlib's own
artist, and pyplot works on the same figure. Rows and columns count from 0, as in numpy.
"""

from collections.abc import Iterable, Sequence, Sized
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conway._arguments import frame_rate, one_of, whole_number
from conway._arguments import quality as checked_quality
from conway._atomic import StrPath, path_text
from conway._draw.sheets import sheet_of_images
from conway._errors import ConwayError, OptionError
from conway._matlab.frames import ImageRecorder, frames_in
from conway._matlab.video_writer import UNCOMPRESSED, VideoWriter, video_name, writeVideo
from conway._output.contact_sheet import SUFFIXES as SHEET_SUFFIXES
from conway._output.writer import Writer
from conway._public.board import Board
from conway._public.files import load
from conway._record.in_process import record
from conway._request import option_values
from conway._rules.parsing import LIFE
from conway._source.recording import in_time_order
from conway._spool import Spool
from conway._world.neighbours import as_cells

if TYPE_CHECKING:
    from conway._matlab.capture import getframe
    from conway._matlab.colour_maps import caxis, colorbar, colormap
    from conway._matlab.curves import fill, loglog, plot, scatter, semilogx, semilogy, text
    from conway._matlab.decorations import (
        axis,
        grid,
        legend,
        title,
        view,
        xlabel,
        xlim,
        xticks,
        ylabel,
        ylim,
        yticks,
        zlabel,
        zlim,
    )
    from conway._matlab.fields import contour, contourf, mesh, pcolor, quiver, shading, surf
    from conway._matlab.figures import cla, clf, figure, gca, gcf, hold, subplot
    from conway._matlab.pictures import image, imagesc, imshow, spy
    from conway._matlab.showing import drawnow, pause

__all__ = [
    "VideoWriter",
    "axis",
    "caxis",
    "cla",
    "clf",
    "colorbar",
    "colormap",
    "contour",
    "contourf",
    "count_neighbours",
    "drawnow",
    "figure",
    "fill",
    "gca",
    "gcf",
    "getframe",
    "grid",
    "hold",
    "image",
    "imagesc",
    "imshow",
    "legend",
    "load_life",
    "loglog",
    "mesh",
    "movie2avi",
    "pause",
    "pcolor",
    "plot",
    "quiver",
    "record",
    "scatter",
    "semilogx",
    "semilogy",
    "shading",
    "spy",
    "subplot",
    "surf",
    "text",
    "title",
    "view",
    "writeVideo",
    "xlabel",
    "xlim",
    "xticks",
    "ylabel",
    "ylim",
    "yticks",
    "zlabel",
    "zlim",
]

_MODULES = (
    "figures",
    "pictures",
    "curves",
    "fields",
    "decorations",
    "colour_maps",
    "capture",
    "showing",
)
_CODECS = "none", "cinepak", "indeo3", "indeo5", "msvc", "rle"
"""MATLAB's choices. Today's players lack its codecs, so Motion JPEG stands in for each."""
_PYPLOT_WAYS = {
    "area": "plt.fill_between",
    "bar": "plt.bar",
    "box": "gca().set_frame_on",
    "clim": "caxis or plt.clim",
    "close": "plt.close, or v.close() for a video",
    "errorbar": "plt.errorbar",
    "hist": "plt.hist",
    "histogram": "plt.hist",
    "line": "plot after hold('on')",
    "patch": "fill after hold('on')",
    "plot3": "the method plot of plt.axes(projection='3d')",
    "rectangle": "gca().add_patch(plt.Rectangle(...))",
    "saveas": "plt.savefig",
    "scatter3": "the method scatter of plt.axes(projection='3d')",
    "sgtitle": "plt.suptitle",
    "shg": "drawnow",
    "stairs": "plt.step",
    "stem": "plt.stem",
    "streamline": "plt.streamplot",
    "xticklabels": "plt.xticks(places, labels)",
    "yticklabels": "plt.yticks(places, labels)",
}
"""Names that MATLAB scripts often use and we lack, and what to use for each."""


def __getattr__(name: str) -> Any:
    """Import a drawing name when it is first used, because matplotlib is slow to load."""
    for module in _MODULES if name in __all__ else ():
        if found := vars(import_module(f"conway._matlab.{module}")).get(name):
            return found
    if name in _PYPLOT_WAYS:  # `from ... import` would hide the text of an AttributeError.
        raise ConwayError(f"conway.matlab has no {name}; use {_PYPLOT_WAYS[name]}")
    raise AttributeError(f"conway.matlab has no {name}; look for it in matplotlib.pyplot")


def __dir__() -> list[str]:
    return __all__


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
    compression: str | None = None,
    quality: int | None = None,
    panels: int | str | Sequence[int] | None = None,
    time_axis: int | None = None,
) -> None:
    """Write a list of images as a video, or as a sheet for a report.

    Args:
        frames: Images of one size, such as `getframe` gives.
        path: Its suffix chooses the format: `.avi`, `.mp4`, `.webm`, `.gif` or `.apng`, or for a
            sheet `.png`, `.pdf` or `.svg`. If it has none, `.avi` is added.
        fps: Frames a second.
        compression: With `"None"`, an AVI keeps every pixel.
        quality: From 1 to 100. A lower one gives a smaller file.
        panels: How many frames a sheet shows, or its rows and columns, or a list of the frames.
        time_axis: If the frames are one array: 0 if time is its first axis, and -1 if its last.

    Example:
        frames = []
        for A in boards:
            spy(A)
            frames.append(getframe())
        movie2avi(frames, "life.avi", fps=12)
    """
    is_sheet = Path(path_text(path)).suffix.lower() in SHEET_SUFFIXES
    is_uncompressed = (
        compression is not None and one_of(compression, "compression", _CODECS) == "none"
    )
    name = (
        path_text(path) if is_sheet else video_name(path, UNCOMPRESSED if is_uncompressed else None)
    )
    if panels is not None and not is_sheet:
        raise OptionError("panels is for a sheet; give a name such as sheet.png")
    is_matlabs = isinstance(frames, np.ndarray) and frames.ndim == 4 and time_axis is None
    images = frames_in(frames) if is_matlabs else in_time_order(frames, time_axis, are_images=True)
    level = None if quality is None else checked_quality(quality)
    with Writer([name], frame_rate(fps), level, is_uncompressed=is_uncompressed) as writer:
        if is_sheet:
            images = images if isinstance(images, Sized) else Spool.of(images)
            wanted = None if panels is None else option_values.panels(panels, "panels")
            writer.sheets[0].plan = sheet_of_images(len(images), wanted)
        recorder = ImageRecorder(writer, name)
        for frame in images:
            recorder.add(frame)
        recorder.finish()
