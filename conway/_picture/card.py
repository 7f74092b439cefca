"""Frames that hold only words: a title card, and the backdrop of a line-up."""

from typing import NamedTuple

import numpy as np

from conway._frame import Frame
from conway._picture.colours import Palette, ink_on
from conway._picture.layout import SAFE_MARGIN, heading_for, margin_at_the_ends
from conway._picture.overlays.caption import Caption
from conway._picture.text import Font
from conway._picture.themes import Theme, palette_for
from conway._world.box import Box


class Card(NamedTuple):
    """Large words in the middle of the frame, with smaller ones under them."""

    title: Caption
    subtitle: Caption
    gap: int
    size: tuple[int, int]
    theme: Theme

    def frame(self) -> Frame:
        title, subtitle, gap, (width, height), theme = self
        top, palette = (height - title.height - gap - subtitle.height) // 2, _palette(theme)
        canvas = np.full((height, width), palette.index(theme.dead), np.uint8)
        title.draw(canvas, top, {}, palette.ramp(theme.dead, ink_on(theme.dead)))
        top += title.height + gap
        subtitle.draw(canvas, top, {}, palette.ramp(theme.dead, theme.label_colour))
        return Frame(canvas, palette.rgb, keeps_palette=True)


class Backdrop(NamedTuple):
    """An empty frame under a heading."""

    heading: Caption
    room: Box
    """What is left for the panels."""
    size: tuple[int, int]
    theme: Theme

    def frame(self) -> Frame:
        heading, _, (width, height), theme = self
        canvas, palette = np.zeros((height, width), np.uint8), _palette(theme)
        top = round(margin_at_the_ends(width, height))
        heading.draw(canvas, top, {}, palette.ramp(theme.background, theme.ink))
        return Frame(canvas, palette.rgb)


def title_card(title: str, subtitle: str, size: tuple[int, int], theme: Theme, font: Font) -> Card:
    width, height = size
    room = int(width * (1 - 4 * SAFE_MARGIN))
    large = Caption(title, {}, font.at(font.size * 3.6, bold=True)).fitted(room, height * 3 // 5)
    small = Caption(subtitle, {}, font.at(font.size * 1.7)).fitted(room, height // 5)
    return Card(large, small, font.size if subtitle else 0, size, theme)


def backdrop(title: str, size: tuple[int, int], theme: Theme, font: Font) -> Backdrop:
    width, height = size
    top, left = round(margin_at_the_ends(width, height)), round(width * SAFE_MARGIN)
    heading = heading_for(title, font, size)
    used = top + heading.height + (font.size // 2 if title else 0)
    return Backdrop(heading, Box(used, left, height - top - used, width - 2 * left), size, theme)


def _palette(theme: Theme) -> Palette:
    return palette_for(
        theme._replace(caption=""),
        theme.shading(theme.dead, theme.alive, theme.accents),
        has_labels=True,
    )
