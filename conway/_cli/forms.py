"""The command `list`."""

import click

from conway._analysis.description import describe
from conway._cli.help import Command
from conway._errors import ConwayError
from conway._files.forms import OTHER_NAMES, forms
from conway._public.files import load
from conway._public.identify import identify

_LIMIT = 200
"""Enough for all but the long-lived forms, which would keep the list waiting for seconds."""


@click.command("list", cls=Command, epilog="conway list")
def list_forms() -> None:
    """Show the built-in forms."""
    for name, path in forms().items():
        try:
            board = load(path)
        except ConwayError as error:  # Students edit these files.
            click.echo(f"{name:<15} {error}")
            continue
        identity = identify(board, limit=_LIMIT)
        does = describe(identity)
        if identity.kind == "unknown":
            does = f"still changing after {_LIMIT} generations"
        also = f" (also {', '.join(OTHER_NAMES[name])})" if name in OTHER_NAMES else ""
        size = f"{board.extent.rows} x {board.extent.cols}"
        click.echo(f"{name:<15} {size:<8} {does}{also}")
