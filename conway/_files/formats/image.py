"""Pictures, which imageio reads and writes. A pixel or a square is a cell; dark is alive."""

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
_OUR_MARK = "Each pixel is one cell."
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
    is_ours = _OUR_MARK.encode() in data[:200]
    is_one_bit = data[:4] + data[24:26] == b"\x89PNG\1\0"
    pitch = None if is_ours else _pitch(brightness < middle, room, is_one_bit=is_one_bit)
    if pitch:
        rows, cols = (side // pitch for side in brightness.shape)
        brightness = brightness[pitch // 2 :: pitch, pitch // 2 :: pitch][:rows, :cols]
        note(f"the picture is read as {rows}x{cols} cells, with {pitch} pixels for each")
    if room and (brightness.shape[0] > room[0] or brightness.shape[1] > room[1]):
        brightness = _shrunk(brightness, room)
    alive = np.not_equal(brightness < middle, invert)
    return Pattern.of_array(alive.view(np.uint8))._replace(is_image=True)


def write(world: World) -> bytes:
    """A PNG of black cells on white."""
    from imageio.v3 import imwrite
    from PIL.PngImagePlugin import PngInfo

    words = PngInfo()
    words.add_text("Comment", _OUR_MARK)
    is_dead = written_array(world) == 0
    return imwrite("<bytes>", is_dead, plugin="pillow", extension=".png", pnginfo=words)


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


def _pitch(
    is_dark: NDArray[np.bool_], room: tuple[int, int] | None, *, is_one_bit: bool
) -> int | None:
    """The side of a cell in pixels, if the picture is a grid of equal squares.

    Thin lines may lie between the squares. Of several sides that would do, the one that fills the
    `room` is taken, or else the largest.
    """
    height, width = is_dark.shape
    changes = [np.flatnonzero(np.diff(each).any(axis=0)) + 1 for each in (is_dark, is_dark.T)]
    if not all(map(len, changes)) or room == (height, width):
        return None
    places = np.union1d(*changes)
    # Our files of format 2 and 3 lack the mark. They have one bit, and may hold one solid square.
    may_be_ours = is_one_bit and max(map(len, changes)) <= 2
    smallest = _SMALLEST_SQUARE * (2 if may_be_ours else 1)

    def fits(pitch: int) -> bool:
        spare = height % pitch  # The last grid line may lie beyond the last square.
        lines = [spare] if spare else [1, pitch - 1] if pitch >= 2 * _SMALLEST_SQUARE else [0]
        if width % pitch != spare or spare > pitch // 5:
            return False
        has_cells = np.ptp(is_dark[pitch // 2 :: pitch, pitch // 2 :: pitch].view(np.uint8)) > 0
        return bool(has_cells) and any(np.isin(places % pitch, (0, line)).all() for line in lines)

    pitches = list(filter(fits, range(min(height, width) // 3, smallest - 1, -1)))
    for pitch in pitches:
        if room == (height // pitch, width // pitch):
            return pitch
    if len(pitches) > 1 and pitches[0] == 2 * pitches[1]:
        cells = is_dark[pitches[1] :: pitches[0], pitches[1] :: pitches[0]]
        if not (cells[1:] & cells[:-1]).any() and not (cells[:, 1:] & cells[:, :-1]).any():
            raise ConwayError(
                "ambiguous: each square is either one cell or a block of four; say which with "
                + " or ".join(f"--board {height // each}x{width // each}" for each in pitches[:2])
            )
    return pitches[0] if pitches else None


def _shrunk(brightness: NDArray[Any], room: tuple[int, int]) -> NDArray[Any]:
    """The picture at the largest size that fits, each new pixel the mean of those it covers."""
    from PIL import Image

    height, width = brightness.shape
    scale = min(room[0] / height, room[1] / width)
    rows, cols = max(round(height * scale), 1), max(round(width * scale), 1)
    note(f"the picture is scaled from {height}x{width} to {rows}x{cols} cells, to fit the board")
    picture = Image.fromarray(brightness.astype(np.float32))
    return np.asarray(picture.resize((cols, rows), Image.Resampling.BOX))
