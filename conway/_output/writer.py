"""`Writer`, the one way from frames to files."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from itertools import combinations, count
from pathlib import Path
from types import TracebackType
from typing import Self

import numpy as np

from conway import _limits
from conway._atomic import (
    StrPath,
    is_same_target,
    new_file,
    new_folder,
    path_text,
    unless_it_begins_with,
    writing,
)
from conway._errors import ConwayError, concerning
from conway._frame import Frame
from conway._output import contact_sheet
from conway._output.cue_sheet import HEADER, Cue
from conway._output.formats import (
    UNCOMPRESSED_AVI,
    VIDEO_FORMATS,
    VideoFormat,
    check_rate,
    note_limits,
)
from conway._output.sinks import CueSink, FolderSink, SheetSink, Sink, VideoSink, Written
from conway._stopping import uninterrupted

_CUES, _FOLDER = ".csv", ""
_NO_FRAME, _NO_CUE = Frame(np.zeros((0, 0), np.uint8)), Cue(1, 0)


class Writer:
    """Takes frames as they come, and writes them to any number of targets.

    The targets are checked at once, and none is replaced until all are complete. As a context
    manager it closes at the end of the block, or discards its work if the block raises.
    """

    def __init__(
        self,
        targets: Sequence[StrPath],
        fps: Fraction,
        quality: int | None = None,
        *,
        sound: Path | None = None,
        is_uncompressed: bool = False,
    ) -> None:
        """If it `is_uncompressed`, an AVI keeps every pixel."""
        self._formats = VIDEO_FORMATS | ({".avi": UNCOMPRESSED_AVI} if is_uncompressed else {})
        quality = None if is_uncompressed else quality
        names = [path_text(target) for target in targets]
        kinds = [kind_of(name, fps) for name in names]
        for first, second in combinations(names, 2):
            if is_same_target(first, second):
                raise ConwayError(f"the same output is named twice, as {first} and as {second}")
        self.frames, self._kinds, self._fps = 0, kinds, fps
        self.written: list[Written] = []
        self._size = 0, 0
        self._sinks: dict[str, Sink] = {}
        self._drafts: list[ExitStack] = []
        self._paths: list[Path] = []
        with ExitStack() as stack:
            for name, kind in zip(names, kinds, strict=True):
                self._drafts.append(own := stack.enter_context(ExitStack()))
                # A CSV file may be a board that the user typed.
                is_precious = unless_it_begins_with(HEADER) if kind == _CUES else None
                place = new_folder(name) if kind == _FOLDER else new_file(name, is_precious)
                self._paths.append(draft := own.enter_context(place))
                self._sinks[name] = sink = _sink(
                    kind, self._formats.get(kind), draft, fps, quality, sound
                )
                own.callback(sink.release)
            self._stack = stack.pop_all()

    @property
    def needs_frames(self) -> bool:
        return any(sink.needs_frames for sink in self._sinks.values())

    @property
    def needs_cues(self) -> bool:
        return any(sink.needs_cues for sink in self._sinks.values())

    @property
    def sheets(self) -> list[SheetSink]:
        return [sink for sink in self._sinks.values() if isinstance(sink, SheetSink)]

    def write(self, frame: Frame | None, cue: Cue | None = None) -> None:
        """Add one frame. The frame or its cue may be left out, if no target needs it."""
        frame, cue = frame or _NO_FRAME, cue or _NO_CUE
        with uninterrupted():  # Half a frame would spoil a film that is kept after a Ctrl-C.
            for name, sink in self._sinks.items():
                with _blaming(name):
                    self._check_size(frame)
                    sink.write(frame, cue)
            self.frames += 1

    def finish(self) -> list[Written]:
        """Complete the drafts, and say what they hold. No target is replaced yet."""
        for name, sink in list(self._sinks.items())[len(self.written) :]:
            with _blaming(name):
                if not self.frames:
                    raise ConwayError("there are no frames")
                self.written.append(sink.finish(name))
        return self.written

    def close(self) -> None:
        """Finish, and put each draft in its target's place."""
        with self._stack:
            self.finish()
            # One that cannot be put in place must not cost the others.
            failures = []
            for draft in self._drafts:
                try:
                    draft.close()
                except ConwayError as failure:
                    failures.append(str(failure))
        if failures:
            raise ConwayError("; ".join(failures))
        for kind, (name, _, _, size, length) in zip(self._kinds, self.written, strict=True):
            if size and (format := self._formats.get(kind)):
                note_limits(name, format, size, self._fps, length)

    def break_off(self) -> list[Written]:
        """Keep the frames so far, and say where. An old film is not replaced: it may be whole."""
        with ExitStack() as stack:
            stack.callback(self.discard)
            kept = self.finish()
            for number, (written, draft) in enumerate(zip(kept, self._paths, strict=True)):
                if Path(written.name).is_file():
                    with writing(name := name_for_unfinished(written.name)):
                        shutil.move(draft, name)
                    kept[number] = written._replace(name=name)
            self.close()
        return kept

    def discard(self) -> None:
        """Give up, and leave every target as it was."""
        reason = ConwayError("the film was given up")
        self._stack.__exit__(ConwayError, reason, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if error is None:
            self.close()
        else:
            self.discard()

    def _check_size(self, frame: Frame) -> None:
        if not self.frames:
            _limits.check_frame(*frame.size)
            self._size = frame.size
        _limits.check_frame_count(self.frames + 1)
        if frame.size != self._size:
            raise ConwayError(
                "frame {} is {}x{}, but the first is {}x{}".format(
                    self.frames, *frame.size, *self._size
                )
            )


def name_for_unfinished(name: str) -> str:
    """The name itself if it is free, and else one such as `film-unfinished2.mp4`."""
    if not (film := Path(name)).is_file():
        return name
    endings = (f"-unfinished{number if number > 1 else ''}" for number in count(1))
    names = (film.with_stem(film.stem + ending) for ending in endings)
    return str(next(name for name in names if not os.path.lexists(name)))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    with writing(name), concerning(f"cannot write {name}"):
        yield


def kind_of(name: str, fps: Fraction) -> str:
    """The suffix that says what to write under this name."""
    suffix = _FOLDER if name.endswith(("/", os.sep)) else Path(name).suffix.lower()
    with concerning(f"cannot write {name}"):
        if name in ("", "-"):
            raise ConwayError("a film needs a name, such as film.mp4")
        if (bare := Path(name).name.lower()) in (*VIDEO_FORMATS, *contact_sheet.SUFFIXES, _CUES):
            raise ConwayError(f"that is only a suffix; put a name before it, such as film{bare}")
        if suffix in VIDEO_FORMATS:
            check_rate(VIDEO_FORMATS[suffix], fps)
        elif suffix not in (*contact_sheet.SUFFIXES, _CUES, _FOLDER):
            raise ConwayError(
                f"unknown suffix {suffix!r}; use {', '.join(VIDEO_FORMATS)}, "
                ".png, .pdf or .svg for a contact sheet, .csv for a cue sheet, "
                "or none for a folder of frames"
            )
    return suffix


def _sink(
    kind: str,
    format: VideoFormat | None,
    draft: Path,
    fps: Fraction,
    quality: int | None,
    sound: Path | None,
) -> Sink:
    if format:
        return VideoSink(draft, format, fps, quality, sound)
    if kind == _CUES:
        return CueSink(draft, fps)
    return FolderSink(draft, fps) if kind == _FOLDER else SheetSink(draft, fps, kind)
