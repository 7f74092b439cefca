from typing import Any

import click

from conway._cli.film_flags import film_flags, given
from conway._cli.help import Command
from conway._cli.inputs import note_seed, take_scene
from conway._cli.options import PATTERN_HELP, scene_options
from conway._errors import notes_silenced
from conway._public.board import board_of
from conway._public.movie import Movie


@click.command(
    cls=Command,
    help="Play a pattern in a window.\n\n"
    f"Space pauses, the right arrow steps, and q quits.\n\n{PATTERN_HELP}",
    epilog="conway show glider --camera follow --theme trails",
)
@scene_options
@film_flags()
def show(**options: Any) -> None:
    with notes_silenced(bool(options["quiet"])):
        scene = take_scene(options)
        note_seed(scene)
    Movie(board_of(scene.world), **given(options)).show()
