"""Building the starting board from patterns, their places, and the options that override them."""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from conway._checks import number_between, one_of, whole_number, whole_numbers
from conway._errors import ConwayError, OptionError, concerning
from conway._files.loading import fetch, file_of, is_file
from conway._files.pattern import Pattern
from conway._files.reading import ReadOptions
from conway._files.source import name_of
from conway._rules.life_like import CONWAY
from conway._rules.parsing import parse_rule
from conway._rules.rule import Rule
from conway._world.box import Box
from conway._world.dense import random_world
from conway._world.golly_grids import split_rule
from conway._world.positions import joined
from conway._world.surface import Surface
from conway._world.world import CENTER, World, blank_world

_TURNS: dict[str, Callable[[World], World]] = {
    "rot90": lambda world: world.turned(1),
    "rot180": lambda world: world.turned(2),
    "rot270": lambda world: world.turned(3),
    "fliplr": lambda world: world.transformed((1,), transpose=False),
    "flipud": lambda world: world.transformed((0,), transpose=False),
}
_LAB_POSITION = 3, 3
_LAB_BOARD = 50, 50


class SceneOptions(NamedTuple):
    """The flags that describe a starting board, as they were typed."""

    patterns: Sequence[str]
    board: str | None
    edges: str | None
    at: str | None
    random: bool
    density: float | None
    seed: int | None
    rule: str | None
    format: str | None


class Scene(NamedTuple):
    """The starting board, and what commands need to know of how it was made."""

    world: World
    sources: list[str]
    seed: int | None
    has_chosen_edges: bool
    """Whether patterns were put within edges that are not their file's own."""
    is_centred: bool


class _Piece(NamedTuple):
    source: str
    pattern: Pattern
    at: str | None
    turn: str | None


def build_scene(options: SceneOptions) -> Scene:
    """Load the patterns, settle the rule and the surface, and put each pattern in its place."""
    if not options.patterns and not options.random:
        raise OptionError("name a pattern, such as gliderGun or a file, or give --random")
    if not options.random and (options.seed, options.density) != (None, None):
        raise OptionError("--seed and --density go with --random")
    rule_text, rule_grid = split_rule(options.rule) if options.rule is not None else (None, None)
    override = None if rule_text is None else parse_rule(rule_text)
    pieces = [_piece(argument, options.format) for argument in options.patterns]
    if len(pieces) > 1 and sum(piece.at is None for piece in pieces) > (options.at is not None):
        raise OptionError("each of several patterns needs a position, as in glider@3,3 block@20,20")
    rule = _one_rule(pieces, override)
    named_grid = rule_grid or _one_grid(pieces, options)
    size, edges = _size_and_edges(named_grid, options)
    on_named_grid = named_grid is not None and size == (named_grid.rows, named_grid.cols)

    seed = secrets.randbelow(10**9) if options.random and options.seed is None else options.seed
    world = _background(size, seed, options.density).under(rule, edges)
    is_bounded = not world.surface.is_open
    for source, pattern, own_at, turn in pieces:
        at = own_at or options.at
        with concerning(name_of(source)):
            if on_named_grid and at is None and is_bounded:
                placed = pattern.on_grid(world.surface, rule)
                world = world.with_pattern(placed, None) if options.random else placed
            else:
                loose = _TURNS[turn](pattern.loose()) if turn else pattern.loose()
                world = world.with_pattern(loose, at or (_LAB_POSITION if options.board else None))
    world = world._replace(generation=pieces[0].pattern.generation if len(pieces) == 1 else 0)
    is_own_grid = on_named_grid and not rule_grid
    has_chosen_edges = is_bounded and not options.random and not is_own_grid
    is_centred = all((piece.at or options.at or "").lower() in CENTER for piece in pieces)
    return Scene(world, [piece.source for piece in pieces], seed, has_chosen_edges, is_centred)


def _background(size: tuple[int, int] | None, seed: int | None, density: float | None) -> World:
    """What the patterns are placed on: the empty plane, an empty board or a random one."""
    if size is None:
        return World.of(joined([]), Box(0, 0, 0, 0))
    rows, cols = whole_number(size[0], "rows", 1), whole_number(size[1], "cols", 1)
    if seed is None:
        return blank_world(rows, cols)
    density = number_between(0.5 if density is None else density, "density", 0, 1)
    return random_world(rows, cols, density, whole_number(seed, "seed", 0))


def _piece(argument: str, format: str | None) -> _Piece:
    """The pattern that an argument names, with the position and the turn that follow it."""
    placed = re.fullmatch(r"(?s)(.+)@([^@:/\\]+)(?::(\w*))?", argument)
    if placed and not _is_meant_as_position(placed[2], placed[1]):
        placed = None
    if not placed and argument.rpartition(":")[2] in _TURNS and not is_file(argument):
        raise OptionError("a turn comes after a position, as in glider@3,3:rot90")
    if not placed or is_file(argument):
        return _Piece(argument, fetch(argument, ReadOptions(format)), None, None)
    source, at, turn = placed.groups()
    turn = None if turn is None else one_of(turn, "a turn", _TURNS)
    return _Piece(source, fetch(source, ReadOptions(format)), at, turn)


def _is_meant_as_position(at: str, source: str) -> bool:
    """Whether the text after an `@` is a position, right or wrong, and not part of a name."""
    if re.search(r"\.[A-Za-z]\w*$", at):
        return False
    return bool(re.match(r"[-+( ]*\d", at) or at.lower() in CENTER or file_of(source))


def _one_rule(pieces: list[_Piece], override: Rule | None) -> Rule:
    sources_by_rule = {}
    for piece in pieces:
        with concerning(name_of(piece.source)):
            sources_by_rule[piece.pattern.runnable_rule(override)] = name_of(piece.source)
    if len(sources_by_rule) > 1:
        each = ", ".join(f"{source} has {rule}" for rule, source in sources_by_rule.items())
        raise ConwayError(f"the patterns disagree about the rule ({each}); choose one with --rule")
    return override or next(iter(sources_by_rule), CONWAY)


def _one_grid(pieces: list[_Piece], options: SceneOptions) -> Surface | None:
    grids = set()
    for piece in pieces:
        with concerning(name_of(piece.source)):
            if grid := piece.pattern.grid:
                grids.add(grid)
                if options.edges is None:
                    grid.require_support()
    if len(grids) > 1 and not options.board and options.edges != "open":
        raise ConwayError("the patterns disagree about the grid; choose one with --board")
    return grids.pop() if len(grids) == 1 else None


def _size_and_edges(
    grid: Surface | None, options: SceneOptions
) -> tuple[tuple[int, int] | None, str]:
    if grid and options.edges is None:
        grid.require_support()
    size = None
    if options.board is not None:
        text = f"{options.board}x{options.board}" if options.board.isdigit() else options.board
        rows, cols = whole_numbers(text, 2, "--board", "N or ROWSxCOLS")
        size = rows, cols
    elif grid and grid.rows and grid.cols and (options.edges != "open" or options.random):
        size = grid.rows, grid.cols
    elif options.random:
        size = _LAB_BOARD
    edges = options.edges or (grid.edges if grid else "dead" if size else "open")
    if edges != "open" and size is None:
        raise OptionError(f"--edges {edges} needs a size; add --board N or --board ROWSxCOLS")
    return size, edges
