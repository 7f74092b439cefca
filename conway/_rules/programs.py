"""Rules as tables of numbers, which compiled code can run without knowing their family.

A two-state rule is a *circuit* on whole words of cells. Register 0 is all dead, 1 is all alive, and
2 to 10 hold the nine cells in reading order. Each gate is three register numbers: it gives the
second where the first is dead, and the third where it is alive. Its result is the next register,
and the last gate's is the answer.

A rule with more states is a *tree*, as in Golly. Each row has an entry for every state, which is
the next row to look in. The search begins at the last row, and takes the cells in `TREE_ORDER`;
the ninth entry is the new state.
"""

from collections.abc import Sequence

import numpy as np

from conway._arrays import Program

FIRST_INPUT, FIRST_GATE = 2, 11
TREE_ORDER = (0, 2, 6, 8, 1, 3, 5, 7, 4)
"""The corners, the sides and the middle, by their place in reading order."""

CONWAYS_OWN: Program = np.zeros((0, 3), np.int32)
"""In place of a circuit: Conway's rule has code of its own."""


def circuit_for(outcomes: Sequence[int]) -> Program:
    """The circuit that gives an outcome for each of the 512 neighbourhoods.

    A neighbourhood's number has a bit for each cell, the top-left one highest. Parts of the table
    that are equal share a gate.
    """
    gates: dict[tuple[int, int, int], int] = {}

    def register(table: Sequence[int], depth: int) -> int:
        if len(set(table)) == 1:
            return table[0]
        middle = len(table) // 2
        if_dead, if_alive = register(table[:middle], depth + 1), register(table[middle:], depth + 1)
        if if_dead == if_alive:
            return if_dead
        gate = FIRST_INPUT + TREE_ORDER[depth], if_dead, if_alive
        return gates.setdefault(gate, FIRST_GATE + len(gates))

    in_order = np.array(list(outcomes)).reshape((2,) * 9).transpose(TREE_ORDER).ravel()
    answer = register(in_order.tolist(), 0)
    return np.array(list(gates) or [(0, answer, answer)], np.int32)
