"""Building the starting board from patterns, their places, and the options that override them."""

from collections.abc import Sequence
from random import randrange
from typing import NamedTuple

from conway._arguments import as_number, number_between, whole_number, whole_numbers
from conway._errors import ConwayError, OptionError, concerning, note
from conway._files.loading import require_image
from conway._files.pattern import Pattern
from conway._files.reading import ReadOptions
from conway._files.remarks import NO_REMARKS, Remarks
from conway._files.source import name_of
from conway._rules.life_like import CONWAY
from conway._rules.nine_cells import is_wolfram
from conway._rules.parsing import users_rule
from conway._rules.rule import Rule
from conway._scene.patterns import Piece, lettered_piece, named_piece
from conway._world.box import Box, contains
from conway._world.dense import random_world
from conway._world.golly_grids import split_rule
from conway._world.positions import concatenated
from conway._world.sets import from_positions
from conway._world.surface import Surface
from conway._world.world import CENTER, World, blank_world

_LAB_POSITION = 3, 3
_LAB_BOARD = 50, 50


class SceneOptions(NamedTuple):
    """The flags that describe a starting board, as they were typed."""

    patterns: Sequence[str]
    board: str | None
    edges: str | None
    at: str | None
    random: bool
    density: float | str | None
    seed: int | None
    rule: str | None
    format: str | None
    text: str | None = None
    invert: bool = False


class Scene(NamedTuple):
    """The starting board, and what commands need to know of how it was made."""

    world: World
    sources: list[str]
    seed: int | None
    has_chosen_edges: bool
    """Whether patterns were put within edges that are not their file's own."""
    is_centred: bool
    remarks: Remarks = NO_REMARKS
    """The name and comments of a lone pattern."""


def build_scene(options: SceneOptions) -> Scene:
    """Load the patterns, settle the rule and the surface, and put each pattern in its place."""
    if not options.patterns and not options.random and options.text is None:
        raise OptionError("name a pattern, such as gliderGun or a file, or give --random or --text")
    if not options.random and (options.seed, options.density) != (None, None):
        raise OptionError("--seed and --density go with --random")
    rule_text, rule_grid = split_rule(options.rule) if options.rule is not None else (None, None)
    override = None if rule_text is None else users_rule(rule_text)
    pieces = _pieces(options)
    rule = _one_rule(pieces, override)
    named_grid = rule_grid or _one_grid(pieces, options)
    size, surface = _size_and_surface(named_grid, options)
    on_named_grid = named_grid is not None and _sides(surface) == _sides(named_grid)
    if rule_grid and options.board and size != _sides(rule_grid):
        note(f"--board {options.board} takes the place of the size in --rule")

    seed = randrange(10**9) if options.random and options.seed is None else options.seed
    world = _background(size, seed, options.density, rule).on(surface, rule)
    is_bounded = not world.surface.is_open
    for source, pattern, own_at in pieces:
        at = own_at or options.at
        with concerning(name_of(source)):
            if on_named_grid and at is None and is_bounded:
                placed = pattern.as_in_golly(world.surface, rule)
                world = world.with_pattern(placed, None) if options.random else placed
            else:
                usual = (
                    _usual_position(pattern, Box(0, 0, *size)) if size and options.board else None
                )
                world = world.with_pattern(pattern.loose(), at or usual)
    world = world._replace(generation=pieces[0].pattern.generation if len(pieces) == 1 else 0)
    is_own_grid = on_named_grid and not rule_grid
    has_chosen_edges = is_bounded and not options.random and not is_own_grid
    is_centred = all((piece.at or options.at or "").lower() in CENTER for piece in pieces)
    sources = [piece.source for piece in pieces]
    remarks = pieces[0].pattern.remarks if len(pieces) == 1 else NO_REMARKS
    if world.surface.rows == 1 and is_wolfram(rule):
        note(
            f"{rule} draws each new row below the last, and this board has only one row; "
            "add --edges open to give it room"
        )
    return Scene(world, sources, seed, has_chosen_edges, is_centred, remarks)


def _sides(surface: Surface) -> tuple[int, int]:
    return surface.rows, surface.cols


def _background(
    size: tuple[int, int] | None, seed: int | None, density: object, rule: Rule
) -> World:
    """What the patterns are placed on: the empty plane, an empty board or a random one."""
    if size is None:
        return World(from_positions(concatenated([])), Box(0, 0, 0, 0))
    rows, cols = size
    if seed is None:
        return blank_world(rows, cols)
    share = number_between(0.5 if density is None else density, "density", 0, 1)
    return random_world(rows, cols, share, whole_number(seed, "seed", 0), rule)


def _pieces(options: SceneOptions) -> list[Piece]:
    reading = ReadOptions(options.format, invert=options.invert, room=_board_size(options))
    pieces = [named_piece(argument, reading, options.at) for argument in options.patterns]
    if options.invert:
        require_image(piece.pattern for piece in pieces)
    if options.text is not None:
        pieces.append(lettered_piece(options.text))
    if len(pieces) > 1 and sum(piece.at is None for piece in pieces) > (options.at is not None):
        raise OptionError(
            "each of several patterns needs a position, as in glider@3,3 block@20,20"
            + ("; --at gives that of the text" if options.text is not None else "")
        )
    return pieces


def _usual_position(pattern: Pattern, board: Box) -> tuple[int, int]:
    """Where a pattern goes on a `--board`: as in the lab, unless it is a whole board itself."""
    *_, rows, cols = pattern.extent
    is_whole_board = (rows, cols) == (board.rows, board.cols)
    if is_whole_board or (
        pattern.is_image and not contains(board, Box(*_LAB_POSITION, rows, cols))
    ):
        return (board.rows - rows) // 2, (board.cols - cols) // 2
    return _LAB_POSITION


def _one_rule(pieces: list[Piece], override: Rule | None) -> Rule:
    sources_by_rule = {}
    for piece in pieces:
        with concerning(name_of(piece.source)):
            sources_by_rule[piece.pattern.runnable_rule(override)] = name_of(piece.source)
    if len(sources_by_rule) > 1:
        each = ", ".join(f"{source} has {rule}" for rule, source in sources_by_rule.items())
        raise ConwayError(f"the patterns disagree about the rule ({each}); choose one with --rule")
    return override or next(iter(sources_by_rule), CONWAY)


def _one_grid(pieces: list[Piece], options: SceneOptions) -> Surface | None:
    grids = set()
    for piece in pieces:
        with concerning(name_of(piece.source)):
            if grid := piece.pattern.grid:
                grids.add(grid)
    if len(grids) > 1 and not options.board and options.edges != "open":
        raise ConwayError("the patterns disagree about the grid; choose one with --board")
    return grids.pop() if len(grids) == 1 else None


def _size_and_surface(
    grid: Surface | None, options: SceneOptions
) -> tuple[tuple[int, int] | None, Surface]:
    """The size of what the patterns are placed on, if it has one, and the surface."""
    size = _board_size(options)
    if not size and grid and grid.box and (options.edges != "open" or options.random):
        size = grid.rows, grid.cols
    elif not size and options.random:
        size = (grid and grid.rows) or _LAB_BOARD[0], (grid and grid.cols) or _LAB_BOARD[1]
    edges = options.edges or (grid.edges if grid else "dead" if size else "open")
    if grid and edges == grid.edges and _board_size(options) in (None, _sides(grid)):
        return size, grid
    if edges != "open" and size is None:
        raise OptionError(f"--edges {edges} needs a size; add --board N or --board ROWSxCOLS")
    return size, Surface.sized(edges, *size or (0, 0))


def _board_size(options: SceneOptions) -> tuple[int, int] | None:
    if options.board is None:
        return None
    text = (
        f"{options.board}x{options.board}"
        if as_number(options.board) is not None
        else options.board
    )
    rows, cols = whole_numbers(text, 2, "--board", "N or ROWSxCOLS")
    return whole_number(rows, "rows", 1), whole_number(cols, "cols", 1)
