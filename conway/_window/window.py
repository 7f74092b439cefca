"""Playing a film in a window: the loop that keeps time, and what the keys and the mouse do.

The toolkit only reports events. The loop acts on them, because a toolkit would swallow an error or
a Ctrl-C, and because several moves of the mouse can then be answered with one new picture.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from matplotlib.backend_bases import MouseButton

from conway._errors import ConwayError, note
from conway._plan.plan import Plan
from conway._request.recipe import MovieRecipe, Recipe
from conway._window.drawing import BoardFile
from conway._window.explorer import Explorer, Pixel, Point
from conway._window.player import Player
from conway._window.screen import Controls, Screen

_POLL_SECONDS = 0.02
_LONGEST_CLICK = 4
"""If the pointer moves more pixels than this while the button is down, it is a drag."""
_KEYS = "space: pause     ← →: step     ↑ ↓: speed     home: beginning     q: quit"
_EXPLORING_KEYS = (
    "     c: print the camera\n"
    "wheel: zoom     drag: move     f: reset view     click when paused: switch a cell     u: undo"
)


def has_display() -> bool:
    try:
        figure = plt.figure()
        has_window = figure.canvas.required_interactive_framework is not None
        plt.close(figure)
    except Exception:  # Each toolkit has its own error for a missing display.
        return False
    return has_window


def require_display() -> None:
    if not has_display():
        raise ConwayError(
            "there is no display to open a window on, or no Tk or Qt for matplotlib; "
            "`conway movie ... -o film.mp4` or Movie.save writes the film to a file instead"
        )


@plt.style.context("default")  # The user's matplotlibrc is for their own figures.
def play(recipe: Recipe, plan: Plan, file: BoardFile | None = None) -> None:
    """Show the film until the window is closed. One shot of a board can also be explored."""
    is_one_shot = isinstance(recipe, MovieRecipe) and len(recipe.shots) == 1
    # Parts would be chosen again in every new plan, so a film with parts keeps its own camera.
    if not is_one_shot or plan.shots[0].timeline.parts:
        _Window(Player(plan), "conway", _KEYS).run()
        return
    explorer = Explorer(plan, recipe.given, file)
    try:
        _ExplorerWindow(explorer).run()
    finally:
        explorer.close()


class _Event(NamedTuple):
    kind: str
    details: Any


class _Window:
    """A window that plays a film, with a slider and some keys."""

    def __init__(self, player: Player, title: str, keys: str) -> None:
        self._player = player
        self._screen = Screen(player.frame, title)
        self._events: list[_Event] = []
        self._controls = Controls(
            self._screen.figure, keys, lambda share: self._events.append(_Event("slide", share))
        )
        self._is_quitting = False
        self._keys: dict[str, Callable[[], None]] = {
            " ": player.pause_or_play,
            "right": player.step_forward,
            "left": player.step_back,
            "home": lambda: player.slide_to(0),
            "up": player.faster,
            "down": player.slower,
            "q": self._quit,
            "escape": self._quit,
        }
        self._listen_to("key_press_event")

    def run(self) -> None:
        player, figure = self._player, self._screen.figure
        try:
            self._refresh()
            plt.show(block=False)
            shown_at = time.monotonic()
            while self._screen.is_open and not self._is_quitting:
                figure.canvas.flush_events()
                has_news = self._answer_events()
                now, interval = time.monotonic(), 1 / (player.fps * player.speed)
                if player.is_paused:
                    shown_at = now
                if due := int((now - shown_at) / interval):
                    # Frames are left out only if the user asks for more speed than we can draw.
                    count = min(due, math.ceil(player.speed))
                    self._play(count)
                    shown_at = max(shown_at + count * interval, now - interval)
                if not (due or has_news):
                    time.sleep(min(shown_at + interval - now, _POLL_SECONDS))
                elif self._screen.is_open:
                    self._refresh()
        finally:
            plt.close(figure)

    def _listen_to(self, *kinds: Any) -> None:
        for kind in kinds:
            self._screen.figure.canvas.mpl_connect(
                kind, lambda event: self._events.append(_Event(event.name, event))
            )

    def _answer_events(self) -> bool:
        """Act on the events that have come, and say whether there were any."""
        events, self._events = self._events, []
        for kind, alike in groupby(events, key=lambda event: event.kind):
            if kind not in ("motion_notify_event", "figure_leave_event"):
                self._player.message = ""
            with self._explained():
                self._answer(kind, [event.details for event in alike])
        return bool(events)

    def _answer(self, kind: str, events: list[Any]) -> None:
        """Act on events of one kind that came one after another."""
        if kind == "slide":
            self._player.slide_to(events[-1])
            return
        for event in events:
            if action := self._keys.get((event.key or "").lower()):
                action()

    def _play(self, count: int) -> None:
        with self._explained():
            for _ in range(count):
                if not self._player.is_paused:
                    self._player.forward()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Show an error in the window and keep it open, because it may hold a drawing."""
        try:
            yield
        except ConwayError as error:
            self._player.is_paused = True
            self._player.message = str(error)
            note(str(error))  # The window may be too narrow for all of it.

    def _refresh(self) -> None:
        player, (words, share) = self._player, self._player.place
        state = "paused" if player.is_paused else "playing"
        status = f"{words}, {state}, speed x{Fraction(player.speed)}"
        self._controls.show(share, status, self._under_the_pointer(), player.message)
        self._screen.refresh(player.frame, self._controls.changing)

    def _under_the_pointer(self) -> str:
        return ""

    def _quit(self) -> None:
        self._is_quitting = True


class _Grip(NamedTuple):
    """Where the mouse button went down."""

    pixel: Pixel
    point: Point
    is_dragging: bool = False


class _ExplorerWindow(_Window):
    """A window that also has more keys, and the mouse."""

    def __init__(self, explorer: Explorer) -> None:
        title = f"conway - {explorer.file.path}" if explorer.file else "conway"
        super().__init__(
            explorer, title, _KEYS + _EXPLORING_KEYS + "     s: save" * bool(explorer.file)
        )
        self._explorer = explorer
        self._pointer: Pixel | None = None
        self._grip: _Grip | None = None
        self._notches = 0.0
        self._keys |= {
            "u": explorer.undo,
            "f": explorer.reset_view,
            "c": explorer.print_flags,
            "s": explorer.save,
        }
        self._listen_to("button_press_event", "button_release_event", "scroll_event")
        self._listen_to("motion_notify_event", "figure_leave_event")

    def _answer(self, kind: str, events: list[Any]) -> None:
        if kind in ("key_press_event", "slide"):
            super()._answer(kind, events)
        elif kind == "figure_leave_event":
            self._pointer = None
        else:
            self._answer_mouse(kind, events)

    def _answer_mouse(self, kind: str, events: list[Any]) -> None:
        explorer, grip, last = self._explorer, self._grip, events[-1]
        self._pointer = pixel = self._screen.picture.pixel_at(last.x, last.y)
        if kind == "scroll_event":
            # A touchpad sends small parts of a notch.
            self._notches, whole = math.modf(self._notches + sum(event.step for event in events))
            if whole:
                explorer.zoom(pixel, int(whole))
        elif kind == "button_press_event" and last.button == MouseButton.LEFT:
            point = explorer.point_at(pixel)
            self._grip = point and _Grip(pixel, point)
        elif kind == "button_release_event" and grip:
            self._grip = None
            if not grip.is_dragging:
                explorer.click(grip.pixel)
        elif grip and (grip.is_dragging or math.dist(grip.pixel, pixel) > _LONGEST_CLICK):
            self._grip = grip._replace(is_dragging=True)
            explorer.drag(grip.point, pixel)

    def _under_the_pointer(self) -> str:
        cell = self._pointer and self._explorer.cell_at(self._pointer)
        return "row {}, column {}".format(*cell or "--")
