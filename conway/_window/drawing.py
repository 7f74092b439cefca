"""Switching cells by hand, and saving the board that comes of it."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conway._errors import ConwayError, note, notes_silenced
from conway._files.remarks import NO_REMARKS, Remarks
from conway._files.saving import write
from conway._world.box import Box, union
from conway._world.sets import bitwise, confined, from_positions
from conway._world.world import World


class BoardFile(NamedTuple):
    """Where the key `s` saves the board."""

    path: str
    remarks: Remarks = NO_REMARKS


def switched(world: World, row: int, col: int) -> World:
    """The world in which that cell has died if it was alive, and is alive if it was dead."""
    cells, place = world.running, Box(row, col, 1, 1)
    if cells.has_states:
        (rows, cols), states = cells.listing()
        states = np.ones(len(rows), np.uint8) if states is None else states
        others = (rows != row) | (cols != col)
        if others.all():
            positions = np.append(rows, row), np.append(cols, col)
            cells = from_positions(positions, states=np.append(states, np.uint8(1)))
        else:
            cells = from_positions((rows[others], cols[others]), states=states[others])
    else:
        one_cell = from_positions((np.array([row]), np.array([col])))
        (cells,) = bitwise(lambda old, clicked: [old ^ clicked], cells, one_cell)
    return world._replace(cells=confined(cells, world.surface), extent=union(world.extent, place))


def keep_a_copy(drawing: World) -> None:
    """Write a drawing that was not saved to the temporary folder, and say where it is."""
    handle, path = tempfile.mkstemp(prefix="conway-drawing-", suffix=".rle")
    os.close(handle)
    try:
        with notes_silenced():
            write(drawing, path, None)
    except ConwayError as error:
        Path(path).unlink()
        note(f"the board that you drew was not saved, and no copy could be made: {error}")
    else:
        note(f"the board that you drew was not saved; there is a copy of it in {path}")
