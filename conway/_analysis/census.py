"""Counting the objects that a settled pattern is made of.

We split the cells into clusters that touch. A cluster is an object if it repeats on the empty
plane, and also does just the same among its neighbours. The other cells are *loose*. They are
clustered again across wider and wider gaps, alone and then together with the objects near them,
since a piece may need a block beside it to stay alive. What is loose at the end needs the edge of
the board, and is named by the shape that it has there. If even that does not repeat, the pieces
belong together, as in a large spaceship. Then the whole pattern is one object, or else we give
no census. A wide gap may also join oscillators that only stand side by side, so at the end we
separate the pieces that never come near each other.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conway._analysis import objects
from conway._analysis.objects import NAMES, Cell, Shape, clusters, near
from conway._analysis.periodic_groups import as_periodic_group
from conway._analysis.proofs import has_lifes_geometry
from conway._rules.life_like import CONWAY
from conway._rules.nine_cells import every_neighbourhood, outcomes_in
from conway._rules.rule import Rule
from conway._world.cells import Cells
from conway._world.run import Run
from conway._world.sets import Shift, from_positions
from conway._world.world import World

_MOST_CELLS = 200_000
_LONGEST_PERIOD = 1000
_USUAL_PERIODS = 30
"""We look for periods up to this, even if the pattern's own is shorter: a ship may need it."""
_GAPS = 2, 3, 5, 9
"""How far apart the pieces of one object may be. The nearest are joined first."""


class Object(NamedTuple):
    """Something that repeats on its own, counted from the corner of its first phase."""

    code: str
    phases: list[Shape]
    shift: Shift

    def cells(self, corner: Cell, age: int) -> Shape:
        laps, phase = divmod(age, len(self.phases))
        down, across = (at + laps * step for at, step in zip(corner, self.shift, strict=True))
        return objects.moved(self.phases[phase], down, across)


def take_census(world: World, period: int) -> dict[str, int] | None:
    """How many there are of each object, the commonest first; `None` where that cannot be told."""
    codes = objects_in(world, period)
    if codes is None:
        return None
    counts = Counter(name_of(code, world.rule) for code in codes.values())
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def objects_in(world: World, period: int) -> dict[Shape, str] | None:
    """The cells and the apgcode of each object; `None` where that cannot be told."""
    is_known = has_lifes_geometry(world) and world.surface.is_plain and is_isotropic(world.rule)
    # On a torus a long period is mostly that of a ship going round.
    is_slow = period > _LONGEST_PERIOD and not world.surface.wraps
    if not is_known or is_slow or world.population > _MOST_CELLS:
        return None
    pattern = _SettledPattern(world, period)
    codes = pattern.codes()
    if codes is None or world.surface.box:
        return codes
    return dict(piece for whole in codes.items() for piece in pattern.separated(*whole))


def things_in(cells: Cells, rule: Rule) -> list[tuple[Shape, Object | None]]:
    """The separate pieces of a pattern that need not have settled, each with what it is alone."""
    pieces = list(clusters(as_set(cells), 2))
    if rule == CONWAY:
        pieces = [piece for whole in pieces for piece in objects.with_gliders_apart(whole)]
    return [(each, as_object(objects.at_origin(each), rule, _USUAL_PERIODS)) for each in pieces]


def name_of(code: str, rule: Rule) -> str:
    """What a census calls an object: its usual name if it has one, and else its apgcode."""
    return NAMES.get(code, code) if rule == CONWAY else code


@lru_cache(maxsize=4096)
def as_object(shape: Shape, rule: Rule, longest: int) -> Object | None:
    """What a shape at the origin is on the empty plane, if it repeats within that time."""
    group = as_periodic_group(cells_from(shape), rule, longest)
    if group is None:
        return None
    phases = [as_set(group.after(age)) for age in range(group.period)]
    return Object(objects.apgcode(phases, moves=group.moves), phases, group.shift)


def as_set(cells: Cells) -> Shape:
    return frozenset(zip(*(axis.tolist() for axis in cells.positions()), strict=True))


def cells_from(shape: Shape) -> Cells:
    rows, cols = np.array(list(shape), np.int64).reshape(-1, 2).T
    return from_positions((rows, cols))


def is_isotropic(rule: Rule) -> bool:
    """Whether turned and mirrored cells behave alike, which an object's code takes for granted."""
    squares = every_neighbourhood()
    images = squares, squares[:, ::-1], squares.transpose(0, 2, 1)
    return len({outcomes_in(image, rule) for image in images}) == 1


class _SettledPattern:
    """Finds the objects in one pattern, and keeps the generations that it has looked at."""

    def __init__(self, world: World, period: int) -> None:
        self._world, self._run, self._wrapped = world, Run(world), world.surface.wrapped
        self._longest = min(max(period, _USUAL_PERIODS), _LONGEST_PERIOD)
        self._generations: dict[int, Shape] = {}

    def codes(self) -> dict[Shape, str] | None:
        """The apgcode of each object; `None` if one has none, as when it goes round a torus."""
        found: dict[Shape, str] = {}
        loose = self._alive(0)
        for gap in (1, *_GAPS):
            loose = self._sort_out(loose, gap, found)
            if gap > 1 and loose:  # A loose piece may need an object beside it.
                around = frozenset(map(self._wrapped, near(loose, gap)))
                supports = [
                    shape for shape in found if not around.isdisjoint(map(self._wrapped, shape))
                ]
                supported = loose.union(*(map(self._wrapped, shape) for shape in supports))
                wholes: dict[Shape, str] = {}
                loose &= self._sort_out(supported, gap, wholes)
                wholes = dict(self._trimmed(*whole, supports) for whole in wholes.items())
                used = {self._wrapped(cell) for shape in wholes for cell in shape}
                for shape in supports:
                    if self._wrapped(min(shape)) in used:
                        del found[shape]
                found |= wholes
        others = list(clusters(loose, 2, self._wrapped))
        if any(self._goes_round(shape, 2) for shape in others):
            return None
        codes = found | {shape: code for shape in others if (code := self._as_it_is_seen(shape))}
        if len(codes) == len(found) + len(others):
            return codes
        everything = objects.at_origin(self._alive(0))
        whole = as_object(everything, self._world.rule, self._longest)
        return {self._alive(0): whole.code} if whole and not self._world.surface.box else None

    def separated(self, shape: Shape, code: str) -> Iterator[tuple[Shape, str]]:
        """The cells and the apgcode of each object in what seemed to be one oscillator."""
        rule, may_be_several = self._world.rule, code.startswith("xp") and code not in NAMES
        whole = as_object(objects.at_origin(shape), rule, self._longest) if may_be_several else None
        if not whole:
            yield shape, code
            return
        # Cells that are always more than two apart never have a neighbour in common.
        for area in clusters(frozenset().union(*whole.phases), 2):
            piece = objects.moved(area, *objects.corner(shape)) & shape
            alone = as_object(objects.at_origin(piece), rule, self._longest)
            assert alone is not None
            yield piece, alone.code

    def _sort_out(self, cells: Shape, gap: int, found: dict[Shape, str]) -> Shape:
        """Add the clusters that are objects to `found`, and give the cells of the others."""
        loose: set[Cell] = set()
        for shape in clusters(cells, gap, self._wrapped):
            if not self._goes_round(shape, gap) and (code := self._code_of(shape)):
                found[shape] = code
            else:
                loose.update(map(self._wrapped, shape))
        return frozenset(loose)

    def _trimmed(self, whole: Shape, code: str, supports: list[Shape]) -> tuple[Shape, str]:
        """The whole and its code, without those objects beside it that it does not need."""
        for support in supports:
            its_cells = set(map(self._wrapped, support))
            rest = frozenset(cell for cell in whole if self._wrapped(cell) not in its_cells)
            if rest and rest != whole and (code_of_rest := self._code_of(rest)):
                whole, code = rest, code_of_rest
        return whole, code

    def _code_of(self, shape: Shape) -> str | None:
        """The apgcode of these cells, if they are an object both alone and where they stand."""
        alone = as_object(objects.at_origin(shape), self._world.rule, self._longest)
        return alone.code if alone and self._is_undisturbed(alone, objects.corner(shape)) else None

    def _is_undisturbed(self, alone: Object, corner: Cell) -> bool:
        """Whether, for one period, it does among its neighbours just what it would do alone."""
        ages = range(1, min(len(alone.phases), _USUAL_PERIODS) + 1)
        return all(self._has(alone.cells(corner, age), age) for age in ages)

    def _goes_round(self, shape: Shape, gap: int) -> bool:
        """Whether a cluster meets itself round a torus. Its shape then depends on where we cut."""
        surface = self._world.surface
        rows, cols = (max(lines) - min(lines) for lines in zip(*shape, strict=True))
        if not surface.wraps or (rows + gap < surface.rows and cols + gap < surface.cols):
            return False
        own = set(map(self._wrapped, shape))
        return any(self._wrapped(cell) in own for cell in near(shape, gap) - shape)

    def _has(self, cells: Shape, age: int) -> bool:
        """Whether just these cells are alive at that age, of all that touch them."""
        alive = self._alive(age)
        return cells == {cell for cell in near(cells, 1) if self._wrapped(cell) in alive}

    def _as_it_is_seen(self, shape: Shape) -> str | None:
        """The code of something that needs the board's edge, if it repeats in its place there."""
        if not self._world.surface.box:
            return None
        phases = [shape]
        for age in range(1, self._longest + 1):
            alive = self._alive(age)
            phase = frozenset(cell for cell in near(phases[-1], 1) if self._wrapped(cell) in alive)
            if set(map(self._wrapped, phase)) == set(map(self._wrapped, shape)):
                return objects.apgcode(phases, moves=False)
            phases.append(phase)
        return None

    def _alive(self, age: int) -> Shape:
        if age not in self._generations:
            self._generations[age] = as_set(self._run.at(self._world.generation + age).running)
        return self._generations[age]
