"""The command `check`."""

import glob
import re
from collections.abc import Sequence
from typing import Any

import click
from numpy.typing import NDArray

from conway._check import checking
from conway._check.board_files import Steps, read_steps
from conway._check.verdict import SUFFIXES
from conway._cli.common import is_input
from conway._cli.help import Command
from conway._errors import ConwayError, note
from conway._files.loading import is_file
from conway._files.runs import load_run
from conway._public.files import load
from conway._rules.parsing import LIFE
from conway._script.flags import option

_WRONG = 3
"""The exit status for a wrong run. 1 and 2 mean that it could not be checked."""


@click.command(
    cls=Command,
    help="Find the first wrong cell in your own Life.\n\n"
    "RUN is a .mat file with a 3-D variable, rows x columns x time (FILE#NAME picks one); or a "
    "3-D .npy file, time first; or one board file for each generation, in order. "
    f"The exit status is {_WRONG} if the run is wrong.",
    epilog="conway check life.mat\nconway check life.mat --rule 23/3 -o wrong.png",
)
@click.argument("sources", nargs=-1, required=True, metavar="RUN...")
@option("Answer", "--rule", metavar="R", help=f"The rule you mean. [the files', else {LIFE}]")
@option(
    "Answer",
    "--edges",
    type=click.Choice(checking.EDGES, case_sensitive=False),
    metavar="KIND",
    help=f"The edges you mean: {' or '.join(checking.EDGES)}. [the files', else dead]",
)
@option("Output", "-o", "--output", metavar="FILE", help=f"A picture: {', '.join(SUFFIXES)}.")
def check(sources: Sequence[str], rule: str | None, edges: str | None, output: str | None) -> None:
    sources = _in_order([file for source in sources for file in _matching(source)])
    if output is not None and is_input(sources, output):
        raise ConwayError(f"cannot write {output}: it is one of the boards to check")
    run = read_steps(sources, rule) if len(sources) > 1 else Steps(_read(sources[0]), rule or LIFE)
    verdict = checking.check(run.boards, rule=run.rule, edges=edges or run.edges)
    click.echo(str(verdict))
    if not verdict and any(run.corner):
        click.echo("Its cell (0,0) is the cell ({},{}) of the files.".format(*run.corner))
    if verdict.generation and len(sources) > 1:
        before, wrong = sources[verdict.generation - 1 : verdict.generation + 1]
        click.echo(f"The wrong step is from the file {before} to the file {wrong}.")
    if output is not None:
        verdict.save(output)
    if not verdict:
        raise click.exceptions.Exit(_WRONG)


def _matching(source: str) -> list[str]:
    """The files that a name such as `step*.csv` stands for. Windows leaves that to the program."""
    is_wild = "*" in source and not is_file(source)
    return (is_wild and sorted(glob.glob(source))) or [source]  # noqa: PTH207


def _in_order(sources: list[str]) -> list[str]:
    """Names that differ only in their numbers are sorted. A shell puts step10 before step2."""
    if len({re.sub(r"\d+", "0", name) for name in sources}) > 1 or len({*sources}) < len(sources):
        return sources
    ordered = sorted(sources, key=lambda name: [*map(int, re.findall(r"\d{1,18}", name))])
    if ordered != sources:
        note(f"the files are taken in the order of their numbers, {ordered[0]} to {ordered[-1]}")
    return ordered


def _read(source: str) -> list[NDArray[Any]]:
    if source.endswith((".py", ".ipynb", ".m")):
        raise ConwayError(
            f"{source} is a program, and not a run; in Python call conway.check(my_step), "
            "and in MATLAB save the generations in a .mat file"
        )
    run = load_run(source, board_first=False)
    if run is None:
        load(source)  # If it is not even a board, this says why.
        raise ConwayError(
            f"{source} holds one board, and not a run; give a file with a 3-D variable, "
            "or one file for each generation"
        )
    return list(run)  # As an array, it could get advice that is meant for Python.
