"""Catagolue's codes, such as `xq4_153`: strips five cells high, one character to a column."""

import re

import numpy as np

from conway import _limits
from conway._errors import ConwayError, excerpt
from conway._files.pattern import Pattern
from conway._files.text.lines import lines_of
from conway._files.text.preamble import is_comment
from conway._world.sets import from_positions

ANY_CODE = re.compile(r"(x[spq]\d+|yl\d+|ov|zz)_\w+", re.I | re.A)

_CODE = re.compile(r"x([spq])(\d{1,9})_((?:y[0-9a-z]|[0-9a-xz])++)")
_BLANK_COLUMNS = {"w": 2, "x": 3}


def read(text: str, first_line: int) -> Pattern:
    lines = (line for line in lines_of(text) if line.number >= first_line)
    return decode(" ".join(line.text.strip() for line in lines if not is_comment(line)))


def decode(text: str) -> Pattern:
    code = _CODE.fullmatch(text.lower())
    if not code:
        raise ConwayError(
            f"{excerpt(text)} is not an apgcode that spells out cells, as xs4_33 and xq4_153 do"
        )
    _limits.check_population(len(text))
    cells: list[tuple[int, int]] = []
    for strip, columns in enumerate(re.findall(r"((?:y.|[^z])*)z?", code[3])):
        col = 0
        for token in re.findall(r"y.|.", columns):
            if token[0] in "wxy":
                col += _BLANK_COLUMNS.get(token) or 4 + int(token[1], 36)
                continue
            cells += [(5 * strip + row, col) for row in range(5) if int(token, 32) >> row & 1]
            col += 1
    if code[1] == "s" and int(code[2]) != len(cells):
        raise ConwayError(f"{excerpt(text)} promises {code[2]} cells, but spells out {len(cells)}")
    rows, cols = np.array(cells, np.int64).reshape(-1, 2).T
    return Pattern(from_positions((rows, cols)))
