"""Rows drawn with one character per cell, which several formats use."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from conway._arrays import Positions
from conway._errors import excerpt
from conway._files.text.lines import Line
from conway._world.positions import joined


def require_only(line: Line, allowed: str, expected: str) -> None:
    """Refuse any other character between the line's indentation and its trailing space."""
    indent = len(line.text) - len(line.text.lstrip())
    if stray := re.search(f"[^{re.escape(allowed)}]", line.text.strip()):
        column = indent + stray.start() + 1
        raise line.error(f"{excerpt(stray[0])} is not a cell; expected {expected}", column)


def live_positions(rows: Iterable[tuple[int, int, str]], alive: str) -> Positions:
    """The live cells in rows given as (row, first column, ASCII text)."""
    is_alive = np.isin(np.arange(256), list(alive.encode()))

    def batches() -> Iterator[Positions]:
        for row, left, text in rows:
            cols = is_alive[np.frombuffer(text.encode(), np.uint8)].nonzero()[0]
            if cols.size:
                yield np.full(len(cols), row), cols + left

    return joined(batches())
