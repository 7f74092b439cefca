"""`Identity`, the public answer to what a pattern does."""

from dataclasses import dataclass, field

from conway._analysis.census import take_census
from conway._analysis.fate import Fate
from conway._world.box import Box
from conway._world.world import World


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a pattern does, as `conway.identify` found it. A field that does not apply is `None`.

    Attributes:
        kind: `"still life"`, `"oscillator"`, `"spaceship"`, `"gun"`, `"puffer"`, `"rake"`,
            `"settles"`, `"dies"` or `"unknown"`.
        period: The generations until the cells come back.
        mod: The generations until the shape comes back, even if it is turned or mirrored.
        invariant: Whether `mod` is 1.
        shift: The (rows, cols) that the pattern moves in one period.
        settles_at, settled_population: The generation at which this behaviour begins, and the
            number of live cells then.
        population, bounds, rule: Those of the starting board.
        growth: `"linear"` or `"quadratic"`, if the pattern keeps growing.
        census: How many there are of each object in the settled pattern.

    Example:
        conway.identify(conway.load("rPentomino")).census["glider"]  # 6
    """

    kind: str
    period: int | None
    mod: int | None
    invariant: bool | None
    shift: tuple[int, int] | None
    settles_at: int | None
    settled_population: int | None
    population: int
    bounds: Box | None
    rule: str
    growth: str | None = None
    census: dict[str, int] | None = field(default=None, hash=False)


def identity_of(world: World, fate: Fate) -> Identity:
    """The answer for a world whose run has that fate."""
    is_settled = fate.age is not None and not fate.emitter
    return Identity(
        kind=fate.kind,
        period=fate.period,
        mod=fate.mod,
        invariant=None if fate.mod is None else fate.mod == 1,
        shift=fate.shift,
        settles_at=None if fate.age is None else world.generation + fate.age,
        settled_population=None if fate.age is None else fate.world.running.population,
        population=world.population,
        bounds=world.bounds,
        rule=str(world.rule),
        growth=fate.growth,
        census=take_census(fate.world, fate.period or 1) if is_settled else None,
    )
