"""Lettering, in matplotlib's own font but without the cost of importing matplotlib."""

import math
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from conway._arrays import Pixels

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont


@lru_cache(maxsize=256)
def text_width(text: str, size: int, *, bold: bool = False) -> int:
    return math.ceil(_font(size, bold).getlength(text))


def line_height(size: int) -> int:
    return math.ceil(size * 1.2) + 1


@lru_cache(maxsize=128)
def lettering(text: str, size: int, *, bold: bool = False) -> Pixels:
    """How much ink each pixel has, from 0 to 255. It is one line high."""
    from PIL import Image, ImageDraw

    image = Image.new("L", (text_width(text, size, bold=bold) + 1, line_height(size)))
    ImageDraw.Draw(image).text((0, 0), text, 255, _font(size, bold))
    return np.asarray(image)


def missing_letters(text: str) -> str:
    """Those that the font draws as its empty box."""

    def drawn(letter: str) -> bytes:
        return lettering(letter, 20, bold=True).tobytes()

    unusual = dict.fromkeys(letter for letter in text if not letter.isascii())
    return "".join(letter for letter in unusual if drawn(letter) == drawn("\U0010ffff"))


def stamp(canvas: Pixels, ink: Pixels, top: int, left: int, ramp: Pixels) -> None:
    """Draw `ink` through a ramp of 256 palette indices, as far as it lies on the canvas."""
    ink = ink[max(-top, 0) :, max(-left, 0) :]
    target = canvas[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    ink = ink[: target.shape[0], : target.shape[1]]
    np.copyto(target, ramp[ink], where=ink > 0)


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    assert matplotlib.origin is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    # Where a distribution strips the bundled fonts, Pillow finds the system's by the file's name.
    path = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
