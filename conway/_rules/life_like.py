"""Conway's rule and its kin, in which only the number of live neighbours matters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from conway._arrays import Program, Words
from conway._rules.nine_cells import MIDDLE, NineCells, outcomes_of
from conway._rules.programs import FIRST_GATE, FIRST_INPUT, Wiring

_ONE, _LAST = np.array(1, np.uint64), np.array(63, np.uint64)


@dataclass(frozen=True, kw_only=True)
class LifeLike(NineCells):
    """The neighbour counts at which a dead cell is born, and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    @staticmethod
    def of(birth: Iterable[int], survival: Iterable[int]) -> "LifeLike":
        born, survives = frozenset(birth), frozenset(survival)

        def lives(nine: int) -> bool:
            return (nine & ~MIDDLE).bit_count() in (survives if nine & MIDDLE else born)

        name = "B{}/S{}".format(*("".join(map(str, sorted(each))) for each in (born, survives)))
        return LifeLike(name, outcomes_of(lives), birth=born, survival=survives)

    @cached_property
    def program(self) -> Program:
        """Adding the neighbours up takes far fewer gates than telling their patterns apart."""
        wiring = Wiring()
        nw, n, ne, w, cell, e, sw, s, se = range(FIRST_INPUT, FIRST_GATE)
        above, beside, below = wiring.add(nw, n, ne), wiring.add(w, e), wiring.add(sw, s, se)
        ones, carried_twos = wiring.add(above[0], below[0], beside[0])
        twos, fours = wiring.add(above[1], below[1], beside[1])
        cases = product((self.birth, self.survival), (0, 1), (0, 4), (0, 2), (0, 2))
        table = [int(sum(digits) in counts) for counts, *digits in cases]
        return wiring.circuit(wiring.look_up([cell, ones, fours, twos, carried_twos], table))

    def in_english(self) -> tuple[str, str]:
        return f"born with {_listed(self.birth)}", f"survives with {_listed(self.survival)}"

    def step_words(
        self, words: Words, beside: tuple[Words, Words], stride: int, room: Words, out: Words
    ) -> None:
        """Count the neighbours of all 64 cells of a word at once, in an array per binary digit."""
        left, right, side_ones, row_twos, spare = room[:, : len(words)]
        np.left_shift(words, _ONE, out=left)
        left |= np.right_shift(beside[0], _LAST, out=side_ones)
        np.right_shift(words, _ONE, out=right)
        right |= np.left_shift(beside[1], _LAST, out=side_ones)

        # Across: the two side cells, then all three.
        np.bitwise_xor(left, right, out=side_ones)
        side_twos = np.bitwise_and(left, right, out=left)
        row_ones = np.bitwise_xor(side_ones, words, out=right)
        np.bitwise_and(side_ones, words, out=row_twos)
        row_twos |= side_twos

        # Down: three above, two beside, three below.
        above, here, below = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
        ones, carried_twos = _add(row_ones[above], row_ones[below], side_ones[here], spare[above])
        twos, fours = _add(row_twos[above], row_twos[below], side_twos[here], row_ones[above])

        if self.name == CONWAY.name:  # Two or three neighbours, and three if the cell is dead.
            twos ^= carried_twos
            twos &= np.invert(fours, out=fours)
            ones |= words[here]
            np.bitwise_and(ones, twos, out=out)
        else:
            carried_fours = twos & carried_twos
            digits = (ones, twos ^ carried_twos, fours ^ carried_fours, fours & carried_fours)
            _apply(self, words[here], digits, out)


CONWAY = LifeLike.of({3}, {2, 3})


def _add(first: Words, second: Words, third: Words, carry: Words) -> tuple[Words, Words]:
    """The sum and the carry of three one-bit numbers, written over `third` and `carry`."""
    third ^= first
    # The carry is the majority: the first, unless both others differ from it.
    np.bitwise_xor(first, second, out=carry)
    carry &= third
    carry ^= first
    third ^= second
    return third, carry


def _apply(rule: LifeLike, alive: Words, digits: tuple[Words, ...], out: Words) -> None:
    """Write to `out` the cells that live on, given the binary digits of their counts."""
    ones, twos, fours, eights = digits
    by_value = [(~digit, digit) for digit in (ones, twos, fours)]
    out[:] = 0
    for neighbours in rule.birth | rule.survival:
        if neighbours == 8:
            matching = eights.copy()
        else:
            matching = by_value[0][neighbours & 1] & by_value[1][neighbours >> 1 & 1]
            matching &= by_value[2][neighbours >> 2]
            if neighbours == 0:
                matching &= ~eights
        if neighbours not in rule.birth:
            matching &= alive
        elif neighbours not in rule.survival:
            matching &= ~alive
        out |= matching


def _listed(counts: frozenset[int]) -> str:
    *others, last = [str(count) for count in sorted(counts)] or ["no count"]
    return f"{', '.join(others)} or {last}" if others else last
