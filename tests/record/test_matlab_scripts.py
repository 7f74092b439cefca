"""`conway record` with MATLAB files, in the real GNU Octave."""

import os
import shutil
import signal
import sys
from pathlib import Path

import numpy as np
import oracle
import pytest
from outside import ROOT
from pictures import centres, decode, is_blue

import conway

needs_octave = pytest.mark.skipif(
    not shutil.which("octave") or (sys.platform == "linux" and not shutil.which("xvfb-run")),
    reason="GNU Octave or xvfb is not installed",
)
SHOW = "image(repmat(uint8(k), [2, 2, 3]))"
LOOP = f"for k = [0 50 100]\n {SHOW}; drawnow; pause(99);\nend\n"


def greys(name):
    return [int(np.median(frame[150:250, 150:250])) for frame in decode(name)[0]]


@needs_octave
def test_the_labs_script_shows_the_cells_of_the_labs_command(record):
    record(None, "-n 12 -o f.apng", name=str(ROOT / "scripts" / "lab" / "conway.m"))
    board = conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
    frames = [np.where(frame < 200, 0, frame) for frame in decode("f.apng")[0]]  # The box is pale.
    seen = [oracle.from_array(is_blue(centres(frame, 50, 50))) for frame in frames]
    assert seen == oracle.run(oracle.cells_of(board), 12, size=(50, 50))


@needs_octave
def test_an_old_script_with_a_polish_name_and_functions_at_its_end(record):
    code = f"""clear all; close all; opengl software % \u017c\u00f3\u0142w
figure('DoubleBuffer', 'on'); set(gcf, 'Renderer', 'zbuffer'); plot(1, 'EraseMode', 'none');
disp(['\u0142\u00f3d\u017a ', input('', 's')]);
for k = [0 50 100]
  show(k); pause; close all;
  figure('Position', [0, 0, 300 + k, 300]);
end
function show(k)
  {SHOW};
end"""
    name = "\u017c\u00f3\u0142w's 1.m"
    result = record(code, "-o f.apng", name=name, encoding="cp1250", typed="hi\n")
    assert (result.stdout.splitlines()[0], result.stderr) == ("\u0142\u00f3d\u017a hi", "")
    assert greys("f.apng") == [0, 50, 100]


@needs_octave
def test_a_function_that_saves_its_own_films(record):
    code = f"""function films(name)
v = VideoWriter(name, 'MPEG-4'); v.FrameRate = 7; open(v);
for k = [0 50 100]
  {SHOW}; F(k / 50 + 1) = getframe; writeVideo(v, F(end));
  [X, map] = rgb2ind(frame2im(F(end)), 16);
  imwrite(X, map, 'own.gif', 'WriteMode', {{'overwrite', 'append'}}{{1 + (k > 0)}});
end
close(v); movie2avi(F, 'old.avi', 'compression', 'None');"""
    record(code, '-- "it\'s"', name="my films.m")
    assert sorted(os.listdir()) == ["it's.mp4", "my films.m", "old.avi", "own.gif"]  # noqa: PTH208
    for name in "it's.mp4", "old.avi", "own.gif":
        assert greys(name) == pytest.approx([0, 50, 100], abs=2)
    assert (decode("it's.mp4")[1], decode("old.avi")[1]) == (7, 15)


@needs_octave
@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("h = image(1); h.CData = 2;", "s.m, line 4: .*write set(h, 'CData', 2)"),
        ("f();\nfunction f()\n  ones(2)(3, 3)\nend", "s.m, line 6: .*out of bound"),
        ("waitforbuttonpress;", "waits for a click or a key"),
        ("kill(getpid(), 9); while true; end", "s.m .*ended"),
    ],
)
def test_the_frames_before_a_failure_are_kept(record, ending, words):
    result = record(LOOP + ending, "-o f.apng", name="s.m", status=1)
    assert all(part in result.stderr for part in words.split(".*"))
    assert greys("f.apng") == [0, 50, 100]


@needs_octave
def test_exit_keeps_a_video_that_was_not_closed(record):
    record("v = VideoWriter('v.avi'); open(v); writeVideo(v, eye(50)); exit", name="s.m")
    assert np.abs(decode("v.avi")[0][0][..., 0] / 255 - np.eye(50)).max() < 0.2


@needs_octave
@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c(record):
    def stop(process):
        process.stdout.readline()
        process.send_signal(signal.SIGINT)

    code = LOOP + "disp('now'); fflush(stdout); while true; end"
    record(code, "-o f.apng", name="s.m", status=130, meanwhile=stop)
    assert (greys("f.apng"), sorted(os.listdir())) == ([0, 50, 100], ["f.apng", "s.m"])  # noqa: PTH208


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have places besides the PATH")
def test_without_octave(record, monkeypatch):
    monkeypatch.setenv("PATH", str(Path.cwd()))
    assert "apt install octave" in record("x = 1", name="s.m", status=1).stderr
