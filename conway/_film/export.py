"""Writing one pass of frames to any number of outputs."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from conway._atomic import StrPath, new_file, new_folder, writing
from conway._errors import ConwayError, concerning
from conway._film.film import Film, Shot
from conway._frame import Frame
from conway._output import sheet
from conway._output.encoder import encoded_size, encoding
from conway._output.formats import VIDEO_FORMATS, check_rate
from conway._output.stills import write_png
from conway._progress import progress

_SHEET, _FOLDER = ".png", ""


class Written(NamedTuple):
    name: str
    frames: int
    seconds: Fraction | None
    """`None` for a contact sheet."""
    size: tuple[int, int]

    @property
    def bytes(self) -> int:
        path = Path(self.name)
        return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


class _Sink(NamedTuple):
    take: Callable[[Shot], None]
    finish: Callable[[], Written]


def export(
    planner: Callable[[], Film], targets: Sequence[StrPath], fps: Fraction, *, quiet: bool
) -> list[Written]:
    """Targets are checked before the film is planned, and none is replaced until all are done."""
    names = [os.fspath(target) for target in targets]
    kinds = [_kind(name, fps) for name in names]
    if len(set(map(os.path.realpath, names))) < len(names):
        raise ConwayError("the same output is named twice")
    with ExitStack() as stack:
        drafts = [
            stack.enter_context(new_folder(name) if kind == _FOLDER else new_file(name))
            for name, kind in zip(names, kinds, strict=True)
        ]
        film = planner()
        shots = film.shots()
        first = next(shots)
        sinks = {}
        for name, kind, draft in zip(names, kinds, drafts, strict=True):
            with _blaming(name):
                sinks[name] = _sink(stack, name, kind, draft, film, first.frame)
        with progress("filming", film.frames, quiet=quiet) as tick:
            for shot in chain([first], shots):
                for name, sink in sinks.items():
                    with _blaming(name):
                        sink.take(shot)
                tick()
        results = []
        for name, sink in sinks.items():
            with _blaming(name):
                results.append(sink.finish())
    return results


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    with writing(name), concerning(f"cannot write {name}"):
        yield


def _kind(name: str, fps: Fraction) -> str:
    suffix = _FOLDER if name.endswith(("/", os.sep)) else Path(name).suffix.lower()
    with concerning(f"cannot write {name}"):
        if name in ("", "-") or Path(name).name.lower() in VIDEO_FORMATS:
            raise ConwayError("a film needs a name, such as film.mp4")
        if suffix in VIDEO_FORMATS:
            check_rate(VIDEO_FORMATS[suffix], fps)
        elif suffix not in (_SHEET, _FOLDER):
            raise ConwayError(
                f"unknown suffix {suffix!r}; use {', '.join(VIDEO_FORMATS)}, "
                ".png for a contact sheet, or none for a folder of frames"
            )
    return suffix


def _sink(stack: ExitStack, name: str, kind: str, draft: Path, film: Film, first: Frame) -> _Sink:
    written = Written(name, film.frames, film.frames / film.pace.fps, film.composer.size)
    if kind == _SHEET:
        return _sheet_sink(name, draft, film)
    if kind == _FOLDER:
        paths = (draft / f"{number:06}.png" for number in range(film.frames))
        return _Sink(lambda shot: write_png(next(paths), shot.frame.rgb()), lambda: written)
    format = VIDEO_FORMATS[kind]
    encoder = stack.enter_context(encoding(draft, format, film.pace.fps, first))

    def finish() -> Written:
        encoder.finish()
        return written._replace(size=encoded_size(format, *written.size))

    return _Sink(lambda shot: encoder.write(shot.frame), finish)


def _sheet_sink(name: str, draft: Path, film: Film) -> _Sink:
    timeline = film.timeline
    chosen = sheet.evenly_spaced(timeline.boards)
    is_labelled = "{generation}" in film.look.theme.caption
    tiles = []

    def take(shot: Shot) -> None:
        if shot.board is not None and shot.board in chosen:
            label = f"generation {timeline.first.generation + shot.board * timeline.step}"
            tiles.append((sheet.tile(shot.frame), "" if is_labelled else label))

    def finish() -> Written:
        pixels = sheet.contact_sheet(tiles)
        write_png(draft, pixels)
        return Written(name, len(tiles), None, (pixels.shape[1], pixels.shape[0]))

    return _Sink(take, finish)
