"""Finding the cells of the parts that a shot names, and checking the names that it uses."""

import numpy as np

from conway._analysis.objects import Cell, Shape, clusters, with_gliders_apart
from conway._arrays import Integers, Positions
from conway._errors import ConwayError, OptionError, excerpt
from conway._plan.timeline import Timeline
from conway._request.option_values import EVERY_OBJECT, Follow
from conway._request.options import Options
from conway._request.recipe import Given
from conway._rules.life_like import CONWAY
from conway._source.parts import MOST_GENERATIONS, NO_PART, PartCells, Parts, in_no_part
from conway._source.source import Generation
from conway._world.box import Box
from conway._world.positions import inside
from conway._world.world import World

_GAP = 2
"""Cells this near share a neighbour, so they belong to one object."""


def parts_of(timeline: Timeline, given: Given, earlier: Parts | None) -> Parts | None:
    """The parts of a shot: those of the shot before it, and those that its own options name."""
    wanted = timeline.options.parts
    parts = None if wanted == {} else earlier  # An empty --part ends them.
    if wanted or parts:
        _require_possible(timeline, parts.start if parts else timeline.start)
    if wanted:
        parts = _with_new_parts(timeline, parts)
    _require_known_names(timeline.options, given, parts.names if parts else ())
    return parts


def _require_possible(timeline: Timeline, start: int) -> None:
    rule, contents = timeline.source.rule or CONWAY, timeline.source.contents
    if rule.states > 2 or rule.reach > 1 or (contents and not contents.are_cells):
        other = "these arrays do" if contents else f"{rule} does"
        raise OptionError(f"parts need two states and a reach of one, which {other} not have")
    if timeline.cycle:
        raise OptionError("parts do not go with --loop, because their colours need not repeat")
    if timeline.end - start > MOST_GENERATIONS:
        raise OptionError(
            f"parts look at every generation, so at {MOST_GENERATIONS:,} at most, and this shot "
            f'would take them through {timeline.end - start:,}; in a script, --part "" ends them'
        )


def _with_new_parts(timeline: Timeline, earlier: Parts | None) -> Parts:
    world, wanted = timeline.first, timeline.options.parts or {}
    cells = earlier.at(world.generation) if earlier else in_no_part(world)
    names = list(earlier.names if earlier else ())
    named = {name: place for name, place in wanted.items() if name != EVERY_OBJECT}
    for name in named.keys() & names:
        raise OptionError(f"there is a part called {excerpt(name)} already")
    chosen = [_cells_of(name, place, cells, world) for name, place in named.items()]
    cells = cells.with_parts(enumerate(chosen, len(names)))
    names += named
    for name in (name for name in named if not cells.bounds(names.index(name))):
        raise OptionError(f"the part {excerpt(name)} has only cells that a later part takes")
    if EVERY_OBJECT in wanted:
        free = cells.numbers == NO_PART
        found = [
            _as_positions(each, world)
            for each in _objects(cells.rows[free], cells.cols[free], world)
        ]
        cells = cells.with_parts(enumerate(found, len(names)))
        names += [f"part{len(names) + number}" for number in range(1, len(found) + 1)]
    return Parts(timeline.source, world, cells, tuple(names))


def _cells_of(name: str, place: Box | Cell, cells: PartCells, world: Generation) -> Positions:
    """The live cells in a box, or the object that is nearest to a cell."""
    if not len(cells.rows):
        raise ConwayError(f"the part {excerpt(name)} has no live cell, because there are none")
    if isinstance(place, Box) and len((found := inside((cells.rows, cells.cols), place))[0]):
        return found
    row, col = place[:2] if len(place) == 2 else np.add(place[:2], np.divide(place[2:], 2))
    nearest = np.hypot(cells.rows - row, cells.cols - col).argmin()
    cell = int(cells.rows[nearest]), int(cells.cols[nearest])
    if isinstance(place, Box):
        raise ConwayError(
            f"the part {excerpt(name)} has no live cell in generation {world.generation:,}; "
            f"the nearest one is at {cell[0]},{cell[1]}"
        )
    return _as_positions(_objects(cells.rows, cells.cols, world, cell)[0], world)


def _objects(
    rows: Integers, cols: Integers, world: Generation, at: Cell | None = None
) -> list[Shape]:
    """The separate objects among these cells, or only the one that has the cell `at`."""
    listed = zip(rows.tolist(), cols.tolist(), strict=True)
    found = list(clusters(listed, _GAP, world.surface.wrapped, at and [at]))
    if isinstance(world, World) and world.rule == CONWAY:
        found = [piece for cluster in found for piece in with_gliders_apart(cluster)]
    return [shape for shape in found if at is None or at in shape]


def _as_positions(shape: Shape, world: Generation) -> Positions:
    rows, cols = np.array([world.surface.wrapped(cell) for cell in shape]).T
    return rows, cols


def _require_known_names(options: Options, given: Given, names: tuple[str, ...]) -> None:
    used = [label.part for label in options.labels or ()]
    used += [key for key in given.get("colors") or () if isinstance(key, str)]
    used += [options.camera.part] if isinstance(options.camera, Follow) else []
    for name in (name for name in used if name and name not in names):
        listed = ", ".join(names[:20]) + ", ..." * (len(names) > 20)
        known = f"the parts are {listed}" if names else f"--part {name}@ROW,COL would make it"
        raise OptionError(f"there is no part called {excerpt(name)}; {known}")
