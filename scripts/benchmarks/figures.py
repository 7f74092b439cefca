"""A student's own loop of figures, against the usual way to write it in matplotlib."""

import time
from collections.abc import Iterator
from itertools import islice

import imageio_ffmpeg
import matplotlib.pyplot as plt
from matplotlib.animation import FFMpegWriter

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
