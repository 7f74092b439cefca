"""Golly's way to name a surface, as in `B3/S23:T30,20`, and to put a pattern on it."""

import re

from conway._errors import ConwayError, excerpt
from conway._world.box import Box, moved
from conway._world.surface import Surface

_SIDE = r"(\d{1,18})\*?([-+]\d{1,18})?\*?"
_SUFFIX = re.compile(rf"([PTKCS]){_SIDE}(?:,{_SIDE})?")
_TWISTED = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}


def split_rule(text: str) -> tuple[str, Surface | None]:
    """The rule proper, and the grid that its suffix names."""
    rule, _, suffix = text.partition(":")
    suffix = "".join(suffix.upper().split())
    if not suffix:
        return rule, None
    match = _SUFFIX.fullmatch(suffix)
    if not match or ("*" in suffix and match[1] != "K"):
        raise ConwayError(f"the grid {excerpt(suffix)} is not like :T30,20 or :P30,20")
    letter, cols, rows = match[1], int(match[2]), int(match[4] or match[2])
    if rows == cols == 0:
        return rule, None
    unsupported = _TWISTED.get(letter)
    if 0 in (rows, cols):
        unsupported = "an endless tube" if letter == "T" else "an endless strip (an open tube)"
    elif not unsupported and (int(match[3] or 0) or int(match[5] or 0)):
        unsupported = "a torus with a shift"
    return rule, Surface("dead" if letter == "P" else "wrap", rows, cols, unsupported)


def suffix(surface: Surface) -> str:
    """What follows the rule to name this surface."""
    if surface.is_open:
        return ""
    return f":{'T' if surface.wraps else 'P'}{surface.cols},{surface.rows}"


def golly_corner(rows: int, cols: int) -> tuple[int, int]:
    """Golly centres a grid on (0,0); this is where its top-left cell then is."""
    return -(rows // 2), -(cols // 2)


def golly_offset(declared: Box, grid: Surface, *, positioned: bool) -> tuple[int, int]:
    """How far to move a pattern so that it lies on our grid where Golly has it on its own."""
    top, left = golly_corner(grid.rows, grid.cols)
    if positioned:
        return -top, -left
    if 0 < declared.rows <= grid.rows and 0 < declared.cols <= grid.cols:
        centred = moved(Box(*golly_corner(declared.rows, declared.cols), 0, 0), -top, -left)
        return centred.top - declared.top, centred.left - declared.left
    return -declared.top, -declared.left
