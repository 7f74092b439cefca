"""The command `film`."""

from typing import Any

import click

from conway._arguments import number_between
from conway._cli.common import note_seed, output_flags, outputs_of, protect_inputs, summary
from conway._cli.help import Command
from conway._errors import ConwayError, OptionError, notes_silenced
from conway._files.source import is_same_file
from conway._public.playable import Playable, write_film
from conway._request.options import checked
from conway._request.recipe import film_recipe
from conway._script.flags import film_flags, option, typed_options
from conway._script.reading import read_script


@click.command(
    cls=Command,
    help="Write a film of many shots.\n\nSCRIPT has one shot to a line, in the words of `conway "
    "movie`. A line with no pattern and no title goes on from the one before. The options here are "
    "defaults for every line. -o FILE.png is a storyboard.",
    epilog="conway film talk.txt --resolution 720p --theme dark --fade 0.5 -o talk.mp4",
)
@click.argument("script")
@output_flags(required=False)
@option("Output", "--show", is_flag=True, help="Play it in a window, in place of -o.")
@option("Output", "--fade", default="0", metavar="SECONDS", help="Dissolve from shot to shot. [0]")
@film_flags("title", "heading", "labels", "parts")
def film(
    script: str,
    outputs: tuple[str, ...],
    show: bool,
    fade: str,
    **flags: Any,
) -> None:
    if bool(outputs) == show:
        raise OptionError("give -o FILE to write the film, or --show to play it")
    with notes_silenced(bool(flags["quiet"])):
        parts, scenes = read_script(script)
        for scene in scenes:
            note_seed(scene)
    seconds = number_between(fade, "fade", 0, 3600)
    whole = Playable(film_recipe(tuple(parts), checked(typed_options(flags)), seconds))
    if show:
        whole.show()
        return
    for scene in scenes:
        protect_inputs(scene, outputs)
    for output in outputs:
        if is_same_file(output, script):
            raise ConwayError(f"cannot write {output}: it is the script")
    for written in write_film(whole, outputs_of(outputs, flags)):
        if not flags["quiet"]:
            click.echo(summary(written, None))
