"""What a pattern does: finding a proof, and the first generation for which it holds."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from conway._analysis.emitters import Emitter
from conway._analysis.proofs import Proof, ProofSearch
from conway._analysis.work import spend
from conway._errors import note
from conway._progress import progress
from conway._world.box import side_of
from conway._world.run import Run
from conway._world.sets import Shift
from conway._world.world import World

DEFAULT_LIMIT = 10_000

_CLOSE_WATCH = 2048
"""Generations that are watched one by one, before any are skipped."""
_GLIMPSE = 128
"""Generations that are watched after each skip."""
_MANY_CELLS = 1_000_000
"""The population from which the search is cut shorter."""
_RUNAWAY = 20_000
"""The population from which growth that looks quadratic ends the search."""
_RATIOS = {"linear": (1.7, 2.4), "quadratic": (3.1, 4.8)}
"""By how much a population's gain is multiplied when the time is doubled."""


class Fate(NamedTuple):
    """How a run goes on for ever. Ages count from the generation at which the search began."""

    kind: str
    world: World
    """The generation at which that begins; or, if it is unknown, the last that was seen."""
    age: int | None = None
    period: int | None = None
    mod: int | None = None
    shift: Shift | None = None
    growth: str | None = None
    emitter: Emitter | None = None
    emitter_age: int = 0
    """The age whose cells the `emitter` describes."""


def find_fate(run: Run, first: World, limit: int) -> Fate:
    """Follow the run from `first` until its fate is proved, or for `limit` generations.

    Most runs that settle late have a short period, and a glimpse now and then is enough to see
    it. Only if that fails is every generation watched.
    """
    affordable = _affordable_limit(first)
    if not affordable < limit <= DEFAULT_LIMIT:
        return _search(run, first, limit)
    fate = _search(run, first, affordable)
    if fate.kind == "unknown":
        note(f"a pattern this large is watched for a repeat for only {affordable:,} generations")
    return fate


def _affordable_limit(world: World) -> int:
    """How long to search if the user has not asked for more. A huge pattern is slow to step."""
    if world.surface.box or world.population <= _MANY_CELLS:
        return DEFAULT_LIMIT
    return max(DEFAULT_LIMIT * _MANY_CELLS**2 // world.population**2, _GLIMPSE)


def _search(run: Run, first: World, limit: int) -> Fate:
    watch, start, seen = ProofSearch(run, first), first.generation, first
    with progress("searching", limit) as tick:
        for age in _checkpoints(limit):
            if age <= _CLOSE_WATCH or first.surface.box:
                proof, seen = watch.until(age, tick), watch.world
            else:
                spend(seen.cells, seen.rule, start + age - seen.generation)
                glimpse = ProofSearch(run, run.at(start + age - _GLIMPSE, seen))
                tick(start + age - _GLIMPSE - seen.generation)
                proof, seen = glimpse.until(_GLIMPSE, tick), glimpse.world
            if proof:
                return _fate(run, first, proof)
            if seen.population > _RUNAWAY and _growth(run, first, seen) == "quadratic":
                return Fate("unknown", seen, growth="quadratic")
    growth = _growth(run, first, seen)
    # A long period is still possible, unless it is spreading with no steady growth.
    might_repeat = growth == "linear" or side_of(seen.bounds) <= 2 * side_of(
        run.at(start + limit // 4, first).bounds
    )
    last = limit if might_repeat else min(limit, DEFAULT_LIMIT)
    with progress("searching closely", last - watch.age) as tick:
        proof = watch.until(last, tick)
    return _fate(run, first, proof) if proof else Fate("unknown", seen, growth=growth)


def _checkpoints(limit: int) -> Iterator[int]:
    age = 256
    while age < limit:
        yield age
        age = 2 * age if age < _CLOSE_WATCH else age * 3 // 2
    yield limit


def _fate(run: Run, first: World, proof: Proof) -> Fate:
    world = _earliest(run, first, proof.since, proof.holds)
    start, growth = first.generation, "linear" if proof.emitter else None
    kind, _, _, period, mod, shift, emitter, proved_at = proof
    return Fate(
        kind,
        world,
        world.generation - start,
        period,
        mod,
        shift,
        growth,
        emitter,
        proved_at - start,
    )


def _earliest(run: Run, first: World, latest: int, holds: Callable[[World], bool]) -> World:
    """Bisect for the first generation in which `holds` is true. It must stay true from then on."""
    if first.generation == latest or holds(first):
        return first
    before = first
    while latest - before.generation > 1:
        middle = run.at((before.generation + latest) // 2, before)
        if holds(middle):
            latest = middle.generation
        else:
            before = middle
    return run.at(latest, before)


def _growth(run: Run, first: World, last: World) -> str | None:
    """How the population was seen to grow over the last three doublings of its age."""
    age = last.generation - first.generation
    if first.surface.box or age < 256:
        return None
    worlds = [*run.through((first.generation + age // part for part in (8, 4, 2)), first), last]
    return growth_law([world.population for world in worlds])


def growth_law(populations: Sequence[int]) -> str | None:
    """`linear` or `quadratic`, if populations at ages that double are seen to grow so."""
    gains = [later - earlier for earlier, later in pairwise(populations)]
    for name, (least, most) in _RATIOS.items():
        if all(0 < least * before <= gain <= most * before for before, gain in pairwise(gains)):
            return name
    return None
