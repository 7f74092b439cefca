"""An `Identity` in plain words."""

import math

from conway._analysis.identity import Identity


def describe(identity: Identity, limit: int | None = None) -> str:
    """A short phrase. `limit` is for how long we searched."""
    kind, period = identity.kind, identity.period
    if kind == "unknown":
        return "unknown" if limit is None else f"unknown after {limit:,} generations"
    if kind == "dies":
        return "dies out"
    if kind == "settles":
        debris = {None: "", 1: "still debris and "}.get(period, f"debris of period {period} and ")
        return f"settles into {debris}escaping ships"
    if kind == "still life":
        return kind
    parts = [kind, f"period {period}"]
    if identity.shift and period:
        parts[1:1] = [speed(identity.shift, period)]
    if identity.mod:
        parts += [f"mod {identity.mod}", "invariant" if identity.invariant else "not invariant"]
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


def report(identity: Identity, limit: int) -> str:
    """The whole of it, a fact to a line."""
    lines = [describe(identity, limit)]
    if identity.shift:
        lines.append(f"shift ({identity.shift[0]},{identity.shift[1]}) in rows and columns")
    if identity.kind == "dies":
        lines = [f"dies at generation {identity.settles_at}"]
    elif identity.settles_at is not None:
        cells = _cells(identity.settled_population or 0)
        lines.append(f"from generation {identity.settles_at}, with {cells}")
    start = f"starts with {_cells(identity.population)}"
    if box := identity.bounds:
        start += f" in {box.rows} x {box.cols} at ({box.top},{box.left})"
    return "\n".join([*lines, f"{start}, under {identity.rule}"])


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count} cells"
