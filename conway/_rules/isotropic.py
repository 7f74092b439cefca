"""Birth and survival in Alan Hensel's notation, where a letter after a count says in what shape.

Plain counts are a case of it, as are counts in the hexagonal and von Neumann neighbourhoods.
"""

import re
from functools import cache

import numpy as np

from conway._errors import ConwayError
from conway._rules.life_like import LifeLike
from conway._rules.nine_cells import HEXAGONAL, MIDDLE, MOORE, VON_NEUMANN, NineCells, outcomes_of

CONDITIONS = r"(?:[0-8]-?[aceijknqrtwyz]*)*"
NEIGHBOURHOODS = {"": MOORE, "h": HEXAGONAL, "v": VON_NEUMANN}

_COMPASS = ("nw", "n", "ne", "w", "", "e", "sw", "s", "se")
# One shape for each letter. With 5, 6 or 7 neighbours, a letter gives those that are dead.
_SHAPES = (
    "c nw, e n",
    "a nw n, c nw ne, e n w, i w e, k nw e, n ne sw",
    "a nw n w, c nw ne sw, e n w e, i nw n ne, j n ne w, k n e sw, n nw ne w, q n ne sw, "
    "r nw w e, y nw e sw",
    "a nw n ne w, c nw ne sw se, e n w e s, i nw ne w e, j n w e sw, k nw n e sw, n nw n ne sw, "
    "q n ne e sw, r nw n w e, t nw w e sw, w n ne w sw, y nw ne e sw, z ne w e sw",
)

Conditions = frozenset[tuple[int, str]]
"""Counts of neighbours, each with a letter; that of 0 and of 8 is empty."""


def isotropic_rule(birth: str, survival: str, neighbourhood: str = "") -> NineCells:
    """The rule with these conditions, such as `3` and `2-i34q`, and the suffix `h`, `v` or none."""
    cells = NEIGHBOURHOODS[neighbourhood]
    born, survives = (_conditions(text, cells) for text in (birth, survival))
    written = _written(born), _written(survives)
    if cells == MOORE and not re.search("[a-z]", "".join(written)):
        return LifeLike.of(*(map(int, counts) for counts in written))

    def lives(nine: int) -> bool:
        return _kinds()[nine & cells & ~MIDDLE] in (survives if nine & MIDDLE else born)

    return NineCells("B{}/S{}".format(*written) + neighbourhood.upper(), outcomes_of(lives), cells)


@cache
def _kinds() -> dict[int, tuple[int, str]]:
    """The count and the letter of every arrangement of neighbours."""
    kinds = {0: (0, ""), MOORE ^ MIDDLE: (8, "")}
    square = np.arange(9).reshape(3, 3)
    images = [np.rot90(side, turns).ravel() for side in (square, square.T) for turns in range(4)]
    bits = [dict(zip(_COMPASS, (256 >> image).tolist(), strict=True)) for image in images]
    for count, shapes in enumerate(_SHAPES, 1):
        for letter, *places in map(str.split, shapes.split(", ")):
            for bit_of in bits:
                number = sum(bit_of[place] for place in places)
                kinds[number] = count, letter
                if count < 4:
                    kinds[MOORE ^ MIDDLE ^ number] = 8 - count, letter
    return kinds


def _letters(count: int) -> set[str]:
    return {letter for each, letter in _kinds().values() if each == count}


def _conditions(text: str, cells: int) -> Conditions:
    conditions: set[tuple[int, str]] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        count, most = int(digit), cells.bit_count() - 1
        if count > most:
            raise ConwayError(f"has a count of {count}, and only {most} neighbours")
        if letters and cells != MOORE:
            raise ConwayError("has letters, which only the Moore neighbourhood takes")
        for wrong in set(letters) - _letters(count):
            raise ConwayError(f"has {count}{wrong}, which is no shape of {count} neighbours")
        chosen = set(letters) if letters and not minus else _letters(count) - set(letters)
        conditions |= {(count, letter) for letter in chosen}
    return frozenset(conditions)


def _written(conditions: Conditions) -> str:
    """The shortest way to write them, as Golly does."""
    parts = []
    for count in sorted({count for count, _ in conditions}):
        present = {letter for each, letter in conditions if each == count}
        absent = _letters(count) - present
        ways = "".join(sorted(present)), "-" + "".join(sorted(absent))
        parts.append(f"{count}{min(ways, key=len) if absent else ''}")
    return "".join(parts)
