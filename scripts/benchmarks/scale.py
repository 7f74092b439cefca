"""Time and memory at the usual size, and at ten times it."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import conway
from benchmarks.measure import CONWAY, require


def everything() -> Iterator[str]:
    for output in "f.avi", "f.mp4", "f.webm", "f.gif", "f.apng", "f.png", "frames":
        film = f"movie gliderGun --board 50 -q -o {output} -n"
        usual, longer = _cost(f"{film} 200"), _cost(f"{film} 2000")
        yield f"{output}, 200 and 2,000 frames: {_compared(usual, longer)} (aim 10x and 1.2x)"

    seconds, memory = _cost("convert gliderGun late.rle --start 100000")
    require(conway.load("late.rle").generation == 100_000, "the generation")
    yield f"gun for 100,000 generations: {seconds:.1f} s, {memory:.0f} MB (aim 300 MB)"

    for side in 3162, 10_000:
        conway.Board.random(side, side, seed=1).to_array().tofile(f"{side}.dat")
    for job in "p {}.dat {}.txt", "c {}.txt out.dat", "g {}.dat out.dat", "z {}.dat out.dat":
        small, large = (_cost(job.replace("{}", side)) for side in ("3162", "10000"))
        yield f"{job[0]}, K = 3,162 and 10,000: {_compared(small, large)} (aim 10x and 400 MB)"


def _compared(small: tuple[float, float], large: tuple[float, float]) -> str:
    return (
        f"{small[0]:.2f} and {large[0]:.2f} s, {large[0] / small[0]:.1f}x; "
        f"{small[1]:.0f} and {large[1]:.0f} MB, {large[1] / small[1]:.2f}x"
    )


def _cost(arguments: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the command and of its encoder, added together."""
    shutil.rmtree("frames", ignore_errors=True)
    peaks: dict[str, int] = {}
    start = time.perf_counter()
    with subprocess.Popen([*CONWAY, *arguments.split()]) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # A process may end while we look at it.
                children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                for pid in str(process.pid), *children.split():
                    status = Path(f"/proc/{pid}/status").read_text()
                    peaks[pid] = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.005)
    require(process.returncode == 0, arguments)
    return time.perf_counter() - start, sum(peaks.values()) * 1024 / 1e6
