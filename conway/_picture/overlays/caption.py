"""Captions and titles. A line begins where its longest form would, so its start never jumps."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from conway._arrays import Pixels
from conway._errors import ConwayError, excerpt
from conway._picture.colours import Palette
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.text import Font, stamp, wrapped
from conway._picture.themes import Theme
from conway._source.source import Generation
from conway._world.box import Box, right

_SMALLEST = 7


CaptionValues = Mapping[str, str]
"""What each field of a caption, such as `{generation}`, stands for."""


class Caption(NamedTuple):
    text: str
    widest: Mapping[str, str]
    """For each field that the text may name, such as `{generation}`, its longest value."""
    font: Font
    alignment: float = 0.5
    """The share of the spare room that lies on the left of each line."""

    @property
    def height(self) -> int:
        return len(self.text.splitlines()) * self.font.line_height

    @property
    def width(self) -> int:
        return max(map(self._line_width, self.text.splitlines()), default=0)

    def fitted(self, width: int, height: int) -> "Caption":
        """The caption within that room: in slightly smaller type, else wrapped, else smaller."""
        if not self.text:
            return self
        slightly_smaller = range(self.font.size, self.font.size * 7 // 8 - 1, -1)
        for size in slightly_smaller:
            caption = self._replace(font=self.font._replace(size=size))
            if caption.width <= width and caption.height <= height:
                return caption
        for size in range(self.font.size, _SMALLEST - 1, -1):
            caption = self._replace(font=self.font._replace(size=size))
            lines = wrapped(self.text, width, caption._line_width)
            caption = caption._replace(text="\n".join(lines))
            if caption.width <= width and caption.height <= height:
                return caption
        raise ConwayError(
            f"there is no room for the text {excerpt(self.text)}; "
            "shorten it, or give a larger --resolution"
        )

    def draw(self, canvas: Pixels, top: int, values: Mapping[str, str], ramp: Pixels) -> None:
        for number, line in enumerate(self.text.splitlines()):
            left = max(int((canvas.shape[1] - self._line_width(line)) * self.alignment), 0)
            for piece in self._pieces(line):
                ink = self.font.ink(values[piece] if piece in self.widest else piece)
                stamp(canvas, ink, top + number * self.font.line_height, left, ramp)
                left += ink.shape[1] - 1

    def _line_width(self, line: str) -> int:
        return sum(self.font.width(self.widest.get(each, each)) for each in self._pieces(line))

    def _pieces(self, line: str) -> Iterator[str]:
        """The line, cut before and after each field."""
        fields = "|".join(map(re.escape, self.widest))
        return filter(None, re.split(f"({fields})", line) if fields else [line])


class CaptionLine(Overlay):
    """A caption or a heading in its place, filled in for each frame."""

    def __init__(
        self,
        caption: Caption,
        place: Box,
        theme: Theme,
        palette: Palette,
        function: Callable[[int], str] | None = None,
        values_for: Callable[[Generation], CaptionValues] = lambda _: {},
    ) -> None:
        """If there is a `function`, it gives each text, and `caption` only sets the room."""
        self._caption, self._place, self._function = caption, place, function
        self._ink = palette.ramp(theme.background, theme.ink)
        self._values_for, self.last_drawn = values_for, ""

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        world, caption = shown.world, self._caption
        if self._function:
            own = caption._replace(text=self._function(world.generation), widest={})
            caption = own.fitted(self._place.cols, caption.height)
        values = self._values_for(world)
        caption.draw(
            canvas[:, self._place.left : right(self._place)], self._place.top, values, self._ink
        )
        self.last_drawn = caption.text
        for field in caption.widest:
            self.last_drawn = self.last_drawn.replace(field, values[field])
