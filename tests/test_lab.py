"""The lab sheet's jobs, with the cells read back from the real films."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import oracle
import pytest
from matplotlib.figure import Figure
from oracle import from_rle, moved
from outside import ROOT
from pictures import cells_in, decode, inside_axes, is_blue

import conway
from conway import matlab


def boards_in(path):
    frames, fps = decode(path)
    assert fps == 12
    axes = inside_axes(frames[0])
    side = axes[0].stop - axes[0].start
    assert side == axes[1].stop - axes[1].start
    assert side % 50 == 0
    return [cells_in(is_blue(frame[axes]), side // 50) for frame in frames]


def test_the_gun(cli):
    result = cli("movie gliderGun --board 50 --at 3,3 --fps 12 --iterations 200 -o g.avi -o g.mp4")
    expected = oracle.run(moved(oracle.GUN, 3, 3), 200, size=(50, 50))
    assert [len(expected[n]) for n in (0, 30, 100, 199)] == [36, 41, 63, 70]
    assert boards_in("g.avi") == boards_in("g.mp4") == expected
    assert Path("g.avi").stat().st_size <= 12e6
    assert result.stdout.startswith("g.avi: 200 frames at 12 fps, 16.67 s, ")


def test_a_random_board(cli):
    cli("movie --random --density 0.3 --seed 4 -n 40 -o soup.mp4")
    start = oracle.from_array(conway.Board.random(50, 50, density=0.3, seed=4).to_array())
    assert boards_in("soup.mp4") == oracle.run(start, 40, size=(50, 50))


def run_exercise(letter):
    subprocess.run([sys.executable, ROOT / "scripts" / f"exercise_{letter}.py"], check=True)
    return f"exercise_{letter}.avi"


@pytest.mark.parametrize(
    ("letter", "start", "count"),
    [
        ("b", moved(oracle.GUN, 3, 3), 200),
        ("c", moved(from_rle("bo5bo$obo3bobo$2b2ob2o$b2o3b2o$2b2ob2o"), 3, 3), 56),
        ("d", oracle.cells_of(conway.Board.random(50, 50, seed=1)), 200),
    ],
)
def test_exercises(letter, start, count):
    assert boards_in(run_exercise(letter)) == oracle.run(start, count, size=(50, 50))


@pytest.mark.parametrize(
    ("name", "start", "count"),
    [
        (
            "a",
            moved(oracle.GLIDER, 24, 24)
            | moved(from_rle("3o"), 43, 12)
            | moved(from_rle("2bo$2o$2b2o$bo"), 12, 43),
            50,
        ),
        ("b_videowriter", moved(oracle.GUN, 3, 3), 200),
    ],
)
def test_exercises_that_draw_figures(name, start, count):
    frames, _ = decode(run_exercise(name))
    axes = inside_axes(frames[0])
    rows, cols = (
        (side.start + (np.arange(50) + 0.5) * (side.stop - side.start) / 50).astype(int)
        for side in axes
    )
    found = [oracle.from_array(is_blue(frame)[rows][:, cols]) for frame in frames]
    assert found == oracle.run(start, count, size=(50, 50))


def test_load_life_and_count_neighbours():
    empty = np.zeros((6, 6))
    cells = matlab.load_life(empty, "glider.txt", 3, 3)
    assert not empty.any()
    assert oracle.from_array(cells) == moved(oracle.GLIDER, 3, 3)
    assert [matlab.count_neighbours(cells, *at) for at in ((4, 4), (5, 5), (0, 0))] == [5, 2, 0]
    with pytest.raises(conway.ConwayError, match="count from 0"):
        matlab.count_neighbours(cells, 6, 6)


@pytest.mark.parametrize("suffix", [".avi", ".mp4", ".webm", ".gif", ".apng"])
def test_any_figure_can_be_filmed(suffix):
    figure = Figure(figsize=(1.01, 0.75), dpi=100, facecolor=(0, 220 / 255, 90 / 255))
    axes = figure.add_axes((0.9, 0.9, 0.1, 0.1))
    matlab.movie2avi(map(matlab.getframe, [figure, figure, axes]), f"f{suffix}", fps=5)
    frames, _ = decode(f"f{suffix}")
    assert len(frames) == 3
    assert np.abs(frames[2][30, 30].astype(int) - (0, 220, 90)).max() <= 3


@pytest.mark.parametrize(
    ("frames", "message"),
    [([], "no frames"), ([np.zeros((9, 9, 3)), np.zeros((9, 8, 3))], "frame 1"), ([[1]], "array")],
)
def test_bad_frames_leave_no_file(tmp_path, frames, message):
    with pytest.raises(conway.ConwayError, match=message):
        matlab.movie2avi(frames, "f.avi")
    assert not list(tmp_path.iterdir())
