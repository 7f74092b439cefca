"""`Camera`: the view at any time in a shot, and how one view glides into another."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from conway._arrays import Floats
from conway._film.camera.follow import Track
from conway._film.timeline import Timeline
from conway._picture.view import Axis, View
from conway._world.box import Box

Size = tuple[int, int]
"""A picture's width and height."""


class Aim(NamedTuple):
    """The place in the middle of the picture, exact however far out, and the pixels to a cell."""

    row: Fraction
    col: Fraction
    scale: float

    @staticmethod
    def at(box: Box, size: Size) -> "Aim":
        """The aim at which the box just fits."""
        middle = box.top + Fraction(box.rows, 2), box.left + Fraction(box.cols, 2)
        return Aim(*middle, min(size[1] / box.rows, size[0] / box.cols))

    @staticmethod
    def of(view: View) -> "Aim":
        return Aim(view.rows.centre, view.cols.centre, view.scale)

    def view(self, size: Size, *, snapped: bool = False) -> View:
        """What is seen. If `snapped`, cells of a whole number of pixels lie on whole pixels."""
        snapped = snapped and self.scale % 1 == 0
        return View(
            Axis.around(self.row, self.scale, size[1], snapped=snapped),
            Axis.around(self.col, self.scale, size[0], snapped=snapped),
        )


class Camera(NamedTuple):
    view: Callable[[float], View]
    """What is seen at a time, which counts boards and may fall between two."""
    smallest_scale: float
    largest_scale: float
    glides: bool
    """Whether it zooms or pans by parts of a pixel."""


def on_track(track: Track, timeline: Timeline, size: Size, scale: float | None) -> Camera:
    """A camera that keeps to the track: at that scale, or zooming so that the track just fits."""
    centres, scales = track.placed(*size, scale)

    def view(time: float) -> View:
        elapsed = timeline.position(time) - timeline.generations[0] if any(track.velocity) else 0
        row, col = (
            anchor + Fraction(centre) + speed * elapsed
            for anchor, centre, speed in zip(
                track.anchor, _at(centres, time).tolist(), track.velocity, strict=True
            )
        )
        return Aim(row, col, float(_at(scales, time))).view(size, snapped=scale is not None)

    is_still = len(centres) == len(scales) == 1 and not any(track.velocity)
    first = view(0)
    return Camera(
        (lambda _: first) if is_still else view,
        float(scales.min()),
        float(scales.max()),
        glides=scale is None,
    )


def glide(start: Aim, end: Aim, progress: float) -> Aim:
    """The aim that far along a move, which starts and stops gently and zooms geometrically."""
    if progress <= 0 or progress >= 1:
        return start if progress <= 0 else end
    if start.scale < end.scale:  # From the closer end, where an error would show.
        return glide(end, start, 1 - progress)
    eased = progress * progress * (3 - 2 * progress)
    widening = np.log(start.scale / end.scale)
    # The middle moves in step with the view's size, so that one spot stays put on the screen.
    share = Fraction(np.expm1(widening * eased) / np.expm1(widening) if widening > 1e-9 else eased)
    return Aim(
        start.row + (end.row - start.row) * share,
        start.col + (end.col - start.col) * share,
        float(start.scale * np.exp(-widening * eased)),
    )


def _at(values: Floats, time: float) -> Floats:
    before, after = (values[min(int(time) + ahead, len(values) - 1)] for ahead in (0, 1))
    return np.asarray(before + (after - before) * (time % 1))
