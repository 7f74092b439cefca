"""Themes and overlays, on frames that went through a real, lossless file."""

import math
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np
import oracle
import pytest
from pictures import box_of, filmed, inside_axes, is_blue, is_dark

from conway import Board, ConwayError, Movie, count_neighbours, load, parse
from conway._picture import font_files
from conway._picture.text import Font

SOUP = Board.random(14, 14, seed=3, edges="wrap")
RUN = oracle.run(oracle.cells_of(SOUP), 30, size=(14, 14), wrap=True)


def lightness(colour):
    return np.dot(colour, (0.299, 0.587, 0.114))


def colours_by(meaning, theme, boards=29):
    """The one colour that the film gives to each meaning of a cell."""
    found = defaultdict(set)
    for time, frame in enumerate(filmed(SOUP, iterations=boards, theme=theme, cell=4)):
        for cell in np.ndindex(14, 14):
            found[meaning(time, cell)].add(tuple(frame[cell[0] * 4 + 2, cell[1] * 4 + 2].tolist()))
    assert all(len(colours) == 1 for colours in found.values())
    return {key: colours.pop() for key, colours in found.items()}


def boards_since(time, happened):
    return next((back for back in range(time + 1) if happened(RUN[time - back])), None)


def test_dark():
    colours = colours_by(lambda time, cell: cell in RUN[time], "dark")
    assert lightness(colours[False]) < 40 < 200 < lightness(colours[True])


def test_age_darkens_as_a_cell_lives_on():
    def age(time, cell):
        back = boards_since(time, lambda cells: cell not in cells)
        return time + 1 if back is None else back

    colours = colours_by(age, "age")
    ladder = [lightness(colours[years]) for years in (1, 2, 4, 8, 0)]
    assert (np.diff(ladder) < -10).all()


def test_trails_fade():
    colours = colours_by(lambda time, cell: boards_since(time, lambda on: cell in on), "trails")
    assert (np.diff([lightness(colours[back]) for back in range(15)]) < 0).all()
    assert colours[15] == colours[None]


def test_changes_are_told_apart_by_lightness_alone():
    colours = colours_by(lambda time, cell: (cell in RUN[time], cell in RUN[time + 1]), "changes")
    assert len(colours) == 4
    assert (np.diff(sorted(map(lightness, colours.values()))) > 40).all()


@pytest.mark.parametrize("theme", ["age", "trails"])
def test_history_belongs_to_the_cells_and_not_to_the_screen(theme):
    options = {"iterations": 40, "theme": theme, "cell": 4, "grid": False}
    crops = []
    for camera in "follow", (-20, -20, 60, 60):
        frame = filmed(load("glider"), camera=camera, **options)[-1]
        top, left, bottom, right = box_of((frame != frame[0, -1]).any(axis=2))
        crops.append(frame[top:bottom, left:right])
    assert np.array_equal(*crops)


def test_own_colours_and_grid():
    options = {"iterations": 1, "theme": "paper", "cell": 8, "alive": "tab:red", "dead": "navy"}
    (plain,) = filmed(Board([[1, 0]]), **options)
    assert np.unique(plain.reshape(-1, 3), axis=0).tolist() == [[0, 0, 128], [214, 39, 40]]
    (ruled,) = filmed(Board([[1, 0]]), grid=True, **options)
    assert np.flatnonzero((ruled != plain).any(axis=2)[4]).tolist() == [0, 8]


def test_each_count_has_its_own_digit():
    (frame,) = filmed(SOUP, iterations=1, theme="paper", counts=True, cell=20)
    sprites = defaultdict(set)
    cells = SOUP.to_array()
    for (row, col), count in np.ndenumerate(count_neighbours(cells, edges="wrap")):
        sprites[cells[row, col], count].add(frame[row * 20 :, col * 20 :][:20, :20].tobytes())
    assert all(len(drawn) == 1 for drawn in sprites.values())
    assert len(set.union(*sprites.values())) == len(sprites) > 10


def test_counts_too_small_to_read_get_a_note(caplog):
    filmed(SOUP, iterations=1, counts=True, cell=4)
    assert "--counts" in caplog.text


def caption_band(text, **options):
    frames = filmed(Board.empty(4, 80), theme="paper", cell=8, caption=text, **options)
    return [frame[:-32] for frame in frames]


def test_a_caption_starts_in_one_place_and_has_no_gaps_around_its_numbers():
    bands = caption_band("| {generation}, {population} |", iterations=13, step=9)
    assert len({box_of(is_dark(band))[1] for band in bands}) == 1
    for band, typed in (bands[0], "| 0, 0 |"), (bands[-1], "| 108, 0 |"):
        widths = (
            box_of(is_dark(each))[1::2] for each in (band, *caption_band(typed, iterations=1))
        )
        assert abs(np.subtract(*map(np.ptp, widths))) <= 3


def test_a_caption_is_drawn_as_typed():
    def ink(text):
        return is_dark(caption_band(text, iterations=1)[0])

    assert np.array_equal(ink("{rule}"), ink("B3/S23"))
    assert len({ink(letter).tobytes() for letter in "ąćęłńóśźżaczl"}) == 13
    for text, evaluated in ("$x$", "x"), ("{{x}}", "{x}"), ("{0.__class__", "0.__class__"):
        assert ink(text).sum() > ink(evaluated).sum()


@pytest.mark.parametrize("resolution", ["320x240", "720p"])
def test_text_never_covers_cells(resolution):
    options = {"graph": True, "grid": False, "caption": "two\nlines " * 2, "resolution": resolution}
    (frame,) = filmed(Board(np.ones((5, 20))), iterations=1, alive="red", **options)
    red = (frame == (255, 0, 0)).all(axis=2)
    top, left, _, right = box_of(red)
    assert red[top : top + (right - left) // 4, left:right].all()


def test_the_graph_grows_with_the_film_and_shows_the_population():
    frames = filmed(load("dieHard"), iterations=131, graph=True, resolution="640x480")
    curves = [is_blue(frame[-96:]) for frame in frames]
    assert (np.diff([box_of(curve)[3] for curve in curves[1:]]) > 0).all()
    _, left, _, right = box_of(curves[-1])
    columns = np.linspace(left, right - 1, 131).round().astype(int)
    heights = [-np.flatnonzero(curves[-1][:, column]).mean() for column in columns]
    populations = list(map(len, oracle.run(oracle.cells_of(load("dieHard")), 131)))
    assert np.corrcoef(heights, populations)[0, 1] > 0.97


def test_the_matlab_theme_has_white_axes_and_a_title_that_counts():
    first, second = filmed(Board.empty(20, 20), iterations=2, grid=False)
    rows, cols = inside_axes(first)
    assert (first[rows, cols] == 255).all()
    assert box_of((first != second).any(axis=2))[2] < rows.start


def test_old_cells_stay_bright_and_a_key_explains_the_ages():
    *_, bare = filmed(load("block"), iterations=70, theme="age", cell=4)
    assert lightness(bare[10, 10]) > 140
    (titled,) = filmed(Board.empty(9, 9), iterations=1, theme="age", title="Ages")
    assert (titled == bare[10, 10]).all(axis=2).any()


def test_on_a_dark_ground_changes_are_still_told_apart_by_lightness():
    options = {"iterations": 1, "theme": "changes", "dead": "#0d1117", "cell": 1}
    (frame,) = filmed(load("blinker"), camera=(-1, 0, 3, 3), **options)
    assert (np.diff(sorted(map(lightness, frame[:2, :2].reshape(4, 3)))) > 40).all()


def test_states_that_share_a_colour_in_their_table_are_told_apart():
    table = "@RULE Ant\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
    Path("Ant.rule").write_text(table + "1,0,0,0,0,1\n@COLORS\n1 0 0 0\n2 0 0 0\n3 0 0 0\n")
    (frame,) = filmed(Board([[0, 1, 2, 3]], rule="Ant.rule"), iterations=1, theme="paper", cell=1)
    assert frame[0, 1].tolist() == [0, 0, 0]
    assert min(math.dist(*pair) for pair in combinations(frame[0].tolist(), 2)) > 60


def test_a_black_state_is_drawn_as_a_live_cell_on_a_dark_ground():
    table = "@RULE Ant\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    Path("Ant.rule").write_text(table + "1,0,0,0,0,1\n@COLORS\n1 0 0 0\n2 255 0 0\n")
    look = {"iterations": 1, "theme": "dark", "alive": "white", "cell": 1}
    (frame,) = filmed(Board([[0, 1, 2]], rule="Ant.rule"), **look)
    assert frame[0, 1:].tolist() == [[255, 255, 255], [255, 0, 0]]


def test_the_key_of_the_ages_has_the_colours_of_the_ages_that_it_names():
    block = [
        frame[0, 0] for frame in Movie(Board(np.ones((2, 2))), iterations=63, theme="age", cell=1)
    ]
    options = {"iterations": 1, "theme": "age", "title": "Ages", "resolution": "640x360"}
    (frame,), (bare,) = (Movie(Board.empty(9, 9), **options, **o) for o in ({}, {"legend": ""}))
    lefts = [box_of((frame == block[age - 1]).all(axis=2))[1] for age in (1, 4, 16, 63)]
    assert (np.diff(lefts) > 0).all()
    assert not (bare == block[-1]).all(axis=2).any()


def test_history_has_a_colour_for_each_mark():
    # Two cells that die at once, of which one is marked; a boundary; a block with a marked cell.
    board = parse("x = 11, y = 2, rule = LifeHistory\nA2.C2.F2.CA$9.2A!")
    options = {"theme": "history", "camera": (0, 0, 1, 11), "cell": 1, "iterations": 1}
    (frame,) = Movie(board, start=5, **options)
    blue, red, grey, white = [28, 58, 132], [214, 68, 68], [110, 114, 122], [255, 255, 255]
    assert frame[0, [0, 3, 6, 9, 10]].tolist() == [blue, red, grey, white, [120, 240, 140]]


def test_history_remembers_every_generation_before_a_late_start():
    (frame,) = Movie(SOUP, start=2, iterations=1, theme="history", cell=1)
    assert oracle.from_array((frame == (28, 58, 132)).all(axis=2)) == (RUN[0] | RUN[1]) - RUN[2]


@pytest.mark.parametrize(("grid", "smallest"), [({}, 6), ({"grid": True}, 3)])
def test_a_theme_draws_its_grid_from_6_pixels_and_one_that_is_asked_for_from_3(grid, smallest):
    for cell, lines in (smallest - 1, []), (smallest, [0, smallest]):
        (frame,) = Movie(Board.empty(2, 2), iterations=1, theme="dark", cell=cell, **grid)
        assert np.flatnonzero((frame[1] != (13, 17, 23)).any(axis=1)).tolist() == lines


def test_the_surround_begins_just_where_a_bounded_board_ends():
    (frame,) = Movie(Board.empty(3, 5), iterations=1, theme="dark", camera=(-1, -2, 7, 9), cell=1)
    assert np.array_equal(
        (frame == (13, 17, 23)).all(axis=2), np.pad(np.ones((3, 5)), ((1, 3), (2, 2)))
    )


def test_a_letter_that_no_font_has_is_refused():
    with pytest.raises(ConwayError, match="--font"):
        filmed(SOUP, iterations=1, caption="Żółć \U0010fffd")


def test_a_letter_that_the_font_lacks_comes_from_another(monkeypatch):
    # DejaVu Sans has no script capital A. STIX, which also comes with matplotlib, has one.
    stix = font_files.usual_file(bold=False).with_name("STIXGeneralItalic.ttf")
    monkeypatch.setattr(font_files, "_installed", lambda bold: [stix])
    letter = "\U0001d49c"
    assert Font(30).pieces(f"a{letter}")[1] == (letter, stix)
    assert np.array_equal(Font(30).ink(letter), Font(30, stix).ink(letter))
