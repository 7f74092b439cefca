"""Directed films, against the time that the encoder alone takes for their frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import conway
from benchmarks.encoder import encoder_alone
from benchmarks.measure import CONWAY, medians, require, run, shape_of

_HD = {"fps": 30, "resolution": "1080p"}
_ZOOM = {**_HD, "seconds": 20, "theme": "dark", "zoom": "60..fit"}
_FOLLOW = {**_HD, "end": 5206, "theme": "dark", "camera": "follow", "speed": "4..1500"}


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
    ours = _command(pattern, options)
    encode_only = encoder_alone(conway.Movie(conway.load(pattern), **options))
    we, limit = medians(runs, lambda: run(ours), encode_only)
    require(shape_of("ours.mp4") == shape_of("limit.mp4"), "the frames")
    return f"{name}: {we:.1f} s; the encoder alone {limit:.1f} s; {we / limit:.2f}x (aim 1.3x)"
