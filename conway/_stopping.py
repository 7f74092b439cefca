"""Being stopped by Ctrl-C or SIGTERM without leaving drafts or half frames behind."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_open_blocks: list[object] = []
_is_terminated = False


@contextmanager
def cleaning_up_on_sigterm() -> Iterator[None]:
    """Within the block, SIGTERM first lets `finally` blocks run, and only then ends the program.

    A program that has its own handler for the signal keeps that one. Blocks may overlap.
    """
    if _is_main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _unwind)
    _open_blocks.append(block := object())
    try:
        yield
    finally:
        _open_blocks.remove(block)
        if not _open_blocks and _is_main_thread():
            _restore_sigterm()
            if _is_terminated:
                signal.raise_signal(signal.SIGTERM)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until the block ends. A second signal is obeyed at once."""
    numbers = (signal.SIGINT, signal.SIGTERM) if _is_main_thread() else ()
    handlers: dict[int, Any] = {n: h for n in numbers if callable(h := signal.getsignal(n))}
    received: list[int] = []

    def put_off(number: int, frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            handlers[number](number, frame)

    try:
        for number in handlers:
            signal.signal(number, put_off)
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if len(received) == 1:
            handlers[received[0]](received[0], None)


def _unwind(number: int, _: object) -> None:
    global _is_terminated
    _is_terminated = True
    raise SystemExit(128 + number)


def _restore_sigterm() -> None:
    if signal.getsignal(signal.SIGTERM) is _unwind:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _is_main_thread() -> bool:
    """Python lets only this thread set the handler of a signal."""
    return threading.current_thread() is threading.main_thread()


if sys.platform != "win32":  # A forked worker owns no draft, and its pool ends it with SIGTERM.
    os.register_at_fork(after_in_child=_restore_sigterm)
