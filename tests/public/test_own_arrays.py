"""A student's own step, filmed: by `Movie` from arrays, and by `VideoWriter` frame by frame."""

import io
import itertools
import pickle
from pathlib import Path

import numpy as np
import oracle
import pytest
from memory import peaks
from numerals import numbers_in
from pictures import centres, decode, filmed, is_blue, is_dark
from PIL import Image

from conway import Board, ConwayError, Movie, load
from conway.matlab import VideoWriter, writeVideo

SOUP = Board.random(12, 15, seed=2)
RUN = oracle.run(oracle.cells_of(SOUP), 21, size=(12, 15))
ARRAYS = [np.array([[(r, c) in cells for c in range(15)] for r in range(12)]) for cells in RUN]


def in_place():
    """As a student's loop does it: the same array each time, changed."""
    cells = np.zeros((12, 15))
    for array in ARRAYS:
        cells[:] = array
        yield cells


@pytest.mark.parametrize("theme", ["matlab", "paper", "dark", "age", "trails", "changes"])
@pytest.mark.parametrize("pace", [{}, {"start": 5, "step": 2, "smooth": 2, "counts": True}])
def test_own_arrays_look_as_our_own_run_does(theme, pace):
    options = {"theme": theme, "iterations": 6, "cell": 8, **pace}
    expected = list(Movie(SOUP, **options))
    assert np.array_equal(list(Movie(SOUP.run(), **options)), expected)
    # The key under the cells cannot state an unknown rule.
    above = slice(12 * 8 if theme == "changes" else None)
    for boards in ARRAYS, np.array(ARRAYS, int), in_place():
        frames = np.array(list(Movie(boards, **options)))
        assert np.array_equal(frames[:, above], np.array(expected)[:, above])


def test_the_film_ends_with_the_last_item_and_counts_the_items():
    options = {"theme": "paper", "alive": "#ff8080", "caption": "{generation}", "cell": 40}
    for boards in ARRAYS, in_place():
        frames = filmed(boards, start=3, step=4, **options)
        assert [numbers_in(is_dark(frame)) for frame in frames] == [[3], [7], [11], [15], [19]]


def test_each_state_has_a_colour_also_if_it_comes_late():
    boards = [[[0, 1, 1, 0]], [[0, 1, 2, 0]], [[0, 1, 2, 3]]]
    for given in boards, iter(boards):
        colours = np.array(filmed(given, theme="dark", cell=4))[:, 2, 2::4].tolist()
        last = colours[-1]
        assert colours == [[last[state] for state in board[0]] for board in boards]
        assert min(np.linalg.norm(np.subtract(a, b)) for a in last for b in last if a != b) > 100


def test_a_generator_is_filmed_in_flat_memory():
    def film(count):
        return Movie((np.eye(200) for _ in range(count)), theme="age", cell=1)

    long, short = peaks(film, 400, 80)
    assert long < 1.2 * short


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        (lambda: ARRAYS, {"loop": True}, "loop needs a rule"),
        (lambda: ARRAYS, {"until_stable": True}, "until_stable needs a rule"),
        (lambda: ARRAYS, {"caption": "{rule}"}, "needs a rule"),
        (lambda: ARRAYS, {"start": 30}, "last one is 20"),
        (lambda: [np.eye(3), np.eye(4)], {}, "generation 1: it is 4x4, but the first is 3x3"),
        (lambda: [np.eye(1), [[np.inf]]], {}, r"generation 1: .*\(0,0\) is infinite"),
        (lambda: np.eye(2), {}, "not one array"),
        (list, {}, "empty"),
    ],
)
def test_what_own_boards_cannot_do_is_said(boards, options, message):
    with pytest.raises(ConwayError, match=message):
        Movie(boards(), **options).save("f.gif")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "look", [{"theme": "changes"}, {"theme": "age"}, {"graph": True}, {"camera": "follow"}]
)
def test_a_video_writer_with_a_look_draws_as_movie_does(look):
    with VideoWriter("f.apng", cell=4, caption="", **look) as video:
        video.FrameRate = 12
        for cells in in_place():
            video.writeVideo(cells)
    assert video.FrameCount == 21
    assert np.array_equal(decode("f.apng")[0], list(Movie(ARRAYS, cell=4, caption="", **look)))


def test_a_video_writer_draws_boards_on_the_plane():
    with VideoWriter("f.apng") as video:
        for generation in range(9):
            writeVideo(video, load("glider").step(generation))
    assert np.array_equal(decode("f.apng")[0], list(Movie(load("glider"), iterations=9)))


def test_a_board_is_an_array_and_a_picture():
    assert np.array_equal(np.asarray(SOUP), ARRAYS[0])
    frame = np.asarray(Image.open(io.BytesIO(SOUP._repr_png_())))
    assert oracle.from_array(is_blue(centres(frame, 12, 15))) == RUN[0]


@pytest.mark.parametrize(
    "options", [{"theme": "history"}, {"camera": "0,0,5,5..0,0,12,12", "iterations": 9}]
)
def test_one_pass_draws_what_a_list_does(options):
    assert np.array_equal(*(list(Movie(each, **options)) for each in (iter(ARRAYS), ARRAYS)))


def test_a_number_is_no_boards():
    with pytest.raises(ConwayError, match="not one number"):
        Movie(np.array(5))


def test_a_movie_that_was_drawn_can_go_to_another_process():
    movie = Movie(SOUP, iterations=3)
    frames = list(movie)
    assert np.array_equal(list(pickle.loads(pickle.dumps(movie))), frames)


RANDOM = np.random.default_rng(0)
RUNS = {
    "cells": np.array(ARRAYS),
    "states": RANDOM.integers(0, 2, (21, 12, 15)) * (1 + np.arange(21) // 5)[:, None, None],
    "amounts": RANDOM.random((21, 12, 15)) * np.arange(21)[:, None, None],
    "rows": RANDOM.integers(0, 2, (21, 15)),
}


@pytest.mark.parametrize("kind", RUNS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"graph": True, "caption": "{population}"},
        {"camera": "follow", "smooth": 2, "hold": 0.2},
        {"camera": "0,0,5,5..0,0,12,12"},
        {"theme": "history", "step": 4, "start": 1},
        {"theme": "changes", "iterations": 12},
        {"speed": 20, "seconds": 0.5},
    ],
)
def test_a_generator_and_an_array_give_the_film_of_a_list(kind, options):
    run, options = RUNS[kind], {"resolution": (200, 200), **options}
    expected = list(Movie([each.copy() for each in run], **options))
    movie = Movie(iter(run), **options)
    assert np.array_equal(list(movie), expected)
    assert np.array_equal(list(movie), expected)
    assert np.array_equal(list(Movie(np.moveaxis(run, 0, -1), time_axis=-1, **options)), expected)


def test_a_generator_can_have_a_second_shot():
    films = (Movie(run, iterations=3, cell=2).then(iterations=3) for run in (ARRAYS, in_place()))
    assert np.array_equal(*map(list, films))


def test_an_endless_generator_gives_its_frames_as_they_come():
    made = []
    steps = (made.append(k) or np.roll(np.eye(9), k, axis=1) for k in itertools.count())
    for k, frame in enumerate(itertools.islice(Movie(steps, theme="paper", cell=1), 50)):
        assert np.array_equal(is_dark(frame), np.roll(np.eye(9), k, axis=1))
        assert len(made) <= 2 * k + 10


def test_a_video_writer_scales_its_colours_to_the_whole_run():
    with VideoWriter("f.apng", cmap="hot", cell=4) as video:
        video.writeVideo(list(RUNS["amounts"]))
    assert np.array_equal(decode("f.apng")[0], list(Movie(RUNS["amounts"], cmap="hot", cell=4)))


def test_the_temporary_file_has_a_limit(monkeypatch):
    monkeypatch.setattr("conway._limits.SPOOL_BYTES", 10_000)
    with pytest.raises(ConwayError, match=r"limit of .* temporary file"):
        Movie(np.eye(9) for _ in itertools.count()).save("f.gif")


def test_a_state_that_comes_late_in_a_generator_gets_its_colour():
    run = [np.eye(3) * (1 + k // 30) for k in range(70)]
    films = (list(Movie(steps, theme="paper", cell=2)) for steps in (run, iter(run)))
    assert np.array_equal(*films)
