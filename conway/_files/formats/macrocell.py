"""Golly's macrocell format: a quadtree whose equal branches are written once."""

import re
from collections.abc import Iterator

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._errors import ConwayError, excerpt
from conway._files.formats.arrays import written_states
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, remark_lines
from conway._files.text.lines import Line, line_at, lines_of
from conway._files.text.preamble import is_comment
from conway._files.text.rule_lines import stated_rule
from conway._rules.tables.rule_file import TableRule
from conway._world.cells import Cells
from conway._world.golly_grids import golly_corner
from conway._world.quadtree import LEAF_LEVEL, Numbers, Quadtree, from_quarters, split_squares
from conway._world.sets import from_quadtree, shifted
from conway._world.world import World

_BRANCH = re.compile(r"(\d{1,3})" + r"\s+(\d{1,9})" * 4)
_LEAF = re.compile(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_TO_STATES = bytes.maketrans(b".*", b"\0\1")
_HIGHEST_LEVEL = 62
_ROOT_OFFSET = 1
"""Golly has the top-left cell of the root's south-east quarter at x = 0, y = 1."""


class _Squares:
    """The squares of a file by level. At level 0 they are the 256 states."""

    def __init__(self) -> None:
        self.levels: dict[int, list[tuple[int, ...]]] = {}
        self.drawn: list[bytes] = [bytes(64)]
        self.places: list[tuple[int, int]] = [(0, 0)]
        """The level of each square in the file, and its number on that level."""
        self.used: set[int] = {0}
        """The squares, by their place in the file, that are a quarter of another."""

    def add(self, level: int, quarters: tuple[int, ...]) -> int:
        squares = self.levels.setdefault(level, [(0, 0, 0, 0)])
        squares.append(quarters)
        return len(squares) - 1

    def quarters(self, level: int, number: int) -> tuple[int, ...]:
        return self.levels[level][number] if number else (0, 0, 0, 0)

    def array(self, level: int) -> Numbers:
        return np.array(self.levels.get(level, [(0, 0, 0, 0)]))


def read(text: str, first_line: int) -> Pattern:
    """The pattern in the file, which stays a tree if it is large."""
    rule, squares = stated_rule(text), _Squares()
    for line in lines_of(text):
        entry = line.text.strip()
        if line.number >= first_line and not is_comment(line) and entry[:4].upper() != "[M2]":
            _read_square(line, squares)
    _require_whole(text, squares)
    quadtree = _quadtree(squares)

    def cells_where(table: CellArray) -> Cells:
        cells = from_quadtree(quadtree._replace(leaves=table[quadtree.leaves]))
        return shifted(cells, _ROOT_OFFSET, 0)

    highest = quadtree.leaves.max()
    return Pattern.of_states(cells_where, rule)._replace(
        generation=_generation(text),
        positioned=True,
        foreign_state=f"state {highest} is neither dead nor alive" if highest > 1 else None,
    )


def write(world: World, remarks: Remarks) -> bytes:
    top, left = golly_corner(world.surface.rows, world.surface.cols)
    cells, rule, has_states = written_states(world)
    quadtree = shifted(cells, top - _ROOT_OFFSET, left).quadtree()
    # Golly runs every table in an engine for many states, which reads only that kind of leaf.
    needs_states = has_states or isinstance(world.rule, TableRule)
    lines = list(_lines(quadtree, has_states=needs_states))
    head = f"[M2] (conway-movie, {len(lines)} squares)\n#R {rule}\n"
    head += f"#G {world.generation}\n" if world.generation else ""
    head += remark_lines(remarks, name="#C Name: ", author="#C Author: ", comment="#C ")
    return (head + "".join(lines)).encode()


def _require_whole(text: str, squares: _Squares) -> None:
    """Refuse a file that was cut off. The format has no mark for its end, so we go by three signs.

    Every square but the last must be a part of another. Our own files say how many squares they
    have. Golly's last square is larger than a leaf.
    """
    count, last_level = len(squares.places) - 1, squares.places[-1][0]
    stated = re.search(r"\[M2\] \(conway-movie, (\d{1,9}) squares\)", text)
    is_gollys_leaf = "[M2] (golly" in text and len(squares.drawn) > 1 and last_level == LEAF_LEVEL
    if len(squares.used) < count or (stated and int(stated[1]) != count) or is_gollys_leaf:
        raise ConwayError(
            "the macrocell file is cut short: its last square does not hold the whole pattern; "
            "get the whole file again"
        )


def _generation(text: str) -> int:
    stated = re.search(r"(?m)^[ \t]*+#G[ \t]*+([-+]?\d\S*+)[ \t]*$", text)
    if stated and not re.fullmatch(r"[-+]?\d{1,100}", stated[1]):
        raise line_at(text, stated.start(1))[0].error("this is not like '#G 1000'")
    return int(stated[1]) if stated else 0


def _read_square(line: Line, squares: _Squares) -> None:
    entry = line.text.strip()
    if branch := _BRANCH.fullmatch(entry):
        level, *quarters = map(int, branch.groups())
        if level == 1 and max(quarters) > 255:
            raise line.error(f"there is no state {max(quarters)}; the highest is 255")
        if level != 1:
            known = squares.places
            if not level or any(
                q and (q >= len(known) or known[q][0] != level - 1) for q in quarters
            ):
                raise line.error(
                    "a branch must be made of earlier nodes that are one level smaller"
                )
            squares.used.update(quarters)
            quarters = [known[quarter][1] for quarter in quarters]
        squares.places.append((level, squares.add(level, tuple(quarters))))
    elif _LEAF.fullmatch(entry):
        rows = "".join(row.ljust(8, ".") for row in entry.split("$")[:8])
        squares.drawn.append(rows.ljust(64, ".").encode().translate(_TO_STATES))
        squares.places.append((LEAF_LEVEL, len(squares.drawn) - 1))
    else:
        raise line.error(f"{excerpt(entry)} is neither an 8 x 8 leaf nor a macrocell branch")
    if len(squares.drawn) > 1 and min(squares.levels, default=9) <= LEAF_LEVEL:
        raise line.error("the file has both kinds of leaf: those for two states, and for more")


def _quadtree(squares: _Squares) -> Quadtree:
    """The tree under the file's last square."""
    level, root = squares.places[-1]
    leaves = np.frombuffer(b"".join(squares.drawn), np.uint8).reshape(-1, 8, 8)
    if len(leaves) == 1:
        leaves = np.arange(256, dtype=np.uint8).reshape(-1, 1, 1)
        for small in range(1, min(level, LEAF_LEVEL) + 1):
            leaves = from_quarters(leaves[squares.array(small)])
    if level <= LEAF_LEVEL:
        rows, cols = leaves[root].nonzero()
        half = len(leaves[root]) // 2
        return Quadtree.of((rows - half, cols - half), leaves[root][rows, cols])
    quarters = squares.quarters(level, root)
    while level > _HIGHEST_LEVEL:  # Golly may leave an empty rim, far past our limit.
        sixteenths = [squares.quarters(level - 1, quarter) for quarter in quarters]
        quarters = tuple(four[3 - index] for index, four in enumerate(sixteenths))
        if np.count_nonzero(quarters) < np.count_nonzero(sixteenths):
            _limits.check_positions(2 ** (level - 2))
        level -= 1
    branches = [squares.array(lower) for lower in range(LEAF_LEVEL + 1, level)]
    return Quadtree(leaves, [*branches, np.array([(0, 0, 0, 0), quarters])])


def _lines(quadtree: Quadtree, *, has_states: bool) -> Iterator[str]:
    """The file's squares, the smallest first. Their numbers are those of their lines."""
    cells, branches = quadtree
    while has_states and cells.shape[1] > 2:
        cells, quarters = split_squares(cells)
        branches = [quarters, *branches]
    for leaf in cells[1:]:
        yield "1 {} {} {} {}\n".format(*leaf.ravel()) if has_states else _drawn(leaf)
    before, written = 0, len(cells) - 1
    for level, quarters in enumerate(branches, quadtree.level - len(branches) + 1):
        for nw, ne, sw, se in np.where(quarters, quarters + before, 0)[1:].tolist():
            yield f"{level} {nw} {ne} {sw} {se}\n"
        before, written = written, written + len(quarters) - 1


def _drawn(leaf: CellArray) -> str:
    text = (leaf != 0).tobytes().translate(bytes.maketrans(b"\0\1", b".*")).decode()
    rows = (text[start : start + 8].rstrip(".") for start in range(0, 64, 8))
    return "$".join(rows).rstrip("$") + "$\n"
