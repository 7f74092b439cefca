"""MATLAB's ways of calling: axes as the first argument, styles such as "r--o", and colours."""

import re
from collections.abc import Callable, Collection
from functools import wraps
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar, cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar
from numpy.typing import NDArray

from conway._errors import ConwayError, OptionError, excerpt
from conway._matlab.newplot import in_use

Function = TypeVar("Function", bound=Callable[..., Any])

_COLOURS = {
    "red": "#ff0000",
    "green": "#00ff00",
    "blue": "#0000ff",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "yellow": "#ffff00",
    "white": "#ffffff",
    "black": "#000000",
}
_COLOURS |= {"k" if name == "black" else name[0]: colour for name, colour in _COLOURS.items()}
_MARKERS: dict[str, Any] = {"p": "*", "h": (6, 1, 0), "*": (8, 2, 0)}
"""MATLAB's pentagram, hexagram and asterisk, as matplotlib names them."""
_COLOUR_KEYWORDS = re.compile(r".*colors?|c|mec|mfc|ec|fc")
_STYLE_PART = re.compile(
    rf"(?P<marker>square|diamond|pentagram|hexagram|[.o+*xsd^v<>ph_|])|(?P<line>--|-\.|-|:)"
    rf"|(?P<colour>{'|'.join(_COLOURS)})"
)
_PROPERTY = re.compile(r"(?i)[a-z]*(?:colou?r|width|size|style|alpha|weight|name|mode|ment|data)")
_OTHER_PROPERTIES = "location", "marker", "position", "parent", "interpreter", "rotation"
_KEYWORDS = {"location": "loc", "displayname": "label", "facealpha": "alpha", "alphadata": "alpha"}
"""MATLAB's properties that matplotlib has under another name."""


class Style(NamedTuple):
    """The parts of a style such as "r--o", as matplotlib names them. Any may be missing."""

    colour: str | None = None
    line: str | None = None
    marker: Any = None


def matlab_call(pyplot_way: str) -> Callable[[Function], Function]:
    """Let a function take axes as its first argument, and name the call in each of its errors."""

    def decorated(function: Function) -> Function:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            before = None
            if arguments and isinstance(arguments[0], Axes | Colorbar):
                before = plt.gcf().gca() if plt.get_fignums() and plt.gcf().axes else None
                plt.sca(
                    arguments[0].ax if isinstance(arguments[0], Colorbar) else in_use(arguments[0])
                )
                arguments = arguments[1:]
            keywords = {_KEYWORDS.get(k.lower(), k.lower()): v for k, v in keywords.items()}
            for name in filter(_COLOUR_KEYWORDS.fullmatch, keywords):
                keywords[name] = colour_of(keywords[name])
            try:
                return function(*arguments, **keywords)
            except (ConwayError, TypeError, ValueError, AttributeError) as error:
                problem = _about_pairs(arguments) or str(error).rstrip(".")
                raise OptionError(
                    f"{function.__name__}: {problem}; for other kinds of call, use {pyplot_way}"
                ) from None
            finally:
                if before:
                    plt.sca(in_use(before))

        return cast(Function, call)

    return decorated


def _about_pairs(arguments: tuple[Any, ...]) -> str | None:
    """What to write instead, if the arguments hold one of MATLAB's name and value pairs."""
    for name, value in pairwise(arguments):
        if is_property(name):
            keyword = _KEYWORDS.get(name.lower(), name.lower())
            return f"write {name!r}, {excerpt(value)} as a keyword: {keyword}={excerpt(value)}"
    return None


def is_property(word: object) -> bool:
    """Whether it is the name in one of MATLAB's name and value pairs, such as "LineWidth"."""
    return isinstance(word, str) and bool(
        _PROPERTY.fullmatch(word) or word.lower() in _OTHER_PROPERTIES
    )


def colour_of(given: Any) -> Any:
    """A colour for matplotlib, whose own "g", "c", "m" and "y" are darker than MATLAB's."""
    return _COLOURS.get(given, given) if isinstance(given, str) else given


def style_of(text: str) -> Style:
    """Read a style. Its parts may come in any order.

    >>> style_of("--go")
    Style(colour='#00ff00', line='--', marker='o')
    """
    found = list(_STYLE_PART.finditer(text))
    parts = {part.lastgroup: part[0] for part in found}
    if len(parts) < len(found) or "".join(parts.values()) != text:
        raise OptionError(
            "a style has a colour (r g b c m y k w), a line (- -- : -.) or a marker "
            f"(. o s x + * d ^ v), such as 'k.' or 'r--', and {excerpt(text)} is not one"
        )
    marker = parts.get("marker", "")[:1] or None
    return Style(colour_of(parts.get("colour")), parts.get("line"), marker_of(marker))


def marker_of(given: Any) -> Any:
    return _MARKERS.get(given, given) if isinstance(given, str) else given


def word_of(given: object, known: Collection[str]) -> str:
    if not isinstance(given, str) or given.lower() not in known:
        raise OptionError(f"it takes {', '.join(map(repr, known))}, not {excerpt(given)}")
    return given.lower()


def numbers_in(given: Any, what: str = "the values") -> NDArray[Any]:
    """An array of real numbers. A sparse matrix is made dense, and a masked value becomes NaN."""
    if isinstance(given, np.ma.MaskedArray):
        given = np.ma.filled(given.astype(float), np.nan)
    array = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
    if array.dtype.kind not in "buif":
        raise OptionError(f"{what} must be real numbers, not {excerpt(given)}")
    return array


def matrix_in(given: Any, *, may_be_rgb: bool = False) -> NDArray[Any]:
    array = numbers_in(given)
    if not (array.ndim == 2 or (may_be_rgb and array.shape[2:] == (3,))) or not array.size:
        wanted = "a 2-D array of numbers" + " or rows x columns x 3" * may_be_rgb
        raise OptionError(f"it takes {wanted}, not an array of shape {array.shape}")
    return array


def limits_in(given: Any, count: int = 2) -> list[float]:
    """Pairs of a low and a high end. An infinite end means that of the data."""
    ends = numbers_in(given, "the limits").astype(float).ravel()
    if len(ends) != count or not (ends[::2] < ends[1::2]).all():
        raise OptionError(
            f"the limits must be {count} numbers, with each low end before its high end, "
            f"not {excerpt(given)}"
        )
    return ends.tolist()  # type: ignore[no-any-return]
