"""Patterns as students' programs and forum posts hold them."""

import pytest
from oracle import GLIDER, cells_of, from_rle
from outside import ROOT

import conway
from conway import Box, ConwayError

PAIRS = [
    ".#",
    ".X",
    ".0",
    ".1",
    ".@",
    "-x",
    "-O",
    "-*",
    "_#",
    "_1",
    "0X",
    "0#",
    "0*",
    "o*",
    "DA",
    "FT",
    "·█",
    "⬜⬛",
]


def drawn(dead, alive, separator=""):
    return "".join(
        separator.join(alive if (row, col) in GLIDER else dead for col in range(3)) + "\n"
        for row in range(3)
    )


@pytest.mark.parametrize("pair", [*PAIRS, ".O", ".*", "01"])
@pytest.mark.parametrize("separator", ["", " ", ",", ", ", ";", "\t"])
def test_any_usual_pair_of_marks_in_any_setting(pair, separator):
    rows = drawn(*pair, separator)
    quoted = "".join(f"> {line}\n" for line in rows.splitlines())
    for text in (
        rows,
        f"# a comment\n{rows}",
        f"Glider\n------\n{rows}\nIt flies away.\n",
        f"3 3\n{rows}",
        f"3\n{rows}",
        f"Ann wrote:\n{quoted}Thank you",
    ):
        board = conway.parse(text)
        assert (cells_of(board), board.extent) == (GLIDER, Box(0, 0, 3, 3)), text


@pytest.mark.parametrize(
    "text",
    [
        " #\n  #\n###",
        " x \n  x\nxxx",
        ",X,\n,,X\nX,X,X",
        "\tx\t\n\t\tx\nx\tx\tx",
        ">  *\n>   *\n> ***",
        "> *\n>  *\n>***",
        "> > x = 3, y = 3\n> > bo$2bo$3o!",
        '[quote="Ann"]\nbo$2bo$3o!\n[/quote]',
        "`bo$2bo$3o!`",
        ".A$2.A$3A!",
        "x = 3, y = 3, rule = B3/23, color = red\nbo$2bo$3o!",
        "Start from x = 1, y = 2\nx = 3, y = 3\nbo$2bo$3o!",
        "4,3\n0,1,0,0\n0,0,1,0\n1,1,1,0",
        "3\n4\n.#..\n..#.\n###.",
        "3x4\n0100\n0010\n1110",
        "10\n10\n0100000000\n0010000000\n1110000000\n" + "0000000000\n" * 7,
        "9 9\n *\n  *\n***",
        "3 3\n\n.O.\n..O\nOOO",
        "[['.', 'X', '.'], ['.', '.', 'X'], ['X', 'X', 'X']]",
        '{"size": [3, 3], "tags": ["ship"], "a": {"grid": [[0,1,0],[0,0,1],[true,1.0,"1"]]}}',
        ",x,\n,,X\nX,x,X",
        ",,\nMy form,,\n,X,\n,,X\nX,X,X",
        ",,\nMy form,,\n0,1,0\n0,0,1\n1,1,1",
        '```json\n// mine\n{"grid": [[0,1,0],[0,0,1],[1,1,1]]}\n```',
        '[".#.", "..#", "###"]',
        "10\n.O........\n..O.......\nOOO.......",
        "11\n.#.........\n..#........\n###........",
        "3 3 50\n.O.\n..O\nOOO",
        "3,3,50\n0,1,0\n0,0,1\n1,1,1",
        "3\n3\n.+.....\n..+....\n+++....\n.......",
        "4\n4\n X  \n  X \nXXX \n       ",
        '{"cells": [{"x":1.0,"y":0},{"x":2,"y":1}, {"x":0,"y":2}, {"y":2,"x":1}, {"x":2,"y":2}]}',
        '{"marks": [{"x": 9, "y": 9}], "grid": [[0,1,0],[0,0,1],[1,1,1]]}',
    ],
)
def test_a_glider_as_it_is_typed(text):
    board = conway.parse(text)
    assert (cells_of(board), board.rule) == (GLIDER, "B3/S23")


@pytest.mark.parametrize(
    ("text", "rle"),
    [
        ("ooooo\noo*oo", "$2bo"),
        ("###\n#..\n.#.", "3o$o$bo"),
        ("---\n-x-\n-xx", "$bo$b2o"),
        ("##\n##", "2o$2o"),
        ("###\n...", "3o"),
        ("###\n# #\n###\nA ring.", "3o$obo$3o"),
        ("AAA\nDDA\nDAD", "3o$2bo$bo"),
        ("######\n# a title\n######\n1 1\n0 1", "2o$bo"),
        ("####\nMy form\n1 1\n0 1", "2o$bo"),
        ("10\n11\n01", "o$2o$bo"),
        ("1 1\n1 0", "2o$o"),
        ("11\n..1", "2o$2bo"),
        ("1.\n0.\n1.", "o2$o"),
        ("2\no$o!", "2o$o"),
    ],
)
def test_what_looks_like_one_thing_and_is_another(text, rle):
    assert cells_of(conway.parse(text)) == from_rle(rle)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("OXO\nOOX\nXXX", "either 'X' is alive and 'O' dead, or"),
        ("  X\n    X\nX X X", "either a dead cell, or only a gap"),
        ("# comment\n#\n.#.\n..#\n###", "line 2: ambiguous"),
        (".#.\n..#\n#Q#", "line 3, column 2: 'Q'"),
        ("4 5\n0 1 0\n0 0 1\n1 1 1", "line 1: the size is given as 4 by 5"),
        ("2 2\n.O.\n..O\nOOO", "line 1: the size is given as 2 by 2"),
        ("2 1 0\n0 1 1", "line 1, column 1: '2' is not 0 or 1"),
        ("3 3\n....O\nOO...", "line 1: the size is given as 3 by 3"),
        ('[{"x": 1, "y": 0, "alive": false}]', "only an x and a y"),
        ('[{"x": 1.5, "y": 0}]', "cell 1: .* is not two whole numbers"),
        ("0 1 0\n0 0!1\n1 1 1", "count"),
        ("> .O\n> OO\nOOO", "line 1"),
        ("0 1\n1 1\nand then\n1 0", "line 3"),
        ('{"a": [[0,1],[1,1]], "b": [[1,1,1]]}', "several tables could be the board: 'a', 'b'"),
        ('{"cells": [[0,0],[0,1],[1,0],[1,1]]}', "or coordinates"),
        ('{"grid": [[0,1,1],[1,null,1]]}', "row 2, column 2"),
        ('{"grid": [[0,1],\n[1,1]', "line 2, column 6"),
        ('{"a":' * 5000, "nested too deeply"),
        ("[[[0,1],[0,1]],[[0,0],[1,1]]]", "a run of 2 boards"),
        ("[[[0 1]\n  [0 1]]\n\n [[0 0]\n  [1 1]]]", "a run of 2 boards"),
        ("[[1 1] [0 1]; [0 0] [1 0]]", "line 1: the matrix is put together from blocks"),
        ("#CXRLE Gen=1e9\nx = 3, y = 1\n3o!", "line 1: this is not like '#CXRLE"),
        ("[M2]\n#G 1,000\n***$", "line 2: this is not like '#G 1000'"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(ConwayError, match=message):
        conway.parse(text)


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        (".O\nOO\n\nIt becomes a block.", "words below the cells, from line 4"),
        ("x = 1, y = 1, color = red\no!", "ignored 'color = red'"),
        ("3 1 50\nOOO", "ignored the 50 after the size"),
        ("0,1\n,\n1,1", "empty row below row 1"),
        ("5 5\n.O\nOO", "given as 5 by 5"),
        ("[[0,0],[0,1],[1,0],[1,1]]", "coordinates need --format life106"),
        ("bo$2bo$3o!\nbo$2bo$3o!", "a second pattern"),
    ],
)
def test_what_is_left_out_or_doubtful_gets_a_note(caplog, text, noted):
    conway.parse(text)
    assert noted in caplog.text


@pytest.mark.parametrize("size", ["9,9", "3,3"])
def test_the_hint_for_coordinates_leads_to_no_misread(size):
    text = size + "\n1,0\n2,1\n0,2\n1,2\n2,2\n"
    with pytest.raises(ConwayError, match=r"--format life106 .*put # before it"):
        conway.parse(text)
    with pytest.raises(ConwayError, match=r"line 1: ambiguous: .* size or a cell"):
        conway.parse(text, format="life106")
    assert cells_of(conway.parse("#" + text, format="life106")) == GLIDER
    assert conway.parse("#Life 1.06\n" + text).population == 6


TYPED = ROOT.parent / "shared" / "patterns" / "typed"


@pytest.mark.skipif(not TYPED.is_dir(), reason="no collection of real files")
def test_the_collection_of_typed_gliders():
    found = {file.name: cells_of(conway.load(file)) for file in TYPED.iterdir()}
    assert found
    assert found == dict.fromkeys(found, GLIDER)


def test_an_empty_comment_is_no_row_of_an_empty_matrix():
    assert conway.parse("###\n0,0,0\n0,0,0").extent == Box(0, 0, 2, 3)


@pytest.mark.parametrize(
    "text", ["np.array([[0,1],[1,1]])", "[[0 1]; [1 1]]", "[[[0,1],[1,1]]]", "logical([0 1;1 1])"]
)
def test_harmless_wrappings_need_no_note(caplog, text):
    assert conway.parse(text).to_array().tolist() == [[0, 1], [1, 1]]
    assert not caplog.text


def test_a_date_in_a_comment_is_no_rule(caplog):
    conway.parse("#C Found on 12/25, or on 24/7; 50/50\n3o!")
    assert not caplog.text


@pytest.mark.parametrize("numbers", [["15"], ["25", "25", "60", "5"]])
def test_coordinates_below_sizes_and_counts_get_a_hint_that_works(numbers):
    pairs = ["1 0", "2 1", "0 2", "1 2", "2 2"]
    with pytest.raises(ConwayError, match=r"coordinates, which --format life106 .*put # before"):
        conway.parse("\n".join(numbers + pairs))
    with pytest.raises(ConwayError, match=r"line 1: .*put # before"):
        conway.parse("\n".join(numbers + pairs), format="life106")
    mended = "\n".join(["#" + number for number in numbers] + pairs)
    assert cells_of(conway.parse(mended, format="life106")) == GLIDER


@pytest.mark.parametrize("around", ["%s", '{"live": %s}'])
def test_coordinates_in_json_get_a_hint_that_works(around):
    text = around % "[[1,0],[2,1],[0,2],[1,2],[2,2]]"
    with pytest.raises(ConwayError, match=r"coordinates.*--format life106"):
        conway.parse(text)
    assert cells_of(conway.parse(text, format="life106")) == GLIDER


def test_a_row_in_unknown_marks_is_not_called_a_comment(caplog):
    with pytest.raises(ConwayError, match=r"'&#&' .* draw dead cells as '\.'"):
        conway.parse("&#&\n&&#\n###\n#&&\n&&&")
    assert not caplog.text
