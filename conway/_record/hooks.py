"""Learning when a Python script shows a picture, and keeping it from waiting.

Each function here replaces a few of a library's names. None of them encodes or paints.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, NoReturn, Protocol

SAVED = "saved"
"""Stands for the figure of frames that a script has only saved or taken, and not shown."""
_MOST_IDLE_POLLS, _MOST_IDLE_SECONDS = 1000, 3


class Watcher(Protocol):
    """Whoever wants the pictures."""

    wants_saved_frames: bool

    def show(self, figure: object, shape: tuple[int, ...], pixels: Any) -> None:
        """Take the rows x columns of RGB or RGBA pixels. This may raise, to end the script."""

    def wait(self, what: str, *, is_harmless: bool = False) -> NoReturn:
        """End a script that waits for the user. That is harmless if it has shown its film."""


class Patches(ExitStack):
    """Replaces attributes, and puts them back when it is closed."""

    def set(self, owner: Any, name: str, value: Any) -> None:
        if name in vars(owner):
            self.callback(setattr, owner, name, vars(owner)[name])
        else:
            self.callback(delattr, owner, name)
        setattr(owner, name, value)

    def wrap(self, owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
        """The wrapper gets the old function as its first argument."""
        old = getattr(owner, name)
        self.set(owner, name, lambda *arguments, **keywords: wrapper(old, *arguments, **keywords))


def hook_matplotlib(watcher: Watcher, patches: Patches) -> None:
    import imageio_ffmpeg
    import matplotlib.pyplot as plt
    from matplotlib import animation
    from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    from conway._matlab import WATCHERS

    screen, backend = _Screen(watcher), plt.rcParams._get("backend")
    if str(backend).lower() != "agg":
        plt.switch_backend("agg")
        if isinstance(backend, str):
            patches.callback(plt.switch_backend, backend)
    patches.wrap(plt, "switch_backend", lambda switch, _: switch("agg"))
    for name in "draw", "pause", "show":
        patches.set(plt, name, partial(getattr(screen, name)))  # pyplot gives `show` attributes.
    patches.set(FigureManagerBase, "show", lambda manager: screen.take(manager.canvas.figure))
    patches.set(FigureManagerBase, "window", _Window())
    canvas = FigureCanvasAgg
    patches.set(canvas, "draw_idle", lambda *_: None)
    patches.set(canvas, "supports_blit", False)
    patches.set(canvas, "flush_events", lambda own: screen.take(own.figure))
    patches.set(canvas, "start_event_loop", lambda own, timeout=0: screen.run(own.figure, timeout))
    patches.wrap(FigureCanvasBase, "new_timer", screen.new_timer)
    patches.wrap(canvas, "draw", screen.drawn)
    patches.wrap(time, "sleep", screen.sleep)
    for name in "ginput", "waitforbuttonpress":
        patches.set(
            Figure,
            name,
            lambda *_, name=name, **__: watcher.wait(f"a click or a key in {name}"),
        )
    # In a window it would repeat for ever. The film has it once.
    patches.wrap(
        animation.TimedAnimation,
        "__init__",
        lambda init, *a, **k: init(*a, **k | {"repeat": False}),
    )
    for encoder in animation.FFMpegWriter, animation.FFMpegFileWriter:
        patches.set(encoder, "bin_path", classmethod(lambda _: imageio_ffmpeg.get_ffmpeg_exe()))
    for writer in animation.MovieWriter, animation.FileMovieWriter, animation.PillowWriter:
        patches.wrap(writer, "grab_frame", screen.grab_frame)
    WATCHERS.append(screen.take)
    patches.callback(WATCHERS.remove, screen.take)


class _Screen:
    """Stands in for the windows of matplotlib, and for the loop that runs their timers."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._timers: dict[Any, None] = {}
        """Those that have been started."""
        self._drawn: Any = None
        """The figure that the script has drawn by itself, and not yet shown."""

    def take(self, figure: Any, *, is_shown: bool = True) -> None:
        from conway._matlab.quick_drawing import pixels_of

        is_empty = not any(axes.has_data() or axes.texts or axes.tables for axes in figure.axes)
        if is_empty and not (figure.images or figure.texts or figure.patches or figure.artists):
            return
        if is_shown or self._watcher.wants_saved_frames:
            pixels, self._drawn = pixels_of(figure), None
            self._watcher.show(
                getattr(figure, "number", 0) if is_shown else SAVED, pixels.shape, pixels
            )

    def draw(self) -> None:
        import matplotlib.pyplot as plt

        self.take(plt.gcf())

    def pause(self, interval: float) -> None:
        figures = _open_figures()
        for figure in figures:
            if figure.stale or figure is figures[-1]:
                self.run(figure, max(interval, 1e-9))

    def run(self, figure: Any, seconds: float) -> None:
        """Show the figure while its timers run for that long. For 0 they run until they stop."""
        if not self._play(seconds or float("inf")):
            self.take(figure)
            if not seconds:
                self._watcher.wait("an event in start_event_loop")

    def show(self, *_: object, block: bool | None = None) -> None:
        import matplotlib.pyplot as plt

        blocks = not plt.isinteractive() if block is None else block
        for figure in _open_figures():
            if figure.stale or blocks:
                self._start_animations(figure)
                if all(timer.figure is not figure for timer in self._timers):
                    self.take(figure)
        if blocks:
            self._play(float("inf"))
            plt.close("all")  # The script goes on only when its user has closed the windows.

    def new_timer(
        self, make: Callable[..., Any], canvas: Any, *arguments: Any, **keywords: Any
    ) -> Any:
        timer = make(canvas, *arguments, **keywords)
        timer.figure = canvas.figure
        timer.start = lambda *_: self._timers.setdefault(timer)
        timer.stop = lambda: self._timers.pop(timer, None)
        return timer

    def drawn(self, draw: Callable[[Any], None], canvas: Any) -> None:
        draw(canvas)
        self._drawn = None if canvas.is_saving() else canvas.figure

    def sleep(self, sleep: Callable[[float], None], seconds: float) -> None:
        if self._drawn:
            self.take(self._drawn)
        sleep(seconds)

    def grab_frame(self, grab: Callable[..., None], writer: Any, **keywords: Any) -> None:
        grab(writer, **keywords)
        self.take(writer.fig, is_shown=False)

    def _start_animations(self, figure: Any) -> None:
        """An animation starts its timer when its figure is first drawn."""
        from conway._matlab.quick_drawing import pixels_of

        if figure.canvas.callbacks.callbacks.get("draw_event"):
            pixels_of(figure)

    def _play(self, seconds: float) -> bool:
        """Run the timers for that long, or at least once. The answer is whether there were any."""
        passed, had_timers = 0.0, bool(self._timers)
        while self._timers and passed < seconds:
            passed += min(timer.interval for timer in self._timers) / 1000
            for timer in list(self._timers):
                for callback in list(timer.callbacks):
                    function, arguments, keywords = callback
                    if function(*arguments, **keywords) == 0:  # So says matplotlib's own loop.
                        timer.callbacks.remove(callback)
                if timer.callbacks:
                    self.take(timer.figure)
                if timer.single_shot or not timer.callbacks or timer.figure not in _open_figures():
                    timer.stop()
        return had_timers


class _Window:
    """Takes any order, such as to move or to maximise the window that a script expects to have."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *_, **__: None


def _open_figures() -> list[Any]:
    """The current figure comes last."""
    from matplotlib._pylab_helpers import Gcf

    return [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]


def hook_pygame(watcher: Watcher, patches: Patches) -> None:
    import pygame

    game = _Game(watcher, pygame)
    for name in "flip", "update":
        patches.set(pygame.display, name, game.flip)
    for name in "wait", "delay":
        patches.set(pygame.time, name, game.skip)
    patches.wrap(pygame.time, "get_ticks", lambda real: real() + int(game.skipped))
    for owner in pygame.time, pygame:
        patches.set(owner, "Clock", lambda: _Clock(game))
    for name in "get", "poll", "pump":
        patches.wrap(pygame.event, name, game.poll)
    patches.wrap(pygame.event, "wait", game.wait)


class _Game:
    """Stands in for pygame's window and its clock."""

    def __init__(self, watcher: Watcher, pygame: Any) -> None:
        self._watcher, self._pygame = watcher, pygame
        self.skipped = 0.0
        """The milliseconds that the script believes it has waited."""
        self._polls, self._idle_since = 0, 0.0

    def flip(self, *_: object) -> None:
        self._polls = 0
        if screen := self._pygame.display.get_surface():
            pixels = self._pygame.image.tostring(screen, "RGB")
            self._watcher.show(1, screen.get_size()[::-1], pixels)

    def skip(self, milliseconds: float) -> int:
        self.skipped += milliseconds
        return int(milliseconds)

    def poll(self, real: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        self._polls += 1
        if self._polls == _MOST_IDLE_POLLS:
            self._idle_since = time.monotonic()
        if (
            self._polls > _MOST_IDLE_POLLS
            and time.monotonic() > self._idle_since + _MOST_IDLE_SECONDS
        ):
            self._watcher.wait("a click or a key", is_harmless=True)
        return real(*arguments, **keywords)

    def wait(self, real: Callable[[int], Any], timeout: int = 0) -> Any:
        """Only a timer of the script's own can send an event."""
        event = real(timeout or _MOST_IDLE_SECONDS * 1000)
        if not timeout and event.type == self._pygame.NOEVENT:
            self._watcher.wait("a click or a key in pygame.event.wait", is_harmless=True)
        return event


class _Clock:
    def __init__(self, game: _Game) -> None:
        self._game, self._milliseconds = game, 0

    def tick(self, framerate: float = 0) -> int:
        self._milliseconds = self._game.skip(1000 / (framerate or 60))
        return self._milliseconds

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._milliseconds

    get_rawtime = get_time

    def get_fps(self) -> float:
        return 1000 / max(self._milliseconds, 1)
