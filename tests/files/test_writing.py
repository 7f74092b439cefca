import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st
from oracle import GLIDER, as_life106, at_origin, cells_of, moved
from outside import bgolly, needs_golly

import conway
from conway import Board

ARRAYS = st.builds(
    lambda rows, cols, density, seed: np.random.default_rng(seed).random((rows, cols)) < density,
    st.integers(1, 6),
    st.integers(1, 90),
    st.sampled_from([0, 0.1, 0.5, 1]),
    st.integers(0, 2**32),
)


@pytest.mark.parametrize(
    "format", ["rle", "cells", "life106", "matrix", "stars", "dat", "mat", "npy", "image"]
)
@given(array=ARRAYS)
def test_every_writer_round_trips(format, array):
    board = Board(array, edges="open")
    conway.save(board, "file", format=format)
    assert conway.load("file") == conway.load("file", format=format) == board
    if format in ("rle", "cells", "matrix", "mat", "npy", "image"):
        assert conway.load("file").extent == board.extent


@given(ARRAYS, st.sampled_from(["dead", "wrap", "open"]), st.integers(0, 9))
def test_rle_keeps_the_rule_grid_position_and_generation(array, edges, generations):
    board = Board(array, rule="B36/S23", edges=edges).step(generations)
    conway.save(board, "file.RLE.gz")
    again = conway.load("file.RLE.gz")
    assert (again, again.generation) == (board, generations)


def test_rle_lines_are_short_and_far_cells_cheap():
    board = Board.random(40, 40, seed=1, edges="open").place(conway.load("block"), at=(10**9, -9))
    conway.save(board, "far.rle")
    assert max(map(len, Path("far.rle").read_text().splitlines())) <= 70
    assert conway.load("far.rle") == board
    with pytest.raises(conway.ConwayError, match="limit"):
        conway.save(board, "far.cells")


def test_convert_says_what_a_format_cannot_hold(cli):
    text = "x = 3, y = 3, rule = B36/S23:T8,6\nbo$2bo$3o!"
    assert "the rule B36/S23 or the 6x8 grid" in cli("convert - out.csv", input=text).stderr
    assert cli("convert - out.rle", input=text).stderr == ""
    assert cli("convert glider - --to matrix --start 4").stdout == "0,1,0\n0,0,1\n1,1,1\n"
    assert "unknown suffix" in cli("convert glider out.xyz", status=1).stderr


@pytest.mark.parametrize("name", ["far.rle", "far.lif"])
def test_a_position_that_would_not_load_is_not_written(name):
    far = conway.parse("#CXRLE Pos=1152921504606846966,0\nx = 3, y = 3\nbo$2bo$3o!")
    with pytest.raises(conway.ConwayError, match="position limit"):
        conway.save(far.step(100), name)
    assert not Path(name).exists()


def test_convert_keeps_the_name_and_comments(cli):
    remarks = "#N Żuk\n#O Ann\n#C 5 m² \u2013 x = 1, y = 1!\n#C\n#C The end.\n"
    text = remarks.removesuffix("#C The end.\n") + "x = 3, y = 1\n3o! The end.\n"
    Path("a.rle").write_text(text, encoding="utf-8")
    for step in "a.rle a.rle", "a.rle a.cells", "a.cells a.lif":
        cli(f"convert {step}")
    assert Path("a.cells").read_text(encoding="utf-8").startswith("!Name: Żuk\n!Author: Ann\n!5 m²")
    expected = f"#CXRLE Pos=0,0\n{remarks}x = 3, y = 1, rule = B3/S23\n3o!\n"
    assert cli("convert a.lif -").stdout == expected
    with_comments = Path("a.rle").read_bytes()
    cli("convert a.rle a.rle --to matrix")
    assert Path("a.rle.bak2").read_bytes() == with_comments


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells", "a.lif"])
def test_a_file_keeps_its_rule_and_its_remarks(name):
    board = conway.parse("#O Ann\n#C Found in the Maze rule.\nx = 3, y = 1, rule = B36/S23\n3o!")
    for rule in "B36/S23", "B3/S23":
        conway.save(board.step(2).rotate().replace(rule=rule), name)
        conway.save(conway.load(name), "again.rle")
        assert conway.load(name).rule == rule
        assert "#O Ann\n#C Found in the Maze rule.\nx = " in Path("again.rle").read_text()


@pytest.mark.parametrize("between", ["a.rle", "a.mc"])
def test_history_states_and_the_notes_below_a_pattern_are_kept(cli, between):
    Path("a.rle").write_text("x = 6, y = 1, rule = LifeHistory\nABCDEF!\nAt x = 1, y = 2\nEnd")
    cli(f"convert a.rle {between}")
    written = cli(f"convert {between} -").stdout
    assert "#C At x = 1, y = 2\n#C End\nx = 6, y = 1, rule = LifeHistory\nABCDEF!" in written


@pytest.mark.parametrize("path", [io.BytesIO(), None, 3, b"a.rle", "a\0.rle"])
@pytest.mark.parametrize("format", [None, "rle"])
def test_save_needs_a_path(path, format):
    with pytest.raises(conway.ConwayError, match="expected the path"):
        conway.save(conway.load("block"), path, format=format)


def test_convert_takes_a_scene(cli):
    cli("convert glider@1,2:flipud a.rle --board 6x8 --edges wrap --rule HighLife")
    board = conway.load("a.rle")
    assert (board.rule, board.edges, board.extent) == ("B36/S23", "wrap", (0, 0, 6, 8))
    assert cells_of(board) == moved({(2 - row, col) for row, col in GLIDER}, 1, 2)
    assert "and then OUT" in cli("convert a.rle", status=2).stderr


@pytest.mark.parametrize("board", ["", "--board 9"])
def test_convert_crops_after_the_run(cli, board):
    command = f"convert glider@0,0 block@6,6 - {board} --start 4 --crop 2,1,3,4"
    assert cli(f"{command} --to matrix").stdout == "0,0,1,0\n1,1,1,0\n0,0,0,0\n"
    assert cells_of(conway.parse(cli(command).stdout)) == {(2, 3), (3, 1), (3, 2), (3, 3)}


@needs_golly
@pytest.mark.parametrize("name", ["ours.rle", "ours.cells", "ours.lif"])
def test_golly_opens_our_files(name):
    board = Board.random(30, 90, density=0.1, seed=2, edges="open")
    conway.save(board, name)
    assert at_origin(cells_of(bgolly(name, "theirs.rle"))) == at_origin(cells_of(board))


@needs_golly
@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_golly_runs_our_grids_alike(edges):
    board = Board.random(21, 34, seed=3, edges=edges)
    conway.save(board, "ours.rle")
    theirs = bgolly("ours.rle", "theirs.rle", 30)
    assert at_origin(cells_of(theirs)) == at_origin(cells_of(board.step(30)))


@needs_golly
def test_a_macrocell_from_golly_keeps_its_position():
    cells = moved(GLIDER, -40, 17) | moved(GLIDER, 300, -9)
    Path("in.lif").write_text(as_life106(cells))
    assert cells_of(bgolly("in.lif", "out.mc", 0, "-a", "HashLife")) == cells


def test_a_negative_generation_survives_macrocell():
    conway.save(conway.parse("#CXRLE Gen=-5\nx = 3, y = 1\n3o!"), "early.mc")
    assert conway.load("early.mc").generation == -5


@pytest.mark.parametrize("source", ["lab.mat#A", "two.rle", "bare.rle"])
def test_converting_in_place_destroys_nothing_else_in_the_file(source):
    scipy.io.savemat("lab.mat", {"A": np.eye(3), "results": np.arange(9.0)})
    Path("two.rle").write_text("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n")
    Path("bare.rle").write_text("3o!\n2o$2o!\n")
    file = Path(source.partition("#")[0])
    before = file.read_bytes()
    command = [sys.executable, "-m", "conway", "convert", source, file]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "the rest would be lost" in result.stderr
    assert file.read_bytes() == before


def test_comments_that_begin_with_a_c_keep_it():
    conway.save(conway.parse("#Conway's glider\n#Created in class\nbo$2bo$3o!"), "f.rle")
    assert "#C Conway's glider\n#C Created in class\n" in Path("f.rle").read_text()
