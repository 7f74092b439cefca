"""What the tests use from outside the package: stored samples, real files and programs."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import conway

ROOT = Path(__file__).parent.parent

STORED = ROOT / "tests" / "stored"
COLLECTION = ROOT.parent / "shared" / "patterns"

needs_collection = pytest.mark.skipif(not COLLECTION.is_dir(), reason="no collection of real files")


def program(name):
    """The path of Python, or of a command that pip installed with it."""
    return sys.executable if name == "python" else str(Path(sysconfig.get_path("scripts"), name))


def bgolly(source, target, generations=0, *flags):
    command = ["bgolly", "-q", "-q", "-m", str(generations), *flags, "-o", target, source]
    subprocess.run(command, check=True, capture_output=True)
    return conway.load(target)


needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
