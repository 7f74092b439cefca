"""Compiling our loops with numba, and keeping the machine code on disk for the next run."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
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


class _OptionalCache(FunctionCache):
    """numba's cache, except that a damaged file or a full disk only means compiling again.

    numba has no option for this, so we replace its private `_cache`, and a test guards that.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # A damaged pickle can raise an error of any kind.
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # Saving reads the index first, which may still be damaged.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def compiled(function: Function) -> Function:
    """The function in machine code. That is cached beside us, or else in the user's own folder."""
    # numba would notice a change only in the function's own file, and not in those that it calls.
    function.__qualname__ += f"_{_EDITION:08x}"
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # There is no folder at all to write to.
        dispatcher._cache = _OptionalCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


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

# numba leaves half of its imports until the first call. Make them now, while Ctrl-C is put off.
with global_compiler_lock:
    cpu_target.target_context.refresh()
