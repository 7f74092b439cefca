"""We never destroy what the user made and cannot make again."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pictures import decode
from scipy.io import savemat

import conway

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX modes and signals")


def files():
    return sorted(file.name for file in Path().iterdir())


def test_every_edit_of_a_script_is_kept(cli):
    for edit in "first", "second", "first":
        Path("s.txt").write_text(edit)
        cli("auto glider -o s.txt")
    cli("auto glider -o s.txt")
    assert [Path(name).read_text() for name in files()[1:]] == ["first", "second"]


@posix_only
def test_the_copy_of_a_private_file_is_private():
    Path("mine.txt").write_text("1 1 1")
    Path("mine.txt").chmod(0o600)
    conway.save(conway.load("glider"), "mine.txt")
    assert [stat.S_IMODE(Path(name).stat().st_mode) for name in files()] == [0o600, 0o600]


def test_a_script_does_not_name_itself(cli):
    cli("auto blinker.txt -o blinker.txt")
    cli("film blinker.txt -o cues.csv")


@pytest.mark.parametrize("suffix", ["rle", "mc", "cells", "lif", "csv", "mat", "png", "rle.gz"])
def test_saving_over_our_own_file_leaves_no_copies(suffix):
    for generation in range(3):
        conway.save(conway.load("glider").step(generation), f"a.{suffix}")
    assert files() == [f"a.{suffix}"]


@pytest.mark.parametrize("command", ["convert glider", "movie glider -o", "plot glider -o"])
def test_a_typed_board_is_copied_before_it_is_replaced(cli, command):
    Path("mine.csv").write_text("0;1\n1;1")
    cli(f"{command} mine.csv")
    assert Path("mine.csv.bak").read_text() == "0;1\n1;1"


@pytest.mark.parametrize("variables", [{"A": np.eye(3), "n": 3}, {"H": np.ones((3, 3, 2))}])
def test_a_workspace_is_not_replaced(cli, variables):
    savemat("lab.mat", variables)
    before = Path("lab.mat").read_bytes()
    with pytest.raises(conway.ConwayError, match="would be lost"):
        conway.save(conway.load("glider"), "lab.mat")
    cli("convert glider lab.mat", status=1)
    assert Path("lab.mat").read_bytes() == before


def run_python(code):
    prelude = "import os, signal, numpy as np, conway\nfrom conway.matlab import VideoWriter\n"
    command = [sys.executable, "-c", prelude + code]
    return subprocess.run(command, capture_output=True, text=True, start_new_session=True)


LOOP = """
v = VideoWriter("{name}", {look})
v.open()
for k in range(12):
    v.writeVideo(np.roll(np.eye(48), k, axis=0))
"""


@pytest.mark.parametrize(
    ("name", "look", "ending"),
    [
        ("f.avi", "", ""),
        ("f.gif", "", "1 / 0"),
        ("f.apng", "theme='paper'", "del v"),
        ("f.mp4", "graph=True", "raise SystemExit"),
        pytest.param("f.mp4", "", "os.killpg(0, signal.SIGINT); signal.pause()", marks=posix_only),
        pytest.param("f.webm", "", "signal.raise_signal(signal.SIGTERM)", marks=posix_only),
    ],
)
def test_a_video_that_is_broken_off_plays_and_replaces_no_other(name, look, ending):
    program, beside = LOOP.format(name=name, look=look) + ending, name.replace(".", "-unfinished.")
    assert f"its frames are in {name}" in run_python(program).stderr
    assert len(decode(name)[0]) == 12
    Path(name).write_text("whole")
    assert f"its frames are in {beside}" in run_python(program).stderr
    assert (Path(name).read_text(), len(decode(beside)[0])) == ("whole", 12)
    assert files() == [beside, name]


def test_a_with_block_that_fails_keeps_its_frames():
    run_python("with VideoWriter('f.mp4') as v:\n v.writeVideo([np.eye(9), np.eye(9)]); 1 / 0")
    assert len(decode("f.mp4")[0]) == 2


@posix_only
def test_sigterm_during_a_save_leaves_no_draft():
    result = run_python(
        "def arrays():\n"
        "    yield from (np.eye(9) for _ in range(20))\n"
        "    signal.raise_signal(signal.SIGTERM)\n"
        "conway.Movie(arrays()).save('f.mp4', 'frames')"
    )
    assert (result.returncode, files()) == (-signal.SIGTERM, [])
