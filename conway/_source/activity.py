"""The active cells of any generation of a source, found from the few generations around it."""

from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from conway._analysis.activity import active_cells, stirred
from conway._arrays import Words
from conway._source.arrays import ArrayStep
from conway._source.source import Generation, Source
from conway._world.box import Box, grown, moved
from conway._world.cells import Cells
from conway._world.dense import array_world
from conway._world.sets import bitwise, cropped, differing, shifted
from conway._world.surface import PLANE

TRAIL = (1, 2), (3, 4), (5, 6), (7, 8)
"""For each shade of a trail, how many generations ago its cells were last alive."""
TRAIL_LENGTH = TRAIL[-1][-1]
_MANY_CELLS, _LARGEST_EXACT_VIEW = 200_000, 2_500_000
_MOST_HELD = 80


class Activity(NamedTuple):
    world: Generation
    active: Cells
    digits: tuple[Cells, ...]
    """Three binary digits for each cell, the lowest first. A far view has none.

    0 is dead, 1 active and 2 settled. From 4 to 7 are the shades of a trail, the newest first.
    """


def looks_back(settled: int) -> int:
    """How many generations before the first frame must be at hand."""
    return max(settled, TRAIL_LENGTH)


class ActivityFinder:
    """It holds the generations that it has fetched, because the next frame may need them again."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._held: dict[int, Generation] = {}
        self._stirs: dict[tuple[int, int], Cells] = {}
        self._is_large = source.origin.population > _MANY_CELLS

    def at(
        self,
        generation: int,
        settled: int,
        travel: tuple[Fraction, Fraction] | None,
        view: Box,
        *,
        has_trail: bool,
    ) -> Activity:
        """The activity in and around the view. `travel` is in cells a generation."""
        source = self._source
        offsets = [
            k
            for k in (-settled, settled)
            if generation + k >= source.start and source.has(generation + k)
        ]
        # Each step of a large pattern is costly, so a shade of its trail has only one generation.
        shades = [shade[self._is_large :] for shade in TRAIL] if has_trail else []
        ages = [age for shade in shades for age in shade if generation - age >= source.start]
        worlds = self._fetched(sorted({0, *offsets, *(-age for age in ages)}), generation, settled)
        is_large = self._is_large = worlds[0].population > _MANY_CELLS
        # In a far view of a large pattern, a cell's neighbours are too small to matter.
        is_rough = is_large and view.rows * view.cols > _LARGEST_EXACT_VIEW
        is_cut = is_large and not is_rough and not worlds[0].surface.box
        surface = PLANE if is_cut else worlds[0].surface

        def cells(offset: int, down: int = 0, across: int = 0) -> Cells:
            own = _cells_of(worlds[offset])
            # The glow of cells just outside the view reaches into it.
            near = moved(grown(view, 8 + view.rows // 20), down, across)
            own = cropped(own, near) if is_cut else own
            return shifted(own, -down, -across) if down or across else own

        def stir(offset: int, *shift: int) -> Cells:
            if is_large or shift:
                other = cells(offset, *shift)
                return differing(now, other) if is_rough else stirred(now, other, surface)
            # What lies ahead of this frame will lie behind a later one.
            pair = min(generation, generation + offset), settled
            if pair not in self._stirs:
                self._stirs[pair] = stirred(now, cells(offset), surface)
            return self._stirs[pair]

        now, stirs = cells(0), dict[int, list[Cells]]()
        self._stirs = {pair: each for pair, each in self._stirs.items() if pair[0] in self._held}
        for offset in offsets:
            shift = [speed * offset for speed in travel or ()]
            is_whole = any(shift) and all(each.denominator == 1 for each in shift)
            stirs[offset] = [stir(offset), *([stir(offset, *map(int, shift))] if is_whole else [])]
        if not has_trail:
            return Activity(worlds[0], active_cells(now, chain(*stirs.values())), ())
        active, *digits = _with_digits(
            now, list(stirs.values()), {age: cells(-age) for age in ages}
        )
        return Activity(worlds[0], active, tuple(digits))

    def _fetched(self, offsets: list[int], generation: int, settled: int) -> dict[int, Generation]:
        held = self._held
        for wanted in (generation + offset for offset in offsets):
            if wanted not in held:
                nearest = max((each for each in held if each < wanted), default=None)
                held[wanted] = self._source.at(wanted, None if nearest is None else held[nearest])
        needed = {offset: held[generation + offset] for offset in offsets}
        # One earlier generation stays, so that a closer view can still find its trail.
        oldest = max((each for each in held if each <= generation - looks_back(settled)), default=0)
        is_light = len(held) <= _MOST_HELD and needed[0].population <= _MANY_CELLS
        self._held = {
            each: world
            for each, world in held.items()
            if each == oldest or each - generation in needed or (is_light and each > oldest)
        }
        return needed


def _cells_of(shown: Generation) -> Cells:
    """The cells with their states. Those of a user's array are its values above 0."""
    if isinstance(shown, ArrayStep):
        return array_world(np.nan_to_num(shown.values).clip(0, 255).astype(np.uint8)).cells
    return shown.running


def _with_digits(
    now: Cells, stirs: list[list[Cells]], earlier: dict[int, Cells]
) -> tuple[Cells, ...]:
    """The active cells, and then the digits. The first of the `stirs` are those of the past.

    A trail lies only where something has changed, so a blinker has none.
    """
    all_stirs, recent = list(chain(*stirs)), len(stirs[0]) if stirs else 0

    def digits(alive: Words, *sets: Words) -> tuple[Words, ...]:
        changes, past = (
            sets[: len(all_stirs)],
            dict(zip(earlier, sets[len(all_stirs) :], strict=True)),
        )
        active = reduce(np.bitwise_and, changes, alive)
        free, shades = reduce(np.bitwise_and, changes[:recent], ~alive), []
        for ages in TRAIL:
            lived = reduce(np.bitwise_or, (past[age] for age in ages if age in past), alive)
            shades.append(lived & free)
            free = free & ~lived
        first, second, third, fourth = shades
        return (
            active,
            active | second | fourth,
            (alive & ~active) | third | fourth,
            first | second | third | fourth,
        )

    return bitwise(digits, now, *all_stirs, *earlier.values())
