"""From whatever names a pattern to the pattern."""

import os
from pathlib import Path

from conway._atomic import StrPath
from conway._errors import ConwayError, OptionError, concerning, excerpt, suggestion
from conway._files.formats import apgcode
from conway._files.forms import find_form, known_names
from conway._files.pattern import Pattern
from conway._files.reading import read
from conway._files.source import STANDARD_STREAM, name_of, read_bytes
from conway._world.world import World


def load_world(source: StrPath, format: str | None = None) -> World:
    """The pattern that `source` names, under its own rule and on its own grid."""
    pattern = fetch(source, format)
    with concerning(name_of(source)):
        return pattern.world()


def fetch(source: StrPath, format: str | None) -> Pattern:
    """What a file, a built-in form, an apgcode or standard input says."""
    if not isinstance(source, str | os.PathLike):
        raise OptionError(f"expected a path or a pattern's name, not {excerpt(source)}")
    name = os.fspath(source)
    with concerning(name_of(source)):
        if source == STANDARD_STREAM or is_file(name):
            return read(read_bytes(source), format)
        if form := find_form(name):
            return read(read_bytes(form))
        if apgcode.ANY_CODE.fullmatch(name):
            return apgcode.decode(name)
        raise ConwayError(_why_missing(name))


def is_file(name: str) -> bool:
    """Whether there is a file or a pipe of that name."""
    # Unlike `Path`, `os.path` raises nothing for an impossible name.
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112


def file_of(source: str) -> StrPath | None:
    """The file that `fetch` would read, or `-` for standard input."""
    return source if source == STANDARD_STREAM or is_file(source) else find_form(source)


def _why_missing(name: str) -> str:
    if name and os.path.isdir(name):  # noqa: PTH112
        return "this is a folder, not a pattern"
    path = Path(name)
    try:
        beside = [str(path.parent / other.name) for other in path.parent.iterdir()]
    except (OSError, ValueError):
        return f"no such file; the folder {path.parent} cannot be opened"
    nearest = suggestion(name, [*known_names(), *beside] if path.suffix else known_names())
    return "no such file or built-in form" + (nearest or "; `conway list` shows the forms")
