"""The process of a script: starting it, passing on what it prints, and leaving nothing of it."""

import codecs
import os
import queue
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple

from conway._errors import ConwayError
from conway._stopping import uninterrupted

_PATIENCE = 3
"""Seconds in which a script may tidy up by itself."""


class Launch(NamedTuple):
    command: Sequence[str]
    environment: Mapping[str, str]
    stream: str
    """`stdout` or `stderr`: the one that we read."""


class Process:
    def __init__(self, popen: subprocess.Popen[bytes], pipe: IO[bytes], lifeline: int) -> None:
        """The `lifeline` is a pipe that closes when all the processes of the script have ended."""
        self._lifeline = lifeline
        self._popen, self._pieces = popen, queue.Queue[str | None](maxsize=4)
        self._is_silent, self._ended_at = False, 0.0
        threading.Thread(target=self._read, args=[pipe], daemon=True).start()

    @property
    def status(self) -> int | None:
        """Its exit status, once it has ended and we have all that it printed."""
        status = self._popen.poll()
        if status is not None and not self._ended_at:
            self._ended_at = time.monotonic()
        # A process that it left behind may hold the pipe open.
        is_overdue = self._pieces.empty() and time.monotonic() > self._ended_at + 1
        return status if self._is_silent or is_overdue else None

    def printed(self, seconds: float) -> str:
        """The next piece of its text, if one comes within that time."""
        try:
            piece = self._pieces.get(timeout=seconds)
        except queue.Empty:
            return ""
        self._is_silent |= piece is None
        return piece or ""

    def interrupt(self) -> None:
        if sys.platform != "win32":
            self._popen.send_signal(signal.SIGINT)

    def wait_a_little(self) -> None:
        """Give it time to end. What it prints meanwhile is dropped."""
        deadline = time.monotonic() + _PATIENCE
        while self._popen.poll() is None and time.monotonic() < deadline:
            self.printed(0.005)

    def end(self) -> None:
        """End it, and every process that it has started."""
        if sys.platform == "win32":
            command = ["taskkill", "/T", "/F", "/PID", str(self._popen.pid)]
            if self._popen.poll() is None:
                with suppress(OSError):
                    subprocess.run(command, capture_output=True, check=False)
                self._popen.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._popen.pid, signal.SIGTERM)  # Xvfb removes its lock at this one.
                self.wait_a_little()
                select.select([self._lifeline], [], [], _PATIENCE)
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.wait()

    def _read(self, pipe: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with pipe:
            while data := pipe.read(2**16):
                self._pieces.put(decoder.decode(data))
        self._pieces.put(None)


@contextmanager
def running(launch: Launch) -> Iterator[Process]:
    """The script's process. It can read the terminal, but Ctrl-C reaches only us."""
    apart: dict[str, Any] = {"start_new_session": True, launch.stream: subprocess.PIPE}
    lifeline, their_end = os.pipe()
    if sys.platform == "win32":
        apart["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        apart["pass_fds"] = [their_end]
    process = None
    try:
        with uninterrupted():
            try:
                popen = subprocess.Popen(launch.command, env=launch.environment, bufsize=0, **apart)
            except OSError as error:
                raise ConwayError(
                    f"{launch.command[0]} would not start: {error.strerror}"
                ) from None
            finally:
                os.close(their_end)
            process = Process(popen, getattr(popen, launch.stream), lifeline)
        yield process
    finally:
        if process:
            process.end()
        os.close(lifeline)
