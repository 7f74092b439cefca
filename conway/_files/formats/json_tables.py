"""JSON that holds a list of rows, or a list of cells as x and y, perhaps under some keys."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from conway import _limits
from conway._errors import ConwayError, excerpt
from conway._files.text.quoting import unquoted

_OPENING = re.compile(
    r'\s*+(?:\[\s*+)?\{\s*+"|\s*+\[\s*+"(?!(?i:true|false)")[^"\n,]{2,}+"\s*+,\s*+"'
)
_WHOLE = "the list"
"""The name of a table that is all of its file."""


def is_json(text: str) -> bool:
    """Whether it opens an object, or a list of objects or of drawn rows. Others are matrices."""
    return _OPENING.match(_unwrapped(text[:10_000])) is not None


def is_json_of_pairs(text: str) -> bool:
    """For `--format life106`: whether the pairs are in JSON, and not one to a line."""
    return is_json(text) or re.match(r"\s*\[\s*\[[^]\n]*\] *, *\[", text) is not None


def tables(text: str, *, are_pairs: bool = False) -> dict[str, Callable[[], str]]:
    """By its keys, such as `levels.0.grid`, a way to get each table as lines of text.

    With `are_pairs`, each row of a table is the x and the y of a live cell.
    """
    _limits.check_lines(text.count("[") + text.count("{"), one_per_cell=False)
    try:
        whole = json.loads(_unwrapped(text))
        found = dict(_find(whole, (), _is_table))
        points = {} if found else dict(_find(whole, (), _is_points))
    except json.JSONDecodeError as error:
        raise ConwayError(f"line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise ConwayError("the JSON is nested too deeply, or has too long a number") from None
    if points:
        found = {name: [[each["x"], each["y"]] for each in cells] for name, cells in points.items()}
    if not found:
        raise ConwayError(
            "the JSON has no list of rows, such as [[0, 1], [1, 1]], "
            'and no list of cells with only an x and a y, such as [{"x": 1, "y": 0}]'
        )
    as_text = _as_life106 if points or are_pairs else _as_lines
    return {name: partial(as_text, rows) for name, rows in found.items()}


def _unwrapped(text: str) -> str:
    """The text with its comment lines and a post's markup blanked."""
    return re.sub(r"(?m)^[ \t]*+(?://|#).*", "", unquoted(text))


def _find(
    value: object, keys: tuple[str, ...], is_wanted: Callable[[list[object]], bool]
) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and is_wanted(value):
        yield ".".join(keys) or _WHOLE, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                yield from _find(inner, (*keys, str(key)), is_wanted)


def _is_table(rows: list[object]) -> bool:
    """Whether these are lists of plain values, or rows drawn as strings, and not words."""
    if all(isinstance(row, str) for row in rows):
        return 0 < len({mark for row in rows for mark in str(row)}) <= 3
    return all(isinstance(row, list) and not {list, dict} & set(map(type, row)) for row in rows)


def _is_points(items: list[object]) -> bool:
    """Whether each has just an x and a y. A further key might say that the cell is dead."""
    return bool(items) and all(isinstance(item, dict) and {*item} == {"x", "y"} for item in items)


def _as_life106(pairs: list[Any]) -> str:
    for number, pair in enumerate(pairs, 1):
        if len(pair) != 2 or not all(type(n) in (int, float) and n % 1 == 0 for n in pair):
            raise ConwayError(f"cell {number}: {excerpt(pair)} is not two whole numbers, x and y")
    return "#Life 1.06\n" + "".join(f"{int(x)} {int(y)}\n" for x, y in pairs)


def _as_lines(rows: list[Any]) -> str:
    if isinstance(rows[0], str):
        return "\n".join(rows)
    if 2 < len(rows) == len(set(map(tuple, rows))) and {len(row) for row in rows} == {2}:
        raise ConwayError(
            "ambiguous: these are either rows of two cells, or coordinates; --format life106 "
            "reads them as coordinates x,y, and rows can be saved as CSV"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ConwayError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
        for col, value in enumerate(row, 1):
            if value not in (0, 1) and not (isinstance(value, str) and len(value) <= 1):
                raise ConwayError(f"row {number}, column {col}: {excerpt(value)} is not 0 or 1")
    return "\n".join(",".join(f'"{value}"' for value in row) for row in rows)
