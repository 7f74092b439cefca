import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def record(tmp_path_factory, monkeypatch):
    """Writes a script and records it. Afterwards no process and no temporary file may remain."""
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.delenv("DISPLAY", raising=False)

    def run(code, options="", *, name="s.py", status=0, encoding="utf-8", meanwhile=None, typed=""):
        if code:
            Path(name).write_text(code, encoding)
        command = [sys.executable, "-P", "-m", "conway", "record", name, *shlex.split(options)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
            if meanwhile:
                meanwhile(process)
            stdout, stderr = process.communicate(typed, timeout=60)
        assert process.returncode == status, stderr
        assert not list(scratch.iterdir())
        assert not [each for each in Path().iterdir() if each.name.startswith(".")]
        for place in Path("/proc").glob("[0-9]*/cwd"):
            is_here = _target_of(place) == str(Path.cwd())
            assert not is_here or place.parent.name == str(os.getpid()), place
        return subprocess.CompletedProcess(command, status, stdout, stderr)

    return run


def _target_of(link):
    try:
        return str(link.readlink())
    except OSError:  # The process has ended, or is not ours.
        return None
