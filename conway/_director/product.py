"""Finding the object that a glider synthesis has made, so that the film can end close to it.

A published synthesis usually shows all its steps side by side, to be read like a page. So its
product is the last of the large objects that were not there at the start.
"""

from typing import NamedTuple

from conway._analysis import objects
from conway._analysis.census import as_object, as_set
from conway._analysis.fate import Fate
from conway._analysis.objects import NAMES, Shape
from conway._director.observing import Observation
from conway._film.camera.survey import height_of_view
from conway._rules.life_like import CONWAY
from conway._world.box import Box, between, bottom, grown

_LONGEST_PERIOD, _MOST_CELLS = 60, 5000
_LARGE_SHARE = 0.7
"""An earlier step may have more cells than the product, because it has pieces that are removed."""


class Product(NamedTuple):
    name: str
    """Its name in the census."""
    view: Box


def find_product(seen: Observation, fate: Fate, ships: int) -> Product | None:
    """What that many ships have made, unless a view of all that is left shows it well enough."""
    last, census = fate.world, seen.census
    if not census or not last.bounds or last.population > _MOST_CELLS or last.surface.wraps:
        return None
    at_first, names = as_set(seen.first.running), NAMES if last.rule == CONWAY else {}
    made: list[tuple[int, str, Box]] = []
    for shape in objects.clusters(as_set(last.running), 2):
        alone = as_object(objects.at_origin(shape), last.rule, _LONGEST_PERIOD)
        if alone and not any(alone.shift) and (name := names.get(alone.code, alone.code)) in census:
            phases = [alone.cells(objects.corner(shape), age) for age in range(len(alone.phases))]
            if not any(phase <= at_first for phase in phases):
                made.append((min(map(len, phases)), name, _box_of(frozenset().union(*phases))))
    if not 0 < len(made) <= ships / 2:  # More objects than that are the debris of an explosion.
        return None
    large = [each[1:] for each in made if each[0] >= _LARGE_SHARE * max(made)[0]]
    last_row = max(box.top for _, box in large)
    name, box = max((each for each in large if bottom(each[1]) > last_row), key=lambda e: e[1].left)
    view = grown(box, 3)
    return Product(name, view) if 2 * height_of_view(view) < height_of_view(last.bounds) else None


def _box_of(shape: Shape) -> Box:
    rows, cols = zip(*shape, strict=True)
    return between(min(rows), min(cols), max(rows) + 1, max(cols) + 1)
