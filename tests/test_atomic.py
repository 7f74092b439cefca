"""Putting finished files and folders in their place."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest

from conway import ConwayError, Movie
from conway._atomic import new_file, new_folder, write_bytes

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs links and pipes")


def fill(folder, text):
    with new_folder(folder) as draft:
        (draft / "1.png").write_text(text)


def refuse(*_):
    raise PermissionError(13, "Permission denied")


def test_a_second_run_cannot_share_an_empty_folder():
    Path("frames").mkdir()
    with new_folder("frames") as draft:
        with pytest.raises(ConwayError, match="another run"):
            fill("frames", "second")
        (draft / "1.png").write_text("first")
    assert {file.name: file.read_text() for file in Path("frames").iterdir()} == {"1.png": "first"}


def test_a_run_that_loses_the_race_for_a_new_folder_keeps_its_frames_apart():
    def slow_run():
        with new_folder("frames") as draft:
            (draft / "1.png").write_text("slow")
            fill("frames", "quick")

    with pytest.raises(ConwayError, match="kept as") as failure:
        slow_run()
    assert Path("frames/1.png").read_text() == "quick"
    assert Path(str(failure.value).partition("kept as ")[2], "1.png").read_text() == "slow"


def test_an_existing_folder_needs_nothing_of_its_parent():
    Path("parent/frames").mkdir(parents=True)
    Path("parent").chmod(0o555)
    with new_folder("parent/frames") as draft:
        assert [entry.name for entry in Path("parent").iterdir()] == ["frames"]
        (draft / "1.png").touch()
    assert [entry.name for entry in Path("parent/frames").iterdir()] == ["1.png"]


@pytest.mark.parametrize("refused", [["replace"], ["replace", "rename"]])
@pytest.mark.parametrize("suffix", [".mp4", ".rle.gz"])
def test_a_failed_last_rename_keeps_the_draft(monkeypatch, refused, suffix):
    Path(f"f{suffix}").write_text("old")
    for method in refused:
        monkeypatch.setattr(Path, method, refuse)
    with pytest.raises(ConwayError, match="Permission denied; the finished") as failure:
        write_bytes(f"f{suffix}", b"new")
    kept = str(failure.value).partition("kept as ")[2]
    assert kept.endswith(suffix)
    assert (Path(kept).read_text(), Path(f"f{suffix}").read_text()) == ("new", "old")


@posix_only
@pytest.mark.parametrize("new", [new_file, new_folder])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dangling", "a link to .*gone/f, whose folder does not exist"),
        ("loop", "leads back to itself"),
        ("pipe", "it is a pipe"),
        ("file/f", "file is not a folder"),
    ],
)
def test_a_target_that_cannot_be_replaced_says_what_it_is(new, name, message):
    Path("dangling").symlink_to("gone/f")
    Path("loop").symlink_to("loop")
    os.mkfifo("pipe")
    Path("file").touch()
    with pytest.raises(ConwayError, match=message), new(name):
        pass


@pytest.mark.parametrize("names", [("A.apng", "a.apng"), ("\u017c.apng", "z\u0307.apng")])
def test_two_names_are_refused_if_this_disk_takes_them_for_one(names):
    Path(names[0]).touch()
    are_one = Path(names[1]).exists()
    Path(names[0]).unlink()
    movie = Movie([np.eye(3)])
    if are_one:
        with pytest.raises(ConwayError, match="named twice"):
            movie.save(*names)
    else:
        movie.save(*names)
    assert len(list(Path().iterdir())) == (0 if are_one else 2)


@pytest.mark.parametrize("new", [new_file, new_folder])
@pytest.mark.parametrize(
    ("name", "message"),
    [("what?.mp4", r"allow '\?'"), ("12:30.mp4", "allow ':'"), ("Aux.mp4", "Aux for a device")],
)
def test_a_name_that_windows_forbids_is_refused_before_the_work(monkeypatch, new, name, message):
    monkeypatch.setattr(sys, "platform", "win32")
    write_bytes("conway aux.mp4", b"")
    with pytest.raises(ConwayError, match=message), new(name):
        pytest.fail("the work began")
