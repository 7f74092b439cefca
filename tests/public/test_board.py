import pickle

import numpy as np
import pytest
from oracle import GLIDER, cells_of, moved

import conway
from conway import Board, Box, ConwayError

ARRAY = np.array([[0, 1, 1, 0, 0], [0, 0, 0, 1, 0], [0, 1, 0, 0, 0]])


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_turns_and_flips_mean_what_they_do_in_numpy(edges):
    board = Board(ARRAY, edges=edges)
    for turns in range(-2, 6):
        assert np.array_equal(board.rotate(turns).to_array(), np.rot90(ARRAY, turns))
    for axis in 0, 1, -1, None, (0, 1):
        assert np.array_equal(board.flip(axis).to_array(), np.flip(ARRAY, axis))


def test_a_board_shares_no_memory_with_its_caller():
    array = ARRAY.astype(np.uint8)
    board = Board(array)
    array[:] = board.to_array()[:] = 1
    assert np.array_equal(board.to_array(), ARRAY)
    with pytest.raises(AttributeError):
        board.rule = "B2/S"


def test_equality_ignores_the_generation_and_an_open_boards_margins():
    blinker = conway.load("blinker")
    assert blinker.step(2) == blinker == pickle.loads(pickle.dumps(blinker))
    assert len({blinker, blinker.step(2), Board([[1, 1, 1, 0]], edges="open")}) == 1
    assert blinker not in (blinker.step(), blinker.replace(rule="B36/S23"), Board([[1, 1, 1]]))
    assert Board([[1, 0]]) not in (Board([[1]]), Board([[1, 0]], edges="wrap"))


def test_placing_counts_dead_margins_and_keeps_the_receivers_settings():
    host = Board(np.eye(9), rule="B3/S012345678", edges="wrap").step(0)
    placed = host.place(Board(ARRAY).step(0), at=(3, 3))
    assert cells_of(placed) == cells_of(host) | {(3, 4), (3, 5), (4, 6), (5, 4)}
    assert (placed.rule, placed.edges) == (host.rule, "wrap")
    assert Board.empty(9, 9).step(7).place(conway.load("block").step(2), at=(0, 0)).generation == 7


def test_placing_on_the_plane_grows_the_extent():
    board = conway.load("glider").place(conway.load("glider"), at=(-10, 20))
    assert cells_of(board) == GLIDER | moved(GLIDER, -10, 20)
    assert board.extent == Box(-10, 0, 13, 23)


def test_a_pattern_that_does_not_fit_names_the_board_it_needs():
    with pytest.raises(ConwayError, match="39x12"):
        Board.empty(20, 20).place(conway.load("gun"), at=(3, 3))
    with pytest.raises(ConwayError, match="above or left"):
        Board.empty(20, 20).place(conway.load("glider"), at=(-1, 3))


def test_the_array_of_an_open_board_holds_its_extent_and_all_its_cells():
    board = conway.load("glider").step(8)
    assert board.to_array().shape == (5, 5)
    assert board.to_array(Box(4, 1, 2, 3)).tolist() == [[0, 1, 1], [0, 0, 0]]
    assert cells_of(board.replace(edges="dead")) == moved(GLIDER, 2, 2)


@pytest.mark.parametrize(
    ("make", "noted"),
    [
        (lambda rule: Board(ARRAY, rule=rule, edges="open"), "edges='open' is ignored"),
        (lambda rule: Board(ARRAY, rule=rule, edges="dead"), "edges='dead' is ignored"),
        (lambda rule: Board(ARRAY).replace(rule=rule, edges="open"), "edges='open' is ignored"),
        (lambda rule: Board.empty(4, 5, rule=rule), "in place of 4x5"),
        (lambda rule: Board.random(4, 5, rule=rule), "in place of 4x5"),
        (lambda rule: Board(ARRAY, rule=rule), ""),
        (lambda rule: Board(ARRAY).replace(rule=rule), ""),
        (lambda rule: Board.empty(10, 10, rule=rule, edges="wrap"), ""),
    ],
)
def test_a_grid_in_the_rule_has_its_way_and_a_conflict_gets_a_note(caplog, make, noted):
    board = make("B3/S23:T10,10")
    assert (board.edges, board.extent) == ("wrap", Box(0, 0, 10, 10))
    assert noted in caplog.text if noted else not caplog.text


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_cropping_keeps_the_cells_in_a_box_where_they_are(edges):
    assert cells_of(Board(ARRAY, edges=edges).crop(Box(0, 2, 2, 9))) == {(0, 2), (1, 3)}


def test_density():
    assert Board.random(300, 300, density=0.2, seed=1).population == pytest.approx(18000, rel=0.03)
    assert [Board.random(9, 9, density=p).population for p in (0, 1)] == [0, 81]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Board([[0, 2]]), r"\(0,1\) is 2"),
        (lambda: Board([[np.nan]]), "nan"),
        (lambda: Board([1, 0]), "2-D"),
        (lambda: Board([[1], [1, 0]]), "same length"),
        (lambda: Board([[1]], edges="wrapp"), "did you mean wrap"),
        (lambda: Board.empty(0, 4), "at least 1"),
        (lambda: Board.random(3, 3, density=1.5), "density"),
        (lambda: Board([[1]]).step(-1), "0 or more"),
        (lambda: Board([[1]]).step(1.5), "whole number"),
        (lambda: conway.Movie(np.eye(3)), "expected a Board"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(ConwayError, match=message):
        make()


def test_a_board_prints_as_a_picture_of_bounded_size():
    assert repr(conway.load("glider")).splitlines()[1:] == [".O.", "..O", "OOO"]
    text = repr(conway.load("glider").place(conway.load("block"), at=(10**9, 10**9)))
    assert len(text) < 5000
    assert text.count("O") == 2


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        *[(text, "B3/S23") for text in ("b3s23", "S23/B3", "23/3", " B3 / S32", "Conway's Life")],
        ("23/23", "B23/S23"),
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("HighLife", "B36/S23"),
        ("day & night", "B3678/S34678"),
        ("LifeHistory", "B3/S23"),
        ("B36/S23Super", "B36/S23"),
    ],
)
def test_rules_as_people_write_them(written, canonical):
    assert Board([[1]], rule=written).rule == canonical


def test_an_empty_tube_turns():
    tube = conway.parse("x = 0, y = 0, rule = B3/S23:T10,0\n!")
    assert tube.flip(0) == tube.rotate().rotate(-1) == tube


def test_neighbours_are_counted_in_an_array_longer_than_any_board():
    counts = conway.count_neighbours(np.ones((1, 1_100_000)))
    assert counts.sum() == 2 * (1_100_000 - 1)


def test_a_board_whose_rule_was_never_chosen_takes_that_of_a_pattern():
    high, life = (conway.parse(f"x = 3, y = 1, rule = {rule}\n3o!") for rule in ("23/36", "23/3"))
    board = Board.empty(9, 9).place(conway.load("glider"), at=(4, 4)).step().place(high)
    assert board.rule == board.place(conway.load("block")).rule == "B36/S23"
    assert Board.empty(9, 9, rule="B3/S23").place(high).rule == life.place(high).rule == "B3/S23"
    with pytest.raises(ConwayError, match="disagree about the rule"):
        board.place(life)
