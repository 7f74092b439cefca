"""The colours, curves, line-ups and sheets of a student's own run."""

import base64
import io
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from numerals import runs
from pictures import decode
from PIL import Image

from conway import ConwayError, Film, Lineup, Movie, Title, load

RANDOM = np.random.default_rng(0)
RAMP = np.linspace(0, 1, 50) * np.ones((50, 1))
RED, BLUE = (255, 0, 0), (0, 76, 204)


def has(frame, colour):
    return (frame == colour).all(axis=2)


def test_a_smooth_field_of_whole_numbers_is_amounts():
    (frame,) = Movie([np.arange(17)[None]], theme="paper", cell=1)
    assert (
        np.abs(frame[0] - 255 * matplotlib.colormaps["viridis"](np.arange(17) / 16)[:, :3]).max()
        < 5
    )
    (frame,) = Movie([np.arange(16)[None]], theme="paper", cell=1)
    assert frame[0, :2].tolist() == [[255] * 3, [0] * 3]


@pytest.mark.parametrize("white", [1, 255])
def test_an_rgb_grid_keeps_its_colours(white):
    run = RANDOM.integers(0, 256, (3, 20, 30, 3))
    frames = list(Movie(run if white == 255 else run / 255, theme="paper", cell=3))
    assert np.array_equal(frames, run.repeat(3, axis=1).repeat(3, axis=2))


def test_the_frames_of_a_figure_can_be_a_shot_in_a_film():
    shot = Movie([np.full((90, 160, 3), (200, 30, k), np.uint8) for k in range(6)], theme="paper")
    film = Film(
        Title("A", seconds=0.5),
        shot,
        Lineup(shot, Movie(load("toad")), iterations=2),
        fade=0.2,
        resolution="320x180",
    )
    film.save("f.apng", "f.mp4", "f.gif")
    assert has(decode("f.apng")[0][11], (200, 30, 5)).all()
    assert len(decode("f.mp4")[0]) == len(decode("f.gif")[0]) == 14


def test_a_thin_front_shows_on_a_large_grid():
    forest = np.ones((1000, 1000), np.uint8)
    forest[:, :300], forest[:, 300] = 0, 2
    (frame,) = Movie([forest], colors={1: "green", 2: "red"}, theme="paper", resolution=(130, 130))
    assert has(frame, RED).sum(axis=1).tolist() == [1] * 130


def test_own_curves_are_drawn_at_their_times():
    def peak(**more):
        *_, frame = Movie(np.zeros((5, 4, 30)), graph={"energy": [0, 9, 0, 0, 0]}, **more)
        rows, cols = has(frame, BLUE).nonzero()
        rows, cols = rows[cols > 100], cols[cols > 100]  # The key has a piece of the line too.
        return cols[rows.argmin()] / frame.shape[1]

    assert peak() == pytest.approx(0.25, abs=0.03)
    assert peak(times=[0, 3, 3.5, 3.75, 4]) == pytest.approx(0.75, abs=0.03)


def test_a_caption_gives_the_time():
    run = RANDOM.integers(0, 2, (3, 9, 9))
    Movie(run, times=0.1 * np.arange(3) / 2, caption="t = {time}").save("f.svg")
    texts = [node.text for node in ElementTree.parse("f.svg").iter() if node.tag.endswith("text")]
    assert texts == ["t = 0.00", "t = 0.05", "t = 0.10"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"graph": [1, 2, 3]}, "must be True"),
        ({"graph": "energy"}, "must be True"),
        ({"graph": {"energy": [1, 2]}}, "2 values, but the run has 3"),
        ({"graph": {"energy": "abc"}}, "a number for each step"),
        ({"times": [0, 2, 1]}, "never go back"),
    ],
)
def test_curves_that_make_no_sense(options, message):
    with pytest.raises(ConwayError, match=message):
        list(Movie(np.zeros((3, 4, 5)), **options))


def test_panels_of_amounts_share_one_scale_and_one_bar_and_fill_their_room():
    (frame,) = Lineup(Movie([RAMP]), Movie([2 * RAMP]), cmap="autumn")
    left, right, bar = runs((frame[360, :, 0] == 255) & (frame[360, :, 2] == 0))
    assert abs(int(frame[360, left.stop - 2, 1]) - 128) < 3
    assert frame[360, right.stop - 2, 1] == 255
    assert left.stop - left.start > 0.35 * 1280 > 10 * (bar.stop - bar.start)


def pictures_in(svg):
    links = (
        node.get("{http://www.w3.org/1999/xlink}href") for node in ElementTree.parse(svg).iter()
    )
    data = (base64.b64decode(link.partition(",")[2]) for link in links if link)
    return [np.asarray(Image.open(io.BytesIO(each)).convert("RGB")) for each in data]


def test_a_sheet_has_one_bar_and_one_graph():
    Movie([k + 0 * RAMP for k in (0.5, 0.6, 1, 3)], cmap="autumn", clim=(0, 9), graph=True).save(
        "f.svg"
    )
    *panels, graph, bar = pictures_in("f.svg")
    assert [(has(each, RED).any(), has(each, BLUE).any()) for each in (*panels, graph, bar)] == [
        *[(False, False)] * 4,
        (False, True),
        (True, False),
    ]


def test_panels_may_list_the_generations(cli):
    cli("movie glider --panels 0,5,20,259 --cell 2 -o f.svg")
    texts = [node.text for node in ElementTree.parse("f.svg").iter() if node.tag.endswith("text")]
    assert texts == [f"generation {k}" for k in (0, 5, 20, 259)]
    assert "generation 5" in cli("movie glider --panels 0,5 --step 2 -o f.svg", status=2).stderr
