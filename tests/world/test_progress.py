"""Slow runs show a sign of life on a terminal."""

import sys

import pytest
import tqdm

from conway import Board
from conway._progress import progress


@pytest.fixture
def updates(monkeypatch):
    """A list that gets the label and the amount of every update of a bar."""
    seen = []
    monkeypatch.setattr(tqdm.tqdm, "update", lambda bar, n=1: seen.append((bar.desc, n)))
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True)
    return seen


def test_a_slow_run_of_few_generations_shows_each_one(updates):
    Board.random(3000, 3000, seed=1, rule="/2/3", edges="wrap").step(3)
    assert updates == [("running", 1)] * 3


def test_a_quick_run_shows_nothing(updates):
    Board.random(50, 50, seed=1).step(200)
    assert not updates


def test_a_long_run_keeps_the_bar_around_it_alive(updates):
    with progress("planning", 5):
        Board.random(50, 50, seed=1).step(300)
    assert set(updates) == {("planning", 0)}
