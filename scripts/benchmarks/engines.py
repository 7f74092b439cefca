"""Stepping and loading, against bgolly."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import conway
from benchmarks.measure import medians, require, run


def stepping(runs: int) -> Iterator[str]:
    jobs = (
        ("2048 x 2048 torus", conway.Board.random(2048, 2048, seed=1, edges="wrap"), 200, "5x"),
        ("the same on the plane", conway.Board.random(2048, 2048, seed=1, edges="open"), 200, "1x"),
        ("acorn", conway.load("acorn"), 5206, "none"),
    )
    for name, board, generations, aim in jobs:
        conway.save(board, "start.rle")
        population = board.step(generations).population
        require(population == _population("start.rle", generations), f"the population of {name}")
        we, whole, loading = medians(
            3 * runs,
            partial(board.step, generations),
            partial(_bgolly, "start.rle", generations, "-q", "-q"),
            partial(_bgolly, "start.rle", 0, "-q", "-q"),
        )
        they = whole - loading
        yield f"{name}: {we:.3f} s; bgolly {they:.3f} s; {they / we:.2f}x its speed (aim {aim})"


def loading(runs: int, rle: Path | None) -> Iterator[str]:
    path = str(rle or "large.rle")
    if rle is None:
        conway.save(conway.Board.random(5000, 5000, density=0.01, seed=1, edges="open"), path)
    population = conway.load(path).population
    require(population == _population(path, 0), "the population")
    we, they = medians(3 * runs, lambda: conway.load(path), lambda: _bgolly(path, 0))
    yield (
        f"load {population:,} cells: {we:.3f} s; bgolly {they:.3f} s; "
        f"{we / they:.1f}x its time (aim 5x at most)"
    )


def _bgolly(path: str, generations: int, *flags: str) -> str:
    return run(["bgolly", "-m", str(generations), *flags, path])


def _population(path: str, generations: int) -> int:
    return int(_bgolly(path, generations).split()[-1].replace(",", ""))
