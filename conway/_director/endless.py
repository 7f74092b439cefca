"""The stories of patterns that never stop: those that repeat, and those that grow."""

import math
from functools import reduce

import numpy as np

from conway._analysis.census import things_in
from conway._analysis.fate import Fate, growth_law
from conway._director import words
from conway._director.history import EARLY_AGES, History, ages_up_to, enough_growth
from conway._director.places import (
    around,
    groups,
    is_within,
    nearest,
    share_filled,
    with_what_is_near,
    within,
)
from conway._director.story import (
    FADING,
    LARGE,
    LEAD,
    QUICKEST,
    SECONDS,
    Passage,
    Story,
    speed_for,
    start_of,
)
from conway._world.box import Box, grown, moved, side_of, union
from conway._world.sets import both, cropped, without

_THIN = 0.2
"""A pattern that fills less than this share of a square is hard to see."""


def repeating_story(history: History, fate: Fate, end: int | None) -> Story:
    """Whole periods: enough of them for a ship to cross the frame, or for a stream to form."""
    age, period = fate.age or 0, fate.period or 1
    history = history.looking_at(ages_up_to(age + period))
    # The period that we state is that of all the oscillators, so the cool ones must be seen too.
    is_oscillator = fate.kind == "oscillator"
    action = history.busy_box(0, age + period)
    if is_oscillator and (changes := history._replace(settled=1).looking_at([0]).busy_box(0, 0)):
        action = union(changes, action)
    opening = _with_nearby_ships(history, start_of(history, action))
    sentence, side, speed = words.repeating(fate), side_of(opening), speed_for(period, 2.5)
    if period == 1 and not (fate.shift or fate.emitter or len(history.looks[0].flying)):
        still = Passage(0, end or age, speed, [], SECONDS / 2, sentence, view=opening, holds_from=0)
        return Story(history, opening, [still])
    if fate.shift:
        distance = max(2 * side, 80) if fate.emitter else max(0.3 * side, 16)
        wanted = distance * period / max(map(abs, fate.shift))
        speed = speed_for(side, 3) + 6 if fate.emitter else speed_for(wanted)
    elif is_oscillator:
        wanted = max(speed * SECONDS, period)
    else:  # Its ships must have time to fly as far as it is wide.
        wanted, speed = 4 * side + period, max(speed, 12)
    last = age + period * max(round(wanted / period), 2 if fate.emitter else 1)
    if fate.shift and age > 2 * wanted:  # The far end of its trail takes long to settle.
        last = period * math.ceil(3 * wanted / period)
    last = last if end is None else end
    if not is_oscillator:
        history = history.looking_at(ages_up_to(last))
    is_steady = last <= 2 * SECONDS * speed and not fate.emitter
    slow = last if is_steady else min(int(4 * speed), last)
    passage = Passage(0, last, speed, [(0, slow)], SECONDS, sentence, goes_on=True)
    if fate.shift and (fate.emitter or last > age + 3 * wanted):
        return Story(history, opening, [passage])
    view = union(opening, history.busy_box(0, last))
    if fate.shift:
        arrived = moved(opening, *(cells * (last - age) // period for cells in fate.shift))
        view = union(view, arrived)  # A camera that zoomed out would hide the travel.
        start = view if side < LARGE else opening
        return Story(history, start, [passage._replace(view=view, holds_from=0)])
    ships = around(within(history.looks[-1].flying, grown(view, side_of(view) // 2 + 8)))
    passage = passage._replace(view=union(view, ships), holds_from=slow)
    if fate.emitter and end is None and side > LARGE and (place := _exit_of_gun(history, view)):
        label, runs_on = ("output", place), 3 * QUICKEST
        passage = passage._replace(label=label, closes_in=True, runs_on=runs_on)
    return Story(history, view, [passage])


def _exit_of_gun(history: History, gun: Box) -> Box | None:
    """The place at which a stream of ships leaves a gun."""
    look = history.looks[-1]
    if not len(outside := look.flying[~is_within(look.flying, gun)]):
        return None
    ship = nearest(outside, look.body.mean(axis=0))
    cells = cropped(history.at(look.age).cells, grown(Box(int(ship[0]), int(ship[1]), 1, 1), 8))
    shifts = [alone.shift for _, alone in things_in(cells, history.first.rule) if alone]
    step = np.sign(max(shifts, key=any, default=(0, 0)))
    for place in (ship - back * step for back in range(side_of(gun))):
        if np.abs(nearest(look.body, place) - place).sum() < 10:
            way = around(np.array([place, place + 2 * LEAD * step]))
            return way and grown(way, 4)
    return None


def growth_story(history: History, said: str | None) -> Story:
    """With something to be `said` at the end, it runs to its last look. Else we choose the end."""
    is_cut_short = said is not None
    action = history.busy_box(0, history.looks[-1].age / 4)
    opening = _with_nearby_ships(history, start_of(history, action))
    if not is_cut_short:
        history = history._replace(looks=history.between(0, _end_of_growth(history, opening)))
    last = history.looks[-1].age
    ages, counts = np.array([(look.age, look.population) for look in history.looks]).T
    populations = np.interp(last / np.array([8, 4, 2, 1]), ages, counts).tolist()
    growth = None if history.first.surface.box else growth_law(populations)
    is_busy = len(history.looks[-1].busy) > 0
    growth = None if is_cut_short else growth or ("irregular" if is_busy else None)
    speed = min(speed_for(side_of(opening), 3) + 6, speed_for(last))
    slow = [(0, min(int(3 * speed), last))]
    passage = Passage(0, last, speed, slow, 1.2 * SECONDS, said or "", goes_on=True)
    if place := _place_of_new_cells(history, opening):
        passage = passage._replace(view=place, holds_from=0)
    return Story(history, opening, [passage], growth=growth)


def _place_of_new_cells(history: History, opening: Box) -> Box | None:
    """The small place at which a large machine has left new cells that stay, if there is one."""
    last = history.looks[-1]
    if side_of(opening) < LARGE or side_of(around(last.body)) > 2 * side_of(opening):
        return None
    worlds = (history.at(last.age + age).cells for age in (0, 1, FADING - 1, LEAD - 1))
    kept = reduce(both, worlds)
    new = reduce(without, (history.at(age).cells for age in range(3)), kept)
    if not 20 < new.population < 100_000:
        return None
    site = groups(np.column_stack(new.positions()), side_of(opening) // 20)[0]
    box = around(site)
    is_small = box and 3 * side_of(box) < side_of(opening) and 2 * len(site) > new.population
    return grown(box, side_of(box) // 3 + 20) if box and is_small else None


def _end_of_growth(history: History, opening: Box) -> int:
    """The age at which the shape of growth is plain, and not yet a thin line or a few specks."""
    looks, side = history.looks, side_of(opening)
    bodies = [with_what_is_near(union(opening, around(each.busy)), each.body) for each in looks]
    if side_of(bodies[-1]) < 2 * side:
        # In a machine that keeps its size, a signal should have time to cross it twice.
        return 8 * side + EARLY_AGES
    if history.grows_ever_faster:
        return looks[-1].age  # It is drawing a figure, which is worth seeing even from far away.
    last_plain = 0
    for number, (look, body) in enumerate(zip(looks, bodies, strict=True)):
        points, size = within(np.concatenate([look.body, look.flying]), body), side_of(body)
        is_filled = size < enough_growth(side) and share_filled(points, size) >= _THIN
        if is_filled or size <= max(2 * side, 200):
            last_plain = number
    return looks[min(last_plain + 1, len(looks) - 1)].age


def _with_nearby_ships(history: History, opening: Box) -> Box:
    """The engine of a puffer may be tended by ships that fly well apart from it."""
    return with_what_is_near(opening, history.looks[0].flying, 1 / 2)
