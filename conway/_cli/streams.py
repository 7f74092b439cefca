"""Standard output: writing bytes to it, and telling its errors from all others."""

import io
import sys
from collections.abc import Callable, Iterable
from functools import partial

from conway._errors import ConwayError


class StandardOutputError(OSError):
    """Writing to standard output has failed."""


def prepare_standard_output() -> None:
    """Make every failed write raise `StandardOutputError`, also one that click makes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name need not suit the terminal.
        for name in "write", "flush":
            setattr(sys.stdout.buffer, name, partial(_call, getattr(sys.stdout.buffer, name)))


def _call(method: Callable[..., object], *arguments: object) -> object:
    try:
        return method(*arguments)
    except OSError as error:
        raise StandardOutputError(error.errno, error.strerror) from None


def write_standard_output(pieces: Iterable[bytes]) -> None:
    if sys.stdout is None:
        raise ConwayError("cannot write to standard output: it is closed")
    for piece in pieces:
        unwritten = memoryview(piece)
        while unwritten:  # A pipe that closes part-way takes some bytes and reports no error yet.
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
    sys.stdout.buffer.flush()
