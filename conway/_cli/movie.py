from fractions import Fraction
from typing import Any

import click

from conway._analysis.edge_effect import first_edge_effect
from conway._cli.film_flags import film_options
from conway._cli.help import Command
from conway._cli.inputs import protect_inputs, take_scene
from conway._cli.options import PATTERN_HELP, option, scene_options
from conway._cli.scene import Scene
from conway._errors import note, notes_silenced
from conway._film.export import Written
from conway._public.board import board_of
from conway._public.movie import Movie, film_of, write_movie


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
@film_options
def movie(outputs: tuple[str, ...], **options: Any) -> None:
    with notes_silenced(options["quiet"]):
        scene = take_scene(options)
    protect_inputs(scene, outputs)
    recipe = Movie(board_of(scene.world), **options)
    results = write_movie(recipe, list(outputs))
    if not options["quiet"]:
        film = film_of(recipe)
        _note_edge_effect(scene, film.timeline.last_generation)
        for written in results:
            click.echo(_summary(written, film.pace.fps, scene.seed))


def _note_edge_effect(scene: Scene, last_generation: int) -> None:
    generation = scene.has_chosen_edges and first_edge_effect(scene.world, last_generation)
    if generation:
        edge = "wrapped" if scene.world.surface.wraps else "dead"
        note(
            f"the {edge} edge first changes the run at generation {generation}; "
            "--edges open removes the edge, and --at center gives the pattern more room"
        )


def _summary(written: Written, fps: Fraction, seed: int | None) -> str:
    frames = "1 frame" if written.frames == 1 else f"{written.frames} frames"
    parts = [f"a contact sheet of {frames}"]
    if written.seconds is not None:
        parts = [f"{frames} at {float(fps):.5g} fps", f"{float(written.seconds):.2f} s"]
    parts += ["{}x{}".format(*written.size), f"{written.bytes / 1000:,.0f} kB"]
    if seed is not None:
        parts.append(f"seed {seed}")
    return f"{written.name}: {', '.join(parts)}"
