"""`Plan`, a film with everything decided and nothing drawn.

A plan is a plain value. It can be counted, listed as a cue sheet, and then drawn. It is made from a
recipe in two passes. The first checks every option and counts the frames, which is quick, so that a
mistake on the last line of a script shows at once. The second may run the patterns, to choose the
cameras.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import permutations
from typing import Any, NamedTuple

from conway import _limits
from conway._errors import OptionError, concerning, each_note_once
from conway._frame import Frame
from conway._picture.card import Backdrop, Card, backdrop, title_card
from conway._picture.layout import (
    DEFAULT_SIZE,
    SizeLimits,
    colour_bar_width,
    panel_boxes,
    shrunk,
    type_size_for,
)
from conway._picture.overlays.colour_bar import ColourScale, lone_colour_bar
from conway._picture.text import Font
from conway._plan.camera.survey import Survey
from conway._plan.colouring import choose_colouring
from conway._plan.notes import note_what_will_not_show
from conway._plan.shots import Shot, plan_shots, plan_timelines
from conway._plan.timeline import Timeline
from conway._progress import progress
from conway._request.option_values import text
from conway._request.options import CARD_OPTIONS, Options
from conway._request.recipe import (
    FilmRecipe,
    Given,
    LineupRecipe,
    MovieRecipe,
    Place,
    Recipe,
    TitleRecipe,
    with_defaults,
)
from conway._world.box import Box, moved, overlap, right, union
from conway._world.sets import same

TITLE_SECONDS = 3
_FILM_DEFAULTS: dict[str, Any] = {"fps": Options().fps, "resolution": DEFAULT_SIZE}


class MoviePlan(NamedTuple):
    """Shots of one run that follow each other without a cut."""

    shots: tuple[Shot, ...]

    @property
    def size(self) -> tuple[int, int]:
        return self.shots[0].layout.width, self.shots[0].layout.height

    @property
    def lengths(self) -> list[tuple[int, Place]]:
        """How many frames each shot has, and where it was asked for."""
        return [(shot.timeline.frames, shot.timeline.place) for shot in self.shots]


class TitlePlan(NamedTuple):
    card: Card
    frames: int
    place: Place

    @property
    def size(self) -> tuple[int, int]:
        return self.card.size

    @property
    def lengths(self) -> list[tuple[int, Place]]:
        return [(self.frames, self.place)]


class LineupPlan(NamedTuple):
    """Movies at the same time, each in its box on the backdrop. The longest sets the length."""

    backdrop: Backdrop
    panels: tuple[MoviePlan, ...]
    boxes: tuple[Box, ...]
    place: Place
    colour_bar: tuple[Frame, Box] | None
    """The bar that its panels share, and where that stands."""
    scale: ColourScale | None

    @property
    def size(self) -> tuple[int, int]:
        return self.backdrop.size

    @property
    def lengths(self) -> list[tuple[int, Place]]:
        return [(max(map(frames_of, self.panels)), self.place)]


Clip = MoviePlan | TitlePlan | LineupPlan
"""A stretch of a film from one cut to the next."""


class Plan(NamedTuple):
    fps: Fraction
    clips: tuple[Clip, ...]
    """There is a cut between each two."""
    dissolves: tuple[int, ...]
    """For each clip, how many of its first frames dissolve in from the clip before."""

    @property
    def size(self) -> tuple[int, int]:
        return self.clips[0].size

    @property
    def shots(self) -> list[Shot]:
        """The shots of all its movies, also of those in line-ups."""
        movies = (
            movie
            for clip in self.clips
            for movie in (clip.panels if isinstance(clip, LineupPlan) else [clip])
        )
        return [shot for movie in movies if isinstance(movie, MoviePlan) for shot in movie.shots]

    @property
    def frames(self) -> int:
        return sum(map(frames_of, self.clips))


def frames_of(clip: Clip) -> int:
    return sum(frames for frames, _ in clip.lengths)


class _Draft(NamedTuple):
    """A clip after the first pass."""

    recipe: MovieRecipe | TitleRecipe | LineupRecipe
    options: Options
    movies: list[list[Timeline]]
    """The timelines of its movie, or those of each panel."""
    dissolve: int

    @property
    def frames(self) -> int:
        if not self.movies:
            return self.options.length(TITLE_SECONDS)
        return max(sum(each.frames for each in movie) for movie in self.movies)


@each_note_once()
def plan_film(recipe: Recipe, shrink: float = 1) -> Plan:
    """Plan what the recipe asks for, at that share of its size."""
    drafts, frames = [], 0
    for draft in _drafts(recipe, {}, 0):
        with concerning("" if isinstance(draft.recipe, MovieRecipe) else str(draft.recipe.place)):
            frames += draft.frames
        _limits.check_frame_count(frames)
        drafts.append(draft)
    limits, clips = SizeLimits(shrink), []
    with progress("planning", len(drafts), is_wanted=len(drafts) > 1) as tick:
        for draft in drafts:
            clips.append(_finished(draft, limits))
            for timelines in draft.movies if len(drafts) > 1 else ():
                timelines[0].source.forget()  # Its turn may be far off, and there may be many more.
            tick()
    dissolves = (
        min(draft.dissolve, frames_of(clip) - 1) for draft, clip in zip(drafts, clips, strict=True)
    )
    return Plan(drafts[0].options.fps, tuple(clips), tuple(dissolves))


def _drafts(recipe: Recipe, defaults: Given, dissolve: int) -> Iterator[_Draft]:
    """The first pass. A film within a film gives its clips as if they stood in the outer one."""
    if isinstance(recipe, FilmRecipe):
        given = _FILM_DEFAULTS | with_defaults(recipe.given, defaults)
        own_dissolve = Options(**given).frames_in(recipe.fade)
        for number, clip in enumerate(recipe.clips):
            yield from _drafts(clip, given, own_dissolve if number else dissolve)
    elif isinstance(recipe, MovieRecipe):
        timelines = plan_timelines(recipe, defaults)
        yield _Draft(recipe, timelines[0].options, [timelines], dissolve)
    elif isinstance(recipe, TitleRecipe):
        # A film's caption is about generations, and a card has none.
        usable = {name: defaults[name] for name in {*CARD_OPTIONS} - {"caption"} & defaults.keys()}
        with concerning(str(recipe.place)):
            options = Options(**with_defaults(recipe.given, {"seconds": TITLE_SECONDS} | usable))
        yield _Draft(recipe, options, [], dissolve)
    else:
        # The theme's own caption would be repeated in every panel.
        given = _FILM_DEFAULTS | {"caption": ""} | with_defaults(recipe.given, defaults)
        with concerning(str(recipe.place)):
            # The backdrop looks like the first panel, so that dark panels do not stand on white.
            look = Options(**with_defaults(recipe.movies[0].given, given))
            options = replace(look, title=given.get("title"), font=given.get("font"))
            movies = [
                plan_timelines(m, given | {"title": text(m.name, "a name")}) for m in recipe.movies
            ]
        yield _Draft(recipe, options, movies, dissolve)


def _finished(draft: _Draft, limits: SizeLimits) -> Clip:
    """The second pass."""
    recipe, options = draft.recipe, draft.options
    if isinstance(recipe, MovieRecipe):
        return _movie_plan(list(map(Survey, draft.movies[0])), limits)
    size = shrunk(options.resolution or DEFAULT_SIZE, limits.shrink)
    font = Font(type_size_for(*size), options.font)
    with concerning(str(recipe.place)):
        if isinstance(recipe, TitleRecipe):
            if callable(options.caption):
                raise OptionError("a title card has no generation, so its caption must be text")
            subtitle = options.caption or ""
            card = title_card(recipe.text, subtitle, size, options.style, font)
            return TitlePlan(card, draft.frames, recipe.place)
        return _lineup_plan(draft, backdrop(options.title or "", size, options.style, font), font)


def _lineup_plan(draft: _Draft, behind: Backdrop, font: Font) -> LineupPlan:
    movies, scales = _with_shared_scales(draft.movies)
    shared = next((scale for scale in scales if scale and scales.count(scale) > 1), None)
    shared = shared if behind.theme.axes else None
    width = colour_bar_width(shared.ticks(), font) if shared else 0
    room = behind.room._replace(cols=behind.room.cols - width)
    board = movies[0][0].first.surface.box
    shape = min(max(board.rows / board.cols, 1 / 4), 4) if board else 1
    boxes, panels, bar = panel_boxes(len(movies), room, font.size // 2 * 2, shape), [], None
    for number, (surveys, box) in enumerate(zip(_surveys_of_panels(movies), boxes, strict=True)):
        # Of other panels with one scale, only the last has a bar.
        shares_bar = bool(scales[number]) and scales[number] in (shared, *scales[number + 1 :])
        panels.append(
            _movie_plan(surveys, SizeLimits(1, (box.cols, box.rows), font.size, shares_bar))
        )
    if shared:
        pairs = zip(panels, boxes, strict=True)
        whole = reduce(
            union, (moved(each.shots[0].layout.picture, *box[:2]) for each, box in pairs)
        )
        place = Box(
            whole.top - font.size, right(whole) + font.size, whole.rows + 2 * font.size, width
        )
        place = overlap(place, Box(0, 0, behind.size[1], behind.size[0]))
        bar = lone_colour_bar(shared, behind.theme, font, place.rows), place
    assert isinstance(draft.recipe, LineupRecipe)
    return LineupPlan(behind, tuple(panels), tuple(boxes), draft.recipe.place, bar, shared)


def _with_shared_scales(
    movies: list[list[Timeline]],
) -> tuple[list[list[Timeline]], list[ColourScale | None]]:
    """Give panels of amounts with one colour map the same limits. Also give each panel's scale."""

    def free_scale(shot: Timeline) -> ColourScale | None:
        return None if shot.options.clim else choose_colouring(shot).scale

    free = [scale for movie in movies for shot in movie if (scale := free_scale(shot))]

    def with_limits(shot: Timeline) -> Timeline:
        if not (own := free_scale(shot)):
            return shot
        lows, highs = zip(*(each[1:] for each in free if each.colours == own.colours), strict=True)
        return replace(shot, options=replace(shot.options, clim=(min(lows), max(highs))))

    movies = [list(map(with_limits, movie)) for movie in movies]
    return movies, [choose_colouring(movie[0]).scale for movie in movies]


def _surveys_of_panels(movies: list[list[Timeline]]) -> list[list[Survey]]:
    """Panels that begin with the same cells get the same view, so that they can be compared."""
    panels = [list(map(Survey, timelines)) for timelines in movies]
    alone = [surveys[0] for surveys in panels if len(surveys) == 1]
    for one, other in permutations(alone, 2):
        first, second = one.timeline.source.origin, other.timeline.source.origin
        is_same_view = one.timeline.options.camera == other.timeline.options.camera
        if is_same_view and first.bounds == second.bounds and same(first.cells, second.cells):
            one.companions.append(other)
    return panels


def _movie_plan(surveys: list[Survey], limits: SizeLimits) -> MoviePlan:
    shots = plan_shots(surveys, limits)
    note_what_will_not_show(shots)
    return MoviePlan(tuple(shots))
