"""The kinds of camera. A camera is a value that gives the view at any time in a shot."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

import numpy as np

from conway._arrays import Floats
from conway._picture.view import Axis, View
from conway._plan.timeline import Timeline
from conway._world.box import Box

Size = tuple[int, int]
"""A picture's width and height."""


class Aim(NamedTuple):
    """Where a camera points: the place in the middle of the picture, and the pixels to a cell.

    The place is in fractions, because a float could not tell far cells apart.
    """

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


class Camera(Protocol):
    def view(self, time: float) -> View:
        """What is seen at a time in the shot's timeline."""

    @property
    def scales(self) -> tuple[float, ...]:
        """Some sizes of a cell in pixels. Its smallest and its largest are among them."""

    @property
    def glides(self) -> bool:
        """Whether it zooms, or pans by parts of a pixel."""


@dataclass(frozen=True)
class Still:
    """A camera that does not move."""

    fixed: View
    glides = False

    def view(self, time: float) -> View:
        return self.fixed

    @property
    def scales(self) -> tuple[float, ...]:
        return (self.fixed.scale,)


@dataclass(frozen=True)
class Move:
    """A camera that glides from one aim to another."""

    start: Aim
    end: Aim
    duration: int
    size: Size
    glides = True

    def view(self, time: float) -> View:
        return glide(self.start, self.end, time / max(self.duration, 1)).view(self.size)

    @property
    def scales(self) -> tuple[float, ...]:
        return self.start.scale, self.end.scale


@dataclass(frozen=True, eq=False)
class Following:
    """A camera that goes with the pattern."""

    timeline: Timeline
    anchor: tuple[int, int]
    """The cell from which `centres` count."""
    centres: Floats
    """The middle of the view at each time. A single entry holds for the whole shot."""
    cell_sizes: Floats
    """The pixels to a cell at each time, or for the whole shot."""
    velocity: tuple[Fraction, Fraction]
    """A steady motion that is added to the centres, in cells a generation."""
    size: Size
    glides: bool
    origin: int
    """The generation from which the steady motion counts."""
    earlier_time: int = 0
    """How much time the earlier shots had, if it goes on from them along one path."""

    def view(self, time: float) -> View:
        elapsed = self.timeline.position(time) - self.origin if any(self.velocity) else 0
        time += self.earlier_time
        centre = _between_entries(self.centres, time).tolist()
        row, col = (
            self.anchor[axis] + Fraction(centre[axis]) + self.velocity[axis] * elapsed
            for axis in (0, 1)
        )
        scale = float(_between_entries(self.cell_sizes, time))
        return Aim(row, col, scale).view(self.size, snapped=not self.glides)

    @property
    def scales(self) -> tuple[float, ...]:
        return float(self.cell_sizes.min()), float(self.cell_sizes.max())


@dataclass(frozen=True)
class FollowingWithZoom:
    """A following camera with a zoom of its own. The zoom counts from the middle of its view."""

    following: Camera
    zoom: Move

    def view(self, time: float) -> View:
        (rows, cols), zoom = self.following.view(time), self.zoom
        extra = glide(zoom.start, zoom.end, time / max(zoom.duration, 1))
        aim = Aim(rows.centre + extra.row, cols.centre + extra.col, extra.scale)
        return aim.view(zoom.size, snapped=not self.glides)

    @property
    def scales(self) -> tuple[float, ...]:
        return self.zoom.scales

    @property
    def glides(self) -> bool:
        return self.zoom.duration > 0


@dataclass(frozen=True)
class GlidingIn:
    """A camera that begins where the shot before ended, and glides over to its own view."""

    start: Aim
    camera: Camera
    duration: float
    size: Size
    glides = True

    def view(self, time: float) -> View:
        own = self.camera.view(time)
        if time >= self.duration:
            return own
        return glide(self.start, Aim.of(own), time / self.duration).view(self.size)

    @property
    def scales(self) -> tuple[float, ...]:
        return self.start.scale, *self.camera.scales


@dataclass(frozen=True)
class Travelling:
    """Another camera, carried along at the steady velocity of its shot's `travel` option."""

    camera: Camera
    timeline: Timeline
    glides = True

    def view(self, time: float) -> View:
        return travelled(self.camera.view(time), self.timeline, self.timeline.position(time))

    @property
    def scales(self) -> tuple[float, ...]:
        return self.camera.scales


def travelled(view: View, timeline: Timeline, generation: Fraction, sign: int = 1) -> View:
    """The view, moved by the shot's travel from the run's beginning to that generation."""
    elapsed = sign * (generation - timeline.source.start)
    (down, across), (row, col, scale) = timeline.options.travel or (0, 0), Aim.of(view)
    aim = Aim(row + down * elapsed, col + across * elapsed, scale)
    return aim.view((view.cols.pixels, view.rows.pixels))


def glide(start: Aim, end: Aim, progress: float) -> Aim:
    """The aim that far along a move, which starts and stops gently and zooms geometrically."""
    if progress <= 0 or progress >= 1:
        return start if progress <= 0 else end
    if start.scale < end.scale:  # Count from the closer end, where a rounding error would show.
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


def _between_entries(values: Floats, time: float) -> Floats:
    before, after = (values[min(int(time) + ahead, len(values) - 1)] for ahead in (0, 1))
    return np.asarray(before + (after - before) * (time % 1))
