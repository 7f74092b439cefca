"""The command `movie`."""

from contextlib import suppress
from typing import Any

import click

from conway._analysis.edge_effect import first_edge_effect
from conway._cli.common import output_flags, outputs_of, protect_inputs, summary
from conway._cli.help import Command
from conway._errors import ConwayError, note
from conway._public.playable import Playable, plan_of, write_film
from conway._request.recipe import MovieRecipe
from conway._scene.building import Scene
from conway._script.flags import PATTERN_HELP, shot_flags
from conway._script.shot import requested


@click.command(
    cls=Command,
    help=f"Write a film of a pattern.\n\n{PATTERN_HELP}",
    epilog="conway movie gliderGun --board 50 --at 3,3 --fps 12 -n 200 -o gun.avi -o gun.mp4\n"
    "conway movie --random --seed 7 --until-stable --theme age -o soup.mp4\n"
    "conway movie fontanna --loop -o fontanna.gif",
)
@output_flags()
@shot_flags
def movie(
    outputs: tuple[str, ...],
    **flags: Any,
) -> None:
    recipe, scenes = requested(flags)
    film = Playable(recipe)
    for scene in scenes:
        protect_inputs(scene, outputs)
    results = write_film(film, outputs_of(outputs, flags))
    if flags["quiet"]:
        return
    if isinstance(recipe, MovieRecipe) and scenes[0].has_chosen_edges:
        # The film is written, and a note must not fail it.
        with suppress(ConwayError, MemoryError):
            _note_edge_effect(scenes[0], plan_of(film).shots[-1].timeline.end)
    for written in results:
        click.echo(summary(written, scenes[0].seed if scenes else None))


def _note_edge_effect(scene: Scene, last_generation: int) -> None:
    generation = first_edge_effect(scene.world, last_generation)
    if generation:
        edge = "wrapped" if scene.world.surface.wraps else scene.world.surface.edges
        room = "a larger --board" if scene.is_centred else "--at center"
        note(
            f"the {edge} edge first changes the run at generation {generation}; "
            f"--edges open removes the edge, and {room} gives the pattern more room"
        )
