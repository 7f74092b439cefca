"""Pictures, which imageio reads and writes. A pixel is a cell, and dark is alive."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, note
from conway._files.formats.arrays import parsing, written_array
from conway._files.pattern import Pattern
from conway._world.world import World

_SIGNATURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{12}.\0\0\0|II\*\0|MM\0\*|RIFF....WEBP"
    # `P2` may also be the title of a matrix, so a size must follow that is no row of cells.
    rb"|P[1-6](?:\s++|#[^\n]*+)++(?=[\d\s]{0,12}[2-9]|\d\d+ |\d+ \d\d)[1-9]\d*+\s++[1-9]\d*+\s"
)
_SMALLEST_SQUARE = 4
"""In pixels. Smaller squares could well be blocks of live cells."""
_KINDS = "a PNG, JPEG, GIF, BMP, TIFF, WebP or Netpbm image"


def is_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read(data: bytes, *, invert: bool, room: tuple[int, int] | None) -> Pattern:
    """The picture's dark pixels, or its light ones. If larger than `room`, it is scaled to fit."""
    # Pillow knows more kinds, but hands some of them to other programs.
    if not is_image(data) and not re.match(rb"P[1-6]\s", data):
        raise ConwayError(f"this is not {_KINDS}")
    brightness, white = _brightness(data)
    darkest, lightest = float(brightness.min()), float(brightness.max())
    middle = (darkest + lightest) / 2 if darkest < lightest else white / 2
    if room and (brightness.shape[0] > room[0] or brightness.shape[1] > room[1]):
        brightness = _shrunk(brightness, room)
    else:
        _note_enlarged_grid(brightness < middle)
    alive = np.not_equal(brightness < middle, invert)
    return Pattern.of_array(alive.view(np.uint8))._replace(is_image=True)


def write(world: World) -> bytes:
    """A PNG of black cells on white."""
    from imageio.v3 import imwrite

    return imwrite("<bytes>", written_array(world) == 0, plugin="pillow", extension=".png")


def _brightness(data: bytes) -> tuple[NDArray[Any], float]:
    """The first frame in shades of grey, as if on white paper; and the shade that is white."""
    from imageio.v3 import imopen
    from PIL.Image import DecompressionBombError

    with parsing(_KINDS):
        try:
            file = imopen(data, "r", plugin="pillow")
        except OSError as error:
            if isinstance(error.__cause__, DecompressionBombError):
                _limits.check_file_size(_limits.FILE_BYTES + 1)
            raise ValueError("its header cannot be read") from None
        with file:
            first = file.properties(index=0)
            _limits.check_file_size(first.shape[0] * first.shape[1])
            if first.dtype.itemsize > 1:  # Converting deep greys would clip them.
                return file.read(index=0, rotate=True), 1 if first.dtype.kind == "f" else 65535
            grey, opacity = np.moveaxis(file.read(index=0, mode="LA", rotate=True), 2, 0)
    ink = ((255 - grey).astype(np.uint16) * opacity // 255).astype(np.uint8)
    # A white figure on a clear ground would vanish on paper, so there its outline counts.
    return 255 - (ink if ink.any() or opacity.all() else opacity), 255


def _note_enlarged_grid(is_dark: NDArray[np.bool_]) -> None:
    """Give a note if the picture is made of equal squares, perhaps with lines between them."""
    height, width = is_dark.shape
    changes = [np.flatnonzero(np.diff(each).any(axis=0)) + 1 for each in (is_dark, is_dark.T)]
    places = np.concatenate(changes)
    if not all(map(len, changes)):
        return
    for pitch in range(min(height, width) // 3, _SMALLEST_SQUARE - 1, -1):
        line = height % pitch  # The last grid line lies beyond the last square.
        fits = width % pitch == line and line <= pitch // 5
        if fits and np.isin(places % pitch, (0, line)).all():
            size = f"{height // pitch}x{width // pitch}"
            note(
                f"each pixel is read as a cell, but the picture looks like an enlarged grid "
                f"of {size} cells; --board {size} reads it so"
            )
            return


def _shrunk(brightness: NDArray[Any], room: tuple[int, int]) -> NDArray[Any]:
    """The picture at the largest size that fits, each new pixel the mean of those it covers."""
    from PIL import Image

    height, width = brightness.shape
    scale = min(room[0] / height, room[1] / width)
    rows, cols = max(round(height * scale), 1), max(round(width * scale), 1)
    note(f"the picture is scaled from {height}x{width} to {rows}x{cols} cells, to fit the board")
    picture = Image.fromarray(brightness.astype(np.float32))
    return np.asarray(picture.resize((cols, rows), Image.Resampling.BOX))
