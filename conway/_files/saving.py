"""Writing a board in the format that a name or an option asks for."""

import gzip
import os
from collections.abc import Callable
from pathlib import Path

from conway import _limits
from conway._atomic import StrPath, write_bytes
from conway._checks import one_of
from conway._errors import ConwayError, concerning, note
from conway._files.formats import dat, life106, matrix, plaintext, rle, stars
from conway._rules.life_like import CONWAY
from conway._world.world import World

WRITERS: dict[str, Callable[[World], bytes]] = {
    "rle": rle.write,
    "cells": plaintext.write,
    "life106": life106.write,
    "matrix": matrix.write,
    "stars": stars.write,
    "dat": dat.write,
}

_SUFFIXES = {
    ".rle": "rle",
    ".cells": "cells",
    ".lif": "life106",
    ".life": "life106",
    ".csv": "matrix",
    ".txt": "matrix",
    ".dat": "dat",
}


def write(world: World, path: StrPath, format: str | None) -> None:
    """Write the board. The suffix picks the format unless `format` does; `.gz` compresses."""
    format = format_for(path, format)
    with concerning(f"cannot write {os.fspath(path)}"):
        data = encode(world, format)
    is_packed = Path(path).suffix.lower() == ".gz"
    write_bytes(path, gzip.compress(data, mtime=0) if is_packed else data)


def format_for(path: StrPath, format: str | None) -> str:
    if format is not None:
        return one_of(format, "the format to write", WRITERS)
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if suffix not in _SUFFIXES:
        raise ConwayError(
            f"cannot write {os.fspath(path)}: unknown suffix {suffix!r}; "
            f"use {', '.join(_SUFFIXES)}, or name the format with --to"
        )
    return _SUFFIXES[suffix]


def encode(world: World, format: str) -> bytes:
    # We write nothing that we could not read again.
    _limits.check_population(world.population)
    data = WRITERS[format](world)
    _limits.check_file_size(len(data))
    lost = []
    if world.rule != CONWAY:
        lost.append(f"the rule {world.rule}")
    if not world.surface.is_open:
        edges, rows, cols, *_ = world.surface
        lost.append(f"the {rows}x{cols} grid with {edges} edges")
    if lost and format != "rle":
        note(f"the {format} format cannot hold {' or '.join(lost)}; RLE can")
    return data
