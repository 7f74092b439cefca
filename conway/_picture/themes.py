"""Themes. Colours that must be told apart differ in lightness too, for colour-blind viewers."""

import math
from functools import lru_cache
from typing import NamedTuple

from conway._picture.colours import (
    BLACK,
    WHITE,
    Colour,
    Palette,
    heat_colours,
    ink_on,
    lightness,
    mixed,
)
from conway._picture.shadings.activity import ByActivity
from conway._picture.shadings.ages import Age, Trails
from conway._picture.shadings.changes import Changes
from conway._picture.shadings.history import EverAlive
from conway._picture.shadings.shading import MANY_COLOURS, Plain, Shading

_LEAST_CONTRAST = 60
"""In lightness, between dead and live cells, unless the user has chosen both."""


class Theme(NamedTuple):
    """The colours of a film, and what it draws besides the cells unless it is told otherwise."""

    alive: Colour
    dead: Colour
    background: Colour
    """Around the board, and behind text."""
    shading: type[Shading] = Plain
    accents: tuple[Colour, ...] = ()
    """The other colours of its shading."""
    grid: bool = True
    axes: bool = False
    caption: str = ""
    fills_frame: bool = False
    """Whether the picture takes the whole frame, with the text over it."""

    @property
    def ember(self) -> Colour | None:
        """The hottest colour of its glow, if it has one."""
        return self.accents[-1] if self.shading is ByActivity else None

    @property
    def ink(self) -> Colour:
        return ink_on(self.background)

    @property
    def grid_colour(self) -> Colour:
        return self.dead if self.ember else mixed(self.dead, ink_on(self.dead), 0.11)

    @property
    def curve_colour(self) -> Colour:
        return self.alive if ink_on(self.alive) != self.ink else self.ink

    @property
    def label_colour(self) -> Colour:
        """Amber on dark and crimson on light, unless the cells are too like that."""
        choices = _LABELS_ON_DARK if ink_on(self.dead) == WHITE else _LABELS_ON_LIGHT
        cells = self.alive, *self.accents
        return next((c for c in choices if min(math.dist(c, o) for o in cells) > 90), choices[-1])

    @property
    def is_grey(self) -> bool:
        colours = (self.alive, self.dead, self.background, *self.accents)
        return all(len(set(colour)) == 1 for colour in colours)


_NIGHT, _DUSK = (13, 17, 23), (32, 38, 48)

_LABELS_ON_DARK = (255, 190, 60), (70, 214, 190)
_LABELS_ON_LIGHT = (190, 24, 60), (0, 120, 84)

THEMES = {
    "matlab": Theme(
        (0, 76, 204), WHITE, (240, 240, 240), axes=True, caption="generation {generation}"
    ),
    "paper": Theme(BLACK, WHITE, WHITE, grid=False),
    "dark": Theme((232, 238, 245), _NIGHT, _DUSK),
    "activity": Theme(
        (255, 228, 140),
        (8, 11, 20),
        (22, 27, 40),
        ByActivity,
        ((96, 152, 226), (168, 52, 30)),
        fills_frame=True,
    ),
    "age": Theme(
        (255, 244, 140), _NIGHT, _DUSK, Age, ((255, 180, 80), (250, 120, 140), (104, 156, 255))
    ),
    "trails": Theme((245, 250, 255), _NIGHT, _DUSK, Trails, ((28, 112, 190),), grid=False),
    "changes": Theme(
        (16, 62, 128), WHITE, (240, 240, 240), Changes, ((222, 104, 16), (166, 218, 250))
    ),
    "history": Theme(
        (120, 240, 140),
        _NIGHT,
        _DUSK,
        EverAlive,
        ((28, 58, 132), (214, 68, 68), WHITE, (110, 114, 122)),
    ),
}


def restyled(theme: Theme, alive: Colour | None, dead: Colour | None, grid: bool | None) -> Theme:
    """The theme with a caller's own colours and grid, where those are given."""
    if dead:
        background = dead if theme.background == theme.dead else theme.background
        if ink_on(dead) == WHITE != ink_on(background):  # A pale surround would dazzle.
            background = mixed(dead, WHITE, 0.08)
        theme = theme._replace(dead=dead, background=background)
        if not alive and abs(lightness(theme.alive) - lightness(dead)) < _LEAST_CONTRAST:
            alive = mixed(theme.alive, ink_on(dead), 0.85)
    accents = theme.shading.accents_for(alive, theme.dead) or theme.accents
    theme = theme._replace(alive=alive or theme.alive, accents=accents)
    return theme if grid is None else theme._replace(grid=grid)


@lru_cache(maxsize=4)
def palette_for(
    theme: Theme,
    shading: Shading,
    more: tuple[Colour, ...] = (),
    *,
    counts: bool = False,
    has_labels: bool = False,
    glides: bool = False,
) -> Palette:
    """Every colour that a frame may need. Labels and a camera that `glides` need some more.

    `more` are the colours that are drawn on the background, such as those of a graph's curves.
    """
    cells = list(dict.fromkeys(shading.colours))
    ramps = [(theme.background, theme.ink), (theme.background, theme.curve_colour)]
    ramps += [(theme.background, colour) for colour in more if len(more) <= MANY_COLOURS]
    ramps += shading.mixtures()
    if counts and len(cells) <= MANY_COLOURS:
        ramps += [(colour, ink_on(colour)) for colour in cells]
    heat = heat_colours(theme.dead, theme.ember) if theme.ember else []
    exact = [
        theme.background,
        theme.dead,
        *heat,
        theme.alive,
        *cells,
        theme.grid_colour,
        BLACK,
        WHITE,
    ]
    exact += more
    if has_labels:
        label = theme.label_colour
        exact.append(label)
        ramps += [(theme.dead, label), (label, ink_on(label))]
    ramps += [(theme.dead, theme.grid_colour)] * (glides and theme.grid)
    return Palette(exact, ramps, fine=(theme.dead, theme.alive))
