"""`Clip`, frames that are ready to be drawn, and what can be done with any of them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from conway._frame import Frame
from conway._output.writer import Writer
from conway._progress import progress


class Clip(NamedTuple):
    """Frames of one size and rate."""

    fps: Fraction
    length: int
    frames: Callable[[], Iterator[Frame]]
    """Draws them all afresh, one at a time."""
    loops: bool = False
    last_generation: int = 0


def write_clip(clip: Clip, writer: Writer, *, quiet: bool) -> None:
    with progress("filming", clip.length, quiet=quiet) as tick:
        for frame in clip.frames():
            writer.write(frame)
            tick()
