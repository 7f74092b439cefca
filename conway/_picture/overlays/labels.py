"""Labels: a frame around some cells, and a tag with its text that keeps clear of them."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway._arrays import Floats, Pixels
from conway._picture.colours import Palette, ink_on
from conway._picture.layout import SAFE_MARGIN, Layout
from conway._picture.overlays.overlay import Overlay, Shown
from conway._picture.text import wrapped
from conway._picture.themes import Theme
from conway._picture.view import View
from conway._world.box import Box, between, bottom, right
from conway._world.cells import Cells

_FADE_SECONDS = 0.3


class Label(NamedTuple):
    text: str
    box: Box
    key: object = None
    """What it is known by from frame to frame, if its box moves."""
    part: str = ""
    """The name of the part that it travels with, which then gives it its box."""


class _Rect(NamedTuple):
    """In pixels, which need not be whole."""

    top: float
    left: float
    bottom: float
    right: float

    def grown(self, by: float) -> "_Rect":
        return _Rect(self.top - by, self.left - by, self.bottom + by, self.right + by)

    def cut_to(self, other: "_Rect") -> "_Rect":
        return _Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def meets(self, other: "_Rect") -> bool:
        shared = self.cut_to(other)
        return shared.top < shared.bottom and shared.left < shared.right


class _Slot(NamedTuple):
    """Where a tag stands, relative to its cells."""

    distance: int
    slide: float
    """How far along its side the line meets the tag, from 0 to 1."""
    side: str


_SLOTS = [
    _Slot(*s) for s in product((1, 3, 5, 8, 12), (0.5, 0.1, 0.9), ("up", "down", "right", "left"))
]


@dataclass
class Tag:
    """What a label carries from one frame to the next."""

    label: Label
    slot: _Slot | None = None
    opacity: float = 0
    tried_at: object = None
    """How things stood when it last looked for a place. It looks again only after a change."""


class Labels(Overlay):
    """Draws labels. A tag keeps its place until that is taken, then fades to another."""

    def __init__(
        self,
        labels: Callable[[Shown], Iterable[Label]],
        tags: dict[object, Tag],
        busy: Cells | None,
        layout: Layout,
        theme: Theme,
        palette: Palette,
        fps: float,
    ) -> None:
        """`tags` is kept from shot to shot. `busy` are the cells that will come alive."""
        self._labels, self._tags, self._palette = labels, tags, palette
        self._font = layout.font.at(layout.font.size * 1.15, bold=True)
        self._colour = palette.index(theme.label_colour)
        self._ink = palette.index(ink_on(theme.label_colour))
        self._busy = busy
        self._covered = [_Rect(b.top, b.left, bottom(b), right(b)) for b in layout.covered]
        self._pace = min(1 / (_FADE_SECONDS * fps), 1)
        picture, down, across = layout.picture, layout.height, layout.width
        self._picture = _Rect(picture.top, picture.left, bottom(picture), right(picture))
        top, left = down * SAFE_MARGIN, across * SAFE_MARGIN
        # A tag may stand beside the picture, but not in the bands above and below it.
        safe = _Rect(top, left, down - top, across - left)
        self._room = safe.cut_to(self._picture._replace(left=0, right=across))
        self._wrapped: dict[str, list[str]] = {}
        self._line = max(self._font.size / 12, 1)

    def draw_over(self, canvas: Pixels, shown: Shown) -> None:
        wanted = {label.key or label: label for label in self._labels(shown)}
        for key, label in wanted.items():
            self._tags.setdefault(key, Tag(label)).label = label
        targets = {key: self._target(tag.label, shown.view) for key, tag in self._tags.items()}
        # A frame around the whole view has nowhere outside it to put its tag.
        cells = [each for each in targets.values() if self._room.cut_to(each) != self._room]
        taken, drawn = np.array(cells + self._covered).reshape(-1, 4), []
        # Those that have a place keep it.
        for key, tag in sorted(self._tags.items(), key=lambda item: item[1].slot is None):
            target = targets[key]
            is_due = key in wanted and target.grown(-self._line).meets(self._picture)
            if is_due and not tag.opacity and tag.tried_at != (target, taken.sum()):
                tag.tried_at = target, taken.sum()
                tag.slot = self._best_slot(shown, tag.label, target, taken)
            if tag.slot:
                plate, leader = self._plate_and_leader(tag.label, target, tag.slot)
                is_due = is_due and self._are_free([plate], taken, self._line)[0]
                pace = 1 if shown.is_first else self._pace
                tag.opacity = min(max(tag.opacity + (pace if is_due else -pace), 0), 1)
                tag.tried_at = None
            if tag.opacity:
                taken = np.vstack([taken, plate, leader])
                drawn.append((tag, target, plate, leader))
            elif key not in wanted:
                del self._tags[key]
            else:
                tag.slot = None
        for tag, target, _, leader in drawn:
            self._draw_frame(canvas, target, tag.opacity)
            self._fill(canvas, leader, tag.opacity)
        for tag, _, plate, _ in drawn:
            self._draw_tag(canvas, tag.label, plate, tag.opacity)

    def _target(self, label: Label, view: View) -> _Rect:
        """The outside of the frame around the label's cells."""
        box, picture = label.box, self._picture
        rows = [picture.top + view.rows.pixel_at(row) for row in (box.top, bottom(box))]
        cols = [picture.left + view.cols.pixel_at(col) for col in (box.left, right(box))]
        gap = min(max(view.scale / 4, self._line), 3 * self._line)
        return _Rect(rows[0], cols[0], rows[1], cols[1]).grown(gap + self._line)

    def _best_slot(self, shown: Shown, label: Label, target: _Rect, taken: Floats) -> _Slot | None:
        """The free slot that hides the fewest live cells, and then the nearest."""
        best, least = None, math.inf
        places = [self._plate_and_leader(label, target, slot) for slot in _SLOTS]
        others = taken[(taken != target).any(axis=1)]
        for number in np.flatnonzero(self._are_free([p for p, _ in places], taken, 4 * self._line)):
            slot, (plate, leader) = _SLOTS[number], places[number]
            if number < least:
                cost = number + self._hidden(plate.grown(self._font.size / 3), shown) * 200
                cost += self._hidden(leader, shown) * 60
                cost += 30 * _meetings(np.array([leader]), others).sum()
                best, least = (slot, cost) if cost < least else (best, least)
        return best

    def _hidden(self, rect: _Rect, shown: Shown) -> float:
        """How much live cells speak against covering a place: from 0 for none, to 1."""
        level = max(math.ceil(-math.log2(shown.view.scale)), 0)
        rows, cols = shown.view.in_blocks(level)
        top, below = (rows.cell_at(y - self._picture.top) for y in (rect.top, rect.bottom))
        left, beyond = (cols.cell_at(x - self._picture.left) for x in (rect.left, rect.right))
        box, cells = between(top, left, below + 1, beyond + 1), self._busy or shown.world.cells
        used = (cells.tally(level, box) if level else cells.window(box)) > 0
        return float(used.any() + used.mean()) / 2

    def _are_free(self, plates: list[_Rect], taken: Floats, gap: float) -> NDArray[np.bool_]:
        """For each plate, whether it lies within the frame and that far from all that is taken."""
        rects, room = np.array(plates), np.array(self._room.grown(1))
        is_within = (rects[:, :2] >= room[:2]).all(axis=1) & (rects[:, 2:] <= room[2:]).all(axis=1)
        grown = rects + np.array([-gap, -gap, gap, gap])
        return np.asarray(is_within & ~_meetings(grown, taken).any(axis=1))

    def _lines(self, label: Label) -> list[str]:
        if label.text not in self._wrapped:
            width = min((self._room.right - self._room.left) * 0.8, 16 * self._font.size)
            self._wrapped[label.text] = wrapped(label.text, int(width), self._font.width)
        return self._wrapped[label.text]

    def _plate_and_leader(self, label: Label, target: _Rect, slot: _Slot) -> tuple[_Rect, _Rect]:
        """The tag's plate, and the line from it to the frame."""
        lines, size, room = self._lines(label), self._font.size, self._room
        height = len(lines) * self._font.line_height + size * 0.3
        width = max(map(self._font.width, lines), default=0) + size * 0.9
        seen, reach, half = target.cut_to(self._picture), slot.distance * size * 0.8, self._line / 2
        if slot.side in ("up", "down"):
            x = (seen.left + seen.right) / 2
            left = max(min(x - slot.slide * width, room.right - width), room.left)
            start = target.top - reach if slot.side == "up" else target.bottom
            top = start - height if slot.side == "up" else start + reach
            leader = _Rect(start, x - half, start + reach, x + half)
        else:
            y = (seen.top + seen.bottom) / 2
            top = max(min(y - slot.slide * height, room.bottom - height), room.top)
            start = target.left - reach if slot.side == "left" else target.right
            left = start - width if slot.side == "left" else start + reach
            leader = _Rect(y - half, start, y + half, start + reach)
        if room.cut_to(target) == room:
            top, left = room.top + (slot.distance - 1) * height, room.left
            leader = _Rect(top, left, top, left)
        return _Rect(top, left, top + height, left + width), leader

    def _draw_frame(self, canvas: Pixels, target: _Rect, opacity: float) -> None:
        for side in _sides(target, target.grown(-self._line)):
            self._fill(canvas, side.cut_to(self._picture), opacity)

    def _draw_tag(self, canvas: Pixels, label: Label, plate: _Rect, opacity: float) -> None:
        self._fill(canvas, plate, opacity)
        for number, line in enumerate(self._lines(label)):
            ink = self._font.ink(line)
            top = round(plate.top + self._font.size * 0.15) + number * self._font.line_height
            left = round((plate.left + plate.right - ink.shape[1]) / 2)
            rows, cols = _slices(_Rect(top, left, top + ink.shape[0], left + ink.shape[1]), canvas)
            under = canvas[rows, cols]
            ink = ink[rows.start - top :, cols.start - left :][: under.shape[0], : under.shape[1]]
            under[:] = self._palette.mix(under, self._ink, ink * (opacity / 255))

    def _fill(self, canvas: Pixels, rect: _Rect, opacity: float) -> None:
        rows, cols = _slices(rect, canvas)
        cover = np.outer(_cover(rows, rect.top, rect.bottom), _cover(cols, rect.left, rect.right))
        canvas[rows, cols] = self._palette.mix(canvas[rows, cols], self._colour, cover * opacity)


def _meetings(rects: Floats, others: Floats) -> NDArray[np.bool_]:
    """Whether each of the rectangles overlaps each of the others. They are rows of four numbers."""
    one, other = rects.T[:, :, None], others.T[:, None]
    overlaps = np.maximum(one[:2], other[:2]) < np.minimum(one[2:], other[2:])
    return np.asarray(overlaps[0] & overlaps[1])


def _sides(outer: _Rect, inner: _Rect) -> Iterator[_Rect]:
    yield outer._replace(bottom=inner.top)
    yield outer._replace(top=inner.bottom)
    yield inner._replace(left=outer.left, right=inner.left)
    yield inner._replace(left=inner.right, right=outer.right)


def _slices(rect: _Rect, canvas: Pixels) -> tuple[slice, slice]:
    """The pixels that a rectangle touches."""
    rows, cols = (
        slice(min(max(math.floor(start), 0), size), min(max(math.ceil(stop), 0), size))
        for start, stop, size in zip(rect[:2], rect[2:], canvas.shape, strict=True)
    )
    return rows, cols


def _cover(pixels: slice, start: float, stop: float) -> Floats:
    """How much of each of the pixels lies between two places."""
    starts = np.arange(pixels.start, pixels.stop, dtype=float)
    return np.asarray(np.minimum(starts + 1, stop) - np.maximum(starts, start)).clip(0, 1)
