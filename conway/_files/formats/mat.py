"""MATLAB's `.mat` files, versions 4 to 7, which scipy reads and writes."""

import io
import math
import re
from functools import partial
from typing import Any

from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError
from conway._files.entries import Entries, StoredRun, entry_for
from conway._files.formats import mat_elements
from conway._files.formats.arrays import array_pattern, parsing, sparse_pattern, written_array
from conway._files.pattern import Pattern
from conway._world.world import World

# Version 4 has no signature. It begins with a type, a shape, a flag and a counted name.
_VERSION_4 = re.compile(
    rb"(?s)(?:.\0\0\0.{8}[\0\x01]\0\0\0.\0\0\0"  # Little-endian.
    rb"|\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0.)"  # Big-endian.
    rb"[A-Za-z_]\w*\0"
)
_VERSION_5 = re.compile(rb"(?s).{124}(?:\0\x01IM|\x01\0MI)")
_UNREAD = {
    b"MATLAB 7.3": "a .mat file of version 7.3",
    b"\x89HDF": "an HDF5 file",
    b"Octave-1-": "in Octave's binary format",
}
_NUMBERS = re.compile(r"double|single|logical|sparse|u?int\d+")
_FIRST_WORDS = b"MATLAB 5.0 MAT-file, written by conway-movie".ljust(116)
_WHAT = "a .mat file"


def is_mat(data: bytes) -> bool:
    return data.startswith(tuple(_UNREAD)) or bool(_VERSION_4.match(data) or _VERSION_5.match(data))


def variables(data: bytes) -> Entries:
    """The file's variables. Only the one that is read gets unpacked."""
    from scipy.io import whosmat

    for signature, what in _UNREAD.items():
        if data.startswith(signature):
            raise ConwayError(
                f"this is {what}, which we do not read; in MATLAB or Octave, save it again with "
                "s = load('old.mat'); save('new.mat', '-v7', '-struct', 's')"
            )
    found: list[tuple[Any, ...]]
    with parsing(_WHAT):
        if _VERSION_5.match(data):
            found = [(*_described(data, span), span) for span in mat_elements.spans(data)]
        elif _VERSION_4.match(data):
            found = [(*variable, None) for variable in whosmat(io.BytesIO(data))]
        else:
            raise ConwayError(f"this is not {_WHAT}")
    return {
        name: StoredRun("a cell array of boards", partial(_cells, data, span, name))
        if span and kind == "cell" and mat_elements.begins_with_a_grid(data, span)
        else entry_for(
            shape,
            kind,
            partial(_read, data, span, name),
            partial(_values, data, span, name, _limits.RUN_BYTES),
            is_numeric=bool(_NUMBERS.fullmatch(kind)),
            is_alone=len(found) == 1,
        )
        for name, shape, kind, span in found
        if not name.startswith("__")
    }


def _described(data: bytes, span: slice) -> tuple[str, tuple[int, ...], str]:
    """The name, the shape and the class of one variable."""
    from scipy.io import whosmat

    beginning = mat_elements.beginning(data, span)
    if name := mat_elements.name_of_object(beginning):  # scipy fails on these: they have no shape.
        return name, (1, 1), "object"
    name, shape, kind = whosmat(io.BytesIO(beginning))[0]
    return name, shape, kind


def write(world: World) -> bytes:
    """A file with one logical matrix, named `board`."""
    from scipy.io import savemat

    stream = io.BytesIO()
    savemat(stream, {"board": written_array(world).astype(bool)})
    # scipy's first words give the time, but equal boards should give equal files.
    return _FIRST_WORDS + stream.getvalue()[len(_FIRST_WORDS) :]


def _values(data: bytes, span: slice | None, name: str, limit: int) -> Any:
    from scipy.io import loadmat

    with parsing(_WHAT):
        file = mat_elements.whole(data, span, limit) if span else data
        return loadmat(io.BytesIO(file), variable_names=[name], spmatrix=False)[name]


def _cells(data: bytes, span: slice, name: str) -> list[NDArray[Any]]:
    """The items of a cell array. Empty ones at its end were set aside and never filled."""
    items = list(_values(data, span, name, _limits.RUN_BYTES).ravel(order="F"))
    while not math.prod(items[-1].shape):
        items.pop()
    return items


def _read(data: bytes, span: slice | None, name: str) -> Pattern:
    from scipy.sparse import issparse

    values = _values(data, span, name, _limits.FILE_BYTES)
    with parsing(_WHAT):
        if not issparse(values):
            return array_pattern(values, first=1)
        if values.format == "csc":
            values.check_format(full_check=True)  # Converting trusts the indices.
        listed = values.tocoo()
        return sparse_pattern(listed.row, listed.col, listed.data, listed.shape)
