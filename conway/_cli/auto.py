"""The command `auto`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from conway._atomic import require_writable
from conway._cli.common import output_flags, outputs_of, protect_inputs, summary
from conway._cli.help import Command
from conway._errors import notes_silenced
from conway._files.loading import file_and_entry, short_name
from conway._public.playable import Playable, write_film
from conway._request.options import DECLARED, checked
from conway._scene.building import Scene, SceneOptions
from conway._script.flags import PATTERN_HELP, film_flags, flag_of, scene_options, typed_options
from conway._script.shot import scene_of

_HELP = {
    "seconds": "The film's whole length. [4 to 60, as the pattern deserves]",
    "fps": "Frames a second. [30]",
    "resolution": "720p, 1080p, 4k or WxH. [720p]",
    "theme": DECLARED["theme"].help.replace("[matlab]", "[activity]"),
    "title": "The heading. [the pattern's name]",
    "end": DECLARED["end"].help,
    "font": DECLARED["font"].help,
    "quiet": DECLARED["quiet"].help,
}


@click.command(
    cls=Command,
    help="Write a film that directs itself.\n\nIt watches what the pattern does, and chooses the "
    "pace, the camera and the words. -o FILE.txt writes its script, which you can edit and give to "
    f"`conway film`.\n\n{PATTERN_HELP}",
    epilog="conway auto glider -o glider.mp4\nconway auto rPentomino -o r.txt",
)
@output_flags(more=".txt for the script; ")
@scene_options
@film_flags(*(DECLARED.keys() - _HELP.keys()), helps=_HELP)
def auto(
    outputs: tuple[str, ...],
    **flags: Any,
) -> None:
    # The director is imported only now, so that the other commands start sooner.
    from conway._director.script import DEFAULT_FPS, direct
    from conway._director.subject import Subject
    from conway._public.auto import is_script

    given, scripts = checked(typed_options(flags)), list(filter(is_script, outputs))
    films = outputs_of([name for name in outputs if name not in scripts], flags)
    with notes_silenced(bool(flags["quiet"])):
        scene = scene_of(flags)
        protect_inputs(scene, outputs)
        films.require_writable(given.get("fps", DEFAULT_FPS))
        for name in scripts:
            require_writable(name)
        script = direct(scene.world, Subject.of(scene.remarks, _name_of(scene, flags)), given)
    results = write_film(Playable(script.recipe()), films) if films.names else []
    lines = [summary(written, scene.seed) for written in results]
    for name in scripts:
        with notes_silenced(bool(flags["quiet"])):
            script.save(name, _scene_words(scene, flags, Path(name).absolute().parent))
        shots = sum(len(section.lines) for section in script.sections)
        lines.append(f"{name}: a script of {shots} shots")
    for line in () if flags["quiet"] else lines:
        click.echo(line)


def _name_of(scene: Scene, flags: dict[str, Any]) -> str:
    names = [
        flags["text"] if source == "--text" else short_name(source) for source in scene.sources
    ]
    if any(name == "-" or name.endswith("!") for name in names):  # Cells that were typed.
        return ""
    return " + ".join(["A random board"] * bool(flags["random"]) + names)


def _scene_words(scene: Scene, flags: dict[str, Any], folder: Path) -> list[str]:
    """The words that name the scene in a script, whose paths count from its own folder."""
    words = []
    for argument, source in zip(flags["patterns"], scene.sources, strict=False):
        file, _ = file_and_entry(source)
        with suppress(ValueError):  # On Windows, the file may be on another drive.
            if file and file != "-":
                path = Path(os.path.relpath(file, folder)).as_posix()
                argument = argument.replace(os.fspath(file), path, 1)
        words.append(argument)
    values = {**flags, "seed": scene.seed, "rule": flags["rule"][-1] if flags["rule"] else None}
    for name in SceneOptions._fields[1:]:
        if values[name] is True:
            words.append(flag_of(name))
        elif values[name] is not None and values[name] is not False:
            words.append(f"{flag_of(name)}={values[name]}")
    return words
