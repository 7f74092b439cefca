"""The options of a film. Each is declared here once, with its default, its check and its help.

The command line makes its flags from these. Only `Movie`'s signature names them again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from conway._checks import frame_rate, number_between, one_of, whole_number
from conway._errors import OptionError
from conway._film import values
from conway._picture.colours import Colour, parse_colour
from conway._picture.themes import THEMES, Theme, restyled
from conway._world.box import Box


class Declaration(NamedTuple):
    """What is known of an option besides its name and its default."""

    group: str
    check: Callable[[Any, str], object]
    """Takes the caller's value and the option's name, and gives the value to use."""
    metavar: str | None
    """`None` for a switch."""
    help: str
    reads: type = str
    """What the command line turns its word into."""
    short: str | None = None


def _option(default: object, *declared: Any, **more: Any) -> Any:
    return field(default=default, metadata={"declared": Declaration(*declared, **more)})


def _count(default: int | None, group: str, metavar: str, help: str, **more: Any) -> Any:
    return _option(default, group, partial(whole_number, least=1), metavar, help, int, **more)


def _switch(group: str, help: str, default: bool | None = False, **more: Any) -> Any:
    return _option(default, group, lambda value, _: bool(value), None, help, **more)


_DURATION = partial(number_between, least=0, most=3600)
_THEME = partial(one_of, known=THEMES)


@dataclass(frozen=True)
class Options:
    """Everything that can be said about one shot, checked."""

    start: int = _option(0, "Scene", partial(whole_number, least=0), "GEN", "Run this long first.")
    iterations: int | None = _count(None, "Pace", "N", "Boards to show. [200]", short="-n")
    fps: Fraction = _option(
        Fraction(12), "Pace", frame_rate, "F", "As 12, 29.97 or 30000/1001. [12]"
    )
    step: int = _count(1, "Pace", "K", "Generations between boards. [1]")
    smooth: int = _count(1, "Pace", "N", "Frames per board, fading to the next. [1]")
    hold: float = _option(
        0, "Pace", _DURATION, "SECONDS", "Stay on the first and the last frame.", float
    )
    until_stable: bool = _switch("Pace", "Stop once settled, or after -n or 10,000 boards.")
    loop: bool = _switch("Pace", "Exactly one seamless cycle.")
    camera: str | Box = _option(
        "fit", "Camera", values.camera, "VIEW", "fit, follow or TOP,LEFT,ROWS,COLS. [fit]"
    )
    resolution: tuple[int, int] | None = _option(
        None, "Camera", values.resolution, "SIZE", "720p, 1080p, 4k or WxH. [within 1280x720]"
    )
    cell: int | None = _count(None, "Camera", "PX", "A cell's side. [the largest that fits]")
    theme: str = _option("matlab", "Look", _THEME, "NAME", f"{', '.join(THEMES)}. [matlab]")
    alive: Colour | None = _option(
        None, "Look", parse_colour, "COLOUR", "Any matplotlib colour, for live cells."
    )
    dead: Colour | None = _option(None, "Look", parse_colour, "COLOUR", "The same, for dead cells.")
    grid: bool | None = _switch("Look", "Lines between cells. [the theme's]", default=None)
    caption: str | None = _option(
        None, "Look", values.text, "TEXT", "May hold {generation}, {population} and {rule}."
    )
    counts: bool = _switch("Look", "Write each cell's number of neighbours on it.")
    graph: bool = _switch("Look", "A population curve that grows with the film.")
    quiet: bool = _switch("Other", "Print nothing but errors.", short="-q")

    def __post_init__(self) -> None:
        if self.loop and (self.iterations is not None or self.until_stable):
            raise OptionError(
                "a loop is exactly one cycle, so it takes no -n and no --until-stable"
            )
        if self.style.alive == self.style.dead:
            raise OptionError(
                "live and dead cells have the same colour; set both --alive and --dead"
            )

    @cached_property
    def style(self) -> Theme:
        """The theme, with the colours, the grid and the caption that were asked for."""
        theme = restyled(THEMES[self.theme], self.alive, self.dead, self.grid)
        return theme if self.caption is None else theme._replace(caption=self.caption)

    @property
    def held_frames(self) -> int:
        return round(self.hold * self.fps)


DECLARED: dict[str, Declaration] = {
    each.name: each.metadata["declared"] for each in fields(Options)
}
DEFAULTS = {each.name: each.default for each in fields(Options)}


def checked(given: Mapping[str, object]) -> dict[str, Any]:
    """The values to use for the options that a caller gave. `None` may stand for itself."""
    return {
        name: None if value is DEFAULTS[name] is None else DECLARED[name].check(value, name)
        for name, value in given.items()
    }
