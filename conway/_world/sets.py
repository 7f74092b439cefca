"""Making sets of cells, comparing them and combining them, whichever engine stores them."""

from conway._world.cells import Cells
from conway._world.engines.choice import bitwise, from_positions, live

__all__ = ["bitwise", "both", "either", "from_positions", "live", "same", "shifted", "without"]


def either(first: Cells, second: Cells) -> Cells:
    return bitwise(lambda one, other: [one | other], first, second)[0]


def both(first: Cells, second: Cells) -> Cells:
    return bitwise(lambda one, other: [one & other], first, second)[0]


def without(first: Cells, second: Cells) -> Cells:
    return bitwise(lambda kept, removed: [kept & ~removed], first, second)[0]


def same(first: Cells, second: Cells) -> bool:
    return first.population == second.population and not without(first, second).population


def shifted(cells: Cells, down: int, across: int) -> Cells:
    """The cells moved by that much, on the plane."""
    rows, cols = cells.positions()
    return from_positions((rows + down, cols + across))
