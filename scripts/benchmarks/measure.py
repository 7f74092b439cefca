"""Timing, and reading films back."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import imageio_ffmpeg
import numpy as np

from conway._arrays import Pixels

CONWAY = [sys.executable, "-m", "conway"]
FFMPEG = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y"]


def run(command: list[str]) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def medians(runs: int, *jobs: Callable[[], object]) -> list[float]:
    """Seconds for each job. They take turns, so that a busy spell slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(runs):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def grey_frames(path: str) -> Iterator[Pixels]:
    reader = imageio_ffmpeg.read_frames(path, pix_fmt="gray", bits_per_pixel=8)
    width, height = next(reader)["size"]
    for data in reader:
        yield np.frombuffer(data, np.uint8).reshape(height, width)


def shape_of(path: str) -> tuple[int, int, int]:
    """Frames, height and width."""
    shapes = [frame.shape for frame in grey_frames(path)]
    return len(shapes), shapes[0][0], shapes[0][1]


def require(same_work: bool, what: str) -> None:
    if not same_work:
        raise SystemExit(f"The two sides did not do the same work: {what}")
