"""Adding the user's own music or narration to a finished video."""

import os
import subprocess
from fractions import Fraction
from pathlib import Path

from conway._atomic import StrPath, path_text
from conway._errors import ConwayError
from conway._output.encoder import ffmpeg
from conway._output.formats import VideoFormat

_FADE_SECONDS = 1.5
_SAMPLES_A_SECOND = 1000
"""This is enough to measure the length of a sound."""


def sound_file(value: StrPath) -> Path:
    """The path of a sound, once ffmpeg has shown that it can read it."""
    name = path_text(value)
    if not os.path.isfile(name):  # noqa: PTH113 - it raises nothing for an impossible name
        raise ConwayError(f"{name}: no such sound file")
    if not _length_of(path := Path(name).absolute(), 1):
        raise ConwayError(f"{name} holds no sound that can be read; try an .mp3 or a .wav file")
    return path


def add_sound(video: Path, format: VideoFormat, seconds: Fraction, sound: Path) -> None:
    """Give the video that sound. A longer one fades out, and silence follows a shorter one."""
    assert format.with_sound is not None
    length, fade = float(seconds), min(_FADE_SECONDS, float(seconds) / 3)
    is_longer = _length_of(sound, length + 1) > length + 0.05
    filters = [f"afade=t=out:st={length - fade:f}:d={fade:f}"] * is_longer
    filters += ["apad", f"atrim=end={length:f}"]
    silent = video.with_name(f"{video.name}.silent")
    video.replace(silent)
    try:
        streams = ["-map", "0:v", "-map", "1:a:0", "-map_chapters", "-1", "-c:v", "copy"]
        target = [*streams, "-af", ",".join(filters), "-ac", "2", *format.with_sound.split()]
        result = _run([*_input(silent), *_input(sound), *target, f"file:{video.absolute()}"])
    finally:
        silent.unlink()
    if result.returncode:
        cause = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ConwayError(f"the sound could not be added ({cause})")


def _length_of(sound: Path, most: float) -> float:
    """How many seconds of it can be played, up to `most`."""
    plain = ["-ac", "1", "-ar", str(_SAMPLES_A_SECOND), "-f", "u8", "-"]
    result = _run([*_input(sound), "-map", "0:a:0", "-t", f"{most:f}", *plain])
    return len(result.stdout) / _SAMPLES_A_SECOND


def _input(file: Path) -> list[str]:
    """A name is never taken for an option or an address, and a playlist cannot fetch anything."""
    return ["-protocol_whitelist", "file", "-i", f"file:{file.absolute()}"]


def _run(arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
    command = [ffmpeg(), "-nostdin", "-v", "error", "-y", *arguments]
    return subprocess.run(command, capture_output=True, check=False)
