"""`Film`, `Lineup` and `Title`: films that are made of several parts, or of words alone."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from conway._arguments import number_between
from conway._atomic import StrPath
from conway._errors import OptionError
from conway._plan.plan import TITLE_SECONDS
from conway._public.board import Board
from conway._public.movie import Movie
from conway._public.playable import Playable, records_options
from conway._request import option_values
from conway._request.options import Options, checked
from conway._request.recipe import TitleRecipe, film_recipe, lineup_recipe


class Title(Playable):
    """A title card: a few seconds of large text.

    Args:
        text: The title. A long one is wrapped.
        seconds: How many seconds the card is shown.
        caption: Smaller text under the title.
        fps, resolution, theme, alive, dead, font, quiet: As for `Movie`.

    Example:
        conway.Title("The Game of Life", caption="in one minute", theme="dark").save("title.mp4")
    """

    @records_options
    def __init__(
        self,
        text: str,
        *,
        seconds: float = TITLE_SECONDS,
        fps: float | Fraction | str = 12,
        resolution: str | tuple[int, int] | None = None,
        theme: str = "matlab",
        alive: str | tuple[float, float, float] | None = None,
        dead: str | tuple[float, float, float] | None = None,
        caption: str | None = None,
        font: StrPath | None = None,
        quiet: bool = False,
    ) -> None:
        Options(**self._given)  # Options that clash are refused now.
        super().__init__(TitleRecipe(option_values.text(text, "a title"), self._given))


class Lineup(Playable):
    """Movies side by side, each in a panel of its own. The longest one sets the length.

    Args:
        movies: One `Movie` for each panel. A panel is named by its movie's `title`, or else by the
            name with which its board was loaded.
        options: Any of `Movie`'s. `title` is a heading over all the panels, and the others are
            defaults for every panel.

    Example:
        movies = [conway.Movie(conway.load(name)) for name in ("blinker", "toad")]
        conway.Lineup(*movies, title="Oscillators", seconds=4).save("oscillators.mp4")
    """

    def __init__(self, *movies: Movie, **options: Any) -> None:
        _require_parts(movies, Movie, "a Lineup takes one Movie or more")
        super().__init__(lineup_recipe(tuple(movie._recipe for movie in movies), checked(options)))


class Film(Playable):
    """Movies, line-ups and titles, one after the other.

    Args:
        parts: Each is a `Movie`, a `Lineup`, a `Title` or another `Film`.
        fade: The seconds in which each part blends into the next. The film gets no longer.
        options: Any of `Movie`'s, as defaults for every part. `fps` and `resolution` hold for the
            whole film.

    Example:
        gun = conway.Movie(conway.load("gun"), seconds=5)
        conway.Film(conway.Title("A glider gun"), gun, fade=0.5, theme="dark").save("gun.mp4")
    """

    def __init__(self, *parts: Playable, fade: float = 0, **options: Any) -> None:
        _require_parts(parts, Playable, "a Film takes one Movie, Lineup or Title, or more")
        recipes, given = tuple(part._recipe for part in parts), checked(options)
        super().__init__(film_recipe(recipes, given, number_between(fade, "fade", 0, 3600)))


def _require_parts(parts: Sequence[object], kind: type, rule: str) -> None:
    for part in parts:
        if not isinstance(part, kind):
            hint = {list: "; write *parts", Board: "; write Movie(board)"}.get(type(part), "")
            raise OptionError(f"{rule}, not a {type(part).__name__}{hint}")
    if not parts:
        raise OptionError(rule)
