"""Views in which a cell is about a pixel, or far less."""

import numpy as np
import pytest
from pictures import is_dark

from conway import Board, Movie, load
from conway._picture import far_view

PAUSED = {"speed": 0, "seconds": 0.1, "fps": 10, "theme": "paper", "resolution": "160x120"}


def ink(frame):
    return 1 - frame.mean(axis=2) / 255


@pytest.mark.parametrize("rows", [100, 125, 150, 240, 700, 5000])
@pytest.mark.parametrize("name", ["glider", "blinker", "block"])
def test_in_a_sparse_view_an_object_has_its_full_colour_and_stays_small(name, rows):
    peaks = []
    for shift in range(0, rows // 10, rows // 100):
        box = shift - rows // 2, -rows // 2 - shift, rows, rows
        (frame,) = Movie(load(name), camera=box, zoom=f"{rows}..{rows}", **PAUSED)
        peaks.append(ink(frame).max())
        assert (ink(frame) > 0.1).sum() <= 16
    # A line of cells can lie exactly between two pixels, and each then gets half of its light.
    assert min(peaks) > 0.5
    assert np.median(peaks) > (0.9 if rows > 120 else 0.8)  # Over a pixel, shades follow area.


def test_beside_a_crowd_a_lone_glider_still_shows():
    board = Board.random(900, 900, seed=1, edges="open").place(load("glider"), at=(450, 1100))
    (frame,) = Movie(board, camera=(0, 0, 900, 1200), **PAUSED)
    assert ink(frame)[:, :115].mean() > 0.75
    assert ink(frame)[:, 130:].max() > 0.15


def lattice(spacing):
    """Dots on diagonal lines, like the streams of a breeder."""
    cells = np.zeros((1200, 1600), np.uint8)
    for start in range(-1200, 1600, 64):
        rows = np.arange(0, 1200, spacing).astype(int)
        inside = (rows + start >= 0) & (rows + start < 1600)
        cells[rows[inside], rows[inside] + start] = 1
    return Board(cells | np.roll(cells, 1, 0) | np.roll(cells, 1, 1))


@pytest.mark.parametrize("most_listed", [10**6, 0])
@pytest.mark.parametrize("rows", [800, 1000, 1150])
def test_an_even_lattice_has_no_bands(monkeypatch, most_listed, rows):
    monkeypatch.setattr(far_view, "_MOST_LISTED", most_listed)
    (frame,) = Movie(lattice(7.5), zoom=f"{rows}..{rows}", **PAUSED)
    # Bands would run across the lines, so we take the mean along that direction.
    middle = ink(frame)[5:-5, 25:-25]
    means = np.array([np.fliplr(middle).diagonal(n).mean() for n in range(-20, 21)])
    smooth = np.convolve(means, np.ones(3) / 3, "valid")
    assert np.ptp(smooth) < 0.3 * smooth.mean()


@pytest.mark.parametrize("theme", ["paper", "age", "changes"])
def test_cells_and_blocks_give_nearly_the_same_picture(monkeypatch, theme):
    ash = Board.random(500, 700, seed=1).step(60)
    options = PAUSED | {"theme": theme, "zoom": "330..330", "legend": ""}
    (by_cells,) = Movie(ash, **options)
    monkeypatch.setattr(far_view, "_MOST_LISTED", 0)
    (by_blocks,) = Movie(ash, **options)
    assert ink(by_blocks).mean() == pytest.approx(ink(by_cells).mean(), rel=0.1)
    assert (is_dark(by_blocks) == is_dark(by_cells)).mean() > 0.85


def test_thin_dense_borders_do_not_outshine_the_cells_that_they_surround():
    on = np.kron(np.eye(4)[::-1], np.ones((400, 400))) * (
        np.random.default_rng(1).random((1600, 1600)) < 0.03
    )
    on[::400] = on[:, ::400] = 1
    (frame,) = Movie(Board(on), **PAUSED | {"resolution": "120x120"})
    assert ink(frame)[3:27, 93:117].mean() > 0.7
    assert ink(frame)[3:27, 27:33].mean() < ink(frame)[3:27, 93:117].mean() / 2
