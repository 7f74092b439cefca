"""Reading the values of film options that are more than a number or a name."""

import unicodedata

from conway import _limits
from conway._checks import whole_numbers
from conway._errors import OptionError, excerpt
from conway._world.box import Box

_RESOLUTIONS = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
_LONGEST_TEXT = 1000


def text(value: object, name: str) -> str:
    """Words to be drawn."""
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise OptionError(
            f"{name} must be text of at most {_LONGEST_TEXT} characters, not {excerpt(value)}"
        )
    # macOS hands over an accented letter as two characters, which the font would draw apart.
    return unicodedata.normalize("NFC", value).expandtabs(4)


def camera(value: object, name: str) -> str | Box:
    if isinstance(value, str) and value.lower() in ("fit", "follow"):
        return value.lower()
    box = Box(*whole_numbers(value, 4, name, "fit, follow or TOP,LEFT,ROWS,COLS"))
    if min(box.rows, box.cols) < 1:
        raise OptionError(f"the camera must see at least 1 x 1 cells, not {box.rows} x {box.cols}")
    _limits.check_positions(*box)
    return box


def resolution(value: object, name: str) -> tuple[int, int]:
    """A frame's width and height."""
    if isinstance(value, str):
        value = _RESOLUTIONS.get(value.lower(), value)
    width, height = whole_numbers(value, 2, name, "720p, 1080p, 4k or WxH")
    if min(width, height) < 1:
        raise OptionError(f"{name} must be at least 1x1, not {width}x{height}")
    _limits.check_frame(width, height)
    return width, height
