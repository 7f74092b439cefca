"""The way from a script's process to ours: numbered files in a temporary folder.

Files are all that Octave and Python share on every system. Each holds one message: a line of words
with tabs between them, and then any bytes. We delete it when we have read it. The script waits if
it is a few messages ahead, so the folder stays small. `octave/conway_send.m` is Octave's sender.

    frame FIGURE ROWS COLUMNS   the pixels, as RGB or RGBA
    same FIGURE                 that figure was shown again, and has not changed
    draws                       the script has loaded a library that draws
    saves                       the script writes a film of its own
    waits IS_HARMLESS           what it waits for
    fails LINE FILE             the text of an error in Octave
    open VIDEO FPS QUALITY PROFILE, write VIDEO ROWS COLUMNS, close VIDEO
                                Octave's VideoWriter; the bytes are its path, and then its frames
"""

import os
import time
from pathlib import Path
from typing import Any, NamedTuple

FOLDER_VARIABLE = "CONWAY_MAILBOX"
_MOST_AHEAD = 4
_STOP = "stop"


class Message(NamedTuple):
    kind: str
    words: list[str]
    content: memoryview

    @property
    def text(self) -> str:
        return bytes(self.content).decode(errors="replace")


class Receiver:
    def __init__(self, folder: Path) -> None:
        self.folder, self._count = folder, 0

    def next(self) -> Message | None:
        """The next message, if it has come."""
        file = self.folder / str(self._count)
        try:
            data = file.read_bytes()
            file.unlink()
        except (FileNotFoundError, PermissionError):  # Windows may still be renaming it.
            return None
        self._count, end = self._count + 1, data.index(b"\n")
        kind, *words = data[:end].decode(errors="replace").split("\t")
        return Message(kind, words, memoryview(data)[end + 1 :])

    def ask_to_stop(self) -> None:
        (self.folder / _STOP).touch()


class Sender:
    def __init__(self, folder: Path) -> None:
        self._folder, self._count = folder, 0
        self._process, self._receiver = os.getpid(), _parent()

    @property
    def is_asked_to_stop(self) -> bool:
        return (self._folder / _STOP).exists() or _parent() != self._receiver

    def send(self, *words: object, content: Any = b"") -> None:
        if os.getpid() != self._process:  # The script's own workers have nothing to show.
            return
        while (self._folder / str(self._count - _MOST_AHEAD)).exists():
            if self.is_asked_to_stop:
                return
            _sleep(0.001)
        with (draft := self._folder / "draft").open("wb") as file:
            file.write("\t".join(map(str, words)).encode() + b"\n")
            file.write(content)
        draft.rename(self._folder / str(self._count))
        self._count += 1


def _parent() -> int:
    """It changes when our process has been killed. On Windows it never does."""
    return 0 if os.name == "nt" else os.getppid()


_sleep = time.sleep
"""The real one. The script gets a `time.sleep` that returns at once."""
