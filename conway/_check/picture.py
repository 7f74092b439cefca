"""The picture of a wrong step: the board before, the student's result and the right one."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from conway._arrays import CellArray
from conway._check.steps import Step

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ALIVE, _MARK, _LINES = "#0050c8", "#ff7a00", "#d0d0d0"
_MOST_CELLS = 50
"""On a side. Of a larger board, only the part around the first wrong cell is shown."""
_WIDTH, _PANELS_HEIGHT, _LINE_HEIGHT = 11, 4.1, 0.22
"""In inches."""


def draw(step: Step, right: CellArray, wrong: Sequence[tuple[int, int]], text: str) -> "Figure":
    """Three boards side by side, with the text under them."""
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    row, col = wrong[0] if wrong else (0, 0)
    rows, cols = _around(row, right.shape[0]), _around(col, right.shape[1])
    if wrong:
        text += (
            "\nCrosses mark the wrong cells. "
            f"The orange square holds the cell at ({row},{col}) and its neighbours."
        )
    if (len(rows), len(cols)) != right.shape:
        text += "\nOnly a part of the {} x {} board is shown.".format(*right.shape)
    lines = [line for part in text.splitlines() for line in textwrap.wrap(part, 120)]
    text_height = _LINE_HEIGHT * (len(lines) + 1)
    figure = Figure(figsize=(_WIDTH, _PANELS_HEIGHT + text_height), dpi=120)
    text_top = text_height / figure.get_figheight()
    figure.text(0.04, text_top, "\n".join(lines), va="top", fontsize=11, linespacing=1.4)
    margin = 0.35 / figure.get_figheight()
    figure.subplots_adjust(0.04, text_top + margin, 0.98, 1 - margin, wspace=0.14)

    boards = {
        f"Before: generation {step.generation - 1}": step.before,
        f"Yours: generation {step.generation}": step.after,
        f"Right: generation {step.generation}": right,
    }
    shown = np.array([(r, c) for r, c in wrong if r in rows and c in cols]).reshape(-1, 2)
    cell_points = 220 / max(len(rows), len(cols))
    for axes, (title, cells) in zip(figure.subplots(1, 3), boards.items(), strict=True):
        _draw_board(axes, cells, rows, cols)
        axes.set_title(title)
        if cells is not step.before:
            size, width = 0.55 * cell_points, min(max(0.13 * cell_points, 0.9), 3)
            axes.plot(shown[:, 1], shown[:, 0], "x", color=_MARK, ms=size, mew=width)
        if wrong:
            corner = col - 1.5, row - 1.5
            axes.add_patch(Rectangle(corner, 3, 3, fill=False, color=_MARK, lw=2, zorder=3))
    return figure


def _around(middle: int, length: int) -> range:
    start = max(min(middle - _MOST_CELLS // 2, length - _MOST_CELLS), 0)
    return range(start, min(start + _MOST_CELLS, length))


def _draw_board(axes: "Axes", cells: CellArray, rows: range, cols: range) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator

    down, across = (np.arange(side.start, side.stop + 1) - 0.5 for side in (rows, cols))
    colours, part = ListedColormap(["white", _ALIVE]), cells[np.ix_(rows, cols)]
    axes.pcolormesh(across, down, part, cmap=colours, vmin=0, vmax=1, ec=_LINES, lw=0.3)
    axes.set(xlim=(across[0], across[-1]), ylim=(down[-1], down[0]), aspect="equal")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
