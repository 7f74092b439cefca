"""The command `show`."""

from typing import Any

import click

from conway._atomic import require_writable
from conway._cli.common import note_seed
from conway._cli.help import Command
from conway._errors import ConwayError, OptionError, concerning, notes_silenced
from conway._files.saving import encode, format_for, require_replaceable
from conway._public.playable import Playable, plan_of
from conway._request.recipe import MovieRecipe
from conway._scene.building import Scene
from conway._script.flags import PATTERN_HELP, option, shot_flags
from conway._script.shot import asks_for_a_pattern, requested
from conway._source.source import Life


@click.command(
    cls=Command,
    help="Play, explore or draw a pattern in a window.\n\n"
    "Space pauses, the arrows step, the wheel zooms, and q quits. While it is paused, a click "
    "switches a cell. The window lists all the keys. --board with no pattern gives an empty board "
    f"to draw on.\n\n{PATTERN_HELP}",
    epilog="conway show glider --camera follow --theme trails\n"
    "conway show --board 20 -o fontanna.txt",
)
@option(
    "Basics",
    "-o",
    "--output",
    metavar="FILE",
    help="Where the key s saves the board, such as a .txt or .rle file.",
)
@shot_flags
def show(output: str | None, **flags: Any) -> None:
    from conway._window import window  # It loads matplotlib, which other commands do not need.
    from conway._window.drawing import BoardFile

    asks_for_cells = asks_for_a_pattern(flags) or (flags["seed"], flags["density"]) != (None, None)
    if is_blank := flags["board"] and not asks_for_cells:
        flags |= {"random": True, "density": 0, "seed": 0}  # A random board with no live cell.
    recipe, scenes = requested(flags)
    file = None
    with notes_silenced(bool(flags["quiet"])):
        for scene in () if is_blank else scenes:
            note_seed(scene)
        if output is not None:
            if not isinstance(recipe, MovieRecipe) or not isinstance(recipe.open_source(), Life):
                raise OptionError(
                    "-o saves one board, so it does not go with a line-up, a title card or a run "
                    "from a file"
                )
            _check_output(output, scenes[0])
            file = BoardFile(output, scenes[0].remarks)
    window.require_display()
    window.play(recipe, plan_of(Playable(recipe)), file)


def _check_output(path: str, scene: Scene) -> None:
    """Refuse a file that the board could not be saved in, before the user begins to draw."""
    try:
        format = format_for(path, None)
    except ConwayError:
        raise OptionError(
            f"cannot write {path}: here -o is where the key s saves the board, so it needs the "
            "suffix of a pattern, such as .txt or .rle; `conway movie` writes films"
        ) from None
    require_writable(path)
    require_replaceable(path)
    with concerning(f"cannot write {path}"), notes_silenced():
        encode(scene.world, format)
