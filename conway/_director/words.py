"""The words of a film. They state only what was proved, and say "so far" of the rest.

Numbers have no commas, because the counter of generations has none.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from conway._analysis.census import cells_from, name_of, take_census, things_in
from conway._analysis.description import speed
from conway._analysis.fate import Fate
from conway._analysis.proofs import has_lifes_geometry
from conway._analysis.work import work_limit
from conway._director.conduits import Output
from conway._director.file_names import letters_of
from conway._director.history import Track
from conway._director.reactions import Reaction
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._world.world import World

GENERATION = "generation {generation}"
_CODE = re.compile(r"x([spq])(\d+)_")
"""How an apgcode begins."""
_JOINED_BOARDS = {
    "wrap": "torus",
    "klein": "Klein bottle",
    "cross": "cross-surface",
    "sphere": "sphere",
}
_MOST_NAMES, _MOST_COUNTED_CELLS, _CENSUS_WORK = 3, 4000, 3e5


def setting(world: World, title: str) -> str:
    """What a viewer must be told if this is not Conway's Life on a flat board."""
    rule, sentences = str(world.rule), []
    if (
        world.rule != CONWAY
        and len(rule) < 30
        and "_" not in rule
        and letters_of(rule) not in letters_of(title)
    ):
        sentences.append(f"The rule is {rule}.")
    if board := _joined_board(world):
        sentences.append(f"The edges are joined, as on a {board}.")
    return " ".join(sentences)


def repeating(fate: Fate) -> str:
    """What a pattern is, if it repeats or if it makes things for ever."""
    period, subject = fate.period, "It becomes" if fate.age else "It is"
    if (board := _joined_board(fate.world)) and fate.kind == "oscillator":
        # It may be a ship that goes round.
        return f"On this {board} it repeats every {period} generations."
    if fate.kind == "settles":
        return f"Nothing in it {'collides any more' if fate.world.generation else 'ever collides'}."
    if fate.emitter and (made := _made_in_a_period(fate)):
        moving = f"moves at {speed(fate.shift, period)}, and " if fate.shift and period else ""
        verb = "leaves" if fate.kind == "puffer" else "fires"
        return f"This {fate.kind} {moving}{verb} {made} every {period} generations."
    if fate.kind == "oscillator":
        return f"It {'then ' * bool(fate.age)}repeats every {period} generations."
    count = 1 if fate.emitter else _census(fate).total()
    # If it is too large to count, it may be a whole fleet.
    if not count and fate.shift and period and fate.world.surface.is_open:
        return f"All of it moves at {speed(fate.shift, period)}."
    if count > 1:
        moving = f", which move at {speed(fate.shift, period)}" if fate.shift and period else ""
        return f"These are {count} {_plural(fate.kind)}{moving}."
    return f"{subject} {_kind(fate)}{', so it never changes' * (fate.kind == 'still life')}."


def settling(fate: Fate, *, is_long: bool) -> tuple[str, str]:
    """The sentence at the end of a life, and the name of what is pointed at."""
    generation = fate.world.generation
    if fate.kind == "dies":
        return f"It dies out at generation {generation}.", ""
    census = Counter[str]() if is_long else _census(fate)
    if left := _listed(census):
        name = _without_article(left) if census.total() == 1 else ""
        return f"At generation {generation} it has become {left}.", name
    if fate.kind == "oscillator" and not has_lifes_geometry(fate.world):
        return f"From generation {generation} it repeats with period {fate.period}.", ""
    verb = "comes to rest" if fate.kind == "still life" else "settles"
    ships = Counter({name: n for name, n in census.items() if re.search("glider|spaceship", name)})
    if not ships or fate.kind != "settles":
        return f"It {verb} at generation {generation}.", ""
    leaving = _listed(ships) or f"{ships.total()} spaceships"
    fly = "fly" if ships.total() > 1 else "flies"
    return f"It {verb} at generation {generation}, and {leaving} {fly} away.", ""


def reaction(seen: Reaction, rule: Rule) -> tuple[str, str, list[Track]]:
    """What to call the result of a reaction, the sentence, and the things that are pointed at."""
    inputs = [track for _, track in seen.inputs]
    coming, going = _counted(inputs, rule), _counted(seen.ships_out, rule)
    subject = _listed(coming) or f"{len(inputs)} spaceships"
    leaving = _listed(going) or f"{len(seen.ships_out)} spaceships"
    is_one = len(inputs) == 1
    ending, are = ("s", "is") if is_one else ("", "are")
    subject = f"The {_without_article(subject)}" if is_one else subject[0].upper() + subject[1:]
    if seen.has_machine:
        if not going:
            said = f"{are} eaten"
        elif coming == going and (angle := _turn(inputs, seen.ships_out)) is not None:
            ahead = f"come{ending} out in the same direction"
            said = f"{are} turned by {angle} degrees" if angle else ahead
        else:
            said = f"{are} changed into {leaving}"
        last = seen.ships_out[-1:]
        name = "".join(f"output {name_of_track(track, rule)}" for track in last)
        return name, f"{subject} {said}, and the machine is unharmed.", last
    things, made = (seen.after, _product(seen, rule)) if seen.after else (seen.ships_out, leaving)
    if not things:
        return "", f"{subject} leave{ending} nothing behind.", []
    if seen.after and going and all(name in made for name in going):
        things = seen.after + seen.ships_out
    verb = f"make{ending}"
    if seen.before:
        standing = [Track(*thing) for thing in things_in(cells_from(seen.before), rule)]
        names = _listed(_counted(standing, rule)) if all(t.alone for t in standing) else ""
        verb = f"turn{ending} {names or 'what stands there'} into"
        if made and names == made:
            return _without_article(made), f"{subject} {verb} a new one.", things
    name = _without_article(made) if made and " and " not in made else "product"
    return name, f"{subject} {verb} {made or 'this pattern'}.", things


def as_a_later_step(sentence: str) -> str:
    """The file may count the gliders of all steps, and the film must not seem to contradict it."""
    return f"In this step, {sentence[0].lower()}{sentence[1:]}"


def as_another_way(sentence: str) -> str:
    return f"Here is another way. {sentence}"


def output(found: Output, rule: Rule) -> tuple[str, str]:
    """What to call the input of a conduit, and the sentence at its output."""
    name = name_of_track(found.input, rule)
    result = _with_article(found.name) if found.name else "this output"
    sentence = f"In {found.age} generations, the {name or 'input'} is changed into {result}."
    if name and name == found.name:
        sentence = f"In {found.age} generations, the {name} is carried to this place."
    return f"input {name}".strip(), sentence


def unproved(growth: str | None, quoted: str) -> str:
    """The last words of a film in which nothing was proved."""
    if growth == "quadratic":
        return "So far its population grows with the square of time."
    if quoted or not growth:
        return quoted
    return "So far it grows at a steady rate." if growth == "linear" else "It is still at work."


def name_of_track(track: Track, rule: Rule) -> str:
    return _in_words(name_of(track.alone.code, rule)) if track.alone else track.name


def _product(seen: Reaction, rule: Rule) -> str:
    """What stands there after a reaction, if that can be said."""
    fate, are_objects = seen.product, all(track.alone for track in seen.after)
    # A census also tells apart objects that stand close together, such as blinkers.
    counts = (are_objects and fate and _census(fate)) or _counted(seen.after, rule)
    listed = _listed(counts + _counted(seen.ships_out, rule)) if are_objects else ""
    return listed or (_kind(fate) if fate else "")


def _kind(fate: Fate) -> str:
    if fate.kind == "still life":
        return "a still life"
    moving = f", moving at {speed(fate.shift, fate.period)}" if fate.shift and fate.period else ""
    return (
        _with_article(f"{fate.kind} of period {fate.period}{moving}")
        if fate.kind != "settles"
        else ""
    )


def _joined_board(world: World) -> str:
    return _JOINED_BOARDS.get(world.surface.edges, "") if world.surface.box else ""


def _census(fate: Fate) -> Counter[str]:
    """The objects by name. Those that have no name are counted by their kind."""
    counts = Counter[str]()
    if fate.world.population <= _MOST_COUNTED_CELLS:
        with work_limit(_CENSUS_WORK):
            for name, count in (take_census(fate.world, fate.period or 1) or {}).items():
                counts[_in_words(name)] += count
    return counts


def _counted(tracks: Iterable[Track], rule: Rule) -> Counter[str]:
    return Counter(name_of_track(track, rule) for track in tracks)


def _made_in_a_period(fate: Fate) -> str:
    assert fate.emitter is not None
    periods, rule = fate.emitter.lap.generations // fate.emitter.period, fate.world.rule
    if sum(end.cells.population for end in fate.emitter.ends) > _MOST_COUNTED_CELLS:
        return ""
    tracks = [Track(*each) for end in fate.emitter.ends for each in things_in(end.cells, rule)]
    counts = _counted(tracks, rule) if all(track.alone for track in tracks) else {}
    is_even = all(count % periods == 0 for count in counts.values())
    return _listed({name: count // periods for name, count in counts.items()}) if is_even else ""


def _listed(counts: Mapping[str, int]) -> str:
    """Such as "2 blocks and a glider". It is empty unless it can name all, each in one group."""
    kinds = [name for name in counts if re.match("still life|oscillator|spaceship", name)]
    if not 0 < len(counts) <= _MOST_NAMES or (kinds and len(counts) > 1):
        return ""
    *first, last = (
        f"{n} {_plural(name)}" if n > 1 else _with_article(name) for name, n in counts.items()
    )
    return f"{', '.join(first)} and {last}" if first else last


def _turn(ships_in: list[Track], ships_out: list[Track]) -> int | None:
    """The angle in degrees by which the ships were turned, if it is the same for all."""
    before, after = (
        {math.atan2(*t.alone.shift) for t in each if t.alone} for each in (ships_in, ships_out)
    )
    if not len(before) == len(after) == 1:
        return None
    angle = round(math.degrees(abs(min(before) - min(after))))
    return min(angle, 360 - angle)


def _in_words(name: str) -> str:
    """An object's name. One that has only a code is described."""
    if code := _CODE.match(name):
        kinds = {"s": "still life of {} cells", "p": "oscillator of period {}"}
        return kinds.get(code[1], "spaceship of period {}").format(code[2])
    return name.removesuffix(" 1")  # "an eater 1" would be hard to read.


def _plural(name: str) -> str:
    noun, rest = re.findall(r"(.*?)((?: of | with ).*|$)", name)[0]
    irregular = {"loaf": "loaves", "half-bakery": "half-bakeries", "big s": "big s"}
    return irregular.get(noun, f"{noun}s") + str(rest)


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'aeiouR' else 'a'} {name}"


def _without_article(text: str) -> str:
    return re.sub("^an? |, moving.*", "", text)
