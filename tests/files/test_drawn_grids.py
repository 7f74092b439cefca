"""Pictures in which a cell is a square of many pixels."""

import numpy as np
import pytest
from PIL import Image

import conway

CELLS = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]], np.uint8)


@pytest.mark.parametrize(("pitch", "line"), [(20, 1), (10, 2), (6, 0)])
def test_an_enlarged_grid_gets_a_note_whose_board_reads_it(cli, pitch, line):
    is_dark = np.pad(np.kron(CELLS, np.ones((pitch, pitch))), (0, line)) > 0
    for offset in range(line):
        is_dark[offset::pitch] = is_dark[:, offset::pitch] = True
    Image.fromarray(~is_dark).save("grid.png")
    assert "--board 3x4 reads it" in cli("convert grid.png out.npy").stderr
    cli("convert grid.png out.npy --board 3x4")
    assert np.array_equal(np.load("out.npy"), CELLS)


@pytest.mark.parametrize("name", ["block", "gun", "pulsar"])
def test_a_picture_of_single_cells_gets_no_note(caplog, name):
    conway.save(conway.Board.empty(48, 48).place(conway.load(name), at=(8, 8)), "cells.png")
    caplog.clear()
    conway.load("cells.png")
    assert not caplog.text
