"""Reading a film script: one shot to a line, in the words of `conway movie`.

A script is data. Its words go to the same parser as the command's, and never to a shell.
"""

import os
import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import chdir
from itertools import count
from pathlib import Path
from typing import Any

import click

from conway import _limits
from conway._errors import ConwayError, OptionError, concerning
from conway._files.loading import file_of, is_file, names_a_pattern
from conway._files.source import STANDARD_STREAM, name_of, put_back, read_bytes
from conway._files.text.lines import decode, lines_of
from conway._request.options import checked
from conway._request.recipe import MovieRecipe, Place, Recipe, movie_recipe
from conway._scene.building import Scene
from conway._script.flags import shot_flags, typed_options
from conway._script.shot import asks_for_a_pattern, requested, require_no_scene, scene_of
from conway._source.source import Source

PATTERN_MARK = "#|"
"""Lines that begin with this hold a pattern, which a shot names as `-`."""
_NOT_A_SCRIPT = "this is a pattern, not a script; `conway movie` films it"
_WHOLE_FILM = (
    "-o",
    "--output",
    "--fps",
    "--resolution",
    "--fade",
    "--quality",
    "--max-size",
    "--panels",
)
_NETWORK_PATH = r"\\\\[\w.$-]+\\\w[\w.$ -]*\\[\w.]"  # The start of \\server\share\file.
_SPECIAL = re.compile(
    rf"""
      (?P<quoted_network_path> "(?={_NETWORK_PATH}) (?:\\.|[^"\\])* " )
    | (?P<network_path> (?<![^\s=]) (?={_NETWORK_PATH}) \\\\ )
    | (?P<separator> \\(?=[\w.]) )
    | (?P<quoted_or_escaped> "(?:\\.|[^"\\])*" | '[^']*' | \\. )
    | (?P<comment> (?<!\S)\#(?!\S).* )  # A `#` that is joined to a word is a colour or a sheet.
    """,
    re.VERBOSE,
)


@click.command(add_help_option=False)
@shot_flags
def _line() -> None:
    """Only its parser is used."""


def one_movie(
    lines: Sequence[str], open_source: Callable[[], Source], first_line: int
) -> MovieRecipe:
    """The movie of a run that is at hand, from lines that name no pattern."""
    places = (Place("the script", number) for number in count(first_line))
    first, *later = (checked(typed_options(_flags(line))) for line in lines)
    movie = movie_recipe(open_source, first, next(places))
    for given in later:
        movie = movie.then(given, next(places))
    return movie


def scene_in(line: str, folder: Path) -> Scene:
    """The scene that a line would name, in a script in that folder."""
    flags = _flags(line)
    _supply_pattern(flags, "")
    with chdir(folder):
        return scene_of(flags)


def read_script(source: str) -> tuple[list[Recipe], list[Scene]]:
    """The parts of the film, and the scenes that were loaded for them."""
    with concerning(name_of(source)):
        if not is_file(source) and source != STANDARD_STREAM and names_a_pattern(source):
            raise ConwayError(_NOT_A_SCRIPT)
        data = read_bytes(source)
        _limits.check_file_size(len(data))
        text = decode(data)
        if text.startswith("[M2]") or re.search(r"(?m)^x *= *\d", text):
            raise ConwayError(_NOT_A_SCRIPT)
        lines = [line for line in lines_of(text) if not line.text.lstrip().startswith("#")]
        pattern = "".join(re.findall(rf"(?m)^{re.escape(PATTERN_MARK)} ?(.*\n?)", text))
        if not lines:
            raise ConwayError("the script has no shots")
    parts: list[Recipe] = []
    scenes: list[Scene] = []
    for line in lines:
        place = Place(name_of(source), line.number)
        with concerning(str(place)), chdir(Path(source).parent):
            flags = _flags(line.text)
            _supply_pattern(flags, pattern)
            if asks_for_a_pattern(flags) or flags["title"]:
                part, loaded = requested(flags, place)
                scenes += [_found_from_anywhere(scene) for scene in loaded]
            else:
                part = _going_on(parts.pop() if parts else None, flags, place)
        parts.append(part)
    return parts, scenes


def _words(text: str) -> list[str]:
    r"""The words of a line, split as a POSIX shell splits them, but with Windows paths kept whole.

    A backslash before a letter, a digit, `_` or a dot is an ordinary character, and so are the two
    that begin `\\server\share\file`. Before anything else it is an escape, as in `\"` and `\\`.
    """
    if text.rstrip().endswith("\\"):
        raise OptionError("a shot stands on one line, which \\ does not continue")
    try:
        return shlex.split(_SPECIAL.sub(_for_shlex, text))
    except ValueError as error:
        advice = 'put "double quotes" around a text or a path that has a space or an apostrophe'
        raise OptionError(f"{str(error).lower()}; {advice}") from None


def _for_shlex(special: re.Match[str]) -> str:
    """Drop a comment, and double the backslashes that shlex must not take for escapes."""
    match special.lastgroup:
        case "comment":
            return ""
        case "separator" | "network_path":
            return special[0] * 2
        case "quoted_network_path":
            return '"\\\\' + special[0][1:]
    return special[0]


def _local_path(path: str) -> str:
    r"""The path as this system writes it, so that `forms\new.rle` is also found on Linux."""
    folder, _, name = path.rpartition("\\")
    folder = folder.replace("\\", "/")
    # Unlike `Path`, `os.path` raises nothing for an impossible name.
    if os.sep == "/" and os.path.isdir(folder) and not file_of(path):  # noqa: PTH112
        return f"{folder}/{name}"
    return path


def _flags(text: str) -> dict[str, Any]:
    words = _words(text)
    if words[:2] == ["conway", "movie"]:  # Stored scripts of format 2 have such lines.
        words = words[2:]
    try:
        flags = _line.make_context("a shot", words).params
    except click.UsageError as error:
        if isinstance(error, click.NoSuchOption) and error.option_name in _WHOLE_FILM:
            raise _for_the_whole_film(error.option_name) from None
        raise OptionError(error.format_message()) from None
    for name in "fps", "resolution":
        if flags[name] is not None:
            raise _for_the_whole_film(f"--{name}")
    for name in "patterns", "rule":
        flags[name] = tuple(map(_local_path, flags[name]))
    flags["font"] = flags["font"] and _local_path(flags["font"])
    return flags


def _supply_pattern(flags: dict[str, Any], pattern: str) -> None:
    """If a line names the pattern `-`, let that be the one in the script itself."""
    uses = sum(bool(re.match(rf"{STANDARD_STREAM}($|[@:#])", each)) for each in flags["patterns"])
    if uses and not pattern:
        raise OptionError(
            "a script cannot read a pattern from standard input; "
            f"here - means the pattern on its lines that begin with {PATTERN_MARK}"
        )
    if uses > 1 or (uses and flags["lineup"]):
        raise OptionError("the script's own pattern can be used once in a shot, and in no line-up")
    if uses:
        put_back(STANDARD_STREAM, pattern.encode())


def _going_on(before: Recipe | None, flags: dict[str, Any], place: Place) -> MovieRecipe:
    if not isinstance(before, MovieRecipe):
        raise OptionError(
            "this line needs a pattern or a --title; without them it goes on from the shot "
            "before, and that is not possible at the start, or after a title card or a line-up"
        )
    require_no_scene(flags, "a shot that goes on from another")
    return before.then(checked(typed_options(flags)), place)


def _found_from_anywhere(scene: Scene) -> Scene:
    """The scene with the full paths of its files, so that no output can replace one."""
    return scene._replace(
        sources=[
            str(Path(s).absolute()) if file_of(s) and s != STANDARD_STREAM else s
            for s in scene.sources
        ]
    )


def _for_the_whole_film(flag: str) -> OptionError:
    return OptionError(
        f"{flag} is for the whole film, so it goes to `conway film`, not in a script"
    )
