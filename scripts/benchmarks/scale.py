"""Time and memory at the usual size, and at ten times it."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.io import savemat

import conway
from benchmarks.measure import CONWAY, require, shape_of

_OWN_RUN = """
import sys, conway, numpy as np
form, count = sys.argv[1], int(sys.argv[2])
random = np.random.default_rng(0)
if form == "rows":
    run = list(random.integers(0, 2, (count, 600)))
else:
    run = (np.sin(np.arange(200) / 9 + k / 9) * np.arange(200)[:, None] for k in range(count))
conway.Movie(list(run) if form == "list" else run).save("f.mp4")
"""


def everything() -> Iterator[str]:
    for output in "f.avi", "f.mp4", "f.webm", "f.gif", "f.apng", "f.png", "frames":
        film = f"movie gliderGun --board 50 -q -o {output} -n"
        usual, longer = cost(f"{film} 200"), cost(f"{film} 2000")
        yield f"{output}, 200 and 2,000 frames: {compared(usual, longer)} (aim 10x and 1.2x)"

    seconds, memory = cost("convert gliderGun late.rle --start 100000")
    require(conway.load("late.rle").generation == 100_000, "the generation")
    yield f"gun for 100,000 generations: {seconds:.1f} s, {memory:.0f} MB (aim 300 MB)"

    for side in 3162, 10_000:
        conway.Board.random(side, side, seed=1).to_array().tofile(f"{side}.dat")
    for job in "p {}.dat {}.txt", "c {}.txt out.dat", "g {}.dat out.dat", "z {}.dat out.dat":
        small, large = (cost(job.replace("{}", side)) for side in ("3162", "10000"))
        yield f"{job[0]}, K = 3,162 and 10,000: {compared(small, large)} (aim 10x and 400 MB)"


def own_runs() -> Iterator[str]:
    """A student's run, in each form that it may be kept in."""
    for form in "list", "generator", "rows":
        costs = [cost(f"{form} {n}", [sys.executable, "-c", _OWN_RUN]) for n in (300, 3000)]
        require(shape_of("f.mp4")[0] == 3000, form)
        yield f"{form}, 300 and 3,000 steps: {compared(*costs)} (aim 10x)"
    for count in 200, 2000:
        boards = list(map(np.asarray, islice(conway.Board.random(50, 50, seed=1).run(), count)))
        savemat(f"{count}.mat", {"H": np.dstack(boards).astype(float)}, do_compression=True)
        with Path(f"{count}.txt").open("w") as file:
            for number, board in enumerate(boards):
                np.savetxt(file, board, "%d", header=f"Step {number}", comments="")
    for suffix in ".mat", ".txt":
        costs = [cost(f"movie {count}{suffix} -q -o f.mp4") for count in (200, 2000)]
        require(shape_of("f.mp4")[0] == 2000, suffix)
        yield f"{suffix}, 200 and 2,000 boards: {compared(*costs)} (aim 10x)"


def compared(small: tuple[float, float], large: tuple[float, float]) -> str:
    return (
        f"{small[0]:.2f} and {large[0]:.2f} s, {large[0] / small[0]:.1f}x; "
        f"{small[1]:.0f} and {large[1]:.0f} MB, {large[1] / small[1]:.2f}x"
    )


def cost(arguments: str, program: list[str] = CONWAY) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the command and of its encoder, added together."""
    shutil.rmtree("frames", ignore_errors=True)
    peaks: dict[str, int] = {}
    start = time.perf_counter()
    with subprocess.Popen([*program, *arguments.split()]) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # A process may end while we look at it.
                children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                for pid in str(process.pid), *children.split():
                    status = Path(f"/proc/{pid}/status").read_text()
                    peaks[pid] = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.005)
    require(process.returncode == 0, arguments)
    return time.perf_counter() - start, sum(peaks.values()) * 1024 / 1e6
