"""The command `check`."""

from collections.abc import Sequence
from contextlib import suppress

import click
import numpy as np

from conway._check import checking
from conway._check.board_files import FileRun, read_steps
from conway._check.verdict import SUFFIXES, Verdict
from conway._cli.common import is_input
from conway._cli.help import Command
from conway._errors import ConwayError, OptionError, concerning, note, notes_silenced
from conway._files.pattern import NotACellError
from conway._files.runs import SavedRun, in_order, load_run, numbered_files, run_in_files
from conway._files.source import name_of
from conway._public.files import load
from conway._rules.parsing import LIFE
from conway._script.flags import option, time_axis_flag

_WRONG = 3
"""The exit status for a wrong run. 1 and 2 mean that it could not be checked."""


@click.command(
    cls=Command,
    help="Find the first wrong cell in your own Life.\n\n"
    "RUN is a file that holds a whole run (FILE#NAME picks a variable), a folder of numbered "
    "boards, or one board file for each generation. If you give several runs, such as those of a "
    f"class, each gets one line. The exit status is {_WRONG} if a run is wrong.",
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
@time_axis_flag
def check(
    sources: Sequence[str],
    rule: str | None,
    edges: str | None,
    output: str | None,
    time_axis: int | None,
) -> None:
    checking.life_of(rule or LIFE, edges or "dead")  # A mistake here is not that of any one run.
    # On Windows, it is the program that must find the files of a wildcard.
    names = [n for s in sources for n in (("*" in s or "?" in s) and numbered_files(s)) or [s]]
    if output is not None and is_input(names, output):
        raise ConwayError(f"cannot write {output}: it is one of the boards to check")
    if len(names) > 1 and any(map(_holds_a_run, names)):
        if output is not None:
            raise OptionError("-o draws the mistake of one run, so give only one")
        raise click.exceptions.Exit(_check_class(names, rule, edges, time_axis))
    verdict, more = _check_one(names, rule, edges, time_axis)
    click.echo("\n".join([str(verdict), *more]))
    if output is not None:
        verdict.save(output)
    if not verdict:
        raise click.exceptions.Exit(_WRONG)


def _check_class(names: list[str], rule: str | None, edges: str | None, axis: int | None) -> int:
    """Print one line for each run, and give the exit status."""
    status = 0
    for name in names:
        try:
            with notes_silenced():
                verdict, _ = _check_one([name], rule, edges, axis)
        except ConwayError as error:
            answer, status = f"not checked: {str(error).removeprefix(f'{name}: ')}", status or 1
        else:
            cause = f", cause: {verdict.cause}" if verdict.cause else ""
            answer = "right" if verdict else f"wrong from generation {verdict.generation}{cause}"
            status = status if verdict else _WRONG
        click.echo(" ".join(f"{name}: {answer}".splitlines()))
    return status


def _holds_a_run(name: str) -> bool:
    with suppress(ConwayError), notes_silenced():
        return load_run(name) is not None
    return False


def _check_one(
    names: list[str], rule: str | None, edges: str | None, time_axis: int | None
) -> tuple[Verdict, list[str]]:
    """The verdict on one run, and what more there is to say about its files."""
    files = in_order(names) if len(names) > 1 else numbered_files(names[0])
    if not files:
        run, life = _saved_run(names[0]), checking.life_of(rule or LIFE, edges or "dead")
        with concerning(name_of(names[0])):
            return checking.check_run(run.steps, life, time_axis, run.time_axis), []
    if len(names) > 1 and files != names:
        note(f"the files are taken in the order of their numbers, {files[0]} to {files[-1]}")
    try:
        boards = read_steps(files, rule)
    except NotACellError:  # They may use -1 and 1, or 0 and 255.
        boards = FileRun(list(map(np.asarray, run_in_files(files).steps)), rule or LIFE)
    verdict = checking.check(boards.boards, rule=boards.rule, edges=edges or boards.edges)
    if not verdict.generation:
        return verdict, []
    before, wrong = files[verdict.generation - 1 : verdict.generation + 1]
    corner = "The cell (0,0) of this answer is the cell ({},{}) of the files.".format(
        *boards.corner
    )
    step = f"The wrong step is from the file {before} to the file {wrong}."
    return verdict, [step, corner] if any(boards.corner) else [step]


def _saved_run(source: str) -> SavedRun:
    if source.endswith((".py", ".ipynb", ".m")):
        raise ConwayError(
            f"{source} is a program, and not a run; in Python call conway.check(my_step), "
            "and in MATLAB save the generations in a .mat file"
        )
    run = load_run(source)
    if run is None:
        load(source)  # If it is not even a board, this says why.
        raise ConwayError(
            f"{source} holds one board, and not a run; give a file with a 3-D variable, "
            "or one file for each generation"
        )
    return run
