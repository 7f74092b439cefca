"""Building the starting board from patterns, their places, and the options that override them."""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from conway._checks import one_of, whole_numbers
from conway._errors import ConwayError, OptionError, concerning
from conway._files.loading import fetch, is_file
from conway._files.pattern import Pattern
from conway._files.source import name_of
from conway._public.board import Board, board_of, state_of
from conway._rules.parsing import LIFE, Rule, parse_rule
from conway._world.surface import Topology, split_rule

_TURNS: dict[str, Callable[[Board], Board]] = {
    "rot90": lambda board: board.rotate(1),
    "rot180": lambda board: board.rotate(2),
    "rot270": lambda board: board.rotate(3),
    "fliplr": lambda board: board.flip(1),
    "flipud": lambda board: board.flip(0),
}
_LAB_POSITION = 3, 3
_LAB_BOARD = 50, 50


class SceneOptions(NamedTuple):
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
    board: Board
    sources: list[str]
    seed: int | None
    has_chosen_edges: bool
    """Whether patterns were put within edges that are not their file's own."""


class _Piece(NamedTuple):
    source: str
    pattern: Pattern
    at: str | None
    turn: str | None


def build_scene(options: SceneOptions) -> Scene:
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
    on_named_grid = named_grid is not None and size == named_grid[:2]

    seed = secrets.randbelow(10**9) if options.random and options.seed is None else options.seed
    board = _background(size, seed, options.density).replace(rule=str(rule), edges=edges)
    for source, pattern, own_at, turn in pieces:
        at = own_at or options.at
        with concerning(name_of(source)):
            if named_grid and on_named_grid and at is None and edges != "open":
                guest = pattern.on_grid(named_grid._replace(edges=edges), rule)
                board = board.place(guest) if options.random else guest
            else:
                guest = _TURNS[turn](pattern.loose()) if turn else pattern.loose()
                board = board.place(guest, at=at or (_LAB_POSITION if options.board else None))
    generation = pieces[0].pattern.generation if len(pieces) == 1 else 0
    board = board_of(state_of(board)._replace(generation=generation))
    is_own_grid = on_named_grid and not rule_grid
    has_chosen_edges = edges != "open" and not options.random and not is_own_grid
    return Scene(board, [piece.source for piece in pieces], seed, has_chosen_edges)


def _background(size: tuple[int, int] | None, seed: int | None, density: float | None) -> Board:
    if size is None:
        return Board([[]], edges="open")
    if seed is None:
        return Board.empty(*size)
    return Board.random(*size, density=0.5 if density is None else density, seed=seed)


def _piece(argument: str, format: str | None) -> _Piece:
    placed = re.fullmatch(r"(?s)(.+)@([^@:/\\]+)(?::(\w*))?", argument)
    if not placed and argument.rpartition(":")[2] in _TURNS and not is_file(argument):
        raise OptionError("a turn comes after a position, as in glider@3,3:rot90")
    if not placed or is_file(argument):
        return _Piece(argument, fetch(argument, format), None, None)
    source, at, turn = placed.groups()
    turn = None if turn is None else one_of(turn, "a turn", _TURNS)
    return _Piece(source, fetch(source, format), at, turn)


def _one_rule(pieces: list[_Piece], override: Rule | None) -> Rule:
    sources_by_rule = {}
    for piece in pieces:
        with concerning(name_of(piece.source)):
            sources_by_rule[piece.pattern.runnable_rule(override)] = name_of(piece.source)
    if len(sources_by_rule) > 1:
        each = ", ".join(f"{source} has {rule}" for rule, source in sources_by_rule.items())
        raise ConwayError(f"the patterns disagree about the rule ({each}); choose one with --rule")
    return override or next(iter(sources_by_rule), parse_rule(LIFE))


def _one_grid(pieces: list[_Piece], options: SceneOptions) -> Topology | None:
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
    grid: Topology | None, options: SceneOptions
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
