import json
import re
from pathlib import Path

import oracle
import pytest
from oracle import GLIDER, cells_of, from_rle, moved

from conway import ConwayError, load
from conway._public.board import board_of
from conway._scene.building import SceneOptions, build_scene


def scene(*patterns, **options):
    defaults = dict.fromkeys(SceneOptions._fields) | {"patterns": patterns}
    return board_of(build_scene(SceneOptions(**defaults | options)).world)


def test_positions():
    assert cells_of(scene("glider")) == GLIDER
    assert cells_of(scene("glider", board="9")) == moved(GLIDER, 3, 3)
    assert cells_of(scene("glider", board="9x21", at="center")) == moved(GLIDER, 3, 9)
    assert cells_of(scene("glider", board="4", edges="open")) == moved(GLIDER, 3, 3)
    both = scene("glider@-5,2:rot90", "blinker", at="9,9")
    assert cells_of(both) == moved(from_rle("b2o$obo$2bo"), -5, 2) | moved(from_rle("3o"), 9, 9)


def test_a_file_may_have_an_at_sign_in_its_name():
    Path("me@1,1").write_text("o!")
    assert cells_of(scene("me@1,1")) == {(0, 0)}
    assert cells_of(scene("me@1,1@4,5")) == {(4, 5)}


@pytest.mark.parametrize("name", ["typo@home.rle", "glider@2x.cells", "typo@home"])
def test_a_missing_file_with_an_at_sign_is_named_whole(name):
    with pytest.raises(ConwayError, match=f"^{name}: no such file"):
        scene(name)


def test_a_turn_needs_no_position():
    turned = from_rle("b2o$obo$2bo")
    assert cells_of(scene("glider:rot90")) == turned
    assert cells_of(scene("glider:rot90", board="9")) == moved(turned, 3, 3)
    assert cells_of(scene("glider:rot90", rule="B3/S23:T10,7")) == moved(turned, 2, 4)
    with pytest.raises(ConwayError, match="a turn must be one of"):
        scene("glider:rot45")


def test_rle_typed_in_place():
    assert cells_of(scene("bo$2bo$3o!@4,5")) == moved(GLIDER, 4, 5)
    assert cells_of(scene("3o!:rot90")) == from_rle("o$o$o")
    assert scene("x = 3, y = 1, rule = B36/S23:T5,5\n3o!").edges == "wrap"
    with pytest.raises(ConwayError, match="single quotes"):
        scene("boo")


def test_single_quotes_as_cmd_exe_passes_them_on():
    assert cells_of(scene("'bo$2bo$3o!'")) == GLIDER
    for placed in "'bo$2bo$3o!'@4,5", "'bo$2bo$3o!@4,5'", "'glider@4,5'":
        assert cells_of(scene(placed)) == moved(GLIDER, 4, 5)
    assert cells_of(scene("'3o!':rot90")) == from_rle("o$o$o")
    Path("'3o!'").write_text("2o!")
    assert scene("'3o!'").population == scene("'3o!'@1,1").population == 2
    with pytest.raises(ConwayError, match="double quotes"):
        scene("'my", "glider.rle'")


def test_letters_as_live_cells():
    letter = scene(text="L").to_array()
    assert (letter[:, 0].all(), letter[-1].all(), letter[0, -1]) == (True, True, 0)
    assert scene(text="L\nL").population == scene(text="L L").population == 2 * letter.sum()
    assert scene(text="Ż").population > scene(text="Z").population
    assert scene("block@0,0", text="L", at="9,9").population == letter.sum() + 4
    for text, message in (" ", "at least one letter"), ("\U0010fffd", "a letter for"):
        with pytest.raises(ConwayError, match=message):
            scene(text=text)


def test_rules_must_agree():
    Path("high.rle").write_text("x = 1, y = 1, rule = HighLife\no!")
    with pytest.raises(ConwayError, match="--rule"):
        scene("glider@0,0", "high.rle@9,9")
    assert scene("glider@0,0", "high.rle@9,9", rule="23/23").rule == "B23/S23"


def test_options_override_a_files_rule_and_grid():
    Path("k.rle").write_text("x = 3, y = 1, rule = B2-a/S12:K9*,7\n3o!")
    assert (scene("k.rle").rule, scene("k.rle").edges) == ("B2-a/S12", "klein")
    assert cells_of(scene("k.rle", rule="Life", edges="wrap")) == moved(from_rle("3o"), 3, 3)
    assert cells_of(scene("k.rle", rule="Life", edges="open")) == from_rle("3o")
    Path("brain.rle").write_text("x = 2, y = 1, rule = /2/3\nAB!")
    with pytest.raises(ConwayError, match="two-state"):
        scene("brain.rle", rule="Life", edges="open")


def test_a_grid_in_the_rule():
    board = scene("glider", rule="B3/S23:T10,7")
    assert (board.edges, cells_of(board)) == ("wrap", moved(GLIDER, 2, 4))


def test_start_adds_to_a_files_own_generation(cli):
    found = cli("info - --start 5 --json", input="#CXRLE Gen=100\nx = 3, y = 1\n3o!").stdout
    assert json.loads(found)["settles_at"] == 105


def test_a_fresh_seed_is_printed_and_repeats_the_film(cli):
    seed = re.search(r"seed (\d+)", cli("movie --random -n 3 -o a.gif").stdout)[1]
    cli(f"movie --random --seed {seed} -n 3 -o b.gif")
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_the_note_names_the_generation_at_which_the_edge_first_matters(cli, edges):
    start = moved(oracle.GUN, 3, 3)
    bounded = oracle.run(start, 125, size=(50, 50), wrap=edges == "wrap")
    first = next(n for n, cells in enumerate(oracle.run(start, 125)) if cells != bounded[n])
    film = f"movie gun --board 50 --edges {edges} --theme paper --cell 1 -o f.gif -n"
    assert cli(f"{film} {first}").stderr == ""
    note = cli(f"{film} {first + 1}").stderr
    assert re.fullmatch(rf"note: .* generation {first};.*--edges open.*--at center.*\n", note)
    assert first == 118


def test_no_edge_note_for_a_soup_or_a_files_own_grid(cli):
    assert cli("movie --random -n 9 -o f.gif").stderr == ""
    torus = "x = 3, y = 3, rule = B3/S23:T6,6\nbo$2bo$3o!"
    assert cli("movie - -n 30 -o f.gif", input=torus).stderr == ""


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("movie missing.rle -o f.mp4", 1, "no such file"),
        ("movie glidr -o f.mp4", 1, "did you mean glider"),
        ("movie gun --board 20 -o f.mp4", 1, "39x12"),
        ("movie gun -o f.mp4 -o f.mov", 1, "unknown suffix"),
        ("movie gun --fps 60 -o f.gif", 1, "50 fps"),
        ("movie gun --board 50 --cell 20 --resolution 720p -o f.mp4", 1, "1000x1000"),
        ("movie dieHard --loop -o f.mp4", 1, "no cycle"),
        ("movie gun --fps 0 -o f.mp4", 2, "fps"),
        ("movie gun --loop -n 5 -o f.mp4", 2, "-n"),
        ("movie gun --theme drak -o f.mp4", 2, "did you mean dark"),
        ("movie gun --alive reed -o f.mp4", 2, "red"),
        ("movie gun --iteration 5 -o f.mp4", 2, "--iterations"),
        ("movie gun --at here -o f.mp4", 2, "ROW,COL"),
        ("movie gun@1 -o f.mp4", 2, "ROW,COL"),
        ("movie f.mp4 --format rel -o g.mp4", 2, "did you mean rle"),
        ("movie gun glider -o f.mp4", 2, "position"),
        ("movie gun --edges wrap -o f.mp4", 2, "--board"),
        ("movie -o f.mp4", 2, "--random"),
        ("moive gun", 2, "did you mean movie"),
        ("show glider", 1, "conway movie"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_old_film(cli, arguments, status, message):
    Path("f.mp4").write_text("old")
    assert message in cli(arguments, status=status).stderr
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"f.mp4": "old"}


def test_a_turned_pattern_stays_on_its_own_grid(cli):
    Path("low.rle").write_text("#CXRLE Pos=-3,2\nx = 6, y = 1, rule = B3/S23:T8,8\n6o!")
    result = cli("convert low.rle:rot90 - --to cells")
    assert "outside" not in result.stderr
    assert result.stdout.count("O\n") + result.stdout.count("O.") == 6


def test_a_limit_may_be_a_power(cli):
    assert "after 100 generations" in cli("info acorn --limit 1e2").stdout


def test_the_edge_note_does_not_hold_up_a_long_jump(cli):
    assert not cli("movie blinker --board 50 --start 1e9 -n 2 -o late.gif", timeout=100).stderr


def test_a_grid_turns_with_a_pattern_that_would_not_fit_it():
    Path("wide.rle").write_text("x = 20, y = 4, rule = B3/S23:T20,4\n$3o14b3o!")
    turned, expected = scene("wide.rle:rot90"), load("wide.rle").rotate()
    assert (turned.extent[2:], turned.population) == ((20, 4), 6)
    assert [turned.step(n).population for n in range(9)] == [
        expected.step(n).population for n in range(9)
    ]


def test_a_board_that_overrides_the_rules_grid_gets_a_note(caplog):
    assert scene("glider", board="20", rule="B3/S23:T10,10").extent[2:] == (20, 20)
    assert "--board 20 takes the place of the size in --rule" in caplog.text


def test_a_form_in_place_of_a_missing_file_gets_a_note(caplog):
    assert scene("dieHard") == scene("dieHard.txt")
    assert caplog.messages == ["there is no file dieHard.txt here, so the built-in form is used"]
