"""Joining clips into one clip: one after the other, or side by side."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

import numpy as np

from conway import _limits
from conway._errors import OptionError
from conway._film.clip import Clip
from conway._frame import Frame
from conway._output.palettes import dissolved, on_one_palette
from conway._world.box import Box, slices

_STORYBOARD_TILES = 24


def one_after_another(clips: Sequence[Clip], fade: int) -> Clip:
    """The clips in order. Each dissolves in from the last frame before it, over `fade` frames."""
    is_known = all(clip.shots is not None for clip in clips)
    shots = tuple(length for clip in clips for length in clip.shots or ())
    _limits.check_frame_count(sum(shots))
    stills = _storyboard(shots, fade, float(clips[0].fps))

    def joined() -> Iterator[Frame]:
        last = None
        for clip in clips:
            before, fading = last, min(fade, clip.length - 1 if clip.length else fade)
            for number, last in enumerate(clip.frames()):
                is_fading = number < fading
                share = (number + 1) / (fading + 1)
                yield dissolved(before, last, share) if before and is_fading else last

    def frames() -> Iterator[Frame]:
        for number, frame in enumerate(joined()):
            yield frame._replace(keeps_palette=False, still=stills.get(number))

    smallest = min(clip.cell_pixels for clip in clips)
    return Clip(
        clips[0].fps, clips[0].size, shots if is_known else None, frames, cell_pixels=smallest
    )


def panel_boxes(count: int, room: Box, gap: int) -> list[Box]:
    """Places for that many panels in a grid, each as large as it can be."""

    def size(across: int) -> tuple[int, int]:
        down = math.ceil(count / across)
        height = (room.rows - gap * (down - 1)) // down // 2 * 2
        width = (room.cols - gap * (across - 1)) // across // 2 * 2
        return min(height, width * 5 // 4 // 2 * 2), width

    across = max(range(1, count + 1), key=lambda n: min(size(n)[0] * 0.85, size(n)[1]))
    (height, width), down = size(across), math.ceil(count / across)
    if min(height, width) < 8:
        raise OptionError(f"there is no room for {count} panels; give a larger --resolution")
    top = room.top + (room.rows - down * (height + gap) + gap) // 4 * 2
    boxes = []
    for number in range(count):
        row, col = divmod(number, across)
        in_row = min(across, count - row * across)
        left = room.left + (room.cols - in_row * (width + gap) + gap) // 4 * 2
        boxes.append(Box(top + row * (height + gap), left + col * (width + gap), height, width))
    return boxes


def side_by_side(backdrop: Frame, clips: Sequence[Clip], boxes: Sequence[Box]) -> Clip:
    """The clips at once, each in its box on the backdrop. One that ends keeps its last frame."""
    lengths = [clip.length for clip in clips if clip.length is not None]
    shots = (max(lengths),) if len(lengths) == len(clips) else None
    stills = _storyboard(shots or (), 0, float(clips[0].fps), each=12)

    def frames() -> Iterator[Frame]:
        panels: Sequence[Frame] = [backdrop] * len(clips)
        for number, latest in enumerate(zip_longest(*(clip.frames() for clip in clips))):
            panels = [new or old for new, old in zip(latest, panels, strict=True)]
            palette, (canvas, *pictures) = on_one_palette([backdrop, *panels])
            canvas = np.array(canvas)
            for box, picture in zip(boxes, pictures, strict=True):
                canvas[slices(box, Box(0, 0, *canvas.shape))] = picture
            yield Frame(
                canvas,
                palette,
                is_blend=any(panel.is_blend for panel in panels),
                still=stills.get(number),
            )

    smallest = min(clip.cell_pixels for clip in clips)
    return Clip(clips[0].fps, backdrop.size, shots, frames, cell_pixels=smallest)


def _storyboard(shots: Sequence[int], fade: int, fps: float, each: int = 3) -> dict[int, str]:
    """The frames that stand for each shot on a contact sheet, with the words under them."""
    stills = {}
    each = max(min(each, _STORYBOARD_TILES // max(len(shots), 1)), 1)
    for number, (length, end) in enumerate(zip(shots, accumulate(shots), strict=True), 1):
        first = end - length + min(fade, length - 1)
        for frame in np.linspace(first, end - 1, each) if each > 1 else [(first + end) // 2]:
            minutes, seconds = divmod(int(frame) / fps, 60)
            stills[int(frame)] = f"shot {number}, {minutes:.0f}:{seconds:04.1f}"
    return stills
