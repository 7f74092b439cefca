"""Running a Python script as `python SCRIPT` would, in the process that was started for it."""

import importlib.machinery
import importlib.util
import os
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from conway._decoding import to_text
from conway._record.hooks import Patches, hook_matplotlib, hook_pygame
from conway._record.mailbox import FOLDER_VARIABLE, Sender

PAUSE = "\x1e"
"""Printed where the script would have slept, since that parts two boards. No user sees it."""
_VIDEOS = ".avi", ".mp4", ".webm", ".gif", ".apng", ".mov", ".mkv", ".mpg", ".m4v", ".ogv"
_PACKAGE = str(Path(__file__).parent.parent)


class _Enough(BaseException):
    """The film has all that it can get. A script's `except Exception` does not catch this."""


class _Watcher:
    def __init__(self, *, wants_saved_frames: bool) -> None:
        self.sender = Sender(Path(os.environ.pop(FOLDER_VARIABLE)))
        self.wants_saved_frames, self._has_saved = wants_saved_frames, False

    def show(self, figure: object, shape: tuple[int, ...], pixels: Any) -> None:
        if self.sender.is_asked_to_stop:
            raise _Enough
        self.sender.send("frame", figure, *shape[:2], content=pixels)

    def wait(self, what: str, *, is_harmless: bool = False) -> NoReturn:
        self.sender.send("waits", int(is_harmless), content=what.encode())
        raise _Enough

    def refuse(self, what: str) -> NoReturn:
        self.sender.send(
            "fails", content=f"it draws with {what}, which cannot be recorded".encode()
        )
        raise _Enough

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Notice that the script writes a video, with any library."""
        if self._has_saved or event not in ("open", "subprocess.Popen"):
            return
        if event == "open":
            names = [arguments[0]] if arguments[2] & (os.O_WRONLY | os.O_RDWR) else []
        else:
            names = [arguments[1]] if isinstance(arguments[1], str) else list(arguments[1])
            names = (
                names
                if "ffmpeg" in str(names).lower() and " -y" in " ".join(map(str, names))
                else []
            )
        if any(str(name).lower().rstrip('"').endswith(_VIDEOS) for name in names):
            self._has_saved = True
            self.sender.send("saves")


class _AfterImport:
    """Calls a hook when its module has been imported, so a script loads only what it asks for."""

    def __init__(self, hooks: dict[str, Callable[[Any], None]]) -> None:
        self._hooks = hooks

    def find_spec(self, name: str, *_: object) -> Any:
        hook = self._hooks.pop(name, None)
        spec: Any = hook and importlib.util.find_spec(name)
        if hook and spec:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), hook(module))
        return spec


def main() -> None:
    """The arguments are whether saved frames are wanted, and then the script with its own."""
    watcher = _Watcher(wants_saved_frames=sys.argv[1] == "True")
    sys.argv = sys.argv[2:]
    script = Path(sys.argv[0])
    sys.path[0] = folder = str(script.resolve().parent)
    _install_hooks(watcher)
    own = importlib.machinery.PathFinder.find_spec("conway", [folder])
    if (
        own
        and own.origin
        and not own.origin.startswith(_PACKAGE)
        and not script.samefile(own.origin)
    ):
        _make_way_for_own_conway()
    sys.modules["__main__"] = module = ModuleType("__main__")
    module.__file__ = str(script.absolute())
    try:
        exec(compile(_source_of(script), module.__file__, "exec", dont_inherit=True), vars(module))
    except (_Enough, KeyboardInterrupt):
        pass
    except Exception as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [each for each in report.stack if not each.filename.startswith(_PACKAGE)]
        print(*report.format(), sep="", end="", file=sys.stderr)
        sys.exit(1)


def _source_of(script: Path) -> str:
    """Python takes a script to be UTF-8, but old editors on Windows have saved it otherwise."""
    data = script.read_bytes()
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        return to_text(data)


def _install_hooks(watcher: _Watcher) -> None:
    patches, output = Patches(), os.dup(1)

    def hook(install: Callable[[_Watcher, Patches], None]) -> None:
        watcher.sender.send("draws")
        install(watcher, patches)

    def system(run: Callable[[str], int], command: str) -> int:
        """Either command clears the screen on any system, and starts no process."""
        if command not in ("clear", "cls"):
            return run(command)
        os.write(output, b"\x1b[H\x1b[2J")
        return 0

    def sleep(_: float) -> None:
        os.write(output, PAUSE.encode())

    patches.set(time, "sleep", sleep)
    patches.wrap(os, "system", system)
    hooks = {
        "matplotlib.pyplot": lambda _: hook(hook_matplotlib),
        "pygame": lambda _: hook(hook_pygame),
        "tkinter": lambda tk: patches.set(tk.Tk, "mainloop", lambda *_: watcher.refuse("tkinter")),
        "curses": lambda curses: patches.set(curses, "initscr", lambda: watcher.refuse("curses")),
    }
    sys.meta_path.insert(0, _AfterImport(hooks))
    sys.addaudithook(watcher.audit)


def _make_way_for_own_conway() -> None:
    """Let `import conway` find the student's module. Ours must be loaded while it still can be."""
    importlib.import_module("conway._matlab.quick_drawing")
    del sys.modules["conway"]
