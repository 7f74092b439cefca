"""Streaming frames to ffmpeg.

We run it as our own child because imageio's writers ignore its exit status, rescale frames to a
multiple of 16, and let a file's name be taken for an option or a protocol.
"""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import IO, Any

import numpy as np

from conway._arrays import Pixels
from conway._errors import ConwayError
from conway._frame import Frame
from conway._output import yuv
from conway._output.formats import DEFAULT_QUALITY, VideoFormat

_BT709 = "yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
_ANOTHER_ENCODER = "the variable IMAGEIO_FFMPEG_EXE chooses which ffmpeg is used"
_APART: dict[str, Any] = {"process_group": 0}
"""Ctrl-C goes to a whole group of processes. ffmpeg must live on, to finish the frames so far."""
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

_RUNNING: set[subprocess.Popen[bytes]] = set()


def _let_go_of_pipes() -> None:
    """In a forked worker, give up the copies of the pipes to ffmpeg.

    ffmpeg ends only when every copy is closed, so a film would wait for the worker to end.
    """
    for pipe in (process.stdin for process in _RUNNING):
        if pipe and not pipe.closed:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), pipe.fileno(), inheritable=False)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go_of_pipes)


class Encoder:
    """A running ffmpeg, which is fed frames."""

    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes], format: VideoFormat):
        assert process.stdin is not None
        self._process, self._pipe, self._log, self._format = process, process.stdin, log, format
        self._palette: Pixels | None = None
        self._raw_parts = converter(format)

    def write(self, frame: Frame) -> None:
        if self._format.name == "GIF":
            frame = self._marked_if_recoloured(frame)
        try:
            for part in self._raw_parts(frame):
                self._pipe.write(part.data)
        except OSError:
            raise self._failure() from None

    def finish(self) -> None:
        try:
            self._pipe.close()
        except OSError:
            raise self._failure() from None
        if self._process.wait() != 0:
            raise self._failure()

    def _marked_if_recoloured(self, frame: Frame) -> Frame:
        """The frame, with its spare colour changed if its palette is not the last frame's.

        On a return to its first palette, ffmpeg skips every pixel whose index has stayed the same,
        though its colour has not. It writes the whole of a frame whose palette is new to it.
        """
        assert frame.palette is not None
        last, self._palette = self._palette, frame.palette
        if last is None or np.array_equal(last, frame.palette):
            return frame
        marked = frame.palette.copy()
        marked[255] ^= 1
        return frame._replace(palette=marked)

    def _failure(self) -> ConwayError:
        status = self._process.wait()
        self._log.seek(0)
        lines = self._log.read(4000).decode(errors="replace").strip().splitlines()
        cause = f"exit status {status}"
        if status < 0:
            cause = f"signal {-status}, {signal.strsignal(-status)}"
        return ConwayError(f"the encoder failed ({'; '.join([cause, *lines[:2]])})")


@contextmanager
def encoding(
    path: Path, format: VideoFormat, fps: Fraction, first: Frame, quality: int
) -> Iterator[Encoder]:
    """An encoder for frames like `first`. However the block ends, it leaves no process behind."""
    with tempfile.TemporaryFile() as log:
        process = _started(command(path, format, fps, first, quality), log)
        try:
            _RUNNING.add(process)
            yield Encoder(process, log, format)
        finally:
            _RUNNING.discard(process)
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin is not None
                process.stdin.close()


def encoded_size(format: VideoFormat, width: int, height: int) -> tuple[int, int]:
    return (yuv.padded_side(width), yuv.padded_side(height)) if format.space else (width, height)


def command(
    path: Path, format: VideoFormat, fps: Fraction, first: Frame, quality: int = DEFAULT_QUALITY
) -> list[str]:
    width, height = encoded_size(format, *first.size)
    conversion = ""
    if format.space:
        pixels, matrix = ("yuvj420p", "bt601") if format.space == yuv.JPEG else (_BT709, "bt709")
        if first.palette is None:
            scale = f"scale=out_color_matrix={matrix}:flags=area+accurate_rnd+full_chroma_inp"
            if matrix == "bt709":  # A newer ffmpeg takes the tags from the frames, not the options.
                scale += ",setparams=color_primaries=bt709:color_trc=bt709"
            pixels, conversion = "rgb24", f"-vf {scale} -pix_fmt {pixels}"
    else:
        pixels = "pal8" if format.name == "GIF" else "rgb24"
    assert format.arguments is not None
    source = f"-f rawvideo -pix_fmt {pixels} -s {width}x{height} -framerate {fps} -i pipe:0"
    target = format.arguments(quality, first)
    arguments = f"-v error -xerror -y {source} {conversion} {target}".split()
    return [ffmpeg(), *arguments, f"file:{path.absolute()}"]


def converter(format: VideoFormat) -> Callable[[Frame], list[Pixels]]:
    """What gives one frame after another as ffmpeg is told to expect it."""
    if format.space:
        return yuv.Converter(format.space)
    return _with_its_palette if format.name == "GIF" else lambda f: [np.ascontiguousarray(f.rgb())]


def _with_its_palette(frame: Frame) -> list[Pixels]:
    pixels, palette, *_ = frame
    assert palette is not None
    # pal8 has the palette after each frame, as opaque ARGB words.
    argb = palette.astype(np.uint32) @ np.array([2**16, 2**8, 1], np.uint32) | 0xFF000000
    return [np.ascontiguousarray(pixels), argb.view(np.uint8)]


def ffmpeg() -> str:
    import imageio_ffmpeg

    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError as error:
        raise ConwayError(f"the encoder is missing ({error}); {_ANOTHER_ENCODER}") from None


def _started(command: list[str], log: IO[bytes]) -> subprocess.Popen[bytes]:
    def start(pipesize: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, pipesize=pipesize, **_APART
        )

    try:
        # A roomy pipe lets us paint ahead while ffmpeg works, where the system allows one.
        with suppress(PermissionError):
            return start(2**20)
        return start(-1)
    except OSError as error:
        raise ConwayError(
            f"the encoder {command[0]} would not start: {error.strerror}; {_ANOTHER_ENCODER}"
        ) from None
