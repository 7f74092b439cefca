"""Golly's macrocell format: a quadtree whose equal branches are written once."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._arrays import Positions
from conway._errors import excerpt
from conway._files.pattern import Pattern
from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment
from conway._files.text.rule_lines import stated_rule
from conway._rules.parsing import has_marked_states
from conway._world.positions import joined

_BRANCH = re.compile(r"(\d{1,3})" + r"\s+(\d{1,9})" * 4)
_LEAF_LEVEL = 3


class _Node(NamedTuple):
    """A square of side 2**level. Positions are Python ints, since a level can pass 63."""

    level: int
    population: int
    anchor: tuple[int, int]
    """One of its live cells."""
    parts: tuple[tuple[int, int, int], ...]
    """For each part that is not empty: its index, and its anchor's offset from ours."""


# Index 0 is any empty square. One live cell has no index in the file, so it gets -1.
_EMPTY, _CELL = _Node(0, 0, (0, 0), ()), -1


def read(text: str, first_line: int) -> Pattern:
    rule, foreign = stated_rule(text), None
    nodes = {0: _EMPTY, _CELL: _Node(0, 1, (0, 0), ())}
    for line in lines_of(text):
        entry = line.text.strip()
        if line.number < first_line or is_comment(line) or entry.upper().startswith("[M2]"):
            continue
        branch = _BRANCH.fullmatch(entry)
        if not branch:
            node = _node(_LEAF_LEVEL, _leaf_cells(line), nodes)
        else:
            level, *children = map(int, branch.groups())
            if level == 1:  # Four cell states.
                if max(children) > 1 and not has_marked_states(rule):
                    problem = f"state {max(children)} is neither dead nor alive"
                    foreign = foreign or str(line.error(problem))
                children = [_CELL * (state % 2) for state in children]
            node = _node(level, _quadrants(line, level, children, nodes), nodes)
        nodes[len(nodes) - 1] = node
    stated = re.search(r"(?m)^[ \t]*+#G[ \t]*+(\d{1,100})[ \t]*$", text)
    generation = int(stated[1]) if stated else 0
    return Pattern(_expanded(nodes), None, rule, generation, True, foreign)


def _leaf_cells(line: Line) -> list[tuple[int, int, int]]:
    entry = line.text.strip()
    if not re.fullmatch(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?", entry):
        raise line.error(f"{excerpt(entry)} is neither an 8 x 8 leaf nor a macrocell branch")
    return [
        (_CELL, row, col)
        for row, drawn in enumerate(entry.split("$"))
        for col, cell in enumerate(drawn)
        if cell == "*"
    ]


def _quadrants(
    line: Line, level: int, children: list[int], nodes: dict[int, _Node]
) -> list[tuple[int, int, int]]:
    if level == 0 or any(c and (c not in nodes or nodes[c].level != level - 1) for c in children):
        raise line.error("a branch must be made of earlier nodes that are one level smaller")
    half = 1 << (level - 1)
    return [(child, i // 2 * half, i % 2 * half) for i, child in enumerate(children)]


def _node(level: int, placed: Iterable[tuple[int, int, int]], nodes: dict[int, _Node]) -> _Node:
    parts = [
        (index, top + nodes[index].anchor[0], left + nodes[index].anchor[1])
        for index, top, left in placed
        if nodes[index].population
    ]
    row, col = parts[0][1:] if parts else (0, 0)
    population = sum(nodes[index].population for index, _, _ in parts)
    _limits.check_population(population)
    return _Node(level, population, (row, col), tuple((i, r - row, c - col) for i, r, c in parts))


def _expanded(nodes: dict[int, _Node]) -> Positions:
    """The live cells of the tree's root."""
    # Parents come after their parts, so one pass backwards finds every place of every node.
    last = len(nodes) - 2
    root = nodes[last]
    if not root.population:
        return joined([])
    # Golly has the top-left cell of the root's south-east quarter at x = 0, y = 1.
    half = 1 << (root.level - 1)
    row, col = root.anchor[0] - half + 1, root.anchor[1] - half
    _limits.check_positions(row, col)
    places = {last: [(np.array([row]), np.array([col]))]}
    for index in range(last, 0, -1):
        if index in places:
            rows, cols = joined(places.pop(index))
            for part, down, across in nodes[index].parts:
                _limits.check_positions(down // 2, across // 2)
                places.setdefault(part, []).append((rows + down, cols + across))
    return joined(places[_CELL])
