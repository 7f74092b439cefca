"""Each of MATLAB's drawing names in a loop, against matplotlib at its best.

The peer makes its artists once, changes only their data, and saves a `FuncAnimation`.
"""

import gc
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import imageio_ffmpeg
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation

from benchmarks.measure import medians, require, shape_of
from conway import matlab as m

Pass = Callable[[int], Any]
Pair = tuple[Pass, Callable[[], Pass]]
"""One pass of our loop, and what sets up the peer and returns one pass of its loop."""


def contract(runs: int) -> Iterator[str]:
    waves, t = _waves(200), np.arange(200)
    ill, (rows, cols) = (
        250 + 200 * np.sin(t / 20),
        np.random.default_rng(0).random((2, 200, 50)) * 199,
    )

    def ours(k: int) -> None:
        m.subplot(1, 2, 1)
        m.imagesc(waves[k % 20] + 1, (0, 2))
        m.axis("image")
        m.colorbar()
        m.title(f"step {k}")
        m.hold("on")
        m.scatter(cols[k], rows[k], 30, "r", "filled")
        m.hold("off")
        m.subplot(1, 2, 2)
        m.plot(t[: k + 1], ill[: k + 1], "r-")
        m.axis([0, 200, 0, 500])

    def peer() -> Pass:
        left, right = plt.subplot(1, 2, 1), plt.subplot(1, 2, 2)
        image = left.imshow(waves[0], vmin=0, vmax=2, interpolation="nearest")
        plt.colorbar(image, ax=left)
        points, (line,) = left.scatter(cols[0], rows[0], 30, "r"), right.plot([], [], "r-")
        right.axis((0, 200, 0, 500))

        def update(k: int) -> None:
            image.set_data(waves[k % 20] + 1)
            left.set_title(f"step {k}")
            points.set_offsets(np.column_stack([cols[k], rows[k]]))
            line.set_data(t[: k + 1], ill[: k + 1])

        return update

    yield f"two panels, 200 frames: {_compared((ours, peer), 200, runs)} (aim 6x)"
    yield f"surf, 100 x 100, 60 frames: {_compared(_pairs(100)['surf'], 60, runs)} (aim 3x)"


def every_name(runs: int) -> Iterator[str]:
    small, large = _pairs(30), _pairs(400)
    for name in small:
        times = f"{_compared(small[name], 40, runs)}; large: {_compared(large[name], 10, runs)}"
        yield f"{name}: {times} (aim 1x)"


def long_loops() -> Iterator[str]:
    """What 100 passes cost from pass 2,000, beside those from pass 20.

    With fewer, one run of the garbage collector would decide the result.
    """
    for name, (draw, _) in _pairs(30).items():
        plt.close("all")
        clock, objects = [], []
        for k in range(2100):
            draw(k)
            m.getframe()
            if k in (119, 2099):
                clock.append(time.perf_counter())
                gc.collect()
                objects.append(len(gc.get_objects()))
            elif k in (19, 1999):
                clock.append(time.perf_counter())
        slowing = (clock[3] - clock[2]) / (clock[1] - clock[0])
        yield f"{name}, pass 2,000: {slowing:.2f}x the time, {objects[1] / objects[0]:.3f}x objects"


def _waves(side: int) -> list[Any]:
    x = np.linspace(-5, 5, side)
    return [np.cos(2 * np.hypot(x, x[:, None]) - k / 3) for k in range(20)]


def _pairs(side: int) -> dict[str, Pair]:
    """The loops for a matrix with that side, or for as many points as it has values."""
    waves, x = _waves(side), np.arange(1, side * side + 1)
    grid, few = np.meshgrid(range(side), range(side)), slice(None, None, 1 + side // 100)
    turn = np.linspace(0, 2 * np.pi, side * 10)

    def z(k: int) -> Any:
        return waves[k % 20]

    def y(k: int) -> Any:
        return 2 + np.sin(x / len(x) * 20 + k / 3)

    def changing(make: Callable[[], Any], change: Callable[[Any, int], Any]) -> Callable[[], Pass]:
        return lambda: partial(change, make())

    def replacing(
        draw: Callable[[Any, int], Any], projection: str | None = None
    ) -> Callable[[], Pass]:
        """Contours and surfaces cannot be given new data, so each is removed and made again."""

        def again(axes: Any, k: int) -> None:
            for old in list(axes.collections):
                old.remove()
            draw(axes, k)

        return changing(lambda: plt.axes(projection=projection), again)

    def curve(name: str) -> Pair:
        peer = changing(lambda: getattr(plt, name)(x, y(0))[0], lambda h, k: h.set_ydata(y(k)))
        return lambda k: getattr(m, name)(x, y(k)), peer

    picture = changing(
        lambda: plt.imshow(z(0), interpolation="nearest"), lambda h, k: h.set_data(z(k))
    )
    whole = {"rcount": side, "ccount": side}
    return {
        "spy": (
            lambda k: m.spy(z(k) > 0.8),
            changing(
                lambda: plt.spy(z(0) > 0.8, markersize=2),
                lambda h, k: h.set_data(*(z(k) > 0.8).nonzero()),
            ),
        ),
        "imagesc": (lambda k: m.imagesc(z(k)), picture),
        "image": (lambda k: m.image(128 + 128 * z(k)), picture),
        "imshow": (lambda k: m.imshow(z(k)), picture),
        "pcolor": (
            lambda k: m.pcolor(z(k)),
            changing(lambda: plt.pcolormesh(z(0)), lambda h, k: h.set_array(z(k))),
        ),
        "contour": (lambda k: m.contour(z(k), 8), replacing(lambda a, k: a.contour(z(k), 8))),
        "contourf": (lambda k: m.contourf(z(k), 8), replacing(lambda a, k: a.contourf(z(k), 8))),
        **{name: curve(name) for name in ("plot", "loglog", "semilogx", "semilogy")},
        "scatter": (
            lambda k: m.scatter(x[few], y(k)[few], 9, "r", "filled"),
            changing(
                lambda: plt.scatter(x[few], y(0)[few], 9, "r"),
                lambda h, k: h.set_offsets(np.column_stack([x, y(k)])[few]),
            ),
        ),
        "fill": (
            lambda k: m.fill(np.cos(turn), np.sin(2 * turn + k), "r"),
            changing(
                lambda: plt.fill(np.cos(turn), np.sin(turn), "r")[0],
                lambda h, k: h.set_xy(np.column_stack([np.cos(turn), np.sin(2 * turn + k)])),
            ),
        ),
        "quiver": (
            lambda k: m.quiver(z(k)[few, few], z(k + 5)[few, few]),
            changing(
                lambda: plt.quiver(z(0)[few, few], z(5)[few, few]),
                lambda h, k: h.set_UVC(z(k)[few, few], z(k + 5)[few, few]),
            ),
        ),
        "text": (
            lambda k: (m.cla(), m.text(0.5, 0.5, "life " * (side // 30) + str(k))),
            changing(
                lambda: plt.text(0.5, 0.5, ""),
                lambda h, k: h.set_text("life " * (side // 30) + str(k)),
            ),
        ),
        "surf": (
            lambda k: m.surf(z(k)),
            replacing(lambda a, k: a.plot_surface(*grid, z(k), cmap="viridis", **whole), "3d"),
        ),
        "mesh": (
            lambda k: m.mesh(z(k)),
            replacing(
                lambda a, k: a.plot_surface(*grid, z(k), color="w", ec="b", lw=0.5, **whole), "3d"
            ),
        ),
    }


def _compared(pair: Pair, frames: int, runs: int) -> str:
    plt.switch_backend("agg")
    plt.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()

    def ours() -> None:
        plt.close("all")
        with m.VideoWriter("ours.mp4") as video:
            for k in range(frames):
                pair[0](k)
                m.writeVideo(video, m.getframe())

    def theirs() -> None:
        plt.close("all")
        FuncAnimation(plt.figure(), pair[1](), frames).save("peer.mp4", FFMpegWriter(fps=30))

    we, they = medians(runs, ours, theirs)
    require(shape_of("ours.mp4") == shape_of("peer.mp4") == (frames, 480, 640), "the frames")
    return f"{we:.2f} s, matplotlib {they:.2f} s, {they / we:.1f}x"
