"""From the flags of one shot to its recipe: a movie, a line-up or a title card."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from conway._errors import ConwayError, OptionError, concerning, notes_silenced, suggestion
from conway._files.built_in_forms import known_names
from conway._files.loading import is_file, names_a_pattern, short_name
from conway._files.pattern import NotACellError
from conway._files.runs import in_order, is_a_series, load_run, numbered_files, run_in_files
from conway._files.source import name_of
from conway._request.options import CARD_OPTIONS, Options, checked
from conway._request.recipe import NOWHERE, Place, Recipe, TitleRecipe, lineup_recipe, movie_recipe
from conway._scene.building import Scene, SceneOptions, build_scene
from conway._script.flags import flag_of, typed_options
from conway._source.recording import Recording, Steps, in_time_order
from conway._source.source import Life, Source
from conway._world.world import blank_world

Flags = Mapping[str, Any]
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"


class Request(NamedTuple):
    """A recipe, and the scenes that were loaded for it."""

    recipe: Recipe
    scenes: list[Scene]


def requested(flags: Flags, place: Place = NOWHERE) -> Request:
    """What the flags ask for, with its patterns loaded."""
    given = checked(typed_options(flags))
    _refuse_loose_words(flags)
    if not asks_for_a_pattern(flags) and flags["title"]:
        require_no_scene(flags, "a title card")
        for name in given.keys() - {"title", *CARD_OPTIONS}:
            raise OptionError(f"a title card has no pattern, so it takes no {flag_of(name)}")
        Options(**given)  # Options that clash are refused now.
        return Request(TitleRecipe(given.pop("title"), given, place), [])
    with notes_silenced(bool(flags["quiet"])):
        if not flags["lineup"]:
            open_source, scene = _source_of(flags)
            return Request(movie_recipe(open_source, given, place), [scene])
        movies, scenes = [], list[Scene]()
        for patterns, rules in _panels(flags):
            # The panels share one seed, so that the seed repeats the whole film.
            seed = scenes[0].seed if scenes else flags["seed"]
            open_source, scene = _source_of(
                {**flags, "patterns": patterns, "rule": rules, "seed": seed}
            )
            names = [*map(short_name, scene.sources[:1]), *rules * (len(flags["rule"]) > 1)]
            movies.append(movie_recipe(open_source, {}, name=", ".join(names)))
            scenes.append(scene)
    return Request(lineup_recipe(tuple(movies), given, place), scenes)


def _refuse_loose_words(flags: Flags) -> None:
    """Without quotes, the later words of a title or a caption would be taken for patterns."""
    has_words = any(flags[name] for name in ("title", "heading", "caption", "labels", "text"))
    for word in flags["patterns"] if has_words else ():
        if word.strip(_CURLY_QUOTES).isalpha() and not names_a_pattern(word):
            raise ConwayError(
                f"{word}: no such file or built-in form{suggestion(word, known_names())}; "
                'text of several words needs "plain quotes"'
            )


def _panels(flags: Flags) -> Iterable[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The pattern and the rule of each panel of a line-up. A single one serves every panel."""
    patterns, rules = ([(each,) for each in flags[name]] or [()] for name in ("patterns", "rule"))
    if 1 in (len(patterns), len(rules)):
        return product(patterns, rules)
    if len(patterns) != len(rules):
        raise OptionError(
            f"a line-up of {len(patterns)} patterns takes one --rule, or one for each pattern, "
            f"not {len(rules)}"
        )
    return zip(patterns, rules, strict=True)


def _source_of(flags: Flags) -> tuple[Callable[[], Source], Scene]:
    """What to film. Files may hold all its generations, and else it is a scene to be run."""
    names, time_axis = flags["patterns"], flags["time_axis"]
    run, files = None, list(names)
    if is_a_series(names) and all(map(is_file, names)):
        run = run_in_files(in_order(names))
    elif len(names) == 1 and not flags["format"]:
        run, files = (
            load_run(names[0], may_be_rows=time_axis is not None),
            numbered_files(names[0]) or files,
        )
    if run is None:
        if time_axis is not None:
            raise OptionError("--time-axis is for a file that holds a whole run")
        try:
            scene = scene_of(flags)
        except NotACellError as error:
            raise NotACellError(f"{error}; if each row is a step, give --time-axis 0") from None
        return partial(Life, scene.world), scene
    require_no_scene(
        {**flags, "patterns": (), "lineup": False}, f"{names[0]} holds a whole run, so it"
    )
    with concerning(name_of(names[0])):
        in_time = in_time_order(run.steps, run.time_axis if time_axis is None else time_axis)
    steps = Steps(in_time, name=name_of(names[0]) * (len(files) == 1))
    return partial(Recording, steps), Scene(blank_world(1, 1), files, None, False, False)


def scene_of(flags: Flags) -> Scene:
    """The scene that the flags describe. Of several rules, the last one counts."""
    values = {name: flags[name] for name in SceneOptions._fields}
    values["rule"] = flags["rule"][-1] if flags["rule"] else None
    return build_scene(SceneOptions(**values))


def asks_for_a_pattern(flags: Flags) -> bool:
    return bool(flags["patterns"] or flags["random"] or flags.get("text"))


def require_no_scene(flags: Flags, what: str) -> None:
    for name in *SceneOptions._fields, "lineup":
        if flags[name] is not None and flags[name] is not False and flags[name] != ():
            raise OptionError(f"{what} takes no {flag_of(name)}, which goes with a pattern")
