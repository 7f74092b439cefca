"""Pictures in which a cell is a square of many pixels."""

import numpy as np
import pytest
from PIL import Image

import conway

CELLS = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]], np.uint8)


@pytest.mark.parametrize(("pitch", "line"), [(20, 1), (10, 2), (6, 0)])
def test_an_enlarged_grid_is_read_as_its_cells(cli, pitch, line):
    is_dark = np.pad(np.kron(CELLS, np.ones((pitch, pitch))), (0, line)) > 0
    for offset in range(line):
        is_dark[offset::pitch] = is_dark[:, offset::pitch] = True
    Image.fromarray(~is_dark).save("grid.png")
    assert np.array_equal(conway.load("grid.png"), CELLS)
    cli("convert grid.png out.npy --board 3x4")
    assert np.array_equal(np.load("out.npy"), CELLS)


@pytest.mark.parametrize("name", ["block", "gun", "pulsar"])
def test_a_picture_of_single_cells_gets_no_note(caplog, name):
    conway.save(conway.Board.empty(48, 48).place(conway.load(name), at=(8, 8)), "cells.png")
    caplog.clear()
    conway.load("cells.png")
    assert not caplog.text


def test_our_own_picture_has_a_pixel_for_each_cell_whatever_it_shows():
    cells = np.kron(CELLS, np.ones((12, 12)))
    conway.save(conway.Board(cells), "cells.png")
    assert np.array_equal(conway.load("cells.png"), cells)


def test_a_square_that_may_be_a_block_is_refused(cli):
    Image.fromarray(np.pad(np.zeros((24, 24), np.uint8), 24, constant_values=255)).save("b.png")
    assert "--board 3x3 or --board 6x6" in cli("info b.png", status=1).stderr
    assert "4 cells" in cli("info b.png --board 6").stdout
