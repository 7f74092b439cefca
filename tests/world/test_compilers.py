"""Things that go wrong with numba and llvmlite."""

import runpy
from pathlib import Path

import pytest
from numba.core.caching import IndexDataCacheFile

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
