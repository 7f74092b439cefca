"""The cue sheet, and the storyboard that is labelled from it."""

import csv
from pathlib import Path

import numpy as np
import oracle
import pytest
from numerals import number_in
from pictures import box_of, cue_rows, is_dark
from PIL import Image

from conway import Board, ConwayError, Film, Lineup, Movie, load
from conway._draw import saving
from conway._output import contact_sheet
from conway._public.playable import Playable
from conway._request.recipe import film_recipe
from conway._script.reading import read_script

SMALL = {"fps": 10, "resolution": "320x180"}


def test_the_rows_of_a_card_a_movie_and_a_lineup(cli):
    Path("s.txt").write_text(
        "--title Hello --seconds 0.1\n"
        "glider --camera=-6,-6,27,48 --theme paper --start 7 -n 2\n"
        "block blinker --lineup --step 5 -n 2\n"
    )
    said = cli("film s.txt --fps 10 --resolution 480x270 -o f.csv").stdout
    assert said.startswith("f.csv: a cue sheet of 5 frames")
    assert Path("f.csv").read_text() == (
        "frame,seconds,shot,generation,top,left,rows,cols\n"
        "0,0.000,1,,,,,\n"
        "1,0.100,2,7,-6.00,-6.00,27.00,48.00\n"
        "2,0.200,2,8,-6.00,-6.00,27.00,48.00\n"
        "3,0.300,3,0,,,,\n"
        "4,0.400,3,5,,,,\n"
    )


def test_every_cell_is_drawn_where_the_cue_sheet_says():
    movie = Movie(load("rPentomino"), speed=10, seconds=2, zoom="12..25", theme="paper", **SMALL)
    movie = movie.then(seconds=1, camera="..-9,-9,18,32")
    run = oracle.run(oracle.cells_of(load("rPentomino")), 30)
    for cue, frame in zip(cue_rows(movie), movie, strict=True):
        rows = np.floor(cue.top + (np.arange(180) + 0.5) * cue.rows / 180).astype(int).tolist()
        cols = np.floor(cue.left + (np.arange(320) + 0.5) * cue.cols / 320).astype(int).tolist()
        expected = [[(row, col) in run[cue.generation] for col in cols] for row in rows]
        assert (is_dark(frame) != expected).mean() < 0.002
        assert cue.shot == 1 + (cue.frame >= 20)


def test_the_generation_is_the_one_that_the_caption_names():
    look = {"theme": "paper", "alive": "#ff8080", "caption": "{generation}"}
    movie = Movie(load("toad"), speed=1, seconds=2.5, hold=0.1, fps=20, **look)
    assert [cue.generation for cue in cue_rows(movie)] == [number_in(is_dark(f)) for f in movie]


def test_alone_it_draws_nothing_and_far_places_are_exact(monkeypatch):
    monkeypatch.delattr(saving, "frames")
    far = 25 * 10**16
    Movie(load("glider"), start=10**18, iterations=1, camera=(far + 1, far, 3, 4)).save("f.csv")
    (row,) = csv.DictReader(Path("f.csv").read_text().splitlines())
    assert (row["generation"], row["top"]) == (str(10**18), f"{far + 1}.00")


def test_a_generator_gives_its_film_and_its_cue_sheet_in_one_pass():
    Movie((np.eye(4) for _ in range(7)), step=2, smooth=2).save("f.csv", "f.gif")
    assert [cue.generation for cue in cue_rows("f.csv")] == [0, 0, 2, 2, 4, 4, 6, 6]


@pytest.fixture
def labels(monkeypatch):
    """The labels of the next contact sheet."""
    seen, draw = [], contact_sheet.contact_sheet

    def noting(panels, *rest):
        seen.extend(panel.label for panel in panels)
        return draw(panels, *rest)

    monkeypatch.setattr(contact_sheet, "contact_sheet", noting)
    return seen


def test_a_storyboard_gives_line_generation_and_view(labels):
    Path("s.txt").write_text("\n--title A\n\nglider --camera 1,2,30,40 --speed 12 --end 24\n")
    Playable(film_recipe(tuple(read_script("s.txt")[0]), {}, 0)).save("f.png")
    assert labels[0] == "shot 1, line 2, 0:01.5"
    assert labels[-1] == "shot 2, line 4, 0:05.0\ngeneration 24, view 1,2,30,40"


def test_no_panel_of_a_storyboard_falls_inside_a_dissolve():
    red, blue = ({"theme": "paper", "dead": colour} for colour in ("red", "blue"))
    second = Movie(Board.empty(9, 16), seconds=0.3, **blue).then(seconds=0.5).then(seconds=1)
    Film(Movie(Board.empty(9, 16), seconds=1, **red), second, fade=0.6, **SMALL).save("f.png")
    pixels = np.asarray(Image.open("f.png")).reshape(-1, 3)
    coloured = np.unique(pixels[pixels[:, 0] != pixels[:, 1]] @ [65536, 256, 1])
    assert set(coloured.tolist()) | {0x0000FF} == {0xFF0000, 0x0000FF}
    assert (pixels == (0, 0, 255)).all(axis=1).sum() >= 3 * 320 * 180


def test_a_lineups_sheet_gives_generations(labels):
    Lineup(Movie(load("block")), Movie(load("toad")), iterations=12, step=3, **SMALL).save("f.png")
    assert labels == [f"generation {3 * n}" for n in range(12)]


def test_a_script_that_is_too_long_is_refused_before_anything_runs(steps):
    shots = [Movie(load("glider"), seconds=3600) for _ in range(5)]
    with pytest.raises(ConwayError, match="length limit"):
        Film(*shots, fps=60).save("f.mp4")
    assert not steps


def test_a_storyboard_reaches_the_last_frame_of_a_shot_that_is_held(labels):
    Movie(load("toad"), iterations=3, hold=1, **SMALL).then(iterations=2).save("f.png")
    assert [label.split(", view")[0] for label in labels] == [
        "shot 1, 0:00.0\ngeneration 0",
        "shot 1, 0:01.1\ngeneration 1",
        "shot 1, 0:02.2\ngeneration 2",
        "shot 2, 0:02.3\ngeneration 3",
        "shot 2, 0:02.4\ngeneration 4",
    ]


def test_a_sheet_skips_the_frames_that_are_held_or_fading(labels):
    Movie(load("toad"), iterations=4, smooth=3, hold=0.5, theme="paper", **SMALL).save("f.png")
    assert labels == [f"generation {n}" for n in range(4)]


def test_a_lineups_cues_give_the_generation_of_the_first_panel_that_still_runs():
    short, long = Movie(load("toad"), iterations=2), Movie(load("toad"), iterations=4, step=10)
    assert [cue.generation for cue in cue_rows(Lineup(short, long, **SMALL))] == [0, 1, 20, 30]


def test_the_view_takes_in_the_room_that_is_kept_for_a_later_caption():
    movie = Movie(load("block"), theme="paper", seconds=0.1, **SMALL)
    movie = movie.then(caption="two\nlines", seconds=0.1)
    cue, (frame, _) = cue_rows(movie)[0], movie
    corners = (np.array([0, 0, 2, 2]) - [cue.top, cue.left] * 2) * 180 / cue.rows
    assert box_of(is_dark(frame)) == pytest.approx(corners, abs=1)
