"""MATLAB's `VideoWriter`."""

import weakref
from contextlib import suppress
from dataclasses import fields, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from conway import _arguments
from conway._atomic import StrPath, path_text
from conway._draw.saving import write_plan
from conway._errors import ConwayError, OptionError, excerpt, note, notes_silenced, suggestion
from conway._matlab.frames import ImageRecorder, frames_in
from conway._output.formats import DEFAULT_QUALITY, VIDEO_FORMATS
from conway._output.writer import Writer
from conway._plan.plan import plan_film
from conway._public.board import Board, unwrapped
from conway._request.options import DECLARED, Options, checked
from conway._request.recipe import movie_recipe
from conway._source.recording import Recording, Steps
from conway._stopping import cleaning_up_on_sigterm

UNCOMPRESSED = "Uncompressed AVI"
_PROFILES = {"Motion JPEG AVI": ".avi", "MPEG-4": ".mp4", UNCOMPRESSED: ".avi"}
_LOOKS = [
    *(name for name, option in DECLARED.items() if option.group in ("Look", "Camera", "Other")),
    *("title", "labels", "font"),
]


class BoardRecorder:
    """Keeps boards and arrays in a temporary file, and at the end films them as `Movie` does."""

    def __init__(self, writer: Writer, options: Options) -> None:
        self._writer, self._options = writer, options
        self._steps = Steps(iter(()), unwrapped)
        self.add = self._steps.append

    def finish(self) -> None:
        given = {each.name: getattr(self._options, each.name) for each in fields(Options)}
        write_plan(plan_film(movie_recipe(partial(Recording, self._steps), given)), self._writer)


class VideoWriter:
    """Write a video frame by frame, as in MATLAB.

    Call `open`, then `writeVideo` for each frame, and then `close`. A `with` block opens and
    closes it for you. An older file of that name stays until `close`. If the program stops before
    that, the frames so far are kept as a film, beside the older file if there is one.

    Args:
        path: Its suffix chooses the format: `.avi`, `.mp4`, `.webm`, `.gif` or `.apng`.
        profile: `"Motion JPEG AVI"`, `"MPEG-4"`, or `"Uncompressed AVI"`, which keeps every pixel.
            It chooses the suffix if `path` has none.
        look: `Movie`'s options for the look, such as `theme`, `colors`, `camera` or `title`. With
            any of them, arrays are drawn as boards. Without them, arrays are images. A `Board` is
            always drawn as `Movie` draws it.

    Example:
        v = VideoWriter("life.mp4")
        v.FrameRate = 12
        v.open()
        for A in boards:
            spy(A)
            writeVideo(v, getframe())
        v.close()
    """

    # With slots, a misspelt `v.Framerate = 12` is an error and not a film at the wrong speed.
    __slots__ = (
        "__weakref__",
        "_abandon",
        "_count",
        "_draws_boards",
        "_is_uncompressed",
        "_name",
        "_opens_itself",
        "_options",
        "_quality",
        "_recorder",
        "_writer",
    )

    def __init__(self, path: StrPath, profile: str | None = None, **look: Any) -> None:
        for name in look.keys() - _LOOKS:
            hint = "; set FrameRate" if name == "fps" else suggestion(name, _LOOKS)
            raise OptionError(f"VideoWriter has no option {name}{hint}")
        self._name = video_name(path, profile)
        self._is_uncompressed = str(profile).lower() == UNCOMPRESSED.lower()
        self._options = Options(**checked(look), fps=Fraction(30))
        self._draws_boards = bool(look.keys() - {"quiet"})
        self._quality: int | None = None
        self._count, self._opens_itself = 0, False
        self._writer: Writer | None = None
        self._recorder: BoardRecorder | ImageRecorder | None = None

    @property
    def FrameRate(self) -> float:
        """The frames a second, by default 30. Set it before `open`."""
        return float(self._options.fps)

    @FrameRate.setter
    def FrameRate(self, fps: float | Fraction | str) -> None:
        self._require_closed("FrameRate")
        self._options = replace(self._options, fps=_arguments.frame_rate(fps, "FrameRate"))

    @property
    def Quality(self) -> int:
        """From 0 to 100, by default 75. A lower one gives a smaller file. Set it before `open`."""
        return DEFAULT_QUALITY if self._quality is None else self._quality

    @Quality.setter
    def Quality(self, quality: int) -> None:
        self._require_closed("Quality")
        self._quality = 0 if quality == 0 else _arguments.quality(quality, "Quality")

    @property
    def FrameCount(self) -> int:
        """How many frames it has been given."""
        return self._count

    def open(self) -> None:
        """Start the video, so that it can take frames."""
        if self._writer is None:
            quality = None if self._quality is None else max(self._quality, 1)
            self._writer = Writer(
                [self._name], self._options.fps, quality, is_uncompressed=self._is_uncompressed
            )
            self._recorder, self._count = None, 0
            self._watch()

    def writeVideo(self, frame: Any) -> None:
        """Add a frame to the video. `v.writeVideo(frame)` is the same as `writeVideo(v, frame)`.

        Args:
            frame: An image, a board or several of them, as for the function `writeVideo`.

        Example:
            with VideoWriter("glider.gif") as v:
                v.writeVideo(conway.load("glider"))
        """
        is_list = isinstance(frame, list | tuple) and len(frame) > 0
        is_boards = is_list and (
            isinstance(frame[0], Board) or (self._draws_boards and np.ndim(frame[0]) == 2)
        )
        for each in frame if is_boards else frames_in(frame):
            self._add(each)

    def _add(self, frame: Any) -> None:
        if self._opens_itself:
            self.open()
        if self._writer is None:
            raise ConwayError("the VideoWriter is not open; call open() before writeVideo")
        if self._recorder is None:
            if self._draws_boards or isinstance(frame, Board):
                self._recorder = BoardRecorder(self._writer, self._options)
            else:
                self._recorder = ImageRecorder(self._writer, self._name)
            self._abandon.detach()
            self._watch()
        if isinstance(frame, Board) and isinstance(self._recorder, ImageRecorder):
            raise ConwayError("this video began with an image, so it cannot take a Board")
        with notes_silenced(self._options.quiet):
            self._recorder.add(frame)
        self._count += 1

    def close(self) -> None:
        """Finish the video. Only then does the file appear under its name."""
        if writer := self._let_go():
            if not self._count:  # MATLAB warns of this, and goes on.
                _break_off(writer, None, self._name, "no frame was given")
                return
            with notes_silenced(self._options.quiet), writer:
                assert self._recorder is not None
                self._recorder.finish()

    def __enter__(self) -> Self:
        # It opens at the first frame, so that the block can still set FrameRate.
        self._opens_itself = True
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is None:
            if self._opens_itself:
                self.open()
            self.close()
        else:
            break_off(self, f"its loop stopped with {type(error).__name__}")

    def _watch(self) -> None:
        """Keep the frames if the program ends, or forgets this writer, without closing it."""
        assert self._writer is not None
        arguments = self._writer, self._recorder, self._name, "its VideoWriter was never closed"
        self._abandon = weakref.finalize(self, _break_off, *arguments)

    def _let_go(self) -> Writer | None:
        writer, self._writer, self._opens_itself = self._writer, None, False
        if writer:
            self._abandon.detach()
        return writer

    def _require_closed(self, name: str) -> None:
        if self._writer is not None:
            raise ConwayError(f"{name} cannot change once the video is open; set it before open()")


def writeVideo(writer: VideoWriter, frame: Any) -> None:
    """Add a frame to a video.

    Args:
        writer: An open `VideoWriter`.
        frame: An image, such as `getframe` gives, or a `Board`. An image is grey, RGB or RGBA, in
            fractions up to 1 or in whole numbers up to 255. For several frames, give a list or an
            array of rows x columns x 3 x frames.

    Example:
        with VideoWriter("life.mp4") as v:
            spy(A)
            writeVideo(v, getframe())
    """
    if not isinstance(writer, VideoWriter):
        raise OptionError(f"writeVideo takes a VideoWriter and then a frame, not {excerpt(writer)}")
    writer.writeVideo(frame)


def break_off(video: VideoWriter, reason: str) -> None:
    """Keep the frames of a video that will not be closed, and say why."""
    if writer := video._let_go():
        _break_off(writer, video._recorder, video._name, reason)


def video_name(path: StrPath, profile: str | None = None) -> str:
    """The name of the file to write. With no suffix it gets the profile's, by default `.avi`."""
    name, suffixes = path_text(path), {key.lower(): end for key, end in _PROFILES.items()}
    if profile is not None and str(profile).lower() not in suffixes:
        known = " or ".join(map(repr, _PROFILES))
        raise OptionError(f"the profile must be {known}, not {excerpt(profile)}")
    wanted, suffix = suffixes.get(str(profile).lower()), Path(name).suffix.lower()
    # The dot in a name such as run_p0.5 begins no suffix.
    if suffix not in VIDEO_FORMATS and (wanted or not suffix[1:2].isalpha()):
        return name + (wanted or ".avi")
    if suffix not in VIDEO_FORMATS:
        raise ConwayError(f"cannot write {name}: unknown suffix; use {', '.join(VIDEO_FORMATS)}")
    if wanted not in (None, suffix):
        raise OptionError(f"the profile {profile!r} writes {wanted} files, not {name}")
    return name


def _break_off(
    writer: Writer, recorder: BoardRecorder | ImageRecorder | None, name: str, reason: str
) -> None:
    """Keep the frames of a video that was not finished, and say where they are."""
    with cleaning_up_on_sigterm():  # After SIGTERM, the program must not end before the note.
        try:
            if recorder:
                with suppress(ConwayError):  # The frames before a bad one are still worth keeping.
                    recorder.finish()
            if writer.frames:
                (kept,) = writer.break_off()
                note(f"{name} is not finished, because {reason}; its frames are in {kept.name}")
                return
        except ConwayError as error:
            reason += f", and then: {error}"
        finally:
            writer.discard()
        old = "is left as it was" if Path(name).exists() else "was not written"
        note(f"{name} {old}, because {reason}")
