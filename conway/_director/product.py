"""Finding the object that a glider synthesis has made, so that the film can end close to it.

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
from conway._film.camera.survey import height_of_view
from conway._world.box import Box, between, bottom, grown
from conway._world.world import World

_MOST_CELLS = 5000
_LARGE_SHARE = 0.7
"""An earlier step may have more cells than the product, because it has pieces that are removed."""


class Product(NamedTuple):
    name: str
    """Its name in the census."""
    cells: int
    box: Box
    """Around all its phases."""

    @property
    def view(self) -> Box:
        return grown(self.box, 3)


def find_product(seen: Observation, fate: Fate, ships: int) -> Product | None:
    """What that many ships have made, unless a view of all that is left shows it well enough."""
    last = fate.world
    if not seen.census or not last.bounds or last.population > _MOST_CELLS or last.surface.wraps:
        return None
    made = list(_new_objects(seen.first, last, fate.period or 1))
    if not 0 < len(made) <= ships / 2:  # More objects than that are the debris of an explosion.
        return None
    most = max(each.cells for each in made)
    large = [each for each in made if each.cells >= _LARGE_SHARE * most]
    lowest = max(each.box.top for each in large)
    last_row = (each for each in large if bottom(each.box) > lowest)
    product = max(last_row, key=lambda each: each.box.left)
    return product if 2 * height_of_view(product.view) < height_of_view(last.bounds) else None


def _new_objects(first: World, last: World, period: int) -> Iterator[Product]:
    """The still lifes and oscillators that were not in their places at the start."""
    at_first = as_set(first.running)
    for shape, code in (objects_in(last, period) or {}).items():
        alone = as_object(objects.at_origin(shape), last.rule, period)
        if alone and not any(alone.shift):
            phases = [alone.cells(objects.corner(shape), age) for age in range(len(alone.phases))]
            if not any(phase <= at_first for phase in phases):
                box = _box_of(frozenset().union(*phases))
                yield Product(name_of(code, last.rule), min(map(len, phases)), box)


def _box_of(shape: Shape) -> Box:
    rows, cols = zip(*shape, strict=True)
    return between(min(rows), min(cols), max(rows) + 1, max(cols) + 1)
