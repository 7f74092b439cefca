"""The caption. Each number has a slot as wide as its largest value, so that nothing jumps."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from conway._arrays import Pixels
from conway._picture.text import lettering, line_height, stamp, text_width

_SMALLEST = 7


class Caption(NamedTuple):
    text: str
    widest: Mapping[str, str]
    """For each field that the text may name, such as `{generation}`, its longest value."""
    size: int

    @property
    def height(self) -> int:
        return len(self.text.splitlines()) * line_height(self.size)

    @property
    def width(self) -> int:
        return max(map(self._line_width, self.text.splitlines()), default=0)

    def fitted(self, width: int) -> "Caption":
        """In smaller type if it would be wider; failing that, as it is."""
        caption = self
        while caption.width > width and caption.size > _SMALLEST:
            caption = caption._replace(size=caption.size - 1)
        return caption

    def draw(self, canvas: Pixels, top: int, values: Mapping[str, str], ramp: Pixels) -> None:
        for number, line in enumerate(self.text.splitlines()):
            left = max((canvas.shape[1] - self._line_width(line)) // 2, 0)
            for piece, width in self._pieces(line):
                ink = lettering(values.get(piece, piece), self.size, bold=True)
                stamp(canvas, ink, top + number * line_height(self.size), left, ramp)
                left += width

    def _line_width(self, line: str) -> int:
        return sum(width for _, width in self._pieces(line))

    def _pieces(self, line: str) -> Iterator[tuple[str, int]]:
        for piece in filter(None, re.split(f"({'|'.join(map(re.escape, self.widest))})", line)):
            yield piece, text_width(self.widest.get(piece, piece), self.size, bold=True)
