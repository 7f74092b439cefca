"""What is in the window: the frame and, below it, the slider and the lines of text."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import Event, RendererBase
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox, blended_transform_factory
from matplotlib.widgets import Slider
from PIL import Image

from conway._frame import Frame

_DPI = 100
_CONTROLS_WIDTH, _CONTROLS_HEIGHT = 6.8, 1.1
"""In inches. The window may be wider."""
_GREY = "0.94"


class Screen:
    """A window that shows one frame at a time."""

    def __init__(self, first: Frame, title: str) -> None:
        width, height = (side / _DPI for side in first.size)
        below, width = _CONTROLS_HEIGHT, max(width, _CONTROLS_WIDTH)
        with plt.rc_context({"toolbar": "none"}):
            self.figure = plt.figure(figsize=(width, height + below), dpi=_DPI, layout="none")
        manager = self.figure.canvas.manager
        assert manager is not None
        manager.set_window_title(title)
        if manager.key_press_handler_id is not None:  # matplotlib's own keys would zoom and save.
            self.figure.canvas.mpl_disconnect(manager.key_press_handler_id)
        _fit_to_screen(self.figure)
        self.picture = Picture(first, below)
        self.figure.add_artist(self.picture)
        self._is_drawn = False
        self.figure.canvas.mpl_connect("draw_event", self._on_draw)
        self.figure.canvas.mpl_connect("resize_event", self._on_resize)

    @property
    def is_open(self) -> bool:
        return plt.fignum_exists(self.figure.number)

    def refresh(self, frame: Frame, controls: Sequence[Artist] = ()) -> None:
        """Draw only what may have changed. The whole figure would be too slow for a film."""
        canvas, before, self.picture.frame = self.figure.canvas, self.picture.frame, frame
        self._is_drawn &= frame.size == before.size
        if not (self._is_drawn and canvas.supports_blit):
            canvas.draw_idle()
            return
        for artist in controls if frame is before else [self.picture, *controls]:
            self.figure.draw_artist(artist)
        canvas.blit()

    def _on_draw(self, _: Event) -> None:
        self._is_drawn = True

    def _on_resize(self, _: Event) -> None:
        self._is_drawn = False


class Picture(Artist):
    """The frame, as large as fits above the controls. It is much quicker than `imshow`."""

    def __init__(self, frame: Frame, inches_below: float) -> None:
        super().__init__()
        self.frame, self._inches_below = frame, inches_below

    def pixel_at(self, x: float, y: float) -> tuple[float, float]:
        """The place in the frame, down and across, that lies at a place in the window."""
        left, bottom, width, height = self._place()
        frame_width, frame_height = self.frame.size
        # matplotlib counts y from the bottom, and gives the top left corner of a pixel.
        down, across = bottom + height - y + 0.5, x - left + 0.5
        return down * frame_height / height, across * frame_width / width

    def draw(self, renderer: RendererBase) -> None:
        left, bottom, width, height = self._place()
        image = self.frame._replace(pixels=self.frame.pixels[::-1]).image()
        if width < image.width:  # Averaging keeps the thin lines of the grid.
            image = image.convert("RGB").resize((width, height), Image.Resampling.BILINEAR)
        image = image.resize((width, height), Image.Resampling.NEAREST).convert("RGBA")
        renderer.draw_image(renderer.new_gc(), left, bottom, np.array(image))

    def _place(self) -> tuple[int, int, int, int]:
        """Its left, bottom, width and height, in the pixels of the window."""
        assert self.figure is not None
        below = round(self._inches_below * self.figure.dpi)
        room = round(self.figure.bbox.width), round(self.figure.bbox.height) - below
        scale = min(space / side for space, side in zip(room, self.frame.size, strict=True))
        if abs(scale - 1) < 0.005:  # The size of a window in inches is not exact.
            scale = 1
        width, height = (max(round(side * scale), 1) for side in self.frame.size)
        return (room[0] - width) // 2, below + (room[1] - height) // 2, width, height


class Controls:
    """The slider, a line that says where we are, a line for messages, and the list of keys."""

    def __init__(self, figure: Figure, keys: str, on_slide: Callable[[float], object]) -> None:
        figure.set_facecolor(_GREY)
        # Across, a place is a share of the window. Upwards, it is in inches.
        place = blended_transform_factory(figure.transFigure, figure.dpi_scale_trans)
        # It is drawn first, to wipe out the old slider and the old text.
        eraser = Rectangle((0, 0.4), 1, _CONTROLS_HEIGHT - 0.4, transform=place, color=_GREY, lw=0)
        eraser.set_zorder(-1)
        figure.add_artist(eraser)
        axes = figure.add_axes((0, 0, 1, 1))
        track = Bbox.from_extents(0.03, 0.86, 0.97, 1.06)
        axes.set_axes_locator(lambda *_: track.transformed(place + figure.transFigure.inverted()))
        self._slider = Slider(axes, "", 0, 1, valinit=0, initcolor="none")
        self._slider.valtext.set_visible(False)
        self._slider.drawon = False
        self._slider.on_changed(on_slide)

        def line(x: float, y: float, **style: Any) -> Any:
            return figure.text(x, y, "", transform=place, parse_math=False, **style)

        self._status, self._pointer = (
            line(0.03, 0.68, size=10),
            line(0.97, 0.68, size=10, ha="right"),
        )
        self._message = line(0.03, 0.47, size=9, color="#a01030")
        line(0.03, 0.07, size=8.5, color="0.25", linespacing=1.4).set_text(keys)
        self.changing: list[Artist] = [eraser, axes, self._status, self._pointer, self._message]

    def show(self, share: float, status: str, pointer: str, message: str) -> None:
        self._slider.eventson = False
        self._slider.set_val(share)
        self._slider.eventson = True
        self._status.set_text(status)
        self._pointer.set_text(pointer)
        self._message.set_text(message)


def _fit_to_screen(figure: Figure) -> None:
    """Shrink a window that would run off the screen, where its toolkit tells us the size."""
    window: Any = getattr(figure.canvas.manager, "window", None)
    if hasattr(window, "winfo_screenwidth"):  # Tk
        room = window.winfo_screenwidth(), window.winfo_screenheight()
    elif hasattr(window, "screen"):  # Qt
        room = window.screen().size().width(), window.screen().size().height()
    else:
        return
    size = figure.get_size_inches()
    share = 0.9 * min(room / (size * _DPI))
    if share < 0.9:
        # It stays wide enough for the text of the controls.
        figure.set_size_inches(max(size[0] * share, min(size[0], _CONTROLS_WIDTH)), size[1] * share)
