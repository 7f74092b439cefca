"""Finding the steps of a glider synthesis, and the object that it makes.

A published synthesis usually shows all its steps side by side, to be read like a page. They all run
at once. Its product is the last of the large objects that were not there at the start.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from conway._analysis import objects
from conway._analysis.census import as_object, as_set, name_of, objects_in
from conway._analysis.fate import Fate
from conway._analysis.objects import Shape
from conway._arrays import CellArray
from conway._director.observing import Observation
from conway._director.views import box_of
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, bottom, grown, union
from conway._world.sets import cropped
from conway._world.world import World

_MOST_CELLS, _MOST_GENERATIONS, _LONGEST_FLIGHT = 5000, 2000, 100
_MOST_WORK = 10**9
"""In cells that are looked at."""
MOST_STEPS = 6
"""A film has time for this many close views."""
_ROWS_OF_A_VIEW = 40, 55, 70
"""A wider view is used only if there would be too many steps otherwise."""
_BETWEEN_ROWS, _NEAR, _LARGEST_DEVICE = 14, 8, 28
_LARGE_SHARE = 0.7
"""An earlier step may have more cells than the product, because it has pieces that are removed."""


class Product(NamedTuple):
    name: str
    """Its name in the census. It has none if it is, or may be, a group of objects."""
    cells: int
    box: Box
    """Around all its phases."""

    @property
    def view(self) -> Box:
        return grown(self.box, 3)


class Stage(NamedTuple):
    box: Box
    end: int
    """The age from which nothing new happens there."""
    core: Box
    """Around all that still changes in the last third of that time."""


def find_product(seen: Observation, fate: Fate, ships: int) -> Product | None:
    """What that many ships have made, if the story is that of a synthesis."""
    last = fate.world
    is_clean = fate.kind in ("still life", "oscillator")  # A reflector, for example, leaves ships.
    if not (is_clean and _may_be_a_synthesis(fate) and seen.census):
        return None
    made = list(_new_objects(seen.first, last, fate.period or 1))
    rare = sum(each.cells for each in made if each.name not in objects.NAMES.values())
    # Many common objects are the debris of an explosion, or together they are the product.
    is_debris = len(made) > ships / 2 and 3 * rare < sum(each.cells for each in made)
    if not made or is_debris:
        return None
    # If all that is left is new and lies close together, it is one device, such as a reflector.
    whole = reduce(union, (each.box for each in made))
    if 1 < len(made) == sum(seen.census.values()) and max(whole[2:]) <= _LARGEST_DEVICE:
        return Product("", sum(each.cells for each in made), whole)
    most = max(each.cells for each in made)
    large = [each for each in made if each.cells >= _LARGE_SHARE * most]
    lowest = max(each.box.top for each in large)
    last_row = (each for each in large if bottom(each.box) > lowest)
    product = max(last_row, key=lambda each: each.box.left)
    # It may be made in several places, and some of those may still have pieces beside it.
    copies = [product, *(each for each in reversed(large) if each.name == product.name)]
    # If none stands alone, it may be only one piece of the product, so it gets no name.
    with_neighbours = product._replace(name="", box=grown(product.box, _NEAR))
    return next((each for each in copies if _stands_alone(each, last)), with_neighbours)


def find_steps(seen: Observation, fate: Fate, ships: list[Shape]) -> list[Stage]:
    """The places where ships meet, in reading order. Neighbours that fit in one view are joined."""
    from scipy import ndimage

    age, period, start = fate.age or 0, fate.period or 1, seen.first.generation
    box = grown(seen.bounds_within(0, age + period), 2)
    if not _may_be_a_synthesis(fate) or box.rows * box.cols * (age + period**2) > _MOST_WORK:
        return []
    used, last_change = np.zeros(box[2:], np.bool_), np.zeros(box[2:], np.int64)
    recent: deque[CellArray] = deque(maxlen=period + 1)
    for world in seen.run.through(range(start, start + age + period)):
        recent.append(world.running.window(box))
        used |= recent[-1] > 0
        if len(recent) > period:
            last_change[recent[0] != recent[-1]] = world.generation - start - period + 1
    # The paths of the ships join all the pieces of one step.
    places, _ = ndimage.label(ndimage.binary_dilation(used), np.ones((3, 3)))
    with_ships = {places[row - box.top, col - box.left] for row, col in map(min, ships)}
    steps, is_left = [], recent[-1] > 0
    for place in (places == number for number in sorted(with_ships)):
        end = int(last_change[place].max())
        whole, core = (
            box_of((np.argwhere(cells) + box[:2]).tolist())
            for cells in (place, place & (3 * last_change >= 2 * end))
        )
        if not (place & is_left).any():  # It removes a leftover from beside the product.
            beside = np.unique(places[is_left & ndimage.binary_dilation(place, iterations=_NEAR)])
            shown = box_of((np.argwhere(place | np.isin(places, beside)) + box[:2]).tolist())
            whole = core = shown
        steps.append(Stage(whole, end, core))
    choices = [_joined(_in_reading_order(steps), rows) for rows in _ROWS_OF_A_VIEW]
    return next((each for each in choices if len(each) <= MOST_STEPS), choices[-1])


def _may_be_a_synthesis(fate: Fate) -> bool:
    is_large = fate.world.population > _MOST_CELLS or (fate.age or 0) > _MOST_GENERATIONS
    # A ship that flies for long crosses the other steps, and draws the view away from its own.
    flies_far = fate.kind == "settles" and (fate.age or 0) > _LONGEST_FLIGHT
    return not (is_large or flies_far or fate.emitter or fate.shift or fate.world.surface.wraps)


def _in_reading_order(steps: list[Stage]) -> Iterator[Stage]:
    """Row by row. A new row begins where the middle of a step is well below that of the last."""
    by_height = sorted(steps, key=lambda step: 2 * step.box.top + step.box.rows)
    middles = [step.box.top + step.box.rows / 2 for step in by_height]
    rows = np.cumsum(np.diff(middles, prepend=middles[:1]) > _BETWEEN_ROWS).tolist()
    for _, step in sorted(zip(rows, by_height, strict=True), key=lambda e: (e[0], e[1].box.left)):
        yield step


def _joined(steps: Iterable[Stage], rows: int) -> list[Stage]:
    joined: list[Stage] = []
    for step in steps:
        box = union(step.box, joined[-1].box) if joined else None
        # The end of one row and the start of the next belong to different recipes.
        is_new_row = box and step.box.top >= bottom(joined[-1].box)
        most_rows = _ROWS_OF_A_VIEW[0] if is_new_row else rows
        if box and (height_of_view(box) <= most_rows or box == joined[-1].box):
            last = joined[-1]
            joined[-1] = Stage(box, max(step.end, last.end), union(step.core, last.core))
        else:
            joined.append(step)
    return joined


def _stands_alone(product: Product, last: World) -> bool:
    inner, outer = (cropped(last.running, grown(product.box, gap)).population for gap in (0, 5))
    return inner == outer


def _new_objects(first: World, last: World, period: int) -> Iterator[Product]:
    """The still lifes and oscillators that were not in their places at the start."""
    at_first = as_set(first.running)
    for shape, code in (objects_in(last, period) or {}).items():
        alone = as_object(objects.at_origin(shape), last.rule, period)
        if alone and not any(alone.shift):
            phases = [alone.cells(objects.corner(shape), age) for age in range(len(alone.phases))]
            if not any(phase <= at_first for phase in phases):
                box = box_of(frozenset().union(*phases))
                yield Product(name_of(code, last.rule), min(map(len, phases)), box)
