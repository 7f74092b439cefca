"""Where and when cells do something new. This is the director's measure of action.

A live cell is new if the 7 x 7 cells around it have not been seen before, at any place. So a glider
in flight is new for only four generations, and an oscillator for one period. A collision is new for
as long as it lasts. Nothing here depends on the rule.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conway._analysis.work import spend
from conway._arrays import Integers, Words
from conway._world.box import Box, between, union
from conway._world.positions import bounds_of
from conway._world.run import Run
from conway._world.sets import cropped
from conway._world.world import World

_REACH = 3
_DOWN, _ACROSS = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F
"""A cell's weight is multiplied by these for each row and column. Any large odd numbers will do."""
_MOST_SAMPLES, _MOST_LISTED = 400, 300_000


class Event(NamedTuple):
    """A stretch of generations in which something new happens."""

    first: int
    last: int
    box: Box
    """Around all the new cells, but for those that are new only because the run has just begun."""


class Novelty:
    """Remembers the surroundings of every live cell that it is shown."""

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def new_in(self, world: World) -> tuple[int, Box | None]:
        """How many cells of this generation are new, and the box around them."""
        (rows, cols), states = world.running.listing()
        if not len(rows):
            return 0, None
        numbers = _surroundings(rows - rows.min(), cols - cols.min(), states).tolist()
        is_new = np.array([number not in self._seen for number in numbers])
        self._seen.update(numbers)
        return int(is_new.sum()), bounds_of((rows[is_new], cols[is_new]))


def find_events(run: Run, first: World, last: int) -> list[Event]:
    """The stretches of action from `first` to the generation `last`, with long waits between."""
    span = last - first.generation
    stride = span // _MOST_SAMPLES | 1  # An odd stride meets every phase of a glider.
    long_wait = max(span // 8, 6 * stride, 10)
    novelty, events = Novelty(), list[Event]()
    for world in run.through(range(first.generation, last + 1, stride), first):
        spend(world.cells, world.rule, stride + 30, world.surface)
        _, box = novelty.new_in(world)
        now = world.generation
        if box and now < first.generation + 4 * stride:  # At first, even a glider in flight is new.
            box = Box(0, 0, 0, 0)
        if box and events and now - events[-1].last <= long_wait:
            events[-1] = Event(events[-1].first, now, union(events[-1].box, box))
        elif box:
            events.append(Event(max(now - stride + 1, first.generation), now, box))
    if events[1:] and not events[0].box.rows:
        del events[0]
    return events


def busiest_place(worlds: Sequence[World], rows: int, cols: int) -> Box:
    """The box of that size in which most cells change, from one of the worlds to the other."""
    bounds = worlds[0].bounds or worlds[0].extent
    if worlds[0].population > _MOST_LISTED:  # Only its middle can be listed.
        top, left = bounds.top + bounds.rows // 2, bounds.left + bounds.cols // 2
        bounds = between(top - 1200, left - 1200, top + 1200, left + 1200)
    listed = []
    for world in worlds:
        (down, across), states = cropped(world.running, bounds).listing()
        states = np.ones(len(down), np.uint8) if states is None else states
        listed.append(np.stack([down - bounds.top, across - bounds.left, states], axis=1))
    cells, times = np.unique(np.concatenate(listed), axis=0, return_counts=True)
    places = cells[times == 1, :2] if (times == 1).any() else cells[:, :2]
    if not len(places):
        return Box(bounds.top, bounds.left, rows, cols)
    size = np.array([rows, cols])
    blocks, counts = np.unique(places // size, axis=0, return_counts=True)
    middle = (blocks[counts.argmax()] + 0.5) * size
    for _ in range(6):  # Slide to the middle of what is in the box.
        middle = places[(np.abs(places - middle) <= size / 2).all(axis=1)].mean(axis=0)
    top, left = (middle - size / 2).round().astype(int).tolist()
    return Box(bounds.top + top, bounds.left + left, rows, cols)


def _surroundings(rows: Integers, cols: Integers, states: np.typing.ArrayLike | None) -> Words:
    """For each cell, a number that stands for the cells around it.

    It is the sum of their weights, divided by the weight of its own place. Sums along a row are
    differences of one running total, so a cell needs only two look-ups for each row around it.
    """
    pitch = int(cols.max()) + 2 * _REACH + 1
    keys = rows * pitch + cols
    order, down, across = keys.argsort(), rows.astype(np.uint64), cols.astype(np.uint64)

    def weights(power: int) -> Words:
        per_row, per_col = (np.uint64(pow(each, power, 2**64)) for each in (_DOWN, _ACROSS))
        return np.asarray(per_row**down * per_col**across)

    own = weights(1) * np.asarray(1 if states is None else states, np.uint64)
    totals, in_order = np.append(np.uint64(0), own[order].cumsum()), keys[order]
    middles = keys + np.arange(-_REACH, _REACH + 1)[:, None] * pitch
    ends = totals[in_order.searchsorted(middles + _REACH, "right")]
    sums = (ends - totals[in_order.searchsorted(middles - _REACH)]).sum(axis=0)
    return np.asarray(sums * weights(-1))
