"""Rules as tables of numbers, which numpy and compiled code can run without knowing their family.

A two-state rule is a *circuit* on whole words of cells. Register 0 is all dead, 1 is all alive, and
2 to 10 hold the nine cells in reading order. Each gate is three register numbers: it gives the
second where the first is dead, and the third where it is alive. Its result is the next register,
and the last gate's is the answer.

A rule with more states is a *tree*, as in Golly. Each row has an entry for every state, which is
the next row to look in. The search begins at the last row, and takes the cells in `TREE_ORDER`;
the ninth entry is the new state.

Or it is a *table* of transitions, 32 to a column. For each of the nine cells and each state, a row
has a bit for the transitions that allow it. The first that all nine allow gives the new state,
from the next 32 rows; with none, the cell stays. The last row holds minus the number of states.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from conway._arrays import CellArray, Program, Words

FIRST_INPUT, FIRST_GATE = 2, 11
TREE_ORDER = (0, 2, 6, 8, 1, 3, 5, 7, 4)
"""The corners, the sides and the middle, by their place in reading order."""

_ONE, _LAST = np.uint64(1), np.uint64(63)


class Wiring:
    """A circuit in the making. Each method gives the register that will hold its result."""

    def __init__(self) -> None:
        self._gates: dict[tuple[int, int, int], int] = {}

    def choose(self, choice: int, if_dead: int, if_alive: int) -> int:
        """One gate. Equal gates are made once."""
        if if_dead == if_alive:
            return if_dead
        return self._gates.setdefault((choice, if_dead, if_alive), FIRST_GATE + len(self._gates))

    def look_up(self, inputs: Sequence[int], table: Sequence[int]) -> int:
        """The entry, 0 or 1, whose index has those registers as its binary digits."""
        if not inputs:
            return table[0]
        halves = table[: len(table) // 2], table[len(table) // 2 :]
        return self.choose(inputs[0], *(self.look_up(inputs[1:], half) for half in halves))

    def add(self, first: int, second: int, third: int = 0) -> tuple[int, int]:
        """The sum and the carry of three one-bit numbers."""
        differ = self.choose(first, second, self.choose(second, 1, 0))
        total = self.choose(third, differ, self.choose(differ, 1, 0))
        return total, self.choose(differ, first, third)

    def circuit(self, answer: int) -> Program:
        return np.array([*self._gates, (0, answer, answer)], np.int32)


def circuit_for(outcomes: Sequence[int]) -> Program:
    """The circuit that gives an outcome for each of the 512 neighbourhoods.

    A neighbourhood's number has a bit for each cell, the top-left one highest.
    """
    wiring, inputs = Wiring(), [FIRST_INPUT + place for place in TREE_ORDER]
    in_order = np.array(list(outcomes)).reshape((2,) * 9).transpose(TREE_ORDER).ravel()
    return wiring.circuit(wiring.look_up(inputs, in_order.tolist()))


def tree_for(states: int, sort_of: Sequence[int], outcome: Callable[..., Sequence[int]]) -> Program:
    """The tree of a rule that tells only two sorts of neighbour apart.

    `sort_of` has 0 or 1 for each state. `outcome` takes the number of a neighbourhood whose middle
    is 0, and gives the new state for each state that the middle might have.
    """
    rows: dict[tuple[int, ...], int] = {}

    def row(depth: int, neighbourhood: int) -> int:
        if depth == 8:
            entries = tuple(outcome(neighbourhood))
        else:
            bit = 256 >> TREE_ORDER[depth]
            branches = row(depth + 1, neighbourhood), row(depth + 1, neighbourhood | bit)
            entries = tuple(branches[sort_of[state]] for state in range(states))
        return rows.setdefault((depth, *entries), len(rows))

    row(0, 0)
    return np.ascontiguousarray(np.array(list(rows), np.int32)[:, 1:])


def nine_views(bordered: CellArray) -> list[CellArray]:
    """For each of the nine places in reading order, what lies there for every inner cell."""
    rows, cols = bordered.shape[0] - 2, bordered.shape[1] - 2
    return [
        bordered[down : down + rows, across : across + cols]
        for down in range(3)
        for across in range(3)
    ]


def run_circuit(circuit: Program, words: Words, beside: tuple[Words, Words], stride: int) -> Words:
    """The next generation of words, as `Rule.step_words` describes them."""
    length = len(words) - 2 * stride
    across = words << _ONE | beside[0] >> _LAST, words, words >> _ONE | beside[1] << _LAST
    registers = [np.zeros(length, np.uint64), ~np.zeros(length, np.uint64)]
    registers += [each[row * stride :][:length] for row in range(3) for each in across]
    for choice, if_dead, if_alive in circuit.tolist():
        result = registers[if_dead] ^ registers[if_alive]
        result &= registers[choice]
        result ^= registers[if_dead]
        registers.append(result)
    return registers[-1]


def run_on_states(program: Program, bordered: CellArray) -> CellArray:
    """The next generation of the inner cells, under a tree or a table."""
    nine = nine_views(bordered)
    # Every empty neighbourhood has one answer, and most are empty.
    busy = np.nonzero(reduce(np.bitwise_or, nine))
    cells = np.stack([np.append(view[busy], np.uint8(0)) for view in nine])
    answers = _in_table(program, cells) if program[-1, 0] < 0 else _in_tree(program, cells)
    result = np.full(nine[0].shape, answers[-1], np.uint8)
    result[busy] = answers[:-1]
    return result


def _in_tree(tree: Program, cells: CellArray) -> CellArray:
    rows = np.full(cells.shape[1], len(tree) - 1, np.int32)
    for place in TREE_ORDER:
        rows = tree.take(rows * tree.shape[1] + cells[place])
    return rows.astype(np.uint8)


def _in_table(table: Program, cells: CellArray) -> CellArray:
    states, answers = -table[-1, 0], cells[4].copy()
    rows = cells + (np.arange(9) * states)[:, None]
    waiting = np.arange(len(answers))
    for column in table.T.view(np.uint32):
        allowed = np.bitwise_and.reduce(column[rows], axis=0)
        found = allowed != 0
        first = np.bitwise_count((allowed[found] - 1) & ~allowed[found])
        answers[waiting[found]] = column[9 * states :][first]
        waiting, rows = waiting[~found], rows[:, ~found]
    return np.asarray(answers)
