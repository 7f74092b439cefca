"""Rules that spell out their whole lookup: as a MAP in base 64, or as one of Wolfram's numbers."""

import base64

import numpy as np

from conway._errors import ConwayError
from conway._rules.nine_cells import HEXAGONAL, MIDDLE, MOORE, VON_NEUMANN, NineCells, outcomes_of

CODE = r"[A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6}"
_NEIGHBOURHOODS = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}


def map_rule(code: str) -> NineCells:
    """The rule of a code that has a bit for each arrangement of the neighbourhood's cells."""
    cells, data = _NEIGHBOURHOODS[len(code)], base64.b64decode(code + "==")
    bits = np.unpackbits(np.frombuffer(data, np.uint8))
    places = [place for place in range(9) if cells >> place & 1]

    def lives(nine: int) -> object:
        return bits[sum((nine >> place & 1) << rank for rank, place in enumerate(places))]

    return NineCells("MAP" + base64.b64encode(data).decode().rstrip("="), outcomes_of(lives), cells)


def wolfram_rule(number: int) -> NineCells:
    """A one-dimensional rule. Each row gives rise to the one below, and stays as its history."""
    if number % 2 or number > 254:
        raise ConwayError("is not a Wolfram rule with an even number from 0 to 254")
    return NineCells(
        f"W{number}", outcomes_of(lambda nine: nine & MIDDLE or number >> (nine >> 6) & 1)
    )
