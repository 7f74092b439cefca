"""Two-state rules that are one lookup on nine cells. Most families of rule come down to this."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from conway._arrays import CellArray, Program
from conway._errors import ConwayError
from conway._packed_bits import pack, unpack, workspace
from conway._rules.programs import circuit_for
from conway._rules.rule import Rule, sum_of_neighbours

MIDDLE = 16
"""The middle cell's bit in a neighbourhood's number, in which the top-left cell's is highest."""

MOORE, HEXAGONAL, VON_NEUMANN = 0b111_111_111, 0b110_111_011, 0b010_111_010

MAP_CODE = r"[A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6}"
_MAP_NEIGHBOURHOODS = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}


@dataclass(frozen=True)
class NineCells(Rule):
    name: str
    outcomes: bytes
    """0 or 1, for each of the 512 neighbourhoods."""
    neighbourhood: int = MOORE
    """Which of the nine cells can affect the outcome, as bits."""

    def __str__(self) -> str:
        return self.name

    @cached_property
    def program(self) -> Program:
        return circuit_for(self.outcomes)

    @property
    def wakes_empty_space(self) -> bool:
        return bool(self.outcomes[0])

    def step(self, bordered: CellArray, parity: int) -> CellArray:
        words = pack(bordered)
        flat, stride = np.pad(words.ravel(), 1), words.shape[1]
        later = np.empty_like(words[2:])
        # What spills in from the ends of other rows reaches only the border.
        self.step_words(
            flat[1:-1], (flat[:-2], flat[2:]), stride, workspace(words.size), later.ravel()
        )
        return unpack(later)[:, 1 : bordered.shape[1] - 1]

    def without_a_background(self) -> tuple[Rule, ...]:
        return _without_a_background(self.outcomes)

    def neighbour_counts(self, bordered: CellArray) -> CellArray:
        return sum_of_neighbours(
            bordered == 1, (p for p in range(9) if self.neighbourhood << p & 256)
        )


def map_rule(code: str) -> NineCells:
    """The rule of a code that has a bit for each arrangement of the neighbourhood's cells."""
    cells, data = _MAP_NEIGHBOURHOODS[len(code)], base64.b64decode(code + "==")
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


def is_wolfram(rule: Rule) -> bool:
    return isinstance(rule, NineCells) and rule.name.startswith("W")


def outcomes_of(lives: Callable[[int], object]) -> bytes:
    """The table of a rule, from whether a cell lives on in the neighbourhood of each number."""
    return bytes(bool(lives(number)) for number in range(512))


def every_neighbourhood() -> CellArray:
    """The 512 squares of 3 x 3 cells, in the order of their numbers."""
    bits = np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1
    return bits.astype(np.uint8).reshape(-1, 3, 3)


def outcomes_in(squares: CellArray, rule: Rule) -> bytes:
    """What becomes of the middle cell of each square of 3 x 3."""
    return rule.step(squares.reshape(-1, 3), 0)[::3].tobytes()


@lru_cache(maxsize=8)
def _without_a_background(outcomes: bytes) -> tuple[Rule, ...]:
    opposite = bytes(1 - outcome for outcome in outcomes)
    if outcomes[-1]:  # The background comes alive, and stays so.
        return (NineCells("inverted", opposite[::-1]),)
    return NineCells("even", opposite), NineCells("odd", outcomes[::-1])
