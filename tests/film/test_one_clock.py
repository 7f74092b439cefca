"""However a shot's length is given, it has the same look, and any frame can be drawn alone."""

import numpy as np
import pytest

from conway import Board, Film, Lineup, Movie, Title, load
from conway._draw.render import frames
from conway._public.playable import plan_of

SOUP = Board.random(12, 15, seed=2)


@pytest.mark.parametrize("size", [{}, {"resolution": "360x640"}])
def test_iterations_and_seconds_give_the_same_frames(size):
    look = {"camera": (0, 0, 12, 12), **size}
    assert np.array_equal(
        *(list(Movie(SOUP, **look, **n)) for n in ({"iterations": 12}, {"seconds": 1}))
    )


def test_a_film_can_begin_at_any_frame():
    first = Movie(SOUP, iterations=4, smooth=2, hold=0.1, theme="age").then(seconds=0.5, speed=4)
    both = Lineup(Movie(load("glider"), iterations=5), Movie(load("toad"), iterations=2))
    film = Film(first, Title("A", seconds=0.3), both, fade=0.2, resolution="320x180")
    whole = list(film)
    for number, frame in enumerate(whole):
        assert np.array_equal(next(frames(plan_of(film), number)).rgb(), frame), number


def test_every_option_reads_numbers_in_the_same_way(cli):
    numbers = "--board 2^4x1e1 -n 1e1 --smooth 2^1 --fps 1e1 --hold 1/2 --density 1/4 --seed 1e2"
    result = cli(f"movie --random {numbers} --cell 2^2 --quality 5e1 --theme paper -o f.gif")
    assert "30 frames at 10 fps, 3.00 s, 40x64" in result.stdout
    assert "seed 100" in result.stdout
