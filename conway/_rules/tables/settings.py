"""The numbered lines of a `@TABLE` or a `@TREE`, and the settings with which they begin."""

import re

from conway._errors import ConwayError, excerpt

Lines = list[tuple[int, str]]


def error(number: int, problem: str) -> ConwayError:
    return ConwayError(f"line {max(number, 1)}: {problem}")  # A heading that we add is line 0.


def whole_number(word: str, number: int, least: int, most: int, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word) or not least <= int(word) <= most:
        raise error(number, f"{what} must be from {least} to {most}, not {excerpt(word)}")
    return int(word)


def settings(lines: Lines, *names: str) -> tuple[list[tuple[int, str]], Lines]:
    """The line and the value of each of these settings, and the lines that follow them."""
    found: dict[str, tuple[int, str]] = {}
    rest = lines[1:]
    for number, line in lines[1:]:
        setting = re.fullmatch(r"(\w+)\s*[:=]\s*(\S+).*", line)
        if not setting or setting[1].lower() not in names:
            break
        found[setting[1].lower()], rest = (number, setting[2]), rest[1:]
    for name in names:
        if name not in found:
            raise error((rest or lines)[0][0], f"{name} must be given before the rest")
    return [found[name] for name in names], rest
