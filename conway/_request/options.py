"""The options of a film. Each is declared here once, with its default, its check and its help.

The command line makes its flags from these. `Movie`'s signature names them again, and
`recipe.py` names those that a shot does not hand on to the next.
"""

from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from conway._arguments import frame_rate, generations, number_between, one_of, whole_number
from conway._errors import OptionError, suggestion
from conway._picture.colours import Colour, parse_colour
from conway._picture.overlays.labels import Label
from conway._picture.text import font_file
from conway._picture.themes import THEMES, Theme, restyled
from conway._request import option_values
from conway._request.option_values import FIT, CameraOption, Change
from conway._world.box import Box


class Declaration(NamedTuple):
    """What is known of an option besides its name and its default."""

    group: str
    check: Callable[[Any, str], object]
    """Takes the caller's value and the option's name, and gives the value to use."""
    metavar: str | None
    """`None` for a switch."""
    help: str
    short: str | None = None
    flag: str | None = None
    """For an option that holds several values: the flag that gives one of them."""


def _option(default: object, *declared: Any, **more: Any) -> Any:
    return field(default=default, metadata={"declared": Declaration(*declared, **more)})


def _count(default: int | None, group: str, metavar: str, help: str, **more: Any) -> Any:
    return _option(default, group, partial(whole_number, least=1), metavar, help, **more)


def _switch(group: str, help: str, default: bool | None = False, **more: Any) -> Any:
    return _option(default, group, lambda value, _: bool(value), None, help, **more)


_DURATION = partial(number_between, least=0, most=3600)
_THEME = partial(one_of, known=THEMES)


@dataclass(frozen=True)
class Options:
    """Everything that can be said about one shot, checked."""

    start: int = _option(0, "Scene", generations, "GEN", "Run this long first.")
    iterations: int | None = _count(None, "Pace", "N", "Generations to show. [200]", short="-n")
    fps: Fraction = _option(
        Fraction(12), "Pace", frame_rate, "F", "As 12, 29.97 or 30000/1001. [12]"
    )
    step: int = _option(
        1, "Pace", partial(generations, least=1), "K", "Show every Kth generation. [1]"
    )
    smooth: int = _count(1, "Pace", "N", "Frames per generation, fading to the next. [1]")
    seconds: float | None = _option(
        None, "Directing", _DURATION, "S", "The shot's length. [10, with --speed or --end]"
    )
    speed: Change[Fraction] | None = _option(
        None, "Directing", option_values.speed, "V|A..B", "Generations a second; 0 is a pause."
    )
    end: int | None = _option(None, "Directing", generations, "GEN", "The last frame's generation.")
    hold: float = _option(
        0, "Pace", _DURATION, "SECONDS", "Stay on the first and the last frame. [0]"
    )
    until_stable: bool = _switch("Pace", "Stop once settled, or after -n or 10,000 generations.")
    loop: bool = _switch("Pace", "Exactly one seamless cycle.")
    camera: CameraOption = _option(
        FIT,
        "Camera",
        option_values.camera,
        "VIEW",
        "fit, follow, follow:PART, action or TOP,LEFT,ROWS,COLS; or A..B, a move between "
        "boxes and fit. [fit]",
    )
    zoom: str | float | Change[str | float] | None = _option(
        None, "Directing", option_values.zoom, "ROWS|A..B", "Rows in view. An end may be fit."
    )
    travel: tuple[Fraction, Fraction] | None = _option(
        None,
        "Directing",
        option_values.velocity,
        "DOWN,ACROSS",
        "The camera's boxes move by so many cells a generation.",
    )
    resolution: tuple[int, int] | None = _option(
        None, "Camera", option_values.resolution, "SIZE", "720p, 1080p, 4k or WxH. [720p at most]"
    )
    cell: int | None = _count(None, "Camera", "PX", "A cell's side. [the largest that fits]")
    theme: str = _option("matlab", "Look", _THEME, "NAME", f"{', '.join(THEMES)}. [matlab]")
    settled: int = _option(
        6,
        "Look",
        option_values.settled,
        "N",
        "In the activity theme, what repeats after N generations is cool. [6]",
    )
    alive: Colour | None = _option(
        None, "Look", parse_colour, "COLOUR", "Any matplotlib colour, for live cells."
    )
    dead: Colour | None = _option(None, "Look", parse_colour, "COLOUR", "The same, for dead cells.")
    grid: bool | None = _switch("Look", "Lines between cells. [the theme's]", default=None)
    colors: Mapping[int | str, Colour] | None = _option(
        None,
        "Look",
        option_values.colours,
        "VALUE=COLOUR",
        "The colour of one value, state or part. May be repeated.",
        flag="--color",
    )
    legend: Mapping[int, str] | bool | None = _option(
        None,
        "Look",
        option_values.legend,
        "VALUE=NAME",
        "Name a value in a key; auto is the theme's key. May be repeated.",
        flag="--legend",
    )
    cmap: object = _option(
        None,
        "Look",
        option_values.colour_map,
        "NAME",
        "Draw the values as amounts, through a colour map such as hot.",
    )
    clim: tuple[float, float] | None = _option(
        None,
        "Look",
        option_values.colour_limits,
        "LOW,HIGH",
        "The amounts at the ends of the colour map. [the run's]",
    )
    caption: str | Callable[[int], str] | None = _option(
        None,
        "Look",
        option_values.caption,
        "TEXT",
        "May hold {generation}, {population} and {rule}.",
    )
    counts: bool = _switch("Look", "Write each cell's number of neighbours on it.")
    graph: bool | Mapping[str, Sized] = _option(
        False,
        "Look",
        option_values.graph,
        None,
        "A graph of the population, or of each named value, that grows with the film.",
    )
    times: Sized | None = _option(None, "Look", option_values.series, None, "")
    """It has no flag."""
    title: str | None = _option(
        None, "Directing", option_values.text, "TEXT", "A heading; with no pattern, a title card."
    )
    heading: str | None = _option(
        None, "Directing", option_values.text, "TEXT", "A title that never makes a title card."
    )
    parts: Mapping[str, Box | tuple[int, int]] | None = _option(
        None,
        "Directing",
        option_values.parts,
        "NAME@ROW,COL",
        "Colour the object there, or the cells in NAME@TOP,LEFT,ROWS,COLS, and all that is born "
        "from them; auto takes every object. May be repeated.",
        flag="--part",
    )
    labels: tuple[Label, ...] | None = _option(
        None,
        "Directing",
        option_values.labels,
        "TEXT@ROW,COL",
        "Point at a cell, at TEXT@TOP,LEFT,ROWS,COLS or at TEXT@PART; auto names objects. "
        "May be repeated.",
        flag="--label",
    )
    font: Path | None = _option(
        None, "Directing", font_file, "FILE", "A font for the text in the frame."
    )
    quiet: bool = _switch("Other", "Print nothing but errors.", short="-q")

    def __post_init__(self) -> None:
        if self.loop and (self.iterations is not None or self.until_stable):
            raise OptionError(
                "a loop is exactly one cycle, so it takes no -n and no --until-stable"
            )
        if self.loop and (self.is_timed or self.moves_camera):
            raise OptionError(
                "a loop is exactly one cycle, so it takes no --seconds, --speed, --end or A..B"
            )
        if self.is_timed and self.counts_generations:
            raise OptionError("--seconds, --speed and --end do not mix with -n, --step or --smooth")
        if self.end is not None and self.until_stable:
            raise OptionError("--until-stable finds the last generation, so it takes no --end")
        if None not in (self.seconds, self.speed) and (self.end is not None or self.until_stable):
            last = "--until-stable" if self.until_stable else "--end"
            raise OptionError(
                f"any two of --seconds, --speed and {last} settle the third; give two"
            )
        if self.cell and (self.moves_camera or self.zoom not in (None, FIT)):
            raise OptionError("--cell fixes the scale, so it takes no --zoom and no --camera A..B")
        if (self.cmap or self.clim) and (self.value_colours or self.value_names):
            raise OptionError("--cmap and --clim draw amounts, so they take no --color or --legend")
        if self.style.alive == self.style.dead:
            raise OptionError(
                "live and dead cells have the same colour; set both --alive and --dead"
            )

    @cached_property
    def style(self) -> Theme:
        """The theme, with the colours, the grid and the caption that were asked for."""
        theme = restyled(THEMES[self.theme], self.alive, self.dead, self.grid)
        if self.caption is None:
            return theme
        return theme._replace(caption="" if callable(self.caption) else self.caption)

    @property
    def value_colours(self) -> dict[int, Colour]:
        return {key: each for key, each in (self.colors or {}).items() if isinstance(key, int)}

    @property
    def value_names(self) -> Mapping[int, str]:
        return self.legend if isinstance(self.legend, Mapping) else {}

    @property
    def has_words_or_moves(self) -> bool:
        """Whether its frame is more than a still picture of cells."""
        return bool(self.title or self.caption or self.graph or self.counts or self.moves_camera)

    @property
    def held_frames(self) -> int:
        return round(self.hold * self.fps)

    @property
    def is_timed(self) -> bool:
        """Whether its pace is set in seconds, and not by counting generations."""
        return (self.seconds, self.speed, self.end) != (None, None, None)

    @property
    def ends_exactly(self) -> bool:
        """Whether it says which generation its last frame shows."""
        return self.end is not None or self.until_stable or self.counts_generations

    @property
    def counts_generations(self) -> bool:
        return (self.iterations, self.step, self.smooth) != (None, 1, 1)

    @property
    def moves_camera(self) -> bool:
        return bool(self.travel) or Change in (type(self.camera), type(self.zoom))

    def length(self, usual_seconds: float) -> int:
        """The frames in its `seconds`, or else in the usual number of them."""
        if self.seconds is not None and not self.frames_in(self.seconds):
            raise OptionError(f"{self.seconds:g} seconds at {float(self.fps):g} fps is no frame")
        return max(self.frames_in(self.seconds or usual_seconds), 1)

    def frames_in(self, seconds: float) -> int:
        return round(Fraction(str(seconds)) * self.fps)


DECLARED: dict[str, Declaration] = {
    each.name: each.metadata["declared"] for each in fields(Options)
}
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
"""The options that a title card takes."""
DEFAULTS = {each.name: each.default for each in fields(Options)}


def checked(given: Mapping[str, object]) -> dict[str, Any]:
    """The values to use for the options that a caller gave. `None` may stand for itself."""
    for name in given.keys() - DECLARED.keys():
        raise OptionError(f"there is no option {name}{suggestion(name, DECLARED)}")
    values = {
        name: None if value is DEFAULTS[name] is None else DECLARED[name].check(value, name)
        for name, value in given.items()
    }
    if (heading := values.pop("heading", None)) is not None:
        if values.get("title") is not None:
            raise OptionError("--heading and --title are two names for one text; give one")
        values["title"] = heading
    return values
