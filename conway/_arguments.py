"""Turn a caller's argument into the value we need, or say why it will not do."""

import re
from collections.abc import Collection
from fractions import Fraction

from conway import _limits
from conway._errors import OptionError, excerpt, suggestion

_NUMBER = re.compile(
    r"([-+]?)(?:(\d{1,20})\^(\d{1,3})|(\d{1,19}/[1-9]\d{0,18}|"
    r"(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[-+]?\d{1,3})?))"
)


def as_number(value: object) -> Fraction | None:
    """Read a number exactly, or give `None`. This is the one grammar for every option.

    >>> [str(as_number(text)) for text in ("12", "-0.5", "1e3", "2^20", "30000/1001", "ten")]
    ['12', '-1/2', '1000', '1048576', '30000/1001', 'None']
    """
    if type(value) is int:
        return Fraction(value)
    parts = _NUMBER.fullmatch(str(value).strip().lower())
    if not parts:
        return None
    sign, base, power, plain = parts.groups()
    return Fraction(plain or int(base) ** int(power)) * (-1 if sign == "-" else 1)


def whole_number(value: object, name: str, least: int | None = None) -> int:
    number = value if type(value) is int else as_number(value)
    if number is None or number.denominator != 1:
        raise OptionError(
            f"{name} must be a whole number, such as 500, 1e9 or 2^20, not {excerpt(value)}"
        )
    if least is not None and number < least:
        raise OptionError(f"{name} must be at least {least}, not {excerpt(value)}")
    return int(number)


def whole_numbers(value: object, count: int, name: str, shape: str) -> tuple[int, ...]:
    """A sequence of `count` numbers, or the same as text such as `3,3` or `640x480`."""
    if isinstance(value, str):
        numbers = [as_number(part) for part in re.split(r"[,xX\u00d7]", value.strip("() "))]
        whole = [int(each) for each in numbers if each is not None and each.denominator == 1]
        if len(whole) == len(numbers) == count:
            return tuple(whole)
    elif isinstance(value, Collection) and len(value) == count:
        return tuple(whole_number(part, name) for part in value)
    raise OptionError(f"{name} must be {shape}, not {excerpt(value)}")


def number_between(value: object, name: str, least: float, most: float) -> float:
    number = value if isinstance(value, float) else as_number(value)
    if number is None or not least <= number <= most:
        raise OptionError(f"{name} must be from {least:g} to {most:g}, not {excerpt(value)}")
    return float(number)


def one_of(value: object, name: str, known: Collection[str]) -> str:
    if isinstance(value, str) and value.lower() in known:
        return value.lower()
    raise OptionError(
        f"{name} must be one of {', '.join(known)}, not {excerpt(value)}"
        + suggestion(str(value), known)
    )


def frame_rate(value: object, name: str = "fps") -> Fraction:
    fps = as_number(value)
    if fps is not None and _limits.SLOWEST_FPS <= fps <= _limits.FASTEST_FPS:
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
    digits, unit, is_binary = re.findall(r"(?is)^(.*?)(?:([kmgt])(i)?)?b?\Z", str(value).strip())[0]
    number = as_number(digits)
    if not number or number < 0:
        raise OptionError(f"{name} must be a size such as 8MB or 500kB, not {excerpt(value)}")
    power = "kmgt".index(unit.lower()) + 1 if unit else 0
    return int(number * (1024 if is_binary else 1000) ** power)


def exact_number(value: object, name: str, shape: str) -> Fraction:
    """A number from 0 to the limit on generations."""
    number = as_number(value)
    if number is None or number < 0:
        raise OptionError(f"{name} must be {shape}, not {excerpt(value)}")
    if number > _limits.GENERATIONS:
        raise OptionError(f"{name} must be within the limit of 10^18, not {excerpt(value)}")
    return number


def generations(value: object, name: str, least: int = 0) -> int:
    """A whole number of generations."""
    if (number := whole_number(value, name)) < least:
        raise OptionError(f"{name} must be {least} or more, not {excerpt(value)}")
    return int(exact_number(number, name, "a number"))
