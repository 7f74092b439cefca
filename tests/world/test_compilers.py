"""Things that go wrong with numba and llvmlite."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core.caching import IndexDataCacheFile

from conway import ConwayError
from conway._world.engines import compilers

DOUBLING = """
from conway._world.engines.compiled.jit import compiled

@compiled
def double(number):
    return 2 * number
"""


def doubling_comes_from_the_cache():
    """Load the function afresh, as a new process would, and check its answer."""
    if not Path("doubling.py").exists():
        Path("doubling.py").write_text(DOUBLING)
    double = runpy.run_path(str(Path("doubling.py").absolute()), run_name=__name__)["double"]
    assert double(21) == 42
    return bool(double.stats.cache_hits)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_cache_is_compiled_again_and_mended(suffix, share):
    assert not doubling_comes_from_the_cache()
    (file,) = Path("__pycache__").glob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert not doubling_comes_from_the_cache()
    assert doubling_comes_from_the_cache()


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full_disk)
    assert not doubling_comes_from_the_cache()
    assert not doubling_comes_from_the_cache()


def output_of(program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


CTRL_C_IN_AN_IMPORT = """
import signal, sys, conway

def interrupt(event, arguments):
    if event == "import" and arguments[0] in waiting:
        waiting.clear()
        signal.raise_signal(signal.SIGINT)

waiting = [sys.argv[1]]
sys.addaudithook(interrupt)
try:
    conway.load("acorn").step(10**7)
except KeyboardInterrupt:
    print(conway.load("acorn").step(10**7).population)
"""


@pytest.mark.parametrize("module", ["numba.core.typing", "numba.np.arraymath"])
def test_ctrl_c_while_numba_loads_leaves_later_jumps_working(module):
    assert output_of(CTRL_C_IN_AN_IMPORT, module) == ["633"]


WITHOUT_LLVMLITE = """
import sys, conway

def refuse(event, arguments):
    if event == "import" and arguments[0].startswith("llvmlite.binding"):
        raise OSError("Could not load llvmlite.dll")

sys.addaudithook(refuse)
board = conway.Board.empty(900, 900).place(conway.load("rPentomino"), at="center")
print(board.step(1103).population)
print(conway.load("acorn").step(31_000).population)
print(conway.load("glider").step(10**9).bounds.top)
try:
    conway.load("acorn").step(10**12)
except conway.ConwayError as error:
    print(error)
"""


def test_numpy_steps_if_llvmlite_will_not_load():
    *answers, error = output_of(WITHOUT_LLVMLITE)
    assert answers == ["116", "633", str(10**9 // 4)]
    assert "needs the library numba, which will not load (Could not load llvmlite.dll)" in error


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("win32", r"Visual C\+\+"), ("darwin", "Intel Mac"), ("linux", "; try `pip")],
)
def test_the_advice_suits_the_system(platform, advice, monkeypatch):
    monkeypatch.setattr(compilers, "_load", lambda _: "no DLL")
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    with pytest.raises(ConwayError, match=advice):
        compilers.require_numba()
