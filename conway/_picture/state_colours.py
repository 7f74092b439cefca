"""Colours for cells that have more than two states."""

import colorsys
import math
from collections import Counter
from itertools import chain, count, islice

import numpy as np

from conway._picture.colours import WHITE, Colour, ink_on, mixed, standing_out
from conway._rules.rule import Rule

_ON_DARK = (
    (255, 159, 28),
    (64, 156, 255),
    (72, 199, 116),
    (240, 84, 120),
    (178, 132, 255),
    (250, 226, 80),
    (48, 208, 208),
    (176, 124, 84),
)
_ON_LIGHT = (
    (232, 120, 0),
    (16, 150, 80),
    (206, 32, 70),
    (140, 80, 200),
    (0, 170, 200),
    (190, 170, 0),
    (120, 72, 36),
    (240, 130, 190),
)
_GOLDEN_TURN = 0.381966
_FADES = 48
_FEW = 12
"""A new colour can keep clear of this many others, and still be found."""
_MOST = 180
"""Past this many, colours come round again: a frame has 256, and text needs some."""


def rule_colours(rule: Rule, dead: Colour, alive: Colour) -> list[Colour]:
    """A colour for each state from 1 on: the rule's own, else a fading ramp or distinct colours."""
    if rule.decays:
        warm = _ON_DARK[1] if ink_on(dead) == WHITE else _ON_LIGHT[0]
        shares = (
            np.linspace(0, 0.8, rule.states - 2) if rule.states > 3 else [0.15] * (rule.states - 2)
        )
        return [alive, *(mixed(warm, dead, round(share * _FADES) / _FADES) for share in shares)]
    colours = [alive, *distinct_colours(rule.states - 2, dead, alive)]
    for state, colour in rule.colours.items():
        # Black that was meant for white paper is the colour of a live cell, and so is the reverse.
        is_lost = max(colour) - min(colour) < 20 and math.dist(colour, dead) < 45
        colours[state - 1] = alive if is_lost else standing_out(colour, dead)
    colours = _told_apart(colours, dead)
    coarseness = 1
    while len(set(colours)) > _MOST:
        coarseness *= 2
        colours = [
            (r - r % coarseness, g - g % coarseness, b - b % coarseness) for r, g, b in colours
        ]
    return colours


def _told_apart(colours: list[Colour], dead: Colour) -> list[Colour]:
    """The colours, with a new one for each state that would look like an earlier state.

    Some tables give several states one colour, because Golly tells them apart by small icons.
    """
    uses = Counter(colours)
    alike = [
        state
        for state, colour in enumerate(colours)
        if uses[colour] > 1 and any(math.dist(colour, each) < 45 for each in colours[:state])
    ]
    kept = [colour for state, colour in enumerate(colours) if state not in alike]
    new = dict(zip(alike, distinct_colours(len(alike), dead, *kept[:_FEW]), strict=True))
    return [new.get(state, colour) for state, colour in enumerate(colours)]


def distinct_colours(wanted: int, dead: Colour, *others: Colour) -> tuple[Colour, ...]:
    """Colours that stand out from `dead`, from the `others` and from each other."""
    is_dark = ink_on(dead) == WHITE

    def spun(number: int) -> Colour:
        lightness = (0.5 if is_dark else 0.3) + 0.1 * (number % 3)
        red, green, blue = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, lightness, 0.7)
        return round(red * 255), round(green * 255), round(blue * 255)

    candidates = chain(_ON_DARK if is_dark else _ON_LIGHT, map(spun, count()))
    clear = (c for c in candidates if min(math.dist(c, each) for each in (dead, *others)) > 60)
    colours = list(islice(clear, min(wanted, _MOST)))
    return tuple(colours[number % _MOST] for number in range(wanted))
