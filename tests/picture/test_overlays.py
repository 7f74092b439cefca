"""What is written on and around the cells, read back from the frames."""

import numpy as np
import oracle
import pytest
from numerals import number_in, numbers_in, runs
from pictures import box_of, cue_rows, filmed, inside_axes, is_blue, is_dark

from conway import Board, ConwayError, Movie, load

SOUP = Board.random(9, 12, density=0.6, seed=1)
RUN = oracle.run(oracle.cells_of(SOUP), 20, size=(9, 12))
RED_ON_PINK = {"theme": "paper", "alive": "#ff8080", "resolution": "720p"}


def test_the_caption_gives_the_generation_and_the_population_that_are_drawn():
    caption = "{generation}\n{population}"
    frames = filmed(SOUP, start=7, step=3, iterations=4, caption=caption, **RED_ON_PINK)
    assert [numbers_in(is_dark(frame)) for frame in frames] == [
        [generation, len(RUN[generation])] for generation in (7, 10, 13, 16)
    ]


def test_each_tick_points_at_the_cell_that_it_names():
    board = Board.empty(60, 60).place(Board([[1]]), at=(24, 38))
    (frame,) = filmed(board, iterations=1, camera=(17, 31, 14, 18), grid=False, caption="")
    rows, cols = inside_axes(frame)
    top, left, bottom, right = box_of(is_blue(frame))
    ink = is_dark(frame)
    beside, under = ink[top:bottom, : cols.start - 8], ink[rows.stop + 8 :, left:right]
    assert (number_in(beside), number_in(under)) == (24, 38)
    (row_tick,) = np.flatnonzero(ink[top:bottom, cols.start - 3])
    (col_tick,) = np.flatnonzero(ink[rows.stop + 2, left:right])
    assert [row_tick, col_tick] == pytest.approx([(bottom - top) / 2] * 2, abs=1)


def digits_on(frame, cell):
    """The digit on each cell, told from the cell's own colour by contrast."""
    digits = {}
    for row, col in np.ndindex(frame.shape[0] // cell, frame.shape[1] // cell):
        square = frame[row * cell :, col * cell :][:cell, :cell].mean(axis=2)
        contrast = np.abs(square - square[2, 2])
        digits[row, col] = number_in(contrast > contrast.max() / 2)
    return digits


def neighbours(cells):
    return {
        (row, col): sum((row + down, col + across) in cells for down, across in oracle.AROUND)
        for row, col in np.ndindex(9, 12)
    }


def test_the_digit_on_a_cell_is_its_number_of_neighbours():
    (frame,) = filmed(SOUP, iterations=1, theme="paper", counts=True, cell=40)
    assert digits_on(frame, 40) == neighbours(RUN[0])
    assert set(neighbours(RUN[0]).values()) >= set(range(1, 8))


def test_orange_is_about_to_die_and_pale_blue_about_to_be_born():
    (frame,) = filmed(load("blinker"), iterations=1, theme="changes", camera=(-1, 0, 3, 3), cell=9)
    picture = frame[4::9, 4::9].astype(int)
    (red, green, blue), born, survivor = picture[1, 0], picture[0, 1], picture[1, 1]
    assert red > green + 80 > blue + 120
    assert born[2] > born[0] + 50 > 200
    assert survivor[2] > 100 > survivor[:2].max()
    assert picture[0, 0].min() == 255


def test_the_key_shows_born_then_survives_then_dies_in_the_cells_own_colours():
    options = {"theme": "changes", "camera": (-1, 0, 3, 3), "cell": 150, "iterations": 1}
    (frame,) = filmed(load("blinker"), counts=True, **options)
    (cells,) = filmed(load("blinker"), **options)
    key = frame[450:]
    lefts = [
        box_of((key == cells[150 * row + 9, 150 * col + 9]).all(axis=2))[1]
        for row, col in ((0, 1), (1, 1), (1, 0))
    ]
    assert lefts == sorted(lefts)


def test_the_graph_names_its_peak_and_its_last_generation():
    (*_, frame) = filmed(SOUP, start=2, iterations=17, graph=True, **RED_ON_PINK)
    band = is_dark(frame[-166:-22])  # Below it lies the margin.
    peak, _ = runs(band[:, :45].any(axis=1))
    assert number_in(band[peak, :45]) == max(map(len, RUN[2:19]))
    assert number_in(band[-38:, -100:]) == 18


def test_a_fade_keeps_the_digits_of_the_board_that_is_leaving():
    frames = filmed(SOUP, iterations=2, smooth=4, theme="paper", counts=True, cell=40)
    assert [digits_on(frame, 40) for frame in frames[:5]] == [
        *[neighbours(RUN[0])] * 4,
        neighbours(RUN[1]),
    ]


@pytest.mark.parametrize("joint", [" ", ""])
@pytest.mark.parametrize("size", [{"resolution": "640x480"}, {"cell": 2}])
def test_a_long_caption_is_wrapped_and_whole(joint, size):
    caption = joint.join(["l-l-l-l-"] * 100)
    (frame,) = filmed(SOUP, iterations=1, theme="paper", alive="#ff8080", caption=caption, **size)
    ink = is_dark(frame)
    lines = [ink[rows] for rows in runs(ink.any(axis=1))]
    assert sum(len(runs(line[1])) for line in lines) == 400
    assert not ink[:, [0, 1, -2, -1]].any()


def test_right_to_left_text_that_cannot_be_shaped_is_refused(monkeypatch):
    monkeypatch.setattr("PIL.features.check", lambda feature: False)
    with pytest.raises(ConwayError, match="FriBiDi"):
        filmed(SOUP, iterations=1, caption="\u05d7\u05d9\u05d9\u05dd")


def test_under_a_speed_ramp_the_graph_has_a_true_axis_and_the_runs_own_peak():
    movie = Movie(
        load("rPentomino"), speed="4..900", end=1103, graph=True, **RED_ON_PINK | {"alive": "red"}
    )
    frames, cues = list(movie), cue_rows(movie)
    run = oracle.run(oracle.cells_of(load("rPentomino")), 1104)
    band = is_dark(frames[-1][-170:, :55])
    assert numbers_in(band) == [max(map(len, run)), 0]
    ends = [box_of(np.ptp(frame[-150:], axis=2) > 20)[1::2] for frame in frames]
    for cue, (left, right) in zip(cues, ends, strict=True):
        assert (right - left) / np.ptp(ends[-1]) == pytest.approx(cue.generation / 1103, abs=0.005)


def test_a_tick_above_row_0_has_its_minus_sign():
    board = load("block").place(Board([[1]]), at=(-24, -38))
    (frame,) = Movie(board, iterations=1, camera=(-31, -45, 14, 18), grid=False, caption="")
    rows, cols = inside_axes(frame)
    top, left, bottom, right = box_of(is_blue(frame))
    ink = frame.mean(axis=2) < 170
    beside, under = ink[top:bottom, : cols.start - 8], ink[rows.stop + 8 :, left:right]
    for label, number in (beside, 24), (under, 38):
        sign = runs(label.any(axis=0))[0]
        assert label[:, sign].any(axis=1).sum() <= 2
        assert number_in(label[:, sign.stop :]) == number


def test_the_graph_of_a_late_start_is_uncovered_from_its_left_end():
    options = RED_ON_PINK | {"alive": "red", "resolution": "640x360"}
    frames = Movie(load("block"), start=100, iterations=5, graph=True, **options)
    lengths = [(frame[-72:] == (255, 0, 0)).all(axis=2).any(axis=0).sum() for frame in frames]
    assert lengths[-1] > 500
    assert np.divide(lengths, lengths[-1]) == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.01)
