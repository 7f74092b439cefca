"""Pascal's `file of boolean`: K*K bytes, 0 or 1, row by row."""

import math

import numpy as np

from conway._arrays import CellArray
from conway._errors import ConwayError
from conway._files.formats.arrays import written_array
from conway._files.pattern import Pattern
from conway._world.world import World


def is_dat(data: bytes) -> bool:
    # UTF-16 and UTF-32 text can begin with zeros too, but has a character within four bytes.
    return bool(data) and max(data[:4]) <= 1


def as_square(data: bytes) -> CellArray:
    """The board that the bytes spell, as a read-only view of them."""
    cells, side = np.frombuffer(data, np.uint8), math.isqrt(len(data))
    problems = []
    if side * side != len(data):
        problems.append(f"its length, {len(data):,} bytes, is not a square")
    if cells.max(initial=0) > 1:
        offset = int((cells > 1).argmax())
        problems.append(f"the byte at offset {offset} is {cells[offset]}, not 0 or 1")
    if problems and not data.translate(None, b" *\r\n"):
        problems[-1] += "; this is text, which the command c converts to .dat"
    if problems:
        raise ConwayError("not a .dat board: " + ", and ".join(problems))
    return cells.reshape(side, side)


def read(data: bytes) -> Pattern:
    return Pattern.of_array(as_square(data))


def write(world: World) -> bytes:
    return written_array(world, square=True).tobytes()
