"""The text that Octave's `save` writes unless told otherwise, even into a `.mat` file."""

import math
import re
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError
from conway._files.entries import Entries, Entry, StoredRun, entry_for
from conway._files.formats import matrix
from conway._files.formats.arrays import array_pattern, parsing, sparse_pattern
from conway._files.pattern import Pattern
from conway._world.box import Box

_VARIABLE = re.compile(
    r"(?m)^# name: (?P<name>.*)\n# type: (?:global )?(?P<type>.*)\n"
    r"(?P<facts>(?:# (?:ndims: \d+\n[ \d]*|(?!name:).*)\n)*+)"
)
_NUMBERS = re.compile(
    r"(?:sparse )?(?:bool |float |u?int\d+ )?(?:diagonal |permutation )?(?:matrix|scalar)|bool"
)
_WHAT = "a file of Octave's"


def is_octave(text: str) -> bool:
    return text.startswith("#") and _VARIABLE.search(text[:1000]) is not None


def variables(text: str) -> Entries:
    """The file's variables, without those that lie within a cell array, a struct or a function."""
    groups, nested = list[list[re.Match[str]]](), 0
    for heading in _VARIABLE.finditer(text):
        if nested:
            nested -= 1
            groups[-1].append(heading)
        else:
            groups.append([heading])
        nested += _members(heading)
    return {first["name"]: _entry(first, inner, len(groups) == 1) for first, *inner in groups}


def _entry(heading: re.Match[str], inner: list[re.Match[str]], is_alone: bool) -> Entry:
    while inner and not math.prod(_shape(inner[-1])):  # These were set aside and never filled.
        inner.pop()
    are_grids = all(
        _NUMBERS.fullmatch(each["type"]) and min(_shape(each), default=0) > 1 for each in inner
    )
    if heading["type"] == "cell" and inner and are_grids:
        return StoredRun("a cell array of boards", lambda: list(map(_read_values, inner)))
    return entry_for(
        _shape(heading),
        heading["type"],
        partial(_read, heading),
        partial(_read_values, heading),
        is_numeric=bool(_NUMBERS.fullmatch(heading["type"])),
        is_alone=is_alone,
    )


def _shape(heading: re.Match[str]) -> tuple[int, ...]:
    if side := re.match(r"# size: (\d{1,18})", heading["facts"]):
        return int(side[1]), int(side[1])
    sides = re.search(r"ndims: \d+\n(.*)|rows: (\d+\n# columns: \d+)", heading["facts"])
    return tuple(map(int, re.findall(r"\d{1,18}", sides[1] or sides[2] or ""))) if sides else (1, 1)


def _members(heading: re.Match[str]) -> int:
    """How many of the variables that follow are directly within this one."""
    if heading["type"] == "cell":
        return math.prod(_shape(heading))
    if heading["type"] == "function handle":  # It holds the variables that its formula uses.
        fields = re.search(r"(?m)^# length: (\d{1,18})", _body(heading))
    else:
        fields = re.search(r"length: (\d{1,18})", heading["facts"])
    has_members = heading["type"].endswith(("struct", "class", "handle"))
    return int(fields[1]) if fields and has_members else 0


def _body(heading: re.Match[str]) -> str:
    """The text between a heading and the next one."""
    following = _VARIABLE.search(heading.string, heading.end())
    return heading.string[heading.end() : following.start() if following else None]


def _read_values(heading: re.Match[str]) -> NDArray[Any]:
    """The array under a heading. With `ndims` it is written by columns, and else by rows."""
    if re.search("sparse|diagonal|permutation", heading["type"]):
        rows, cols = _shape(heading)
        _limits.check_area(rows, cols)
        return _read(heading).cells.window(Box(0, 0, rows, cols))
    kind = heading["type"].removesuffix("matrix").strip()
    dtype = {"": "float64", "float": "float32", "bool": "uint8"}.get(kind, kind)
    with parsing(_WHAT):
        # NA is Octave's missing value, which is a kind of NaN.
        numbers = np.fromstring(_body(heading).replace("NA", "NaN"), dtype, sep=" ")
        return numbers.reshape(_shape(heading), order="F" if "ndims" in heading["facts"] else "C")


def _read(heading: re.Match[str]) -> Pattern:
    """The matrix under a heading: written row by row, as a list of cells, or column by column."""
    text, body, (rows, cols) = heading.string, _body(heading), _shape(heading)
    if "diagonal" in heading["type"] or "permutation" in heading["type"]:
        return _read_one_per_line(heading)
    if "sparse" not in heading["type"] and "ndims" not in heading["facts"]:
        above = text.count("\n", 0, heading.end())
        pattern = matrix.read("\n" * above + body, above + 1)
        if pattern.extent[2:] != (rows, cols):
            raise ConwayError(f"it does not have the {rows} rows and {cols} columns that it says")
        return pattern
    with parsing(_WHAT):
        numbers = np.loadtxt(body.splitlines(), ndmin=1)
        if "sparse" not in heading["type"]:
            return array_pattern(numbers.reshape(cols, rows).T, first=1)
        down, across, values = numbers.reshape(-1, 3).T
        is_inside = (down >= 1) & (down <= rows) & (across >= 1) & (across <= cols)
        if f"nnz: {is_inside.sum()}\n" not in heading["facts"] or not is_inside.all():
            raise ValueError("its cells are not those that its heading promises")
        return sparse_pattern(down - 1, across - 1, values, (rows, cols))


def _read_one_per_line(heading: re.Match[str]) -> Pattern:
    """A matrix such as `eye(3)`, which has one value in each row. Only those are written."""
    rows, cols = _shape(heading)
    with parsing(_WHAT):
        numbers = np.loadtxt(_body(heading).splitlines(), ndmin=1).reshape(min(rows, cols))
    places = np.arange(len(numbers))
    if "diagonal" in heading["type"]:
        return sparse_pattern(places, places, numbers, (rows, cols))
    if sorted(numbers - 1) != list(places):
        raise ConwayError("it is damaged: a permutation must name each row once")
    down, across = (
        (numbers - 1, places) if "orient: c" in heading["facts"] else (places, numbers - 1)
    )
    return sparse_pattern(down, across, np.ones(rows), (rows, cols))
