"""A student's own step, filmed: by `Movie` from arrays, and by `VideoWriter` frame by frame."""

import gc
import io
import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import oracle
import pytest
from numerals import numbers_in
from pictures import cells_in, decode, filmed, inside_axes, is_blue, is_dark
from PIL import Image

from conway import Board, ConwayError, Movie, load
from conway.matlab import VideoWriter, getframe, imagesc, movie2avi, spy, writeVideo

SOUP = Board.random(12, 15, seed=2)
RUN = oracle.run(oracle.cells_of(SOUP), 21, size=(12, 15))
ARRAYS = [np.array([[(r, c) in cells for c in range(15)] for r in range(12)]) for cells in RUN]


def in_place():
    """As a student's loop does it: the same array each time, changed."""
    cells = np.zeros((12, 15))
    for array in ARRAYS:
        cells[:] = array
        yield cells


@pytest.fixture(autouse=True)
def _no_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("theme", ["matlab", "paper", "dark", "age", "trails", "changes"])
@pytest.mark.parametrize("pace", [{}, {"start": 5, "step": 2, "smooth": 2, "counts": True}])
def test_own_arrays_look_as_our_own_run_does(theme, pace):
    options = {"theme": theme, "iterations": 6, "cell": 8, **pace}
    expected = list(Movie(SOUP, **options))
    assert np.array_equal(list(Movie(SOUP.run(), **options)), expected)
    # The key under the cells cannot state an unknown rule.
    above = slice(12 * 8 if theme == "changes" else None)
    for boards in ARRAYS, np.array(ARRAYS, int), in_place():
        frames = np.array(list(Movie(boards, **options)))
        assert np.array_equal(frames[:, above], np.array(expected)[:, above])


def test_the_film_ends_with_the_last_item_and_counts_the_items():
    options = {"theme": "paper", "alive": "#ff8080", "caption": "{generation}", "cell": 40}
    for boards in ARRAYS, in_place():
        frames = filmed(boards, start=3, step=4, **options)
        assert [numbers_in(is_dark(frame)) for frame in frames] == [[3], [7], [11], [15], [19]]


def test_each_state_has_a_colour_also_if_it_comes_late():
    boards = [[[0, 1, 1, 0]], [[0, 1, 2, 0]], [[0, 1, 2, 3]]]
    for given in boards, iter(boards):
        colours = np.array(filmed(given, theme="dark", cell=4))[:, 2, 2::4].tolist()
        last = colours[-1]
        assert colours == [[last[state] for state in board[0]] for board in boards]
        assert min(np.linalg.norm(np.subtract(a, b)) for a in last for b in last if a != b) > 100


def test_a_generator_is_filmed_in_flat_memory():
    def peak(count):
        tracemalloc.start()
        for _ in Movie((np.eye(200) for _ in range(count)), theme="age", cell=1):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(400) < 1.2 * peak(80)


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        (lambda: ARRAYS, {"loop": True}, "loop needs a rule"),
        (lambda: ARRAYS, {"until_stable": True}, "until_stable needs a rule"),
        (lambda: ARRAYS, {"caption": "{rule}"}, "needs a rule"),
        (lambda: ARRAYS, {"start": 30}, "last board is 20"),
        (in_place, {"graph": True}, "twice"),
        (in_place, {"camera": "follow"}, "twice"),
        (lambda: [np.eye(3), np.eye(4)], {}, "board 1: it is 4x4, but the first is 3x3"),
        (lambda: [np.eye(3), np.eye(3) / 2], {}, r"board 1: .*\(0,0\) is 0.5"),
        (lambda: [[0, 1], [1, 0]], {}, "not one array"),
        (list, {}, "empty"),
    ],
)
def test_what_own_boards_cannot_do_is_said(boards, options, message):
    with pytest.raises(ConwayError, match=message):
        Movie(boards(), **options).save("f.gif")
    assert not list(Path().iterdir())


def test_a_spent_generator_is_said_to_be():
    movie = Movie(in_place(), cell=2)
    assert len(list(movie)) == 21
    with pytest.raises(ConwayError, match="pass a list"):
        movie.save("f.gif")


@pytest.mark.parametrize(
    "look", [{"theme": "changes"}, {"theme": "age"}, {"graph": True}, {"camera": "follow"}]
)
def test_a_video_writer_with_a_look_draws_as_movie_does(look):
    with VideoWriter("f.apng", cell=4, caption="", **look) as video:
        video.FrameRate = 12
        for cells in in_place():
            video.writeVideo(cells)
    assert video.FrameCount == 21
    assert np.array_equal(decode("f.apng")[0], list(Movie(ARRAYS, cell=4, caption="", **look)))


def test_a_video_writer_draws_boards_on_the_plane():
    with VideoWriter("f.apng") as video:
        for generation in range(9):
            writeVideo(video, load("glider").step(generation))
    assert np.array_equal(decode("f.apng")[0], list(Movie(load("glider"), iterations=9)))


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


def centres(frame):
    rows, cols = (
        (side.start + (np.arange(n) + 0.5) * (side.stop - side.start) / n).astype(int)
        for side, n in zip(inside_axes(frame), (12, 15), strict=True)
    )
    return frame[rows][:, cols]


def test_spy_replaces_the_last_picture():
    spy(np.ones((5, 5)))
    for cells, array in zip(RUN[:3], ARRAYS, strict=False):
        spy(array)
        assert (len(plt.gca().lines), plt.gca().get_title()) == (1, "")
        assert oracle.from_array(is_blue(centres(getframe()))) == cells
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


def test_a_board_is_an_array_and_a_picture():
    assert np.array_equal(np.asarray(SOUP), ARRAYS[0])
    frame = np.asarray(Image.open(io.BytesIO(SOUP._repr_png_())))
    assert oracle.from_array(is_blue(centres(frame))) == RUN[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"camera": "0,0,5,5..0,0,12,12"}, "film's length"),
        ({"theme": "history", "step": 4}, "generations are skipped"),
        ({"theme": "history", "start": 4}, "generations are skipped"),
    ],
)
def test_what_one_pass_would_draw_wrongly_is_refused(options, words):
    with pytest.raises(ConwayError, match=words):
        list(Movie(iter(ARRAYS), **options))


@pytest.mark.parametrize(
    "options", [{"theme": "history"}, {"camera": "0,0,5,5..0,0,12,12", "iterations": 9}]
)
def test_one_pass_draws_what_a_list_does(options):
    assert np.array_equal(*(list(Movie(each, **options)) for each in (iter(ARRAYS), ARRAYS)))


def test_a_generator_has_no_second_shot():
    with pytest.raises(ConwayError, match="then needs"):
        Movie(iter(ARRAYS), iterations=3).then(iterations=3)


def test_a_number_is_no_boards():
    with pytest.raises(ConwayError, match="not one number"):
        Movie(np.array(5))


def test_a_movie_that_was_drawn_can_go_to_another_process():
    movie = Movie(SOUP, iterations=3)
    frames = list(movie)
    assert np.array_equal(list(pickle.loads(pickle.dumps(movie))), frames)
