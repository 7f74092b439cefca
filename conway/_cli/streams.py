"""Standard output, for bytes."""

import sys
from collections.abc import Iterable

from conway._errors import ConwayError


def write_standard_output(pieces: Iterable[bytes]) -> None:
    if sys.stdout is None:
        raise ConwayError("cannot write to standard output: it is closed")
    for piece in pieces:
        unwritten = memoryview(piece)
        while unwritten:  # A pipe that closes part-way takes some bytes and reports no error yet.
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
    sys.stdout.buffer.flush()
