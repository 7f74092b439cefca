"""What went into a reaction, and what came out: for syntheses, reflectors and collisions.

To see what the inputs do, we also run the pattern without them. What is the same in both runs takes
no part, such as an oscillator at the side or a drawing of the product.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conway._analysis import objects
from conway._analysis.census import as_set, things_in
from conway._analysis.fate import Fate
from conway._analysis.objects import Shape, at_origin, box_of, images
from conway._analysis.surroundings import SHIP_PERIOD
from conway._director.history import Event, History, Look, Track, events_in, fate_of, world_of
from conway._director.places import around, within
from conway._rules.life_like import CONWAY
from conway._world.box import Box, grown, meets, side_of, union
from conway._world.run import Run
from conway._world.sets import cropped

QUIET = 30
"""Generations with nothing new, after which a reaction that never stops has made its product."""
_LONGEST_REACTION = 300
"""If it goes on for longer after its last input, it is a long life and not a synthesis."""
LONGEST_MACHINE = 1200
"""The generations in which a reflector or a conduit must have done its work."""
_PRODUCT_SEARCH, _PRODUCT_WORK = 600, 2e5

_Place = tuple[Event, list[tuple[int, Track]]]
"""An event, and its inputs with the ages at which they arrive."""


class Reaction(NamedTuple):
    """All that happens at one place, from the first input that arrives to what is left."""

    first: int
    last: int
    box: Box
    inputs: list[tuple[int, Track]]
    """Each with the age at which it arrives."""
    before: Shape
    """What stands there at the start, and is then changed."""
    after: list[Track]
    """What stands there at the age `last`, and would not without the inputs."""
    ships_out: list[Track]
    """As they are at the age `last`. The nearest one is the last."""
    product: Fate | None
    """What all of `after` does when it is alone."""
    has_machine: bool
    """Whether the inputs met something that is then as it was, such as a reflector."""

    @property
    def made(self) -> Shape:
        return _cells_of(self.after)


def reactions_in(history: History) -> list[Reaction]:
    """One for each place at which inputs are used up, in reading order."""
    inputs = [track for track in history.tracks if track.is_input]
    if not inputs:
        return []
    rest = as_set(history.first.cells).difference(*(track.cells for track in inputs))
    without = Run(world_of(rest, history.first))
    looks = [_differing(look, as_set(without.at(look.age).cells)) for look in history.looks]
    history, horizon = history._replace(looks=looks), looks[-1].age
    events, places = events_in(looks), list[_Place]()
    standing = [track for track in history.tracks if not track.is_input]
    boxes = [grown(box_of(track.cells), 1) for track in standing]

    def are_one(one: Box, other: Box) -> bool:
        """Ships that hit one object from opposite sides work together too."""
        return meets(one, other) or any(meets(box, one) and meets(box, other) for box in boxes)

    for age, track in _arrivals(history, inputs):
        spot = grown(box_of(track.cells_at(age)), 2)
        met = [e for e in events if e.first - 4 <= age <= e.last + 4 and meets(e.box, spot)]
        if met:
            event, arrived = _until_quiet(history, met[0], age), [(age, track)]
            for place in [each for each in places if are_one(each[0].box, event.box)]:
                places.remove(place)
                event, arrived = event.joined(place[0]), arrived + place[1]
            places.append((event, arrived))
    if places and standing and all(t.alone and _holds(history, t, horizon) for t in standing):
        places = _with_later_events(places, events)
    waits = [event.last - max(age for age, _ in arrived) for event, arrived in places]
    if max(waits, default=0) > LONGEST_MACHINE:
        return []
    found = [_reaction(history, without, *place) for place in places]
    pairs = zip(waits, found, strict=True)
    if any(wait > _LONGEST_REACTION and not each.has_machine for wait, each in pairs):
        return []
    if any(each.has_machine for each in found):
        # Some reflectors need their stream, and break up without it.
        idle = fate_of(without, without.origin, _PRODUCT_SEARCH, 5 * _PRODUCT_WORK)
        if idle and (idle.age or 0) > QUIET:
            return []

    def row_of(box: Box) -> int:
        """The top of the highest reaction that stands beside this one."""
        return min(each.box.top for each in found if meets(each.box._replace(left=box.left), box))

    return sorted(found, key=lambda each: (row_of(each.box), each.box.left))


def steps_to_the_product(reactions: list[Reaction]) -> list[Reaction]:
    """The steps that lead to the product, or else the different ways to make it.

    The product is made more often than it is used up. Of several, it is the largest.
    """
    begins = [_form(each.before) for each in reactions]
    makes = [_form(each.made or _cells_of(each.ships_out)) for each in reactions]

    def merit(number: int) -> tuple[bool, bool, int, bool]:
        reaction, made = reactions[number], makes[number]
        is_heap = len(reaction.after) > 1 and all(track.alone for track in reaction.after)
        return makes.count(made) > begins.count(made), not is_heap, len(made), not reaction.before

    steps = [max(range(len(reactions)), key=merit)]
    while earlier := [k for k, made in enumerate(makes) if made and made == begins[steps[0]]]:
        if (nearest := min(earlier, key=lambda k: (k > steps[0], abs(k - steps[0])))) in steps:
            break
        steps.insert(0, nearest)
    if len(steps) == 1:
        steps += [k for k, made in enumerate(makes) if made == makes[steps[0]] and k != steps[0]]
        steps.reverse()
    return [reactions[number] for number in steps]


def cells_taking_part(history: History, reaction: Reaction, view: Box) -> Shape | None:
    """The cells that give the same result alone, if the pattern has others too.

    A file with a synthesis often has its other steps, or a drawing, close beside it.
    """
    place = view if reaction.has_machine else reaction.box
    tracks = [t for t in history.tracks if not t.is_input and meets(box_of(t.cells), place)]
    cells = _cells_of(tracks + [track for _, track in reaction.inputs])
    # A script gives these cells in one word, which has no room for a generation or a rule.
    first = history.first
    if len(cells) == first.population or first.generation or first.rule != CONWAY:
        return None
    alone = as_set(world_of(cells, first).step(reaction.last).cells)
    return cells if _cells_of(reaction.after + reaction.ships_out) <= alone else None


def _with_later_events(places: list[_Place], events: list[Event]) -> list[_Place]:
    """In a large machine, the signal may fly from one part to the next as a ship of its own."""
    for event in events:
        begun = [place for place in places if place[0].first <= event.first]
        if begun:
            place = min(begun, key=lambda each: side_of(union(each[0].box, event.box)))
            joined = place[0].joined(event)
            met = [each for each in places if meets(each[0].box, joined.box)]
            arrived = [arrival for each in met for arrival in each[1]]
            places = [each for each in places if each not in met]
            places.append((reduce(Event.joined, (each[0] for each in met), joined), arrived))
    return places


def _form(cells: Shape) -> tuple[tuple[int, int], ...]:
    """The same value for all copies of a shape, wherever they are and however they are turned."""
    return min(tuple(sorted(at_origin(image))) for image in images(cells)) if cells else ()


def _cells_of(tracks: list[Track]) -> Shape:
    return frozenset().union(*(track.cells for track in tracks))


def _differing(look: Look, alive: Shape) -> Look:
    """The look without those of its busy cells that are also among these."""
    is_kept = np.array([tuple(point) not in alive for point in look.busy.tolist()], bool)
    return look._replace(busy=look.busy[is_kept], is_new=look.is_new[is_kept])


def _arrivals(history: History, tracks: list[Track]) -> Iterator[tuple[int, Track]]:
    """The first age at which each track is no longer there, if there is one."""
    for before, look in pairwise(history.looks):
        alive = as_set(history.at(look.age).cells) if tracks else frozenset()
        for track in [each for each in tracks if not each.cells_at(look.age) <= alive]:
            ages = range(before.age + 1, look.age + 1)
            yield ages[bisect_left(ages, True, key=lambda k: not _holds(history, track, k))], track
            tracks = [each for each in tracks if each is not track]


def _holds(history: History, track: Track, age: int) -> bool:
    """Whether the track is still there at that age, just as it would be alone."""
    cells = track.cells_at(age)
    box = box_of(cells)
    alive = history.at(age).cells.window(box)
    return all(alive[row - box.top, col - box.left] for row, col in cells)


def _until_quiet(history: History, event: Event, arrival: int) -> Event:
    """The event. If it never stops, as when it makes a gun, it ends when it does nothing new."""
    if event.last < history.looks[-1].age - 2:
        return event
    last, box = arrival, None
    for look in history.between(arrival, event.last):
        if look.age > last + QUIET:
            break
        if new := around(within(look.busy[look.is_new], grown(box, 8) if box else event.box)):
            last, box = look.age, union(new, box)
    return event._replace(first=arrival, last=last, box=box or event.box)


def _reaction(
    history: History, without: Run, event: Event, inputs: list[tuple[int, Track]]
) -> Reaction:
    """Compare what is left of the event with the run `without` the inputs."""
    first, last, room = history.first, event.last + 2, grown(event.box, 2)
    # A ship that is made early has had time to fly away.
    time = last - event.first
    near = grown(room, time // 2 + QUIET)
    alive, otherwise = (as_set(each.cells) for each in (history.at(last), without.at(last)))
    passing = {track.cells_at(last) for track in history.tracks if track.travels}
    things = [Track(*each) for each in things_in(cropped(history.at(last).cells, near), first.rule)]
    things.sort(key=lambda track: -len(track.cells))
    ships = [
        track
        for track in things
        if track.travels
        and track.cells not in passing
        and any(
            meets(box_of(track.cells_at(-k)), room)
            for k in range(0, time + SHIP_PERIOD, SHIP_PERIOD)
        )
    ]
    ships.sort(key=lambda track: -side_of(union(room, box_of(track.cells))))
    standing = [t for t in history.tracks if not t.is_input and meets(box_of(t.cells), room)]
    after = [t for t in things if not t.travels and meets(box_of(t.cells), room)]
    after = [track for track in after if not track.cells <= otherwise]
    touched = (otherwise - alive) | _cells_of(after)
    before = _cells_of([t for t in standing if not touched.isdisjoint(objects.near(t.cells, 1))])
    if after and after[0].alone and after[0].alone.code not in objects.NAMES:
        # Small objects beside a rare one are only what is left over.
        after = [track for track in after if len(track.cells) > 0.75 * len(after[0].cells)]
    elif not all(track.alone for track in after):  # It may need the still lifes around it.
        still = [t for t in things if t.alone and not t.travels and t not in after]
        after += [track for track in still if meets(box_of(track.cells), grown(room, 6))]
        close = objects.near(_cells_of(after), 2)  # The front of a ship may look like a glider.
        after += [track for track in ships if not track.cells.isdisjoint(close)]
        ships = [track for track in ships if track not in after]
        # What the product needs is among the things that it is made from.
        needed = objects.near(_cells_of(after), 2)
        others = (track for track in history.tracks if not track.is_input)
        before |= _cells_of([track for track in others if needed & track.cells_at(last)])
    alone = world_of(_cells_of(after), first)
    product = fate_of(Run(alone), alone, _PRODUCT_SEARCH, _PRODUCT_WORK) if after else None
    # Its last sparks may still be dying. But ash, which has period 1 or 2, is no product.
    if product and product.age and (product.age > QUIET or not (product.period or 0) > 2):
        is_new_gun = product.emitter and not any(t.cells <= otherwise for t in after)
        product = product if is_new_gun else None
    unaided = world_of(_cells_of([track for _, track in inputs]), first).step(last)
    has_machine = not (before or after) and as_set(unaided.cells) != _cells_of(ships)
    has_machine &= not otherwise.isdisjoint(as_set(cropped(history.at(last).cells, grown(room, 8))))
    box = reduce(union, (box_of(track.cells) for track in after + standing), room)
    inputs.sort(key=lambda each: each[0])
    return Reaction(event.first, last, box, inputs, before, after, ships, product, has_machine)
