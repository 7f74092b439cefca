"""Running cells for any number of generations, in whichever engine will be done soonest."""

from conway import _limits
from conway._progress import progress
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.engines.choice import as_tree, out_of_tree
from conway._world.engines.plane import Plane
from conway._world.engines.steppers import charge, is_compiling
from conway._world.engines.tree import Tree
from conway._world.sets import same
from conway._world.surface import PLANE, Surface

_STRETCH = 240
"""Generations between two looks at how a run is going. Most periods divide it."""
_LONG_JUMP = 1000
"""Generations from which a tree's remembering makes up for its building."""
_SECONDS_A_GENERATION, _SECONDS_A_BYTE = 5e-5, 1.4e-9
"""About what numpy takes."""


def advance(cells: Cells, rule: Rule, generations: int, surface: Surface = PLANE) -> Cells:
    """The cells that many generations later."""
    if not generations:
        return cells
    if not isinstance(cells, Tree):
        charge(generations * (_SECONDS_A_GENERATION + _SECONDS_A_BYTE * cells.nbytes))
    run = _on_the_plane if surface.is_open else _on_a_board
    return run(cells, rule, generations, surface)


def _on_the_plane(cells: Cells, rule: Rule, generations: int, surface: Surface) -> Cells:
    if generations < _STRETCH // 8:
        cells = out_of_tree(cells)
    with progress("running", generations, is_wanted=generations > _STRETCH) as tick:
        while generations and cells.population and not _wants_a_tree(cells, generations):
            stretch = min(generations, _STRETCH // 5 if cells.nbytes > 2**24 else _STRETCH)
            cells = cells.advance(rule, stretch, surface)
            generations -= stretch
            tick(stretch)
    if generations and cells.population:
        cells = as_tree(cells, has_states=rule.states > 2).advance(rule, generations, surface)
    return cells


def _wants_a_tree(cells: Cells, generations: int) -> bool:
    if not isinstance(cells, Plane):
        return isinstance(cells, Tree)
    is_long = is_compiling() and generations >= _LONG_JUMP
    return (
        is_long or len(cells.keys) > _limits.TILES or (generations > 1 and not cells.is_within_room)
    )


def _on_a_board(cells: Cells, rule: Rule, generations: int, surface: Surface) -> Cells:
    """A board must come to repeat, and whole laps of that need not be run.

    It is compared with one earlier board, which is renewed after twice as long each time.
    """
    if generations <= _STRETCH:
        return cells.advance(rule, generations, surface)
    earlier, since, patience = cells, 0, _STRETCH
    with progress("running", generations) as tick:
        while generations:
            stretch = min(generations, _STRETCH)
            cells = cells.advance(rule, stretch, surface)
            generations, since = generations - stretch, since + stretch
            tick(stretch)
            if same(cells, earlier):
                generations %= since
            if since >= patience:
                earlier, since, patience = cells, 0, 2 * patience
    return cells
