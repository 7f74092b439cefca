"""Following a script's process to its end, and writing its film however it ends."""

import os
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._errors import ConwayError, note
from conway._matlab.video_writer import VideoWriter, break_off
from conway._output.sinks import Written
from conway._record import octave
from conway._record.mailbox import FOLDER_VARIABLE, Message, Receiver
from conway._record.pictures import USUAL_LIMIT, Pictures, Wish, fitted
from conway._record.printed import PrintedBoards
from conway._record.process import Launch, Process, running
from conway._record.python_side import PAUSE
from conway._stopping import uninterrupted

WHAT_IS_RECORDED = (
    "a film can be made of matplotlib's show, pause, draw and animations, of pygame's "
    "display.flip, of boards that are printed, and of MATLAB's drawnow, pause and getframe"
)
_STILL = (1000, 5), (50, 30)
"""A loop has settled if it has shown one picture so many times, and for so many seconds."""
_START = (
    "import sys; sys.path[0] = sys.argv.pop(1); from conway._record.python_side import main; main()"
)


class Script(NamedTuple):
    path: Path
    arguments: Sequence[str]
    environment: Mapping[str, str]

    @property
    def is_matlab(self) -> bool:
        return self.path.suffix.lower() == ".m"


def record_script(script: Script, wish: Wish, *, is_film_asked_for: bool) -> list[Written]:
    """Run the script, and write its film. If it saves one itself, ours must be asked for."""
    with tempfile.TemporaryDirectory(prefix="conway-", ignore_cleanup_errors=True) as folder:
        launch = _launch_of(script, Path(folder), wants_saved_frames=is_film_asked_for)
        recording = _Recording(script, wish, Receiver(Path(folder)), is_film_asked_for)
        try:
            with running(launch) as process:
                recording.follow(process)
            recording.require_a_picture()
        except BaseException as error:
            kept = recording.keep_what_there_is()
            if kept and isinstance(error, ConwayError):
                raise type(error)(f"{error}; {kept}") from None
            if kept:
                note(kept)
            raise
        return recording.finish(is_whole=True)


def _launch_of(script: Script, folder: Path, *, wants_saved_frames: bool) -> Launch:
    environment = {**script.environment, FOLDER_VARIABLE: str(folder)}
    if script.is_matlab:
        return octave.launch_of(script.path, script.arguments, folder, environment)
    environment.setdefault("TERM", "xterm")  # `clear` needs it.
    environment |= {"MPLBACKEND": "agg", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment |= {"PYTHONIOENCODING": "utf-8", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    ours = str(Path(__file__).parents[2]), str(wants_saved_frames)
    command = [sys.executable, "-u", "-c", _START, *ours, str(script.path), *script.arguments]
    return Launch(command, environment, "stdout")


class _Recording:
    def __init__(self, script: Script, wish: Wish, mailbox: Receiver, is_asked_for: bool) -> None:
        self._script, self._wish, self._mailbox = script, wish, mailbox
        self._is_asked_for, self._limit = is_asked_for, wish.limit
        self._pictures, self._boards = Pictures(wish), PrintedBoards()
        self._videos: dict[str, tuple[VideoWriter, list[tuple[int, ...]]]] = {}
        """Those that a MATLAB script has open, each with the size of its first frame."""
        self._draws = self._saves = self._has_enough = self._is_within_a_line = False
        self._repeats, self._changed_at = 0, time.monotonic()

    def follow(self, process: Process) -> None:
        """Take what the script shows until it ends, or until we have enough and end it."""
        try:
            while not self._has_enough:
                status = process.status
                with uninterrupted():  # A frame that has left the mailbox must reach the film.
                    if message := self._mailbox.next():
                        self._take(message)
                if text := process.printed(0 if message else 0.002):
                    self._pass_on(text)
                if status is not None and not message:
                    return _require_success(self._script.path.name, status)
                self._has_enough |= self._is_full() or self._has_settled()
        except BaseException as error:
            if not (isinstance(error, Exception) or self._script.is_matlab):
                process.interrupt()
            raise
        finally:
            self._mailbox.ask_to_stop()
            if self._is_within_a_line:  # What we print next must begin a line of its own.
                with suppress(OSError):
                    print(flush=True)
            if self._saves and not self._script.is_matlab:  # It must finish its own film.
                process.wait_a_little()

    def require_a_picture(self) -> None:
        self._boards.finish(self._limit)
        if self._pictures or (self._saves and not self._is_asked_for):
            return
        if shown := self._pictures.figures:
            raise ConwayError(f"there was no figure {self._wish.figure}, only {', '.join(shown)}")
        if len(self._boards) < min(2, self._limit):
            raise ConwayError(f"{self._script.path.name} showed nothing; {WHAT_IS_RECORDED}")

    def finish(self, *, is_whole: bool) -> list[Written]:
        with ExitStack() as stack:
            stack.callback(self._pictures.discard)
            for video, _ in self._videos.values():
                if is_whole and self._has_enough:
                    stack.callback(video.close)
                else:
                    stack.callback(break_off, video, "the script did not close it")
            if self._saves and not self._is_asked_for:
                return []
            if self._pictures:
                return self._pictures.finish(is_whole=is_whole)
            if len(self._boards) >= min(2, self._limit):
                return self._wish.write(self._boards, {}, is_whole=is_whole)
        return []

    def keep_what_there_is(self) -> str:
        """Write the frames so far, and say where they are."""
        with suppress(ConwayError):  # The first error is the one to report.
            while message := self._mailbox.next():
                if message.kind in ("frame", "write", "close"):
                    self._take(message)
        with suppress(ConwayError):
            self._boards.finish(self._limit)
            if kept := self.finish(is_whole=False):
                return f"the frames so far are in {', '.join(each.name for each in kept)}"
        return ""

    def _take(self, message: Message) -> None:
        kind, words, name = message.kind, message.words, self._script.path.name
        if kind == "frame" and self._pictures.add(words[0], _pixels_in(message)):
            self._repeats, self._changed_at = 0, time.monotonic()
        elif kind in ("frame", "same"):
            self._repeats += 1
        elif kind == "waits":
            self._end_early(f"waits for {message.text}", is_harmless=words == ["1"])
        elif kind == "fails" and words:
            raise ConwayError(octave.explained(message.text, int(words[0]), words[1]))
        elif kind == "fails":
            raise ConwayError(f"{name}: {message.text}; {WHAT_IS_RECORDED}")
        elif kind == "open":
            self._videos[words[0]] = octave.video_for(message.text, *words[1:]), []
        elif kind == "write":
            (video, sizes), pixels = self._videos[words[0]], _pixels_in(message)
            sizes[:] = sizes or [pixels.shape[1::-1]]
            video.writeVideo(fitted(pixels, sizes[0]))
        elif kind == "close":
            self._videos.pop(words[0])[0].close()
        self._draws |= kind == "draws"
        self._saves |= kind in ("saves", "write")

    def _pass_on(self, text: str) -> None:
        if self._script.is_matlab:
            print(octave.without_noise(text), end="", file=sys.stderr, flush=True)
            return
        if shown := text.replace(PAUSE, "").replace(os.linesep, "\n"):
            print(shown, end="", flush=True)
            self._is_within_a_line = not shown.endswith("\n")
        if not self._pictures.figures:
            count = len(self._boards)
            self._boards.add(text)
            self._repeats = self._boards.repeats
            self._changed_at = self._changed_at if len(self._boards) == count else time.monotonic()

    def _is_full(self) -> bool:
        # A script that can draw may print many tables before its first picture. Among printed
        # boards, the first ones may turn out to be a banner.
        most_boards = max(USUAL_LIMIT, self._limit) if self._draws else self._limit + 2
        is_full = self._pictures.is_full or len(self._boards) >= most_boards
        if is_full and self._limit == USUAL_LIMIT and "iterations" not in self._wish.given:
            note(f"the script was stopped at the limit of {USUAL_LIMIT:,} frames; -n sets another")
        return is_full

    def _has_settled(self) -> bool:
        seconds = time.monotonic() - self._changed_at
        if not any(self._repeats >= times and seconds >= least for times, least in _STILL):
            return False
        self._end_early(
            "shows one picture again and again, and may wait for a click or a key", is_harmless=True
        )
        return True

    def _end_early(self, reason: str, *, is_harmless: bool) -> None:
        """A script that has shown its film, and only waits to be closed, has done no wrong."""
        name = self._script.path.name
        if not (is_harmless and max(len(self._pictures), len(self._boards)) > 1):
            raise ConwayError(f"{name} {reason}, which cannot come while it is recorded")
        note(f"the film ends where {name} {reason}")
        self._has_enough = True


def _pixels_in(message: Message) -> Pixels:
    rows, cols = map(int, message.words[1:3])
    return np.frombuffer(message.content, np.uint8).reshape(rows, cols, -1)


def _require_success(name: str, status: int) -> None:
    if status:
        how = f"was ended by signal {-status}" if status < 0 else f"ended with exit status {status}"
        raise ConwayError(f"{name} {how}")
