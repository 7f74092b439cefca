"""The flags of a scene and of a shot. They only collect words; the library checks the values."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import click

from conway._arguments import generations, whole_number
from conway._files.reading import FORMATS
from conway._request.options import DECLARED, DEFAULTS
from conway._world.surface import EDGES

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

PATTERN_HELP = (
    "A PATTERN is a file (FILE#NAME picks a variable or a sheet), a built-in form (see `conway "
    "list`), an apgcode, RLE in single quotes such as 'bo$2bo$3o!', or - for standard input. Add "
    "@ROW,COL to place it, and :rot90, :rot180, :rot270, :fliplr or :flipud to turn it. Rows and "
    "columns count from 0."
)


class Option(click.Option):
    """An option that knows its heading in `--help`."""

    def __init__(self, *args: Any, group: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


def option(group: str, *names: str, **settings: Any) -> Decorator[Any]:
    """An option that `--help` lists under the heading `group`."""
    return click.option(*names, cls=Option, group=group, **settings)


def together(*decorators: Decorator[Any]) -> Decorator[Any]:
    """One decorator that adds all of these options, in this order."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def read_with(check: Callable[[Any, str], object]) -> Callable[[Any, Any, Any], object]:
    """A callback for click, which reads a flag's value with one of our own checks."""
    return lambda _, flag, value: None if value is None else check(value, flag.name)


_scene = partial(option, "Scene")

scene_flags = together(
    _scene("--board", metavar="N|ROWSxCOLS", help="Size. [the file's grid, else the plane]"),
    _scene(
        "--edges",
        type=click.Choice(EDGES, case_sensitive=False),
        metavar="KIND",
        help=f"{', '.join(EDGES)}. [the file's; else dead with a board, open without]",
    ),
    _scene("--at", metavar="ROW,COL|center", help="For a pattern without @. [3,3 on a --board]"),
    _scene("--random", is_flag=True, help="Fill the board, by default 50 x 50, at random."),
    _scene("--density", metavar="P", help="Share of live cells. [0.5]"),
    _scene(
        "--seed",
        callback=read_with(whole_number),
        metavar="N",
        help="Repeat a random board. [a fresh one, printed]",
    ),
    _scene(
        "--rule",
        metavar="R",
        multiple=True,
        help="As B36/S23, HighLife or a .rule file. [the file's, else B3/S23]",
    ),
    _scene("--start", callback=read_with(generations), metavar="GEN", help="Run this long first."),
    _scene("--text", metavar="WORDS", help="A pattern of letters, drawn in live cells."),
    _scene("--format", metavar="F", help=f"Read as {', '.join(FORMATS)}. [told from the content]"),
    _scene("--invert", is_flag=True, help="In an image, light is alive. [dark is]"),
)

scene_options = together(
    click.argument("patterns", nargs=-1, metavar="[PATTERN[@ROW,COL][:TURN]]..."), scene_flags
)


def film_flags(*left_out: str, helps: Mapping[str, str] | None = None) -> Decorator[Any]:
    """A flag for each option but those. `start` comes with the scene's flags."""
    names = (name for name in DECLARED if name not in ("start", "times", *left_out))
    return together(*(_film_flag(name, (helps or {}).get(name)) for name in names))


def typed_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the film's flags that the user typed."""
    return {name: flags[name] for name in DECLARED if flags.get(name) not in (None, ())}


def flag_of(name: str) -> str:
    """How an option, of a film or of a scene, is spelled on the command line."""
    declared = DECLARED.get(name)
    return declared.flag if declared and declared.flag else f"--{name.replace('_', '-')}"


def _film_flag(name: str, own_help: str | None) -> Decorator[Any]:
    group, _, metavar, help, short, repeated = DECLARED[name]
    flag = flag_of(name)
    if metavar is None and DEFAULTS[name] is None:  # A switch that the theme sets either way.
        flag += f"/--no-{name}"
    settings = {"metavar": metavar, "multiple": bool(repeated)} if metavar else {"is_flag": True}
    return option(
        group, *filter(None, [short, flag]), name, default=None, help=own_help or help, **settings
    )


time_axis_flag = _scene(
    "--time-axis",
    callback=read_with(whole_number),
    metavar="0|-1",
    help="Whether time is the first or the last axis of a saved run. [-1 in a .mat file, else 0]",
)

shot_flags = together(
    scene_options,
    time_axis_flag,
    film_flags(),
    option(
        "Directing",
        "--lineup",
        is_flag=True,
        help="Each pattern, or each --rule, in a panel of its own.",
    ),
)
