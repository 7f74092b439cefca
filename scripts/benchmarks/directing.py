"""Directed films, against the time that it takes to run their patterns and to encode them."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import conway
from benchmarks.encoder import encoder_alone
from benchmarks.measure import CONWAY, medians, require, run, shape_of
from benchmarks.scale import compared, cost
from conway._public.playable import plan_of

_HD = {"fps": 30, "resolution": "1080p"}
_ZOOM = {**_HD, "seconds": 20, "theme": "dark", "zoom": "60..fit"}
_FOLLOW = {**_HD, "end": 5206, "theme": "dark", "camera": "follow", "speed": "4..1500"}
_RUN = """
import sys, conway
board = conway.load(sys.argv[1])
for generation in map(int, sys.argv[2].split()):
    board = board.step(generation - board.generation)
"""


def breeder_zoom(runs: int, breeder: Path) -> Iterator[str]:
    yield _against_the_encoder("breeder zoom", runs, breeder, _ZOOM | {"speed": "10..2000"})


def life_in_life(runs: int, galaxy: Path) -> Iterator[str]:
    yield _against_the_encoder("Life in Life", runs, galaxy, _ZOOM | {"speed": "10..100000"})


def following(runs: int) -> Iterator[str]:
    yield _against_the_encoder("following the acorn", runs, "acorn", _FOLLOW)


def parts(runs: int) -> Iterator[str]:
    plain = _command("acorn", _FOLLOW)
    coloured = [*plain, "--part", "left@0,0,3,2", "--part", "right@0,2,3,5", "--label", "left@left"]
    without, with_parts = medians(runs, lambda: run(plain), lambda: run(coloured))
    yield (
        f"two parts and a label: {with_parts:.1f} s; without them {without:.1f} s; "
        f"{with_parts / without:.2f}x (aim 1.33x)"
    )


def _command(pattern: Path | str, options: dict[str, Any]) -> list[str]:
    flags = [word for key, value in options.items() for word in (f"--{key}", str(value))]
    return [*CONWAY, "movie", str(pattern), *flags, "-o", "ours.mp4"]


def _against_the_encoder(name: str, runs: int, pattern: Path | str, options: dict[str, Any]) -> str:
    ours, film = _command(pattern, options), conway.Movie(conway.load(pattern), **options)
    generations = " ".join(map(str, plan_of(film).shots[0].timeline.generations))
    only_run = [sys.executable, "-c", _RUN, str(pattern), generations]
    we, running, encoding = medians(
        runs, lambda: run(ours), lambda: run(only_run), encoder_alone(film)
    )
    require(shape_of("ours.mp4") == shape_of("limit.mp4"), "the frames")
    return (
        f"{name}: {we:.1f} s; running {running:.1f} s and encoding {encoding:.1f} s; "
        f"{we / (running + encoding):.2f}x (aim 1.3x)"
    )


def activity(runs: int, breeder: Path, galaxy: Path) -> Iterator[str]:
    """The activity theme against the dark one."""
    soup = {"board": "270x480", "edges": "wrap", "seed": 1, "seconds": 10, **_HD}
    jobs: dict[str, tuple[Path | str, dict[str, Any]]] = {
        "gun": ("gun", {"resolution": "720p"}),
        "soup": ("--random", soup),
        "acorn": ("acorn", _FOLLOW),
        "breeder": (breeder, _ZOOM | {"speed": "10..2000"}),
        "Life in Life": (galaxy, _ZOOM | {"speed": "10..100000"}),
    }
    for name, (pattern, options) in jobs.items():
        commands = (_command(pattern, options | {"theme": each}) for each in ("activity", "dark"))
        glowing, dark = medians(runs, *(partial(run, each) for each in commands))
        yield f"{name}: {glowing:.1f} s; in dark {dark:.1f} s; {glowing / dark:.2f}x (aim 1.7x)"
    costs = [cost(f"movie acorn --theme activity -q -o f.mp4 -n {count}") for count in (300, 3000)]
    yield f"activity, 300 and 3,000 frames: {compared(*costs)} (aim: flat memory)"
