"""Writing a board in the format that a name or an option asks for."""

import gzip
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from conway import _limits
from conway._arguments import one_of
from conway._atomic import StrPath, path_text, write_bytes
from conway._errors import ConwayError, concerning, note, notes_silenced
from conway._files.formats import (
    dat,
    image,
    life106,
    macrocell,
    mat,
    matrix,
    npy,
    plaintext,
    rle,
    stars,
)
from conway._files.reading import ReadOptions, holds_several, read
from conway._files.remarks import NO_REMARKS, Remarks
from conway._files.source import gunzipped, read_bytes
from conway._rules.life_like import CONWAY
from conway._rules.tables.finding import text_to_send
from conway._world.world import World

_WRITERS_WITH_REMARKS: dict[str, Callable[[World, Remarks], bytes]] = {
    "rle": rle.write,
    "cells": plaintext.write,
    "life106": life106.write,
    "macrocell": macrocell.write,
}
_PLAIN_WRITERS: dict[str, Callable[[World], bytes]] = {
    "matrix": matrix.write,
    "stars": stars.write,
    "dat": dat.write,
    "mat": mat.write,
    "npy": npy.write,
    "image": image.write,
}
WRITERS = (*_WRITERS_WITH_REMARKS, *_PLAIN_WRITERS)

_WHOLE = ("rle", "macrocell")
"""The formats that hold the states, the rule and the grid."""

_SUFFIXES = {
    ".rle": "rle",
    ".cells": "cells",
    ".lif": "life106",
    ".life": "life106",
    ".mc": "macrocell",
    ".csv": "matrix",
    ".txt": "matrix",
    ".dat": "dat",
    ".mat": "mat",
    ".npy": "npy",
    ".png": "image",
}


def write(
    world: World,
    path: StrPath,
    format: str | None,
    remarks: Remarks = NO_REMARKS,
    is_precious: Callable[[Path], bool] | None = None,
) -> None:
    """Write the board. The suffix picks the format unless `format` does; `.gz` compresses.

    An old file is kept as a copy unless it is as we write such files. `is_precious` may decide
    that in another way, as for `new_file`.
    """
    format = format_for(path_text(path), format)
    require_replaceable(path)
    with concerning(f"cannot write {os.fspath(path)}"):
        data = encode(world, format, remarks)
    is_packed = Path(path).suffix.lower() == ".gz"
    content = gzip.compress(data, mtime=0) if is_packed else data
    write_bytes(path, content, is_precious or partial(_is_not_ours, format=format))


def require_replaceable(path: StrPath) -> None:
    """Refuse to save a board over a workspace, or over another file that holds several things."""
    holds_more = False
    with suppress(ConwayError), notes_silenced():
        # Unlike `Path`, `os.path` raises nothing for an impossible name.
        holds_more = os.path.isfile(path) and holds_several(read_bytes(path))  # noqa: PTH113
    if holds_more:
        raise ConwayError(
            f"cannot write {os.fspath(path)}: it holds more than one pattern, and the rest would "
            "be lost; give another name"
        )


def _is_not_ours(old: Path, format: str) -> bool:
    """Whether the file has anything, even a space, that we would not write for its pattern."""
    with suppress(ConwayError), notes_silenced():
        data = gunzipped(read_bytes(old))
        pattern = read(data, ReadOptions(format))
        return encode(pattern.world(), format, pattern.remarks) != data
    return True


def format_for(path: StrPath, format: str | None) -> str:
    """The format to write: the one named, or else that of the path's suffix."""
    if format is not None:
        return one_of(format, "the format to write", WRITERS)
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if suffix not in _SUFFIXES:
        raise ConwayError(
            f"cannot write {os.fspath(path)}: unknown suffix {suffix!r}; "
            f"use {', '.join(_SUFFIXES)}, or name the format with --to"
        )
    return _SUFFIXES[suffix]


def holds_remarks(format: str) -> bool:
    return format in _WRITERS_WITH_REMARKS


def encode(world: World, format: str, remarks: Remarks = NO_REMARKS) -> bytes:
    """The content of the file. It is refused if we could not read it again."""
    if format != "macrocell" and world.population > _limits.POPULATION:
        raise ConwayError(
            f"{world.population:,} live cells is over the population limit of "
            f"{_limits.POPULATION:,} for this format; a macrocell file (.mc) can hold them"
        )
    if format not in _WHOLE and world.cells.highest_state > 1:
        raise ConwayError(f"the {format} format cannot hold states above 1; RLE and macrocell can")
    if holds_remarks(format):
        data = _WRITERS_WITH_REMARKS[format](world, remarks)
        _limits.check_lines(data.count(b"\n"), one_per_cell=format == "life106")
    else:
        data = _PLAIN_WRITERS[format](world)
    _limits.check_file_size(len(data))
    lost = []
    if world.rule != CONWAY and not holds_remarks(format):
        lost.append(f"the rule {world.rule}")
    if not world.surface.is_open:
        edges, rows, cols, *_ = world.surface
        lost.append(f"the {rows}x{cols} grid with {edges} edges")
    if lost and format not in _WHOLE:
        note(
            f"the cells are kept, but the {format} format cannot hold {' or '.join(lost)}; RLE can"
        )
    if format != "rle" and holds_remarks(format) and text_to_send(world.rule):
        note(f"the {format} format cannot hold a rule's table; keep {world.rule}.rule beside it")
    if world.marks and format not in _WHOLE:
        note(f"the live cells are kept, but the {format} format cannot hold their history; RLE can")
    return data
