"""One generation of an array of cells, under any rule with a reach of one. See `Rule.program`."""

from typing import Any

import numpy as np

from conway._arrays import CellArray, Program, Words
from conway._rules.programs import FIRST_GATE, FIRST_INPUT
from conway._words import workspace
from conway._world.engines.compiled.jit import compiled, inlined

RUN = 192
"""Words that go through a circuit together."""
_ONE, _LAST = np.uint64(1), np.uint64(63)


def registers_for(*circuits: Program) -> Words:
    """Room for `step_words` to run any of these circuits."""
    registers = workspace(RUN, FIRST_GATE + max(map(len, circuits)))
    registers[:] = 0
    registers[1] = ~np.uint64(0)
    return registers


@compiled
def step_words(
    words: Words, west: Words, east: Words, stride: int, circuit: Program, room: Words, out: Words
) -> None:
    """As `Rule.step_words`. An empty circuit is Conway's rule, which has a shorter way."""
    if len(circuit):
        for start in range(0, len(out), RUN):
            length = min(RUN, len(out) - start)
            for row in range(3):
                at = start + row * stride
                _spread(words[at:], west[at:], east[at:], room[FIRST_INPUT + 3 * row :], length)
            _run_circuit(circuit, room, out[start : start + length])
        return
    here, here_west, here_east = words[stride:], west[stride:], east[stride:]
    below, below_west, below_east = words[2 * stride :], west[2 * stride :], east[2 * stride :]
    for i in range(len(out)):
        out[i] = _conway(
            _left(words[i], west[i]), words[i], _right(words[i], east[i]),
            _left(here[i], here_west[i]), here[i], _right(here[i], here_east[i]),
            _left(below[i], below_west[i]), below[i], _right(below[i], below_east[i]),
        )  # fmt: skip


@inlined
def step_lone_words(words: Words, out: Words) -> None:
    """Conway's rule on 64 rows of one word each, and two more that are not stepped.

    With no word beside them and a known length, this is faster than `step_words`.
    """
    for i in range(64):
        above, here, below = words[i], words[i + 1], words[i + 2]
        out[i + 1] = _conway(
            above << _ONE, above, above >> _ONE,
            here << _ONE, here, here >> _ONE,
            below << _ONE, below, below >> _ONE,
        )  # fmt: skip


@compiled
def step_states(cells: CellArray, program: Program, out: CellArray) -> None:
    """As `Rule.step`, for a rule whose program is a tree or a table."""
    if program[-1, 0] < 0:
        _step_by_table(cells, program, out)
    else:
        _step_by_tree(cells, program, out)


@inlined
def _step_by_table(cells: CellArray, table: Program, out: CellArray) -> None:
    in_empty_space = -1
    for row in range(out.shape[0]):
        for col in range(out.shape[1]):
            nine = 0
            for place in range(9):
                nine |= cells[row + place // 3, col + place % 3]
            if nine or in_empty_space < 0:
                out[row, col] = _first_transition(cells[row:, col:], table)
                in_empty_space = in_empty_space if nine else out[row, col]
            else:
                out[row, col] = in_empty_space


@inlined
def _first_transition(cells: CellArray, table: Program) -> Any:
    """The new state of the cell at (1,1)."""
    states = -table[-1, 0]
    for column in range(table.shape[1]):
        allowed = -1
        for place in range(9):
            allowed &= table[place * states + cells[place // 3, place % 3], column]
        if allowed:
            first = 0
            while not allowed >> first & 1:
                first += 1
            return table[9 * states + first, column]
    return cells[1, 1]


@inlined
def _step_by_tree(cells: CellArray, tree: Program, out: CellArray) -> None:
    root = len(tree) - 1
    for row in range(out.shape[0]):
        above, here, below = cells[row], cells[row + 1], cells[row + 2]
        for col in range(out.shape[1]):
            node = tree[tree[root, above[col]], above[col + 2]]
            node = tree[tree[node, below[col]], below[col + 2]]
            node = tree[tree[node, above[col + 1]], here[col]]
            node = tree[tree[node, here[col + 2]], below[col + 1]]
            out[row, col] = tree[node, here[col + 1]]


@inlined
def _left(word: Any, west: Any) -> Any:
    """For each cell of the word, its neighbour on the left."""
    return word << _ONE | west >> _LAST


@inlined
def _right(word: Any, east: Any) -> Any:
    return word >> _ONE | east << _LAST


@inlined
def _add(first: Any, second: Any, third: Any) -> tuple[Any, Any]:
    """The sum and the carry of three one-bit numbers."""
    partial = first ^ second
    return partial ^ third, first & second | partial & third


@inlined
def _conway(nw: Any, n: Any, ne: Any, w: Any, cell: Any, e: Any, sw: Any, s: Any, se: Any) -> Any:
    ones_above, twos_above = _add(nw, n, ne)
    ones_below, twos_below = _add(sw, s, se)
    ones, carried_twos = _add(ones_above, ones_below, w ^ e)
    twos, fours = _add(twos_above, twos_below, w & e)
    # Two or three neighbours, and three if the cell is dead.
    return (twos ^ carried_twos) & ~fours & (ones | cell)


@inlined
def _spread(words: Words, west: Words, east: Words, inputs: Words, length: int) -> None:
    """Fill the three inputs that one row of a neighbourhood gives."""
    left, middle, right = inputs[0], inputs[1], inputs[2]
    for i in range(length):
        left[i], middle[i], right[i] = _left(words[i], west[i]), words[i], _right(words[i], east[i])


@inlined
def _run_circuit(circuit: Program, registers: Words, out: Words) -> None:
    result = registers[0]
    for gate in range(len(circuit)):
        choice, result = registers[circuit[gate, 0]], registers[FIRST_GATE + gate]
        if_dead, if_alive = registers[circuit[gate, 1]], registers[circuit[gate, 2]]
        for i in range(-(-len(out) // 16) * 16):  # Whole vectors.
            result[i] = if_dead[i] ^ (choice[i] & (if_dead[i] ^ if_alive[i]))
    for i in range(len(out)):
        out[i] = result[i]
