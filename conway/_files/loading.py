"""From whatever names a pattern to the pattern."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from conway._analysis.objects import NAMES
from conway._atomic import StrPath
from conway._errors import (
    ConwayError,
    OptionError,
    concerning,
    excerpt,
    note,
    notes_silenced,
    suggestion,
)
from conway._files.built_in_forms import find_form, find_object, known_names
from conway._files.formats import apgcode, rle
from conway._files.pattern import Pattern
from conway._files.reading import ReadOptions, read
from conway._files.source import STANDARD_STREAM, name_of, read_bytes
from conway._rules.tables.finding import TablePlaces

_LONGEST_PATH = 1000
"""A longer name is typed RLE."""


def fetch(source: StrPath, options: ReadOptions) -> Pattern:
    """What a file, a built-in name, an apgcode, typed RLE or standard input says."""
    if not isinstance(source, str | os.PathLike):
        raise OptionError(f"expected a path or a pattern's name, not {excerpt(source)}")
    name = os.fspath(source)
    file, entry = file_and_entry(source)
    with concerning(name_of(file or source)):
        if file:
            pattern = read(read_bytes(file), options._replace(name=entry, file=os.fspath(file)))
            near = pattern.near or TablePlaces()
            return pattern._replace(near=near._replace(folder=Path(file).absolute().parent))
        if form := find_form(name):
            _note_that_it_is_built_in(name, form)
            # We know the encoding of our own files, and the lab need not wait for a guess at it.
            return read(read_bytes(form).decode("utf-8-sig", errors="replace"))
        if code := _object_named(name):
            return apgcode.decode(code)
        if apgcode.ANY_CODE.fullmatch(name):
            return apgcode.decode(name)
        if rle.is_typed(name):
            return read(name, ReadOptions("rle"))
        raise ConwayError(_why_missing(name))


def _note_that_it_is_built_in(name: str, form: Path) -> None:
    """Say that the built-in form is used, if the user may have meant a file of their own."""
    if name.lower().endswith(".txt"):
        note(f"there is no file {name} here, so the built-in form is used")
    elif (own := _as_saved(f"{name}.txt")) and not form.samefile(own) and _is_pattern(Path(own)):
        note(f"the built-in {name} is used; to use your own file, write {own}")


def _as_saved(name: str) -> str | None:
    """The file that a name with a suffix means, as it would be found on Windows.

    There, capitals do not matter. And Notepad hides the `.txt` that it adds, so the file that
    looks like `fontanna.txt` is often `fontanna.txt.txt`.
    """
    if is_file(name):
        return name
    path = Path(name)
    if not path.suffix or len(name) > _LONGEST_PATH:
        return None
    wanted = re.compile(re.escape(path.name) + r"(\.txt)*", re.IGNORECASE)
    with suppress(OSError, ValueError):
        found = [str(each) for each in path.parent.iterdir() if wanted.fullmatch(each.name)]
        return min(filter(is_file, found), key=lambda each: (len(each), each))
    return None


def _is_pattern(file: Path) -> bool:
    with suppress(ConwayError), notes_silenced():
        read(read_bytes(file))
        return True
    return False


def require_image(patterns: Iterable[Pattern]) -> None:
    """Refuse `--invert` where it would do nothing."""
    if not any(pattern.is_image for pattern in patterns):
        raise OptionError("--invert swaps dark and light in an image, and there is none")


def is_file(name: str) -> bool:
    """Whether there is a file or a pipe of that name."""
    # Unlike `Path`, `os.path` raises nothing for an impossible name.
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112


def file_of(source: str) -> StrPath | None:
    """The file that `fetch` would read, or `-` for standard input."""
    return file_and_entry(source)[0] or find_form(source)


def short_name(source: StrPath) -> str:
    """What a pattern is called in a film: its source, without a folder, a suffix or a header."""
    file, entry = file_and_entry(source)
    if not file:
        name = os.fspath(source)
        return (name.split()[-1] if rle.is_typed(name) else name.removesuffix(".txt"))[:60]
    stem = Path(re.sub(r"\.gz$|(?<=\.\w{3})\.txt$", "", Path(file).name)).stem
    return (stem if entry is None else f"{stem}#{entry}")[:60]


def names_a_pattern(source: str) -> bool:
    is_spelled_out = apgcode.ANY_CODE.fullmatch(source) or rle.is_typed(source)
    return bool(file_of(source) or _object_named(source) or is_spelled_out)


def _object_named(name: str) -> str | None:
    """The apgcode for a name such as `boat`. With a suffix, as in `boat.txt`, it means a file."""
    return None if "." in name else find_object(name)


def file_and_entry(source: StrPath) -> tuple[StrPath | None, str | None]:
    """The file that `FILE` or `FILE#NAME` names, and the NAME. Either may hold a `#` itself."""
    name = os.fspath(source)
    if source == STANDARD_STREAM or is_file(name):
        return source, None
    for mark in reversed(list(re.finditer("#", name))):
        file, entry = name[: mark.start()], name[mark.end() :]
        if file == STANDARD_STREAM or is_file(file):
            return file, entry
    return _as_saved(name), None


def _why_missing(name: str) -> str:
    if name and os.path.isdir(name):  # noqa: PTH112
        return "this is a folder, not a pattern"
    if name.isdigit():
        return "no such file; join an option's two numbers, as in --board 30x40 or --at 3,3"
    if re.fullmatch(r"[\dbo]+", name):
        return (
            "no such file; if this is RLE, end it with ! and put it in single quotes, as in '3o!'"
        )
    if name.startswith("'") != name.endswith("'"):
        return 'no such file; in cmd.exe, a text with spaces needs "double quotes"'
    path = Path(name)
    try:
        beside = [str(path.parent / other.name) for other in path.parent.iterdir()]
    except (OSError, ValueError):
        return f"no such file; the folder {path.parent} cannot be opened"
    built_in = [*NAMES.values(), *known_names()]
    nearest = suggestion(name, built_in + beside if path.suffix else built_in)
    return "no such file or built-in form" + (nearest or "; `conway list` shows the forms")
