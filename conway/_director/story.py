"""What is to be shown of a run, before the pace, the camera and the shots are chosen."""

import math
from typing import NamedTuple

import numpy as np

from conway._analysis.objects import Shape
from conway._director.history import History
from conway._director.places import around, with_what_is_near, within
from conway._source.activity import TRAIL_LENGTH
from conway._world.box import Box, grown

SECONDS = 7
"""How long a short passage lasts."""
SLOWEST, QUICKEST = 3, 30
"""The speeds, in generations a second, at which single steps can be followed."""
LEAD = 24
"""Generations for which a ship is seen to come, or to leave."""
FADING = TRAIL_LENGTH
"""Generations after which the trail of a reaction is gone, so that its product is plain to see."""
LARGE = 150
"""A pattern with a longer side cannot be seen both whole and closely."""

Label = tuple[str, Box]


class Passage(NamedTuple):
    """A stretch of the run that is shown without going back."""

    first: int
    last: int
    speed: float
    """For the stretches that are to be followed closely."""
    slow: list[tuple[int, int]]
    """Those stretches."""
    seconds: float
    """The time for all the rest."""
    words: str
    """What is said at its end."""
    view: Box | None = None
    """What the camera must hold at its end."""
    holds_from: float = math.inf
    """The camera goes there as soon as this age has passed. Until then it keeps its first view."""
    label: Label | None = None
    """What it stops to point at."""
    goes_on: bool = False
    """Whether the pattern never stops. Then all that it has made matters, busy or not."""
    closes_in: bool = False
    """Whether the camera should at last move close to what the label points at."""
    runs_on: int = 0
    """Generations that it runs on after `last`, while its last words are read."""
    cells: Shape | None = None
    """The part of the first generation that it shows, if it leaves out the rest."""


class Story(NamedTuple):
    history: History
    opening: Box
    passages: list[Passage]
    label: Label | None = None
    """What is pointed at in the first generation."""
    growth: str | None = None
    """`linear`, `quadratic` or `irregular`: how the population changed, if nothing was proved."""


def speed_for(generations: float, seconds: float = SECONDS) -> float:
    return min(max(generations / seconds, SLOWEST), QUICKEST)


def start_of(history: History, action: Box | None) -> Box:
    """What takes part in the first generation: the action, and the cells that are near it."""
    cells = np.concatenate([history.looks[0].body, history.looks[0].flying])
    seed = around(within(cells, grown(action, 2))) if action else None
    if not seed and len(history.looks[0].body) > 2 * len(history.looks[0].flying):
        seed = around(history.looks[0].body)  # Ash, whose gliders may be far away.
    return with_what_is_near(seed, cells, 1 / 6) if seed else around(cells) or history.first.extent
