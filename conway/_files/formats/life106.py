"""Life 1.06: one `x y` pair to a line."""

import re
from array import array
from fractions import Fraction
from itertools import islice

import numpy as np

from conway import _limits
from conway._arrays import Integers
from conway._errors import excerpt
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, remark_lines
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment, is_prose
from conway._files.text.rule_lines import rule_line, stated_rule
from conway._world.positions import in_reading_order
from conway._world.sets import from_positions
from conway._world.world import World

# Spreadsheets quote numbers, and MATLAB's `save -ascii` writes 1.0000000e+01.
_NUMBER = r'"?([-+]?\d{1,19}(?:\.\d*+)?(?:[eE][-+]?\d{1,2})?)"?'
PAIR = re.compile(rf"[\s(\[]*+{_NUMBER}(?:\s*+[,;|]\s*+|\s++){_NUMBER}[\s)\],;]*+(?:[#%].*)?")


def read(text: str, first_line: int) -> Pattern:
    numbers = array("q")
    for line in lines_of(text):
        if pair := PAIR.fullmatch(line.text):
            numbers.extend((_position(pair[1], line), _position(pair[2], line)))
        elif line.number >= first_line and not is_comment(line) and line.text.strip(" \t,;"):
            hint = "; if it is a size or a count, put # before it" * line.text.strip().isdigit()
            raise line.error(f"{excerpt(line.text.strip())} is not an x,y pair{hint}")
    pairs = np.array(numbers).reshape(-1, 2)
    if not re.search(r"(?i)#\s?Life", text[:4096]) and _begins_with_size(pairs):
        raise next(line for line in lines_of(text) if PAIR.fullmatch(line.text)).error(
            "ambiguous: the first pair is either the board's size or a cell; if it is the size, "
            "put # before it, and if it is a cell, put a line '#Life 1.06' above it"
        )
    cols, rows = pairs.astype(np.int64).T
    return Pattern(from_positions((rows, cols)), rule=stated_rule(text), positioned=True)


def is_list_of_pairs(text: str) -> bool:
    """Whether the text looks like coordinates, going by its first lines."""
    lines = (line for line in lines_of(text) if line.text[:1].isdigit() or not is_prose(line.text))
    return all(PAIR.fullmatch(line.text) or is_comment(line) for line in islice(lines, 1000))


def _position(number: str, line: Line) -> int:
    # Not by way of a float, which could not hold a far position.
    exact: int | Fraction = int(number) if number.lstrip("-").isdecimal() else Fraction(number)
    if exact.denominator != 1:
        raise line.error(f"{excerpt(line.text.strip())} is not a pair of whole numbers")
    if abs(exact.numerator) > _limits.POSITION:
        _limits.check_positions(exact.numerator)
    return exact.numerator


def _begins_with_size(pairs: Integers) -> bool:
    """Whether the first pair could be the sides, in either order, of a board with all the rest."""
    if len(pairs) < 3 or pairs.min() < 0:
        return False
    first, cells = pairs[0], pairs[1:]
    spare = (np.sort(first) - np.sort(cells.max(axis=0))).min()
    # Counting from 1, cells may lie on the last row; but so does a corner cell of a figure.
    is_apart = np.abs(cells - first).max(axis=1).min() > 2
    return bool(spare > 0 or (spare == 0 and is_apart and cells.min() > 0))


def write(world: World, remarks: Remarks) -> bytes:
    _limits.check_box(world.bounds)
    rows, cols = in_reading_order(world.cells.positions())
    comments = remark_lines(remarks, name="#D Name: ", author="#D Author: ", comment="#D ")
    pieces = ["#Life 1.06\n", rule_line("#R ", world.rule, comments), comments]
    for start in range(0, len(rows), 65536):
        part = slice(start, start + 65536)
        pieces.append("".join(map("{} {}\n".format, cols[part].tolist(), rows[part].tolist())))
    return "".join(pieces).encode()
