"""The time that ffmpeg alone takes for a film. No film can be made faster than that."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from conway._draw.render import frames
from conway._output.encoder import command, converter
from conway._output.formats import VIDEO_FORMATS
from conway._public.playable import Playable, plan_of


def encoder_alone(film: Playable) -> Callable[[], None]:
    """A job that only encodes the film's frames, to limit.mp4. The frames are drawn now."""
    plan, mp4 = plan_of(film), VIDEO_FORMATS[".mp4"]
    ready = [b"".join(map(bytes, parts)) for parts in map(converter(mp4), frames(plan))]
    encoder = command(Path("limit.mp4"), mp4, plan.fps, next(frames(plan)))

    def encode() -> None:
        with subprocess.Popen(encoder, stdin=subprocess.PIPE, pipesize=2**20) as process:
            assert process.stdin is not None
            process.stdin.writelines(ready)

    return encode
