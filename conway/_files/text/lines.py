"""A file's text as clean, numbered lines."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from conway._decoding import to_text
from conway._errors import ConwayError

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Excel workbook",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook; save it as .xlsx or CSV",
    b"MATLAB 5.0": "a MATLAB .mat file",
    b"MATLAB 7.3": "a MATLAB .mat file",
    b"\x93NUMPY": "a numpy .npy file",
}

# What word processors and web pages put in place of the plain characters.
_PLAIN = str.maketrans(
    {"\u2212": "-", "\u2013": "-", "\u201c": '"', "\u201d": '"', "\u201e": '"'}
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufeff\u200b\ufe0f", "")
)


class Line(NamedTuple):
    """A line of text that knows its number, so that an error can name it."""

    number: int
    text: str

    def error(self, problem: str, column: int | None = None) -> ConwayError:
        place = f"line {self.number}" + (f", column {column}" if column else "")
        return ConwayError(f"{place}: {problem}")


def decode(data: bytes) -> str:
    """The text of a file. A well-known binary file is refused by name."""
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise ConwayError(f"this is {what}")
    return to_text(data)


def tidied(text: str) -> str:
    """The text with plain characters in place of their look-alikes."""
    if "\0" in text:
        raise ConwayError("this is binary data, not a pattern")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return text


def lines_of(text: str, *, blank: bool = False) -> Iterator[Line]:
    """The numbered lines, one at a time. Blank ones come only on request."""
    number, seen = 1, 0
    for match in re.finditer(r"(?m)^.*" if blank else r"(?m)^[^\S\n]*+\S.*", text):
        number += text.count("\n", seen, match.start())
        seen = match.start()
        yield Line(number, match[0])


def start_of_line(text: str, number: int) -> int:
    """The index at which that line begins."""
    index = 0
    for _ in range(number - 1):
        index = text.find("\n", index) + 1 or len(text)
    return index


def line_at(text: str, index: int) -> tuple[Line, int]:
    """The line that holds `text[index]`, and its column there."""
    start = text.rfind("\n", 0, index) + 1
    return Line(text.count("\n", 0, start) + 1, text[start:].partition("\n")[0]), index - start + 1
