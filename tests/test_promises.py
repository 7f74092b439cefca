"""What users stored with a release keeps opening. A release adds samples to `stored/`."""

import hashlib
import pkgutil

import pytest
from oracle import GLIDER, cells_of, from_rle, moved
from outside import STORED
from pictures import cells_in, cue_rows, decode

import conway


def test_every_module_but_matlab_is_private():
    modules = {module.name for module in pkgutil.iter_modules(conway.__path__)}
    assert {name for name in modules if not name.startswith("_")} == {"matlab"}


@pytest.mark.parametrize("kind", ["rle", "rle.gz", "cells", "lif", "csv", "txt", "stars", "dat"])
def test_stored_cells(kind):
    assert cells_of(conway.load(STORED / f"plain.{kind}")) == from_rle("bo2$3bo$2o2bo")


@pytest.mark.parametrize(
    ("name", "corner", "rule", "edges", "extent"),
    [
        ("torus", (2, 3), "B36/S23", "wrap", (0, 0, 7, 10)),
        ("box", (2, 3), "B3/S23", "dead", (0, 0, 7, 10)),
        ("moved", (-19, 31), "B3/S23", "open", (-19, 31, 3, 3)),
    ],
)
def test_stored_worlds(name, corner, rule, edges, extent):
    board = conway.load(STORED / f"{name}.rle")
    assert cells_of(board) == moved(GLIDER, *corner)
    assert (board.rule, board.edges, board.extent, board.generation) == (rule, edges, extent, 4)


@pytest.mark.parametrize("kind", ["mc", "mat", "npy", "png"])
def test_stored_cells_of_1_1(kind):
    assert cells_of(conway.load(STORED / f"plain.{kind}")) == from_rle("bo2$3bo$2o2bo")


@pytest.mark.parametrize("kind", ["rle", "mc"])
def test_stored_states_and_far_positions(kind):
    board = conway.load(STORED / f"states.{kind}")
    assert (board.rule, board.to_array().tolist()) == ("23/3/256", [[0, 1, 2], [30, 255, 0]])
    far = conway.load(STORED / f"far.{kind}")
    assert (cells_of(far), far.generation) == (moved(GLIDER, 25 * 10**16, 25 * 10**16), 10**18)


def test_stored_rules_and_surfaces():
    glider = conway.load("glider").to_array()
    assert conway.load(STORED / "klein.rle") == conway.Board(glider, rule="tlife:K10*+1,7")
    later = conway.load(STORED / "table.rle").step(3)
    assert later.to_array(conway.Box(3, 0, 1, 3)).tolist() == [[1, 0, 2]]


def test_a_stored_script(cli):
    cli(["film", STORED / "script.txt", "--fps", "10", "--resolution", "480x360", "-o", "f.apng"])
    frames, _ = decode("f.apng")
    assert len(frames) == 5 + 10 + 10 + 6 + 4 + 3
    red = (frames[5] == (255, 0, 0)).all(axis=2)
    rows, cols = red.nonzero()
    drawn = red[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    assert cells_in(drawn, round(len(drawn) / 5)) == from_rle("3bo$2bo2$o2bo$3bo")


def test_a_stored_automatic_script(cli):
    small = "--fps", "2", "--resolution", "480x270"
    cli(["film", STORED / "auto.txt", *small, "-o", "f.apng", "-o", "f.csv"])
    frames, cues = decode("f.apng")[0], cue_rows("f.csv")
    assert [cue.generation for cue in (cues[0], cues[1], cues[-1])] == [0, 0, 82]
    red, _, blue = frames[0].astype(int).transpose(2, 0, 1)
    orange, light_blue = (
        (difference > 100).nonzero()[1] for difference in (red - blue, blue - red)
    )
    assert orange.max() < 240 < light_blue.min()


def test_a_stored_script_that_holds_its_pattern(cli):
    cli(["film", STORED / "auto_with_pattern.txt", "--fps", "30", "-o", "f.csv"])
    first, *_, last = cue_rows("f.csv")
    assert (last.generation, last.top, last.left) == (60, first.top, pytest.approx(first.left - 30))


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("auto_gun", (567, 480)),
        ("auto_collision", (271, 37)),
        ("auto_activity", (357, 180)),
        ("auto_step", (269, 23)),
    ],
)
def test_scripts_that_auto_wrote(cli, name, last):
    cli(["film", STORED / f"{name}.txt", "--fps", "30", "-o", "f.csv"])
    cues = cue_rows("f.csv")
    assert (len(cues), cues[-1].generation) == last


def test_a_stored_picture_of_one_solid_square_keeps_its_size():
    board = conway.load(STORED / "square.png")
    assert (board.extent, board.bounds) == ((0, 0, 12, 12), (4, 4, 4, 4))


def test_a_seed_always_gives_the_same_board():
    cells = conway.Board.random(50, 50, density=0.5, seed=1).to_array()
    assert hashlib.sha256(cells).hexdigest()[:16] == "b265cc869917bc20"
