"""MATLAB's names: figures, frames and the video writer."""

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


@pytest.mark.parametrize("dtype", [int, np.uint8])
def test_small_whole_numbers_are_cells_and_large_ones_are_greys(dtype):
    def greys(*values):
        movie2avi([np.full((4, 4), value, dtype) for value in values], "f.apng")
        return [int(frame.max()) for frame in decode("f.apng")[0]]

    assert greys(0, 1, 0) == [0, 255, 0]
    assert greys(0, 1, 2) == [0, 128, 255]
    assert greys(0, 1, 200, 1) == [0, 1, 200, 1]


def test_what_stays_the_same_in_a_figure_stays_the_same_in_its_gif():
    x, frames = np.linspace(-5, 5, 40), []
    image = imagesc(np.zeros((40, 40)), (-1, 1))
    plt.colorbar()
    for t in range(4):
        image.set_data(np.cos(np.hypot(x, x[:, None]) - t) / (1 + t))
        frames.append(getframe())
    movie2avi(frames, "f.gif")
    decoded = np.array(decode("f.gif")[0])
    is_steady = (np.ptp(frames, axis=0) == 0).all(axis=2)
    assert not np.ptp(decoded, axis=0)[is_steady].any()
    assert np.abs(decoded.astype(int) - frames).max() < 16
