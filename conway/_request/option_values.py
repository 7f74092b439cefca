"""Reading the values of film options that are more than a number or a name."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sized
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from conway import _limits
from conway._arguments import as_number, exact_number, whole_number, whole_numbers
from conway._errors import OptionError, excerpt, suggestion
from conway._picture.colours import Colour, parse_colour
from conway._picture.overlays.labels import Label
from conway._world.box import Box

_RESOLUTIONS = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
_LONGEST_TEXT = 1000
_NOT_A_LETTER = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""Control characters cannot be drawn, and XML does not allow them."""
_MOST_PANELS = 200

FIT = "fit"
EVERY_OBJECT = "auto"
"""Among parts, it makes a part of every separate object."""
AUTO = Label("auto", Box(0, 0, 0, 0))
"""Among labels, it stands for the names of the known objects in view."""
End = TypeVar("End")


@dataclass(frozen=True)
class Change(Generic[End]):
    """A value that changes over a shot. With no `start`, it goes on from the shot before."""

    start: End | None
    end: End


@dataclass(frozen=True)
class Follow:
    """A camera that goes with the pattern, or with one part of it."""

    part: str = ""
    lets_ships_go: bool = False
    """Whether it leaves out the ships that fly away from the start, however near they are."""


FOLLOW = Follow()
CameraOption = str | Box | Follow | Change[str | Box]


def is_boxes(camera: CameraOption) -> bool:
    """Whether the camera is given by one box or two, and not by the pattern."""
    ends = (camera.start or camera.end, camera.end) if isinstance(camera, Change) else (camera,)
    return all(isinstance(end, Box) for end in ends)


def text(value: object, name: str) -> str:
    """Words to be drawn."""
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise OptionError(
            f"{name} must be text of at most {_LONGEST_TEXT} characters, not {excerpt(value)}"
        )
    # macOS hands over an accented letter as two characters, which the font would draw apart.
    lines = unicodedata.normalize("NFC", value).expandtabs(4).replace("\r\n", "\n")
    return _NOT_A_LETTER.sub(" ", lines)


def speed(value: object, name: str) -> Change[Fraction]:
    """Generations a second, which may change over the shot."""
    return _change(value, name, _speed) or Change(_speed(value, name), _speed(value, name))


def camera(value: object, name: str) -> CameraOption:
    word, _, part = value.partition(":") if isinstance(value, str) else ("", "", "")
    if word.lower() == "follow":
        return Follow(part.strip())
    if word.lower() == "action" and not part:
        return Follow(lets_ships_go=True)
    return _change(value, name, _camera_end) or _camera_end(value, name)


def zoom(value: object, name: str) -> str | float | Change[str | float]:
    """Rows in view, which may change over the shot."""
    return _change(value, name, _zoom_end) or _zoom_end(value, name)


def labels(value: object, name: str) -> tuple[Label, ...]:
    """Labels, from texts and their places, or from words such as `block@3,4`."""
    if isinstance(value, Mapping):
        return tuple(_label(words, place) for words, place in value.items())
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
        raise OptionError(f"{name} must be like {{'block': (3, 4)}}, not {excerpt(value)}")
    for entry in entries:
        if entry and "@" not in entry and entry.lower() != AUTO.text:
            raise OptionError(f"a label must be auto or like TEXT@ROW,COL, not {excerpt(entry)}")
    return tuple(_label(*e.rsplit("@", 1)) if "@" in e else AUTO for e in entries if e)


def _label(words: object, place: object) -> Label:
    if not text(words, "a label").strip():
        raise OptionError("a label needs some text before its @")
    if isinstance(place, str) and is_name(place):
        return Label(text(words, "a label"), Box(0, 0, 0, 0), part=place)
    where = _cell_or_box(place, f"the place of the label {excerpt(words)}")
    return Label(text(words, "a label"), where if isinstance(where, Box) else Box(*where, 1, 1))


def parts(value: object, name: str) -> dict[str, Box | tuple[int, int]]:
    """Where each part is, from a dict or from words such as `left@3,4`."""
    if isinstance(value, Mapping):
        places = list(value.items())
    else:
        words = [value] if isinstance(value, str) else value
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            raise OptionError(f"{name} must be like {{'left': (3, 4)}}, not {excerpt(value)}")
        for word in (w for w in words if w not in ("", EVERY_OBJECT) and "@" not in w):
            raise OptionError(f"a part must be auto or like NAME@ROW,COL, not {excerpt(word)}")
        places = [word.rsplit("@", 1) if "@" in word else (word, None) for word in words if word]
    found: dict[str, Box | tuple[int, int]] = {}
    for part, place in places:
        if not is_name(part) or re.search("[@=]", part) or (part == EVERY_OBJECT and place):
            raise OptionError(
                f"a part's name must begin with a letter, have no @ or =, and not be auto, "
                f"unlike {excerpt(part)}"
            )
        if part in found:
            raise OptionError(f"two parts are called {excerpt(part)}")
        is_auto = part == EVERY_OBJECT
        found[part] = (0, 0) if is_auto else _cell_or_box(place, f"the place of the part {part}")
    return found


def _cell_or_box(place: object, name: str) -> Box | tuple[int, int]:
    shape = "ROW,COL or TOP,LEFT,ROWS,COLS"
    numbers = place.split(",") if isinstance(place, str) else place
    if not isinstance(numbers, Sized) or len(numbers) != 2:
        return _box(place, name, shape)
    row, col = whole_numbers(place, 2, name, shape)
    _limits.check_positions(row, col)
    return row, col


def _change(value: object, name: str, end: Callable[[object, str], End]) -> Change[End] | None:
    """The value as `A..B`, `..B` or a pair; `None` if it is none of these."""
    if isinstance(value, str) and ".." in value:
        first, _, last = (part.strip() for part in value.partition(".."))
        if not last or last.startswith("."):
            raise OptionError(f"{name} must be like A..B or ..B, not {excerpt(value)}")
        return Change(end(first, name) if first else None, end(last, name))
    if isinstance(value, tuple | list) and len(value) == 2:
        return Change(None if value[0] is None else end(value[0], name), end(value[1], name))
    return None


def _speed(value: object, name: str) -> Fraction:
    return exact_number(value, name, "generations a second, such as 12 or 10..2000")


def _zoom_end(value: object, name: str) -> str | float:
    if isinstance(value, str) and value.lower() == FIT:
        return FIT
    rows = exact_number(value, name, "a number of rows or fit, such as 60 or 60..fit")
    if rows < 1:
        raise OptionError(f"{name} must show at least 1 row, not {excerpt(value)}")
    return float(rows)


def _camera_end(value: object, name: str) -> str | Box:
    if isinstance(value, str) and value.lower() == FIT:
        return FIT
    return _box(
        value, name, "fit, follow, action, TOP,LEFT,ROWS,COLS, or A..B between boxes and fit"
    )


def _box(value: object, name: str, shape: str) -> Box:
    box = Box(*whole_numbers(value, 4, name, shape))
    if min(box.rows, box.cols) < 1:
        raise OptionError(f"{name} must hold at least 1 x 1 cells, not {box.rows} x {box.cols}")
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


def caption(value: object, name: str) -> str | Callable[[int], str]:
    """Text, or a function from the generation to the text."""
    return _CheckedCaption(value) if callable(value) else text(value, name)


@dataclass(frozen=True)
class _CheckedCaption:
    function: Callable[[int], object]

    def __call__(self, generation: int) -> str:
        return text(self.function(generation), f"the caption of generation {generation}")


def colours(value: object, name: str) -> dict[int | str, Colour]:
    """A colour for some values or parts, from a dict or from words such as `1=green`."""
    pairs = _pairs(value, name, "VALUE=COLOUR (as in 1=red)", "{1: 'green', 2: 'red'}")
    return {
        key if is_name(key) else _whole_value(key, name): parse_colour(c, f"the colour of {key}")
        for key, c in pairs
    }


def legend(value: object, name: str) -> dict[int, str] | bool:
    """A name for some values. `auto` gives `True`, which asks for the theme's own key."""
    if isinstance(value, str | tuple) and tuple(np.atleast_1d(value)) == ("auto",):
        return True
    pairs = _pairs(value, name, "VALUE=NAME", "{1: 'tree', 2: 'fire'}")
    return {_whole_value(k, name): " ".join(text(v, f"the name of {k}").split()) for k, v in pairs}


def colour_map(value: object, name: str) -> object:
    """A matplotlib colour map, or its name in any case."""
    import matplotlib
    from matplotlib.colors import Colormap

    known = {each.lower(): each for each in matplotlib.colormaps}
    if isinstance(value, str) and value.lower() in known:
        return matplotlib.colormaps[
            value if value in matplotlib.colormaps else known[value.lower()]
        ]
    if isinstance(value, Colormap):
        return value
    raise OptionError(
        f"{name} must be a matplotlib colour map, such as viridis, hot, gray, jet or coolwarm, "
        f"not {excerpt(value)}{suggestion(str(value), known.values())}"
    )


def colour_limits(value: Any, name: str) -> tuple[float, float]:
    """The amounts at the two ends of a colour map."""
    with suppress(TypeError, ValueError, OverflowError):
        ends = value.strip("()[] ").split(",") if isinstance(value, str) else value
        low, high = (float(as_number(end)) for end in ends)  # type: ignore[arg-type]
        if low < high and math.isfinite(high - low):
            return low, high
    raise OptionError(f"{name} must be LOW,HIGH with LOW less than HIGH, not {excerpt(value)}")


def graph(value: object, name: str) -> bool | dict[str, Sized]:
    """Whether to draw the usual graph, or the user's own curves by their names."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if not isinstance(value, Mapping) or not value:
        raise OptionError(
            f"{name} must be True, or like {{'energy': values}}, not {excerpt(value)}"
        )
    return {
        text(key, "a curve's name"): series(each, f"the curve {key}") for key, each in value.items()
    }


def series(value: object, name: str) -> Sized:
    """One number for each step. They are read later, since a generator may yet be adding them."""
    if isinstance(value, str | Mapping | set) or not isinstance(value, Sized):
        raise OptionError(
            f"{name} must be a list with a number for each step, not {excerpt(value)}"
        )
    return value


def is_name(word: object) -> bool:
    """Whether this could be the name of a part, which begins with a letter."""
    return isinstance(word, str) and word[:1].isalpha()


def _pairs(value: object, name: str, shape: str, example: str) -> list[tuple[Any, object]]:
    """The keys and values of a dict, or of words that have the shape KEY=VALUE."""
    if isinstance(value, Mapping):
        return list(value.items())
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise OptionError(f"{name} must be like {example}, not {excerpt(value)}")
    for word in (word for word in words if word and "=" not in word):
        raise OptionError(f"{name} must be like {shape} or {example}, not {excerpt(word)}")
    return [(word.partition("=")[0].strip(), word.partition("=")[2]) for word in words if word]


def _whole_value(key: object, name: str) -> int:
    return int(key) if isinstance(key, bool | np.bool_) else whole_number(key, f"a value in {name}")


class Panels(NamedTuple):
    """How many panels a sheet has, and perhaps how many stand in a row, or what they show."""

    number: int
    across: int | None = None
    generations: tuple[int, ...] = ()


def panels(value: object, name: str) -> Panels:
    """A number of panels, rows and columns as in `2x3` or `(2, 3)`, or a list of generations."""
    listed = value.rstrip(",").split(",") if isinstance(value, str) and "," in value else value
    is_pair = isinstance(value, tuple) and len(value) == 2
    if isinstance(listed, list | tuple | range | np.ndarray) and len(listed) and not is_pair:
        chosen = sorted({whole_number(each, f"a generation in {name}") for each in listed})
        result = Panels(len(chosen), None, tuple(chosen))
    elif as_number(value) is None:
        rows, cols = whole_numbers(value, 2, name, "N, ROWSxCOLS or generations such as 0,5,20")
        result = Panels(whole_number(rows, "rows", 1) * whole_number(cols, "cols", 1), cols)
    else:
        result = Panels(whole_number(value, name, 1))
    if result.number > _MOST_PANELS:
        raise OptionError(f"a sheet has {_MOST_PANELS} panels at most, not {result.number}")
    return result


def settled(value: object, name: str) -> int:
    if (number := whole_number(value, name, 1)) > _limits.FRAMES:
        raise OptionError(f"{name} must be within the limit of {_limits.FRAMES:,} generations")
    return number


def velocity(value: object, name: str) -> tuple[Fraction, Fraction]:
    """Rows and columns a generation, such as `1/4,-1/4`."""
    numbers = value.split(",") if isinstance(value, str) else value
    if isinstance(numbers, list | tuple) and len(numbers) == 2:
        down, across = map(as_number, numbers)
        if down is not None and across is not None:
            return down, across
    raise OptionError(f"{name} must be DOWN,ACROSS, such as 1/4,-1/4, not {excerpt(value)}")
