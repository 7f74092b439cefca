"""What a pattern does, in plain words."""

import math

from conway._analysis.fate import Fate
from conway._analysis.identity import Identity

_ADVERBS = {"linear": "linearly", "quadratic": "quadratically"}


def describe(fate: Fate) -> str:
    """A short phrase."""
    kind, period = fate.kind, fate.period
    if kind == "unknown":
        growth = f", and seen to grow {_ADVERBS[fate.growth]}" if fate.growth else ""
        return f"unknown at generation {fate.world.generation:,}{growth}"
    if kind == "dies":
        return "dies out"
    if kind == "settles":
        debris = {None: "", 1: "still debris and "}.get(period, f"debris of period {period} and ")
        return f"settles into {debris}escaping ships"
    if kind == "still life":
        return kind
    parts = [kind, f"period {period}"]
    if fate.shift and period:
        parts[1:1] = [speed(fate.shift, period)]
    if fate.mod:
        parts += [f"mod {fate.mod}", "invariant" if fate.mod == 1 else "not invariant"]
    return ", ".join(parts)


def speed(shift: tuple[int, int], period: int) -> str:
    """As Life enthusiasts write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`."""
    small, large = sorted(map(abs, shift))
    if small not in (0, large):
        return f"({large},{small})c/{period} oblique"
    common = math.gcd(large, period)
    cells, generations = large // common, period // common
    fraction = f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"
    return f"{fraction} {'diagonal' if small else 'orthogonal'}"


def report(identity: Identity, fate: Fate, searched: int) -> str:
    """The whole of it, a fact to a line. `searched` is how many generations were looked at."""
    lines = _what_was_seen(fate, searched) if fate.kind == "unknown" else [describe(fate)]
    if identity.shift:
        lines.append(f"shift ({identity.shift[0]},{identity.shift[1]}) in rows and columns")
    if identity.kind == "dies":
        lines = [f"dies at generation {identity.settles_at}"]
    elif identity.settles_at is not None:
        cells = _cells(identity.settled_population or 0)
        lines.append(f"from generation {identity.settles_at}, with {cells}")
    if identity.census:
        lines.append("made of " + ", ".join(f"{n} {name}" for name, n in identity.census.items()))
    start = f"starts with {_cells(identity.population)}"
    if box := identity.bounds:
        start += f" in {box.rows} x {box.cols} at ({box.top},{box.left})"
    return "\n".join([*lines, f"{start}, under {identity.rule}"])


def _what_was_seen(fate: Fate, searched: int) -> list[str]:
    world, growth = fate.world, fate.growth
    size = f" in {world.bounds.rows:,} x {world.bounds.cols:,}" if world.bounds else ""
    seen = f"by then it has {_cells(world.population)}{size}"
    if growth:
        seen += f", and grows {_ADVERBS[growth]}: that is observed, not proved"
    advice = "try a larger --limit, or see its population with `conway plot`"
    if growth == "quadratic":
        advice = "it is not likely to settle; see it grow with `conway movie --zoom 60..fit`"
    return [f"unknown after {searched:,} generations", seen, advice]


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
