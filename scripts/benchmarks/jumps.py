"""Long jumps, against bgolly's HashLife: the jump alone, and then as whole processes."""

import statistics
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import CONWAY, medians, require, run

_JOBS = {
    "acorn": 10**9,
    "breeder1.rle": 2**20,
    "turingmachine.rle": 10**6,
    "catacryst.mc": 10**6,
    "metapixel-galaxy.mc.gz": 35_328,
    "metapixel-p216-gun.mc.gz": 35_328,
}

# In a process of its own, so that nothing is remembered from the run before.
_OURS = """
import sys, time, conway
conway.load("blinker").step(10**9).place(conway.load("block"), at=(9, 9))
board = conway.load(sys.argv[1])
start = time.perf_counter()
population = board.step(int(sys.argv[2])).population
print(time.perf_counter() - start, population)
"""


def long_jumps(runs: int, folder: Path) -> Iterator[str]:
    """`folder` is searched for the patterns, and those that it lacks are left out."""
    run([sys.executable, "-m", "conway", "convert", "acorn", "acorn.rle"])
    ratios = []
    for name, generations in _JOBS.items():
        path = next(folder.rglob(name), None) if name != "acorn" else Path("acorn.rle")
        if path is None:
            yield f"{name}: not found"
            continue
        ours = [sys.executable, "-c", _OURS, str(path), str(generations)]
        answers = [run(ours).split() for _ in range(runs)]
        we = statistics.median(float(seconds) for seconds, _ in answers)
        golly = ["bgolly", "-a", "HashLife", "-M", "2000", "-m"]
        theirs = run([*golly, str(generations), str(path)]).split()[-1].replace(",", "")
        require(answers[0][1] == theirs, f"the population of {name}")
        jobs = (partial(run, [*golly, str(n), "-q", "-q", str(path)]) for n in (generations, 0))
        command = [*CONWAY, "convert", str(path), "later.mc", "--start", str(generations)]
        saving = [*golly, str(generations), "-q", "-q", "-o", "golly.mc", str(path)]
        whole, loading, our_process, their_process = medians(
            runs, *jobs, partial(run, command), partial(run, saving)
        )
        ratios.append((whole - loading) / we)
        yield (
            f"{name}: {we:.3f} s; bgolly {whole - loading:.3f} s; {ratios[-1]:.2f}x its speed. "
            f"As whole processes: {our_process:.2f} s; bgolly {their_process:.2f} s"
        )
    yield f"geometric mean {statistics.geometric_mean(ratios):.2f}x (aim 1x, and none under 0.5x)"
