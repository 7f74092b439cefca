"""HashLife's base case: the middle of four leaves, a few generations on.

This is all that the tree knows of rules. A leaf is 32 x 32 cells of one bit, or 8 x 8 of a byte.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Program, Words
from conway._world.engines.compiled.jit import compiled, inlined
from conway._world.engines.compiled.states import (
    registers_for,
    step_lone_words,
    step_states,
    step_words,
)

Rows = NDArray[np.int32]

BIT_LEVEL, BYTE_LEVEL = 5, 3
_HALF, _QUARTER, _LOW = np.uint64(32), np.uint64(16), np.uint64(2**32 - 1)


class Base(NamedTuple):
    """A rule's programs for even and for odd generations, and room to run them."""

    level: int
    even: Program
    odd: Program
    words: Words
    registers: Words
    states: CellArray

    @staticmethod
    def of(level: int, even: Program, odd: Program) -> "Base":
        registers = registers_for(even, odd) if level == BIT_LEVEL else np.zeros((1, 1), np.uint64)
        words, states = np.zeros((3, 66), np.uint64), np.zeros((2, 16, 16), np.uint8)
        return Base(level, even, odd, words, registers, states)


@compiled
def middle_after(base: Base, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
    """Write to `out` the middle of the square of four leaves, at most half a leaf's side later."""
    if base.level == BIT_LEVEL:
        _bits_after(base, leaves, quarters, generations, out)
    else:
        _bytes_after(base, leaves, quarters, generations, out)


@inlined
def _bits_after(base: Base, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
    now, later, beside = base.words[0], base.words[1], base.words[2]
    for half in range(2):
        west, east, rows = (
            leaves[-quarters[2 * half]],
            leaves[-quarters[2 * half + 1]],
            now[32 * half :],
        )
        for row in range(32):
            rows[row] = np.uint64(west[row]) & _LOW | np.uint64(east[row]) << _HALF
    for generation in range(generations):
        # Only the rows that can still reach the middle are worked out.
        top, circuit = 16 - (generations - generation), base.odd if generation & 1 else base.even
        if len(circuit):
            step_words(
                now[top:], beside, beside, 1, circuit, base.registers, later[top + 1 : 63 - top]
            )
        else:
            step_lone_words(now, later)
        now, later = later, now
    for row in range(32):
        out[row] = np.int32(now[16 + row] >> _QUARTER & _LOW)


@inlined
def _bytes_after(base: Base, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
    now, later = base.states[0], base.states[1]
    for quarter in range(4):
        leaf = leaves[-quarters[quarter]]
        for cell in range(64):
            state = leaf[cell >> 2] >> 8 * (cell & 3) & 255
            now[8 * (quarter >> 1) + (cell >> 3), 8 * (quarter & 1) + (cell & 7)] = state
    for generation in range(generations):
        edge = 4 - (generations - generation)
        inner = later[edge + 1 : 15 - edge, edge + 1 : 15 - edge]
        step_states(now[edge:, edge:], base.even, inner)
        now, later = later, now
    for word in range(16):
        cells = now[4 + (word >> 1), 4 + 4 * (word & 1) :]
        packed = np.int64(0)
        for place in range(4):
            packed |= np.int64(cells[place]) << 8 * place
        out[word] = np.int32(packed)
