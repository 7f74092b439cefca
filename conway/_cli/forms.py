"""The command `list`."""

import click

from conway._analysis.description import describe
from conway._analysis.fate import DEFAULT_LIMIT, find_fate
from conway._cli.help import Command
from conway._errors import ConwayError
from conway._files.built_in_forms import OTHER_NAMES, forms
from conway._public.board import world_of
from conway._public.files import load
from conway._world.run import Run

_LONG_LIFE = 100


@click.command("list", cls=Command, epilog="conway list")
def list_forms() -> None:
    """Show the built-in forms."""
    for name, path in forms().items():
        try:
            board = world_of(load(path))
        except ConwayError as error:  # Students edit these files.
            click.echo(f"{name:<15} {error}")
            continue
        fate = find_fate(Run(board), board, DEFAULT_LIMIT)
        does = describe(fate)
        if fate.age and fate.age > _LONG_LIFE:
            verb = "" if fate.kind in ("dies", "settles") else "becomes: "
            does = f"methuselah: after {fate.age} generations it {verb}{does}"
        also = f" (also {', '.join(OTHER_NAMES[name])})" if name in OTHER_NAMES else ""
        size = f"{board.extent.rows} x {board.extent.cols}"
        click.echo(f"{name:<15} {size:<8} {does}{also}")
