"""Timed shots: which generation each frame shows."""

import numpy as np
import oracle
import pytest
from numerals import number_in
from pictures import cells_in, cue_rows, is_dark

from conway import Board, ConwayError, Film, Movie, load

SOUP = Board.random(16, 16, seed=5, edges="wrap")
RUN = oracle.run(oracle.cells_of(SOUP), 60, size=(16, 16), wrap=True)
LOOK = {"theme": "paper", "alive": "#ff8080", "caption": "{generation}", "resolution": "400x900"}


def generations(movie):
    return [number_in(is_dark(frame)) for frame in movie]


def cued(movie):
    return [cue.generation for cue in cue_rows(movie)]


@pytest.mark.parametrize(
    ("pace", "expected"),
    [
        ({"seconds": 0.5}, [0, 1, 2, 3, 4]),
        ({"seconds": 0.5, "speed": 30}, [0, 3, 6, 9, 12]),
        ({"seconds": 0.5, "speed": 0, "start": 7}, [7] * 5),
        ({"seconds": 0.5, "end": 22, "start": 2}, [2, 7, 12, 17, 22]),
        ({"speed": 20, "end": 8}, [0, 2, 4, 6, 8]),
        ({"speed": 10}, list(range(100))),
        ({"end": 99}, list(range(100))),
        ({"seconds": 0.3, "speed": 10, "hold": 0.2}, [0, 0, 0, 1, 2, 2, 2]),
    ],
)
def test_two_of_seconds_speed_and_end_settle_the_third(pace, expected):
    assert generations(Movie(SOUP, fps=10, **pace, **LOOK)) == expected


def test_a_ramp_is_geometric_and_ends_exactly():
    shown = generations(Movie(SOUP, fps=10, speed="100..1600", seconds=2.1, **LOOK))
    steps = np.diff(shown)
    assert steps[5::5] / steps[:-5:5] == pytest.approx(2, rel=0.1)
    shown = generations(Movie(SOUP, fps=10, speed=(5, 300), end=211, **LOOK))
    assert (shown[0], shown[-1], sorted(shown)) == (0, 211, shown)


def test_until_stable_finds_the_end():
    assert generations(Movie(load("dieHard"), seconds=1, until_stable=True, **LOOK))[-1] == 130


def test_a_slow_board_is_held_then_fades_and_the_caption_names_it():
    frames = list(Movie(SOUP, fps=30, speed=1, seconds=3, theme="paper", cell=2))
    is_pure = [set(np.unique(frame)) == {0, 255} for frame in frames]
    assert is_pure == ([True] * 23 + [False] * 7) * 2 + [True] * 30
    named = generations(Movie(SOUP, fps=30, speed=1, seconds=3, **LOOK))
    assert [cells_in(is_dark(frame), 2) for frame in frames] == [RUN[n] for n in named]


def test_a_shot_goes_on_at_the_speed_of_the_one_before():
    first = Movie(SOUP, fps=10, speed=20, end=6, **LOOK)
    longer = first.then(seconds=0.2).then(seconds=0.2, speed=0).then(speed=10, end=12)
    assert generations(longer) == [0, 2, 4, 6, 8, 10, 10, 10, 11, 12]
    assert generations(first) == [0, 2, 4, 6]
    assert generations(Film(first.then(iterations=2, step=5))) == [0, 2, 4, 6, 11, 16]


@pytest.mark.parametrize("theme", ["age", "trails", "matlab"])
def test_two_shots_with_no_cut_are_one_shot(theme):
    options = {"fps": 10, "speed": 2, "theme": theme, "camera": (-2, -2, 12, 12), "cell": 8}
    parts = Movie(load("glider"), seconds=2, **options).then(seconds=2)
    assert np.array_equal(list(parts), list(Movie(load("glider"), seconds=4, **options)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seconds": 1, "speed": 2, "end": 3}, "give two"),
        ({"seconds": 1, "iterations": 3}, "do not mix"),
        ({"speed": 2, "smooth": 3}, "do not mix"),
        ({"speed": -1}, "generations a second"),
        ({"speed": "3.."}, "A..B"),
        ({"speed": 0, "end": 3}, "never reach"),
        ({"start": 5, "end": 3}, "cannot end"),
        ({"seconds": 0.01}, "no frame"),
        ({"loop": True, "seconds": 2}, "one cycle"),
        ({"zoom": "5..fit", "cell": 3}, "fixes the scale"),
    ],
)
def test_a_pace_that_makes_no_sense(options, message):
    with pytest.raises(ConwayError, match=message):
        list(Movie(SOUP, **options))


@pytest.mark.parametrize(
    ("speed", "expected"),
    [("0..200", [n * n for n in range(11)]), ("200..0", [100 - n * n for n in range(10, -1, -1)])],
)
def test_a_ramp_from_or_to_a_pause_changes_its_speed_evenly(speed, expected):
    cues = cue_rows(Movie(SOUP, fps=10, speed=speed, seconds=1.1))
    assert [cue.generation for cue in cues] == expected


def test_a_ramp_covers_the_generations_that_its_speeds_add_up_to():
    # The speed is 100 * 4**seconds, and this is its integral.
    expected = [int(100 * (4 ** (frame / 10) - 1) / np.log(4)) for frame in range(21)]
    assert cued(Movie(SOUP, fps=10, speed="100..1600", seconds=2.1)) == expected


def test_a_shot_that_goes_on_skips_as_many_generations_as_its_start_says():
    movie = Movie(SOUP, fps=10, speed=20, end=4).then(start=100, seconds=0.3)
    assert cued(movie) == [0, 2, 4, 106, 108, 110]


def test_a_ramp_with_no_first_speed_begins_at_that_of_the_shot_before():
    movie = Movie(SOUP, fps=10, speed=200, end=40).then(speed="..0", seconds=1.1)
    assert cued(movie) == [0, 20, 40, *(160 - n * n for n in range(10, -1, -1))]


def test_a_shot_that_goes_on_to_an_end_takes_even_steps_and_repeats_no_frame():
    movie = Movie(SOUP, fps=10, speed=10, end=2).then(seconds=0.4, end=22)
    assert cued(movie) == [0, 1, 2, 7, 12, 17, 22]


def test_after_a_ramp_a_shot_goes_on_at_its_last_speed():
    movie = Movie(SOUP, fps=10, speed="0..200", seconds=1.1).then(seconds=0.2)
    assert cued(movie)[-3:] == [100, 120, 140]


def test_after_a_counted_shot_a_timed_one_keeps_the_pace_of_its_step_and_smooth():
    movie = Movie(SOUP, fps=10, iterations=2, step=6, smooth=2).then(seconds=0.3)
    assert cued(movie) == [0, 0, 6, 6, 9, 12, 15]


def test_a_fast_shot_that_starts_late_has_the_trails_of_one_filmed_from_the_beginning():
    options = {"fps": 10, "speed": 30, "end": 54, "theme": "trails", "cell": 1}
    assert np.array_equal(list(Movie(SOUP, start=48, **options)), list(Movie(SOUP, **options))[-3:])


@pytest.mark.parametrize(
    ("pace", "expected"),
    [({"seconds": 0.3}, [100, 115, 130]), ({"step": 12}, [100, 112, 124, 136])],
)
def test_until_stable_reaches_the_end_from_a_late_start(pace, expected):
    # The dieHard is gone in generation 130.
    assert cued(Movie(load("dieHard"), fps=10, start=100, until_stable=True, **pace)) == expected
