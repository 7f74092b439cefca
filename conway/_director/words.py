"""The words of a film. They state only what was proved, and say "so far" of the rest."""

import re
from collections import Counter

from conway._analysis.description import speed
from conway._analysis.fate import Fate
from conway._analysis.objects import Shape
from conway._director.subject import Subject
from conway._rules.life_like import CONWAY
from conway._rules.rule import Rule
from conway._world.world import World

GENERATION = "generation {generation}"
_LONGEST_HEADING, _LONGEST_CAPTION, _SHORT_CREDIT = 52, 84, 60
"""In characters. Longer text would take a second line away from the picture."""
_FEWEST_IN_A_COLLECTION = 4
_DENSEST_STREAM = 14
"""What has a shorter period than this cannot keep gliders going round in a loop."""
_CODE = re.compile(r"x([spq])(\d+)_")
"""How an apgcode begins."""
_DATE = re.compile(r"(?:, [A-Z][a-z]+ \d\d?)?[,;][^,;]*\b\d{4}\s*(?=;|$)")
"""The date after an author's name."""
_JOINED_BOARDS = {
    "wrap": "torus",
    "klein": "Klein bottle",
    "cross": "cross-surface",
    "sphere": "sphere",
}
_ADVERBS = {"linear": "linearly", "quadratic": "quadratically"}


def one_line(text: str, longest: int = _LONGEST_HEADING) -> str:
    """A file's text as one line of printable characters, cut short if it is too long."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def introduction(
    name: str, author: str, first: World, ships: list[Shape], fate: Fate | None
) -> tuple[str, str]:
    """The heading and the caption of the first shot. `ships` are the pattern's small spaceships."""
    author, rule = _credit(author), str(first.rule)
    facts = [_cells(first.running.population)]
    # A name such as 64P6 gives the cells of the smallest phase, and this may be another phase.
    is_periodic = fate and not fate.age and fate.kind in ("oscillator", "spaceship")
    count = re.match(r"(?i)(\d+)p\d", name)
    if is_periodic and count and int(count[1]) != first.population:
        facts[0] += " in this phase"
    # Under Conway's rule, the glider is the only spaceship with five cells.
    if first.rule == CONWAY and len(ships) > 1 and 5 * len(ships) == first.population:
        facts = [f"{len(ships)} gliders"]
    if board := _joined_board(first):
        facts[0] += f" on a {board}"
    facts += [f"rule {rule}"] if first.rule != CONWAY and len(rule) + len(author) < 56 else []
    if "{" in author:  # A caption would fill in {population}, but a heading is drawn as it is.
        return f"{name}, by {author}", ", ".join(facts)
    if len(author) > _SHORT_CREDIT:  # A whole name matters more than the number of cells.
        return name, f"by {author}"
    return name, f"by {author}  ·  " * bool(author) + ", ".join(facts)


def described(subject: Subject) -> tuple[str, str] | None:
    """A heading and a caption that quote the file's description, if there is room for it."""
    author = _credit(re.sub(_DATE, "", subject.author))
    heading = f"{subject.name}, by {author}" if author else subject.name
    caption = f"“{one_line(subject.description, 999)}”"
    # A caption would fill in {population}.
    is_text = subject.description and "{" not in caption
    fits = len(heading) <= _LONGEST_HEADING and len(caption) <= _LONGEST_CAPTION
    return (heading, caption) if is_text and fits else None


def _joined_board(world: World) -> str | None:
    """What the board is called, if all its edges are joined. A tube has only two such edges."""
    return _JOINED_BOARDS.get(world.surface.edges) if world.surface.box else None


def _credit(author: str) -> str:
    """The author's line. If it is long, it first loses the date after each name."""
    if author.strip().lower() == "unknown":
        return ""
    if len(author) > _SHORT_CREDIT:
        author = re.sub(_DATE, "", author)
    return one_line(author, _LONGEST_CAPTION - len("by "))


def verdict(fate: Fate) -> str:
    """What the pattern is, or what it has become."""
    period = f"of period {fate.period}"
    moving = f", at {speed(fate.shift, fate.period)}" if fate.shift and fate.period else ""
    if fate.kind == "still life":
        return f"a still life of {_cells(fate.world.running.population)}"
    return f"{'an' if fate.kind == 'oscillator' else 'a'} {fate.kind} {period}{moving}"


def ending(name: str, fate: Fate, census: dict[str, int] | None) -> tuple[str, str]:
    """The heading and the caption for a pattern that took some time to reach its fate."""
    verb = "dies out" if fate.kind == "dies" else "settles"
    heading = f"{name} {verb} at generation {fate.world.generation}"
    if len(heading) > _LONGEST_HEADING:
        heading = f"It {verb} at generation {fate.world.generation}"
    if fate.emitter or not fate.age:
        return name, repeating(fate)
    if fate.kind == "dies":
        return heading, "No cell is left"
    # One object that has no name is better described by what it does.
    if census and (sum(census.values()) > 1 or not _CODE.match(min(census))):
        ships_leave = fate.kind == "settles" and (fate.period or 1) < _DENSEST_STREAM
        return heading, _objects(census, ships_leave=ships_leave)
    left = f"At that time it has {_cells(fate.world.running.population)}, and some of them fly away"
    return heading, left if fate.kind == "settles" else f"It is now {verdict(fate)}"


def part_of(number: int, count: int) -> str:
    """The caption for one of the views in which a synthesis is shown."""
    return f"part {number} of {count}  ·  {GENERATION}"


def output(age: int, *, is_marked: bool) -> str:
    """The caption for the moment at which a reaction gives its output."""
    if is_marked:
        return f"After {age} generations, the output is at the place that was marked"
    return f"After {age} generations, the first shape is back at a new place"


def passage(ships_in: list[Shape], ships_out: list[Shape], rule: Rule, *, is_restored: bool) -> str:
    """The caption for the end of a film in which ships have met a machine."""

    def count(ships: list[Shape]) -> str:
        # Under Conway's rule, the glider is the only spaceship with five cells.
        noun = "glider" if rule == CONWAY and set(map(len, ships)) == {5} else "spaceship"
        return f"{len(ships)} {noun}{'s' * (len(ships) > 1)}"

    flies = "flies" if len(ships_out) == 1 else "fly"
    result = f"{count(ships_out)} {flies} away" if ships_out else "none is left"
    return (
        f"It began with {count(ships_in)}, and {result}" + "; the rest is unchanged" * is_restored
    )


def made(name: str) -> str:
    """The caption for a close view of an object that was not there at the start."""
    text = _in_words(name)
    return f"It has made {'an' if text[0] in 'aeiou' else 'a'} {text}"


def so_far(last: World, growth: str | None) -> str:
    """The caption for the end of a run whose fate is not known."""
    facts = f"{_cells(last.running.population)} at generation {last.generation}"
    return f"So far it grows {_ADVERBS[growth]}: {facts}" if growth else f"So far: {facts}"


def front(shift: tuple[int, int], period: int) -> str:
    """The caption for a pattern whose leading part was seen to repeat."""
    return f"So far its front moves at {speed(shift, period)}"


def repeating(fate: Fate) -> str:
    """The caption for a pattern that repeats, and since when if that is not from the start."""
    text, board = verdict(fate), _joined_board(fate.world)
    if board and fate.kind == "oscillator" and not fate.age:  # It may be a ship that goes round.
        return f"On this {board} it has period {fate.period}"
    if fate.age and not fate.emitter:  # It may be a whole collection, or a gun with an eater.
        moving = f", at {speed(fate.shift, fate.period)}" if fate.shift and fate.period else ""
        return f"From generation {fate.world.generation} it has period {fate.period}{moving}"
    return f"From generation {fate.world.generation} it is {text}" if fate.age else "A" + text[1:]


def collection(fate: Fate, census: dict[str, int] | None) -> str | None:
    """The caption for many separate still lifes or ships, which nobody would call one object."""
    count = sum((census or {}).values())
    fewest = 2 if fate.kind == "spaceship" else _FEWEST_IN_A_COLLECTION
    if not census or count < fewest or fate.age:
        return None
    if fate.kind == "spaceship" and fate.shift and fate.period:
        moving = speed(fate.shift, fate.period)
        return f"{count} spaceships at {moving}; the whole has period {fate.period}"
    return _objects(census) if fate.kind == "still life" else None


def many_oscillators(fate: Fate) -> str:
    """The caption for a collection of oscillators."""
    return f"Many separate oscillators; the whole has period {fate.period}"


def _objects(census: dict[str, int], *, ships_leave: bool = False) -> str:
    """The commonest objects by name, and how many others there are."""
    counts: Counter[str] = Counter()
    for code, count in census.items():
        # The camera lets them go, so a viewer would look for them in vain.
        counts["escaping glider" if ships_leave and code == "glider" else _in_words(code)] += count
    names = [
        f"{count} {_plural(name) if count > 1 else name}" for name, count in counts.most_common()
    ]
    for shown in range(len(names), 0, -1):
        others = sum(count for _, count in counts.most_common()[shown:])
        *first, last = names[:shown] + [f"{others} other object{'s' * (others > 1)}"] * bool(others)
        text = f"{', '.join(first)} and {last}" if first else last
        if len(text) <= _LONGEST_CAPTION:
            break
    return text


def _in_words(name: str) -> str:
    """An object's name. One that has only a code is described."""
    if code := _CODE.match(name):
        kinds = {"s": "still life of {} cells", "p": "oscillator of period {}"}
        return kinds.get(code[1], "spaceship of period {}").format(code[2])
    return name.removesuffix(" 1")  # "1 eater 1" would be hard to read.


def _plural(name: str) -> str:
    noun, rest = re.findall(r"(.*?)((?: of | with ).*|$)", name)[0]
    irregular = {"loaf": "loaves", "half-bakery": "half-bakeries", "big s": "big s"}
    return irregular.get(noun, f"{noun}s") + str(rest)


def _cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count:,} cells"
