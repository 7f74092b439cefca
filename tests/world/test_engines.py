import base64

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import cells_of, from_array
from samples import SEEDS, rules

import conway
from conway import Board
from conway._world.engines import steppers

SIDES = st.sampled_from([1, 2, 3, 7, 62, 63, 64, 65, 66, 127, 128, 129])


@given(rules(0), st.integers(1, 6), SIDES, st.booleans(), st.booleans(), SEEDS)
def test_a_bounded_board_agrees_with_the_sets(rule, short, long, upright, wrap, seed):
    size = (long, short) if upright else (short, long)
    array = np.random.default_rng(seed).random(size) < 0.4
    board = Board(array, rule=rule, edges="wrap" if wrap else "dead")
    expected = oracle.run(from_array(array), 4, rule=rule, size=size, wrap=wrap)
    assert [cells_of(later) for later, _ in zip(board.run(), range(4), strict=False)] == expected
    assert cells_of(board.step(3)) == expected[3]
    assert board.step(3).population == len(expected[3])


@given(rules(1), st.lists(st.tuples(*[st.sampled_from([-130, -66, -3, 0, 55, 61])] * 2)), SEEDS)
def test_the_plane_agrees_with_the_sets_across_tile_seams(rule, corners, seed):
    random = np.random.default_rng(seed)
    cells = set().union(*(from_array(random.random((6, 6)) < 0.4, *at) for at in corners[:3]))
    board = conway.parse(oracle.as_life106(cells)).replace(rule=rule)
    expected = oracle.run(cells, 19, rule=rule)[-1]
    assert cells_of(board.step(18)) == cells_of(board.step(5).step().step(12)) == expected


def any_lookup(seed):
    return "MAP" + base64.b64encode(np.random.default_rng(seed).bytes(64)).decode()


@given(
    rules(0) | SEEDS.map(any_lookup),
    st.sampled_from([1, 2, 3, 70]),
    SIDES,
    st.sampled_from(["dead", "wrap", "open"]),
    SEEDS,
)
def test_compiled_steps_agree_with_numpy(rule, rows, side, edges, seed):
    board, results = Board.random(rows, side, seed=seed, rule=rule, edges=edges), []
    for seconds in -1, 1e9:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(steppers, "_CIRCUIT_PATIENCE", seconds)
            results.append(board.step(9))
    assert results[0] == results[1]


def test_groups_far_apart_cost_no_room():
    places = [(-(10**9), 10**9 + 60), (10**9, -(10**9)), (-2, -2)]
    cells = set().union(*(oracle.moved(oracle.GLIDER, *at) for at in places))
    later = conway.parse(oracle.as_life106(cells)).step(400)
    assert later == conway.parse(oracle.as_life106(oracle.moved(cells, 100, 100)))
    assert later.bounds == conway.Box(100 - 10**9, 100 - 10**9, 2 * 10**9 + 3, 2 * 10**9 + 63)


@pytest.mark.parametrize("edges", ["dead", "wrap", "open"])
def test_a_board_of_many_bands_agrees_with_the_neighbour_counter(edges):
    cells = np.pad(Board.random(1100, 1300, seed=5).to_array(), 10 if edges == "open" else 0)
    board = Board(cells, edges=edges)
    for _ in range(10):
        neighbours = conway.count_neighbours(cells, edges=edges)
        cells = (neighbours == 3) | ((neighbours == 2) & (cells == 1))
    assert np.array_equal(board.step(10).to_array(), cells)


@given(st.integers(1, 5), st.integers(1, 5), st.booleans(), SEEDS)
def test_the_neighbour_counter_counts_one_by_one(rows, cols, wrap, seed):
    array = np.random.default_rng(seed).random((rows, cols)) < 0.5
    cells = from_array(array)
    counts = conway.count_neighbours(array, edges="wrap" if wrap else "dead")
    for (row, col), count in np.ndenumerate(counts):
        near = [(row + down, col + across) for down, across in oracle.AROUND]
        assert count == sum(((r % rows, c % cols) if wrap else (r, c)) in cells for r, c in near)


@pytest.mark.parametrize(
    ("cells", "size", "edges", "expected"),
    [
        ({(0, 0), (0, 1), (0, 2)}, (5, 5), "dead", {(0, 1), (1, 1)}),
        ({(0, 0), (0, 1), (0, 2)}, (5, 5), "wrap", {(0, 1), (1, 1), (4, 1)}),
        ({(1, 4), (2, 4), (3, 4)}, (5, 5), "dead", {(2, 3), (2, 4)}),
        ({(1, 4), (1, 5), (1, 6)}, (3, 7), "dead", {(0, 5), (1, 5), (2, 5)}),
    ],
)
def test_blinkers_at_the_edge(cells, size, edges, expected):
    board = Board.empty(*size, edges=edges).place(conway.parse(oracle.as_life106(cells)))
    assert cells_of(board.step()) == expected


def test_b0_runs_truly_on_a_torus():
    board = Board.empty(4, 4, rule="B0/S", edges="wrap")
    assert [board.step(n).population for n in range(3)] == [0, 16, 0]


def test_seeds():
    assert cells_of(conway.parse("2o!").replace(rule="B2/S").step()) == oracle.moved(
        oracle.from_rle("2o2$2o"), -1, 0
    )


def test_the_acorn():
    assert conway.load("acorn").step(5206).population == 633


@pytest.mark.parametrize("flag", ["--start -20", "--start -1e3", "--seconds 2 --end -20"])
def test_a_negative_generation_is_called_negative(cli, flag):
    assert "must be 0 or more, not '-" in cli(f"movie glider {flag} -o f.gif", status=2).stderr
