"""A moving camera, and the picture that it gives at every scale."""

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pictures import box_of, cue_rows, is_dark

from conway import Board, Box, Movie, load, parse
from conway._public.board import world_of

PAUSED = {"speed": 0, "fps": 10, "theme": "paper", "resolution": "160x120"}
ASH = Board.random(300, 400, seed=1).step(150).replace(edges="open")


def ink(frame):
    return 1 - frame.mean(axis=2) / 255


def test_a_zoom_is_geometric_gentle_and_true_to_the_cells_area():
    frames = list(Movie(load("block"), zoom="6..96", seconds=4.1, **PAUSED))
    sides = np.sqrt([ink(frame).sum() for frame in frames])
    progress = np.linspace(0, 1, 41)
    assert sides == pytest.approx(40 / 16 ** (progress**2 * (3 - 2 * progress)), rel=0.01)


def test_a_pan_moves_by_parts_of_a_pixel_and_ends_on_its_boxes():
    boxes = Box(-5, -5, 12, 16), Box(-5, -6, 12, 16)
    frames = list(Movie(load("block"), camera=boxes, seconds=3, **PAUSED))
    middles = [np.average(np.arange(160), weights=ink(frame).sum(axis=0)) for frame in frames]
    assert 0 < np.diff(middles).min() < 0.1 < np.diff(middles).max() < 0.6
    for frame, box in zip((frames[0], frames[-1]), boxes, strict=True):
        assert np.array_equal(frame, *Movie(load("block"), camera=box, seconds=0.1, **PAUSED))


def test_fit_as_an_end_is_the_pattern_at_that_moment():
    options = PAUSED | {"speed": None, "end": 400}
    first, *_, last = Movie(load("glider"), camera="fit..fit", seconds=1, **options)
    assert np.array_equal(first, last)
    assert np.ptp(box_of(is_dark(last))[::2]) > 45


@pytest.mark.parametrize("theme", ["paper", "age", "changes"])
def test_brightness_is_continuous_through_every_scale(theme):
    movie = Movie(ASH, zoom="60..2500", seconds=20, grid=False, **PAUSED | {"theme": theme})
    dead = (13, 17, 23) if theme == "age" else 255
    light = np.array([np.abs(frame.astype(int) - dead).sum() for frame in movie])
    assert np.abs(light[1:] / light[:-1] - 1).max() < 0.1


@pytest.mark.parametrize("detail", [{"grid": True}, {"counts": True}])
def test_grid_lines_and_counts_fade_with_the_zoom(detail):
    frames = Movie(Board.empty(99, 99), zoom="6..99", seconds=12, **detail, **PAUSED)
    strengths = np.array([ink(frame).mean() for frame in frames])
    assert strengths[-1] == 0 < strengths[0]
    assert np.abs(np.diff(strengths)).max() < 0.2 * strengths.max()


def test_far_out_changes_keeps_its_colours():
    (frame,) = Movie(ASH, seconds=0.1, **PAUSED | {"theme": "changes"})
    red, _, blue = np.moveaxis(frame.astype(int), 2, 0)
    assert min((red > blue + 60).sum(), (blue > red + 40).sum()) > 100


@given(st.integers(1, 9), st.integers(-70, 70), st.integers(-70, 70), st.booleans())
def test_every_engine_tallies_blocks_alike(level, top, left, bounded):
    board = Board.random(150, 170, density=0.2, seed=1, edges="dead" if bounded else "open")
    blocks = Box(top >> level, left >> level, 5, 7)
    cells = board.to_array(Box(*(number << level for number in blocks)))
    expected = cells.reshape(5, 2**level, 7, 2**level).sum(axis=(1, 3))
    assert np.array_equal(world_of(board).cells.tally(level, blocks), expected)


def test_a_close_view_goes_to_where_something_moves():
    corners = [(0, 0), (0, 900), (900, 0), (450, 450)]
    cells = {(r + row, c + col) for row, col in corners for r in (0, 1) for c in (0, 1)}
    board = parse(oracle.as_life106(cells)).place(load("blinker"), at=(900, 900))
    (frame,) = Movie(board, zoom=12, seconds=0.1, **PAUSED)
    assert is_dark(frame).sum() == 3 * 100
    (frame,) = Movie(board, zoom=12, camera=(441, 441, 20, 20), seconds=0.1, **PAUSED)
    assert is_dark(frame).sum() == 4 * 100


def test_follow_opens_close_and_widens():
    options = {"camera": "follow", "step": 5, "theme": "paper", "resolution": "320x240"}
    frames = list(Movie(load("rPentomino"), iterations=150, **options))
    assert np.ptp(box_of(is_dark(frames[0]))[::2]) > 30
    assert all(ink(frame)[[0, -1]].sum() == 0 for frame in frames[:20])
    assert ink(frames[-1]).sum() / load("rPentomino").step(745).population < 25


def test_a_new_view_in_a_following_shot_is_reached_without_a_cut():
    movie = Movie(load("block"), zoom=12, seconds=1, **PAUSED).then(zoom=60, seconds=3)
    sides = np.sqrt([ink(frame).sum() for frame in movie])
    assert (sides[0], sides[-1]) == pytest.approx((20, 4))
    assert (sides[1:] / sides[:-1]).min() > 0.8


def test_a_dark_board_has_a_dark_surround():
    for theme in "matlab", "changes":
        (frame,) = Movie(Board.empty(4, 4), iterations=1, theme=theme, dead="#101010", alive="w")
        assert frame[0, 0].max() < 50


def test_a_close_view_and_a_longer_take_do_not_lose_a_ship():
    options = PAUSED | {"speed": 40, "seconds": 2}
    longer = Movie(load("glider"), **options).then(seconds=2)
    for movie in Movie(load("glider"), zoom=12, **options), longer:
        assert all(is_dark(frame).any() for frame in movie)


def test_live_cells_stay_visible_on_a_dead_colour_like_their_own():
    (frame,) = Movie(Board([[1, 0]]), iterations=1, theme="paper", dead="#111111", cell=1)
    assert frame[0, 0].min() > 200 > 20 > frame[0, 1].max()


def test_a_zoom_that_pans_keeps_one_spot_still_on_the_screen():
    # Cell (10,20) has its corner a quarter of the way down and across in both boxes.
    boxes = Box(7, 16, 12, 16), Box(-20, -20, 120, 160)
    for cue in cue_rows(Movie(load("block"), camera=boxes, seconds=2, **PAUSED)):
        spot = (10 - cue.top) / cue.rows, (20 - cue.left) / cue.cols
        assert spot == pytest.approx((0.25, 0.25), abs=0.002)


def test_a_following_camera_zooms_from_one_end_to_the_other_and_keeps_its_ship():
    options = PAUSED | {"speed": 40, "seconds": 2.1}
    cues = cue_rows(Movie(load("glider"), camera="follow", zoom="10..40", **options))
    assert [cues[n].rows for n in (0, 10, 20)] == [10, 20, 40]
    for cue in cues:
        assert cue.top + cue.rows / 2 == pytest.approx(1.5 + cue.generation / 4, abs=1)


def test_a_later_fit_holds_the_shots_that_keep_it():
    first = Movie(load("glider"), camera=(0, 0, 9, 12), seconds=1, **PAUSED)
    *_, last = first.then(camera="fit", speed=10, seconds=1).then(speed=200, seconds=1)
    assert is_dark(last).any()


def test_travel_carries_a_box_along_from_the_beginning_of_the_run():
    options = {"camera": (-3, -4, 12, 16), "travel": (0.25, -0.5), "speed": 40, "start": 8}
    cues = cue_rows(Movie(load("glider"), seconds=0.3, **PAUSED | options))
    assert [(c.generation, c.top, c.left) for c in cues] == [
        (8, -1, -8),
        (12, 0, -10),
        (16, 1, -12),
    ]


def test_a_shot_that_goes_on_travelling_does_not_jump():
    options = {"camera": (-3, -4, 12, 16), "travel": (0.25, -0.5), "speed": 40}
    cues = cue_rows(Movie(load("glider"), seconds=0.3, **PAUSED | options).then(seconds=0.3))
    assert [(cue.top, cue.left) for cue in cues] == [(-3 + n, -4 - 2 * n) for n in range(6)]


def test_a_move_with_no_start_is_one_move_from_where_the_shot_before_ended():
    first = Movie(load("block"), camera=(20, 40, 12, 16), seconds=0.1, **PAUSED)
    cues = cue_rows(first.then(camera="..30,20,12,16", seconds=1.1))[1:]
    time = np.linspace(0, 1, 11)
    expected = np.outer(time**2 * (3 - 2 * time), (10, -20)) + np.array([20, 40])
    assert np.array([(cue.top, cue.left) for cue in cues]) == pytest.approx(expected, abs=0.01)


def test_a_zoom_with_no_start_begins_at_the_last_scale_though_the_camera_is_new():
    first = Movie(load("block"), camera=(-5, -7, 12, 16), seconds=0.1, **PAUSED)
    cues = cue_rows(first.then(camera=(-29, -39, 60, 80), zoom="..48", seconds=1.1))[1:]
    time = np.linspace(0, 1, 11)
    expected = 12 * 4 ** (time**2 * (3 - 2 * time))
    assert [cue.rows for cue in cues] == pytest.approx(expected, abs=0.01)


def test_a_move_holds_the_whole_of_a_wide_box_and_of_a_tall_one():
    first, last = cue_rows(Movie(load("block"), camera="0,0,2,40..0,0,60,2", seconds=0.2, **PAUSED))
    assert (first.top, first.left, first.rows, first.cols) == (-14, 0, 30, 40)
    assert (last.top, last.left, last.rows, last.cols) == (0, -39, 60, 80)


def test_a_shot_that_goes_on_following_keeps_the_scale_at_which_the_zoom_ended():
    options = PAUSED | {"speed": 10, "seconds": 0.3}
    movie = Movie(load("glider"), camera="follow", zoom="10..40", **options).then(seconds=0.4)
    assert [cue.rows for cue in cue_rows(movie)] == [10, 20, 40, 40, 40, 40, 40]
