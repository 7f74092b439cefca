from typing import Any

import click

from conway._cli.help import Command
from conway._cli.inputs import note_seed
from conway._errors import notes_silenced
from conway._public.playable import Playable
from conway._script.flags import PATTERN_HELP, shot_flags
from conway._script.shot import requested


@click.command(
    cls=Command,
    help="Play a pattern in a window.\n\n"
    f"Space pauses, the right arrow steps, and q quits.\n\n{PATTERN_HELP}",
    epilog="conway show glider --camera follow --theme trails",
)
@shot_flags
def show(**flags: Any) -> None:
    recipe, scenes = requested(flags)
    with notes_silenced(bool(flags["quiet"])):
        for scene in scenes:
            note_seed(scene)
    Playable(recipe).show()
