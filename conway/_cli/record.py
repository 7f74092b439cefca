"""The command `record`."""

from pathlib import Path
from typing import Any

import click

from conway._arguments import whole_number
from conway._cli.common import output_flags, outputs_of, summary
from conway._cli.help import Command
from conway._cli.start import USERS_ENVIRONMENT
from conway._errors import ConwayError, OptionError, notes_silenced
from conway._files.source import is_same_file
from conway._request.options import Options, checked
from conway._script.flags import film_flags, option, read_with, typed_options

_HELPS = {"iterations": "End the film and the script at this frame. [10,000 at most]"}


@click.command(
    cls=Command,
    help="Run a script as it is, and film what it shows.\n\nSCRIPT is Python that uses matplotlib "
    "or pygame or prints its boards, or a MATLAB file, which runs in GNU Octave. Its own arguments "
    "come after --. It runs with your rights, so record only a script that you trust. Without -o "
    "the film is SCRIPT.mp4, unless the script saves one itself. The options for the look are for "
    "printed boards.",
    epilog="conway record scripts/ising.py -o ising.mp4 --fps 20 -n 30 -- 100",
)
@click.argument("script")
@click.argument("arguments", nargs=-1, metavar="[-- ARGUMENTS]")
@output_flags(required=False)
@option(
    "Output",
    "--figure",
    callback=read_with(whole_number),
    metavar="N",
    help="The figure to film. [the one shown most]",
)
@film_flags("loop", "until_stable", "parts", helps=_HELPS)
def record(
    script: str,
    arguments: tuple[str, ...],
    outputs: tuple[str, ...],
    figure: int | None,
    **flags: Any,
) -> None:
    from conway._record.pictures import Wish
    from conway._record.recording import Script, record_script

    path, given = Path(script), checked(typed_options(flags))
    if not path.is_file():
        raise ConwayError(f"{script}: there is no such file")
    if path.suffix.lower() not in (".py", ".pyw", ".m"):
        raise OptionError(
            f"{script}: record runs a .py or a .m file; for a pattern or a run, use `conway movie`"
        )
    names = outputs or (f"{path.stem}.mp4",)
    if any(is_same_file(name, script) for name in names):
        raise ConwayError(f"cannot write {script}: it is the script")
    wish = Wish(outputs_of(names, flags), given, figure)
    wish.outputs.require_writable(Options(**given).fps)
    with notes_silenced(bool(flags["quiet"])):
        results = record_script(
            Script(path, arguments, USERS_ENVIRONMENT), wish, is_film_asked_for=bool(outputs)
        )
    for written in () if flags["quiet"] else results:
        click.echo(summary(written, None))
