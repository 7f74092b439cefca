"""The window's loop, on an off-screen canvas with scripted keys."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backend_bases import KeyEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg

from conway import Movie, load
from conway._window import window


def test_space_pauses_the_arrow_steps_and_q_quits(monkeypatch):
    keys, seen = iter([" ", None, "right", "right", None, " ", *[None] * 5, "q"]), []

    def flush_events(canvas):
        seen.append(np.asarray(canvas.figure.axes[0].images[0].get_array()))
        if key := next(keys):
            canvas.callbacks.process("key_press_event", KeyEvent("key_press_event", canvas, key))

    clock = iter(range(1000))  # A second passes at every look, so a frame is always due.
    plt.switch_backend("agg")
    monkeypatch.setattr(
        window, "time", type("Time", (), {"monotonic": clock.__next__, "sleep": id})
    )
    monkeypatch.setattr(window, "require_display", lambda: None)
    monkeypatch.setattr(plt, "show", lambda block: None)
    monkeypatch.setattr(FigureCanvasAgg, "flush_events", flush_events)
    movie = Movie(load("glider"), iterations=6, cell=8)
    movie.show()
    frames = list(movie)
    assert np.array_equal(seen, [frames[n] for n in (0, 0, 0, 1, 2, 2, 3, 4, 5, 5, 5, 5)])
