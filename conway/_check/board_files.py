"""Reading a run that has one board file for each generation, so that the boards line up."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, concerning
from conway._files.loading import fetch
from conway._files.reading import BY_CONTENT
from conway._rules.parsing import users_rule
from conway._world.box import grown, union
from conway._world.sets import shift_between
from conway._world.world import World


class FileRun(NamedTuple):
    """The generations to check, and what their files say about them."""

    boards: list[NDArray[Any]]
    rule: str
    edges: str = "dead"
    corner: tuple[int, int] = 0, 0
    """The position, in the files, of the first cell of each board."""


def read_steps(sources: Sequence[str], rule: str | None) -> FileRun:
    """Read the files. Patterns on the endless plane are put on one board that holds them all."""
    worlds, are_positioned = [], True
    for source in sources:
        pattern = fetch(source, BY_CONTENT)
        with concerning(source):
            worlds.append(pattern.world())
            _limits.check_area(*worlds[-1].whole[2:])
        are_positioned &= pattern.positioned
    first = worlds[0]
    if rule is None and len({world.rule for world in worlds}) > 1:
        raise ConwayError("the files disagree about the rule; choose one with --rule")
    rule = rule or str(first.rule)
    if not first.surface.is_open:
        return FileRun([w.cells.window(w.whole) for w in worlds], rule, first.surface.edges)
    if not are_positioned and (moved := _lined_up(worlds, rule)):
        worlds = moved
    elif not are_positioned or all(world.extent == first.extent for world in worlds):
        return FileRun([world.cells.window(world.whole) for world in worlds], rule)
    boards, corner = on_one_board(worlds)
    return FileRun(boards, rule, corner=corner)


def on_one_board(worlds: Sequence[World]) -> tuple[list[NDArray[Any]], tuple[int, int]]:
    """The cells of each world in one box, and its corner. On the plane it has a dead margin."""
    box = worlds[0].surface.box or grown(reduce(union, (world.whole for world in worlds)), 1)
    _limits.check_area(box.rows, box.cols)
    return [world.cells.window(box) for world in worlds], box[:2]


def _lined_up(worlds: list[World], rule: str) -> list[World] | None:
    """The worlds in their places on the plane, if each file has the right cells but no position.

    A format such as `.cells` holds only the box around a pattern, wherever that has moved to.
    """
    if len({world.extent for world in worlds}) == 1 and worlds[-1].extent != worlds[-1].bounds:
        return None  # They have dead margins and one size, so they show a board with edges.
    placed = [worlds[0]._replace(rule=users_rule(rule))]
    for world in worlds[1:]:
        right = placed[-1].step()
        if shift_between(world.cells, right.cells) is None:
            return None
        placed.append(right)
    return placed
