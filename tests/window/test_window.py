"""The window, on an off-screen canvas with scripted events."""

import re
import shlex
import sys
import tempfile
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backend_bases import KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy import ndimage

from conway import Board, ConwayError, Film, Movie, Title, load, save
from conway._cli.show import show
from conway._public.board import world_of
from conway._window import window
from conway._window.drawing import switched

BLUE = 0, 76, 204
BLINKER = "'3o!' --board 9 --at 4,3 --cell 20"


class User:
    """Sees only the pixels and the text of the window. A script yields to let the window answer."""

    def __init__(self, canvas):
        self.canvas = canvas

    @property
    def pixels(self):
        return np.array(self.canvas.buffer_rgba())[..., :3]

    @property
    def text(self):
        return " | ".join(text.get_text() for text in self.canvas.figure.texts)

    @property
    def generation(self):
        return int(re.search(r"generation (\d+)", self.text)[1])

    def sees(self, frame):
        height, width, _ = frame.shape
        left = (self.pixels.shape[1] - width) // 2
        return np.array_equal(self.pixels[:height, left : left + width], frame)

    def live_cells(self):
        """The middle of each blue square, as (x, y) from the top left, in reading order."""
        squares, _ = ndimage.label((self.pixels == BLUE).all(axis=2))
        boxes = ndimage.find_objects(squares)
        return [((x.start + x.stop) // 2, (y.start + y.stop) // 2) for y, x in boxes]

    def press(self, *keys):
        for key in keys:
            self._send(KeyEvent("key_press_event", self.canvas, key))

    def mouse(self, kind, x, y, **more):
        self._send(MouseEvent(f"{kind}_event", self.canvas, x, len(self.pixels) - y, **more))

    def click(self, x, y):
        self.mouse("button_press", x, y, button=1)
        self.mouse("button_release", x, y, button=1)

    def _send(self, event):
        self.canvas.callbacks.process(event.name, event)


@pytest.fixture
def watch(monkeypatch, tmp_path):
    """Shows a film, or runs `conway show`, while a script plays the user."""
    plt.switch_backend("agg")
    clock = count(step=100)  # Much time passes at every look, so a frame is always due.
    monkeypatch.setattr(window, "time", SimpleNamespace(monotonic=clock.__next__, sleep=id))
    monkeypatch.setattr(window, "has_display", lambda: True)
    monkeypatch.setattr(plt, "show", lambda block: None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def run(film, script):
        user, finished = User(None), []

        def whole_script():
            yield from script(user)
            finished.append(user.press("q"))
            yield

        steps = whole_script()

        def flush_events(canvas):
            user.canvas = canvas
            next(steps)

        monkeypatch.setattr(FigureCanvasAgg, "flush_events", flush_events)
        if isinstance(film, str):
            show.main(shlex.split(film), standalone_mode=False)
        else:
            film.show()
        assert finished
        assert not plt.get_fignums()

    return run


def glider(**options):
    return Movie(load("glider"), **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda: glider(iterations=6, cell=8),
        lambda: glider(iterations=3, smooth=2, camera="follow", theme="trails", cell=8),
        lambda: glider(seconds=0.5, zoom="8..20", title="Out", resolution=(320, 240)),
        lambda: Movie((np.eye(6, k=k, dtype=int) for k in range(6)), cell=8),
        lambda: Film(Title("A", seconds=0.25), glider(iterations=3), resolution=(320, 240)),
    ],
)
def test_space_pauses_the_arrow_steps_and_q_quits(watch, make):
    frames = list(make())

    def script(user):
        keys = [" ", None, "right", "right", None, " ", *[None] * 5]
        for key, number in zip(keys, (0, 0, 0, 1, 2, 2, 3, 4, 5, 5, 5), strict=True):
            assert user.sees(frames[number])
            user.press(key)
            yield

    watch(make(), script)


def test_a_loop_goes_round(watch):
    def script(user):
        for expected in 0, 1, 0, 1, 0:
            assert user.generation == expected
            yield

    watch(f"{BLINKER} --loop", script)


@pytest.mark.parametrize("theme", ["matlab", "age", "history"])
def test_stepping_back_and_sliding_show_the_frames_of_the_film(watch, theme):
    movie = Movie(load("rPentomino"), iterations=21, step=2, start=4, cell=6, theme=theme)
    frames = list(movie)

    def script(user):
        height, width, _ = user.pixels.shape
        user.click(width // 2, height - 96)
        yield
        assert user.sees(frames[10])
        assert "generation 24 of 44, paused" in user.text
        for key, number in ("left", 9), ("left", 8), ("right", 9), ("home", 0):
            user.press(key)
            yield
            assert user.sees(frames[number])
        user.press("left", "left", "left")
        yield
        assert user.generation == 0

    watch(movie, script)


def test_speed_and_going_past_the_end(watch):
    def script(user):
        user.press("up", "up")
        yield
        assert "generation 4 of 5, playing, speed x4" in user.text
        yield
        assert "generation 5 of 5, paused" in user.text
        user.press("down", " ")
        yield
        assert user.generation == 7

    watch(f"{BLINKER} -n 6", script)


def test_zooming_and_dragging_keep_the_cell_under_the_pointer(watch, capsys):
    def script(user):
        user.press(" ", "right", "right")
        yield
        x, y = user.live_cells()[0]
        user.mouse("motion_notify", x, y)
        yield
        assert "row 10, column 20" in user.text
        for step in 1, 3, -6, 7:
            user.mouse("scroll", x, y, step=step)
            yield
            assert "row 10, column 20" in user.text
            assert tuple(user.pixels[y, x]) == BLUE
        user.mouse("button_press", x, y, button=1)
        user.mouse("motion_notify", x - 90, y + 70)
        user.mouse("button_release", x - 90, y + 70, button=1)
        user.press("c")
        yield
        cells = user.live_cells()
        side = cells[1][0] - cells[0][0]
        assert len(cells) == 3  # A drag is not a click.
        assert side > 25
        assert cells[0] == pytest.approx((x - 90, y + 70), abs=side / 3)
        flags = re.fullmatch(r"--start 2 --camera (\S+)\n", capsys.readouterr().out)
        top, left, rows, cols = map(int, flags[1].split(","))
        for row, col, is_in_view in [
            (top, left, True),
            (top + rows - 1, left + cols - 1, True),
            (top - 2, left, False),
            (top, left + cols + 1, False),
        ]:
            at = cells[0][0] + (col - 20) * side, cells[0][1] + (row - 10) * side
            user.mouse("motion_notify", *at)
            yield
            assert (f"row {row}, column {col}" in user.text) == is_in_view
        user.press("f")
        yield
        assert user.live_cells()[0] == (x, y)

    watch("'3o!' --board 40 --at 10,20 --cell 10", script)


def test_the_printed_start_counts_from_the_generation_in_the_file(watch, capsys):
    save(load("glider").step(40), "later.rle")

    def script(user):
        user.press("right", "c")
        yield
        assert user.generation == 44

    watch("later.rle --start 3 --camera -5,-6,30,31 --cell 4", script)
    assert capsys.readouterr().out == "--start 4 --camera -5,-6,30,31\n"


def test_the_run_goes_on_from_a_switched_cell_and_undo_takes_it_back(watch, caplog):
    def script(user):
        left, middle, right = user.live_cells()
        user.click(*left)
        yield
        assert "Press space" in user.text
        user.press("right")
        user.click(*left)
        yield
        assert user.live_cells() == [middle, right]
        user.press("right")
        yield
        assert (user.generation, user.live_cells()) == (3, [])
        user.press("u")
        yield
        assert (user.generation, user.live_cells()) == (2, [left, middle, right])

    watch(BLINKER, script)
    assert not caplog.text


def draw_a_corner(user):
    """On a board of 3 x 5 cells of 40 pixels, click on (0,0), (0,1) and (1,0)."""
    rows, cols = (user.pixels[:-110] == 255).all(axis=2).nonzero()
    for row, col in (0, 0), (0, 1), (1, 0):
        user.click(cols.min() + 20 + 40 * col, rows.min() + 20 + 40 * row)


CORNER = [[1, 1, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 0, 0]]


@pytest.mark.parametrize("name", ["mine.txt", "mine.rle", "mine.mat"])
def test_drawing_on_an_empty_board_and_saving_it(watch, name):
    Path(name).write_text("old")

    def script(user):
        draw_a_corner(user)
        yield
        assert Path(name).read_text() == "old"
        user.press("right", "s")
        yield
        assert load(name).population == 4
        user.press("home", "s")
        yield

    watch(f"--board 3x5 --cell 40 -o {name}", script)
    assert load(name).to_array().tolist() == CORNER
    assert Path(f"{name}.bak").read_text() == "old"
    assert sorted(file.name for file in Path().iterdir()) == [name, f"{name}.bak"]


@pytest.mark.parametrize("output", ["", "-o gone/mine.txt"])
def test_a_drawing_that_was_not_saved_is_not_lost(watch, caplog, output):
    Path("gone").mkdir()

    def script(user):
        Path("gone").rmdir()
        draw_a_corner(user)
        user.press("s")
        yield
        assert ("does not exist" if output else "with -o FILE") in user.text

    watch(f"--board 3x5 --cell 40 {output}", script)
    assert load(re.search("copy of it in (.*)", caplog.text)[1]).to_array().tolist() == CORNER


def test_a_click_leaves_the_states_of_other_cells():
    world = world_of(Board([[2, 1, 2, 0]], rule="/2/3"))
    world = switched(switched(world, 0, 0), 0, 3)
    assert world.cells.window(world.extent).tolist() == [[0, 1, 2, 1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--board 9 -o film.mp4", "conway movie"),
        ("--board 9 -o nowhere/mine.txt", "does not exist"),
        ("glider block --lineup -o mine.txt", "one board"),
        ("'x=3,y=1,rule=/2/3\nA2B!' -o mine.txt", "states"),
        ("run.npy -o mine.txt", "one board"),
        ("-o mine.txt", "name a pattern"),
    ],
)
def test_a_bad_output_is_refused_before_the_window_opens(arguments, message):
    np.save("run.npy", np.ones((3, 4, 4), int))
    with pytest.raises(ConwayError, match=message):
        show.main(shlex.split(arguments), standalone_mode=False)
    assert [file.name for file in Path().iterdir()] == ["run.npy"]


def test_in_a_notebook_it_plays_under_the_cell(monkeypatch):
    shown = []
    plt.switch_backend("agg")
    monkeypatch.setattr("conway._public.playable.notebook", lambda: True)
    fake = SimpleNamespace(display=lambda data, raw: shown.append(data))
    monkeypatch.setitem(sys.modules, "IPython.display", fake)
    glider(iterations=2, cell=8).show()
    assert [data["text/html"][:6] for data in shown] == ["<video"]


def test_stepping_back_through_the_students_own_run(watch):
    def movie():
        return Movie((np.roll(np.eye(6), k, axis=1) * k / 2 for k in range(5)), cell=20, graph=True)

    def script(user):
        user.press(" ", "home", "right", "right", "right", "left")
        yield
        assert user.generation == 2
        assert user.sees(list(movie())[2])

    watch(movie(), script)
