"""The compiled heart of HashLife: finding equal squares, and working out a square's future.

A square is known by a number: 0 if it is empty, negative for a leaf, and positive for a node. A
node is a row of four such numbers, its quarters. A hash table finds the row with given quarters,
so that no square is stored twice.

A node's future is worked out from 13 futures of squares with half its side:

    . . . .      Its 16 sixteenths make nine overlapping squares of 2 x 2. Their futures, which
    . . . .      are the first half of the time later, lie side by side as 3 x 3. These make four
    . . . .      overlapping squares of 2 x 2 again. Their futures, after the rest of the time,
    . . . .      are the four quarters of the answer.

We call these the 13 stages. A jump that is shorter than half the time skips the first half: the
nine squares then give their middles as they are.

The usual way to write this is recursion. Here the unfinished nodes lie on a stack in an array,
and nothing is allocated. So the loop can stop at any point, let Python free memory or see a
Ctrl-C, and then go on.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._world.engines.compiled.jit import compiled, inlined
from conway._world.engines.hashlife.base_case import BIT_LEVEL, BaseCase, Rows, middle_after
from conway._world.quadtree import LOWEST_STATE, POPULATION

# A node's row: its four quarters, its furthest future, one nearer future, and how near that is.
FULL, PARTIAL, STEPS_LOW, STEPS_HIGH = 4, 5, 6, 7
NODE_WIDTH = 8
UNKNOWN = 2**31 - 1

# A frame of the stack: a node, its level, the generations to go, how far we are, and the results.
NODE, LEVEL, STEPS, STAGE, RESULTS = 0, 1, 2, 3, 4
_STAGES = 13
FRAME_WIDTH = RESULTS + _STAGES

_BASE_CASE_WORK = 50
"""What running the cells themselves costs, in look-ups of a square."""
_MIXER, _FOLD = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Pool(NamedTuple):
    """The nodes, or the leaves. Row 0 stands for the empty square."""

    rows: Rows
    facts: NDArray[np.float64]
    """Each one's population, and the lowest state of its live cells."""
    table: Rows
    """A hash table of row numbers, at most half full."""
    free: Rows
    """The rows that are not in use: the first `spare[0]` of these."""
    spare: NDArray[np.int64]


@compiled
def jump(
    nodes: Pool, leaves: Pool, base: BaseCase, stack: NDArray[np.int64], depth: int, fuel: int
) -> tuple[int, int]:
    """Work on the stack until it is empty, a pool is full, or `fuel` units of work are done.

    Give the new depth of the stack, and the fuel that is left. At depth 0 the jump is finished,
    and the answer is the first result of frame 0.
    """
    while depth and fuel > 0 and nodes.spare[0] > 1 and leaves.spare[0] > 1:
        frame = stack[depth]
        node, level, steps, stage = frame[NODE], frame[LEVEL], frame[STEPS], frame[STAGE]
        if stage == _STAGES:
            result = _node(nodes, leaves, (frame[-4], frame[-3], frame[-2], frame[-1]))
            _remember(nodes.rows[node], level, steps, result)
            depth -= 1
            frame = stack[depth]
        else:
            half = 1 << (level - 3)
            first_part = half if steps >= half else 0
            if stage < 9:
                quarters, steps = _ninth(nodes.rows, node, stage // 3, stage % 3), first_part
            else:
                at = RESULTS + (stage - 9) // 2 * 3 + (stage - 9) % 2
                quarters = frame[at], frame[at + 1], frame[at + 3], frame[at + 4]
                steps -= first_part
            fuel -= 1
            has_leaves = level - 2 == base.level
            if not (quarters[0] or quarters[1] or quarters[2] or quarters[3]):
                result = 0
            elif steps == 0 and not has_leaves:
                result = _node(nodes, leaves, _middle(nodes.rows, quarters))
            else:
                part = _node(nodes, leaves, quarters) if steps else 0
                result = _recall(nodes.rows[part], level - 1, steps) if steps else UNKNOWN
                if result == UNKNOWN and not has_leaves:
                    depth += 1
                    frame = stack[depth]
                    frame[NODE], frame[LEVEL], frame[STEPS], frame[STAGE] = (
                        part,
                        level - 1,
                        steps,
                        0,
                    )
                    continue
                if result == UNKNOWN:
                    middle_after(
                        base, leaves.rows, quarters, steps, leaves.rows[_next_free(leaves)]
                    )
                    result = _leaf(leaves, base.level)
                    fuel -= _BASE_CASE_WORK
                    if steps:
                        _remember(nodes.rows[part], level - 1, steps, result)
        frame[RESULTS + frame[STAGE]] = result
        frame[STAGE] += 1
    return depth, fuel


@compiled
def store_nodes(nodes: Pool, leaves: Pool, quarters: Rows, out: Rows) -> None:
    """Find or make the node for each row of quarters. There must be room for them all."""
    for i in range(len(out)):
        nw, ne, sw, se = quarters[i, 0], quarters[i, 1], quarters[i, 2], quarters[i, 3]
        out[i] = _node(nodes, leaves, (np.int64(nw), np.int64(ne), np.int64(sw), np.int64(se)))


@compiled
def store_leaves(leaves: Pool, level: int, rows: Rows, out: Rows) -> None:
    """Find or make the leaf for each row of words. There must be room for them all."""
    for i in range(len(out)):
        row = leaves.rows[_next_free(leaves)]
        for word in range(len(row)):
            row[word] = rows[i, word]
        out[i] = _leaf(leaves, level)


@compiled
def index(pool: Pool, used: Rows, key_width: int) -> None:
    """Enter these rows in the pool's empty hash table."""
    for number in used:
        slot = _slot(pool.table, pool.rows[number], key_width)
        while pool.table[slot]:
            slot = slot + 1 if slot + 1 < len(pool.table) else 0
        pool.table[slot] = number


@compiled
def mark(
    rows: Rows,
    roots: Rows,
    links: int,
    nodes: NDArray[np.bool_],
    leaves: NDArray[np.bool_],
    waiting: Rows,
) -> None:
    """Mark all that the roots lead to through the first `links` columns of their rows."""
    for root in roots:
        waiting[0], count = root, 1
        while count:
            count -= 1
            square = waiting[count]
            if square < 0:
                leaves[-square] = True
            elif square != UNKNOWN and not nodes[square]:
                nodes[square] = True
                for link in range(links):
                    waiting[count] = rows[square, link]
                    count += 1


@inlined
def _ninth(rows: Rows, node: int, down: int, across: int) -> Any:
    """The quarters of one of the nine squares, half its side, that overlap within a node."""
    return (
        _sixteenth(rows, node, down, across),
        _sixteenth(rows, node, down, across + 1),
        _sixteenth(rows, node, down + 1, across),
        _sixteenth(rows, node, down + 1, across + 1),
    )


@inlined
def _sixteenth(rows: Rows, node: int, down: int, across: int) -> Any:
    return np.int64(rows[rows[node, down & 2 | across >> 1], (down & 1) << 1 | across & 1])


@inlined
def _middle(rows: Rows, quarters: Any) -> Any:
    nw, ne, sw, se = quarters
    return (
        np.int64(rows[nw, 3]),
        np.int64(rows[ne, 2]),
        np.int64(rows[sw, 1]),
        np.int64(rows[se, 0]),
    )


@inlined
def _recall(row: Rows, level: int, steps: int) -> Any:
    if steps == 1 << (level - 2):
        return np.int64(row[FULL])
    is_known = row[STEPS_LOW] == steps & UNKNOWN and row[STEPS_HIGH] == steps >> 31
    return np.int64(row[PARTIAL] if is_known else UNKNOWN)


@inlined
def _remember(row: Rows, level: int, steps: int, result: int) -> None:
    if steps == 1 << (level - 2):
        row[FULL] = result
    else:
        row[PARTIAL], row[STEPS_LOW], row[STEPS_HIGH] = result, steps & UNKNOWN, steps >> 31


@inlined
def _node(nodes: Pool, leaves: Pool, quarters: Any) -> Any:
    """The number of the node with these quarters, which is made if it is new."""
    nw, ne, sw, se = quarters
    if not (nw or ne or sw or se):
        return 0
    slot = _slot(nodes.table, quarters, 4)
    while nodes.table[slot]:
        row = nodes.rows[nodes.table[slot]]
        if row[0] == nw and row[1] == ne and row[2] == sw and row[3] == se:
            return np.int64(nodes.table[slot])
        slot = slot + 1 if slot + 1 < len(nodes.table) else 0
    row = nodes.rows[_next_free(nodes)]
    row[0], row[1], row[2], row[3] = quarters
    row[FULL] = row[PARTIAL] = UNKNOWN
    population, lowest = 0.0, 255.0
    for quarter in quarters:
        if quarter:
            facts = leaves.facts[-quarter] if quarter < 0 else nodes.facts[quarter]
            population, lowest = population + facts[POPULATION], min(lowest, facts[LOWEST_STATE])
    return _entered(nodes, slot, population, lowest)


@inlined
def _leaf(leaves: Pool, level: int) -> Any:
    """The number of the leaf that has been written in the next free row, which it keeps if new."""
    row, width = leaves.rows[_next_free(leaves)], leaves.rows.shape[1]
    slot = _slot(leaves.table, row, width)
    while leaves.table[slot]:
        other, differences = leaves.rows[leaves.table[slot]], 0
        for word in range(width):
            differences |= other[word] ^ row[word]
        if not differences:
            return -np.int64(leaves.table[slot])
        slot = slot + 1 if slot + 1 < len(leaves.table) else 0
    population, lowest = 0, 1 if level == BIT_LEVEL else 255
    for word in row:
        if level == BIT_LEVEL:
            population += _ones(word)
        else:
            for place in range(4):
                state = word >> 8 * place & 255
                if state:
                    population, lowest = population + 1, min(lowest, state)
    return -_entered(leaves, slot, population, lowest) if population else 0


@inlined
def _ones(word: Any) -> Any:
    """How many of its 32 bits are set, summed in ever wider fields."""
    bits = word & 0xFFFFFFFF
    pairs = bits - (bits >> 1 & 0x55555555)
    fours = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333)
    return ((fours + (fours >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24 & 255


@inlined
def _next_free(pool: Pool) -> Any:
    return pool.free[pool.spare[0] - 1]


@inlined
def _entered(pool: Pool, slot: int, population: float, lowest: float) -> Any:
    """Take the next free row into use, and give its number."""
    pool.spare[0] -= 1
    number = pool.free[pool.spare[0]]
    pool.table[slot] = number
    pool.facts[number, POPULATION], pool.facts[number, LOWEST_STATE] = population, lowest
    return np.int64(number)


@inlined
def _slot(table: Rows, key: Any, width: int) -> Any:
    """Where the search for a key begins."""
    mixed = np.uint64(0)
    for word in range(0, width, 2):
        mixed = (mixed + np.uint64(key[word]) + (np.uint64(key[word + 1]) << _FOLD)) * _MIXER
        mixed ^= mixed >> _FOLD
    return np.int64((mixed * _MIXER >> _FOLD) * np.uint64(len(table)) >> _FOLD)
