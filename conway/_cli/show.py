from typing import Any

import click

from conway._cli.help import Command
from conway._cli.inputs import note_seed
from conway._cli.options import PATTERN_HELP
from conway._cli.shots import requested, shot_flags
from conway._errors import notes_silenced


@click.command(
    cls=Command,
    help="Play a pattern in a window.\n\n"
    f"Space pauses, the right arrow steps, and q quits.\n\n{PATTERN_HELP}",
    epilog="conway show glider --camera follow --theme trails",
)
@shot_flags
def show(**flags: Any) -> None:
    film, scenes = requested(flags)
    with notes_silenced(bool(flags["quiet"])):
        for scene in scenes:
            note_seed(scene)
    film.show()
