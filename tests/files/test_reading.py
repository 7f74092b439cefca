import csv
import gzip
import tracemalloc
from pathlib import Path

import numpy as np
import oracle
import pytest
from oracle import GLIDER, at_origin, cells_of, from_rle, moved
from outside import COLLECTION, needs_collection
from samples import GLIDERS

import conway
from conway import Box, ConwayError
from conway._files.reading import read


@pytest.mark.parametrize("text", GLIDERS)
def test_a_glider_however_it_is_written_and_saved(text):
    assert cells_of(conway.parse(text)) == GLIDER
    for newline in "\n", "\r\n", "\r":
        for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250":
            data = text.replace("\n", newline).encode(encoding)
            for content in data, gzip.compress(data):
                Path("wrong.suffix").write_bytes(content)
                assert cells_of(conway.load("wrong.suffix")) == GLIDER, (newline, encoding)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("2o3$o!", {(0, 0), (0, 1), (3, 0)}),
        ("x = 0, y = 0\n1\n2bo!", {(0, 12)}),
        ("#Life 1.06\n10 -5\n11 -5\n12 -5\n", {(-5, 10), (-5, 11), (-5, 12)}),
        ("#CXRLE Pos=-7,4\nx = 3, y = 3\nbo$2bo$3o!", moved(GLIDER, 4, -7)),
        ("!\n\nO\n\n.O\n", {(1, 0), (3, 1)}),
        ("\n\n  *\n", {(2, 2)}),
        (",,\n,1,\n", {(1, 1)}),
        ("\t\t\n\t1\t\n", {(1, 1)}),
        (";1\n1;\n", {(0, 1), (1, 0)}),
        ("#Life 1.05\n#P 5 -2\n*\n#P\n.*\n", {(-2, 5), (-1, 6)}),
        ("xq4_153", {(0, 0), (0, 1), (0, 2), (1, 2), (2, 1)}),
        ("xs8_33y133", from_rle("2o5b2o$2o5b2o")),
        ("xs3_1yz1zw1", {(0, 0), (0, 40), (5, 2)}),
        ("[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", moved(GLIDER, 1, 0)),
        ("[M2]\n#R LifeHistory\n1 1 2 3 0\n2 0 0 0 1\n", {(1, 0), (2, 0)}),
    ],
)
def test_exact_positions(text, cells):
    assert cells_of(conway.parse(text)) == cells


def test_a_deep_macrocell_with_few_cells():
    lines = ["[M2]", "#G 12", "**$", *(f"{n} {n - 3} 0 0 0" for n in range(4, 90)), "90 0 0 0 87"]
    board = conway.parse("\n".join(lines))
    assert (cells_of(board), board.generation) == ({(1, 0), (1, 1)}, 12)


def test_four_in_a_row_without_a_header_becomes_a_beehive():
    assert at_origin(cells_of(conway.parse("4o!").step(2))) == from_rle("b2o$o2bo$b2o")


def test_a_terminator_adds_no_column_but_other_empty_fields_do():
    assert conway.parse("0,1,\n1,0,\n").extent == Box(0, 0, 2, 2)
    assert conway.parse(",1,\n1,,\n").extent == Box(0, 0, 2, 3)


@pytest.mark.parametrize(
    ("head", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T10,7", (2, 4)),
        ("x = 0, y = 0, rule = B3/S23:T10,7", (0, 0)),
        ("#CXRLE Pos=-4,0\nx = 3, y = 3, rule = B3/S23:T10,7", (3, 1)),
    ],
)
def test_a_grid_puts_the_pattern_where_golly_does(head, corner):
    board = conway.parse(head + "\nbo$2bo$3o!")
    assert (board.edges, board.extent) == ("wrap", Box(0, 0, 7, 10))
    assert cells_of(board) == moved(GLIDER, *corner)


def test_cells_outside_a_files_own_grid_are_kept_but_take_no_part(caplog):
    board = conway.parse("x = 5, y = 2, rule = B3/S23:P3,3\n$5o!")
    assert "2 live cells lie outside the 3x3 grid" in caplog.text
    assert board.population == 5
    assert cells_of(board.step()) == {(0, 1), (1, 1), (2, 1)}
    conway.save(board, "again.rle")
    assert conway.load("again.rle") == board


def test_a_title_gets_a_note_and_a_comment_none(caplog):
    conway.parse("% comment\n0,1\n1,1\n")
    assert not caplog.text
    conway.parse("My form\n0,1\n1,1\n")
    assert "line 1 as a title: 'My form'" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("# nothing\n", "only comments"),
        ("0,1,0\n0,1,7\n", "line 2, column 3: '7'"),
        ("0,O,0\n0,1,1\n1,1,1\n", "line 1, column 2"),
        ("NaN,1\n0,1\n1,1\n", "line 1, column 1"),
        ("#N/A,1\n0,1\n1,1\n", "line 1, column 1: '#N/A'"),
        ("0,0.5\n1,1\n", "line 1, column 2"),
        ("0,1,0\n0,1\n1,1,1\n", "line 2: this row has 2"),
        ("10,5\n11,5\n12,5\n", "--format life106"),
        ("[0 1; 1 1", "closing"),
        ("[[0 1 ... 1]\n [1 1 ... 0]]", "left out"),
        (".X.\n..O\nOOO\n", "line 1, column 2"),
        ("X\n.O\nOO\n", "line 1"),
        ("x,,\n,1,1\n1,1,\n", "line 1, column 1"),
        ("0 1\n Columns 3 through 4\n1 1\n", "writematrix"),
        ("#..\n.O.\nOOO\n", "line 1"),
        ("x = 3, y = 3\nbo$2bo$3o\nsee you", "line 3, column 2"),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("x = 3, y = 3\nb0$2bo$3o!", "count of 0"),
        ("x = 2, y = 1, rule = B3/S23\nAB!", "line 2, column 2"),
        ("x = 3, y = 3, rul = B36/S23\no!", "line 1"),
        ("bo$2bx$3o!", "column 6"),
        ("3o", r"needs a '\$'"),
        ("xs5_33", "promises 5"),
        ("[M2]\n*$\n5 0 0 0 1\n", "line 3"),
        ("#Life 1.06\n1 2\n3\n", "line 3"),
        ("#Life 1.05\n#P 1\n*\n", "line 2"),
        (".O.\n  O\nOOO\n", "line 2: ambiguous"),
        ("#Life 1.05\n#P 0 0\n.*.\n  *\n***\n", "line 4: ambiguous"),
        ("ooOoo\nooooo\n", "ambiguous"),
        ("!Name: a\nOO\nOO\n!Name: b\nOOO\n", "line 4: .*second pattern"),
        ("! a\nOO\nOO\n\n! b\nOOO\n", "line 5: .*second pattern"),
        ("% name: A\n0 1\n1 1\n\n% name: B\n1 1\n1 0\n", "line 5: .*second pattern"),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1\n", "line 3: a second pattern"),
        ("x = 3, y = 3\nbo$2bo$3o\nsorry\n", "line 3, column 1: ambiguous: 'sorry'"),
        ("x = 3, y = 3\nbo$2bo$3o boo", "line 2, column 11: ambiguous: 'boo'"),
        ("Hello, Bob!\n", "no pattern"),
        ("It costs 10$ or so.\nGood!\n", "no pattern"),
        ("Chapter one\n\n* * *\n", "prose"),
        ("Well\n...\n", "prose"),
        ("Page\n1\n", "prose"),
    ],
)
def test_refusals_name_the_cause_and_the_place(text, message):
    with pytest.raises(ConwayError, match=message):
        conway.parse(text)


@pytest.mark.parametrize(
    ("text", "rule", "noted"),
    [
        ("Look: x = 1, y = 1, rule = B36/S23\no!", "B36/S23", "Look:"),
        ("x = 1, y = 1, rule = Day & Night, # a remark\no!", "B3678/S34678", None),
        ("#R 23/36\nx = 1, y = 1\no!", "B36/S23", None),
        ("#R -3 4\n#C rule: B2/S\nx = 1, y = 1, rule = B3/S23\no!", "B3/S23", None),
        ("!Rule: B36/S23\nOO\n", "B36/S23", None),
        ("!Rule: 23/36\n! Unlike B2/S.\nOO\n", "B36/S23", None),
        ("!Rule: standard\nOO\n", "B3/S23", None),
        ("! A spaceship in HighLife\nOO\n", "B36/S23", None),
        ("! It also works in HighLife (B36/S23).\nOO\n", "B3/S23", None),
        ("! Its speed is 13/36, says the jslife archive.\nOO\n", "B3/S23", None),
        ("! www.example.org/wiki/HighLife\nOO\n", "B3/S23", None),
        ("#C Runs in 34/34\n3o!", "B34/S34", None),
        ('{"rule": "B36/S23", "grid": [[1,1,1]]}', "B36/S23", None),
        ("x = 3, y = 3\nbo$2bo$3o", "B3/S23", None),
        ("#Life 1.05\n#R23/36\n#P 0 0\n*\n", "B36/S23", None),
        ("#Life 1.05\n#Random soup\n#P 0 0\n*\n", "B3/S23", None),
        ("[M2]\n#RB36/S23\n*$\n", "B36/S23", None),
        ("#r23/36\nx = 1, y = 1\no!", "B36/S23", None),
        ("x = 1, y = 1\n#r 23/36\no!", "B36/S23", None),
        ("x = 1, y = 1, rule = B3/S23\n#r 23/36\no!", "B3/S23", None),
        ("x = 1, y = 1\no!\n#r 23/36", "B3/S23", None),
        ("!Rule: B3 / S23 (Life)\nOO\n", "B3/S23", None),
        ("!Rule: B36 / S23\nOO\n", "B36/S23", None),
        ("!Rule: Day & Night\nOO\n", "B3678/S34678", None),
        ("! For the HighLife rule (23/36).\nOO\n", "B36/S23", None),
        ("! Found on 3/12, it moves at 2c/5.\nOO\n", "B3/S23", None),
        ("OO\n! the lower half\nOO\n", "B3/S23", "line 2 are read as one"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "B3/S23", "second pattern"),
    ],
)
def test_nothing_is_left_out_in_silence(caplog, text, rule, noted):
    assert conway.parse(text).rule == rule
    assert noted in caplog.text if noted else not caplog.text


@pytest.mark.parametrize(
    ("head", "unit", "tail"),
    [
        ("", "O\n", ""),
        ("", " *\n", ""),
        ("", "1\n", ""),
        ("#Life 1.05\n", "*\n", ""),
        ("", "bo ", "!"),
    ],
)
def test_short_rows_cost_little_memory(head, unit, tail):
    text = head + unit * 50_000 + tail
    tracemalloc.start()
    population = read(text).cells.population
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert population == 50_000
    assert peak < 100 * population


def test_coordinates_on_request():
    text = "x,y\n10,-5\n1.1e+01; -5\n"
    assert cells_of(conway.parse(text, format="life106")) == {(-5, 10), (-5, 11)}


def test_names():
    assert conway.load("Glider_Gun.TXT") == conway.load("miotacz") == conway.load("glider-gun")
    with pytest.raises(ConwayError, match="did you mean fontanna"):
        conway.load("fontana")
    Path("glider").write_text("1,1")
    assert conway.load("glider").population == 2


@needs_collection
def test_real_files():
    with (COLLECTION / "expected.tsv").open() as table:
        _, *rows = csv.reader(table, delimiter="\t")
    for name, outcome, *numbers in rows:
        if outcome == "refuse":
            with pytest.raises(ConwayError):
                conway.load(COLLECTION / name)
        else:
            board = conway.load(COLLECTION / name)
            size = board.bounds[2:] if board.bounds else (0, 0)
            found = board.population, *size, board.step(64).population
            assert found == tuple(map(int, numbers)), name


@needs_collection
def test_files_as_programs_save_them():
    found = {file.name: cells_of(conway.load(file)) for file in (COLLECTION / "saved").iterdir()}
    assert found
    assert found == dict.fromkeys(found, from_rle("bo$3bo$2o2bo"))


def test_a_title_may_begin_with_3d():
    assert conway.parse("3D printed\nx = 3, y = 1\n3o!").population == 3


def test_a_row_of_quoted_truth_values_is_a_matrix():
    assert conway.parse('["true","false"]').to_array().tolist() == [[1, 0]]


def test_a_remark_that_is_taken_for_a_rule_gets_a_note(caplog):
    assert conway.parse("#R bugs\nx = 3, y = 1\n3o!").rule.startswith("R5,")
    assert "'#R bugs' is read as naming the rule" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("! In B36/S23\n! or in B38/S23\nOO\n", "name the rules B36/S23 and B38/S23"),
        ("A = fliplr([0 1 0; 0 0 1; 1 1 1]);", "FILE:fliplr"),
        ("A = not([0 1; 1 1]);", "cannot be applied"),
        ("1\n 1\n  1\n", "indentation or dead cells"),
        ("[M2] (golly 4.2)\n***$\n", "cut short"),
        ("[M2]\n***$\n*$\n4 0 0 0 1\n4 2 0 0 0\n", "cut short"),
    ],
)
def test_what_would_be_misread_is_refused(text, message):
    with pytest.raises(ConwayError, match=message):
        conway.parse(text)


@pytest.mark.parametrize("name", ["cut.rle", "cut.mc"])
def test_a_file_that_is_cut_off_anywhere_is_refused_or_whole(name):
    board = conway.load("gun").step(70)
    conway.save(board, name)
    text = Path(name).read_text()
    for end in range(text.index("S23") + 3, len(text)):
        try:
            opened = conway.parse(text[:end])
        except ConwayError:
            continue
        assert opened == board, end


def test_boundary_cells_kill_their_neighbours():
    rng = np.random.default_rng(1)
    states = rng.choice([0, 1, 6], (14, 14), p=[0.56, 0.4, 0.04])
    rows = "$".join("".join(".ABCDEF"[state] for state in row) for row in states)
    board = conway.parse(f"x = 14, y = 14, rule = LifeHistory\n{rows}!")
    cells, walls = oracle.from_array(states == 1), oracle.from_array(states == 6)
    beside = {(r + i, c + j) for r, c in walls for i in (-1, 0, 1) for j in (-1, 0, 1)}
    for _ in range(9):
        cells = oracle.step(cells) - walls - (cells & beside)
    assert cells_of(board.step(9)) == cells != set()


def test_a_glider_that_flies_at_a_wall_is_not_called_a_spaceship():
    board = conway.parse("x = 30, y = 21, rule = LifeHistory\n.A$2.A$3A18$30F!")
    assert conway.identify(board).kind == "dies"


@needs_collection
def test_reported_files():
    reported = COLLECTION / "reported"
    assert conway.load(reported / "uniquefatherproblemsolved.rle").step(64).population == 8
    assert conway.load(reported / "captured-variable.mat#A").bounds == (0, 1, 3, 1)
    assert conway.load(reported / "drawn-grid.png").extent == (0, 0, 5, 5)
