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


def is_nearly_full(pixel, colour, dead=(13, 17, 23)):
    """Whether a pixel has that colour. A crowded view may keep back a little of its strength."""
    shades = dead + np.outer(np.linspace(0.85, 1, 16), np.subtract(colour, dead))
    return np.abs(shades - pixel).max(axis=1).min() < 4


def test_in_blocks_old_cells_keep_the_colour_of_their_age(monkeypatch):
    monkeypatch.setattr(far_view, "_MOST_LISTED", 0)
    blocks = Board(np.tile(np.pad(np.ones((2, 2)), 1), (60, 80)))
    options = {"theme": "age", "start": 20, "iterations": 1}
    (near,) = Movie(blocks, cell=1, **options)
    (far,) = Movie(blocks, resolution="40x30", **options)
    assert is_nearly_full(far[15, 20], near[1, 1])


def test_in_blocks_cells_that_are_all_about_to_die_are_orange(monkeypatch):
    monkeypatch.setattr(far_view, "_MOST_LISTED", 0)
    dots = Board(np.tile(np.pad([[1]], (0, 3)), (60, 80)))
    (frame,) = Movie(dots, theme="changes", iterations=1, resolution="40x30")
    assert is_nearly_full(frame[15, 20], (222, 104, 16), dead=(255, 255, 255))


def test_in_blocks_history_tells_what_lives_from_what_has_lived(monkeypatch):
    monkeypatch.setattr(far_view, "_MOST_LISTED", 0)
    blocks = np.tile(np.pad(np.ones((2, 2)), 1), (60, 40))
    board = Board(np.hstack([blocks, np.ones_like(blocks)]))  # The right half dies of crowding.
    (frame,) = Movie(board, theme="history", start=1, iterations=1, resolution="40x30")
    assert is_nearly_full(frame[15, 10], (120, 240, 140))
    assert is_nearly_full(frame[15, 30], (28, 58, 132))


def test_in_blocks_a_pan_moves_the_picture_by_parts_of_a_block(monkeypatch):
    monkeypatch.setattr(far_view, "_MOST_LISTED", 0)
    square = Board(np.ones((128, 128)), edges="open")
    for left in range(-640, -632):
        box = -400, left, 1230, 1640
        (frame,) = Movie(square, camera=box, zoom="1230..1230", **PAUSED)
        middle = np.average(np.arange(160) + 0.5, weights=ink(frame).sum(axis=0))
        assert middle == pytest.approx((64 - left) / 10.25, abs=0.3)


def test_from_afar_a_generation_fades_out_as_the_next_comes():
    options = {"theme": "paper", "resolution": "40x30", "iterations": 2, "smooth": 4}
    frames = Movie(Board(np.ones((120, 160))), **options)  # All of it dies, but for the corners.
    inks = np.array([ink(frame)[15, 20] for frame in frames])
    assert inks[:5] / inks[0] == pytest.approx([1, 0.75, 0.5, 0.25, 0], abs=0.04)


def test_the_brightness_adapts_as_fast_at_any_frame_rate():
    soup = Board.random(900, 1200, density=0.08, seed=1, rule="B/S012345678")
    zoom = {"zoom": "130..900", "speed": 0, "seconds": 4, "theme": "paper", "resolution": "160x120"}
    slow, fast = (list(Movie(soup, fps=fps, **zoom)) for fps in (4, 32))
    assert ink(slow[-1]).mean() == pytest.approx(ink(fast[-1]).mean(), abs=0.03)
    assert ink(slow[-1]).std() > 0.05  # The denser places can be told from the thinner ones.
