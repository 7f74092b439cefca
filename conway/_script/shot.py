"""From the flags of one shot to its recipe: a movie, a line-up or a title card."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from conway._errors import OptionError, notes_silenced
from conway._files.loading import short_name
from conway._film.options import CARD_OPTIONS, Options, checked
from conway._film.recipe import NOWHERE, Place, Recipe, TitleRecipe, lineup_recipe, movie_recipe
from conway._scene.building import Scene, SceneOptions, build_scene
from conway._script.flags import flag_of, typed_options
from conway._world.run import Run

Flags = Mapping[str, Any]


class Request(NamedTuple):
    """A recipe, and the scenes that were loaded for it."""

    recipe: Recipe
    scenes: list[Scene]


def requested(flags: Flags, place: Place = NOWHERE) -> Request:
    """What the flags ask for, with its patterns loaded."""
    given = checked(typed_options(flags))
    if not asks_for_a_pattern(flags) and given.get("title"):
        require_no_scene(flags, "a title card")
        for name in given.keys() - {"title", *CARD_OPTIONS}:
            raise OptionError(f"a title card has no pattern, so it takes no {flag_of(name)}")
        Options(**given)  # Options that clash are refused now.
        return Request(TitleRecipe(given.pop("title"), given, place), [])
    with notes_silenced(bool(flags["quiet"])):
        if not flags["lineup"]:
            scene = scene_of(flags)
            return Request(movie_recipe(partial(Run, scene.world), given, place), [scene])
        groups = [(pattern,) for pattern in flags["patterns"]] or [()]
        scenes = [scene_of({**flags, "patterns": groups[0]})]
        # The panels share one seed, so that the seed repeats the whole film.
        scenes += [scene_of({**flags, "seed": scenes[0].seed, "patterns": g}) for g in groups[1:]]
    movies = (
        movie_recipe(partial(Run, scene.world), {}, name=short_name(source))
        for scene in scenes
        for source in scene.sources[:1] or [""]
    )
    return Request(lineup_recipe(tuple(movies), given, place), scenes)


def scene_of(flags: Flags) -> Scene:
    """The scene that the flags describe."""
    return build_scene(SceneOptions(*(flags[name] for name in SceneOptions._fields)))


def asks_for_a_pattern(flags: Flags) -> bool:
    return bool(flags["patterns"] or flags["random"] or flags.get("text"))


def require_no_scene(flags: Flags, what: str) -> None:
    for name in *SceneOptions._fields, "lineup":
        if flags[name] is not None and flags[name] is not False and flags[name] != ():
            raise OptionError(f"{what} takes no {flag_of(name)}, which goes with a pattern")
