"""Playing frames in a matplotlib window."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from conway._arrays import Pixels
from conway._errors import ConwayError
from conway._frame import Frame

if TYPE_CHECKING:
    from matplotlib.backend_bases import Event
    from matplotlib.figure import Figure

_DPI = 100
_POLL_SECONDS = 0.02


def require_display() -> None:
    import matplotlib.pyplot as plt

    try:
        figure = plt.figure()
        has_window = figure.canvas.required_interactive_framework is not None
        plt.close(figure)
    except Exception:  # Each toolkit has its own error for a missing display.
        has_window = False
    if not has_window:
        raise ConwayError(
            "there is no display to open a window on, or no Tk or Qt for matplotlib; "
            "`conway movie ... -o film.mp4` or Movie.save writes the film to a file instead"
        )


def play(frames: Iterator[Frame], fps: float) -> None:
    """Show the frames until the window is closed. The last frame stays."""
    import matplotlib.pyplot as plt

    first = next(frames).rgb()
    height, width, _ = first.shape
    with plt.rc_context({"toolbar": "none"}):
        figure = plt.figure(figsize=(width / _DPI, height / _DPI), dpi=_DPI)
    try:
        _fit_to_screen(figure)
        screen, keys = _Screen(figure, first), _Keys(figure)
        plt.show(block=False)
        due = time.monotonic() + 1 / fps
        while plt.fignum_exists(figure.number) and not keys.quit:
            figure.canvas.flush_events()
            wait = _POLL_SECONDS if keys.paused else due - time.monotonic()
            if keys.steps or wait <= 0:
                keys.steps = max(keys.steps - 1, 0)
                if frame := next(frames, None):
                    screen.show(frame.rgb())
                due = max(due + 1 / fps, time.monotonic())
            else:
                time.sleep(min(wait, _POLL_SECONDS))
                due = time.monotonic() if keys.paused else due
    finally:
        plt.close(figure)


def _fit_to_screen(figure: "Figure") -> None:
    """Shrink a window that would run off the screen, where its toolkit tells us the size."""
    window: Any = getattr(figure.canvas.manager, "window", None)
    if hasattr(window, "winfo_screenwidth"):  # Tk
        room = window.winfo_screenwidth(), window.winfo_screenheight()
    elif hasattr(window, "screen"):  # Qt
        room = window.screen().size().width(), window.screen().size().height()
    else:
        return
    share = 0.9 * min(room / (figure.get_size_inches() * _DPI))
    if share < 0.9:
        figure.set_size_inches(*figure.get_size_inches() * share)


class _Screen:
    """Copies pixels straight into the canvas where it can, which spares redrawing the figure."""

    def __init__(self, figure: "Figure", first: Pixels) -> None:
        self._canvas = figure.canvas
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        self._image = axes.imshow(first, interpolation="nearest")

    def show(self, rgb: Pixels) -> None:
        self._image.set_data(rgb)
        if hasattr(self._canvas, "renderer") and hasattr(self._canvas, "buffer_rgba"):
            buffer = np.asarray(self._canvas.buffer_rgba())
            if buffer.shape[:2] == rgb.shape[:2] and self._canvas.supports_blit:
                buffer[..., :3] = rgb
                self._canvas.blit()
                return
        self._canvas.draw_idle()


class _Keys:
    def __init__(self, figure: "Figure") -> None:
        self.paused = self.quit = False
        self.steps = 0
        manager = figure.canvas.manager
        assert manager is not None
        manager.set_window_title("conway - space pauses, right arrow steps, q quits")
        if manager.key_press_handler_id is not None:  # matplotlib's own keys would zoom and pan.
            figure.canvas.mpl_disconnect(manager.key_press_handler_id)
        figure.canvas.mpl_connect("key_press_event", self._pressed)

    def _pressed(self, event: "Event") -> None:
        key = getattr(event, "key", None)
        if key == " ":
            self.paused = not self.paused
        elif key == "right":
            self.paused, self.steps = True, self.steps + 1
        elif key in ("q", "Q", "escape"):
            self.quit = True
