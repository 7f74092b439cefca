"""How long `conway auto` takes to plan a film, and whether the film keeps its six promises.

The promises are checked from outside: from the cue sheet, the script and the pattern's own run.
"""

import csv
import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import conway
from benchmarks.measure import CONWAY
from conway._arrays import Floats

_FPS = 30
_SUFFIXES = ".rle", ".mc", ".gz", ".mcl", ".cells", ".lif"
_PROMISES = (
    "introduces",
    "whole story",
    "keeps moving",
    "fills the frame",
    "can be followed",
    "true",
)


def planning(folders: list[Path]) -> Iterator[str]:
    for folder in folders:
        times, kept, refused = [], Counter[str](), 0
        for file in sorted(each for each in folder.iterdir() if each.suffix in _SUFFIXES):
            start = time.perf_counter()
            command = [*CONWAY, "auto", str(file), "-q", "-o", "cues.csv", "-o", "script.txt"]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                refused += 1
                yield f"  {file.name}: {result.stderr.strip()[-200:]}"
                continue
            times.append(time.perf_counter() - start)
            answers = dict(zip(_PROMISES, _promises_kept(file), strict=True))
            kept.update(name for name in _PROMISES if answers[name])
            broken = [name for name in _PROMISES if not answers[name]]
            if broken or times[-1] > 10:
                yield f"  {file.name}: {times[-1]:.1f} s; broken: {', '.join(broken) or 'none'}"
        yield (
            f"{folder.name}: {len(times)} films and {refused} refusals; median "
            f"{statistics.median(times):.1f} s, {sum(t <= 10 for t in times)} within 10 s "
            f"(aim nine in ten), longest {max(times):.0f} s (aim 60 s); kept: "
            + ", ".join(f"{name} {kept[name]}" for name in _PROMISES)
        )


def _promises_kept(file: Path) -> list[bool]:
    board, script = conway.load(file), Path("script.txt").read_text(encoding="utf-8")
    rows = list(csv.reader(Path("cues.csv").read_text().splitlines()))[1:]
    generations, views = [int(row[3]) for row in rows], np.array([r[4:] for r in rows], float)
    moments = [(row[3], *row[4:]) for row in rows]
    longest_stay = max(Counter(moments).values())
    steps = np.diff(generations)
    steady_speeds = re.findall(r"--speed ([\d.]+?) ", script)
    is_still_life = "still life" in script or "Nothing will ever change" in script
    return [
        len(set(generations[:_FPS])) == 1 and "--title" in script and 4 <= len(rows) / _FPS <= 60,
        _tells_the_whole_story(board, script, generations),
        longest_stay <= 4 * _FPS + is_still_life * _FPS // 2,
        _fills_the_frame(board, generations, views)
        and all(_never_jerks(scene, script) for scene in np.split(views, _cuts(rows, script))),
        all(float(each) <= _FPS for each in steady_speeds if ".." not in each)
        and ((steps == 1).any() or is_still_life),
        _words_are_true(board, script),
    ]


def _cuts(rows: list[list[str]], script: str) -> list[int]:
    """The frames at which a later scene begins. Its line of the script names the pattern."""
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    shots = [int(row[2]) for row in rows]
    return [shots.index(n) for n, line in enumerate(lines[1:], 2) if not line.startswith("--")]


def _tells_the_whole_story(board: conway.Board, script: str, generations: list[int]) -> bool:
    """It ends soon after it settles, or after whole periods. Otherwise it must say "so far"."""
    if settles := re.search(r"(?:settles|dies out) at generation (\d+)", script):
        return 0 <= generations[-1] - int(settles[1]) <= 200
    if "It began with" in script:  # The film of a reflector does not say when it settles.
        settles_at = conway.identify(board).settles_at
        return settles_at is not None and 0 <= generations[-1] - settles_at <= 200
    if period := re.search(r"(?:rom generation (\d+) it .*?)?(?:of|has) period (\d+)", script):
        span = generations[-1] - int(period[1] or generations[0])
        return span >= int(period[2]) and span % int(period[2]) == 0
    return "So far" in script or "Nothing will ever change" in script or "still life" in script


def _fills_the_frame(board: conway.Board, generations: list[int], views: Floats) -> bool:
    """In three of four sampled frames, the cells in view span 40% of its height or its width."""
    shares = []
    frames = np.linspace(0, len(generations) - 1, 12).astype(int)
    for frame in sorted(frames, key=generations.__getitem__):
        board = board.step(generations[frame] - board.generation)
        top, left, rows, cols = views[frame]
        seen = board.crop(conway.Box(round(top), round(left), round(rows), round(cols))).bounds
        if board.population:
            shares.append(max(seen.rows / rows, seen.cols / cols) if seen else 0)
    return min(shares) > 0 and bool(np.mean(np.array(shares) >= 0.4) >= 0.75)


def _never_jerks(views: Floats, script: str) -> bool:
    """From one frame to the next, no side of the view changes its speed by 1.5% of the view.

    A camera that travels starts and stops with its pattern, so only its zoom is looked at.
    """
    if "--travel" in script:
        return bool(np.abs(np.diff(np.log(views[:, 2]), 2)).max() < 0.015)
    sides = np.hstack([views[:, :2], views[:, :2] + views[:, 2:]])
    return bool((np.abs(np.diff(sides, 2, axis=0)) / np.tile(views[1:-1, 2:], 2)).max() < 0.015)


def _words_are_true(board: conway.Board, script: str) -> bool:
    if count := re.search(r"([\d,]+) cells? at generation (\d+)", script):
        later = board.step(int(count[2]) - board.generation)
        return later.population == int(count[1].replace(",", ""))
    if dies := re.search(r"dies out at generation (\d+)", script):
        last = board.step(int(dies[1]) - board.generation - 1)
        return last.population > last.step().population == 0
    if repeats := re.search(
        r"(oscillator|spaceship|gun|puffer|rake|has)(?: of)? period (\d+)(?!\d| and)",
        script,
    ):
        start = re.search(r"(?:From|at) generation (\d+)", script)
        first = board.step(int(start[1]) - board.generation if start else 0)
        worlds = [first.step(int(repeats[2]) * laps) for laps in (0, 1, 8, 16, 24)]
        gains = np.diff([world.population for world in worlds[2:]])
        if repeats[1] in ("gun", "puffer", "rake"):
            return bool(gains[0] > 0 and abs(gains[1] - gains[0]) <= gains[0] / 2)
        if "settles" not in script or "It is now" in script:
            before, after = (world.to_array(world.bounds) for world in worlds[:2])
            return np.array_equal(before, after)
    return True
