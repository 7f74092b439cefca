"""Running cells for any number of generations, in whichever engine will be done soonest.

A run goes in stretches of 240 generations. Before each stretch we ask whether HashLife should take
over the rest. After each we look for a repeat, because whole periods can then be skipped.
"""

from collections.abc import Callable

from conway import _limits
from conway._progress import progress
from conway._rules.life_like import LifeLike
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.engines import compilers, tubes
from conway._world.engines.conversions import (
    BYTE_GRID_AREA,
    as_bits,
    as_byte_grid,
    as_tree,
    confined,
    out_of_tree,
)
from conway._world.engines.grid import Grid
from conway._world.engines.hashlife.jumping import jump, jump_with_work, try_first_strides
from conway._world.engines.hashlife.tree import Tree
from conway._world.engines.plane import Plane
from conway._world.engines.steppers import charge, is_compiling
from conway._world.sets import shift_between, shifted
from conway._world.surface import PLANE, Surface

Phases = tuple[Rule, ...]
"""One rule, or two that take turns."""

_SPREAD = LifeLike.of(range(1, 9), range(9))
"""Under this rule, one step gives the cells and all their neighbours."""
_STRETCH = 240
"""Generations between two looks at how a run is going. Most periods divide it."""
_WORK_PER_TICK = 2**29
"""Bytes of packed cells to step between two updates of the progress bar."""
_LONG_JUMP = 1000
"""Generations from which a jump saves more time than it takes to build a tree."""
_LONG_RUN = 50_000
"""Generations from which a small pattern that explodes could pass the work limit."""
_LONGEST_STEPPING = 600
"""Seconds of stepping that numpy takes on in place of a jump, if numba will not load."""
_SPARSE = 50
"""Cells with states go in a tree if their box is large, with fewer than one in this many alive."""


def advance(
    cells: Cells, rule: Rule, generations: int, surface: Surface = PLANE, generation: int = 0
) -> Cells:
    """The cells, which are those of `generation`, that many generations later."""
    if not generations:
        return cells
    if not isinstance(cells, Tree):
        charge(generations * _seconds_without_numba(cells, rule, surface))
    phases = _phases(rule, surface, generation)
    if generations < _STRETCH // 8 or not _can_jump(rule, surface):
        cells = out_of_tree(cells)
    cells, remaining = _in_stretches(cells, phases, generations, surface)
    if remaining:
        return jump(as_tree(cells, has_states=rule.states > 2), phases, remaining, surface)
    return cells


def with_neighbours(cells: Cells, surface: Surface) -> Cells:
    """The cells and their eight neighbours."""
    cells = out_of_tree(confined(cells, surface))
    if isinstance(cells, Tree):
        return advance(cells, _SPREAD, 1, surface)
    return _stepped(cells, _SPREAD, 1, surface) if cells.population else cells


def require_reachable(
    cells: Cells, rule: Rule, generations: int, surface: Surface = PLANE, generation: int = 0
) -> None:
    """Refuse now if `advance` would refuse that many generations in one jump.

    A film goes there in many shorter steps, and each of them alone looks possible.
    """
    is_long = generations >= _LONG_RUN and surface.is_open and _can_jump(rule, surface)
    if is_long and compilers.is_available("numba"):
        tree = as_tree(cells, has_states=rule.states > 2)
        try_first_strides(tree, _phases(rule, surface, generation), generations)


def jump_within(
    cells: Cells, rule: Rule, generations: int, surface: Surface, generation: int, most_work: float
) -> tuple[Cells | None, int]:
    """The cells after a jump, unless that takes more of HashLife's steps; and the steps it took."""
    tree, phases = as_tree(cells, has_states=rule.states > 2), _phases(rule, surface, generation)
    programs = phases[0].program, phases[-1].program
    return jump_with_work(tree, programs, generations, surface, most_work, lambda _: None)


def begin_measured_jumps(rule: Rule, surface: Surface) -> bool:
    """Whether `jump_within` can be used. If so, HashLife forgets the futures that it knows.

    The steps of a jump then do not depend on what the process has done before.
    """
    if not (_can_jump(rule, surface) and surface.is_open and compilers.is_available("numba")):
        return False
    from conway._world.engines.hashlife import store

    store.store_for(has_states=rule.states > 2).forget_futures()
    return True


def _phases(rule: Rule, surface: Surface, generation: int) -> Phases:
    """The rules to take in turn, beginning with the one for that generation."""
    has_background = rule.wakes_empty_space and not surface.box
    phases = rule.without_a_background() if has_background else (rule,)
    turn = generation % len(phases)
    return phases[turn:] + phases[:turn]


def _in_stretches(
    cells: Cells, phases: Phases, generations: int, surface: Surface
) -> tuple[Cells, int]:
    """Step until a tree had better take over. Give the cells, and the generations left for it.

    Once the cells repeat, even further on, whole laps need not be run. They are compared with one
    earlier board, which is renewed after twice as long each time.
    """
    rule, done = phases[0], 0
    earlier, since, patience = cells, 0, _STRETCH
    is_slow = generations > _generations_per_tick(cells, rule, surface)
    with progress("running", generations, is_wanted=is_slow) as tick:
        while generations and (surface.box or cells.population):
            if _can_jump(rule, surface) and _wants_a_tree(cells, rule, done, generations, surface):
                return cells, generations
            stretch = min(generations, _STRETCH // 5 if cells.nbytes > 2**24 else _STRETCH)
            cells = _stepped_with_ticks(cells, phases, stretch, surface, tick)
            generations, done, since = generations - stretch, done + stretch, since + stretch
            shift = shift_between(earlier, cells, surface) if generations >= since else None
            if shift and rule.allows_shift(*shift):
                laps, generations = divmod(generations, since)
                cells = shifted(cells, laps * shift[0], laps * shift[1]) if any(shift) else cells
            if since >= patience:
                earlier, since, patience = cells, 0, 2 * patience
    return cells, 0


def _stepped_with_ticks(
    cells: Cells, phases: Phases, generations: int, surface: Surface, tick: Callable[[int], object]
) -> Cells:
    """Step in parts that are short enough to keep a progress bar moving."""
    part = _generations_per_tick(cells, phases[0], surface) if len(phases) == 1 else 1
    for done in range(0, generations, part):
        count = min(part, generations - done)
        cells = _stepped(cells, phases[done % len(phases)], count, surface)
        tick(count)
    return cells


def _generations_per_tick(cells: Cells, rule: Rule, surface: Surface) -> int:
    """About how many generations take half a second or so, but one stretch at most."""
    if _goes_in_words(rule, surface):
        work = cells.nbytes
    else:  # A byte for each cell takes far longer than a bit.
        box = surface.box or cells.bounds
        work = 40 * box.rows * box.cols if box else 0
    return min(max(_WORK_PER_TICK // (work + 1), 1), _STRETCH)


def _stepped(cells: Cells, rule: Rule, generations: int, surface: Surface) -> Cells:
    """Every generation is computed: in words where that can be done, and else in bytes."""
    if _goes_in_words(rule, surface):
        cells = as_bits(cells, surface)
        if isinstance(cells, Grid):
            return cells.advance(rule, generations, surface)
        if isinstance(cells, Plane) and surface.is_open:
            return cells.advance(rule, generations)
        if isinstance(cells, Plane) and tubes.fits_a_board(cells, generations, surface):
            return tubes.stepped(cells, rule, generations, surface)
    later = as_byte_grid(cells, surface.box or cells.bounds).advance(rule, generations, surface)
    return later if rule.states > 2 else as_bits(later, surface)


def _goes_in_words(rule: Rule, surface: Surface) -> bool:
    return rule.states == 2 and rule.reach == 1 and (surface.is_plain or not surface.box)


def _seconds_without_numba(cells: Cells, rule: Rule, surface: Surface) -> float:
    """About what a generation takes; 0 where numba would be no help."""
    if _goes_in_words(rule, surface):
        return 0 if surface.box else 5e-5 + 6e-10 * cells.nbytes
    if rule.states == 2 or rule.reach > 1:
        return 0
    box = surface.box or cells.bounds
    lookups = 0 if rule.decays else cells.population * (2 + rule.program.shape[1])
    return 1e-4 + 5e-8 * lookups + (2e-9 * box.rows * box.cols if box else 0)


def _can_jump(rule: Rule, surface: Surface) -> bool:
    is_tube = surface.wraps and not surface.box and surface.around <= tubes.MOST_AROUND
    return rule.reach == 1 and (surface.is_open or is_tube)


def _wants_a_tree(cells: Cells, rule: Rule, done: int, remaining: int, surface: Surface) -> bool:
    if isinstance(cells, Tree):
        return True
    if surface.is_open:
        is_long = remaining >= _LONG_JUMP
    else:  # A tube is slow to unroll, so the cells first get the chance to repeat.
        is_long = done >= _LONG_JUMP and remaining >= _STRETCH * surface.around
    if is_long and is_compiling():
        return True
    is_too_slow = remaining * _seconds_without_numba(cells, rule, surface) > _LONGEST_STEPPING
    if is_long and done >= _LONG_JUMP and is_too_slow:
        return True  # numba did not load, and asking for a tree tells the user why.
    if surface.wraps and not tubes.fits_a_board(cells, min(remaining, _STRETCH), surface):
        return True
    if rule.states > 2 and (box := cells.bounds):
        area, is_sparse = box.rows * box.cols, box.rows * box.cols > _SPARSE * cells.population
        is_large = area > BYTE_GRID_AREA // 64
        return is_sparse and is_large and (area > BYTE_GRID_AREA or is_compiling())
    if isinstance(cells, Plane):
        return len(cells.keys) > _limits.TILES or (remaining > 1 and not cells.is_within_room)
    return False
