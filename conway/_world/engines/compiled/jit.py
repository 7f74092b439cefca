"""How our loops are compiled: once, with a word to the user, and kept for the next run."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import intrinsic

from conway._errors import note

Function = TypeVar("Function", bound=Callable[..., Any])

# Counting references to arrays would cost several times the work itself. Without numba's runtime
# nothing is counted, and nothing can be allocated: all room comes from Python. The option is
# private to numba, so a test guards it.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_EDITION = zlib.crc32(
    b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].glob("*/*.py"))))
)


def compiled(function: Function) -> Function:
    """The function in machine code. That is cached beside us, or else in the user's own folder."""
    # numba would notice a change only in the function's own file, and not in those that it calls.
    function.__qualname__ += f"_{_EDITION:08x}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # There is nowhere at all to write.
        return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A small part of a compiled function."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def built_in(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a compiled function that is written in LLVM's terms: numba's `intrinsic`."""
    return cast(Callable[..., Any], intrinsic(function))


class _Announcer(event.Listener):
    def __init__(self) -> None:
        self._has_spoken = False

    def on_start(self, happening: Any) -> None:
        is_ours = happening.data["dispatcher"].py_func.__module__.startswith("conway.")
        if is_ours and not self._has_spoken:
            self._has_spoken = True
            note("compiling the fast engine; this takes some seconds, and is kept for next time")

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _Announcer())  # type: ignore[no-untyped-call]
