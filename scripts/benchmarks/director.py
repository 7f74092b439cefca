"""How long `conway auto` takes to plan and write a film, against the time that the film plays."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import imageio_ffmpeg

from benchmarks.measure import CONWAY

_SUFFIXES = ".rle", ".mc", ".gz", ".mcl", ".cells", ".lif"
_AIM = 0.5


def automatic_films(folders: list[Path]) -> Iterator[str]:
    for folder in folders:
        times, shares = [], []
        for file in sorted(each for each in folder.rglob("*") if each.suffix in _SUFFIXES):
            start = time.perf_counter()
            command = [*CONWAY, "auto", str(file), "-q", "-o", "auto.mp4"]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                yield f"  {file.name}: {result.stderr.strip()[-200:]}"
                continue
            times.append(time.perf_counter() - start)
            shares.append(times[-1] / imageio_ffmpeg.count_frames_and_secs("auto.mp4")[1])
            if shares[-1] > _AIM:
                yield f"  {file.name}: {times[-1]:.1f} s, {shares[-1]:.2f} of its length"
        yield (
            f"{folder.name}: {len(times)} films; median {statistics.median(times):.1f} s, "
            f"longest {max(times):.0f} s; {sum(share <= _AIM for share in shares)} within half "
            "of their length (aim nine in ten)"
        )
