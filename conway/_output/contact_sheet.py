"""A contact sheet: a few frames side by side, each over its label."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._output.cue_sheet import Cue
from conway._picture.text import Font, stamp

_LARGEST_TILE = 1280
_BLACK_INK = np.arange(255, -1, -1, dtype=np.uint8)


class SheetPlan(NamedTuple):
    """What goes on a contact sheet."""

    frames: Collection[int]
    """The numbers of the frames to show."""
    is_storyboard: bool = False
    """Whether the film has several shots, so that each label must say which one it is from."""
    names_generations: bool = False
    """Whether the labels must give the generation, because the frames do not."""

    def label(self, cue: Cue, seconds: Fraction) -> str:
        """The words under a panel."""
        generation = "" if cue.generation is None else f"generation {cue.generation}"
        if not self.is_storyboard:
            return generation if self.names_generations else ""
        minutes, rest = divmod(float(seconds), 60)
        line = f"line {cue.line}" if cue.line else ""
        when = [f"shot {cue.shot}", line, f"{minutes:.0f}:{rest:04.1f}"]
        view = "view " + ",".join(str(round(number)) for number in cue.view) if cue.view else ""
        return "\n".join(", ".join(filter(None, row)) for row in (when, [generation, view]))


def tile(frame: Frame) -> Pixels:
    from PIL import Image

    image = Image.fromarray(frame.rgb())
    return np.asarray(image.reduce(math.ceil(max(image.size) / _LARGEST_TILE)))


def contact_sheet(tiles: Sequence[tuple[Pixels, str]]) -> Pixels:
    height, width, _ = tiles[0][0].shape
    size = max(12, max(width, height) // (30 if "\n" in tiles[0][1] else 22))
    font = Font(size)
    lines = max(len(label.splitlines()) for _, label in tiles)
    label_height = font.line_height * (3 * lines + 1) // 3 if lines else 0
    slot_width = (
        max(width, *(font.width(line) for _, label in tiles for line in label.split("\n"))) + size
    )
    slot_height = height + label_height + size
    across = _panels_across(len(tiles), slot_width / slot_height)
    down = -(-len(tiles) // across)

    grey = np.full((down * slot_height + size, across * slot_width + size), 255, np.uint8)
    corners = []
    for number, (_, label) in enumerate(tiles):
        top = size + number // across * slot_height
        middle = (size + slot_width) // 2 + number % across * slot_width
        left = middle - width // 2
        grey[top - 1 : top + height + 1, left - 1 : left + width + 1] = 150
        for row, ink in enumerate(map(font.ink, label.splitlines())):
            below = top + height + size // 3 + row * font.line_height
            stamp(grey, ink, below, middle - ink.shape[1] // 2, _BLACK_INK)
        corners.append((top, left))
    sheet = grey[..., None].repeat(3, axis=2)
    for (top, left), (pixels, _) in zip(corners, tiles, strict=True):
        sheet[top : top + height, left : left + width] = pixels
    return sheet


def _panels_across(count: int, shape: float) -> int:
    """How many panels of that shape to put in a row, for a landscape page with few gaps."""

    def fault(across: int) -> float:
        down = -(-count // across)
        return abs(math.log(across * shape / down / 1.4)) + 0.25 * (across * down - count)

    return min(range(1, count + 1), key=fault)
