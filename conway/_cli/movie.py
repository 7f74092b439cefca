from contextlib import suppress
from typing import Any

import click

from conway._analysis.edge_effect import first_edge_effect
from conway._cli.film_flags import film_flags, given
from conway._cli.help import Command
from conway._cli.inputs import protect_inputs, take_scene
from conway._cli.options import PATTERN_HELP, option, scene_options
from conway._cli.scene import Scene
from conway._errors import ConwayError, note, notes_silenced
from conway._output.sinks import Written
from conway._public.board import board_of
from conway._public.movie import Movie, last_generation, write_movie


@click.command(
    cls=Command,
    help=f"Write a film of a pattern.\n\n{PATTERN_HELP}",
    epilog="conway movie gliderGun --board 50 --at 3,3 --fps 12 -n 200 -o gun.avi -o gun.mp4\n"
    "conway movie --random --seed 7 --until-stable --theme age -o soup.mp4\n"
    "conway movie fontanna --loop -o fontanna.gif",
)
@option(
    "Output",
    "-o",
    "--output",
    "outputs",
    multiple=True,
    required=True,
    metavar="FILE",
    help=".avi, .mp4, .webm, .gif or .apng; .png for a contact sheet; no suffix for a folder of "
    "frames. May be repeated.",
)
@scene_options
@film_flags()
def movie(outputs: tuple[str, ...], **options: Any) -> None:
    quiet = bool(options["quiet"])
    with notes_silenced(quiet):
        scene = take_scene(options)
    protect_inputs(scene, outputs)
    recipe = Movie(board_of(scene.world), **given(options))
    results = write_movie(recipe, list(outputs))
    if not quiet:
        # The film is written, and a note must not fail it.
        with suppress(ConwayError, MemoryError):
            _note_edge_effect(scene, last_generation(recipe))
        for written in results:
            click.echo(_summary(written, scene.seed))


def _note_edge_effect(scene: Scene, last_generation: int) -> None:
    generation = scene.has_chosen_edges and first_edge_effect(scene.world, last_generation)
    if generation:
        edge = "wrapped" if scene.world.surface.wraps else "dead"
        room = "a larger --board" if scene.is_centred else "--at center"
        note(
            f"the {edge} edge first changes the run at generation {generation}; "
            f"--edges open removes the edge, and {room} gives the pattern more room"
        )


def _summary(written: Written, seed: int | None) -> str:
    frames = "1 frame" if written.frames == 1 else f"{written.frames} frames"
    parts = [f"a contact sheet of {frames}"]
    if written.seconds is not None:
        parts = [
            f"{frames} at {float(written.frames / written.seconds):.5g} fps",
            f"{float(written.seconds):.2f} s",
        ]
    parts += ["{}x{}".format(*written.size), f"{written.bytes / 1000:,.0f} kB"]
    if seed is not None:
        parts.append(f"seed {seed}")
    return f"{written.name}: {', '.join(parts)}"
