"""Recipes: what a user asked to be filmed, before anything is run or decided.

`Movie`, `Title`, `Lineup` and `Film` each hold one, and a script is read into them. A shot gets
its own options first, then those of the shot that it goes on from, and then those of its film.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from conway._errors import OptionError, note
from conway._request.option_values import FOLLOW, Change, Follow, is_boxes
from conway._request.options import Options
from conway._source.source import Source

Given = Mapping[str, Any]
"""The options that a user gave, after they were checked."""

_COUNTED = {"iterations", "step", "smooth", "loop"}
_IN_SECONDS = {"seconds", "speed", "end"}
_ENDS = {"end", "until_stable"}
_OWN_TO_A_SHOT = {*_COUNTED, *_IN_SECONDS, *_ENDS, "start", "hold", "camera", "zoom", "parts"}
_PASSED_ON = {"seconds", "iterations", "step", "smooth"}
"""Those defaults of a film that also suit a shot which goes on from another."""
_FIXED_BY_A_FILM = {"fps", "resolution"}


class Place(NamedTuple):
    """The line of a script that asked for something. It is empty if no script did."""

    script: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.script}, line {self.line}" if self.line else ""


NOWHERE = Place()


class ShotRecipe(NamedTuple):
    given: Given
    """The options that the user gave for this shot."""
    place: Place
    in_effect: Given
    """The same, together with the options that it keeps from the shots before it."""


class MovieRecipe(NamedTuple):
    """One run, in one or more shots that follow each other without a cut."""

    open_source: Callable[[], Source]
    """Gives a new source for each plan."""
    shots: tuple[ShotRecipe, ...]
    name: str = ""
    """What to call it in a line-up."""

    @property
    def given(self) -> Given:
        return self.shots[0].given

    def then(self, given: Given, place: Place = NOWHERE) -> "MovieRecipe":
        """The movie with one more shot, which goes on from where it ends."""
        for name in _FIXED_BY_A_FILM & given.keys():
            raise OptionError(f"{name} is the same throughout, so it belongs to the first shot")
        shot = _shot(given, place, continued(given, self.shots[-1].in_effect, {}))
        return self._replace(shots=(*self.shots, shot))


class TitleRecipe(NamedTuple):
    """A card that has only words on it."""

    text: str
    given: Given
    place: Place = NOWHERE


class LineupRecipe(NamedTuple):
    """Movies side by side."""

    movies: tuple[MovieRecipe, ...]
    given: Given
    place: Place


class FilmRecipe(NamedTuple):
    """Clips one after another, with a dissolve of `fade` seconds at each cut."""

    clips: tuple["Recipe", ...]
    given: Given
    fade: float


Recipe = MovieRecipe | TitleRecipe | LineupRecipe | FilmRecipe


def movie_recipe(
    open_source: Callable[[], Source], given: Given, place: Place = NOWHERE, name: str = ""
) -> MovieRecipe:
    return MovieRecipe(open_source, (_shot(given, place, given),), name)


def lineup_recipe(
    movies: tuple[MovieRecipe, ...], given: Given, place: Place = NOWHERE
) -> LineupRecipe:
    return LineupRecipe(movies, _with_rate_and_size(given, movies), place)


def film_recipe(clips: tuple[Recipe, ...], given: Given, fade: float) -> FilmRecipe:
    given = _with_rate_and_size(given, clips)
    Options(**given)
    return FilmRecipe(clips, given, fade)


def _shot(given: Given, place: Place, in_effect: Given) -> ShotRecipe:
    Options(**in_effect)  # Options that clash are refused now, and not at the first frame.
    return ShotRecipe(given, place, in_effect)


def _with_rate_and_size(given: Given, clips: tuple[Recipe, ...]) -> Given:
    """The options. If they lack a frame rate or a size, the first clip that has one gives it."""
    for name in _FIXED_BY_A_FILM:
        said = (each.get(name) for each in (given, *(clip.given for clip in clips)))
        if (value := next(filter(None, said), None)) is None:
            continue
        given = {**given, name: value}
        if any(clip.given.get(name) not in (None, value) for clip in clips):
            note(f"a film has one {name} throughout, so a part's own {name} is not used")
    return given


def with_defaults(own: Given, defaults: Given) -> dict[str, Any]:
    """A shot's own options, and its film's for the rest. A default that clashes is left out."""
    said = {name for name, value in own.items() if value is not None and value is not False}
    clashing: set[str] = set()
    if said & _COUNTED:
        clashing |= _IN_SECONDS | ({"iterations", "until_stable"} if "loop" in said else set())
    if said & _IN_SECONDS:
        clashing |= _COUNTED
    if said & _ENDS:
        clashing |= _ENDS | {"loop"}
    if said & {"camera", "zoom"}:
        clashing |= {"cell"}
    if "iterations" in said or _moves(own):
        clashing |= {"loop"}
    if said & {"loop", "cell"}:
        clashing |= _moves(defaults) | ({"zoom"} if "cell" in said else set())
    if said & {"cmap", "clim"}:
        clashing |= {"colors", "legend"}
    if said & {"colors", "legend"}:
        clashing |= {"cmap", "clim"}
    kept = {name: value for name, value in defaults.items() if name not in clashing}
    for name in "seconds", "speed", "end", "until_stable":  # Two of the three settle a pace.
        if len((said | kept.keys()) & (_IN_SECONDS | _ENDS)) > 2:
            kept.pop(name, None)
    fixed = {name: defaults[name] for name in _FIXED_BY_A_FILM & defaults.keys()}
    if own.get("colors") and kept.get("colors"):
        fixed["colors"] = {**kept["colors"], **own["colors"]}
    return {**kept, **own, **fixed}


def continued(own: Given, before: Given, defaults: Given) -> dict[str, Any]:
    """The options of a shot that goes on from one with the options `before`. It keeps the look."""
    look = {name: value for name, value in before.items() if name not in _OWN_TO_A_SHOT}
    length = {name: defaults[name] for name in _PASSED_ON & defaults.keys()}
    if "camera" in own and not is_boxes(own["camera"]):  # Only boxes can travel.
        look.pop("travel", None)
    if isinstance(before.get("camera"), Follow):  # It goes on following, and as closely.
        zoom = before.get("zoom")
        look["camera"] = before["camera"]
        if "camera" not in own:
            look["zoom"] = zoom.end if isinstance(zoom, Change) else zoom
    if own.get("parts") == {}:  # The parts end here, and so does all that names them.
        look["labels"] = tuple(label for label in look.get("labels") or () if not label.part)
        look.update({"camera": FOLLOW} if getattr(look.get("camera"), "part", "") else {})
    return with_defaults(own, look | length)


def _moves(given: Given) -> set[str]:
    """The options that move the camera during the shot."""
    return {name for name in ("camera", "zoom") if isinstance(given.get(name), Change)}
