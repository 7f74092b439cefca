"""Each cell's state for a theme: its age, its trail, or what is about to happen to it.

A state is a small number, kept as one set of cells per binary digit. So it belongs to the world
and not to the screen, and costs a few bitwise operations per board.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from conway._arrays import Words
from conway._picture.themes import AGE_BITS, TRAIL_BITS, Shading
from conway._world.cells import Cells
from conway._world.sets import bitwise, without
from conway._world.world import World


class Snapshot(NamedTuple):
    board: World
    alive: Cells
    digits: tuple[Cells, ...]
    """The cells whose state has a 1 in each binary digit, lowest first."""


def memory(shading: Shading) -> int:
    """How many earlier boards can affect a picture."""
    return {"age": 1 << AGE_BITS, "trails": 1 << TRAIL_BITS}.get(shading, 1) - 1


def snapshots(boards: Iterable[World], shading: Shading) -> Iterator[Snapshot]:
    digits: tuple[Cells, ...] = ()
    for board in boards:
        alive = board.running
        if shading == "plain":
            digits = (alive,)
        elif shading == "changes":
            digits = alive, board.step().running
        else:
            update, count = (_aged, AGE_BITS) if shading == "age" else (_faded, TRAIL_BITS)
            digits = bitwise(update, alive, *(digits or [without(alive, alive)] * count))
        yield Snapshot(board, alive, digits)


def _aged(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells count up until every digit is 1; dead ones are 0."""
    carry = ~reduce(np.bitwise_and, digits)
    for digit in digits:
        yield (digit ^ carry) & alive
        carry = carry & digit


def _faded(alive: Words, *digits: Words) -> Iterator[Words]:
    """Live cells have 1 in every digit; dead ones count down to 0."""
    borrow = reduce(np.bitwise_or, digits)
    for digit in digits:
        yield (digit ^ borrow) | alive
        borrow = borrow & ~digit
