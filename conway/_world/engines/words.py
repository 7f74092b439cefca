"""Cells packed 64 to a word, the leftmost in the lowest bit, and one generation of them."""

import numpy as np
from numpy.typing import NDArray

from conway._rules.parsing import LIFE, Rule, parse_rule
from conway._world.neighbours import CellArray

Words = NDArray[np.uint64]
Integers = NDArray[np.int64]
Positions = tuple[Integers, Integers]
"""The rows and the columns of some cells."""

BAND = 24_000
"""Words to step at a time, so that the intermediate results stay in the processor's cache."""

_CONWAY = parse_rule(LIFE)
_ONE, _LAST = np.array(1, np.uint64), np.array(63, np.uint64)


def pack(cells: CellArray) -> Words:
    rows, cols = cells.shape
    octets = np.zeros((rows, -(-cols // 64) * 8), np.uint8)
    octets[:, : -(-cols // 8)] = np.packbits(cells, axis=1, bitorder="little")
    return octets.view("<u8").astype(np.uint64, copy=False)


def unpack(words: Words) -> CellArray:
    octets = np.ascontiguousarray(words, "<u8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")


def count(words: Words) -> int:
    return int(np.bitwise_count(words).sum())


def set_bits(words: Words) -> tuple[Integers, Integers]:
    """For each live cell, the flat index of its word and its place in that word."""
    flat = words.ravel()
    used = (flat != 0).nonzero()[0]
    bits = unpack(flat[used]).view(np.bool_).nonzero()[0]
    return used[bits >> 6], bits & 63


def bit(places: Integers) -> Words:
    """For each column, the word in which only that column's cell is alive."""
    return _ONE << (places & 63).astype(np.uint64)


def workspace(length: int) -> Words:
    """Room for `step` to work on that many words. Fresh arrays would cost as much as the sums."""
    length = -(-length // 8) * 8
    room = np.empty(5 * length + 8, np.uint64)
    return room[-room.ctypes.data % 64 // 8 :][: 5 * length].reshape(5, length)  # On cache lines.


def step(
    words: Words, beside: tuple[Words, Words], stride: int, rule: Rule, room: Words, out: Words
) -> None:
    """Write the next generation of all but the first and last `stride` words to `out`.

    `beside` holds the word west of each word, and the word east of it. The words above and below
    it are `stride` away. All 64 cells of a word are counted at once, one array per binary digit.
    """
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

    if rule == _CONWAY:  # Two or three neighbours, and three if the cell is dead.
        twos ^= carried_twos
        twos &= np.invert(fours, out=fours)
        ones |= words[here]
        np.bitwise_and(ones, twos, out=out)
    else:
        carried_fours = twos & carried_twos
        digits = (ones, twos ^ carried_twos, fours ^ carried_fours, fours & carried_fours)
        _apply(rule, words[here], digits, out)


def _add(first: Words, second: Words, third: Words, carry: Words) -> tuple[Words, Words]:
    """The sum and the carry of three one-bit numbers, written over `third` and `carry`."""
    third ^= first
    # The carry is the majority: the first, unless both others differ from it.
    np.bitwise_xor(first, second, out=carry)
    carry &= third
    carry ^= first
    third ^= second
    return third, carry


def _apply(rule: Rule, alive: Words, digits: tuple[Words, ...], out: Words) -> None:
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
