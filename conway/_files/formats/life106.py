"""Life 1.06: one `x y` pair to a line."""

import re
from array import array

import numpy as np

from conway import _limits
from conway._errors import excerpt
from conway._files.formats.written import require_readable_positions
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, remark_lines
from conway._files.text.lines import lines_of
from conway._files.text.preamble import is_comment
from conway._files.text.rule_lines import stated_rule
from conway._world.positions import in_reading_order
from conway._world.world import World

# Spreadsheets quote numbers, and MATLAB's `save -ascii` writes 1.0000000e+01.
_NUMBER = r'"?([-+]?\d{1,18}(?:\.\d*+)?(?:[eE][-+]?\d{1,2})?)"?'
PAIR = re.compile(rf"[\s(\[]*+{_NUMBER}(?:\s*+[,;|]\s*+|\s++){_NUMBER}[\s)\],;]*+(?:[#%].*)?")


def read(text: str, first_line: int) -> Pattern:
    numbers = array("d")
    for line in lines_of(text):
        if pair := PAIR.fullmatch(line.text):
            x, y = float(pair[1]), float(pair[2])
            if not (x.is_integer() and y.is_integer()):
                raise line.error(f"{excerpt(line.text.strip())} is not a pair of whole numbers")
            numbers.extend((x, y))
        elif line.number >= first_line and not is_comment(line) and line.text.strip(" \t,;"):
            raise line.error(f"{excerpt(line.text.strip())} is not an x,y pair")
    pairs = np.array(numbers).reshape(-1, 2)
    _limits.check_positions(int(np.abs(pairs).max(initial=0)))
    cols, rows = pairs.astype(np.int64).T
    return Pattern((rows, cols), rule=stated_rule(text), positioned=True)


def write(world: World, remarks: Remarks) -> bytes:
    require_readable_positions(world.bounds)
    rows, cols = in_reading_order(world.cells.positions())
    pieces = [
        "#Life 1.06\n",
        remark_lines(remarks, name="#D Name: ", author="#D Author: ", comment="#D "),
    ]
    for start in range(0, len(rows), 65536):
        part = slice(start, start + 65536)
        pieces.append("".join(map("{} {}\n".format, cols[part].tolist(), rows[part].tolist())))
    return "".join(pieces).encode()
