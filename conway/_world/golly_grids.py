"""Golly's way to name a surface, as in `B3/S23:T30,20`, and to put a pattern on it."""

import re

from conway._errors import ConwayError, excerpt
from conway._world.box import Box, moved
from conway._world.surface import Surface

_SIDE = r"(\d{1,18})(\*?)([-+]\d{1,18})?(\*?)"
_SUFFIX = re.compile(rf"([PTKCS]){_SIDE}(?:,{_SIDE})?")
_EDGES = {"P": "dead", "T": "wrap", "K": "klein", "C": "cross", "S": "sphere"}


def split_rule(text: str) -> tuple[str, Surface | None]:
    """The rule proper, and the grid that its suffix names."""
    # A colon before a slash is part of a path to a rule file.
    rule, suffix = [*re.split(r":(?![/\\])", text, maxsplit=1), ""][:2]
    suffix = "".join(suffix.upper().split())
    if not suffix:
        return rule, None
    match = _SUFFIX.fullmatch(suffix)
    if not match or ("*" in suffix and match[1] != "K"):
        raise ConwayError(f"the grid {excerpt(suffix)} is not like :T30,20 or :P30,20")
    edges, cols, rows = _EDGES[match[1]], int(match[2]), int(match[6] or match[2])
    if rows == cols == 0:
        return rule, None
    twists_top, twists_sides = bool(match[3] or match[5]), bool(match[7] or match[9])
    down, across = int(match[8] or 0), int(match[4] or 0)
    problems = {
        "has an endless side, which only :P and :T can have": edges not in ("dead", "wrap")
        and 0 in (rows, cols),
        "has both pairs of edges twisted; that is :C": twists_top and twists_sides,
        "has two shifts": down and across,
        "has a shift, which only a torus or a Klein bottle can have": (down or across)
        and (edges not in ("wrap", "klein") or 0 in (rows, cols)),
        "has a shift on the edges that are not twisted": edges == "klein"
        and (down if twists_top else across),
    }
    for problem in filter(problems.get, problems):
        raise ConwayError(f"the grid {excerpt(suffix)} {problem}")
    if edges == "klein":  # Every shift comes to 1, and to none on a side of odd length.
        shift = int(down != 0 and rows % 2 == 0), int(across != 0 and cols % 2 == 0)
        return rule, Surface(edges, rows, cols, shift, not twists_top)
    return rule, Surface(edges, rows, cols, (down % (rows or 1), across % (cols or 1)))


def suffix(surface: Surface) -> str:
    """What follows the rule to name this surface."""
    if surface.is_open:
        return ""
    if surface.edges == "sphere":
        return f":S{surface.cols}"
    is_klein, (down, across) = surface.edges == "klein", surface.shift
    width = f"{surface.cols}{'*' * (is_klein and not surface.twists_sides)}" + f"{across:+}" * bool(
        across
    )
    height = f"{surface.rows}{'*' * surface.twists_sides}" + f"{down:+}" * bool(down)
    letter = next(letter for letter, edges in _EDGES.items() if edges == surface.edges)
    return f":{letter}{width},{height}"


def golly_corner(rows: int, cols: int) -> tuple[int, int]:
    """Golly centres a grid on (0,0); this is where its top-left cell then is."""
    return -(rows // 2), -(cols // 2)


def golly_offset(declared: Box, grid: Surface, *, positioned: bool) -> tuple[int, int]:
    """How far to move a pattern so that it lies on our grid where Golly has it on its own."""
    top, left = golly_corner(grid.rows, grid.cols)
    if positioned:
        return -top, -left
    if 0 < declared.rows <= grid.limits.rows and 0 < declared.cols <= grid.limits.cols:
        centred = moved(Box(*golly_corner(declared.rows, declared.cols), 0, 0), -top, -left)
        return centred.top - declared.top, centred.left - declared.left
    return -declared.top, -declared.left
