"""Stepping and loading, against bgolly."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import conway
from benchmarks.measure import CONWAY, medians, require, run
from conway._world.engines.hashlife import store


def stepping(runs: int) -> Iterator[str]:
    soup = partial(conway.Board.random, 2048, 2048, seed=1)
    yield _race("2048 x 2048 torus", soup(edges="wrap"), 200, "QuickLife", 3 * runs, 15)
    yield _race("the same on the plane", soup(edges="open"), 200, "QuickLife", 3 * runs, 2)
    yield _race("acorn", conway.load("acorn"), 5206, "QuickLife", 3 * runs, 1)


def other_rules(runs: int) -> Iterator[str]:
    engines = {"Brian's Brain": "Generations", "tlife": "QuickLife", "Bosco": "Larger than Life"}
    for rule, engine in engines.items():
        soup = conway.Board.random(1024, 1024, seed=1, rule=rule, edges="open")
        yield _race(f"1024 x 1024, {rule}", soup, 200, engine, runs, 1)


def _race(
    name: str, board: conway.Board, generations: int, engine: str, runs: int, aim: int
) -> str:
    conway.save(board, "start.rle")
    flags = "-a", engine, "-i", str(generations)
    population = _population("start.rle", generations, *flags)
    require(board.step(generations).population == population, f"the population of {name}")

    def ours() -> None:
        store._STORES.clear()  # Or HashLife would remember the answer from the run before.
        board.step(generations)

    command = [*CONWAY, "convert", "start.rle", "later.rle", "--start", str(generations)]
    we, our_process, their_process, whole, loading = medians(
        runs,
        ours,
        partial(run, command),
        partial(_bgolly, "start.rle", generations, *flags, "-q", "-q", "-o", "golly.rle"),
        partial(_bgolly, "start.rle", generations, *flags, "-q", "-q"),
        partial(_bgolly, "start.rle", 0, *flags, "-q", "-q"),
    )
    they = whole - loading
    return (
        f"{name}: {we:.3f} s; bgolly {they:.3f} s; {they / we:.2f}x its speed (aim {aim}x). "
        f"As whole processes: {our_process:.2f} s; bgolly {their_process:.2f} s"
    )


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


def _population(path: str, generations: int, *flags: str) -> int:
    return int(_bgolly(path, generations, *flags).split()[-1].replace(",", ""))
