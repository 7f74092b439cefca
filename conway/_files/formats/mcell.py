"""Mirek's Cellebration: a rule, a board, and runs of cells on `#L` lines."""

import re

from conway._errors import ConwayError, excerpt
from conway._files.pattern import Pattern
from conway._files.text import runs
from conway._files.text.lines import lines_of
from conway._rules.parsing import LIFE, plain_rule
from conway._world.box import Box, bottom, right

_GAMES = ("life", "generations", "larger than life")
"""Those whose rules are written as we know them."""
_TO_RLE = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")


def read(text: str, first_line: int) -> Pattern:
    """The pattern, on the file's board and in its middle, as Golly has it."""
    fields: dict[str, str] = {}
    body = []
    for line in lines_of(text):
        key, _, value = line.text.strip().partition(" ")
        if key.upper() == "#L":
            if stray := re.search(r"[^\s\d.$A-Xa-j]|[a-j](?![A-X]|$)", value):
                column = line.text.index(value) + stray.start() + 1
                raise line.error(f"{excerpt(stray[0])} is not a cell in an MCell file", column)
            body += value.split()
        elif key.upper() == "#BOARD" and not re.fullmatch(r"\d{1,9}x\d{1,9}", value.strip()):
            raise line.error("this is not like '#BOARD 60x40'")
        else:
            fields.setdefault(key.upper(), value.strip())
    game = fields.get("#GAME", "Life")
    if "#GOLLY" not in fields and game.lower() not in _GAMES:
        raise ConwayError(f"MCell's {excerpt(game)} rules are not supported")
    rule = fields.get("#GOLLY") or fields.get("#RULE") or LIFE
    positions, states = runs.decoded("".join(body).encode("ascii", "ignore").translate(_TO_RLE))
    if (known := plain_rule(rule)) and known.states == 2:
        states = None  # MCell colours live cells by their age.
    if "#BOARD" in fields and ":" not in rule:
        rule += f":{'T' if fields.get('#WRAP') == '1' else 'P'}{fields['#BOARD'].replace('x', ',')}"
    pattern = Pattern.of_states(runs.replacing((positions, states)), rule)
    live = pattern.cells.bounds
    return pattern._replace(declared=live and Box(0, 0, bottom(live), right(live)))
