"""A contact sheet: a few frames side by side, each over its label."""

import math
from collections.abc import Sequence

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._picture.text import Font, stamp

TILES = 12
_LARGEST_TILE = 1280
_BLACK_INK = np.arange(255, -1, -1, dtype=np.uint8)


def evenly_spaced(boards: int) -> set[int]:
    """Which boards to show: the first, the last, and others at even intervals."""
    tiles = min(TILES, boards)
    return {round(tile * (boards - 1) / max(tiles - 1, 1)) for tile in range(tiles)}


def tile(frame: Frame) -> Pixels:
    from PIL import Image

    image = Image.fromarray(frame.rgb())
    return np.asarray(image.reduce(math.ceil(max(image.size) / _LARGEST_TILE)))


def contact_sheet(tiles: Sequence[tuple[Pixels, str]]) -> Pixels:
    height, width, _ = tiles[0][0].shape
    size = max(12, max(width, height) // 22)
    font = Font(size)
    label_height = font.line_height * 4 // 3 if tiles[0][1] else 0
    slot_width = max(width, *(font.width(label) for _, label in tiles)) + size
    slot_height = height + label_height + size
    # As near to a landscape page as a full grid allows.
    full = [n for n in range(1, len(tiles) + 1) if -len(tiles) % n <= (len(tiles) % 2 and n > 2)]
    across = min(
        full,
        key=lambda n: abs(math.log(n * slot_width / (-(-len(tiles) // n) * slot_height) / 1.4)),
    )
    down = -(-len(tiles) // across)

    grey = np.full((down * slot_height + size, across * slot_width + size), 255, np.uint8)
    corners = []
    for number, (_, label) in enumerate(tiles):
        top = size + number // across * slot_height
        middle = (size + slot_width) // 2 + number % across * slot_width
        left = middle - width // 2
        grey[top - 1 : top + height + 1, left - 1 : left + width + 1] = 150
        ink = font.ink(label)
        stamp(grey, ink, top + height + size // 3, middle - ink.shape[1] // 2, _BLACK_INK)
        corners.append((top, left))
    sheet = grey[..., None].repeat(3, axis=2)
    for (top, left), (pixels, _) in zip(corners, tiles, strict=True):
        sheet[top : top + height, left : left + width] = pixels
    return sheet
