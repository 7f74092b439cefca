"""Reading a whole run from a file: a 3-D variable of MATLAB or Octave, or a 3-D `.npy` array."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._decoding import to_text
from conway._errors import ConwayError, concerning, excerpt, note
from conway._files.entries import Entries, boards_in, runs_in
from conway._files.formats import mat, npy, octave
from conway._files.loading import file_and_entry
from conway._files.source import (
    STANDARD_STREAM,
    gunzipped,
    gunzipped_start,
    name_of,
    put_back,
    read_bytes,
)

_START = 16_384
"""This many bytes are enough to tell the format, and they hold any header that numpy reads."""


def load_run(source: str, *, board_first: bool = True) -> NDArray[Any] | None:
    """The run that `FILE` or `FILE#NAME` holds, with time first, or `None` if it is not a run.

    The values are not changed or checked. After `None`, the source can still be read as a pattern.

    A workspace often holds a run and also one board. The board is then what the file means, and
    the run needs its NAME, unless `board_first` is false.
    """
    file, name = file_and_entry(source)
    if file is None:
        return None
    with concerning(name_of(file)):
        is_pipe = file == STANDARD_STREAM or not Path(file).is_file()
        data = read_bytes(file) if is_pipe else read_bytes(file, _START)
        run = None
        if _may_hold_a_run(gunzipped_start(data, _START), name):
            if is_pipe:
                _limits.check_file_size(len(data))
            content = data if is_pipe else read_bytes(file, _limits.RUN_BYTES)
            run = _run_in(gunzipped(content, _limits.RUN_BYTES), name, file, board_first)
        if run is None and is_pipe:
            put_back(file, data)
        return run


def _may_hold_a_run(start: bytes, name: str | None) -> bool:
    if npy.is_npy(start):
        return name is None and npy.holds_a_run(start)
    return mat.is_mat(start) or octave.is_octave(start.decode("latin-1").replace("\r\n", "\n"))


def _run_in(data: bytes, name: str | None, file: object, board_first: bool) -> NDArray[Any] | None:
    if npy.is_npy(data):
        return npy.values(data, _limits.RUN_BYTES)
    variables = mat.variables(data) if mat.is_mat(data) else octave.variables(to_text(data))
    runs = runs_in(variables)
    if name is None and runs:
        # No board can be read from a file that is over the limit for patterns.
        board_first = board_first and len(data) <= _limits.FILE_BYTES
        if board_first and len(boards_in(variables)) == 1:
            return None
        name = _only_run(variables, file)
    if name is None or name not in runs:
        return None
    with concerning(f"variable {excerpt(name)}"):
        return np.moveaxis(runs[name].read(), 2, 0)


def _only_run(variables: Entries, file: object) -> str:
    first, *others = runs_in(variables)
    if others:
        names = ", ".join(map(excerpt, [first, *others][:20]))
        raise ConwayError(
            f"several variables could be the run: {names}; "
            f"choose one by adding its name, as in {file}#{first}"
        )
    if any(map(callable, variables.values())):
        note(f"read the variable {excerpt(first)}, since no other is 3-D")
    return first
