"""From a file's content to its pattern: telling the kind of file, and calling its reader."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from conway._arguments import one_of
from conway._decoding import with_unix_newlines
from conway._errors import ConwayError, excerpt
from conway._files import printed_runs
from conway._files.entries import Entries, choose, runs_in
from conway._files.formats import dat, image, json_tables, mat, npy, octave, xlsx
from conway._files.pattern import Pattern
from conway._files.source import gunzipped
from conway._files.text.lines import decode
from conway._files.text_reading import TEXT_FORMATS, read_text

_BINARY_FORMATS: dict[str, Callable[[bytes], bool]] = {
    "mat": mat.is_mat,
    "npy": lambda data: npy.is_npy(data) or npy.is_npz(data),
    "xlsx": xlsx.is_zip,
    "image": image.is_image,
    "dat": dat.is_dat,
}
"""How to know each. `dat` comes last, since other formats can begin with zeros too."""

FORMATS = (*TEXT_FORMATS, "json", *_BINARY_FORMATS)


class ReadOptions(NamedTuple):
    """What a user can say about how to read a file."""

    format: str | None = None
    name: str | None = None
    """Of a variable, a sheet or a key."""
    invert: bool = False
    """Whether light is alive in an image."""
    room: tuple[int, int] | None = None
    """The rows and columns that an image must fit."""
    file: str = "FILE"
    """What a message calls the file."""


BY_CONTENT = ReadOptions()


def read(content: bytes | str, options: ReadOptions = BY_CONTENT) -> Pattern:
    """The pattern in a file's content, in the format given or else the one that it shows."""
    format = None if options.format is None else one_of(options.format, "format", FORMATS)
    data = gunzipped(content) if isinstance(content, bytes) else content.encode(errors="replace")
    format = format or next((name for name, is_it in _BINARY_FORMATS.items() if is_it(data)), None)
    if format == "xlsx":
        return choose(_as_text(xlsx.sheets(data)), options.name, "sheet")
    if format == "mat" and not data.startswith(b"#"):
        return choose(mat.variables(data), options.name, "variable", options.file)
    if format == "npy" and npy.is_npz(data):
        return choose(npy.variables(data), options.name, "array", options.file)
    if format in ("npy", "dat", "image"):
        _require_no_name(options.name)
        if format == "image":
            return image.read(data, invert=options.invert, room=options.room)
        return npy.read(data) if format == "npy" else dat.read(data)

    text = decode(data) if isinstance(content, bytes) else with_unix_newlines(content)
    if format == "mat" or (format in (None, "matrix") and octave.is_octave(text)):
        return choose(octave.variables(text), options.name, "variable", options.file)
    are_pairs = format == "life106" and json_tables.is_json_of_pairs(text)
    if are_pairs or format == "json" or (format is None and json_tables.is_json(text)):
        tables = json_tables.tables(text, are_pairs=are_pairs)
        pattern = choose(_as_text(tables), options.name, "table")
        return pattern.with_rule_from(text[:10_000].replace('"', "").replace(",", "\n"))
    _require_no_name(options.name)
    if format is None and (blocks := printed_runs.blocks_in(text)):
        raise ConwayError(
            f"this is a run of {len(blocks):,} boards, and not one board; `conway movie` films it. "
            "If it is one board, delete the lines between its rows, or name its --format"
        )
    return read_text(text, format)


def holds_several(content: bytes) -> bool:
    """Whether a file has several variables, sheets or patterns, or a whole run."""
    data = gunzipped(content)
    if (variables := variables_in(data)) is not None:
        return len(variables) > 1 or bool(runs_in(variables))
    return read(data).is_one_of_several


def variables_in(data: bytes) -> Entries | None:
    """The variables of a workspace from MATLAB, Octave or numpy. Other files have none."""
    if mat.is_mat(data):
        return mat.variables(data)
    if npy.is_npz(data):
        return npy.variables(data)
    if octave.is_octave(data[:1000].decode("latin-1").replace("\r\n", "\n")):
        return octave.variables(decode(data))
    return None


def is_binary(start: bytes) -> bool:
    return any(is_it(start) for is_it in _BINARY_FORMATS.values())


def _as_text(tables: Mapping[str, Callable[[], str]]) -> Entries:
    """Entries that are read as if each were a text file."""
    return {name: partial(_read_table, table) for name, table in tables.items()}


def _read_table(table: Callable[[], str]) -> Pattern:
    return read_text(table())


def _require_no_name(name: str | None) -> None:
    if name is not None:
        raise ConwayError(f"it holds one pattern, and no variable or sheet {excerpt(name)}")
