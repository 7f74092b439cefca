"""Making a title out of a file's name, such as `p30glidergun_synth`.

Most of LifeWiki's files have no other name, and their words are run together. We take the spaces
and the capitals from the file's own comments where we can, and otherwise from the usual words of
Life. This changes only the title, and nothing else in the film.
"""

import re
from functools import cache
from urllib.parse import unquote

from conway._analysis.objects import NAMES

_WORDS = """
    and at by for from in into of on to up down with without over between against the minus plus
    one two three four five six seven eight nine ten twelve half single double triple quad twin pair
    long lived very extra big small great short new old original common simple sample version
    left right inner outer diagonal orthogonal skew skewed rotated mirrored shifted symmetric
    semi cis trans ortho para pseudo siamese bridge tie tail hook hooked claw feather bookend table
    dock cap cover bun wing anvil house loop worm hive bee queen pole barberpole tripole quadpole
    honey farm traffic light lumps muck century teardrop fleet bakery blockade interchange
    still life oscillator spaceship gun puffer rake backrake breeder wick fuse agar wave replicator
    methuselah sawtooth stretcher wickstretcher spacefiller tagalong pushalong flotilla greyship
    Cordership Herschel Snark Gosper Conway Schick Coe Simkin Turing LWSS MWSS HWSS
    R-pentomino B-heptomino pi-heptomino pre-pulsar T-tetromino pi heptomino hexomino octomino
    eater catalyst conduit converter duplicator generator inverter reflector splitter syringe turner
    bouncer bumper filter gate relay repeater signal switch engine factory wire crawler climber
    hassler hassled shuttle sparker spark domino dot thumb emulator volcano fountain toaster caterer
    pipsquirter fumarole mold jam unix octagon figure galaxy diamond ring star cross monomer dimer
    tetramer rotor stator lightweight middleweight heavyweight overweight
    ancestor parent grandparent predecessor descendant seed soup synthesis reaction collision
    destruction evolution recovery repair growth cycle salvo stream pull push hit followed making
    capped dependent stable extensible infinite linear quadratic periodic transparent
    cell bit tick period speed degree density population maximum edge corner line bubble pattern
    torus Klein bottle sphere surface grain die hard alternative random board object
"""
_SHORT_FORMS = {"synth": "synthesis", "osc": "oscillator", "pop": "population", "max": "maximum"}
_CODE = re.compile(r"(?i)\d+p\d+(h\d+v\d+)?(\.\d+)?")
"""The cells and the period of an object, as in 25P3H1V0."""
_NUMBER = re.compile(r"(?i)(\d+[cx]|[pcx])?\d+")
"""A count, a period such as p30, a speed such as 2c5, or a size such as 6x8."""
_BEGINS_WITH_S = re.compile(r"s[aeiouycklmnpqtwh]")
"""The ways in which an English word can begin with an s."""
_END_OF_A_WIKI_LINK = re.compile(r"/w(?:iki)?/(?:index\.php\?title=)?([^\s#]+)")
_LONGEST_NAME = 80
_SHORTEST_UNKNOWN, _LONG_WORD = 4, 5
"""In letters. A shorter word may be inside an unknown one by chance, as `on` is in `dragon`."""


def title_from(file_name: str, comments: tuple[str, ...]) -> str:
    """The name, without its suffix, as a person would write it."""
    links = [unquote(page) for line in comments for page in _END_OF_A_WIKI_LINK.findall(line)]
    # The marks around a comment are not part of it.
    lines = [line.strip(" []*=#-.:!") for line in comments] + [x.replace("_", " ") for x in links]
    own = {_letters(line): line for line in lines if _letters(line)}
    if _letters(file_name) in own or " " in file_name or len(file_name) > _LONGEST_NAME:
        return own.get(_letters(file_name), file_name)
    words = [word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", " ".join(links).lower())]
    words += [*" ".join(NAMES.values()).split(), *_WORDS.split()]
    spellings = {letters: _inside_a_title(line) for letters, line in own.items()}
    spellings |= {_letters(word): word for word in words if len(word) > 1} | _SHORT_FORMS
    pieces = re.split(r"_+|(?<=\D)-|-(?=\D)", file_name)
    title = " ".join(word for piece in pieces for word in _split(piece, spellings))
    return title if _NUMBER.match(title) else title[:1].upper() + title[1:]


def _split(name: str, spellings: dict[str, str]) -> tuple[str, ...]:
    """The name as few words, of which as much as possible is known."""

    @cache
    def best(start: int, before: str) -> tuple[float, tuple[str, ...]]:
        """The cost and the words from `start` on. The word `before` is long, short or unknown."""
        choices: list[tuple[float, tuple[str, ...]]] = []
        for end in range(start + 1, len(name) + 1):
            if re.fullmatch(r"[\d.]{2}|.\W|\W.", name[end - 1 : end + 1]):
                continue  # A number is never cut in two.
            text = name[start:end]
            word, kind = _known(text, spellings)
            if {before, kind} in ({"unknown"}, {"unknown", "short"}):
                continue
            if kind != "unknown" or len(text) >= _SHORTEST_UNKNOWN:
                cost, rest = best(end, kind)
                # A word that we do not know keeps its first `s`, which could also end a plural.
                price = len(text) - 1.5 * bool(_BEGINS_WITH_S.match(text))
                choices.append((cost + 1 + (kind == "unknown") * price, (word, *rest)))
        return min(choices, default=(_LONGEST_NAME**2 * (start < len(name)), ()))

    cost, words = best(0, "long")
    return words if cost < _LONGEST_NAME**2 else (name,)


def _known(text: str, spellings: dict[str, str]) -> tuple[str, str]:
    """How a word is spelled, and whether it is long, short or unknown. A number counts as long."""
    letters = _letters(text)
    if letters in spellings:
        is_short = len(letters) < _LONG_WORD and letters.isalpha()
        return text if text.isupper() else spellings[letters], "short" if is_short else "long"
    if _CODE.fullmatch(text) or _NUMBER.fullmatch(text):
        return text.upper() if _CODE.fullmatch(text) else text, "long"
    for ending in "s", "ed", "ing", "d" * letters.endswith("ed"):
        stem = letters.removesuffix(ending)
        if stem in spellings and len(stem) > 2:
            is_long = len(stem) >= _LONG_WORD and ending == "s"
            return spellings[stem] + ending, "long" if is_long else "short"
    return text, "unknown"


def _inside_a_title(name: str) -> str:
    """A page's name loses its first capital, unless that is in a code or in a person's name."""
    return name[0].lower() + name[1:] if re.match(r"[A-Z]([a-z]+|\d+)( |-|$)", name) else name


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
