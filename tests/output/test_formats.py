import base64
import inspect
import io
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import oracle
import pytest
from pictures import cells_in, decode, decode_animation, is_dark, stream_description
from PIL import Image

from conway import Board, ConwayError, Movie, load
from conway._frame import Frame
from conway._output import yuv
from conway._request.options import DEFAULTS
from conway.matlab import movie2avi

SOUP = Board.random(13, 17, seed=1)
RUN = oracle.run(oracle.cells_of(SOUP), 24, size=(13, 17))


@pytest.mark.parametrize("suffix", [".avi", ".mp4", ".webm"])
def test_video_is_padded_and_never_rescaled(suffix):
    Movie(SOUP, iterations=24, fps="30000/1001", theme="paper", cell=3).save(f"f{suffix}")
    frames, fps = decode(f"f{suffix}")
    assert (frames[0].shape, fps) == ((48, 52, 3), 29.97)
    assert [cells_in(is_dark(frame), 3) for frame in frames] == RUN


@pytest.mark.parametrize("suffix", [".avi", ".mp4", ".webm"])
def test_colours_survive(suffix):
    movie = Movie(Board([[1, 0]]), iterations=1, theme="paper", cell=64, alive="#00dc5a", dead="r")
    movie.save(f"f{suffix}")
    (frame,), _ = decode(f"f{suffix}")
    assert np.abs(frame[32, [32, 96]].astype(int) - [(0, 220, 90), (255, 0, 0)]).max() <= 3


@pytest.mark.parametrize("colours", [(256, 3), (256, 1)], ids=["colour", "grey"])
@pytest.mark.parametrize("shape", [(50, 64), (61, 75), (7, 9)])
def test_converting_only_what_changed_gives_the_same_planes(shape, colours):
    random = np.random.default_rng(1)
    palettes = np.broadcast_to(
        random.integers(256, size=(2, *colours), dtype=np.uint8), (2, 256, 3)
    )
    pixels, going_on = np.zeros(shape, np.uint8), yuv.Converter(yuv.BT709)
    for number, share in enumerate([1, 0.01, 0, 0.03, 0.01, 0.5, 0.002, 0.02]):
        fresh = random.integers(256, size=shape, dtype=np.uint8)
        pixels = np.where(random.random(shape) < share, fresh, pixels)
        frame = Frame(pixels, palettes[number // 4])
        assert list(map(bytes, going_on(frame))) == list(
            map(bytes, yuv.Converter(yuv.BT709)(frame))
        )


def test_common_players_can_open_the_files():
    Movie(SOUP, iterations=2).save("f.mp4", "f.avi")
    movie2avi([np.eye(9)], "rgb.mp4")
    for name in "f.mp4", "rgb.mp4":  # With one name only, all three of the tags are BT.709.
        assert re.search(r"h264.*yuv420p\(tv, bt709[,)]", stream_description(name))
    assert re.search(r"mjpeg.*yuvj420p", stream_description("f.avi"))
    data = Path("f.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("suffix", [".gif", ".apng"])
def test_animations_have_exact_colours_and_length(suffix):
    movie = Movie(SOUP, iterations=12, theme="age", smooth=2, hold=0.5, graph=True, cell=7)
    movie.save(f"f{suffix}")
    frames, seconds, loop = decode_animation(f"f{suffix}")
    assert np.array_equal(frames, list(movie))
    assert (seconds, loop) == (pytest.approx(3, abs=0.005), 0)


def test_a_folder_of_frames(cli):
    Path("empty").mkdir()
    cli("movie --random --seed 1 --board 13x17 -n 24 --theme paper --cell 1 -o new/ -o empty")
    for folder in "new", "empty":
        files = sorted(Path(folder).iterdir())
        assert [file.name for file in files] == [f"{n:06}.png" for n in range(24)]
        assert [cells_in(is_dark(np.asarray(Image.open(file))), 1) for file in files] == RUN


def test_a_contact_sheet_has_evenly_spaced_labelled_generations():
    Movie(SOUP, iterations=23, theme="paper", cell=8, alive="red", dead="lime").save("sheet.png")
    sheet = np.asarray(Image.open("sheet.png"))
    is_tile = sheet[..., 0] != sheet[..., 1]
    tops, lefts = (np.flatnonzero(np.diff(is_tile.any(axis=a).astype(int)) > 0) + 1 for a in (1, 0))
    corners = [(top, left) for top in tops for left in lefts]
    assert [cells_in(sheet[t : t + 104, x : x + 136, 0] > 0, 8) for t, x in corners] == RUN[:23:2]
    labels = [sheet[top + 106 : top + 126, left : left + 136] for top, left in corners]
    assert len({label.tobytes() for label in labels if is_dark(label).any()}) == 12


def test_several_outputs_share_one_simulation(steps):
    Movie(SOUP, iterations=10).save("a.gif", "b.mp4", "c.png")
    assert sum(steps) == 9


def test_a_notebook_gets_a_video():
    html = Movie(load("glider"), iterations=5)._repr_html_()
    Path("f.mp4").write_bytes(base64.b64decode(re.search('base64,(.*?)"', html)[1]))
    assert len(decode("f.mp4")[0]) == 5


@pytest.mark.parametrize(
    ("name", "options", "noted"),
    [
        ("f.mp4", {"resolution": "1080p", "fps": 121}, "level 5.1"),
        ("f.mp4", {"resolution": "4400x2160"}, "level 5.1"),
        ("f.mp4", {"resolution": "1080p", "fps": 120}, ""),
        ("f.apng", {"fps": 100}, "browsers slow"),
        ("f.apng", {"fps": 99}, ""),
    ],
)
def test_a_file_that_players_will_not_show_as_it_is_gets_a_note(caplog, name, options, noted):
    Movie(SOUP, iterations=1, **options).save(name)
    assert noted in caplog.text if noted else not caplog.text


@pytest.mark.parametrize(
    ("target", "message"), [(io.BytesIO(), "expected the path"), (".png", "only a suffix")]
)
def test_a_target_that_is_no_name(target, message):
    with pytest.raises(ConwayError, match=message):
        Movie(SOUP).save(target)


def test_a_missing_encoder_names_the_variable_that_chooses_it(cli, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "no-such-program")
    assert "IMAGEIO_FFMPEG_EXE" in cli("movie glider -o f.mp4", status=1).stderr


def test_the_edge_note_needs_no_room_on_the_plane(cli):
    film = "movie block --board 3400 --at center --rule B12345678/S012345678 --start 1700 -n 1"
    note = cli(f"{film} --camera 0,0,9,9 -o e.gif").stderr
    assert re.search("generation 1700;.*a larger --board", note)


def test_movie_takes_every_option_with_its_declared_default():
    _, _time_axis, *options = inspect.signature(Movie).parameters.values()
    assert {option.name: option.default for option in options} == DEFAULTS


def test_a_target_that_cannot_be_replaced_costs_no_finished_film(monkeypatch):
    replace = Path.replace

    def refusing(draft, target):
        if Path(target).name == "held.gif":
            raise PermissionError(13, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(ConwayError, match=r"held\.gif") as raised:
        Movie(SOUP, iterations=3).save("a.gif", "held.gif", "b.gif")
    (kept,) = {file.name for file in Path().iterdir()} - {"a.gif", "b.gif"}
    assert kept in str(raised.value)
    assert [len(decode(name)[0]) for name in ("a.gif", kept, "b.gif")] == [3, 3, 3]


FORKS_A_WORKER = """
import multiprocessing, numpy as np, conway
from concurrent.futures import ProcessPoolExecutor
from conway.matlab import VideoWriter

def arrays(pool):
    for k in range(6):
        yield np.eye(9) if k < 3 else pool.submit(np.eye, 9).result()

def pool():
    return ProcessPoolExecutor(1, multiprocessing.get_context("fork"))

with pool() as one, pool() as other:
    conway.Movie(arrays(one)).save("a.mp4")
    with VideoWriter("b.avi") as video:
        for cells in arrays(other):
            video.writeVideo(cells)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")
def test_a_worker_that_the_loop_starts_does_not_hold_up_the_film():
    subprocess.run([sys.executable, "-c", FORKS_A_WORKER], check=True, timeout=60)
    assert [len(decode(name)[0]) for name in ("a.mp4", "b.avi")] == [6, 6]


def test_no_thread_runs_beside_the_loop_that_makes_a_video(monkeypatch):
    """A worker that is forked while another thread starts a program makes that thread wait."""
    started, start = [], threading.Thread.start
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", lambda self: started.append(self) or start(self))
        Movie(np.eye(9) for _ in range(6)).save("a.mp4")
    assert started == []
    assert len(decode("a.mp4")[0]) == 6
