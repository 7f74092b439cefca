"""Lettering, in matplotlib's own font but without the cost of importing matplotlib."""

import math
import os
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._errors import ConwayError, OptionError, excerpt, note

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

    def width(self, text: str) -> int:
        return _width(self, text)

    def ink(self, text: str) -> Pixels:
        """How much ink each pixel has, from 0 to 255. It is one line high."""
        return _ink(self, text)


@lru_cache(maxsize=256)
def _width(font: Font, text: str) -> int:
    return math.ceil(_face(font, _runs_right_to_left(text)).getlength(text))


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
    face = _face(font, _runs_right_to_left(text))
    # Another font sits on the same baseline, however much room it asks for above that.
    baseline = _face(font._replace(file=None), False).getmetrics()[0]
    ImageDraw.Draw(image).text((0, baseline), text, 255, face, anchor="ls")
    return np.asarray(image)


def font_file(value: object, name: str) -> Path:
    """The path of a font that a caller names, once it is known to be one."""
    if not isinstance(value, str | os.PathLike):
        raise OptionError(f"{name} must be the path of a font, not {excerpt(value)}")
    path = Path(value).absolute()
    if not os.path.isfile(path):  # noqa: PTH113 - it raises nothing for an impossible name
        raise ConwayError(f"{os.fspath(value)}: no such font file")
    try:
        Font(20, path).ink("0")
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


def note_unshowable(text: str, file: Path | None, what: str) -> None:
    """Say if the text will not be drawn as it was typed."""

    def drawn(letter: str) -> bytes:
        return Font(20, file, bold=True).ink(letter).tobytes()

    unusual = dict.fromkeys(
        letter for letter in text if not letter.isspace() and (file or not letter.isascii())
    )
    if missing := "".join(letter for letter in unusual if drawn(letter) == drawn("\U0010ffff")):
        note(f"{what}'s font has no letter for {excerpt(missing)}")
    if _runs_right_to_left(text) and not _can_shape():
        note(
            f"{what} has right-to-left text, which is drawn left to right and unjoined, "
            "because Pillow finds no FriBiDi library to shape it with"
        )


def _runs_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def _can_shape() -> bool:
    from PIL import features

    return bool(features.check("raqm"))


def stamp(canvas: Pixels, ink: Pixels, top: int, left: int, ramp: Pixels) -> None:
    """Draw `ink` through a ramp of 256 palette indices, as far as it lies on the canvas."""
    ink = ink[max(-top, 0) :, max(-left, 0) :]
    target = canvas[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    ink = ink[: target.shape[0], : target.shape[1]]
    np.copyto(target, ramp.take(ink), where=ink > 0)


@lru_cache(maxsize=32)
def _face(font: Font, shaped: bool) -> "FreeTypeFont":
    """The font. Only text that needs it is shaped, so that the rest is alike on every machine."""
    from PIL import ImageFont

    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    assert matplotlib.origin is not None
    name = "DejaVuSans-Bold.ttf" if font.bold else "DejaVuSans.ttf"
    # Where a distribution strips the bundled fonts, Pillow finds the system's by the file's name.
    path = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name
    engine = ImageFont.Layout.RAQM if shaped and _can_shape() else ImageFont.Layout.BASIC
    return ImageFont.truetype(font.file or path, font.size, layout_engine=engine)
