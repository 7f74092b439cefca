"""The Pascal assignment's four converters, from the bytes of IN to the bytes of OUT.

Each works through the board in bands, so that it holds little more than its input.
"""

from collections.abc import Iterator

import numpy as np

from conway import _limits
from conway._files.formats.dat import as_square
from conway._files.formats.stars import as_stars, require_stars, side
from conway._files.text.lines import Line, decode
from conway._world.neighbours import count_neighbours

_BAND = 128
_TO_BOOLEANS = bytes.maketrans(b" *", b"\0\1")


def text_to_dat(data: bytes) -> Iterator[bytes]:
    """Text to .dat, keeping the side K."""
    lines = decode(data).rstrip("\n").split("\n", _limits.SIDE)
    for number, text in enumerate(lines, 1):
        require_stars(Line(number, text))
    size = side(map(len, lines))
    _limits.check_area(size, size)
    for text in lines[:size] + [""] * (size - len(lines)):
        yield text.ljust(size).encode().translate(_TO_BOOLEANS)


def dat_to_text(data: bytes) -> Iterator[bytes]:
    """.dat to text, with K characters on every line."""
    cells = as_square(data)
    for top in range(0, len(cells), _BAND):
        yield as_stars(cells[top : top + _BAND])


def next_generation(data: bytes) -> Iterator[bytes]:
    """One generation on, .dat to .dat, in a square 2 larger."""
    cells = as_square(data)
    size = len(cells) + 2
    _limits.check_area(size, size)
    for top in range(0, size, _BAND):
        # The new rows from `top`, with one more above and below; old row r is new row r + 1.
        band = np.zeros((min(_BAND, size - top) + 2, size), np.uint8)
        old = cells[max(top - 2, 0) : top + _BAND]
        band[max(2 - top, 0) :][: len(old), 1:-1] = old
        neighbours = count_neighbours(band)
        yield ((neighbours == 3) | ((neighbours == 2) & (band == 1)))[1:-1].tobytes()


def smallest_square(data: bytes) -> Iterator[bytes]:
    """The smallest square around the live cells, .dat to .dat."""
    cells = as_square(data)
    rows, cols = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
    if rows.size:
        live = cells[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        size = max(live.shape)
        for row in range(size):
            yield live[row : row + 1].tobytes().ljust(size, b"\0")


CONVERTERS = {"c": text_to_dat, "p": dat_to_text, "g": next_generation, "z": smallest_square}
