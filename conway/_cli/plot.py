"""The command `plot`."""

from functools import partial
from typing import Any

import click

from conway._arguments import generations
from conway._cli.common import protect_inputs, started_board
from conway._cli.help import Command
from conway._plan.timeline import DEFAULT_ITERATIONS
from conway._public.plot import SUFFIXES, save_plot
from conway._script.flags import PATTERN_HELP, option, read_with, scene_options
from conway._script.shot import scene_of


@click.command(
    cls=Command,
    help=f"Plot population against generation.\n\n{PATTERN_HELP}",
    epilog="conway plot rPentomino -n 1300 -o population.png",
)
@option("Output", "-o", "--output", required=True, metavar="FILE", help=", ".join(SUFFIXES))
@option(
    "Output",
    "-n",
    "--iterations",
    callback=read_with(partial(generations, least=1)),
    default=str(DEFAULT_ITERATIONS),
    metavar="N",
    help=f"Generations to plot. [{DEFAULT_ITERATIONS}]",
)
@scene_options
def plot(output: str, iterations: int, start: int | None, **options: Any) -> None:
    scene = scene_of(options)
    protect_inputs(scene, [output])
    save_plot(started_board(scene, start), iterations, output)
