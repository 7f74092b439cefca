"""Choosing the engine that stores some cells, and moving cells from one engine to another."""

from contextlib import suppress

from conway import _limits
from conway._arrays import CellArray, Positions
from conway._world.box import Box, contains, overlap, side_of
from conway._world.cells import Cells
from conway._world.engines.byte_grid import ByteGrid
from conway._world.engines.grid import Grid
from conway._world.engines.hashlife import transforms
from conway._world.engines.hashlife.tree import Tree
from conway._world.engines.plane import ROOM, Plane, TooScatteredError
from conway._world.positions import bounds_of, concatenated
from conway._world.quadtree import Quadtree
from conway._world.surface import PLANE, Surface

LISTABLE = 200_000
"""Up to this many cells, a pattern does not need to stay in a tree."""
BYTE_GRID_AREA = 2**24
"""Cells with states that spread over more than this go in a tree."""


def from_positions(
    positions: Positions, surface: Surface = PLANE, states: CellArray | None = None
) -> Cells:
    """These cells, stored for that surface. Any that lie off it are kept too."""
    bounds = bounds_of(positions)
    _limits.check_box(bounds)
    board = surface.box if surface.box and contains(surface.box, bounds) else None
    if bounds and states is not None and states.max() > 1:
        if board or (
            bounds.rows * bounds.cols <= BYTE_GRID_AREA and side_of(bounds) <= _limits.SIDE
        ):
            return ByteGrid.of(positions, states, board or bounds)
        return Tree.of(Quadtree.of(positions, states), has_states=True)
    if board:
        return Grid.of(positions, board.rows, board.cols)
    if contains(ROOM, bounds):
        with suppress(TooScatteredError):
            return Plane.of(positions)
    return Tree.of(Quadtree.of(positions, None), has_states=False)


def from_quadtree(quadtree: Quadtree) -> Cells:
    """The cells of the tree. Only a large one stays a tree."""
    if quadtree.population > LISTABLE:
        return Tree.of(quadtree, has_states=bool(quadtree.leaves.max() > 1))
    positions, states = quadtree.listing()
    return from_positions(positions, PLANE, states)


def from_states(states: CellArray) -> Cells:
    """A copy of the cells in an array of states, whose first cell is at (0,0)."""
    return ByteGrid(states.copy()) if states.max(initial=0) > 1 else Grid.of_bands([states])


def confined(cells: Cells, surface: Surface) -> Cells:
    """Those of the cells that lie on the surface, stored so that they can run there."""
    board = surface.box
    if board is None and not surface.is_open and not contains(surface.limits, cells.bounds):
        return as_byte_grid(cells, overlap(surface.limits, cells.bounds or surface.limits))
    if board is None:
        return Plane.of_rows(cells.words) if isinstance(cells, Grid) else cells
    if isinstance(cells, Grid | ByteGrid) and cells.box == board:
        return cells
    if cells.has_states:
        return ByteGrid(cells.window(board))
    height = max(2**22 // board.cols, 1)
    tops = range(0, board.rows, height)
    return Grid.of_bands(
        cells.window(Box(top, 0, min(height, board.rows - top), board.cols)) for top in tops
    )


def as_byte_grid(cells: Cells, box: Box | None) -> ByteGrid:
    """The cells within a box, a byte to each."""
    box = box or Box(0, 0, 0, 0)
    if isinstance(cells, ByteGrid) and cells.box == box:
        return cells
    _limits.check_area(box.rows, box.cols, "pattern")
    return ByteGrid(cells.window(box), box.top, box.left)


def as_bits(cells: Cells, surface: Surface) -> Cells:
    """The live cells, whatever their states, in an engine for two states."""
    if not cells.has_states:
        return cells
    if isinstance(cells, ByteGrid) and cells.box == surface.box:
        return Grid.of_bands([cells.states != 0])
    if isinstance(cells, Tree) or cells.population > _limits.POPULATION:
        return as_tree(cells, has_states=False)
    return from_positions(cells.positions())


def as_tree(cells: Cells, *, has_states: bool) -> Tree:
    """The cells in a tree of that kind. In one without states, every live cell is in state 1."""
    if isinstance(cells, Tree) and cells.has_states == has_states:
        return cells
    if cells.population <= _limits.POPULATION or isinstance(cells, Tree):
        return Tree.of(cells.quadtree(), has_states=has_states)
    return _tree_in_parts(cells, has_states=has_states)


def out_of_tree(cells: Cells) -> Cells:
    """The cells in a quicker engine for small steps, if they are few and near enough for one."""
    if isinstance(cells, Tree) and cells.population <= LISTABLE:
        bounds = cells.bounds or Box(0, 0, 0, 0)
        fits = (
            bounds.rows * bounds.cols <= BYTE_GRID_AREA // 64
            if cells.has_states
            else contains(ROOM, bounds)
        )
        if fits:
            positions, states = cells.listing()
            return from_positions(positions, PLANE, states)
    return cells


def _tree_in_parts(cells: Cells, *, has_states: bool) -> Tree:
    """The tree of more cells than may be listed at once."""
    tree = Tree.of(Quadtree.of(concatenated([]), None), has_states=has_states)
    for rows, cols in cells.batches():
        states = (
            cells.states[rows - cells.top, cols - cells.left]
            if isinstance(cells, ByteGrid)
            else None
        )
        part = Tree.of(Quadtree.of((rows, cols), states), has_states=has_states)
        (tree,) = transforms.combined(lambda old, new: [old | new], [tree, part])
    return tree
