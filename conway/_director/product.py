"""Finding the object that a glider synthesis has made, so that the film can go close to it.

A published synthesis usually shows all its steps side by side, to be read like a page. So its
product is the last of the large objects that were not there at the start.
"""

from collections.abc import Iterator
from typing import NamedTuple

from conway._analysis import objects
from conway._analysis.census import as_object, as_set, name_of, objects_in
from conway._analysis.fate import Fate
from conway._analysis.objects import Shape
from conway._director.observing import Observation
from conway._world.box import Box, between, bottom, grown
from conway._world.sets import cropped
from conway._world.world import World

_MOST_CELLS, _MOST_GENERATIONS = 5000, 2000
_LARGE_SHARE = 0.7
"""An earlier step may have more cells than the product, because it has pieces that are removed."""


class Product(NamedTuple):
    name: str
    """Its name in the census."""
    cells: int
    period: int
    box: Box
    """Around all its phases."""

    @property
    def view(self) -> Box:
        return grown(self.box, 3)


def find_product(seen: Observation, fate: Fate, ships: int) -> Product | None:
    """What that many ships have made, if the story is short enough to be a synthesis."""
    last = fate.world
    is_large = last.population > _MOST_CELLS or (fate.age or 0) > _MOST_GENERATIONS
    is_clean = fate.kind in ("still life", "oscillator")  # A reflector, for example, leaves ships.
    if is_large or not (is_clean and seen.census) or last.surface.wraps:
        return None
    made = list(_new_objects(seen.first, last, fate.period or 1))
    if not 0 < len(made) <= ships / 2:  # More objects than that are the debris of an explosion.
        return None
    most = max(each.cells for each in made)
    large = [each for each in made if each.cells >= _LARGE_SHARE * most]
    # One that stands alone is finished. Others may still have pieces beside them.
    large = [each for each in large if _stands_alone(each, last)] or large
    lowest = max(each.box.top for each in large)
    last_row = (each for each in large if bottom(each.box) > lowest)
    return max(last_row, key=lambda each: each.box.left)


def step_that_makes(product: Product, seen: Observation, fate: Fate) -> tuple[int, Box]:
    """The age at which the product is finished, and a box around the gliders that make it."""
    start, period = seen.first.generation, product.period
    worlds = seen.run.through(range(start, fate.world.generation + period + 1))
    near = [as_set(cropped(world.running, product.view)) for world in worlds]
    changes = [age for age in range(len(near) - period) if near[age] != near[age + period]]
    age = max(changes, default=0) + 1
    return age, grown(product.box, 6 + age // 4)  # A glider needs four generations for a cell.


def _stands_alone(product: Product, last: World) -> bool:
    inner, outer = (cropped(last.running, box).population for box in (product.box, product.view))
    return inner == outer


def _new_objects(first: World, last: World, period: int) -> Iterator[Product]:
    """The still lifes and oscillators that were not in their places at the start."""
    at_first = as_set(first.running)
    for shape, code in (objects_in(last, period) or {}).items():
        alone = as_object(objects.at_origin(shape), last.rule, period)
        if alone and not any(alone.shift):
            phases = [alone.cells(objects.corner(shape), age) for age in range(len(alone.phases))]
            if not any(phase <= at_first for phase in phases):
                box = _box_of(frozenset().union(*phases))
                yield Product(name_of(code, last.rule), min(map(len, phases)), len(phases), box)


def _box_of(shape: Shape) -> Box:
    rows, cols = zip(*shape, strict=True)
    return between(min(rows), min(cols), max(rows) + 1, max(cols) + 1)
