"""From the words of `conway movie` to what they ask for: a movie, a line-up or a title card."""

from typing import Any, NamedTuple

from conway._cli.film_flags import film_flags, flag_of, given
from conway._cli.inputs import take_scene
from conway._cli.options import option, scene_options, together
from conway._errors import OptionError, notes_silenced
from conway._files.loading import short_name
from conway._public.board import board_of
from conway._public.film import CARD_OPTIONS, Lineup, Title
from conway._public.movie import Movie
from conway._public.playable import Playable
from conway._scene.building import Scene, SceneOptions

shot_flags = together(
    scene_options,
    film_flags(),
    option(
        "Directing", "--lineup", is_flag=True, help="Each pattern alone, in a panel of its own."
    ),
)


class Request(NamedTuple):
    film: Playable
    scenes: list[Scene]


def requested(flags: dict[str, Any]) -> Request:
    """What the flags ask for, with its patterns loaded."""
    options = given(flags)
    if not asks_for_a_pattern(flags) and options.get("title"):
        require_no_scene(flags, "a title card")
        for name in options.keys() - {"title", *CARD_OPTIONS}:
            raise OptionError(f"a title card has no pattern, so it takes no {flag_of(name)}")
        return Request(Title(options.pop("title"), **options), [])
    with notes_silenced(bool(flags["quiet"])):
        if not flags["lineup"]:
            scene = take_scene(dict(flags))
            return Request(Movie(board_of(scene.world), **options), [scene])
        groups = [(pattern,) for pattern in flags["patterns"]] or [()]
        scenes = [take_scene(flags | {"patterns": groups[0]})]
        alike = flags | {"seed": scenes[0].seed}  # One seed, so that it repeats the whole film.
        scenes += [take_scene(alike | {"patterns": group}) for group in groups[1:]]
    movies = (
        Movie(board_of(scene.world, short_name(source)))
        for scene in scenes
        for source in scene.sources[:1] or [""]
    )
    return Request(Lineup(*movies, **options), scenes)


def asks_for_a_pattern(flags: dict[str, Any]) -> bool:
    return bool(flags["patterns"] or flags["random"] or flags.get("text"))


def require_no_scene(flags: dict[str, Any], what: str) -> None:
    for name in *SceneOptions._fields, "lineup":
        if flags[name] is not None and flags[name] is not False and flags[name] != ():
            raise OptionError(f"{what} takes no {flag_of(name)}, which goes with a pattern")
