"""Themes. Colours that must be told apart differ in lightness too, for colour-blind viewers."""

import math
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from conway._picture.colours import BLACK, WHITE, Colour, Palette, ink_on, lightness, mixed
from conway._picture.state_colours import rule_colours
from conway._rules.rule import Rule

Shading = Literal["plain", "age", "trails", "changes", "history"]

AGE_BITS, TRAIL_BITS = 6, 4
_AGE_STEPS = 12
_MANY_COLOURS = 32
_LEAST_CONTRAST = 60
"""In lightness, between dead and live cells, unless the user has chosen both."""


class Theme(NamedTuple):
    alive: Colour
    dead: Colour
    background: Colour
    """Around the board, and behind text."""
    shading: Shading = "plain"
    accents: tuple[Colour, ...] = ()
    """For age, the colours that a cell passes through; for trails, the colour of a fresh trail;
    for changes, the colours of a cell about to die and of one about to be born; for history,
    those of a cell that has lived, of a marked one when dead and when alive, and of a boundary."""
    grid: bool = True
    axes: bool = False
    caption: str = ""
    more_states: tuple[Colour, ...] = ()
    """For plain shading, the colours of the states from 2 on."""

    @property
    def ink(self) -> Colour:
        return ink_on(self.background)

    @property
    def grid_colour(self) -> Colour:
        return mixed(self.dead, ink_on(self.dead), 0.11)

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
    "age": Theme(
        (255, 244, 140), _NIGHT, _DUSK, "age", ((255, 168, 56), (226, 92, 112), (96, 104, 236))
    ),
    "trails": Theme((245, 250, 255), _NIGHT, _DUSK, "trails", ((28, 112, 190),), grid=False),
    "changes": Theme(
        (16, 62, 128), WHITE, (240, 240, 240), "changes", ((222, 104, 16), (166, 218, 250))
    ),
    "history": Theme(
        (120, 240, 140),
        _NIGHT,
        _DUSK,
        "history",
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
    if alive:
        theme = theme._replace(alive=alive)
        if theme.shading in ("age", "trails"):
            theme = theme._replace(accents=(mixed(alive, theme.dead, 0.5),))
    return theme if grid is None else theme._replace(grid=grid)


def with_states(theme: Theme, rule: Rule, *, keeps_alive: bool) -> Theme:
    """The theme, with a colour for each of the rule's states. State 1 may keep the theme's own."""
    if theme.shading != "plain" or rule.states == 2:
        return theme
    first, *more = rule_colours(rule, theme.dead, theme.alive)
    return theme._replace(alive=theme.alive if keeps_alive else first, more_states=tuple(more))


def state_colours(theme: Theme) -> list[Colour]:
    """The colour of each state that `history` gives a cell."""
    if theme.shading == "age":
        return [theme.dead, *(_age_colour(theme, age) for age in range(1, 2**AGE_BITS))]
    if theme.shading == "trails":
        fresh = 2**TRAIL_BITS - 2
        shares = ((left / fresh) ** 1.5 for left in range(fresh + 1))
        return [*(mixed(theme.dead, theme.accents[0], share) for share in shares), theme.alive]
    if theme.shading == "history":  # The bits are: alive, has lived, marked.
        lived, marked, marked_alive, boundary = theme.accents
        return [
            theme.dead,
            theme.alive,
            lived,
            theme.alive,
            boundary,
            marked_alive,
            marked,
            marked_alive,
        ]
    if theme.shading == "changes":
        return [theme.dead, *theme.accents, theme.alive]
    return [theme.dead, theme.alive, *theme.more_states]


@lru_cache(maxsize=4)
def palette_for(theme: Theme, *, counts: bool = False, is_directed: bool = False) -> Palette:
    """Every colour that a frame in this theme may need. A directed film has labels and moves."""
    cells = list(dict.fromkeys(state_colours(theme)))
    ramps = [(theme.background, theme.ink), (theme.background, theme.curve_colour)]
    if theme.shading == "trails":  # Its own steps already lead from the accent to the dead colour.
        ramps += combinations((theme.dead, theme.alive, *theme.accents), 2)
    elif len(cells) > _MANY_COLOURS:  # There is no room for ramps, and little need.
        pass
    elif theme.shading == "age" or len(cells) > 5:
        ramps += [(theme.dead, colour) for colour in cells]
    else:
        ramps += combinations(cells, 2)
    if counts and len(cells) <= _MANY_COLOURS:
        ramps += [(colour, ink_on(colour)) for colour in cells]
    essential = theme.background, theme.dead, theme.alive
    exact = [*essential, *cells, theme.grid_colour, BLACK, WHITE]
    if is_directed:
        label = theme.label_colour
        exact.append(label)
        ramps += [(theme.dead, label), (label, ink_on(label)), (theme.dead, theme.grid_colour)]
    return Palette(exact, ramps, fine=(theme.dead, theme.alive))


def _age_colour(theme: Theme, age: int) -> Colour:
    """On a logarithmic scale, because most cells die young."""
    stops = (theme.alive, *theme.accents)
    step = int(math.log(age, 2**AGE_BITS - 1) * _AGE_STEPS + 1e-9)
    along = step / _AGE_STEPS * (len(stops) - 1)
    first = min(int(along), len(stops) - 2)
    return mixed(stops[first], stops[first + 1], along - first)
