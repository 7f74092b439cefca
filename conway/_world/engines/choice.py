"""Which engine stores which cells. Only this file knows them all."""

from collections.abc import Callable, Iterable, Sequence

from conway._arrays import CellArray, Positions, Words
from conway._world.box import contains
from conway._world.cells import Cells
from conway._world.engines.grid import Grid
from conway._world.engines.plane import Plane
from conway._world.engines.sheet import Sheet
from conway._world.positions import bounds_of, inside
from conway._world.surface import PLANE, Surface


def from_positions(positions: Positions, surface: Surface = PLANE) -> Cells:
    """These cells, stored for that surface. Any that lie off it are kept too."""
    if surface.box and contains(surface.box, bounds_of(positions)):
        return Grid.of(positions, surface.rows, surface.cols)
    return Plane.of(positions)


def from_bands(bands: Iterable[CellArray]) -> Cells:
    """The cells of arrays that lie one below the other, the first of them at (0,0)."""
    return Grid.of_bands(bands)


def from_states(states: CellArray) -> Cells:
    """A copy of the cells in an array of states, whose first cell is at (0,0)."""
    return Sheet(states.copy()) if states.max(initial=0) > 1 else from_bands([states])


def live(cells: Cells) -> Cells:
    """The cells that are not in state 0, as a plain set."""
    if not isinstance(cells, Sheet):
        return cells
    return Grid.of_bands([cells.states != 0])


def confined(cells: Cells, surface: Surface) -> Cells:
    """Those of the cells that lie on the surface, stored so that they can run there."""
    if surface.box is None:
        return _on_plane(cells)
    if isinstance(cells, Grid | Sheet) and cells.box == surface.box:
        return cells
    return from_positions(inside(cells.positions(), surface.box), surface)


def bitwise(formula: Callable[..., Iterable[Words]], *sets: Cells) -> tuple[Cells, ...]:
    """The sets that `formula` makes of these, cell by cell, with `&`, `|`, `^` and `~`.

    A cell that is in none of the given sets must be in none of the results.
    """
    alike = _aligned([live(cells) for cells in sets])
    return tuple(map(alike[0].with_words, formula(*(each.words for each in alike))))


def _aligned(sets: Sequence[Cells]) -> Sequence[Grid] | Sequence[Plane]:
    """The same sets, laid out so that their words match one for one."""
    grids = [cells for cells in sets if isinstance(cells, Grid)]
    if len(grids) == len(sets) and len({grid.box for grid in grids}) == 1:
        return grids
    return Plane.aligned([_on_plane(cells) for cells in sets])


def _on_plane(cells: Cells) -> Plane:
    if isinstance(cells, Grid):
        return Plane.of_rows(cells.words)
    assert isinstance(cells, Plane)
    return cells
