"""The habits of real MATLAB scripts: colour maps, handles, pauses and kinds of frame."""

import subprocess
import sys
import time
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pictures import decode
from PIL import Image
from scipy.sparse import csr_array

from conway import Board, ConwayError
from conway.matlab import (
    VideoWriter,
    colormap,
    drawnow,
    getframe,
    imagesc,
    movie2avi,
    pause,
    spy,
    writeVideo,
)

ROW = np.array([[0, 1, 2]])
WHITE, GREEN, RED, BLACK = [255, 255, 255], [0, 255, 0], [255, 0, 0], [0, 0, 0]
FOREST = [[1, 1, 1], [0, 1, 0], [1, 0, 0]]


def colours_at(*points, figure=None):
    """The colours that `getframe` sees at these (x, y) of the axes; by default along `ROW`."""
    frame = getframe(figure)
    places = plt.gca().transData.transform(points or [(0, 0), (1, 0), (2, 0)])
    return [frame[len(frame) - int(y), int(x)].tolist() for x, y in places]


@pytest.mark.parametrize("choose", [colormap, lambda _: imagesc(ROW).set_cmap("brg")])
@pytest.mark.parametrize("then", [lambda: plt.axis("equal"), lambda: plt.legend([], [])])
def test_a_colour_map_lasts(choose, then):
    choose("brg")
    for _ in range(3):
        imagesc([[0, 0, 2]])
        then()
        assert colours_at() == [[0, 0, 255], [0, 0, 255], GREEN]


def test_a_colour_map_belongs_to_one_figure_and_to_all_that_is_drawn_there():
    imagesc(ROW)
    colormap(FOREST)
    assert colours_at() == [WHITE, GREEN, RED]
    plt.clf()
    plt.pcolormesh([-0.5, 0.5, 1.5, 2.5], [-0.5, 0.5], ROW)
    assert colours_at() == [WHITE, GREEN, RED]
    plt.figure()
    assert imagesc(ROW).get_cmap().name == "viridis"
    for wrong, words in ("hott", "did you mean hot"), ([[255, 0, 0]], "from 0 to 1"):
        with pytest.raises(ConwayError, match=words):
            colormap(wrong)


def test_limits_follow_new_data_until_they_are_set():
    colormap(FOREST)
    handle = imagesc(0 * ROW)
    plt.colorbar()
    handle.set_data(ROW)
    assert colours_at() == [WHITE, GREEN, RED]
    plt.clim(0, 2)
    handle.set_data(ROW // 2)
    assert colours_at() == [WHITE, WHITE, GREEN]
    imagesc(ROW, (0, 4)).set_data(csr_array(ROW))
    assert colours_at() == [WHITE, WHITE, GREEN]
    imagesc(ROW)
    assert colours_at() == [WHITE, GREEN, RED]


@pytest.mark.parametrize("one", [True, 1, 1.0, np.uint8(255)])
def test_imagesc_takes_red_green_and_blue(one):
    planes = np.dstack([ROW == 1, ROW == 2, ROW < 0]) * one
    imagesc(planes)
    assert colours_at() == [BLACK, RED, GREEN]
    imagesc(planes).set_data(planes[:, ::-1])
    assert colours_at() == [GREEN, RED, BLACK]


def test_imagesc_takes_the_positions_of_the_cells():
    colormap(FOREST)
    imagesc([10, 20, 30], [5, 1], [[0, 1, 2], [2, 2, 0]], clims=(0, 2))
    assert (plt.xlim(), plt.ylim()) == ((5, 35), (7, -1))
    assert colours_at((10, 5), (20, 5), (30, 5), (30, 1)) == [WHITE, GREEN, RED, WHITE]


def test_spy_takes_a_style_and_a_size_in_either_order():
    for arguments in ("k.", 10), (10, ".k"), ("black.", 10):
        assert spy(ROW, *arguments).get_markersize() == 10
        assert colours_at() == [WHITE, BLACK, BLACK]
    spy(ROW)
    plt.axis("equal")
    assert colours_at() == [WHITE, [0, 80, 200], [0, 80, 200]]
    with pytest.raises(ConwayError, match="style"):
        spy(ROW, "purple")


def test_with_no_screen_nothing_waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", pytest.fail)
    pause(1000)
    assert not plt.get_fignums()
    imagesc(ROW)
    colormap(FOREST)
    drawnow()
    pause(1000)
    assert colours_at() == [WHITE, GREEN, RED]


def test_frames_keep_their_size_when_a_window_scales_the_figure():
    spy(ROW)
    first = getframe()
    plt.gcf().canvas._set_device_pixel_ratio(2)
    assert np.abs(getframe() - first.astype(int)).mean() < 3


@pytest.fixture
def notebook(monkeypatch):
    """A stand-in for Jupyter, whose `plt.pause` closes the figure."""
    shell = SimpleNamespace(kernel=None, execution_count=1)
    monkeypatch.setattr("conway._matlab.showing._has_windows", lambda: False)
    monkeypatch.setattr("conway._matlab.current._last_drawn", None)
    monkeypatch.setattr("conway._matlab.current.notebook", lambda: shell)
    monkeypatch.setattr(plt, "get_backend", lambda: "inline")
    monkeypatch.setattr(plt, "pause", lambda _: plt.close("all"))
    return shell


@pytest.mark.parametrize("figure", [lambda: None, plt.gcf])
def test_a_figure_that_a_notebook_closed_is_still_filmed(notebook, figure):
    colormap(FOREST)
    for row, colours in (ROW, [WHITE, GREEN, RED]), (2 - ROW, [RED, GREEN, WHITE]):
        imagesc(row)
        plt.pause(0.01)
        assert colours_at(figure=figure()) == colours
        plt.pause(0.01)
    notebook.execution_count += 1
    assert getframe().min() == 255


def test_a_notebook_goes_on_drawing_on_the_figure_that_is_filmed(notebook):
    spy(ROW)
    plt.pause(0.01)
    figure = plt.figure()
    colormap(FOREST)
    drawnow()
    for row, colours in (ROW, [WHITE, GREEN, RED]), (2 - ROW, [RED, GREEN, WHITE]):
        imagesc(row)
        assert colours_at(figure=figure) == colours
        plt.pause(0.01)


def test_conway_matlab_does_not_load_matplotlib_until_it_draws():
    code = "import sys, conway.matlab; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


GREY = [np.eye(6, 8, k) for k in range(5)]
RGB = [np.dstack([each] * 3) for each in GREY]


@pytest.mark.parametrize(
    "calls",
    [
        [GREY],
        [RGB[:2], tuple(RGB[2:])],
        [np.stack(RGB, axis=3)],
        [np.stack(GREY, axis=2)[:, :, None]],
        [each[..., None] for each in GREY],
        [csr_array(each) for each in GREY],
        [each.tolist() for each in RGB],
    ],
)
def test_the_forms_of_frame_that_write_video_takes(calls):
    with VideoWriter("f.apng") as video:
        for frames in calls:
            writeVideo(video, frames)
    assert video.FrameCount == 5
    assert np.array_equal(decode("f.apng")[0], np.multiply(RGB, 255))


def test_write_video_takes_a_list_of_boards():
    with VideoWriter("f.apng") as boards, VideoWriter("g.apng", theme="matlab") as arrays:
        writeVideo(boards, [Board(np.eye(3, k=k)) for k in range(3)])
        writeVideo(arrays, [np.eye(3, k=k) for k in range(3)])
    assert len(decode("f.apng")[0]) == len(decode("g.apng")[0]) == 3


def test_a_palette_image_keeps_its_colours(caplog):
    image = Image.fromarray(np.eye(4, dtype=np.uint8))
    image.putpalette(RED + GREEN)
    movie2avi([image], "f.apng")
    assert decode("f.apng")[0][0][0, :2].tolist() == [GREEN, RED]
    assert not caplog.text


def test_nan_is_refused_by_name():
    with pytest.raises(ConwayError, match=r"frame 1: .*\(0,1\) is NaN"):
        movie2avi([[[0.0, 1.0]], [[0.0, np.nan]]], "f.avi")


def test_notes_on_videos_that_are_probably_not_what_was_meant(caplog):
    for shape in (10, 60, 80), (100, 60, 80), (200, 20, 20):
        movie2avi(np.zeros(shape), "f.avi")
    assert not caplog.text
    movie2avi(np.zeros((60, 80, 10)), "f.avi")
    assert len(decode("f.avi")[0]) == 60
    assert "time_axis=-1" in caplog.text
    movie2avi(np.ones((2, 8, 8)), "f.avi")
    assert "is white" in caplog.text
