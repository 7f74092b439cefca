"""Lettering, in matplotlib's own font but without the cost of importing matplotlib."""

import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._errors import ConwayError, OptionError, excerpt
from conway._picture.font_files import face, pieces, runs_right_to_left, usual_file

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


class Font(NamedTuple):
    """Type of one size, in pixels. With no `file` it is DejaVu Sans."""

    size: int
    file: Path | None = None
    bold: bool = False

    @property
    def line_height(self) -> int:
        return math.ceil(self.size * 1.2) + 1

    def at(self, size: float, *, bold: bool = False) -> "Font":
        """The same face in another size."""
        return Font(round(size), self.file, bold)

    def pieces(self, text: str) -> list[tuple[str, Path]]:
        """The text in pieces, each with a font file that has its letters."""
        return pieces(text, self.file, bold=self.bold)

    def width(self, text: str) -> int:
        return _width(self, text)

    def ink(self, text: str) -> Pixels:
        """How much ink each pixel has, from 0 to 255. It is one line high."""
        return _ink(self, text)


@lru_cache(maxsize=256)
def _width(font: Font, text: str) -> int:
    return math.ceil(sum(each.getlength(piece) for piece, each in _faces(font, text)))


@lru_cache(maxsize=128)
def _ink(font: Font, text: str) -> Pixels:
    from PIL import Image, ImageDraw

    if len(text) > 1 and text.isascii() and text.isdigit() and not font.file:
        # Every frame has a new number, so its digits are reused. In another font they may overlap.
        ink, left = np.zeros((font.line_height, font.width(text) + 1), np.uint8), 0
        for digit in map(font.ink, text):
            ink[:, left : left + digit.shape[1]] |= digit
            left += digit.shape[1] - 1
        return ink
    image = Image.new("L", (font.width(text) + 1, font.line_height))
    # Another font sits on the same baseline, however much room it asks for above that.
    pen, baseline = 0.0, face(usual_file(bold=font.bold), font.size).getmetrics()[0]
    for piece, each in _faces(font, text):
        ImageDraw.Draw(image).text((round(pen), baseline), piece, 255, each, anchor="ls")
        pen += each.getlength(piece)
    return np.asarray(image)


def font_file(value: object, name: str) -> Path:
    """The path of a font that a caller names, once it is known to be one."""
    if not isinstance(value, str | os.PathLike):
        raise OptionError(f"{name} must be the path of a font, not {excerpt(value)}")
    path = Path(value).absolute()
    if not os.path.isfile(path):  # noqa: PTH113 - it raises nothing for an impossible name
        raise ConwayError(f"{os.fspath(value)}: no such font file")
    try:
        face(path, 20).getmask("0")
    except (OSError, ValueError):
        raise ConwayError(f"{os.fspath(value)}: not a TrueType or OpenType font") from None
    return path


def wrapped(text: str, width: int, width_of: Callable[[str], int]) -> list[str]:
    """The text in lines no wider than `width`, broken between words wherever that will do."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in re.findall(r"\s*\S+", paragraph):
            is_too_long = width_of(word.strip()) > width
            # A caption's {field} stays whole.
            for piece in re.findall(r"\{\w+\}|.", word) if is_too_long else [word]:
                if line and width_of(line + piece) > width:
                    lines.append(line)
                    line, piece = "", piece.lstrip()
                line += piece
        lines.append(line)
    return lines


def stamp(canvas: Pixels, ink: Pixels, top: int, left: int, ramp: Pixels) -> None:
    """Draw `ink` through a ramp of 256 palette indices, as far as it lies on the canvas."""
    ink = ink[max(-top, 0) :, max(-left, 0) :]
    target = canvas[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    ink = ink[: target.shape[0], : target.shape[1]]
    np.copyto(target, ramp.take(ink), where=ink > 0)


def _faces(font: Font, text: str) -> list[tuple[str, "FreeTypeFont"]]:
    """The pieces of a text from left to right, each with its font at the right size."""
    is_reversed = runs_right_to_left(text)
    found = [
        (piece, face(file, font.size, shaped=is_reversed)) for piece, file in font.pieces(text)
    ]
    return found[::-1] if is_reversed else found


def can_draw(text: str, file: Path | None) -> bool:
    """Whether this computer has the fonts for a text."""
    with suppress(ConwayError):
        return Font(20, file).pieces(text) is not None
    return False
