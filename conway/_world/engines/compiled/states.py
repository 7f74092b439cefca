"""One generation of an array of states, under a tree or a table. See `Rule.program`."""

from typing import Any

from conway._arrays import CellArray, Program
from conway._world.engines.compiled.jit import compiled, inlined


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
