"""Frames that hold only words: a title card, and the backdrop of a line-up."""

import numpy as np

from conway._frame import Frame
from conway._picture.colours import ink_on
from conway._picture.layout import SAFE_MARGIN, heading_for
from conway._picture.overlays.caption import Caption
from conway._picture.text import Font
from conway._picture.themes import Theme, palette_for
from conway._world.box import Box


def title_card(title: str, subtitle: str, size: tuple[int, int], theme: Theme, font: Font) -> Frame:
    """Large words in the middle of the frame, with smaller ones under them."""
    width, height = size
    room = int(width * (1 - 4 * SAFE_MARGIN))
    large = Caption(title, {}, font.at(font.size * 3.6, bold=True)).fitted(room, height * 3 // 5)
    small = Caption(subtitle, {}, font.at(font.size * 1.7)).fitted(room, height // 5)
    gap = font.size if subtitle else 0
    top = (height - large.height - gap - small.height) // 2
    palette = palette_for(theme._replace(caption=""), counts=False, is_directed=True)
    canvas = np.full((height, width), palette.index(theme.dead), np.uint8)
    large.draw(canvas, top, {}, palette.ramp(theme.dead, ink_on(theme.dead)))
    small.draw(canvas, top + large.height + gap, {}, palette.ramp(theme.dead, theme.label_colour))
    return Frame(canvas, palette.rgb, keeps_palette=True)


def backdrop(title: str, size: tuple[int, int], theme: Theme, font: Font) -> tuple[Frame, Box]:
    """An empty frame under a heading, and the room that is left in it."""
    width, height = size
    top, left = round(height * SAFE_MARGIN), round(width * SAFE_MARGIN)
    heading = heading_for(title, font, size)
    palette = palette_for(theme._replace(caption=""), counts=False, is_directed=True)
    canvas = np.zeros((height, width), np.uint8)
    heading.draw(canvas, top, {}, palette.ramp(theme.background, theme.ink))
    used = top + heading.height + (font.size // 2 if title else 0)
    return Frame(canvas, palette.rgb), Box(used, left, height - top - used, width - 2 * left)
