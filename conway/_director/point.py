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

from conway._analysis.census import as_set
from conway._analysis.fate import Fate
from conway._analysis.objects import box_of
from conway._analysis.proofs import has_lifes_geometry
from conway._director import words
from conway._director.conduits import Output, output_of
from conway._director.endless import growth_story, repeating_story
from conway._director.history import EARLY_AGES, History, Track, ages_up_to, events_in
from conway._director.places import around, with_what_is_near
from conway._director.reactions import (
    Reaction,
    cells_taking_part,
    reactions_in,
    steps_to_the_product,
)
from conway._director.story import (
    FADING,
    LARGE,
    LEAD,
    QUICKEST,
    SECONDS,
    SLOWEST,
    Passage,
    Story,
    speed_for,
    start_of,
)
from conway._world.box import contains, grown, meets, moved, side_of, union
from conway._world.sets import cropped

_MOST_REACTIONS = 3


def story_of(history: History, end: int | None) -> Story:
    """`end` is the age at which the user wants the film to end, if any."""
    fate = history.fate
    if fate and not fate.age:
        return repeating_story(history, fate, end)
    if end is not None:
        said = ""
        if fate and (fate.age or 0) <= end:
            said = words.repeating(fate) if fate.emitter else words.settling(fate, is_long=True)[0]
        return growth_story(history.looking_at(ages_up_to(end)), said)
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
        return growth_story(history, None)
    # An oscillator or a gun may lose a few cells at first. That is not its story.
    is_minor = (fate.age or 0) < 2 * ((fate.period or 1) - 1)
    is_minor &= fate.world.population > 0.8 * history.first.population
    is_minor |= fate.kind == "oscillator" and (fate.age or 0) < (fate.period or 0) / 2
    if fate.emitter or is_minor:
        return repeating_story(history, fate, None)
    return _long_life(history, fate)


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


def _conduit(history: History, output: Output) -> Story:
    entrance, age = box_of(output.input.cells), output.age
    action = union(reduce(union, [output.machine, output.box, entrance]), history.busy_box(0, age))
    view = with_what_is_near(action, history.looks[0].resting)
    is_long = age > 2 * SECONDS * QUICKEST
    slow = [(0, 4 * LEAD), (age - 4 * LEAD, age)] if is_long else [(0, age)]
    name, sentence = words.output(output, history.first.rule)
    label = f"output {output.name}".strip(), output.box
    passage = Passage(0, age, speed_for(age), slow, SECONDS, sentence)
    passage = passage._replace(view=view, holds_from=0, label=label)
    return Story(history, view, [passage], (name, entrance))


def _collisions(history: History, found: list[Reaction]) -> Story:
    """The last steps to the product, one after another. Each begins the run again."""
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
    start = max(reaction.first - LEAD, 0)
    coming = (track.cells_at(max(age - LEAD, start)) for age, track in reaction.inputs)
    view = reduce(union, map(box_of, coming), reaction.box)
    if reaction.has_machine:
        for look in history.looks[0], history.look_at(reaction.last + LEAD):
            view = with_what_is_near(view, look.body, 1 / 4)
    name, sentence, things = words.reaction(reaction, history.first.rule)
    # A ship is seen to leave, and an oscillator or a gun to work.
    product, leaves = reaction.product, any(track.travels for track in things)
    period, shift = (product and product.period) or 1, product and product.shift
    extra = LEAD if leaves or shift else FADING
    if reaction.has_machine and things:  # A large machine recovers long after its output has left.
        room, since = grown(view, side_of(view) // 3 + 12), reaction.inputs[-1][0] - reaction.last
        ages = range(extra, since, -1)
        extra = next((k for k in ages if meets(box_of(things[0].cells_at(k)), room)), extra)
    last, made = reaction.last + extra, None
    runs_on = 0 if leaves or period == 1 else round(3 * speed_for(period, 1.5))
    if things:
        made = reduce(union, (box_of(track.cells_at(extra)) for track in things))
    if made and (runs_on or not all(track.alone for track in things)):
        way = (cells * (extra + runs_on) // period for cells in shift or (0, 0))
        room = grown(union(made, moved(made, *way)), 3)
        phases = (history.at(last + age).cells for age in range(runs_on + 1))
        made = reduce(union, filter(None, (cropped(each, room).bounds for each in phases)), made)
    slow = [(max(age - LEAD, start), min(age + 2 * LEAD, last)) for age, _ in reaction.inputs]
    slow.append((max(min(reaction.last, last) - 2 * LEAD, start), last))
    watched = len({age for stretch in slow for age in range(*stretch)})
    seconds = SECONDS / math.sqrt(steps)
    speed = max(speed_for(watched, seconds), 1.5 * SLOWEST, watched / (2 * seconds))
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
    age, opening = fate.age or 0, start_of(history, history.busy_box(0, 8 * LEAD))
    speed = min(speed_for(age, 10), 12 + side_of(opening) / 8)
    is_long = age > 10 * speed
    slow = [(0, int(2 * speed)), (age - int(3 * speed), age)] if is_long else [(0, age)]
    sentence, name = words.settling(fate, is_long=age > EARLY_AGES)
    passage = Passage(0, age, speed, slow, 2.5 * math.log10(age + 1), sentence)
    end = max((look.age for look in history.looks if len(look.busy)), default=0)
    events = events_in(history.between(end - 2 * LEAD, end))
    is_life = has_lifes_geometry(history.first)
    if age > EARLY_AGES and events and is_life:
        last = max(events, key=lambda event: event.last)
        if 2 * side_of(last.box) < side_of(around(history.looks[-1].body)):
            runs_on, label = int(2.5 * speed), ("the last reaction", last.box)
            slow = [slow[0], (age - runs_on - int(speed), age - runs_on)]
            passage = passage._replace(last=age - runs_on, slow=slow, runs_on=runs_on, label=label)
        view = grown(last.box, 8)
        return Story(history, opening, [passage._replace(view=view)])
    view, left = union(opening, history.busy_box(0, age)), history.at(age + FADING).bounds
    stays = side_of(view) < min(1.5 * side_of(opening), LARGE)
    is_named = left and (name or age <= 4 * LEAD) and side_of(left) < 2 * side_of(view)
    passage = passage._replace(
        last=age + FADING * bool(left),
        slow=[*slow, (age, age + FADING * bool(left))],
        view=union(view, left if is_named else None),
        holds_from=0 if age <= 4 * LEAD or not is_life or stays else math.inf,
        label=(name, left) if name and left else None,
        runs_on=0 if left else FADING,
    )
    return Story(history, opening, [passage])
