"""Reading a whole run: from a variable, from a text of many boards, or from numbered files."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, concerning, excerpt, notes_silenced
from conway._files import printed_runs
from conway._files.entries import Entries, StoredMatrix, runs_in
from conway._files.formats import mat, npy, octave
from conway._files.loading import fetch, file_and_entry, is_file, names_a_pattern
from conway._files.pattern import NotACellError
from conway._files.reading import ReadOptions, is_binary, read, variables_in
from conway._files.source import (
    STANDARD_STREAM,
    gunzipped,
    gunzipped_start,
    name_of,
    put_back,
    read_bytes,
)
from conway._files.text.lines import decode
from conway._world.world import World


class SavedRun(NamedTuple):
    steps: NDArray[Any] | Iterable[NDArray[Any] | World]
    """An array with its axes as they were saved, or the steps in their order."""
    time_axis: int | None = None
    """Where time is in the array, if its kind of file has a custom for that."""


def load_run(source: str, *, may_be_rows: bool = False) -> SavedRun | None:
    """The run in a folder, a wildcard, `FILE` or `FILE#NAME`; or `None` if it is not a run.

    The values are not changed or checked. After `None`, the source can still be read as a pattern.
    With `may_be_rows`, a single matrix counts as a run too.
    """
    if files := numbered_files(source):
        return run_in_files(files)
    file, name = file_and_entry(source)
    if file is None:
        return None
    with concerning(name_of(file)):
        is_pipe = file == STANDARD_STREAM or not Path(file).is_file()
        data = read_bytes(file) if is_pipe else read_bytes(file, npy.START)
        start, run = gunzipped_start(data, npy.START), None
        has_arrays = npy.is_npy(start) or npy.is_npz(start) or mat.is_mat(start)
        text = start.decode("latin-1").replace("\r\n", "\n")
        is_pattern = is_binary(start) or printed_runs.is_another_format(text)
        if has_arrays or octave.is_octave(text) or not is_pattern:
            if is_pipe:
                _limits.check_file_size(len(data))
            content = data if is_pipe else read_bytes(file, _limits.RUN_BYTES)
            run = _run_in(gunzipped(content, _limits.RUN_BYTES), name, file, may_be_rows)
        if run is None and is_pipe:
            put_back(file, data)
        return run


def numbered_files(source: str) -> list[str]:
    """The files that a folder or a wildcard stands for, in order. Any other name has none."""
    # Unlike `Path`, `os.path` raises nothing for an impossible name.
    is_folder = os.path.isdir(source)  # noqa: PTH112
    if not (is_folder or "*" in source or "?" in source) or names_a_pattern(source):
        return []
    wildcard = os.path.join(glob.escape(source), "*[0-9]*") if is_folder else source  # noqa: PTH118
    files = sorted(filter(is_file, glob.glob(wildcard)))  # noqa: PTH207
    families: dict[str, list[str]] = {}
    for file in files:
        families.setdefault(_without_numbers(file), []).append(file)
    largest = [family for family in families.values() if len(family) > 1] if is_folder else [files]
    if is_folder and len(largest) != 1:
        example = re.sub(r"\d+(?=\D*$)", "*", largest[0][0]) if largest else "step*.csv"
        raise ConwayError(
            f"{source}: a folder must hold one series of numbered board files, and this has "
            f"{len(largest) or 'none'}; a wildcard such as '{example}' chooses the files"
        )
    return in_order(largest[0])


def is_a_series(names: Sequence[str]) -> bool:
    """Whether the names differ only in their numbers, as those from a shell's wildcard do."""
    return len(set(names)) == len(names) > 1 and len(set(map(_without_numbers, names))) == 1


def in_order(names: Sequence[str]) -> list[str]:
    """Names that differ only in their numbers are sorted. A shell puts step10 before step2."""
    if not is_a_series(names):
        return list(names)
    # In a name such as t0.25.csv, the number has a fraction.
    return sorted(names, key=lambda name: [*map(float, re.findall(r"\d+(?:\.\d+)?", name))])


def run_in_files(files: Sequence[str]) -> SavedRun:
    """The run that has one file for each step. Each is read only when it is wanted."""

    def steps() -> Iterator[NDArray[Any] | World]:
        first = None
        for file in files:
            with notes_silenced(first is not None):  # A note on one file would come for them all.
                step = _step_in(file)
            first = step if first is None else first
            if not isinstance(step, World) and step.shape != getattr(first, "shape", step.shape):
                raise ConwayError(f"{file} does not have the same size as {files[0]}")
            yield step

    # A script's line is read in the script's own folder, and the files are opened later.
    files = [os.path.abspath(file) for file in files]  # noqa: PTH100
    return SavedRun(steps())


def _step_in(file: str) -> NDArray[Any] | World:
    """One step. A file that gives a position or a rule is a board, and any other is an array."""
    with concerning(file):
        data = gunzipped(read_bytes(file))
        if npy.is_npy(data):
            return npy.values(data, _limits.FILE_BYTES)
        if (variables := variables_in(data)) is not None:
            return _only_matrix(variables, file).read()
        with suppress(NotACellError):  # It holds other numbers than 0 and 1.
            if not (pattern := read(data)).positioned and not pattern.rule:
                _limits.check_area(*pattern.extent[2:])
                return pattern.cells.window(pattern.extent)
            return fetch(file, ReadOptions()).world()
        return printed_runs.table_in(decode(data))


def _without_numbers(name: str) -> str:
    return re.sub(r"\d+(?:\.\d+)?", "0", name)


def _run_in(data: bytes, name: str | None, file: object, may_be_rows: bool) -> SavedRun | None:
    if npy.is_npy(data):
        is_run = name is None and (may_be_rows or npy.holds_a_run(data))
        return SavedRun(npy.values(data, _limits.RUN_BYTES)) if is_run else None
    variables = variables_in(data)
    if variables is None:
        return _run_in_text(decode(data), may_be_rows) if name is None else None
    runs, time_axis = runs_in(variables), None if npy.is_npz(data) else -1
    matrices = {key: each for key, each in variables.items() if isinstance(each, StoredMatrix)}
    if name is None and runs:
        name = _only_one(list(runs), file)
    elif name is None and npy.is_npz(data) and is_a_series(list(matrices)):
        return SavedRun(matrices[key].read() for key in in_order(list(matrices)))
    if name in runs:
        with concerning(f"variable {excerpt(name)}"):
            steps = runs[name].read()
        return SavedRun(steps, None if isinstance(steps, list) else time_axis)
    if may_be_rows and (name is None or name in matrices):
        return SavedRun((matrices[name] if name else _only_matrix(variables, file)).read())
    return None


def _run_in_text(text: str, may_be_rows: bool) -> SavedRun | None:
    if blocks := printed_runs.blocks_in(text):
        return SavedRun(printed_runs.steps_in(blocks))
    return SavedRun(printed_runs.table_in(text)) if may_be_rows else None


def _only_matrix(variables: Entries, file: object) -> StoredMatrix:
    matrices = {name: each for name, each in variables.items() if isinstance(each, StoredMatrix)}
    if not matrices:
        raise ConwayError("no variable is a matrix")
    return matrices[_only_one(list(matrices), file)]


def _only_one(names: list[str], file: object) -> str:
    if len(names) > 1:
        raise ConwayError(
            f"several variables could be the run: {', '.join(map(excerpt, names[:20]))}; "
            f"choose one by adding its name, as in {file}#{names[0]}"
        )
    return names[0]
