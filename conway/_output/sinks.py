"""Where a `Writer` sends its frames: to a video, a folder, a contact sheet or a cue sheet."""

from abc import ABC, abstractmethod
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from conway._frame import Frame
from conway._output import contact_sheet, cue_sheet
from conway._output.contact_sheet import SheetPlan
from conway._output.cue_sheet import Cue
from conway._output.encoder import Encoder, encoded_size, encoding
from conway._output.formats import DEFAULT_QUALITY, VideoFormat
from conway._output.pages import Panel
from conway._output.palettes import simplified
from conway._output.png import Animation, png_bytes
from conway._output.quantising import Quantiser
from conway._output.sound import add_sound


class Written(NamedTuple):
    """What became of one target."""

    name: str
    frames: int
    seconds: Fraction | None
    """`None` for a contact sheet."""
    size: tuple[int, int] | None
    """`None` for a cue sheet."""
    bytes: int


class Sink(ABC):
    """Writes frames to one draft."""

    needs_frames, needs_cues = True, False

    @abstractmethod
    def write(self, frame: Frame, cue: Cue) -> None: ...

    @abstractmethod
    def finish(self, name: str) -> Written:
        """Complete the draft, which is to be known by that name."""

    def release(self) -> None:  # noqa: B027 - most hold nothing
        """Let go of whatever it holds, finished or not."""


class VideoSink(Sink):
    def __init__(
        self,
        draft: Path,
        format: VideoFormat,
        fps: Fraction,
        quality: int | None,
        sound: Path | None,
    ) -> None:
        self._sound = sound
        self._draft, self._format, self._fps, self._quality = draft, format, fps, quality
        self._stack = ExitStack()
        self._encoder: Encoder | Animation | None = None
        self._frames = 0
        self._quantiser: Quantiser | None = None

    def write(self, frame: Frame, cue: Cue) -> None:
        needs_palette = self._format.name == "GIF" or (self._quality and not self._format.space)
        if self._quantiser or (needs_palette and frame.palette is None):
            self._quantiser = self._quantiser or Quantiser()
            self._quantiser.add(frame.rgb())
        else:
            self._encode(frame)

    def _encode(self, frame: Frame) -> None:
        if self._quality and not self._format.space:
            frame = simplified(frame, self._quality)
        if self._encoder is None:  # The first frame tells it what to expect.
            self._encoder = self._started(frame)
            self._size = encoded_size(self._format, *frame.size)
        self._encoder.write(frame)
        self._frames += 1

    def finish(self, name: str) -> Written:
        for frame in self._quantiser.frames() if self._quantiser else ():
            self._encode(frame)
        assert self._encoder is not None
        self._encoder.finish()
        self._stack.close()
        if self._sound:
            add_sound(self._draft, self._format, self._frames / self._fps, self._sound)
        length = self._draft.stat().st_size
        return Written(name, self._frames, self._frames / self._fps, self._size, length)

    def release(self) -> None:
        with suppress(OSError):  # A full disk fails again when the file is closed.
            self._stack.close()

    def _started(self, first: Frame) -> Encoder | Animation:
        if self._format.arguments is None:
            return Animation(self._stack.enter_context(self._draft.open("wb")), self._fps, first)
        quality = self._quality or DEFAULT_QUALITY
        return self._stack.enter_context(
            encoding(self._draft, self._format, self._fps, first, quality)
        )


class FolderSink(Sink):
    """Compressing a picture takes longer than drawing it, so two threads do that meanwhile."""

    def __init__(self, draft: Path, fps: Fraction) -> None:
        self._draft, self._fps = draft, fps
        self._frames = 0
        self._threads = ThreadPoolExecutor(2)
        self._pending: deque[Future[int]] = deque()

    def write(self, frame: Frame, cue: Cue) -> None:
        path = self._draft / f"{self._frames:06}.png"
        self._pending.append(self._threads.submit(lambda: path.write_bytes(png_bytes(frame))))
        self._frames, self._size = self._frames + 1, frame.size
        self._wait(leaving=4)

    def release(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _wait(self, leaving: int) -> None:
        while len(self._pending) > leaving:
            self._pending.popleft().result()

    def finish(self, name: str) -> Written:
        self._wait(leaving=0)
        total = sum(file.stat().st_size for file in self._draft.iterdir())
        return Written(name, self._frames, self._frames / self._fps, self._size, total)


class SheetSink(Sink):
    """Keeps the frames that a contact sheet shows. Its `plan` is set before the first frame."""

    needs_cues = True

    def __init__(self, draft: Path, fps: Fraction, suffix: str) -> None:
        self._draft, self._fps, self._suffix = draft, fps, suffix
        self.plan = SheetPlan(())
        self._panels: dict[int, Panel] = {}
        self._clean: tuple[int, Frame, Cue] | None = None
        self._frames, self._is_waiting = 0, False

    def write(self, frame: Frame, cue: Cue) -> None:
        # A panel never shows a fade. It takes the clean frame before that, or else the one after.
        is_due = self._is_waiting or self._frames in self.plan.frames
        if not cue.is_fading:
            self._clean = self._frames, frame, cue
        elif self._clean and (self._clean[2].shot != cue.shot or self._clean[0] in self._panels):
            self._clean = None
        self._is_waiting = is_due and not self._clean
        if is_due and self._clean:
            number, frame, cue = self._clean
            self._panels[number] = self.plan.panel(frame, cue, number / self._fps, self._suffix)
        self._frames += 1

    def finish(self, name: str) -> Written:
        panels = list(self._panels.values())
        content, size = contact_sheet.contact_sheet(panels, self.plan, self._suffix)
        self._draft.write_bytes(content)
        return Written(name, len(panels), None, size, len(content))


class CueSink(Sink):
    needs_frames, needs_cues = False, True

    def __init__(self, draft: Path, fps: Fraction) -> None:
        self._draft, self._fps, self._frames = draft, fps, 0
        self._file = draft.open("w", encoding="ascii", newline="")
        self._file.write(cue_sheet.HEADER)

    def write(self, frame: Frame, cue: Cue) -> None:
        self._file.write(cue_sheet.row_of(self._frames, self._fps, cue))
        self._frames += 1

    def finish(self, name: str) -> Written:
        self._file.close()
        seconds = self._frames / self._fps
        return Written(name, self._frames, seconds, None, self._draft.stat().st_size)

    def release(self) -> None:
        with suppress(OSError):  # A full disk fails again when the file is closed.
            self._file.close()
