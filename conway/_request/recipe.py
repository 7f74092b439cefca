"""Recipes: what a user asked to be filmed, before anything is run or decided.

`Movie`, `Title`, `Lineup` and `Film` each hold one, and a script is read into them.
"""

from collections.abc import Callable
from typing import NamedTuple

from conway._errors import OptionError, note
from conway._request.defaults import Given, continued
from conway._request.options import Options
from conway._source.source import Source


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
        for name in {"fps", "resolution"} & given.keys():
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
    for name in "fps", "resolution":
        said = (each.get(name) for each in (given, *(clip.given for clip in clips)))
        if (value := next(filter(None, said), None)) is None:
            continue
        given = {**given, name: value}
        if any(clip.given.get(name) not in (None, value) for clip in clips):
            note(f"a film has one {name} throughout, so a part's own {name} is not used")
    return given
