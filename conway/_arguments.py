"""Turn a caller's argument into the value we need, or say why it will not do."""

import math
import re
from collections.abc import Collection
from fractions import Fraction
from numbers import Real
from typing import cast

from conway import _limits
from conway._errors import OptionError, excerpt, suggestion


def whole_number(value: object, name: str, least: int | None = None) -> int:
    if not isinstance(value, Real) or isinstance(value, bool) or value % 1 != 0:
        raise OptionError(f"{name} must be a whole number, not {excerpt(value)}")
    number = int(math.floor(value))  # noqa: RUF046 - numpy's numbers may stay their own type
    if least is not None and number < least:
        raise OptionError(f"{name} must be at least {least}, not {number}")
    return number


def whole_numbers(value: object, count: int, name: str, shape: str) -> tuple[int, ...]:
    """A sequence of `count` numbers, or the same as text such as `3,3` or `640x480`."""
    if isinstance(value, str):
        parts = re.split(r"[,xX\u00d7]", value.strip("() "))
        if len(parts) == count and all(re.fullmatch(r" *[-+]?\d{1,19} *", p) for p in parts):
            return tuple(map(int, parts))
    elif isinstance(value, Collection) and len(value) == count:
        return tuple(whole_number(part, name) for part in value)
    raise OptionError(f"{name} must be {shape}, not {excerpt(value)}")


def number_between(value: object, name: str, least: float, most: float) -> float:
    if not isinstance(value, Real) or not least <= cast(float, value) <= most:
        raise OptionError(f"{name} must be from {least:g} to {most:g}, not {excerpt(value)}")
    return float(value)


def one_of(value: object, name: str, known: Collection[str]) -> str:
    if isinstance(value, str) and value.lower() in known:
        return value.lower()
    raise OptionError(
        f"{name} must be one of {', '.join(known)}, not {excerpt(value)}"
        + suggestion(str(value), known)
    )


def frame_rate(value: object, name: str = "fps") -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"\d{0,18}\.?\d{1,30}|\d{1,18}/[1-9]\d{0,18}", text):
        fps = Fraction(text)
        if _limits.SLOWEST_FPS <= fps <= _limits.FASTEST_FPS:
            return fps.limit_denominator(10_000)
    raise OptionError(
        f"{name} must be a number such as 12, 29.97 or 30000/1001, within the limits of "
        f"{float(_limits.SLOWEST_FPS)} and {_limits.FASTEST_FPS}, not {excerpt(value)}"
    )


def quality(value: object, name: str = "quality") -> int:
    number = whole_number(value, name)
    if not 1 <= number <= 100:
        raise OptionError(f"{name} must be from 1 to 100, not {number}")
    return number


def byte_count(value: object, name: str) -> int:
    """A number of bytes, or the same as text such as `8MB`, `500 kB` or `2GiB`."""
    match = re.fullmatch(
        r"(\d{1,18}(?:\.\d{1,9})?) *(?:([kmgt])(i)?)?b?", str(value).strip().lower()
    )
    if not match or isinstance(value, bool) or not float(match[1]):
        raise OptionError(f"{name} must be a size such as 8MB or 500kB, not {excerpt(value)}")
    power = "kmgt".index(match[2]) + 1 if match[2] else 0
    return int(Fraction(match[1]) * (1024 if match[3] else 1000) ** power)


def exact_number(value: object, name: str, shape: str) -> Fraction:
    """A number from 0 to the limit on generations; also as text such as `0.5`, `1e9` or `2^20`."""
    text, number = str(value).strip().lower(), None
    if power := re.fullmatch(r"(\d{1,20})\^(\d{1,3})", text):
        number = Fraction(int(power[1]) ** int(power[2]))
    elif re.fullmatch(
        r"\+?(\d{1,30}\.?\d{0,30}|\.\d{1,30})(e[-+]?\d{1,2})?|\d{1,18}/[1-9]\d{0,18}", text
    ):
        number = Fraction(text)
    if number is None:
        raise OptionError(f"{name} must be {shape}, not {excerpt(value)}")
    if number > _limits.GENERATIONS:
        raise OptionError(f"{name} must be within the limit of 10^18, not {excerpt(value)}")
    return number


def generations(value: object, name: str, least: int = 0) -> int:
    """A whole number of generations; also as text such as `1e9` or `2^20`."""
    if isinstance(value, str):
        if re.fullmatch(r"\s*-\.?\d[\d.e^]*\s*", value):
            raise OptionError(f"{name} must be {least} or more, not {excerpt(value)}")
        exact = exact_number(value, name, "a whole number, such as 500, 1e9 or 2^20")
        value = int(exact) if exact.denominator == 1 else value
    number = whole_number(value, name, least)
    if number > _limits.GENERATIONS:
        raise OptionError(f"{name} must be within the limit of 10^18, not {excerpt(value)}")
    return number
