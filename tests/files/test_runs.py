"""A whole run in one file."""

import gzip
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

import conway
from conway._files.runs import load_run

RUN = np.arange(24.0).reshape(4, 2, 3) / 4 - 1
RUN[1, 0, 2] = np.nan
STACK = np.moveaxis(RUN, 0, 2)


def steps_in(source):
    run = load_run(source)
    return np.moveaxis(run.steps, run.time_axis or 0, 0)


def pipe_in(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")
def test_files_that_octave_wrote():
    script = """
        for k = 1:4, H(:,:,k) = ([0 1 2; 3 4 5] + 6 * (k - 1)) / 4 - 1; end
        H(1,3,2) = NA; L = H > 0; I = int8(4 * H); S = single(H); n = 4;
        save -v7 v7.mat; save -v6 v6.mat; save text.mat; save -z packed.mat;
    """
    subprocess.run(["octave", "-qf", "--eval", script], check=True, capture_output=True)
    Path("windows.mat").write_bytes(Path("text.mat").read_bytes().replace(b"\n", b"\r\n"))
    for file in "v7.mat", "v6.mat", "text.mat", "packed.mat", "windows.mat":
        for name, values in {"H": RUN, "S": RUN, "L": RUN > 0, "I": np.nan_to_num(4 * RUN)}.items():
            np.testing.assert_array_equal(steps_in(f"{file}#{name}"), values)
        with pytest.raises(conway.ConwayError, match=f"'H', 'I', 'L', 'S'.*{file}#H"):
            load_run(file)


@pytest.mark.parametrize("file", ["run.npy", "run.mat"])
def test_a_run_opens_plain_packed_or_piped_and_load_names_the_command(file, monkeypatch):
    np.save("run.npy", RUN)
    savemat("run.mat", {"H": STACK, "n": 4, "population": [5, 7, 2]})
    Path("run.gz").write_bytes(gzip.compress(Path(file).read_bytes()))
    pipe_in(monkeypatch, Path("run.gz").read_bytes())
    for source in file, "run.gz", "-":
        np.testing.assert_array_equal(steps_in(source), RUN)
    with pytest.raises(conway.ConwayError, match=r"3-D.*conway movie"):
        conway.load(file)


def test_a_workspace_gives_its_run_to_a_film_and_its_board_to_load(caplog):
    savemat("run.mat", {"A": np.eye(3), "H": STACK, "n": 4})
    assert load_run("run.mat#A") is None
    assert conway.load("run.mat").population == 3
    assert caplog.text.count("`conway movie run.mat` films the run") == 1
    np.testing.assert_array_equal(steps_in("run.mat"), RUN)
    savemat("run.mat", {"A": np.eye(3), "B": np.eye(3), "H": STACK})
    np.testing.assert_array_equal(steps_in("run.mat"), RUN)


def test_what_is_no_run_can_still_be_read_from_a_pipe(monkeypatch):
    for file in "g.rle", "g.rle.gz", "g.mat", "g.npy":
        conway.save(conway.load("glider"), file)
        pipe_in(monkeypatch, Path(file).read_bytes())
        assert load_run(file) is load_run("-") is None
        assert conway.load("-").population == 5
    assert load_run("glider") is load_run("3o!") is load_run("missing.mat") is None


@pytest.mark.skipif(os.name != "posix", reason="pipes have no names here")
def test_a_pipe_with_a_name_is_read_once():
    reading, writing = os.pipe()
    os.write(writing, b"3o!")
    os.close(writing)
    assert load_run(f"/dev/fd/{reading}") is None
    assert conway.load(f"/dev/fd/{reading}").population == 3
    os.close(reading)


def test_a_run_may_be_larger_than_a_pattern():
    stack = np.zeros((200, 200, 300), order="F")
    stack[1, 2, 299] = 0.5
    savemat("run.mat", {"H": stack}, do_compression=True)
    run = steps_in("run.mat")
    assert (run.shape, run[299, 1, 2]) == ((300, 200, 200), 0.5)


def test_a_run_that_is_cut_short_is_refused():
    np.save("run.npy", RUN)
    savemat("run.mat", {"H": STACK})
    Path("run.txt").write_text("# name: H\n# type: matrix\n# ndims: 3\n 1 2 2\n" + " 0.25\n" * 4)
    for file in map(Path, ["run.npy", "run.mat", "run.txt"]):
        file.write_bytes(file.read_bytes()[:-8])
        with pytest.raises(conway.ConwayError, match="damaged"):
            load_run(str(file))
