"""The time that ffmpeg alone takes for a film. No film can be made faster than that."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from conway._draw.render import frames
from conway._output.encoder import command, converter
from conway._output.formats import VIDEO_FORMATS
from conway._public.playable import Playable, plan_of


def encoder_alone(film: Playable) -> Callable[[], None]:
    """A job that only encodes the film's frames, to limit.mp4. They are drawn now, into a file."""
    plan, mp4, raw = plan_of(film), VIDEO_FORMATS[".mp4"], Path("frames.raw")
    with raw.open("wb") as file:
        for parts in map(converter(mp4), frames(plan)):
            file.writelines(part.data for part in parts)
    encoder = command(Path("limit.mp4"), mp4, plan.fps, next(frames(plan)))

    def encode() -> None:
        with raw.open("rb") as file:
            subprocess.run(encoder, stdin=file, check=True)

    return encode
