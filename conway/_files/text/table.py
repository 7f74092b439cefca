"""Cutting the text of a matrix into rows of fields, as its author meant them."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from conway._files.text.lines import Line

_DECIMAL_COMMAS = re.compile(r"\s*+(?:[-+]?\d,\d{2,}+(?:[eE][-+]?\d+)?\s*+)++")
_KEEPS_CELLS = re.compile(
    r"(?:as)?array|matrix|tensor|DataFrame|Board|logical|sparse|double|single|u?int\d*|spy|imagesc"
)


class Row(NamedTuple):
    """The fields of one row, and the line on which they stand."""

    line: Line
    fields: list[str]


def rows_of(lines: list[Line]) -> Iterator[Row]:
    """The rows of a table, whichever separator or brackets it has."""
    texts = {line.text for line in lines}
    if any("[" in text for text in texts):
        yield from _bracketed(lines)
        return
    separator = _separator(texts)
    is_indented = separator == "\t" and _is_indented(set(map(_without_row_end, texts)))
    for line in lines:
        text = line.text if separator == ";" else _without_row_end(line.text)
        if separator == "|":
            text = text.strip().strip("|")
        yield Row(
            line, _fields(Line(line.number, text.lstrip() if is_indented else text), separator)
        )


def _separator(lines: set[str]) -> str:
    """What divides the cells: a character, a space for any white space, or nothing at all."""
    texts = [re.sub(r'"[^"]*"', "q", _without_row_end(line)).strip() for line in lines]
    for separator in ";|":
        if any(separator in text for text in texts):
            return separator
    has_comma = any("," in text for text in texts)
    if any("\t" in text for text in texts) and not any(re.search(r",\s|\d +\d", t) for t in texts):
        return "\t"
    if has_comma and not all(map(_DECIMAL_COMMAS.fullmatch, texts)):
        return ","
    if any(re.search(r"\s", text) for text in texts):
        return " "
    # One value to a row at most: only the separators around it show its column.
    if all(re.search(r";\s*$", line) for line in lines) and "" in texts:
        return ";"
    if all(re.fullmatch(r"\d*", text) for text in texts) and max(map(len, texts)) > 1:
        return ""
    if any(re.fullmatch(r"[01]{2,}", text) for text in texts):
        return ""  # Another line holds a wrong letter, and the message should point at that.
    return "\t"


def _without_row_end(text: str) -> str:
    stripped = text.rstrip()
    return stripped[:-1] if stripped.endswith(";") else text


def _is_indented(lines: set[str]) -> bool:
    """Whether leading tabs are indentation. They are cells where dead cells are left empty."""
    has_gaps = any(re.search(r"\t *\t", line.lstrip()) for line in lines)
    spells_zeros = any(re.search(r"(?i)(?<![\d.,+-])0|fa", line) for line in lines)
    widths = {line.strip().count("\t") for line in lines if line.strip()}
    return spells_zeros and not has_gaps and len(widths) == 1


def _fields(line: Line, separator: str) -> list[str]:
    if separator == "":
        return list(line.text.strip())
    if separator == " ":
        return line.text.split()
    if '"' not in line.text:
        return line.text.split(separator)
    try:
        return next(csv.reader([line.text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(str(error)) from None


def _bracketed(lines: list[Line]) -> Iterator[Row]:
    """MATLAB's `[0 1; 1 0]`, where a line's end also ends a row, and Python's nested lists."""
    _require_two_dimensions(lines)
    depth, closed = 0, False
    fields: list[str] = []
    for line in lines:
        text, continued, rest = line.text.partition("...")
        if continued and (depth > 1 or "[[" in text or re.match(r"[\s,]*[\d\]]", rest)):
            raise line.error("'...' stands for cells that were left out in printing")
        if not depth and not closed:
            text = _from_its_bracket(Line(line.number, text))
        for token in re.findall(r"[\[\];]|[^\s,\[\];]+|,\s*,", text):
            if closed and re.fullmatch(r"[;)]+|dtype=[\w.]+\)", token):
                continue
            if closed or token[0] == "," or (not depth and token != "["):
                raise line.error(f"{token[:20]!r} has no place in or around a [matrix]")
            if token not in "[];":
                fields.append(token)
                continue
            depth += (token == "[") - (token == "]")
            closed = depth == 0
            if fields:
                yield Row(line, fields)
                fields = []
        if fields and depth == 1 and not continued:
            yield Row(line, fields)
            fields = []
    if not closed:
        raise lines[-1].error("the matrix has no closing ']'; is it cut short?")


def _from_its_bracket(line: Line) -> str:
    """The line without a prompt, a name or a call before the matrix, as in `A = logical([`."""
    text = line.text
    opening = re.match(r"[\s>]*(?:[\w.]+\s*=)?([\s\w.(]*)(?=\[)", text)
    if not opening:
        return text
    for function in re.findall(r"(\w+)\s*\(", opening[1][:200]):
        if not _KEEPS_CELLS.fullmatch(function):
            is_turn = function in ("fliplr", "flipud", "rot90")
            raise line.error(
                f"a file is never run, so {function}(...) cannot be applied; save the matrix that "
                "it gives" + f", or delete the call and name the file as FILE:{function}" * is_turn
            )
    return text[opening.end() :]


def _require_two_dimensions(lines: list[Line]) -> None:
    """Refuse brackets whose rows would be misread if they were put one below another."""
    text = "\n".join(line.text for line in lines)
    if re.search(r"\[\s*+\[\s*+\[", text) and (second := re.search(r"]\s*+][\s,]*+\[", text)):
        line = lines[text.count("\n", 0, second.end())]
        raise line.error("the list has three dimensions, and a board has two; give one board")
    if re.search(r"]\s*+;\s*+\[", text) and (beside := re.search(r"][ \t,]*+\[", text)):
        line = lines[text.count("\n", 0, beside.end())]
        raise line.error("the matrix is put together from blocks; write each row out in full")
