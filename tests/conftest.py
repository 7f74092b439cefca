import os
import re
import shlex
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from conway._world.engines import steppers
from conway._world.engines.byte_grid import ByteGrid
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane

# matplotlib reads this when it is imported, which is before any fixture runs.
os.environ["MPLBACKEND"] = "agg"

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=100, **_COMMON)
settings.register_profile("long", max_examples=20_000, **_COMMON)
settings.load_profile(os.environ.get("FUZZ", "quick"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")


@pytest.fixture(autouse=True)
def _leaving_no_figure_open():
    """A figure that one test leaves open would be the current figure of the next."""
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(autouse=True)
def _as_in_a_new_process(monkeypatch):
    """So that which engine a test gets does not depend on the tests before it."""
    monkeypatch.setattr(steppers._ALL_RULES, "seconds", 0.0)
    steppers._ledger_of.cache_clear()


@pytest.fixture
def cli():
    """Runs the real command. A failure must be one line, with the expected status."""

    def run(arguments, *, status=0, **options):
        words = shlex.split(arguments) if isinstance(arguments, str) else map(str, arguments)
        command = [sys.executable, "-m", "conway", *words]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        result.stderr = re.sub("note: compiling .*\n", "", result.stderr)
        assert result.returncode == status, result.stderr
        if status not in (0, 3):  # 3 is the answer of `check` for a wrong run.
            assert result.stderr.startswith("error: ")
            assert result.stderr.count("\n") == 1, result.stderr
        return result

    return run


@pytest.fixture
def steps(monkeypatch):
    """A list that gets the number of generations of every call to an engine."""
    counted = []

    def counting(advance):
        return lambda cells, rule, n, *rest: counted.append(n) or advance(cells, rule, n, *rest)

    for engine in Grid, Plane, ByteGrid:
        monkeypatch.setattr(engine, "advance", counting(engine.advance))
    return counted
