"""A rule file's `@TREE`."""

import numpy as np

from conway._arrays import Program
from conway._rules.tables.settings import Lines, error, settings, whole_number


def read_tree(lines: Lines) -> tuple[int, Program]:
    """The number of states, and the program. Every entry is checked, as compiled code will not."""
    (states_line, sides_line, _), nodes = settings(
        lines, "num_states", "num_neighbors", "num_nodes"
    )
    states = whole_number(states_line[1], states_line[0], 2, 256, "num_states")
    if sides_line[1] not in ("4", "8"):
        raise error(sides_line[0], "num_neighbors must be 4 or 8")
    height = int(sides_line[1]) + 1
    rows: list[list[int]] = []
    depths: list[int] = []
    for number, line in nodes:
        words = line.split()
        if len(words) != states + 1:
            raise error(number, f"a node needs {states + 1} numbers, not {len(words)}")
        depth = whole_number(words[0], number, 1, height, "a node's depth")
        most, what = (states - 1, "a state") if depth == 1 else (len(rows) - 1, "an earlier node")
        entries = {word: whole_number(word, number, 0, most, what) for word in set(words[1:])}
        if depth > 1 and any(depths[entry] != depth - 1 for entry in entries.values()):
            raise error(number, f"a node of depth {depth} must lead to nodes of depth {depth - 1}")
        rows.append([entries[word] for word in words[1:]])
        depths.append(depth)
    if depths[-1:] != [height]:
        raise error(lines[-1][0], f"the last node must have depth {height}; is the tree cut short?")
    for _ in range(9 - height):  # The corner cells, which do not affect the outcome.
        rows.append([len(rows) - 1] * states)
    return states, np.array(rows, np.int32)
