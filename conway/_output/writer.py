"""`Writer`, the one way from frames to files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

from conway import _limits
from conway._atomic import StrPath, new_file, new_folder, writing
from conway._errors import ConwayError, OptionError, concerning, excerpt
from conway._frame import Frame
from conway._output.formats import VIDEO_FORMATS, check_rate
from conway._output.sinks import FolderSink, SheetSink, Sink, VideoSink, Written

_SHEET, _FOLDER = ".png", ""


class Writer:
    """Takes frames as they come, and writes them to any number of targets.

    The targets are checked at once, and none is replaced until all are complete. As a context
    manager it closes at the end of the block, or discards its work if the block raises.
    """

    def __init__(self, targets: Sequence[StrPath], fps: Fraction) -> None:
        names = [target_name(target) for target in targets]
        kinds = [_kind(name, fps) for name in names]
        if len(set(map(os.path.realpath, names))) < len(names):
            raise ConwayError("the same output is named twice")
        self.frames = 0
        self.written: list[Written] = []
        self._size = 0, 0
        self._sinks: dict[str, Sink] = {}
        with ExitStack() as stack:
            for name, kind in zip(names, kinds, strict=True):
                draft = stack.enter_context(new_folder(name) if kind == _FOLDER else new_file(name))
                self._sinks[name] = sink = _sink(kind, draft, fps)
                stack.callback(sink.release)
            self._stack = stack.pop_all()

    def write(self, frame: Frame) -> None:
        for name, sink in self._sinks.items():
            with _blaming(name):
                self._check_size(frame)
                sink.write(frame)
        self.frames += 1

    def close(self) -> None:
        """Finish every target, and put each in its place."""
        with self._stack:
            for name, sink in self._sinks.items():
                with _blaming(name):
                    if not self.frames:
                        raise ConwayError("there are no frames")
                    self.written.append(sink.finish(name))

    def discard(self, cause: BaseException) -> None:
        """Give up, and leave every target as it was."""
        self._stack.__exit__(type(cause), cause, cause.__traceback__)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if error is None:
            self.close()
        else:
            self.discard(error)

    def _check_size(self, frame: Frame) -> None:
        if not self.frames:
            _limits.check_frame(*frame.size)
            self._size = frame.size
        if frame.size != self._size:
            raise ConwayError(
                "frame {} is {}x{}, but the first is {}x{}".format(
                    self.frames, *frame.size, *self._size
                )
            )


def target_name(target: object) -> str:
    """The name of a file to write, from whatever a caller gave for one."""
    if not isinstance(target, str | bytes | os.PathLike):
        raise OptionError(
            f"a film is saved under a name or a path, such as 'film.mp4', not {excerpt(target)}"
        )
    return os.fsdecode(target)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    with writing(name), concerning(f"cannot write {name}"):
        yield


def _kind(name: str, fps: Fraction) -> str:
    """The suffix that says what to write under this name."""
    suffix = _FOLDER if name.endswith(("/", os.sep)) else Path(name).suffix.lower()
    with concerning(f"cannot write {name}"):
        if name in ("", "-"):
            raise ConwayError("a film needs a name, such as film.mp4")
        if (bare := Path(name).name.lower()) in (*VIDEO_FORMATS, _SHEET):
            raise ConwayError(f"that is only a suffix; put a name before it, such as film{bare}")
        if suffix in VIDEO_FORMATS:
            check_rate(VIDEO_FORMATS[suffix], fps)
        elif suffix not in (_SHEET, _FOLDER):
            raise ConwayError(
                f"unknown suffix {suffix!r}; use {', '.join(VIDEO_FORMATS)}, "
                ".png for a contact sheet, or none for a folder of frames"
            )
    return suffix


def _sink(kind: str, draft: Path, fps: Fraction) -> Sink:
    if kind == _SHEET:
        return SheetSink(draft)
    return FolderSink(draft, fps) if kind == _FOLDER else VideoSink(draft, VIDEO_FORMATS[kind], fps)
