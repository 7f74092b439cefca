"""The activity theme, against its definition worked out on Python sets."""

import numpy as np
import oracle
import pytest
from pictures import decode, filmed

from conway import Board, ConwayError, Movie, load

WARM, COOL, DEAD = (255, 228, 140), (96, 152, 226), (8, 11, 20)
LOOK = {"theme": "activity", "cell": 4, "grid": False}
SOUP = Board.random(20, 24, seed=4)
RUN = oracle.run(oracle.cells_of(SOUP), 100, size=(20, 24))
ARRAYS = [np.array([[(r, c) in cells for c in range(24)] for r in range(20)]) for cells in RUN]


def with_colour(frame, colour, cell=4):
    return oracle.from_array((frame[cell // 2 :: cell, cell // 2 :: cell] == colour).all(axis=2))


def lightness(frame):
    return frame @ [0.299, 0.587, 0.114]


def active_in(run, generation, settled):
    def is_same(cell, other):
        around = [(cell[0] + r, cell[1] + c) for r, c in [(0, 0), *oracle.AROUND]]
        return all((each in run[generation]) == (each in run[other]) for each in around)

    others = [k for k in (generation - settled, generation + settled) if 0 <= k < len(run)]
    return {cell for cell in run[generation] if not any(is_same(cell, k) for k in others)}


@pytest.mark.parametrize("settled", [1, 6, 30])
@pytest.mark.parametrize("source", [SOUP, ARRAYS])
def test_each_cell_has_the_colour_that_the_definition_gives(source, settled):
    count = 60 if source is SOUP else 100
    for generation, frame in enumerate(filmed(source, iterations=count, settled=settled, **LOOK)):
        active, alive = active_in(RUN, generation, settled), ARRAYS[generation]
        assert with_colour(frame, WARM) == active
        assert with_colour(frame, COOL) == RUN[generation] - active
        light = lightness(frame)[2::4, 2::4]
        assert light[alive].min() > light[~alive].max() + 50


def test_the_picture_of_a_generation_is_the_same_at_any_speed():
    look = {"camera": (-20, -30, 45, 60), **LOOK}
    slow = filmed(load("acorn"), iterations=121, **look)
    assert np.array_equal(filmed(load("acorn"), step=40, iterations=4, **look), slow[::40])
    assert np.array_equal(filmed(load("acorn"), start=77, iterations=2, **look), slow[77:79])


def test_a_glider_has_a_trail_and_a_glow_and_a_blinker_has_neither():
    board = Board.empty(20, 60).place(load("glider"), at=(3, 3)).place(load("blinker"), at=(9, 50))
    (frame,) = filmed(board, start=16, iterations=1, **LOOK)
    assert {*map(tuple, frame[:, 160:].reshape(-1, 3).tolist())} == {DEAD, COOL}
    behind, beside = lightness(frame)[[26, 46], [26, 34]]
    assert behind > beside > lightness(np.array(DEAD))


def test_an_escort_is_settled_after_the_shift_of_travel():
    options = {"camera": (-8, -8, 20, 20), "settled": 4, "iterations": 1, "start": 8, **LOOK}
    options |= {"cell": None, "resolution": (80, 80)}
    for travel, counts in ("1/4,1/4", [0, 5]), ("1/4,-1/4", [5, 0]):
        (frame,) = filmed(load("glider"), travel=travel, **options)
        assert [len(with_colour(frame, colour)) for colour in (WARM, COOL)] == counts


def test_from_afar_a_glider_is_a_spark_and_a_block_can_be_seen():
    board = load("glider").place(load("block"), at=(0, 9000))
    (frame,) = filmed(board, theme="activity", iterations=1, resolution="640x360")
    spark, block = frame[:, :320].astype(int), frame[:, 320:].astype(int)
    assert (spark[..., 0] > spark[..., 2] + 15).sum() > 30
    assert lightness(spark).max() > 200
    assert lightness(block).max() > 110
    assert (block[..., 2] > block[..., 0]).all()


def test_states_keep_their_colours_and_a_thin_line_shows_on_another_state():
    cells = np.full((900, 900), 3)
    cells[451] = 1
    options = {"colors": {3: "#404040", 1: "#00ff00"}, "iterations": 1, "resolution": "200x200"}
    (frame,) = filmed(Board(cells, rule="WireWorld"), theme="activity", **options)
    assert (frame[:, 100, 1] - frame[:, 100, 0].astype(int)).max() > 150


def test_a_long_jump_stays_a_long_jump(steps):
    frames = filmed(
        load("gun"), start=10**9, step=10**6 + 1, iterations=3, camera=(0, 0, 40, 20), **LOOK
    )
    assert sum(steps) < 20_000
    assert all(with_colour(frame, WARM) and with_colour(frame, COOL) for frame in frames)


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
def test_the_picture_fills_the_frame_and_the_words_keep_away_from_the_action(size):
    width, height = size
    options = {"theme": "activity", "camera": (0, 0, height // 10, width // 10), "resolution": size}
    board = Board.empty(99, 99).place(load("rPentomino"), at=(height // 10 - 8, 5))
    (bare,) = filmed(board, iterations=1, **options)
    (frame,) = filmed(board, iterations=1, title="Pentomino", caption="{generation}", **options)
    assert with_colour(frame, WARM, 10) == oracle.cells_of(board)
    rows, _ = np.nonzero((frame != bare).any(axis=2))
    assert 0 < rows.min() < rows.max() < height / 2


@pytest.mark.parametrize("source", [[np.eye(3) / 2], [np.ones((3, 3, 3))], [np.ones(3)]])
def test_amounts_are_refused(source):
    with pytest.raises(ConwayError, match="no meaning for amounts"):
        Movie(source, theme="activity").save("f.mp4")


def test_a_gif_has_the_same_frames(cli):
    cli("movie acorn --theme activity --settled 2 --graph --legend auto -n 9 -o f.gif")
    options = {"settled": 2, "graph": True, "legend": "auto", "iterations": 9}
    assert np.array_equal(decode("f.gif")[0], filmed(load("acorn"), theme="activity", **options))
