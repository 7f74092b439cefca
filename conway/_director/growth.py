"""How far to film a pattern whose fate is not known, judged from samples of its run."""

from typing import NamedTuple

import numpy as np

from conway._analysis.proofs import has_lifes_geometry
from conway._arrays import Integers
from conway._director.observing import Observation, growth_of
from conway._director.views import LARGE, grown_part
from conway._plan.camera.survey import height_of_view
from conway._world.box import Box, in_blocks
from conway._world.world import World

_PLAIN_ROWS, _PLAIN_FACTOR = 400, 4
"""A shape is plain when its view has this many rows, and has grown by this factor."""
_PLAIN_CELLS, _WIDEST_ROWS = 4000, 5000
"""Thin streams draw a shape only when they hold this many cells, unless the view gets too wide."""
_THINNEST = 20
_MOST_CELLS = 2_000_000
_FEWEST_GENERATIONS, _LONGEST_FOR_SIGNALS = 300, 8000


class Outlook(NamedTuple):
    end: int
    """The age at which the film has shown enough."""
    spreads: bool
    """Whether the pattern becomes much larger. Otherwise it works in its place, like a machine."""
    law: str | None
    """`linear` or `quadratic`, if its population was seen to grow so until then."""
    falls: bool = False
    """Whether its population was seen to rise and then to fall a long way."""
    escape: int = 0
    """The age at which it suddenly begins to spread, as Langton's ant does. 0 if it does not."""


def outlook_of(seen: Observation) -> Outlook:
    first, samples = seen.first, seen.samples or [seen.first]
    samples = [
        each for each in samples if each.population <= max(_MOST_CELLS, 2 * first.population)
    ]
    ages = np.array([world.generation - first.generation for world in samples])
    populations = np.array([world.population for world in samples], float)
    boxes = [grown_part(world, first) for world in samples]
    heights = np.array([height_of_view(box) for box in boxes])
    box = first.running.bounds or first.extent
    side = max(box.rows, box.cols)
    # A machine may send out a thin stream, but it has about the same cells after a long time.
    later = min(int(ages.searchsorted(10 * side)), len(ages) - 1)
    is_machine = heights[0] > LARGE / 2 and populations[later] < 1.5 * populations[0]
    if is_machine or heights.max() < 2 * heights[0]:
        end = _time_to_work(seen, side, int(ages[-1]))
        return Outlook(end, False, None)

    # A dense pattern loses its detail sooner than a sparse one.
    rows = np.where(populations > 0.15 * heights**2, _PLAIN_ROWS / 2, _PLAIN_ROWS)
    # A line is soon too thin to be seen at all.
    is_thin = np.array([_THINNEST * min(box[2:]) < max(box[2:]) for box in boxes])
    rows = np.where(is_thin, _PLAIN_ROWS / 4, rows)
    factor = _PLAIN_FACTOR if heights[0] < 2 * LARGE else 2  # It is far away already.
    is_wide = heights >= np.maximum(rows, factor * heights[0])
    has_cells = populations >= max(_PLAIN_CELLS, factor * populations[0])
    is_line = np.array([_is_a_line(world, box) for world, box in zip(samples, boxes, strict=True)])
    is_plain = is_wide & (has_cells | is_line) & (heights < _WIDEST_ROWS)
    escape = _age_of_escape(ages, np.array([max(box[2:]) for box in boxes]))
    if escape or not is_plain.any():
        is_plain = is_wide
    if first.surface.box and not is_plain.any():  # It has filled its board, and cannot grow more.
        filled = ages[(heights >= 0.9 * heights.max()).argmax()]
        is_plain = ages >= max(2 * filled, _FEWEST_GENERATIONS)
    last = int(is_plain.argmax()) if is_plain.any() else len(samples) - 1
    laws = [growth_of(samples[: number + 1]) for number in range(len(samples))]
    peaks = np.maximum.accumulate(populations)
    collapses = (populations < 0.65 * peaks) & (peaks > 5 * populations[0]) & (ages > ages[last])
    if collapses.any():  # A sawtooth: show its population fall, and begin to rise again.
        last = int(collapses.argmax())
        while last + 1 < len(samples) and populations[last] <= populations[last - 1]:
            last += 1
    elif laws[-1] == "quadratic":
        last = max(last, laws.index("quadratic"))
    falls = bool(collapses.any())
    end = max(int(ages[last]), 1)
    # A puffer's trail widens at first, so a law counts only if it still holds in the last sample.
    law = laws[last] if laws[last] == laws[-1] and not falls else None
    return Outlook(end, True, law, falls, escape if escape < end else 0)


def _is_a_line(world: World, box: Box) -> bool:
    """Whether the cells in the box form one long strip, which may be diagonal."""
    if 6 * min(box[2:]) < max(box[2:]):
        return True
    level = max(max(box[2:]).bit_length() - 6, 1)
    places = np.argwhere(world.running.tally(level, in_blocks(box, level)))
    if len(places) < 2:
        return False
    across, along = np.linalg.eigvalsh(np.cov(places.T))
    return bool(6**2 * across < along)


def _age_of_escape(ages: Integers, sides: Integers) -> int:
    """When a pattern that has stayed small for a long time suddenly spreads, or else 0."""
    is_confined = ages > np.maximum(20 * sides, 1000)
    escapes = is_confined[:-3] & (sides[3:] > 2.2 * sides[:-3])
    suddenness = escapes * sides[1:-2] / sides[:-3]
    return int(ages[suddenness.argmax()]) if escapes.any() else 0


def _time_to_work(seen: Observation, side: int, most: int) -> int:
    """Enough generations for the whole picture to change many times, or else for many signals.

    The change is measured in a coarse picture, once signals have had time to cross the pattern.
    """
    level, start = max(side.bit_length() - 6, 1), min(1 << (2 * side).bit_length(), most // 2)
    blocks = in_blocks(seen.first.running.bounds or seen.first.extent, level)
    waits = [2**power for power in range(max(most // 2, 1).bit_length())]
    before, *later = (seen.at(start + wait).running.tally(level, blocks) for wait in (0, *waits))
    changes = np.array([np.abs(each - before).sum() for each in later]) / (2 * before.sum() + 1)
    wanted = 60 * side
    if changes.max() > 0.15:
        wanted = max(20 * waits[int((changes > 0.7 * changes.max()).argmax())], 2 * side)
        if side > LARGE / 2 and has_lifes_geometry(seen.first):
            # Here a signal is a glider, which needs four generations for each cell.
            wanted = max(wanted, min(16 * side, _LONGEST_FOR_SIGNALS))
    return max(min(wanted, most), min(_FEWEST_GENERATIONS, 8 * most + 60))
