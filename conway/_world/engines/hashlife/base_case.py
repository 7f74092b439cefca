"""HashLife's base case: the middle of four leaves, some generations later.

This is the only place where a tree meets the rule. The four leaves are copied into one small
array, which is stepped like any board. In each generation the part that we know shrinks by one
cell on every side, so only that part is computed.

With two states a leaf is 32 x 32 cells of one bit, and the rule's machine code steps rows of 64
cells. With more states a leaf is 8 x 8 cells of one byte.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray, Program, Words
from conway._world.engines.compiled.circuits import SIGNATURE, MachineCode, machine_code
from conway._world.engines.compiled.jit import built_in, compiled, inlined
from conway._world.engines.compiled.states import step_states

Rows = NDArray[np.int32]

BIT_LEVEL = 5
"""The level of a leaf of bits. A leaf of bytes has the level of a `Quadtree`'s leaf."""
_HALF, _QUARTER, _LOW = np.uint64(32), np.uint64(16), np.uint64(2**32 - 1)


class BaseCase(NamedTuple):
    """A rule as compiled code takes it, and room to run it."""

    level: int
    addresses: tuple[int, int]
    """For bits: where the machine code for even and for odd generations lies."""
    program: Program
    """For bytes: the rule's tree or table."""
    words: Words
    states: CellArray


class CompiledRule(NamedTuple):
    """The programs for even and for odd generations, made ready to run."""

    programs: tuple[Program, Program]
    base: BaseCase
    codes: list[MachineCode]
    """The machine code at the addresses in `base`. It would be freed if we did not keep it."""


def compile_rule(level: int, programs: tuple[Program, Program]) -> CompiledRule:
    codes = [machine_code(circuit) for circuit in programs] if level == BIT_LEVEL else []
    addresses = (codes[0].address, codes[1].address) if codes else (0, 0)
    words, states = np.zeros((3, 64), np.uint64), np.zeros((2, 16, 16), np.uint8)
    return CompiledRule(programs, BaseCase(level, addresses, programs[0], words, states), codes)


@compiled
def middle_after(base: BaseCase, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
    """Write to `out` the middle of the square of four leaves, at most half a leaf's side later."""
    if base.level == BIT_LEVEL:
        _bits_after(base, leaves, quarters, generations, out)
    else:
        _bytes_after(base, leaves, quarters, generations, out)


@inlined
def _bits_after(base: BaseCase, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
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
        top = 16 - (generations - generation)
        arrays = now[top:].ctypes.data, beside.ctypes.data, later[top + 1 :].ctypes.data
        _step_lone_words(base.addresses[generation & 1], *arrays, 62 - 2 * top)
        now, later = later, now
    for row in range(32):
        out[row] = np.int32(now[16 + row] >> _QUARTER & _LOW)


@built_in
def _step_lone_words(_: Any, address: Any, words: Any, zeros: Any, out: Any, length: Any) -> Any:
    """Call a circuit's machine code, for rows of one word each."""

    def call(_: Any, code: Any, __: Any, arguments: Any) -> None:
        function = code.inttoptr(arguments[0], SIGNATURE.as_pointer())
        words, zeros, out = (code.inttoptr(each, SIGNATURE.args[0]) for each in arguments[1:4])
        code.call(function, [words, zeros, zeros, out, arguments[4], SIGNATURE.args[5](1)])

    return numba.void(address, words, zeros, out, length), call


@inlined
def _bytes_after(base: BaseCase, leaves: Rows, quarters: Any, generations: int, out: Rows) -> None:
    now, later = base.states[0], base.states[1]
    for quarter in range(4):
        leaf = leaves[-quarters[quarter]]
        for cell in range(64):
            state = leaf[cell >> 2] >> 8 * (cell & 3) & 255
            now[8 * (quarter >> 1) + (cell >> 3), 8 * (quarter & 1) + (cell & 7)] = state
    for generation in range(generations):
        edge = 4 - (generations - generation)
        inner = later[edge + 1 : 15 - edge, edge + 1 : 15 - edge]
        step_states(now[edge:, edge:], base.program, inner)
        now, later = later, now
    for word in range(16):
        cells = now[4 + (word >> 1), 4 + 4 * (word & 1) :]
        packed = np.int64(0)
        for place in range(4):
            packed |= np.int64(cells[place]) << 8 * place
        out[word] = np.int32(packed)
