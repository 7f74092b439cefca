"""Where everything goes in the frame. Text has bands of its own, so it never covers cells."""

import math
from typing import NamedTuple

from conway import _limits
from conway._errors import ConwayError
from conway._picture.caption import Caption
from conway._picture.text import line_height, text_width
from conway._world.box import Box

DEFAULT_SIZE = 1280, 720


class Contents(NamedTuple):
    """What a frame must hold: a view of so many cells, and the bands around it."""

    rows: int
    cols: int
    resolution: tuple[int, int] | None
    cell: int | None
    fill: bool
    """Whether spare room may show more of the world."""
    even: bool
    """Whether to prefer even sizes and offsets, since video keeps one colour per 2 x 2 pixels."""
    caption: Caption
    longest_tick: str | None
    """`None` when there are no axes."""
    legend: bool
    graph: bool
    within: tuple[int, int] = DEFAULT_SIZE
    """The largest frame, if neither its size nor that of a cell is fixed."""


class Layout(NamedTuple):
    """The place of each part of the frame, in pixels."""

    width: int
    height: int
    picture: Box
    type_size: int
    caption: Caption
    caption_top: int
    legend: Box
    graph: Box


class _Bands(NamedTuple):
    """The room that the picture must leave around itself."""

    caption: int
    over_axes: int
    left_of_axes: int
    right_of_axes: int
    under_axes: int
    legend: int
    graph: int

    @property
    def width(self) -> int:
        return self.left_of_axes + self.right_of_axes

    @property
    def height(self) -> int:
        return self.caption + self.over_axes + self.under_axes + self.legend + self.graph


class Sizes(NamedTuple):
    """How large each part of the frame is, in pixels, before any has its place."""

    scale: float
    picture_height: int
    picture_width: int
    type_size: int
    bands: _Bands
    most_width: int
    caption_size: int
    caption_height: int


def shrunk(contents: Contents, share: float) -> Contents:
    """The same contents, for a frame whose sides are at most that share of what they would be."""
    if share == 1:
        return contents

    def scaled(size: tuple[int, int]) -> tuple[int, int]:
        return max(int(size[0] * share) // 2 * 2, 2), max(int(size[1] * share) // 2 * 2, 2)

    if contents.resolution:
        return contents._replace(resolution=scaled(contents.resolution), cell=None)
    size = (contents.cols * contents.cell, contents.rows * contents.cell) if contents.cell else None
    return contents._replace(within=scaled(size or contents.within), cell=None)


def measure(contents: Contents) -> Sizes:
    """Share out the room between the picture and the bands around it."""
    rows, cols, cell = contents.rows, contents.cols, contents.cell
    most_width, most_height = contents.resolution or contents.within
    if cell and not contents.resolution:
        _limits.check_frame(cols * cell, rows * cell)
        most_height = max(rows * cell, cols * cell * 9 // 16, 480)
        most_width = most_height * 16 // 9
    type_size = max(10, round(min(most_height, most_width * 0.75) / 42))
    caption_size = round(type_size * 1.3)
    caption = contents.caption._replace(size=caption_size)
    caption = caption.fitted(most_width - type_size, most_height * 2 // 3)
    bands = _bands(contents, type_size, caption, most_height)
    room = most_height - bands.height, most_width - bands.width

    scale = _scale(contents, room)
    picture_height, picture_width = (
        _picture_side(cells, scale, space, contents)
        for cells, space in zip((rows, cols), room, strict=True)
    )
    return Sizes(
        scale,
        picture_height,
        picture_width,
        type_size,
        bands,
        most_width,
        caption_size,
        caption.height,
    )


def arrange(contents: Contents, sizes: Sizes) -> Layout:
    """Give each part its place, in a frame of the resolution or else just large enough."""
    _, picture_height, picture_width, type_size, bands, most_width, *_ = sizes
    caption = contents.caption._replace(size=sizes.caption_size)
    caption = caption.fitted(most_width - type_size, sizes.caption_height)
    if contents.resolution:
        width, height = contents.resolution
    else:
        width, height = picture_width + bands.width, picture_height + bands.height
        if bands.height:
            for_bands = 26 * type_size if contents.graph or contents.legend else 0
            wanted = min(max(caption.width + 2 * type_size, for_bands), most_width)
            width, height = _up_to_even(max(width, wanted)), _up_to_even(height)
    _limits.check_frame(width, height)

    unit = 2 if contents.even else 1
    top = (height - bands.height - picture_height) // 2 // unit * unit
    left = max((width - picture_width) // 2 // unit * unit, bands.left_of_axes)
    picture = Box(top + bands.caption + bands.over_axes, left, picture_height, picture_width)
    legend = Box(picture.top + picture_height + bands.under_axes, 0, bands.legend, width)
    graph = Box(legend.top + legend.rows, 0, bands.graph, width)
    caption_top = top + (bands.caption + bands.over_axes - caption.height) // 2
    return Layout(width, height, picture, type_size, caption, caption_top, legend, graph)


def _bands(contents: Contents, type_size: int, caption: Caption, height: int) -> _Bands:
    over = left = right = under = 0.0
    if contents.longest_tick is not None:
        over = type_size // 2 if caption.text else type_size
        label = text_width(contents.longest_tick, type_size)
        left, right = label + 1.2 * type_size, label / 2 + type_size / 2
        under = line_height(type_size) + type_size
    sizes = (
        caption.height + type_size if caption.text else 0,
        over,
        left,
        right,
        under,
        2.6 * type_size if contents.legend else 0,
        max(height // 5, 6 * type_size) if contents.graph else 0,
    )
    return _Bands(*map(_up_to_even, sizes))


def _scale(contents: Contents, room: tuple[int, int]) -> float:
    rows, cols, cell = contents.rows, contents.cols, contents.cell
    fitting = min(room[0] / rows, room[1] / cols)
    if cell and contents.resolution and cell > fitting:
        raise ConwayError(
            f"a view of {rows} x {cols} cells at {cell} pixels needs {cols * cell}x{rows * cell}, "
            f"and the resolution leaves {max(room[1], 0)}x{max(room[0], 0)}"
        )
    if cell:
        return cell
    if min(room) < 2:
        raise ConwayError("the resolution leaves no room for cells beside the axes and the text")
    if fitting < 1:
        return fitting
    whole = int(fitting)
    return whole - whole % 2 if contents.even and whole > 4 else whole


def _picture_side(cells: int, scale: float, room: int, contents: Contents) -> int:
    exact = max(math.ceil(cells * scale - 1e-6), 1)
    if not (contents.fill and contents.resolution):
        return exact
    # Axes look best around whole cells.
    unit = 2 * int(scale) if contents.longest_tick is not None and scale >= 1 else 1
    return room - (room - exact) % unit


def _up_to_even(length: float) -> int:
    return 2 * math.ceil(length / 2)
