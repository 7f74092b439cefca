"""Loading the two compilers, llvmlite and numba. That is slow, and on some machines it fails."""

import platform
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from conway._errors import ConwayError, note

_MODULES = {
    "llvmlite": "conway._world.engines.compiled.circuits",
    "numba": "conway._world.engines.hashlife.store",
}
"""For each compiler, a module of ours whose import loads it."""
_LOADING = threading.Lock()


@cache
def is_available(compiler: str) -> bool:
    """Load "llvmlite" or "numba", and say whether that worked. A note says so if it did not."""
    if problem := _load(compiler):
        note(f"{compiler} will not load ({problem}), so large runs are slower")
    return not problem


def require_numba() -> None:
    """Load numba, for work that numpy cannot do instead."""
    if problem := _load("numba"):
        advice = "try `pip install --force-reinstall numba llvmlite`"
        if sys.platform == "win32":
            advice = f"install the Microsoft Visual C++ Redistributable, or else {advice}"
        elif sys.platform == "darwin" and platform.machine() == "x86_64":
            advice = f"on an Intel Mac use Python 3.13 or older, or else {advice}"
        raise ConwayError(
            "so long a run, or so large a pattern, needs the library numba, "
            f"which will not load ({problem}); {advice}"
        )


@cache
def _load(compiler: str) -> str | None:
    """Import the compiler. If that fails, give the first line of the reason."""
    with _LOADING, _ctrl_c_put_off():
        try:
            import_module(_MODULES[compiler])
        except (ImportError, OSError) as error:
            return str(error).strip().partition("\n")[0] or type(error).__name__
    return None


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Make a Ctrl-C wait for the end of the block. A half-imported numba stays broken for good."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield  # No KeyboardInterrupt can be raised here.
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)
