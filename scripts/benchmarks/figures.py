"""A student's own loop of figures, against the usual way to write it in matplotlib."""

import time
from collections.abc import Iterator
from itertools import islice

import imageio_ffmpeg
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation
from matplotlib.artist import Artist

import conway
from benchmarks.measure import medians, require, shape_of
from conway.matlab import VideoWriter, getframe, spy


def own_loop(runs: int) -> Iterator[str]:
    plt.switch_backend("agg")
    plt.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    board = conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
    arrays = [each.to_array() for each in islice(board.run(), 200)]
    clock: list[float] = []

    def ours() -> None:
        plt.close("all")
        clock.clear()
        with VideoWriter("ours.mp4") as video:
            for generation, cells in enumerate(arrays):
                spy(cells)
                plt.title(f"cycle {generation}")
                video.writeVideo(getframe())
                clock.append(time.perf_counter())

    def theirs() -> None:
        plt.close("all")
        writer = FFMpegWriter(fps=30)
        with writer.saving(plt.figure(), "peer.mp4", dpi=100):
            for generation, cells in enumerate(arrays):
                plt.cla()
                plt.imshow(cells)
                plt.title(f"cycle {generation}")
                writer.grab_frame()

    we, they = medians(runs, ours, theirs)
    require(shape_of("ours.mp4") == shape_of("peer.mp4"), "the frames")
    slowing = (clock[-1] - clock[-51]) / (clock[50] - clock[0])
    yield (
        f"spy loop: {we:.2f} s; cla and imshow {they:.2f} s; {they / we:.1f}x faster (aim 3x); "
        f"its last 50 frames take {slowing:.2f}x the time of its first"
    )


def field(runs: int) -> Iterator[str]:
    """300 frames of a 200 x 200 field of floats at 720p. Drawing and encoding are timed."""
    plt.switch_backend("agg")
    plt.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    x, y = np.meshgrid(*[np.linspace(-10, 10, 200)] * 2)
    waves = [
        np.sin(np.hypot(x - 3, y) - k / 9) + np.sin(np.hypot(x + 3, y) - k / 7) for k in range(300)
    ]

    def ours() -> None:
        conway.Movie(waves, fps=30, resolution="720p").save("ours.mp4")

    def theirs() -> None:
        figure, axes = plt.subplots(figsize=(12.8, 7.2), dpi=100)
        image = axes.imshow(waves[0], vmin=-2, vmax=2)
        figure.colorbar(image)

        def update(k: int) -> list[Artist]:
            image.set_data(waves[k])
            return [image, axes.set_title(f"generation {k}")]

        FuncAnimation(figure, update, len(waves)).save("peer.mp4", FFMpegWriter(fps=30))
        plt.close(figure)

    we, they = medians(runs, ours, theirs)
    require(shape_of("ours.mp4") == shape_of("peer.mp4") == (300, 720, 1280), "the frames")
    yield f"field: {we:.2f} s; FuncAnimation {they:.2f} s; {they / we:.1f}x faster (aim 5x)"
