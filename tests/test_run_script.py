"""scripts/run, in a tiny project of its own. Nothing is downloaded."""

import ast
import os
import shutil
import signal
import subprocess
import sys
import types
import venv
from pathlib import Path

import pytest
from outside import ROOT

PROJECT = 'requires-python = ">=3.11"\ndev = [\n    "pytest",\n    "ruff>=0.5",\n]\n'
RUN = [sys.executable, "scripts/run"]


@pytest.fixture
def script(monkeypatch):
    """The script as a module. What it would install is listed in `installed` instead."""
    monkeypatch.delenv("PYTHON", raising=False)
    Path("scripts").mkdir()
    path = Path(shutil.copy(ROOT / "scripts" / "run", "scripts")).absolute()
    Path("pyproject.toml").write_text(PROJECT)
    module = types.ModuleType("run")
    module.__file__, module.installed = str(path), []
    exec(path.read_text(), vars(module))

    def step(command):
        if command[2] == "venv":
            venv.create(command[-1], clear=True, symlinks=os.name == "posix")
        elif command[2] == "pip":
            module.installed.append(" ".join(command[6:]).replace(module.ROOT + os.sep, "."))

    module.step, module.run = step, lambda command: 0
    return module


@pytest.mark.parametrize("tool", ["pytest -x", "python -m pytest", "lint-imports"])
def test_the_tools_are_installed_once_and_only_when_they_are_needed(script, tool):
    for command in "conway movie pytest", "python -m conway", "zad6 c in out":
        script.main(command.split())
    assert script.installed == ["--editable ."]
    for command in tool, "conway", tool:
        script.main(command.split())
    assert script.installed == ["--editable .", "pytest ruff>=0.5"]


def test_a_changed_project_is_set_up_again(script):
    script.main(["pytest"])
    Path("pyproject.toml").write_text(PROJECT.replace("0.5", "0.6"))
    script.main(["pytest"])
    assert script.installed[2:] == ["--editable .", "pytest ruff>=0.6"]


def test_a_half_finished_set_up_is_redone(script):
    step = script.step

    def interrupted(command):
        step(command)
        if "pip" in command:
            raise KeyboardInterrupt

    script.step = interrupted
    with pytest.raises(SystemExit, match="130"):
        script.main(["conway"])
    script.step = step
    script.main(["conway"])
    assert script.installed == ["--editable ."] * 2


def test_an_old_python_is_told_which_version_is_needed(script):
    ast.parse(Path("scripts/run").read_text(), feature_version=(3, 4))
    Path("pyproject.toml").write_text(PROJECT.replace("3.11", "3.100"))
    result = subprocess.run([*RUN, "conway"], capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert "needs Python 3.100 or later" in line
    assert "is Python {}.{}.".format(*sys.version_info) in line
    assert (result.returncode, Path(".venv").exists()) == (1, False)


def test_arguments_streams_and_the_status_pass_through(script):
    script.main(["conway"])
    code = "import sys; print(sys.prefix, input(), *sys.argv[1:], sep='\\n'); sys.exit(3)"
    words = ["two words", 'a"b', "$x *"]
    command = [*RUN, "python", "-c", code, *words]
    result = subprocess.run(command, input="typed", capture_output=True, encoding="utf-8")
    prefix, *rest = result.stdout.splitlines()
    assert Path(prefix).samefile(".venv")
    assert (result.returncode, rest, result.stderr) == (3, ["typed", *words], "")
    assert subprocess.run([*RUN, "no-such-command"], capture_output=True).returncode == 127


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_is_left_to_the_command(script):
    script.main(["conway"])
    code = "import time\ntry: print(flush=True); time.sleep(60)\nexcept KeyboardInterrupt: exit(7)"
    with subprocess.Popen([*RUN, "python", "-c", code], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
    assert process.returncode == 7
