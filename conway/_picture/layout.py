"""Where everything goes in the frame.

The words, the key and the graph have two placements. Usually each has a band of its own, so it
never covers cells. If the picture fills the frame, they lie over it, in its corners:

    +---------------+        +---------------+
    |     title     |        | key           |
    |  +---------+  |        |               |
    |  | picture |  |        |    picture    |
    |  +---------+  |        |               |
    |     graph     |        | title   graph |
    +---------------+        +---------------+
"""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from conway import _limits
from conway._errors import ConwayError, OptionError, concerning
from conway._picture.overlays.caption import Caption
from conway._picture.text import Font
from conway._picture.view import View
from conway._world.box import Box, bottom

DEFAULT_SIZE = 1280, 720
SAFE_MARGIN = 0.04
"""The share of each side of a frame that a projector or a phone may hide."""
_WORDS_WIDTH = 0.58
"""The share of a wide frame that words over the picture may take, which leaves room for a graph."""
_BAND_WIDTH = 26
"""A frame with a graph or a key is at least this many times as wide as its text is high."""


class SizeLimits(NamedTuple):
    """Size limits that a film or a line-up sets for its frames."""

    shrink: float = 1
    """The share of its usual size that the frame gets, to make a smaller file."""
    panel: tuple[int, int] | None = None
    """The width and height of a panel, if the frame is one panel of a line-up."""
    type_size: int | None = None
    """For a panel, the size of the text in the whole line-up."""
    shares_colour_bar: bool = False
    """For a panel, whether its colours are explained by a bar that stands elsewhere."""


class PictureNeeds(NamedTuple):
    """What the picture must hold, which is a view of so many cells, and how it may be sized."""

    rows: int
    cols: int
    resolution: tuple[int, int] | None
    cell: int | None
    fill: bool
    """Whether spare room may show more of the world."""
    even: bool
    """Whether to prefer even sizes and offsets, since video keeps one colour per 2 x 2 pixels."""
    roams: bool = False
    """Whether the camera goes on to other views, so that the picture should take all the room."""
    stretches: bool = False
    """Whether a cell may have a fraction of a pixel, so that the picture fills its room."""


class Decorations(NamedTuple):
    """What one shot puts around the picture."""

    font: Path | None
    heading: str
    caption: str
    widest: dict[str, str]
    """The longest value of each of the caption's fields."""
    longest_tick: str | None
    """`None` when there are no axes."""
    legend: tuple[str, ...]
    """The words of the key."""
    colour_bar: tuple[str, ...]
    """The numbers beside the colour bar."""
    graph: bool
    place: str
    """Where the shot was asked for, to be named in an error."""
    is_over: bool = False
    """Whether they lie over the picture, and so need no bands."""


class Corner(NamedTuple):
    """Where the words stand, if they lie over the picture."""

    is_top: bool
    is_right: bool


CORNERS = [Corner(is_top, is_right) for is_right in (False, True) for is_top in (False, True)]
"""The usual one comes first."""


class _Bands(NamedTuple):
    """The room that the picture must leave around itself."""

    left_of_axes: int
    right_of_axes: int
    top_margin: int
    heading: int
    caption: int
    over_axes: int
    under_axes: int
    legend: int
    graph: int
    bottom_margin: int

    @property
    def width(self) -> int:
        return self.left_of_axes + self.right_of_axes

    @property
    def height(self) -> int:
        return sum(self) - self.width


class Sizes(NamedTuple):
    """How large each part of the frame is, in pixels, before any has its place."""

    needs: PictureNeeds
    scale: float
    picture_height: int
    picture_width: int
    type_size: int
    bands: _Bands
    most: tuple[int, int]
    """The largest width and height that the frame may have."""
    text_width: int
    is_panel: bool


class Layout(NamedTuple):
    """The place of each part of the frame, in pixels."""

    width: int
    height: int
    picture: Box
    font: Font
    texts: list[tuple[Caption, Box]]
    """The heading and the caption, each with its place."""
    legend: Box
    legend_rows: int
    graph: Box
    painted: Box
    """Where cells are drawn: the picture, and any bands that are kept free for other shots."""
    has_colour_bar: bool
    covered: tuple[Box, ...] = ()
    """The parts of the picture that lie under the words, the key or the graph."""

    def painted_view(self, view: View) -> View:
        """The picture's view, extended over all that is painted."""
        above = self.painted.top - self.picture.top
        return view._replace(rows=view.rows.part(above, above + self.painted.rows))


def type_size_for(width: int, height: int) -> int:
    return max(10, round(min(height, width * (1 if height > width else 0.75)) / 42))


def _is_tall(width: int, height: int) -> bool:
    """Whether the frame is for a phone that is held upright, whose apps cover its two ends."""
    return height > 1.3 * width


def margin_at_the_ends(width: int, height: int) -> float:
    """How far text stays from the top and the bottom of a frame, in pixels."""
    return height * SAFE_MARGIN * (2.5 if _is_tall(width, height) else 1)


def shrunk(size: tuple[int, int], share: float) -> tuple[int, int]:
    """A frame's size, cut down to that share."""
    width, height = (side if share == 1 else max(int(side * share) // 2 * 2, 2) for side in size)
    return width, height


def measure(needs: PictureNeeds, shots: Sequence[Decorations], limits: SizeLimits) -> Sizes:
    """Divide the frame. Shots that follow without a cut share one picture, so all of them count."""
    rows, cols, cell = needs.rows, needs.cols, needs.cell
    most = needs.resolution or DEFAULT_SIZE
    if cell and not needs.resolution:
        _limits.check_frame(cols * cell, rows * cell)
        height = max(rows * cell, cols * cell * 9 // 16, 480)
        most = (height * 16 // 9, height) if limits.shrink == 1 else (cols * cell, rows * cell)
    if limits.shrink != 1:
        most = shrunk(most, limits.shrink)
        needs = needs._replace(cell=None, resolution=needs.resolution and most)
    for_a_phone = _is_tall(*most)
    type_size = limits.type_size or round(type_size_for(*most) * (1.4 if for_a_phone else 1))
    is_panel = limits.panel is not None
    texts = []
    for decorations in shots:
        with concerning(decorations.place):
            texts.append(_texts(decorations, type_size, most, is_panel=is_panel))
    # A frame of a given size is meant to fill a screen, whose ends may be hidden.
    margin = margin_at_the_ends(*most) * bool(needs.resolution and not is_panel)
    each = [_bands(s, t, type_size, most, margin, needs) for s, t in zip(shots, texts, strict=True)]
    bands = _Bands(*map(max, zip(*each, strict=True)))
    # Panels are all of one size, but the axes of a whole board lie along its edges.
    needs = needs._replace(roams=needs.roams or (is_panel and needs.fill))
    room = most[1] - bands.height, most[0] - bands.width

    with concerning(max(zip(each, shots, strict=True), key=lambda pair: pair[0].height)[1].place):
        scale = _scale(needs, room)
    picture_height, picture_width = (
        _picture_side(cells, scale, space, needs, has_axes=bands.width > 0)
        for cells, space in zip((rows, cols), room, strict=True)
    )
    text_width = max(text.width for pair in texts for text in pair)
    return Sizes(
        needs, scale, picture_height, picture_width, type_size, bands, most, text_width, is_panel
    )


def arrange(decorations: Decorations, sizes: Sizes, corner: Corner = CORNERS[0]) -> Layout:
    """Give each part its place, in a frame of the resolution or else just large enough."""
    needs, _, picture_height, picture_width, type_size, bands, most, text_width, _ = sizes
    heading, caption = _texts(decorations, type_size, most, is_panel=sizes.is_panel)
    if needs.resolution:
        width, height = needs.resolution
    else:
        width, height = picture_width + bands.width, picture_height + bands.height
        if bands.height:
            for_bands = _BAND_WIDTH * type_size if bands.graph or bands.legend else 0
            for_text = max(text_width, caption.width) + 2 * type_size
            wanted = min(max(for_text, for_bands), most[0])
            width, height = _up_to_even(max(width, wanted)), _up_to_even(height)
    _limits.check_frame(width, height)

    unit = 2 if needs.even else 1
    top = (height - bands.height - picture_height) // 2 // unit * unit + bands.top_margin
    left = max((width - picture_width) // 2 // unit * unit, bands.left_of_axes)
    left = min(left, max(width - picture_width - bands.right_of_axes, 0) // unit * unit)
    below_heading, caption_room = top + bands.heading, bands.caption + bands.over_axes
    picture = Box(below_heading + caption_room, left, picture_height, picture_width)
    legend = Box(picture.top + picture_height + bands.under_axes, 0, bands.legend, width)
    graph = Box(legend.top + legend.rows, 0, bands.graph, width)
    texts = [
        (heading, Box(top + (bands.heading - heading.height) // 2, 0, heading.height, width)),
        (
            caption,
            Box(below_heading + (caption_room - caption.height) // 2, 0, caption.height, width),
        ),
    ]
    painted = picture
    if needs.fill and needs.resolution and decorations.longest_tick is None:
        first = picture.top if heading.text or caption.text else 0
        end = bottom(picture) if decorations.legend or decorations.graph else height
        painted = picture._replace(top=first, rows=end - first)
    font = Font(type_size, decorations.font)
    legend_rows = _legend_rows(decorations, font, most[0], needs)
    layout = Layout(
        width,
        height,
        picture,
        font,
        texts,
        legend,
        legend_rows,
        graph,
        painted,
        bool(decorations.colour_bar),
    )
    return (
        _over_the_picture(layout, decorations, corner, is_panel=sizes.is_panel)
        if decorations.is_over
        else layout
    )


def _over_the_picture(
    layout: Layout, decorations: Decorations, corner: Corner, *, is_panel: bool
) -> Layout:
    """The words in that corner, the graph beside them or at the other end, and the key opposite."""
    width, height, font = layout.width, layout.height, layout.font
    side, end = round(width * SAFE_MARGIN), round(margin_at_the_ends(width, height))
    heading, caption = (
        text._replace(alignment=int(corner.is_right))
        for text in _texts(decorations, font.size, (width, height), is_panel=is_panel)
    )

    def placed(rows: int, cols: int, is_top: bool, is_right: bool, inset: int = 0) -> Box:
        top = end + inset if is_top else height - end - inset - rows
        return Box(top, width - side - cols if is_right else side, rows, cols)

    gap = font.size // 4 * bool(heading.text and caption.text)
    words = placed(
        heading.height + gap + caption.height, max(heading.width, caption.width), *corner
    )
    graph_cols = min(max(width // 3, 18 * font.size), width - 2 * side)
    is_beside = words.cols + graph_cols + font.size <= width - 2 * side
    graph = placed(
        8 * font.size * decorations.graph,
        graph_cols,
        corner.is_top == is_beside,
        not corner.is_right,
    )
    key_cols = min(legend_width(decorations.legend, font.at(font.size * 1.25)), width - 2 * side)
    key_rows = 2 * font.size * layout.legend_rows * bool(decorations.legend)
    key = placed(
        key_rows, key_cols, not corner.is_top, corner.is_right, 0 if is_beside else graph.rows
    )
    texts = [
        (heading, words._replace(rows=heading.height)),
        (caption, words._replace(top=bottom(words) - caption.height, rows=caption.height)),
    ]
    # Each line has its own shade under it, so that a short one hides no more than it must.
    lines = [
        box._replace(left=box.left + (box.cols - text.width) * corner.is_right, cols=text.width)
        for text, box in texts
    ]
    covered = tuple(box for box in (*lines, key, graph) if box.rows and box.cols)
    painted = Box(0, 0, height, width) if layout.picture.cols == width else layout.picture
    return layout._replace(texts=texts, legend=key, graph=graph, painted=painted, covered=covered)


def heading_for(text: str, font: Font, frame: tuple[int, int]) -> Caption:
    """A title that stands over a picture, in a frame whose usual type is `font`."""
    heading = Caption(text, {}, font.at(font.size * 1.9, bold=True))
    return heading.fitted(_safe_width(frame[0]), frame[1] // 3)


def legend_width(names: Sequence[str], font: Font) -> int:
    """The width of one row of a key."""
    return sum(font.width(name) + font.size * 5 // 2 for name in names)


def colour_bar_width(numbers: Iterable[str], font: Font) -> int:
    return _up_to_even(max(map(font.width, numbers), default=0) + 4 * font.size)


def _legend_rows(decorations: Decorations, font: Font, width: int, needs: PictureNeeds) -> int:
    width = width if needs.resolution else min(width, _BAND_WIDTH * font.size)
    return max(math.ceil(0.8 * legend_width(decorations.legend, font) / width), 1)


def _texts(
    decorations: Decorations, type_size: int, most: tuple[int, int], *, is_panel: bool
) -> tuple[Caption, Caption]:
    """The heading and the caption, fitted to a frame of that size."""
    font = Font(max(type_size * 3 // 4, 8) if is_panel else type_size, decorations.font)
    if decorations.is_over:
        room = _safe_width(most[0]) if most[0] < most[1] * 1.3 else int(most[0] * _WORDS_WIDTH)
        heading = Caption(decorations.heading, {}, font.at(font.size * 1.9, bold=True))
        caption = Caption(decorations.caption, decorations.widest, font.at(font.size * 1.3))
        return heading.fitted(room, most[1] // 3), caption.fitted(room, most[1] // 3)
    caption = Caption(decorations.caption, decorations.widest, font.at(font.size * 1.3, bold=True))
    fitted = caption.fitted(_safe_width(most[0]), most[1] * 2 // 3)
    return heading_for(decorations.heading, font, most), fitted


def _safe_width(width: int) -> int:
    return int(width * (1 - 2.5 * SAFE_MARGIN))


def _bands(
    decorations: Decorations,
    texts: tuple[Caption, Caption],
    type_size: int,
    most: tuple[int, int],
    margin: float,
    needs: PictureNeeds,
) -> _Bands:
    if decorations.is_over:
        return _Bands(*[0] * len(_Bands._fields))
    font, (heading, caption) = Font(type_size, decorations.font), texts
    over = left = right = under = 0.0
    if decorations.longest_tick is not None:
        over = type_size // 2 if caption.text else type_size
        label = font.width(decorations.longest_tick)
        left, right = label + 1.2 * type_size, label / 2 + type_size / 2
        under = font.line_height + type_size
    if decorations.colour_bar:
        right = max(right, colour_bar_width(decorations.colour_bar, font))
    legend_rows = _legend_rows(decorations, font, most[0], needs)
    margin = max(margin - type_size / 2, 0)  # Every band has that much padding already.
    sizes = {
        "left_of_axes": left,
        "right_of_axes": right,
        "top_margin": margin if heading.text or caption.text else 0,
        "heading": heading.height + type_size // (2 if caption.text else 1) if heading.text else 0,
        "caption": caption.height + type_size if caption.text else 0,
        "over_axes": over,
        "under_axes": under,
        "legend": (1 + 1.6 * legend_rows) * type_size if decorations.legend else 0,
        "graph": max(most[1] // 5, 6 * type_size) if decorations.graph else 0,
        "bottom_margin": margin if under or decorations.legend or decorations.graph else 0,
    }
    return _Bands(**{name: _up_to_even(size) for name, size in sizes.items()})


def _scale(needs: PictureNeeds, room: tuple[int, int]) -> float:
    rows, cols, cell = needs.rows, needs.cols, needs.cell
    fitting = min(room[0] / rows, room[1] / cols)
    if cell and needs.resolution and cell > fitting:
        raise ConwayError(
            f"a view of {rows} x {cols} cells at {cell} pixels needs {cols * cell}x{rows * cell}, "
            f"and the resolution leaves {max(room[1], 0)}x{max(room[0], 0)}"
        )
    if cell:
        return cell
    if min(room) < 2:
        raise ConwayError("the resolution leaves no room for cells beside the axes and the text")
    if fitting < 1 or needs.stretches:
        return fitting
    whole = int(fitting)
    return whole - whole % 2 if needs.even and whole > 4 else whole


def _picture_side(
    cells: int, scale: float, room: int, needs: PictureNeeds, *, has_axes: bool
) -> int:
    exact = max(math.ceil(cells * scale - 1e-6), 1)
    if needs.roams:
        return room
    if not (needs.fill and needs.resolution):
        return exact
    # Axes look best around whole cells.
    unit = 2 * int(scale) if has_axes and scale >= 1 else 1
    return room - (room - exact) % unit


def _up_to_even(length: float) -> int:
    return 2 * math.ceil(length / 2)


def panel_boxes(count: int, room: Box, gap: int, shape: float) -> list[Box]:
    """Places for that many panels in a grid. `shape` is a picture's height divided by its width."""

    def size(across: int) -> tuple[int, int]:
        down = math.ceil(count / across)
        height = (room.rows - gap * (down - 1)) // down // 2 * 2
        width = (room.cols - gap * (across - 1)) // across // 2 * 2
        return min(height, int(width * (shape + 0.25)) // 2 * 2), width

    across = max(range(1, count + 1), key=lambda n: min(size(n)[0] * 0.85 / shape, size(n)[1]))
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
