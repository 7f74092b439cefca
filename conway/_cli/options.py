"""The options that several commands share. The library checks their values."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from conway._cli.help import Option
from conway._files.reading import FORMATS
from conway._picture.themes import THEMES
from conway._world.surface import EDGES

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

PATTERN_HELP = (
    "A PATTERN is a file, a built-in form (see `conway list`), an apgcode, or - for standard "
    "input. Add @ROW,COL to place it, and then :rot90, :rot180, :rot270, :fliplr or :flipud to "
    "turn it. Rows and columns count from 0."
)


def option(group: str, *names: str, **settings: Any) -> Decorator[Any]:
    return click.option(*names, cls=Option, group=group, **settings)


def _together(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


_scene, _pace, _camera, _look = (
    partial(option, group) for group in ("Scene", "Pace", "Camera", "Look")
)

start_option = _scene(
    "--start", type=click.IntRange(0), default=0, metavar="GEN", help="Run this long first."
)
format_option = _scene(
    "--format", metavar="F", help=f"Read as {', '.join(FORMATS)}. [told from the content]"
)

scene_options = _together(
    click.argument("patterns", nargs=-1, metavar="[PATTERN[@ROW,COL[:TURN]]]..."),
    _scene("--board", metavar="N|ROWSxCOLS", help="Size. [the file's grid, else the plane]"),
    _scene(
        "--edges",
        type=click.Choice(EDGES, case_sensitive=False),
        help="[the file's; else dead with a board, open without]",
    ),
    _scene("--at", metavar="ROW,COL|center", help="For a pattern without @. [3,3 on a --board]"),
    _scene("--random", is_flag=True, help="Fill the board, by default 50 x 50, at random."),
    _scene("--density", type=float, metavar="P", help="Share of live cells. [0.5]"),
    _scene("--seed", type=int, metavar="N", help="Repeat a random board. [a fresh one, printed]"),
    _scene("--rule", metavar="R", help="As B36/S23, 23/36 or HighLife. [the file's, else B3/S23]"),
    start_option,
    format_option,
)

film_options = _together(
    _pace("-n", "--iterations", type=int, metavar="N", help="Boards to show. [200]"),
    _pace("--fps", default="12", metavar="F", help="As 12, 29.97 or 30000/1001. [12]"),
    _pace("--step", default=1, metavar="K", help="Generations between boards. [1]"),
    _pace("--smooth", default=1, metavar="N", help="Frames per board, fading to the next. [1]"),
    _pace("--hold", default=0.0, metavar="SECONDS", help="Stay on the first and the last frame."),
    _pace("--until-stable", is_flag=True, help="Stop once settled, or after -n or 10,000 boards."),
    _pace("--loop", is_flag=True, help="Exactly one seamless cycle."),
    _camera("--camera", default="fit", metavar="VIEW", help="fit, follow or TOP,LEFT,ROWS,COLS."),
    _camera("--resolution", metavar="SIZE", help="720p, 1080p, 4k or WxH. [within 1280x720]"),
    _camera("--cell", type=int, metavar="PX", help="A cell's side. [the largest that fits]"),
    _look("--theme", default="matlab", metavar="NAME", help=f"{', '.join(THEMES)}. [matlab]"),
    _look("--alive", metavar="COLOUR", help="Any matplotlib colour, for live cells."),
    _look("--dead", metavar="COLOUR", help="The same, for dead cells."),
    _look("--grid/--no-grid", default=None, help="Lines between cells. [the theme's]"),
    _look("--caption", metavar="TEXT", help="May hold {generation}, {population} and {rule}."),
    _look("--counts", is_flag=True, help="Write each cell's number of neighbours on it."),
    _look("--graph", is_flag=True, help="A population curve that grows with the film."),
    option("Other", "-q", "--quiet", is_flag=True, help="Print nothing but errors."),
)
