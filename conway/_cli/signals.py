"""Ctrl-C and SIGTERM as an exception, so that everything cleans up on the way out."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Stopped(BaseException):
    """The user or the system has asked us to stop. Its one argument is the signal's number."""


def ending(number: int) -> tuple[str, int]:
    """The message and the exit status with which that signal ends the program."""
    return "interrupted" if number == signal.SIGINT else "terminated", 128 + number


def exit_on_signal() -> None:
    """Make a signal end the program at once. This is for start-up, with nothing yet to clean."""

    def leave(number: int, _: object) -> None:
        message, status = ending(number)
        with suppress(OSError):
            os.write(2, f"error: {message}\n".encode())
        os._exit(status)  # A library that is being imported could swallow an exception.

    for number in _stopping_signals():
        signal.signal(number, leave)


@contextmanager
def stoppable() -> Iterator[None]:
    """Within the block, a signal raises `Stopped`."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if not isinstance(sys.exception(), Stopped):  # A second Ctrl-C must not cut cleaning short.
            received.append(number)
            sys.unraisablehook = _while_stopping
            raise Stopped(number)

    for number in _stopping_signals():
        signal.signal(number, stop)
    try:
        yield
    except Exception:
        if received:  # A library that was cut off may raise an error of its own in tidying up.
            raise Stopped(received[0]) from None
        raise


def _stopping_signals() -> list[signal.Signals]:
    """The signals that ask a program to stop. A hang-up stays ignored under `nohup`."""
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]


def _while_stopping(unraisable: "sys.UnraisableHookArgs") -> None:
    """Hush half-made objects as they go, and send the signal again if a finaliser swallowed it."""
    if isinstance(unraisable.exc_value, Stopped):
        again = threading.Timer(0.05, signal.raise_signal, unraisable.exc_value.args)
        again.daemon = True
        again.start()
