"""Finding the point of a pattern in its history, and the passages of the run that lead to it.

The pattern                       Its point
a machine passes a shape on       its output
ships meet something              what they make, or what becomes of them
anything else that settles        its last reaction
it repeats                        whole periods, in which it is seen to travel or to fire
it goes on in an unknown way      the shape of its growth
"""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from conway._analysis.census import as_set, things_in
from conway._analysis.fate import Fate, growth_law
from conway._analysis.objects import Shape, box_of
from conway._analysis.proofs import has_lifes_geometry
from conway._director import words
from conway._director.conduits import Output, output_of
from conway._director.history import (
    EARLY_AGES,
    History,
    Track,
    ages_up_to,
    enough_growth,
    events_in,
)
from conway._director.places import (
    around,
    groups,
    is_within,
    nearest,
    share_filled,
    with_what_is_near,
    within,
)
from conway._director.reactions import (
    Reaction,
    cells_taking_part,
    reactions_in,
    steps_to_the_product,
)
from conway._source.activity import TRAIL
from conway._world.box import Box, contains, grown, meets, moved, side_of, union
from conway._world.sets import both, cropped, without

_SECONDS = 7
"""How long a short passage lasts."""
_SLOWEST, _QUICKEST = 3, 30
"""The speeds, in generations a second, at which single steps can be followed."""
_LEAD = 24
"""Generations for which a ship is seen to come, or to leave."""
_FADING = TRAIL[-1][-1]
"""Generations after which the trail of a reaction is gone, so that its product is plain to see."""
_MOST_REACTIONS, _LARGE = 3, 150
_THIN = 0.2
"""A pattern that fills less than this share of a square is hard to see."""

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


def story_of(history: History, end: int | None) -> Story:
    """`end` is the age at which the user wants the film to end, if any."""
    fate = history.fate
    if fate and not fate.age:
        return _repeating(history, fate, end)
    if end is not None:
        said = words.settling(fate, is_long=True)[0] if fate and (fate.age or 0) <= end else ""
        said = words.repeating(fate) if fate and said and fate.emitter else said
        return _growth(history.looking_at(ages_up_to(end)), said)
    if fate:
        close = EARLY_AGES * bool(history.tracks)
        history = history.looking_at(ages_up_to((fate.age or 0) + history.settled, close))
    reactions = reactions_in(history)
    # A large reflector has conduits inside it, but its output is the ship that leaves.
    is_closed = reactions and all(each.has_machine and each.ships_out for each in reactions)
    if not is_closed and (output := output_of(history)):
        return _conduit(history, output)
    if reactions and _are_the_point(reactions, history):
        return _collisions(history, reactions)
    if not fate:
        return _growth(history, None)
    # An oscillator or a gun may lose a few cells at first. That is not its story.
    is_minor = (fate.age or 0) < 2 * ((fate.period or 1) - 1)
    is_minor &= fate.world.population > 0.8 * history.first.population
    is_minor |= fate.kind == "oscillator" and (fate.age or 0) < (fate.period or 0) / 2
    return (
        _repeating(history, fate, None) if fate.emitter or is_minor else _long_life(history, fate)
    )


def _are_the_point(reactions: list[Reaction], history: History) -> bool:
    """The ships inside a gun or a rake are used up too, but they build nothing."""
    fate, final = history.fate, steps_to_the_product(reactions)[-1]
    loose = [track.cells for track in history.tracks if not track.alone]
    if final.after and not final.product:
        return not loose
    if fate and not fate.emitter:
        return True
    used = sum(len(each.inputs) for each in reactions)
    is_machine = final.has_machine or any(final.before & cells for cells in loose)
    return not is_machine and 2 * used > sum(track.travels for track in history.tracks)


def _speed_for(generations: float, seconds: float = _SECONDS) -> float:
    return min(max(generations / seconds, _SLOWEST), _QUICKEST)


def _start_of(history: History, action: Box | None) -> Box:
    """What takes part in the first generation: the action, and the cells that are near it."""
    cells = np.concatenate([history.looks[0].body, history.looks[0].flying])
    seed = around(within(cells, grown(action, 2))) if action else None
    if not seed and len(history.looks[0].body) > 2 * len(history.looks[0].flying):
        seed = around(history.looks[0].body)  # Ash, whose gliders may be far away.
    return with_what_is_near(seed, cells, 1 / 6) if seed else around(cells) or history.first.extent


def _with_nearby_ships(history: History, opening: Box) -> Box:
    """The engine of a puffer may be tended by ships that fly well apart from it."""
    return with_what_is_near(opening, history.looks[0].flying, 1 / 2)


def _conduit(history: History, output: Output) -> Story:
    entrance, age = box_of(output.input.cells), output.age
    action = union(reduce(union, [output.machine, output.box, entrance]), history.busy_box(0, age))
    view = with_what_is_near(action, history.looks[0].resting)
    is_long = age > 2 * _SECONDS * _QUICKEST
    slow = [(0, 4 * _LEAD), (age - 4 * _LEAD, age)] if is_long else [(0, age)]
    name, sentence = words.output(output, history.first.rule)
    label = f"output {output.name}".strip(), output.box
    passage = Passage(0, age, _speed_for(age), slow, _SECONDS, sentence)
    passage = passage._replace(view=view, holds_from=0, label=label)
    return Story(history, view, [passage], (name, entrance))


def _collisions(history: History, found: list[Reaction]) -> Story:
    """The last steps of the recipe, one after another. Each begins the run again."""
    reactions, fate = steps_to_the_product(found)[-_MOST_REACTIONS:], history.fate
    if len(found) == 1 and found[0].after and not found[0].product and fate and fate.shift:
        # A large ship is never quiet, so the reaction seemed to end before the ship was ready.
        last = max(found[0].last, fate.age or 0)
        after = [Track(as_set(history.at(last).cells), None)]
        reactions = [found[0]._replace(last=last, after=after, product=fate)]
    passages = [_collision(history, each, steps=len(reactions)) for each in reactions]
    if len(found) > 1 and reactions[-1].before:
        passages[-1] = passages[-1]._replace(words=words.as_a_later_step(passages[-1].words))
    elif len(passages) > 1:
        passages[1:] = [
            each._replace(words=words.as_another_way(each.words)) for each in passages[1:]
        ]
    inputs = [track for _, track in reactions[0].inputs]
    stage = passages[0].view or history.first.extent
    whole = reduce(union, (box_of(track.cells) for track in inputs), stage)
    is_empty = not any(contains(stage, box_of(track.cells)) for track in inputs)
    is_empty &= not (reactions[0].before or reactions[0].has_machine)
    opening = whole if is_empty or side_of(whole) < 2.5 * side_of(stage) else stage
    is_one = len(inputs) == len(reactions) == 1
    label = f"input {words.name_of_track(inputs[0], history.first.rule)}", box_of(inputs[0].cells)
    if (product := reactions[-1].product) and product.period in (2, 3, 6):
        history = history._replace(settled=1)  # Such an oscillator would not glow.
    return Story(history, opening, passages, label if is_one and opening == whole else None)


def _collision(history: History, reaction: Reaction, steps: int) -> Passage:
    """One of so many steps, from just before its first input arrives until its product is plain."""
    start = max(reaction.first - _LEAD, 0)
    coming = (track.cells_at(max(age - _LEAD, start)) for age, track in reaction.inputs)
    view = reduce(union, map(box_of, coming), reaction.box)
    if reaction.has_machine:
        for look in history.looks[0], history.look_at(reaction.last + _LEAD):
            view = with_what_is_near(view, look.body, 1 / 4)
    name, sentence, things = words.reaction(reaction, history.first.rule)
    # A ship is seen to leave, and an oscillator or a gun to work.
    product, leaves = reaction.product, any(track.travels for track in things)
    period, shift = (product and product.period) or 1, product and product.shift
    extra = _LEAD if leaves or shift else _FADING
    if reaction.has_machine and things:  # A large machine recovers long after its output has left.
        room, since = grown(view, side_of(view) // 3 + 12), reaction.inputs[-1][0] - reaction.last
        ages = range(extra, since, -1)
        extra = next((k for k in ages if meets(box_of(things[0].cells_at(k)), room)), extra)
    last, made = reaction.last + extra, None
    runs_on = 0 if leaves or period == 1 else round(3 * _speed_for(period, 1.5))
    if things:
        made = reduce(union, (box_of(track.cells_at(extra)) for track in things))
    if made and (runs_on or not all(track.alone for track in things)):
        way = (cells * (extra + runs_on) // period for cells in shift or (0, 0))
        room = grown(union(made, moved(made, *way)), 3)
        phases = (history.at(last + age).cells for age in range(runs_on + 1))
        made = reduce(union, filter(None, (cropped(each, room).bounds for each in phases)), made)
    slow = [(max(age - _LEAD, start), min(age + 2 * _LEAD, last)) for age, _ in reaction.inputs]
    slow.append((max(min(reaction.last, last) - 2 * _LEAD, start), last))
    watched = len({age for stretch in slow for age in range(*stretch)})
    seconds = _SECONDS / math.sqrt(steps)
    speed = max(_speed_for(watched, seconds), 1.5 * _SLOWEST, watched / (2 * seconds))
    first, label = start * (steps > 1), (name, made) if made else None
    return Passage(
        first,
        last,
        speed,
        slow,
        seconds=3,
        words=sentence,
        view=union(view, made),
        holds_from=0,
        label=label,
        closes_in=not reaction.has_machine,
        runs_on=runs_on,
        cells=cells_taking_part(history, reaction, view),
    )


def _long_life(history: History, fate: Fate) -> Story:
    """Slow at both ends. A long life ends at its last reaction, and a short one on what is left."""
    age, opening = fate.age or 0, _start_of(history, history.busy_box(0, 8 * _LEAD))
    speed = min(_speed_for(age, 10), 12 + side_of(opening) / 8)
    is_long = age > 10 * speed
    slow = [(0, int(2 * speed)), (age - int(3 * speed), age)] if is_long else [(0, age)]
    sentence, name = words.settling(fate, is_long=age > EARLY_AGES)
    passage = Passage(0, age, speed, slow, 2.5 * math.log10(age + 1), sentence)
    end = max((look.age for look in history.looks if len(look.busy)), default=0)
    events = events_in(history.between(end - 2 * _LEAD, end))
    is_life = has_lifes_geometry(history.first)
    if age > EARLY_AGES and events and is_life:
        last = max(events, key=lambda event: event.last)
        if 2 * side_of(last.box) < side_of(around(history.looks[-1].body)):
            runs_on, label = int(2.5 * speed), ("the last reaction", last.box)
            slow = [slow[0], (age - runs_on - int(speed), age - runs_on)]
            passage = passage._replace(last=age - runs_on, slow=slow, runs_on=runs_on, label=label)
        view = grown(last.box, 8)
        return Story(history, opening, [passage._replace(view=view)])
    view, left = union(opening, history.busy_box(0, age)), history.at(age + _FADING).bounds
    stays = side_of(view) < min(1.5 * side_of(opening), _LARGE)
    is_named = left and (name or age <= 4 * _LEAD) and side_of(left) < 2 * side_of(view)
    passage = passage._replace(
        last=age + _FADING * bool(left),
        slow=[*slow, (age, age + _FADING * bool(left))],
        view=union(view, left if is_named else None),
        holds_from=0 if age <= 4 * _LEAD or not is_life or stays else math.inf,
        label=(name, left) if name and left else None,
        runs_on=0 if left else _FADING,
    )
    return Story(history, opening, [passage])


def _repeating(history: History, fate: Fate, end: int | None) -> Story:
    """Whole periods: enough of them for a ship to cross the frame, or for a stream to form."""
    age, period = fate.age or 0, fate.period or 1
    history = history.looking_at(ages_up_to(age + period))
    # The period that we state is that of all the oscillators, so the cool ones must be seen too.
    is_oscillator = fate.kind == "oscillator"
    action = history.busy_box(0, age + period)
    if is_oscillator and (changes := history._replace(settled=1).looking_at([0]).busy_box(0, 0)):
        action = union(changes, action)
    opening = _with_nearby_ships(history, _start_of(history, action))
    sentence, side, speed = words.repeating(fate), side_of(opening), _speed_for(period, 2.5)
    if period == 1 and not (fate.shift or fate.emitter or len(history.looks[0].flying)):
        return Story(
            history,
            opening,
            [Passage(0, end or age, speed, [], _SECONDS / 2, sentence, opening, 0)],
        )
    if fate.shift:
        distance = max(2 * side, 80) if fate.emitter else max(0.3 * side, 16)
        wanted = distance * period / max(map(abs, fate.shift))
        speed = _speed_for(side, 3) + 6 if fate.emitter else _speed_for(wanted)
    elif is_oscillator:
        wanted = max(speed * _SECONDS, period)
    else:  # Its ships must have time to fly as far as it is wide.
        wanted, speed = 4 * side + period, max(speed, 12)
    last = age + period * max(round(wanted / period), 2 if fate.emitter else 1)
    if fate.shift and age > 2 * wanted:  # The far end of its trail takes long to settle.
        last = period * math.ceil(3 * wanted / period)
    last = last if end is None else end
    if not is_oscillator:
        history = history.looking_at(ages_up_to(last))
    is_steady = last <= 2 * _SECONDS * speed and not fate.emitter
    slow = last if is_steady else min(int(4 * speed), last)
    passage = Passage(0, last, speed, [(0, slow)], _SECONDS, sentence, goes_on=True)
    if fate.shift and (fate.emitter or last > age + 3 * wanted):
        return Story(history, opening, [passage])
    view = union(opening, history.busy_box(0, last))
    if fate.shift:
        arrived = moved(opening, *(cells * (last - age) // period for cells in fate.shift))
        view = union(view, arrived)  # A camera that zoomed out would hide the travel.
        start = view if side < _LARGE else opening
        return Story(history, start, [passage._replace(view=view, holds_from=0)])
    ships = around(within(history.looks[-1].flying, grown(view, side_of(view) // 2 + 8)))
    passage = passage._replace(view=union(view, ships), holds_from=slow)
    if fate.emitter and end is None and side > _LARGE and (place := _exit_of_gun(history, view)):
        label, runs_on = ("output", place), 3 * _QUICKEST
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
            way = around(np.array([place, place + 2 * _LEAD * step]))
            return way and grown(way, 4)
    return None


def _growth(history: History, said: str | None) -> Story:
    """With something to be `said` at the end, it runs to its last look. Else we choose the end."""
    is_cut_short = said is not None
    action = history.busy_box(0, history.looks[-1].age / 4)
    opening = _with_nearby_ships(history, _start_of(history, action))
    if not is_cut_short:
        history = history._replace(looks=history.between(0, _end_of_growth(history, opening)))
    last = history.looks[-1].age
    ages, counts = np.array([(look.age, look.population) for look in history.looks]).T
    populations = np.interp(last / np.array([8, 4, 2, 1]), ages, counts).tolist()
    growth = None if history.first.surface.box else growth_law(populations)
    is_busy = len(history.looks[-1].busy) > 0
    growth = None if is_cut_short else growth or ("irregular" if is_busy else None)
    speed = min(_speed_for(side_of(opening), 3) + 6, _speed_for(last))
    slow = [(0, min(int(3 * speed), last))]
    passage = Passage(0, last, speed, slow, 1.2 * _SECONDS, said or "", goes_on=True)
    if place := _place_of_new_cells(history, opening):
        passage = passage._replace(view=place, holds_from=0)
    return Story(history, opening, [passage], growth=growth)


def _place_of_new_cells(history: History, opening: Box) -> Box | None:
    """The small place at which a large machine has left new cells that stay, if there is one."""
    last = history.looks[-1]
    if side_of(opening) < _LARGE or side_of(around(last.body)) > 2 * side_of(opening):
        return None
    worlds = (history.at(last.age + age).cells for age in (0, 1, _FADING - 1, _LEAD - 1))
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
