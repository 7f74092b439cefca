"""The options of a film, checked."""

import unicodedata
from fractions import Fraction
from typing import NamedTuple

from conway import _limits
from conway._checks import frame_rate, number_between, one_of, whole_number, whole_numbers
from conway._errors import OptionError, excerpt
from conway._picture.colours import parse_colour
from conway._picture.themes import THEMES, Theme, restyled
from conway._world.box import Box

_RESOLUTIONS = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
_LONGEST_CAPTION = 1000


class Pace(NamedTuple):
    iterations: int | None
    fps: Fraction
    start: int
    step: int
    smooth: int
    held_frames: int
    until_stable: bool
    loop: bool


class Look(NamedTuple):
    camera: str | Box
    resolution: tuple[int, int] | None
    cell: int | None
    theme: Theme
    grid_forced: bool
    counts: bool
    graph: bool


def checked_pace(
    *,
    iterations: object,
    fps: object,
    start: object,
    step: object,
    smooth: object,
    hold: object,
    until_stable: bool,
    loop: bool,
) -> Pace:
    if loop and (iterations is not None or until_stable):
        raise OptionError("a loop is exactly one cycle, so it takes no -n and no --until-stable")
    rate = frame_rate(fps)
    return Pace(
        None if iterations is None else whole_number(iterations, "iterations", 1),
        rate,
        whole_number(start, "start", 0),
        whole_number(step, "step", 1),
        whole_number(smooth, "smooth", 1),
        round(number_between(hold, "hold", 0, 3600) * rate),
        until_stable,
        loop,
    )


def checked_look(
    *,
    camera: object,
    resolution: object,
    cell: object,
    theme: object,
    alive: object,
    dead: object,
    grid: bool | None,
    caption: object,
    counts: bool,
    graph: bool,
) -> Look:
    styled = restyled(
        THEMES[one_of(theme, "theme", THEMES)],
        None if alive is None else parse_colour(alive, "alive"),
        None if dead is None else parse_colour(dead, "dead"),
        grid,
    )
    if styled.alive == styled.dead:
        raise OptionError("live and dead cells have the same colour; set both --alive and --dead")
    if caption is not None:
        styled = styled._replace(caption=_caption(caption))
    cell_pixels = None if cell is None else whole_number(cell, "cell", 1)
    return Look(
        _camera(camera), _resolution(resolution), cell_pixels, styled, bool(grid), counts, graph
    )


def _caption(caption: object) -> str:
    if not isinstance(caption, str) or len(caption) > _LONGEST_CAPTION:
        raise OptionError(
            f"caption must be text of at most {_LONGEST_CAPTION} characters, not {excerpt(caption)}"
        )
    # macOS hands over an accented letter as two characters, which the font would draw apart.
    return unicodedata.normalize("NFC", caption).expandtabs(4)


def _camera(camera: object) -> str | Box:
    if isinstance(camera, str) and camera.lower() in ("fit", "follow"):
        return camera.lower()
    box = Box(*whole_numbers(camera, 4, "camera", "fit, follow or TOP,LEFT,ROWS,COLS"))
    if min(box.rows, box.cols) < 1:
        raise OptionError(f"the camera must see at least 1 x 1 cells, not {box.rows} x {box.cols}")
    _limits.check_positions(*box)
    return box


def _resolution(resolution: object) -> tuple[int, int] | None:
    if resolution is None:
        return None
    if isinstance(resolution, str):
        resolution = _RESOLUTIONS.get(resolution.lower(), resolution)
    width, height = whole_numbers(resolution, 2, "resolution", "720p, 1080p, 4k or WxH")
    if min(width, height) < 1:
        raise OptionError(f"resolution must be at least 1x1, not {width}x{height}")
    _limits.check_frame(width, height)
    return width, height
