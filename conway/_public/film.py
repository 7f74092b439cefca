"""`Film`, `Lineup` and `Title`: films that are made of several parts, or of words alone."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from conway._atomic import StrPath
from conway._checks import number_between
from conway._errors import OptionError, concerning, note
from conway._film import option_values
from conway._film.clip import Clip
from conway._film.defaults import Given, over
from conway._film.editing import one_after_another, panel_boxes, side_by_side
from conway._film.options import Options, checked
from conway._frame import Frame
from conway._picture.card import backdrop, title_card
from conway._picture.layout import DEFAULT_SIZE, Framework, shrunk, type_size_for
from conway._picture.text import Font, note_unshowable
from conway._progress import progress
from conway._public.board import Board
from conway._public.movie import Movie
from conway._public.playable import Plan, Playable, records_options

_TITLE_SECONDS = 3
_USUAL: dict[str, Any] = {"fps": Options().fps, "resolution": DEFAULT_SIZE}
CARD_OPTIONS = (
    "seconds",
    "fps",
    "resolution",
    "theme",
    "alive",
    "dead",
    "caption",
    "font",
    "quiet",
)


class Title(Playable):
    """A card with large, wrapped text, and perhaps a smaller `caption` under it."""

    @records_options
    def __init__(
        self,
        text: str,
        *,
        seconds: float = _TITLE_SECONDS,
        fps: float | Fraction | str = 12,
        resolution: str | tuple[int, int] | None = None,
        theme: str = "matlab",
        alive: str | tuple[float, float, float] | None = None,
        dead: str | tuple[float, float, float] | None = None,
        caption: str | None = None,
        font: StrPath | None = None,
        quiet: bool = False,
    ) -> None:
        self._text = option_values.text(text, "a title")
        Options(**self._given)

    def _prepare(self, defaults: Given) -> Plan:
        # A film's caption is about generations, which a card has none of.
        usable = {name: defaults[name] for name in {*CARD_OPTIONS} - {"caption"} & defaults.keys()}
        with concerning(self._place):
            options = Options(**over(self._given, {"seconds": _TITLE_SECONDS} | usable))
            length = options.length(_TITLE_SECONDS)
        subtitle = options.caption or ""
        note_unshowable(self._text + subtitle, options.font, "the title")

        def plan(framework: Framework) -> Clip:
            size, font = _size_and_font(options, framework)

            def frames() -> Iterator[Frame]:
                card = title_card(self._text, subtitle, size, options.style, font)
                yield card._replace(still="")
                yield from [card] * (length - 1)

            with concerning(self._place):
                next(frames())  # It says so if the text does not fit.
            return Clip(options.fps, size, (length,), frames)

        return plan


class Lineup(Playable):
    """Movies side by side, each in a panel of its own, under its title or its pattern's name.

    `title` is a heading over them all. The other options are defaults for every panel.
    """

    def __init__(self, *movies: Movie, **options: Any) -> None:
        _require_parts(movies, Movie, "a Lineup takes one Movie or more")
        self._movies, self._given = movies, _with_rate_and_size(checked(options), movies)
        self._is_repeatable = all(movie._is_repeatable for movie in movies)

    def _prepare(self, defaults: Given) -> Plan:
        # The theme's own caption would stand in every panel.
        given: Given = _USUAL | {"caption": ""} | over(self._given, defaults)
        with concerning(self._place):
            options = Options(**given)
        note_unshowable(options.title or "", options.font, "the title")

        def plan(framework: Framework) -> Clip:
            size, font = _size_and_font(options, framework)
            with concerning(self._place):
                # With the look of the first panel, so that dark panels do not stand on white.
                look = Options(**over(self._movies[0]._given, given))
                empty, room = backdrop(options.title or "", size, look.style, font)
                boxes = panel_boxes(len(self._movies), room, font.size // 2 * 2)
                panels = [
                    movie._prepare(
                        {**given, "resolution": (box.cols, box.rows), "title": movie._name}
                    )
                    for movie, box in zip(self._movies, boxes, strict=True)
                ]
                within = Framework(is_directed=True, type_size=font.size)
                return side_by_side(empty, [panel(within) for panel in panels], boxes)

        return plan


class Film(Playable):
    """Movies, line-ups and titles, one after the other.

    The options are defaults for every part, and fix the size and the frame rate. Each part
    dissolves in over `fade` seconds, which takes no time of its own.
    """

    def __init__(self, *parts: Playable, fade: float = 0, **options: Any) -> None:
        _require_parts(parts, Playable, "a Film takes one Movie, Lineup or Title, or more")
        self._parts, self._given = parts, _with_rate_and_size(checked(options), parts)
        self._fade = number_between(fade, "fade", 0, 3600)
        self._is_repeatable = all(part._is_repeatable for part in parts)
        Options(**self._given)

    def _prepare(self, defaults: Given) -> Plan:
        given = _USUAL | over(self._given, defaults)
        plans = [part._prepare(given) for part in self._parts]

        def plan(framework: Framework) -> Clip:
            clips = []
            with progress("planning", len(plans)) as tick:
                for each in plans:
                    clips.append(each(framework._replace(is_directed=True)))
                    tick()
            return one_after_another(clips, Options(**given).frames_in(self._fade))

        return plan


def _require_parts(parts: Sequence[object], kind: type, rule: str) -> None:
    for part in parts:
        if not isinstance(part, kind):
            hint = {list: "; write *parts", Board: "; write Movie(board)"}.get(type(part), "")
            raise OptionError(f"{rule}, not a {type(part).__name__}{hint}")
    if not parts:
        raise OptionError(rule)


def _with_rate_and_size(given: Given, parts: Sequence[Playable]) -> Given:
    """The options, with the first part's frame rate and size that has one, if they lack it."""
    for name in "fps", "resolution":
        said = (each.get(name) for each in (given, *(part._given for part in parts)))
        if (value := next(filter(None, said), None)) is None:
            continue
        given = {**given, name: value}
        if any(part._given.get(name) not in (None, given[name]) for part in parts):
            note(f"a film has one {name} throughout, so a part's own {name} is not used")
    return given


def _size_and_font(options: Options, framework: Framework) -> tuple[tuple[int, int], Font]:
    size = shrunk(options.resolution or DEFAULT_SIZE, framework.shrink)
    return size, Font(type_size_for(*size), options.font)
