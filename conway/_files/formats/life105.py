"""Life 1.05: blocks of dots and stars, each placed by a `#P x y` line, or at 0 0 by `#P`."""

import re
from collections.abc import Iterator

from conway import _limits
from conway._files.pattern import Pattern
from conway._files.text.drawing import live_positions, require_only
from conway._files.text.lines import lines_of
from conway._files.text.preamble import is_comment
from conway._rules.parsing import LIFE

_BLOCK = re.compile(r"#.(?:\s*([-+]?\d{1,18})[\s,]+([-+]?\d{1,18}))?")


def read(text: str, first_line: int) -> Pattern:
    positions = live_positions(_rows(text, first_line), "*Oo")
    return Pattern(positions, rule=stated_rule(text), positioned=True)


def stated_rule(text: str) -> str:
    """The rule on a `#R` line, which Life 1.06 and macrocell files also have."""
    stated = re.search(r"(?m)^[ \t]*+#[Rr](?:ule)?[ \t]++(\S.*)", text)
    return stated[1].strip() if stated else LIFE


def _rows(text: str, first_line: int) -> Iterator[tuple[int, int, str]]:
    row = left = 0
    for line in lines_of(text):
        if re.match(r"\s*#[Pp](?![A-Za-z])", line.text):
            corner = _BLOCK.fullmatch(line.text.strip())
            if not corner:
                raise line.error("this is not like '#P -3 4'")
            left, row = int(corner[1] or 0), int(corner[2] or 0)
            _limits.check_positions(row, left)
        elif line.number >= first_line and not is_comment(line):
            require_only(line, ".*Oo", "'.' or '*'")
            yield row, left, line.text.strip()
            row += 1
