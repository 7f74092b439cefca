"""Comparing, combining, moving and cutting cells, whichever engine stores them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._world.box import Box, bottom, moved, overlap, right, union
from conway._world.cells import Cells
from conway._world.engines.byte_grid import ByteGrid
from conway._world.engines.conversions import (
    as_bits,
    as_tree,
    confined,
    from_positions,
    from_quadtree,
    out_of_tree,
)
from conway._world.engines.grid import Grid
from conway._world.engines.hashlife import transforms
from conway._world.engines.hashlife.tree import Tree
from conway._world.engines.plane import Plane
from conway._world.positions import concatenated, inside
from conway._world.surface import PLANE, Surface

# These three are passed on from the engines, which nothing outside `_world` may import.
__all__ = ["confined", "from_positions", "from_quadtree"]

Shift = tuple[int, int]


def live(cells: Cells) -> Cells:
    """The cells that are not in state 0, as a plain set."""
    return as_bits(cells, Surface("dead", *cells.box[2:]) if isinstance(cells, ByteGrid) else PLANE)


def bitwise(formula: Callable[..., Iterable[Any]], *sets: Cells) -> tuple[Cells, ...]:
    """The sets that `formula` makes of these live cells, one by one, with `&`, `|`, `^` and `~`.

    A cell that is in none of the given sets must be in none of the results.
    """
    plain = [live(cells) for cells in sets]
    if any(isinstance(cells, Tree) for cells in plain):
        return transforms.combined(formula, [as_tree(cells, has_states=False) for cells in plain])
    alike = _aligned(plain)
    return tuple(map(alike[0].with_words, formula(*(each.words for each in alike))))


def either(first: Cells, second: Cells) -> Cells:
    """The cells of both. Where they meet, the second gives the state."""
    if not (first.has_states or second.has_states):
        return bitwise(lambda one, other: [one | other], first, second)[0]
    if isinstance(first, Tree) or isinstance(second, Tree):
        trees = [as_tree(cells, has_states=True) for cells in (first, second)]
        return transforms.combined(lambda one, other: [np.where(other, other, one)], trees)[0]
    listings = first.listing(), second.listing()
    states = [np.ones(len(rows), np.uint8) if own is None else own for (rows, _), own in listings]
    return from_positions(concatenated(each for each, _ in listings), PLANE, np.concatenate(states))


def with_states(cells: Cells, table: CellArray) -> Cells:
    """The cells with each state replaced by its entry in a table of 256. State 0 must stay 0."""
    quadtree = cells.quadtree()
    return from_quadtree(quadtree._replace(leaves=table[quadtree.leaves]))


def both(first: Cells, second: Cells) -> Cells:
    return bitwise(lambda one, other: [one & other], first, second)[0]


def without(first: Cells, second: Cells) -> Cells:
    return bitwise(lambda kept, removed: [kept & ~removed], first, second)[0]


def differing(first: Cells, second: Cells) -> Cells:
    """The cells whose state is not the same in the two, as a plain set."""
    if not (first.has_states or second.has_states):
        return bitwise(lambda one, other: [one ^ other], first, second)[0]
    if isinstance(first, Tree) or isinstance(second, Tree):
        trees = [as_tree(cells, has_states=True) for cells in (first, second)]
        return live(transforms.combined(lambda a, b: [(a != b).view(np.uint8)], trees)[0])
    box = union(first.bounds or second.bounds or Box(0, 0, 0, 0), second.bounds)
    rows, cols = np.divmod(np.flatnonzero(first.window(box) != second.window(box)), box.cols or 1)
    return from_positions((rows + box.top, cols + box.left))


def same(first: Cells, second: Cells) -> bool:
    """Whether every cell is in the same state."""
    if first.population != second.population:
        return False
    has_states = first.has_states or second.has_states
    if isinstance(first, Tree) or isinstance(second, Tree):
        one, other = (as_tree(cells, has_states=has_states) for cells in (first, second))
        return (one.root, one.level) == (other.root, other.level)
    if not has_states:
        return not without(first, second).population
    box = first.bounds
    return box == second.bounds and (
        not box or np.array_equal(first.window(box), second.window(box))
    )


def shift_between(earlier: Cells, later: Cells, surface: Surface = PLANE) -> Shift | None:
    """How far `earlier` must move to become `later`. It may move only where there is no bound."""
    if surface.box:
        return (0, 0) if same(earlier, later) else None
    if earlier.population != later.population:
        return None
    before, after = earlier.bounds, later.bounds
    if not before and not after:
        return 0, 0
    if not before or not after or before[2:] != after[2:]:
        return None
    shift = after.top - before.top, after.left - before.left
    if (surface.rows and shift[0]) or (surface.cols and shift[1]):
        return None
    return shift if same(shifted(earlier, *shift), later) else None


def shifted(cells: Cells, down: int, across: int) -> Cells:
    """The cells moved by that much, on the plane."""
    if not cells.bounds or not (down or across):
        return confined(cells, PLANE)
    _limits.check_box(moved(cells.bounds, down, across))
    if isinstance(cells, ByteGrid):
        return ByteGrid(cells.states, cells.top + down, cells.left + across)
    if tree := _unlistable(cells):
        return transforms.shifted(tree, down, across)
    (rows, cols), states = cells.listing()
    return from_positions((rows + down, cols + across), PLANE, states)


def mirrored(cells: Cells, box: Box, flips: tuple[int, ...], *, transpose: bool) -> Cells:
    """The cells mirrored within the box along those axes, then transposed about its corner."""
    # Mirrored about (0,0), line n becomes line -1 - n. This is where the box then begins.
    top, left = -bottom(box) if 0 in flips else box.top, -right(box) if 1 in flips else box.left
    if transpose:
        top, left = left, top
    if tree := _unlistable(cells):
        return shifted(
            transforms.mirrored(tree, flips, transpose=transpose), box.top - top, box.left - left
        )
    (rows, cols), states = cells.listing()
    rows, cols = ~rows if 0 in flips else rows, ~cols if 1 in flips else cols
    if transpose:
        rows, cols = cols, rows
    return from_positions((rows + (box.top - top), cols + (box.left - left)), PLANE, states)


def cropped(cells: Cells, box: Box) -> Cells:
    """The cells in the box, on the plane."""
    if isinstance(cells, ByteGrid):
        part = overlap(box, cells.box)
        return ByteGrid(cells.window(part), part.top, part.left)
    if isinstance(cells, Tree):
        return out_of_tree(transforms.cropped(cells, box))
    return from_positions(concatenated(inside(batch, box) for batch in cells.batches(box)))


def _unlistable(cells: Cells) -> Tree | None:
    """The cells as a tree, if they are in one or too many to list."""
    if isinstance(cells, Tree) or cells.population > _limits.POPULATION:
        return as_tree(cells, has_states=cells.has_states)
    return None


def _aligned(sets: Sequence[Cells]) -> Sequence[Grid] | Sequence[Plane]:
    """The same sets, laid out so that their words match one for one."""
    grids = [cells for cells in sets if isinstance(cells, Grid)]
    if len(grids) == len(sets) and len({grid.box for grid in grids}) == 1:
        return grids
    planes = [confined(cells, PLANE) for cells in sets]
    return Plane.aligned([plane for plane in planes if isinstance(plane, Plane)])
