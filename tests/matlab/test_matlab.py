"""MATLAB's names: figures, frames and the video writer."""

import gc
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import oracle
import pytest
from pictures import cells_in, centres, decode, is_blue, is_dark

from conway import Board, ConwayError
from conway.matlab import VideoWriter, getframe, imagesc, movie2avi, spy, writeVideo

SOUP = Board.random(12, 15, seed=2)
RUN = oracle.run(oracle.cells_of(SOUP), 21, size=(12, 15))
ARRAYS = [np.array([[(r, c) in cells for c in range(15)] for r in range(12)]) for cells in RUN]


@pytest.mark.parametrize(
    ("profile", "name"), [(None, "f.avi"), ("Motion JPEG AVI", "f.avi"), ("MPEG-4", "f.mp4")]
)
def test_matlabs_names_and_defaults(profile, name):
    video = VideoWriter("f", profile)
    assert (video.FrameRate, video.Quality, video.FrameCount) == (30, 75, 0)
    video.open()
    for cells in ARRAYS:
        writeVideo(video, np.kron(1.0 - cells, np.ones((4, 4))))
    assert not Path(name).exists()
    video.close()
    frames, fps = decode(name)
    assert ([cells_in(is_dark(frame), 4) for frame in frames], fps) == (RUN, 30)


def test_misuse_of_a_video_writer():
    video = VideoWriter("f.avi")
    with pytest.raises(ConwayError, match=r"call open"):
        video.writeVideo(np.ones((4, 4)))
    with pytest.raises(AttributeError):
        video.Framerate = 12
    video.open()
    with pytest.raises(ConwayError, match="before open"):
        video.FrameRate = 12
    video.close()
    with pytest.raises(ConwayError, match=r"writes \.mp4"):
        VideoWriter("f.avi", "MPEG-4")


def test_a_loop_that_raises_or_never_closes_leaves_the_old_file_and_says_so(caplog):
    def broken_loop():
        with VideoWriter("f.avi") as video:
            video.writeVideo(np.ones((4, 4)))
            raise KeyError

    Path("f.avi").write_text("old")
    with pytest.raises(KeyError):
        broken_loop()
    video = VideoWriter("f.avi")
    video.open()
    video.writeVideo(np.ones((4, 4)))
    del video
    gc.collect()
    assert "stopped with KeyError" in caplog.text
    assert "never closed" in caplog.text
    script = "from conway.matlab import *; v = VideoWriter('f'); v.open(); v.writeVideo([[1.]])"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert said == "f.avi is left as it was, because its VideoWriter was never closed\n"
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"f.avi": "old"}


def test_cells_given_as_an_image_get_a_note(caplog):
    movie2avi([np.zeros((9, 9), int), np.eye(9), np.eye(9, dtype=np.uint8) * 255], "f.avi")
    assert not caplog.text
    movie2avi([np.zeros((9, 9), int), np.eye(9, dtype=int)], "f.avi")
    with VideoWriter("g.avi") as video:
        video.writeVideo(np.eye(9, dtype=np.uint8))
    assert caplog.text.count("is black") == caplog.text.count("conway.Movie") == 2


def test_spy_replaces_the_last_picture():
    spy(np.ones((5, 5)))
    for cells, array in zip(RUN[:3], ARRAYS, strict=False):
        spy(array)
        assert (len(plt.gca().lines), plt.gca().get_title()) == (1, "")
        assert oracle.from_array(is_blue(centres(getframe(), 12, 15))) == cells
        assert plt.gca().get_xlabel() == f"nz = {len(cells)}"
        plt.plot([0, 14], [0, 11], "b", linewidth=9)
        plt.title("old")


def test_getframe_sees_whatever_else_changes_in_a_loop_of_spy():
    changes = [
        lambda: None,
        lambda: plt.ylabel("row"),
        lambda: plt.xticks([1, 2]),
        lambda: plt.yticks(color="red"),
        lambda: plt.grid(True),
        lambda: plt.gca().set_facecolor("yellow"),
        lambda: (plt.gcf().set_facecolor("grey"), plt.gcf().canvas.draw()),
        lambda: plt.gcf().set_size_inches(4, 3),
        lambda: plt.title("left", loc="left"),
        lambda: plt.xlim(0, 5),
        lambda: plt.axis("off"),
    ]
    for number, change in enumerate(changes):
        for _ in range(2):
            spy(ARRAYS[0])
            getframe()
        spy(ARRAYS[number])
        plt.title(f"cycle {number}")
        change()
        frame = getframe()
        plt.gcf().canvas.draw()
        assert np.array_equal(frame, np.asarray(plt.gcf().canvas.buffer_rgba())[..., :3]), number


def test_imagesc_scales_each_picture_to_its_own_range():
    spy(ARRAYS[0])
    for scale, array in zip((100, 0.5), ARRAYS, strict=False):
        image = imagesc(array * scale)
        assert (len(plt.gca().images), len(plt.gca().lines)) == (1, 0)
        assert image.get_clim() == (0, scale)
        plt.colorbar()
        assert len(plt.gcf().axes) == 2
    assert np.array_equal(image.get_array() > 0, ARRAYS[1])
