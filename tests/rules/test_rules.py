"""The families of rule, against definitions written out cell by cell, and against Golly."""

import base64
import csv
import hashlib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import GLIDER, cells_of, moved
from outside import COLLECTION, bgolly, needs_collection, needs_golly
from pictures import decode_animation
from samples import (
    DEFINITIONS,
    SEEDS,
    TABLE,
    TREE,
)

import conway
from conway import Board, Box, ConwayError, Movie, identify, load, parse
from conway._public.board import board_of, world_of
from conway._world.engines import steppers
from conway._world.engines.conversions import as_tree


def by_definition(cells, new_state, reach=1):
    """One generation on a torus. `new_state` gets the square around a cell."""
    padded, side = np.pad(cells, reach, mode="wrap"), 2 * reach + 1
    squares = np.lib.stride_tricks.sliding_window_view(padded.astype(int), (side, side))
    return np.array([[new_state(square) for square in row] for row in squares])


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("rule", DEFINITIONS, ids=lambda rule: rule[:20])
def test_each_family_follows_its_definition(rule, compiled, monkeypatch):
    for patience in "_PATIENCE", "_CIRCUIT_PATIENCE":
        monkeypatch.setattr(steppers, patience, -1 if compiled else 1e9)
    board = Board.random(9, 67, density=0.4, seed=1, rule=rule, edges="wrap")
    cells = board.to_array()
    for _ in range(3):
        cells = by_definition(cells, *DEFINITIONS[rule])
    assert np.array_equal(board.step(3).to_array(), cells)
    assert board.step(3).population == np.count_nonzero(cells) > 0
    assert Board(cells, rule=board.rule, edges="wrap") == board.step(3)


@settings(max_examples=40)
@given(
    st.sampled_from([*(r for r in DEFINITIONS if r[0] != "R"), "B03/S23", "B0123478/S01234678"]),
    st.integers(0, 3),
    st.integers(1, 70),
    SEEDS,
)
def test_a_jump_agrees_with_single_steps(rule, start, generations, seed):
    board = Board.random(11, 13, seed=seed, rule=rule, edges="open").step(start)
    world = world_of(board)
    tree = board_of(world._replace(cells=as_tree(world.cells, has_states=board.states > 2)))
    for _ in range(generations + 30):
        board = board.step()
    assert tree.step(generations + 30) == board


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("B3/23", "B3/S23"),
        ("23/B3", "B3/S23"),
        ("S23/3", "B3/S23"),
        ("3/S23", "B3/S23"),
        ("B2nic/S", "B2cin/S"),
        ("b2ceikn_s", "B2-a/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("tlife", "B3/S2-i34q"),
        ("B2/S/C3", "/2/3"),
        ("g4b2s345", "345/2/4"),
        ("Star Wars", "345/2/4"),
        ("2/2/5v", "2/2/5V"),
        ("23/3/2", "B3/S23"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c2,s4-6,7,b4,nm", "R2,C0,S4-7,B4"),
        ("B2c3i/S2cHistory", "B2c3i/S2c"),
        ("wireworld", "WireWorld"),
    ],
)
def test_canonical_names(written, canonical):
    assert Board([[1]], rule=written).rule == canonical == Board([[1]], rule=canonical).rule


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("B9/S23", "0 to 8"),
        ("B1a/S", "1a"),
        ("B5/S2V", "only 4 neighbours"),
        ("hihglife", "did you mean HighLife"),
        ("2/2/257", "256"),
        ("W31", "even"),
        ("30", "write W30"),
        ("R501,C0,S1,B1", "500"),
        ("R2,C0,S1,B1,NX", "saltire"),
        ("R2,C0,S1,B1:K9*,9", "plainly wrapped"),
        ("JvN29", "von Neumann machines"),
        ("3D4,7/5,8", "three-dimensional"),
        ("1/0/3", "bounded board"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23:T6+1,4+1", "two shifts"),
        ("B3/S23:C0,4", "endless"),
    ],
)
def test_what_is_not_run_is_refused_by_name(rule, message):
    with pytest.raises(ConwayError, match=message):
        parse(f"x = 1, y = 1, rule = {rule}\no!")


def test_b0_on_the_plane_shows_what_differs_from_the_background():
    plane = Board.random(6, 6, seed=1, rule="B03/S23", edges="open")
    torus = Board(np.pad(plane.to_array(), 12), rule="B03/S23", edges="wrap")
    for generation in range(6):
        seen = plane.step(generation).to_array(Box(-12, -12, 30, 30))
        assert np.array_equal(seen ^ generation % 2, torus.step(generation).to_array())
    antilife = load("glider").replace(rule="B0123478/S01234678")
    assert cells_of(antilife.step(10**6)) == moved(GLIDER, 250_000, 250_000)


GRIDS = "T12+5,9 T12,9-2 K12*,9 K12,9* K12*+1,9 K11,8*+1 C12,9 S11 T0,9 T12,0 P0,9".split()  # noqa: SIM905


@needs_golly
@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("rule", "engine"), [("tlife", "QuickLife"), ("/2/3", "Generations")])
def test_golly_runs_our_surfaces_alike(rule, engine, grid):
    board = Board(Board.random(8, 11, seed=3).to_array(), rule=f"{rule}:{grid}")
    conway.save(board, "ours.rle")
    theirs, ours = bgolly("ours.rle", "theirs.rle", 9, "-a", engine), board.step(9)
    assert np.array_equal(theirs.to_array(theirs.bounds), ours.to_array(ours.bounds))
    assert load("ours.rle") == board == board.rotate(1).rotate(-1)


@pytest.mark.parametrize(
    ("edges", "seen_above"), [("klein", [(3, 2)]), ("cross", [(3, 2)]), ("sphere", [(1, 0)])]
)
def test_what_lies_above_a_twisted_board(edges, seen_above):
    # Under this rule a cell becomes whatever its neighbour to the north was.
    code = base64.b64encode(np.packbits(np.arange(512) >> 7 & 1)).decode()
    for row, col in product(range(4), repeat=2):
        board = Board.empty(4, 4, rule=f"MAP{code}", edges=edges).place(parse("o!"), at=(row, col))
        assert board.step().to_array()[0, 1] == ((row, col) in seen_above)


@pytest.mark.parametrize("place", ["after", "beside", "listed"])
def test_a_table_is_found(place, monkeypatch):
    monkeypatch.setattr("conway._rules.tables.finding._OPENED", {})
    Path("patterns").mkdir()
    Path("rules").mkdir()
    pattern = "x = 3, y = 1, rule = Drift\nA.B!\n"
    Path("patterns/p.rle").write_text(pattern + TABLE * (place == "after"))
    monkeypatch.setenv("CONWAY_RULES", "rules")
    if place != "after":
        with pytest.raises(ConwayError, match=r"patterns, .*rules"):
            load("patterns/p.rle")
        Path("patterns" if place == "beside" else "rules", "Drift.rule").write_text(TABLE)
    board = load("patterns/p.rle")
    assert board.step(10**9).to_array(Box(10**9, 0, 1, 3)).tolist() == [[1, 0, 2]]
    conway.save(board, "sent.rle")
    assert Path("sent.rle").read_text().rstrip().endswith(TABLE.rstrip())


def test_a_name_never_leads_out_of_its_folder(cli):
    Path("inner").mkdir()
    Path("Drift.rule").write_text(TABLE)
    for name in "../Drift", "../Drift.rule", Path("Drift").absolute():
        Path("inner/p.rle").write_text(f"x = 1, y = 1, rule = {name}\nA!")
        with pytest.raises(ConwayError, match="no notation"):
            load("inner/p.rle")
    assert "rule = Drift" in cli("convert block - --rule Drift.rule").stdout


def test_a_tree_looks_north_first():
    Path("T.rule").write_text(TREE + "5 6 7\n")
    assert cells_of(load("glider").replace(rule="T.rule").step(5)) == moved(GLIDER, 5, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("b,0,0", "c,0,0"), "line 10: 'c' is neither"),
        (TABLE.replace("{1,2}", "{1,3}"), "line 7: a state must be from 0 to 2"),
        (TABLE.replace("0,0,0,a ", "0,0,0,b "), "line 9: the new state"),
        (TABLE.replace("none", "rotate8"), "line 6"),
        (TABLE.replace("n_states:3\n", ""), "n_states must be given"),
        (TREE + "5 6 9\n", "line 14: an earlier node"),
        (TREE, "cut short"),
        (
            "@RULE Big\n@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:permute\n"
            # These are 8! transitions and then 24 times as many. Only their sum is too large.
            f"var a={set(range(1, 25))}\n0,1,2,3,4,5,6,7,8,0\na,1,2,3,4,5,6,7,8,a\n",
            "line 8: .*limit of 1,000,000 transitions",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_table_gets_its_line(text, message):
    Path("x.rule").write_text(text)
    with pytest.raises(ConwayError, match=message):
        Board([[1]], rule="x.rule")


@given(st.sampled_from(["f.rle", "f.mc"]), st.sampled_from([3, 30, 256]), SEEDS)
def test_states_are_written_and_read_again(name, states, seed):
    cells = np.random.default_rng(seed).integers(0, states, (3, 50))
    board = Board(cells, rule=f"23/3/{states}", edges="open")
    conway.save(board, name)
    assert np.array_equal(load(name).to_array(Box(0, 0, 3, 50)), cells)
    assert np.array_equal(board.rotate().flip(0).to_array(), np.flip(np.rot90(cells), 0))


def test_states_that_cannot_be_held_are_refused():
    for name in "f.cells", "f.csv", "f.lif", "f.npy", "f.png":
        with pytest.raises(ConwayError, match="cannot hold states"):
            conway.save(Board([[1, 2]], rule="/2/3"), name)
    with pytest.raises(ConwayError, match="state 3"):
        parse("x = 1, y = 1, rule = /2/3\nC!")
    with pytest.raises(ConwayError, match="state 2"):
        Board([[2]], rule="/2/3").replace(rule="Life")


def test_mcell():
    board = parse(
        "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 7x5\n#WRAP 1\n#L .Aa\n#L B$2C"
    )
    assert (board.rule, board.edges) == ("345/2/40", "wrap")
    assert board.to_array(Box(1, 2, 2, 3)).tolist() == [[0, 1, 26], [3, 3, 0]]


@pytest.mark.parametrize("theme", ["paper", "dark"])
def test_every_state_shows_in_light_and_dark(theme):
    Path("Drift.rule").write_text(TABLE)
    options = {"iterations": 1, "theme": theme, "cell": 1}
    (frame,) = Movie(Board([[0, 1, 2]], rule="Drift.rule"), **options)
    dead, white, red = frame[0].astype(int)
    assert np.abs(white - dead).min() > 35
    assert red.tolist() == [255, 0, 0]
    Movie(Board([range(256)], rule="23/3/256"), **options).save("f.gif")
    colours = decode_animation("f.gif")[0][0][0].astype(int)
    strengths = np.abs(colours - colours[0]).sum(axis=1)[1:]
    assert (np.diff(strengths) <= 0).all()
    assert strengths[-1] > 40


def test_the_history_theme_draws_every_cell_that_has_lived_and_the_marks(caplog):
    board = parse("x = 9, y = 3, rule = LifeHistory\n.A5.B$2.A5.D$3A!")
    options = {"camera": (0, 0, 9, 9), "cell": 1, "step": 8, "iterations": 2}
    _, frame = Movie(board, theme="history", **options)
    lived = set().union(*(cells_of(board.step(n)) for n in range(8)), {(0, 7)})
    lived -= cells_of(board.step(8))
    assert {tuple(at) for at in np.argwhere((frame == frame[0, 7]).all(axis=2)).tolist()} == lived
    assert frame[1, 8, 0] > 200 > 100 > frame[1, 8, 1]
    assert not caplog.text
    list(Movie(board, **options))
    conway.save(board, "f.rle")
    assert "--theme history" in caplog.text
    assert ".A5.B$2.A5.D$3A!" in Path("f.rle").read_text()


@pytest.mark.parametrize(
    ("text", "kind", "period", "shift"),
    [
        ("rule = /2/3\n2A$2B!", "spaceship", 1, (-1, 0)),
        ("rule = WireWorld\n.A2C$B3.C$.3C!", "oscillator", 8, None),
        ("rule = B3/S23:T0,8\nbo$2bo$3o!", "spaceship", 32, (0, 8)),
        ("rule = B3/S23:K8*,8\n2o$2o!", "still life", 1, None),
        ("rule = /2/3\n2A!", "unknown", None, None),
    ],
)
def test_what_a_pattern_does_under_other_rules(text, kind, period, shift):
    found = identify(parse(f"x = 0, y = 0, {text}"), limit=100)
    assert (found.kind, found.period, found.shift) == (kind, period, shift)


@needs_collection
def test_gollys_collection(monkeypatch):
    monkeypatch.setenv("CONWAY_RULES", str(COLLECTION / "golly" / "Rules"))
    with (COLLECTION / "golly" / "expected.tsv").open() as table:
        _, *rows = csv.reader(table, delimiter="\t")
    for name, _, _, first, last, _, _, digest in rows:
        board = load(COLLECTION / "golly" / name)
        later = board.step(64)
        assert (board.population, later.population) == (int(first), int(last)), name
        if digest != "-":
            assert hashlib.sha256(later.to_array(later.bounds)).hexdigest()[:12] == digest, name


def test_two_tables_of_one_name_get_a_note(caplog):
    for row in "1,1,1,1,1,0", "1,0,0,0,0,0":
        caplog.clear()
        table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n" + row
        board = parse(f"x = 1, y = 1, rule = Twin\no!\n@RULE Twin\n@TABLE\n{table}\n")
    assert "another table was called Twin" in caplog.text
    assert Board([[1]], rule=board.rule).step().population == 0


def test_a_slip_in_a_long_list_of_counts_is_refused():
    counts = ",".join(map(str, range(33, 90)))
    with pytest.raises(ConwayError):
        Board([[1]], rule=f"R5,C0,S{counts};B34-45")


def von_neumann_table(symmetries, *transitions):
    """A rule of four states. A transition is: cell, north, east, south, west, new state."""
    head = f"@RULE Small\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:{symmetries}\n"
    Path("Small.rule").write_text(head + "\n".join(transitions))
    return "Small.rule"


def new_middle(rule, north, east, south, west):
    cells = [[0, north, 0], [west, 0, east], [0, south, 0]]
    return Board(cells, rule=rule).step().to_array()[1, 1]


@pytest.mark.parametrize(
    ("symmetries", "matching"),
    [
        ("none", {"1200"}),
        ("reflect_horizontal", {"1200", "1002"}),
        ("rotate4", {"1200", "0120", "0012", "2001"}),
        ("rotate4reflect", {"1200", "0120", "0012", "2001", "2100", "0210", "0021", "1002"}),
    ],
)
def test_a_transition_holds_in_just_the_images_that_its_symmetry_names(symmetries, matching):
    rule = von_neumann_table(symmetries, "0,1,2,0,0,3")
    for around in map("".join, product("012", repeat=4)):
        assert new_middle(rule, *map(int, around)) == (3 if around in matching else 0), around


def test_the_first_matching_transition_wins():
    rule = von_neumann_table("rotate4", "var a={1,2}", "0,1,0,0,0,3", "0,0,1,0,0,1", "0,a,0,0,0,2")
    assert new_middle(rule, 1, 0, 0, 0) == new_middle(rule, 0, 1, 0, 0) == 3
    assert new_middle(rule, 2, 0, 0, 0) == 2


SPROUT = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("Sprout.table", SPROUT, {(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)}),
        ("B1zS.rule", f"@RULE B1zS\n@TABLE\n{SPROUT}", {(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)}),
        ("Fall.tree", TREE.partition("@TREE\n")[2] + "5 6 7\n", {(1, 0)}),
    ],
    ids=["table", "a name like a notation", "tree"],
)
def test_gollys_older_files_and_odd_names(file, text, expected):
    Path(file).write_text(text)
    Path("p.rle").write_text(f"x = 1, y = 1, rule = {Path(file).stem}\no!")
    board = load("p.rle")
    assert cells_of(board.step()) == expected
    assert parse("o!").replace(rule=file) == board
    conway.save(board, "sent.rle")
    Path(file).unlink()
    assert "@RULE" in Path("sent.rle").read_text()
    assert cells_of(load("sent.rle").step()) == expected


def test_a_mistake_in_an_older_file_gets_its_own_line():
    Path("Sprout.table").write_text(SPROUT + "0,1,1,0,0,7\n")
    with pytest.raises(ConwayError, match=r"Sprout\.table: line 5: a state"):
        Board([[1]], rule="Sprout")


def test_a_wolfram_rule_on_one_row_gets_a_note_whose_advice_works(cli):
    command = "convert --rule W30 --random --seed 1 --board 1x80 --start 9 f.rle"
    assert "only one row; add --edges open" in cli(command).stderr
    assert "one row" not in cli(command + " --edges open").stderr
    assert load("f.rle").bounds.rows == 10
