"""Files small enough to be mailed."""

from pathlib import Path

import numpy as np
import oracle
import pytest
from pictures import cells_in, decode, is_dark

from conway import Board, ConwayError, Movie, load

SOUP = Board.random(45, 80, seed=1, edges="wrap")
RUN = oracle.run(oracle.cells_of(SOUP), 12, size=(45, 80), wrap=True)
SUFFIXES = [".avi", ".mp4", ".webm", ".gif", ".apng"]


def size(name):
    return Path(name).stat().st_size


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_lower_quality_is_a_smaller_file_with_the_same_cells(suffix):
    movie, sizes = Movie(SOUP, iterations=12, theme="age", cell=6), []
    for quality in 30, 60, 100:
        movie.save(f"f{suffix}", quality=quality)
        sizes.append(size(f"f{suffix}"))
        assert [cells_in(f.max(axis=2) > 120, 6) for f in decode(f"f{suffix}")[0]] == RUN
    assert sizes[0] < sizes[1] < sizes[2]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_film_is_made_to_fit_and_keeps_every_frame(caplog, suffix):
    movie, name = Movie(SOUP, iterations=12, theme="dark", cell=10), f"f{suffix}"
    movie.save(name, max_size="1GB")
    assert not caplog.text
    limit = size(name) * 2 // 5
    movie.save(name, max_size=limit)
    frames, _ = decode(name)
    assert size(name) <= limit
    assert [cells_in(~is_dark(frame), frame.shape[1] // 80) for frame in frames] == RUN
    assert "quality lowered" in caplog.text
    assert ("picture from 800x450" in caplog.text) == (frames[0].shape[1] < 800)
    assert [file.name for file in Path().iterdir()] == [name]


def test_what_cannot_fit_is_refused_and_the_old_file_stays(cli):
    Path("f.gif").write_text("old")
    assert "nothing legible" in cli("movie --random -n 5 --max-size 1kB -o f.gif", status=1).stderr
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"f.gif": "old"}


@pytest.mark.parametrize("options", [{"quality": 0}, {"quality": 101}, {"max_size": "big"}])
def test_bad_sizes(options):
    with pytest.raises(ConwayError, match=next(iter(options))):
        Movie(SOUP).save("f.mp4", **options)


def test_a_large_avi_gets_a_note_on_the_ways_to_a_smaller_one(caplog):
    noise = np.random.default_rng(1).random((1500, 1500)) < 0.5
    Movie(np.stack([noise] * 11), theme="paper", cell=1).save("f.avi", quality=100)
    assert size("f.avi") > 20e6
    assert all(way in caplog.text for way in (".mp4", "--quality", "--max-size"))


@pytest.mark.parametrize(
    ("board", "quality", "control"),
    [(load("gun"), None, b"rc=cqp"), (load("gun"), 40, b"rc=crf"), (SOUP, None, b"rc=crf")],
)
def test_size_is_traded_for_speed_only_where_a_file_is_small(board, quality, control):
    Movie(board, iterations=2, resolution=(640, 480)).save("f.mp4", quality=quality)
    assert control in Path("f.mp4").read_bytes()  # x264 writes its settings into the file.
