"""Directed films, against the time that the encoder alone takes for their frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import conway
from benchmarks.encoder import encoder_alone
from benchmarks.measure import CONWAY, medians, require, run, shape_of

_HD = {"fps": 30, "resolution": "1080p"}
_ZOOM = {**_HD, "seconds": 20, "theme": "dark", "zoom": "60..fit"}


def breeder_zoom(runs: int, breeder: Path) -> Iterator[str]:
    yield _against_the_encoder("breeder zoom", runs, breeder, _ZOOM | {"speed": "10..2000"}, 2)


def life_in_life(runs: int, galaxy: Path) -> Iterator[str]:
    yield _against_the_encoder("Life in Life", runs, galaxy, _ZOOM | {"speed": "10..100000"}, 3)


def _against_the_encoder(
    name: str, runs: int, pattern: Path, options: dict[str, Any], aim: float
) -> str:
    flags = [word for key, value in options.items() for word in (f"--{key}", str(value))]
    ours = [*CONWAY, "movie", str(pattern), *flags, "-o", "ours.mp4"]
    encode_only = encoder_alone(conway.Movie(conway.load(pattern), **options))
    we, limit = medians(runs, lambda: run(ours), encode_only)
    require(shape_of("ours.mp4") == shape_of("limit.mp4"), "the frames")
    return f"{name}: {we:.1f} s; the encoder alone {limit:.1f} s; {we / limit:.2f}x (aim {aim}x)"
