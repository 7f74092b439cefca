"""Where a `Writer` sends its frames: to a video, a folder of pictures or a contact sheet."""

from abc import ABC, abstractmethod
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from conway._arrays import Pixels
from conway._frame import Frame
from conway._output import sheet
from conway._output.encoder import Encoder, encoded_size, encoding
from conway._output.formats import DEFAULT_QUALITY, VideoFormat
from conway._output.palettes import simplified
from conway._output.stills import write_png


class Written(NamedTuple):
    """What became of one target."""

    name: str
    frames: int
    seconds: Fraction | None
    """`None` for a contact sheet."""
    size: tuple[int, int]
    bytes: int


class Sink(ABC):
    """Writes frames to one draft."""

    @abstractmethod
    def write(self, frame: Frame) -> None: ...

    @abstractmethod
    def finish(self, name: str) -> Written:
        """Complete the draft, which is to be known by that name."""

    def release(self) -> None:  # noqa: B027 - most hold nothing
        """Let go of whatever it holds, finished or not."""


class VideoSink(Sink):
    def __init__(
        self, draft: Path, format: VideoFormat, fps: Fraction, quality: int | None
    ) -> None:
        self._draft, self._format, self._fps, self._quality = draft, format, fps, quality
        self._stack = ExitStack()
        self._encoder: Encoder | None = None
        self._frames = 0

    def write(self, frame: Frame) -> None:
        if self._quality and not self._format.space:
            frame = simplified(frame, self._quality)
        if self._encoder is None:  # The first frame tells it what to expect.
            quality = self._quality or DEFAULT_QUALITY
            started = encoding(self._draft, self._format, self._fps, frame, quality)
            self._encoder = self._stack.enter_context(started)
            self._size = encoded_size(self._format, *frame.size)
        self._encoder.write(frame)
        self._frames += 1

    def finish(self, name: str) -> Written:
        assert self._encoder is not None
        self._encoder.finish()
        length = self._draft.stat().st_size
        return Written(name, self._frames, self._frames / self._fps, self._size, length)

    def release(self) -> None:
        self._stack.close()


class FolderSink(Sink):
    def __init__(self, draft: Path, fps: Fraction) -> None:
        self._draft, self._fps = draft, fps
        self._frames = 0

    def write(self, frame: Frame) -> None:
        write_png(self._draft / f"{self._frames:06}.png", frame.rgb())
        self._frames, self._size = self._frames + 1, frame.size

    def finish(self, name: str) -> Written:
        total = sum(file.stat().st_size for file in self._draft.iterdir())
        return Written(name, self._frames, self._frames / self._fps, self._size, total)


class SheetSink(Sink):
    def __init__(self, draft: Path) -> None:
        self._draft = draft
        self._tiles: list[tuple[Pixels, str]] = []

    def write(self, frame: Frame) -> None:
        if frame.still is not None:
            self._tiles.append((sheet.tile(frame), frame.still))

    def finish(self, name: str) -> Written:
        page = Frame(sheet.contact_sheet(self._tiles))
        write_png(self._draft, page.pixels)
        return Written(name, len(self._tiles), None, page.size, self._draft.stat().st_size)
