"""The key to the `changes` theme, which states the rule in terms of the numbers on the cells."""

from conway._arrays import Pixels
from conway._picture.colours import Palette
from conway._picture.text import lettering, line_height, stamp, text_width
from conway._picture.themes import Theme
from conway._rules.rule import Rule
from conway._world.box import Box


def draw_legend(
    canvas: Pixels, band: Box, size: int, rule: Rule, theme: Theme, palette: Palette
) -> None:
    dying, born = theme.accents
    birth, survival = rule.in_words()
    entries = {birth: born, survival: theme.alive, "dies": dying}

    def width(size: int) -> int:
        return sum(text_width(text, size) + size * 5 // 2 for text in entries)

    size = next((s for s in range(size * 5 // 4, 6, -1) if width(s) <= band.cols), 6)
    left = max((band.cols - width(size) + size) // 2, 0)
    top = band.top + (band.rows - line_height(size)) // 2
    ramp = palette.ramp(theme.background, theme.ink)
    for text, colour in entries.items():
        canvas[top + size // 8 :][:size, left : left + size] = palette.index(colour)
        stamp(canvas, lettering(text, size), top, left + size * 7 // 5, ramp)
        left += text_width(text, size) + size * 5 // 2
