"""Ctrl-C and SIGTERM as an exception, so that everything cleans up on the way out."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Stopped(BaseException):
    """Its one argument is the signal's number."""


@contextmanager
def stoppable() -> Iterator[None]:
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
    """A hang-up stays ignored under `nohup`."""
    hang_up = getattr(signal, "SIGHUP", None)
    heeded = [hang_up] if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN else []
    return [signal.SIGINT, signal.SIGTERM, *heeded]


def _while_stopping(unraisable: "sys.UnraisableHookArgs") -> None:
    """Half-made objects may complain as they go, and a finaliser may swallow the stop itself."""
    if isinstance(unraisable.exc_value, Stopped):
        again = threading.Timer(0.05, signal.raise_signal, unraisable.exc_value.args)
        again.daemon = True
        again.start()
