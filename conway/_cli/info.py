"""The command `info`."""

import json
from dataclasses import asdict
from typing import Any

import click

from conway._analysis.description import report
from conway._analysis.fate import DEFAULT_LIMIT, find_fate
from conway._analysis.identity import identity_of
from conway._arguments import generations
from conway._cli.common import started_board
from conway._cli.help import Command
from conway._script.flags import PATTERN_HELP, option, read_with, scene_options
from conway._script.shot import scene_of
from conway._world.run import Run


@click.command(
    cls=Command,
    help=f"Say what a pattern does.\n\n{PATTERN_HELP}",
    epilog="conway info fontanna\nconway info xq4_153 --json",
)
@option(
    "Answer",
    "--limit",
    default=str(DEFAULT_LIMIT),
    callback=read_with(generations),
    metavar="N",
    help=f"Say unknown after this many generations. [{DEFAULT_LIMIT:,}]",
)
@option("Answer", "--json", "as_json", is_flag=True, help="One JSON object, for programs.")
@scene_options
def info(limit: int, as_json: bool, start: int | None, **options: Any) -> None:
    board = started_board(scene_of(options), start)
    fate = find_fate(Run(board), board, limit)
    identity = identity_of(board, fate)
    if as_json:
        bounds = identity.bounds and identity.bounds._asdict()
        click.echo(json.dumps(asdict(identity) | {"bounds": bounds}))
    else:
        click.echo(report(identity, fate, fate.world.generation - board.generation))
