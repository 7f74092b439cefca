"""The command `check`."""

from typing import Any

import click
from numpy.typing import NDArray

from conway._check import checking
from conway._check.verdict import SUFFIXES
from conway._cli.help import Command
from conway._cli.inputs import is_input
from conway._errors import ConwayError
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
@option("Answer", "--rule", default=LIFE, metavar="R", help=f"The rule you mean. [{LIFE}]")
@option(
    "Answer",
    "--edges",
    type=click.Choice(checking.EDGES, case_sensitive=False),
    default="dead",
    metavar="KIND",
    help=f"The edges you mean: {' or '.join(checking.EDGES)}. [dead]",
)
@option("Output", "-o", "--output", metavar="FILE", help=f"A picture: {', '.join(SUFFIXES)}.")
def check(sources: tuple[str, ...], rule: str, edges: str, output: str | None) -> None:
    if output is not None and is_input(sources, output):
        raise ConwayError(f"cannot write {output}: it is one of the boards to check")
    verdict = checking.check(_read(sources), rule=rule, edges=edges)
    click.echo(str(verdict))
    if output is not None:
        verdict.save(output)
    if not verdict:
        raise click.exceptions.Exit(_WRONG)


def _read(sources: tuple[str, ...]) -> NDArray[Any] | list[NDArray[Any]]:
    if len(sources) > 1:
        return [load(source).to_array() for source in sources]
    run = load_run(sources[0], board_first=False)
    if run is None:
        load(sources[0])  # If it is not even a board, this says why.
        raise ConwayError(
            f"{sources[0]} holds one board, and not a run; give a file with a 3-D variable, "
            "or one file for each generation"
        )
    return list(run)  # As an array, it could get advice that is meant for Python.
