"""Things that go wrong around the real command."""

import gzip
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pictures import decode

CONWAY = [sys.executable, "-m", "conway"]


def limited(kind, most):
    resource = pytest.importorskip("resource", reason="it needs POSIX limits on a process")
    return lambda: resource.setrlimit(getattr(resource, kind), (most, most))


def needs_posix(what):
    return pytest.mark.skipif(os.name != "posix", reason=f"it needs {what}")


def contents():
    return {path.name: path.is_dir() or path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("name", ["f.mp4", "f.avi", "f.webm", "f.gif", "f.apng", "f.png", "f"])
def test_a_full_disk(cli, name):
    if name != "f":
        Path(name).write_text("old")
    before, small_disk = contents(), limited("RLIMIT_FSIZE", 3000)
    result = cli(f"movie --random -n 30 -o {name}", status=1, preexec_fn=small_disk)
    assert f"cannot write {name}:" in result.stderr
    assert contents() == before


@pytest.mark.parametrize("command", ["convert gun f.csv", "p f.csv f.csv", "plot gun -o f.csv"])
def test_a_full_disk_for_other_files(cli, command):
    Path("f.csv").write_bytes(bytes(400))
    cli(command, status=1, preexec_fn=limited("RLIMIT_FSIZE", 100))
    assert contents() == {"f.csv": bytes(400)}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the encoder in /proc")
@pytest.mark.parametrize(
    ("victim", "name", "status", "message"),
    [
        ("encoder", "SIGKILL", 1, "encoder failed"),
        ("encoder", "SIGTERM", 1, "encoder failed"),
        ("group", "SIGINT", 130, "interrupted"),
        ("command", "SIGTERM", 143, "terminated"),
    ],
)
def test_a_signal_in_mid_film(victim, name, status, message):
    number = getattr(signal, name)
    Path("f.avi").write_text("old")
    command = [*CONWAY, "movie", "--random", "-n", "3000", "-o", "f.avi", "-o", "frames"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as process:
        while not any(draft.is_file() and draft.stat().st_size for draft in Path().glob(".*")):
            assert process.poll() is None
            time.sleep(0.02)
        encoder = int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())
        os.kill({"encoder": encoder, "group": -process.pid, "command": process.pid}[victim], number)
        (line,) = process.stderr.readlines()
    assert (process.returncode, message in line) == (status, True)
    assert contents() == {"f.avi": b"old"}
    assert not Path(f"/proc/{encoder}").exists()


SIGNAL_IN_A_FINALISER = """
import signal
from conway._cli import main
from conway._output.encoder import Encoder

class Litter:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

write = Encoder.write
litter = [Litter()]
Encoder.write = lambda *arguments: litter.clear() or write(*arguments)
main.conway()
"""


def test_a_signal_that_lands_in_a_finaliser_still_stops_the_film():
    arguments = ["movie", "--random", "-n", "9000", "-o", "f.gif"]
    command = [sys.executable, "-c", SIGNAL_IN_A_FINALISER, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr, contents()) == (143, "error: terminated\n", {})


@needs_posix("a pseudo-terminal")
def test_progress_shows_on_a_terminal_even_if_it_has_no_size():
    screen, terminal = os.openpty()
    command = [*CONWAY, "movie", "--random", "-n", "100000", "-o", "f.gif"]
    with subprocess.Popen(command, stderr=terminal) as process:
        ready, _, _ = select.select([screen], [], [], 60)
        shown = os.read(screen, 1000) if ready else b""
        process.terminate()
    os.close(screen)
    os.close(terminal)
    assert b"filming" in shown


def test_an_encoder_that_cannot_start(cli, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "no-such-program")
    assert "would not start" in cli("movie glider -o f.mp4", status=1).stderr
    assert not contents()


@pytest.mark.parametrize("arguments", ["list", "info glider", "convert gun -", "--help"])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*CONWAY, *arguments.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_full_disk_for_a_pdf(cli):
    cli("plot gun -n 9 -o f.pdf")
    before = contents()
    cli("plot gun -n 9 -o f.pdf", status=1, preexec_fn=limited("RLIMIT_FSIZE", 2000))
    assert contents() == before


@pytest.mark.parametrize("command", ["plot - -o in.csv", "movie - -o in.gif"])
def test_standard_input_is_not_overwritten(cli, command):
    file = Path(command.split()[-1])
    file.write_text("1,1,1\n")
    with file.open() as redirected:
        assert "input pattern" in cli(command, status=1, stdin=redirected).stderr
    assert file.read_text() == "1,1,1\n"


SIGNAL_AS_NUMPY_LOADS = """
import runpy, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
runpy.run_module("conway", run_name="__main__")
"""


def test_ctrl_c_during_start_up():
    command = [sys.executable, "-c", SIGNAL_AS_NUMPY_LOADS, "list"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "error: interrupted\n")


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("missing/f.mp4", "missing does not exist"),
        ("folder.mp4", "it is a folder"),
        ("full", "not empty"),
        ("pattern.gif", "input pattern"),
        pytest.param("link.gif", "input pattern", marks=needs_posix("a symbolic link")),
        ("good.mp4", "twice"),
    ],
)
def test_a_target_that_will_not_do(cli, output, message):
    Path("folder.mp4").mkdir()
    Path("full/inner").mkdir(parents=True)
    Path("pattern.gif").write_text("3o!")
    if output == "link.gif":
        Path("link.gif").symlink_to("pattern.gif")
    before = contents()
    assert message in cli(f"movie pattern.gif -o good.mp4 -o {output}", status=1).stderr
    assert contents() == before


@needs_posix("a folder's modes")
def test_an_unwritable_folder(cli):
    Path("locked").mkdir(0o555)
    # Modes do not bind root, but nobody can make a file in /proc.
    folder = "/proc" if os.geteuid() == 0 else "locked"
    assert f"cannot write {folder}/f.mp4" in cli(f"movie gun -o {folder}/f.mp4", status=1).stderr


@needs_posix("modes, and colons in names")
def test_awkward_names_and_usual_permissions(cli):
    names = ["mój film.MP4", "-x.avi", "12:30.webm", "50%d.gif", "a%d.PNG", "x" * 250 + ".apng"]
    Path("-żółw: 1.rle").write_text("3o!")
    outputs = [word for name in [*names, "f%d"] for word in ("-o", name)]
    cli(["movie", "-n", "2", *outputs, "--", "-żółw: 1.rle"], umask=0o027)
    assert {Path(name).stat().st_mode & 0o777 for name in [*names, "f%d/000001.png"]} == {0o640}
    assert Path("f%d").stat().st_mode & 0o777 == 0o750
    assert [len(decode(name)[0]) for name in names[:4]] == [2] * 4


@needs_posix("a symbolic link")
def test_a_link_is_written_through(cli):
    Path("link.rle").symlink_to("real.rle")
    cli("convert blinker link.rle")
    assert Path("real.rle").read_text().endswith("3o!\n")


FULL_TREE = "[M2]\n" + "********$" * 8 + "".join(f"\n{n + 3}" + f" {n}" * 4 for n in range(1, 38))


@pytest.mark.parametrize(
    ("arguments", "data", "limit"),
    [
        ("info in", lambda: b"99999999999o!", "population limit"),
        ("info in", lambda: b"9999999o$" * 10_000, "population limit"),
        ("info in", lambda: b"bo " * 22_000_000 + b"!", "population limit"),
        ("info in", lambda: b"OOOOOO\n" * 2_000_000, "population limit"),
        ("info in", lambda: b"9999999999999999999bo!", "position limit"),
        ("info in", lambda: gzip.compress(bytes(2**24)) * 300, "file size limit"),
        ("info in", lambda: b"0\n" * 30_000_000, "2,000,000 lines"),
        ("convert in out.rle", FULL_TREE.encode, "population limit"),
        ("info in", lambda: b"x = 1, y = 1, rule = B3/S23:T999999,999999\no!", "board size limit"),
        ("info glider --board 10000000", bytes, "board size limit"),
        ("c in out", lambda: b"*" * 500_000, "board size limit"),
        ("convert in out.csv", lambda: b"o9999999$9999999bo!", "size limit"),
        ("movie glider --cell 9999 -o f.mp4", bytes, "frame size limit"),
        ("movie glider -n 99999999999 -o f.mp4", bytes, "length limit"),
        (
            "convert in out.rle --rule B12345678/S012345678 --start 200",
            lambda: (b"o199b" * 20 + b"200$") * 20 + b"!",
            "population limit",
        ),
    ],
)
def test_limits_hold_within_two_gigabytes(cli, arguments, data, limit):
    Path("in").write_bytes(data())
    capped = limited("RLIMIT_AS", 2 * 10**9) if sys.platform == "linux" else None
    assert limit in cli(arguments, status=1, preexec_fn=capped).stderr
    assert list(contents()) == ["in"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full, which is always full")
@pytest.mark.parametrize("arguments", ["info glider", "convert gun -", "--help"])
def test_a_full_standard_output(arguments):
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*CONWAY, *arguments.split()], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1
    assert result.stderr == b"error: cannot write to standard output: No space left on device\n"


@pytest.mark.parametrize("error", ["OSError(5, 'odd fault')", "BrokenPipeError(32, 'odd fault')"])
def test_another_error_of_the_system_is_not_blamed_on_standard_output(error):
    program = f"""
from conway._cli import info, main
def fail(*_): raise {error}
info.find_fate = fail
main.conway()
"""
    command = [sys.executable, "-c", program, "info", "glider"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("error: the system reports: [Errno")
    assert result.stderr.endswith("odd fault\n")
