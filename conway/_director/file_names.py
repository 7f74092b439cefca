"""Making a title out of a file's name, such as `p30glidergun_synth`.

Most of LifeWiki's files have no other name, and their words are run together. We look for the most
likely words. Those in the file's own comments come first, then the words of Life, and then English
words by how common they are. This changes only the title, and nothing else in the film.
"""

import math
import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from conway._analysis.objects import NAMES

if TYPE_CHECKING:
    from spellchecker import SpellChecker

_LIFE_WORDS = """
    bi cis trans ortho para meta pre semi pseudo quad siamese bookend bun anvil hive barberpole
    bipole tripole quadpole lumps muck teardrop oscillator spaceship puffer rake backrake breeder
    wick fuse agar replicator methuselah sawtooth wickstretcher spacefiller tagalong pushalong
    greyship knightship Cordership Herschel Snark Gosper Conway Schick Coe Simkin Turing LWSS MWSS
    HWSS OWSS WSS
    R-pentomino B-heptomino pi-heptomino T-tetromino T-nosed pi pentomino heptomino hexomino
    octomino catalyst conduit converter duplicator inverter reflector splitter syringe turner
    hassler hassled shuttle sparker spark domino emulator caterer pipsquirter fumarole unix gun
    dimer tetramer rotor stator predecessor synthesis salvo metapixel torus Klein lightspeed
    R-bee pentoad snacker elevener centinal pufferfish toadsucker toadflipper unidimensional
    die hard pre-pulsar colour neighbour centre quadrupler tripler doubler quintupler tetradecathlon
    G-to-H H-to-G G-to-MWSS H-to-MWSS LifeHistory Heisenburp Demonoid
    Callahan Elkies Goucher Hickerson Merzenich Niemiec Okanishi Summers Wainwright Buckingham
    fontanna fireship hivenudger cuphook Karel's Niemiec's Hickerson's Rich's
    Achim's Beluchenko's Coe's Gosper's Greene's Jason's Kok's Merzenich's Silver's Tanner's
"""
"""Words that are common in Life, but rare or unknown in English."""
_SHORT_FORMS = {"synth": "synthesis", "osc": "oscillator", "pop": "population", "max": "maximum"}
_SHORT_FORMS |= {"ss": "spaceship"} | {f"c{time}": f"c/{time}" for time in range(2, 13)}
_SHORT_FORMS |= {f"c{time}o": f"c/{time} orthogonal" for time in range(2, 13)}
_SHORT_FORMS |= {f"c{time}d": f"c/{time} diagonal" for time in range(2, 13)}
_SHORT_FORMS |= {"upon": "up on"}  # One object is "up on" or "down on" another.
_CODE = re.compile(r"(?i)\d+p\d+(h\d+v\d+)?(\.\d+)?|\d{4,}m")
"""The cells and the period of an object, as in 25P3H1V0, or a methuselah's life, as in 40514M."""
_CONDUIT = re.compile(r"(?i)[bflr]x\d+")
"""The turn and the time of a Herschel conduit, as in Fx77."""
_NUMBER = re.compile(r"(?i)(\d+[cx]|[pcx])?\d+")
"""A count, a period such as p30, a speed such as 2c5, or a size such as 6x8."""
_END_OF_A_WIKI_LINK = re.compile(r"/w(?:iki)?/(?:index\.php\?title=)?([^\s#]+)")
_LONGEST_NAME = 80

# The cost of a word is minus the logarithm of its frequency: 3 for "the", and 17 for a rare word.
_KNOWN, _ONE_LETTER, _PLURAL, _UNKNOWN, _UNKNOWN_LETTER = 8, 13, 2.5, 13, 2.1
_RARE = 15


def title_from(file_name: str, comments: tuple[str, ...]) -> str:
    """The name, without its suffix, as a person would write it."""
    links = [unquote(page) for line in comments for page in _END_OF_A_WIKI_LINK.findall(line)]
    # The marks around a comment are not part of it.
    lines = [line.strip(" []*=#-.:!") for line in comments] + [x.replace("_", " ") for x in links]
    own = {letters_of(line): line for line in lines if letters_of(line)}
    # LifeWiki's file for a name such as SW-2 is `swminus2`.
    for letters in letters_of(file_name), letters_of(file_name.replace("minus", "")):
        if letters in own:
            return own[letters]
    if " " in file_name or len(file_name) > _LONGEST_NAME:
        return file_name
    words = [word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", " ".join(links).lower())]
    words += [*" ".join(NAMES.values()).split(), *_LIFE_WORDS.split()]
    spellings = {letters: _inside_a_title(line) for letters, line in own.items()}
    spellings |= {letters_of(word): word for word in words if len(word) > 1} | _SHORT_FORMS
    if re.fullmatch(r"[a-z]{2,}([A-Z][a-z]+)+", file_name):  # As in gliderGun.
        file_name = re.sub("(?=[A-Z])", "-", file_name).lower()
    pieces = re.split(r"_+|(?<=\D)-|-(?=\D)", file_name)
    # Whoever joins words with hyphens or capitals has already shown where they end.
    is_split = re.search(r"[a-zA-Z]-[a-zA-Z]|[a-z][A-Z]", file_name)
    title = " ".join(
        _word(piece, spellings)[1] if is_split else _split(piece, spellings) for piece in pieces
    )
    return title if _NUMBER.match(title.removeprefix("c/")) else title[:1].upper() + title[1:]


def _split(name: str, spellings: dict[str, str]) -> str:
    """The words that spell the name at the lowest cost, unless they include odd scraps."""
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}  # For each length of its beginning.
    for end in range(1, len(name) + 1):
        if not re.fullmatch(r"\d\d|.\W|\W.", name[end - 1 : end + 1]):  # Numbers stay whole.
            last_words = {start: _word(name[start:end], spellings) for start in best}
            best[end] = min(
                (best[start][0] + cost, [*best[start][1], word])
                for start, (cost, word) in last_words.items()
            )
    words = best[len(name)][1]
    is_guess = any(re.fullmatch("[a-z]{2,3}", w) and _word(w, spellings)[0] > _RARE for w in words)
    return name if is_guess else " ".join(words)


def _word(text: str, spellings: dict[str, str]) -> tuple[float, str]:
    """What it costs to take these letters as one word, and how that word is written."""
    letters = letters_of(text)
    if letters in spellings:
        return _KNOWN, text if text.isupper() else spellings[letters]
    if _CODE.fullmatch(text) or _NUMBER.fullmatch(text):
        return _KNOWN, text.upper() if _CODE.fullmatch(text) else re.sub(r"(\dc)", r"\1/", text)
    if _CONDUIT.fullmatch(text):
        return _KNOWN, text.capitalize()
    if re.fullmatch(r"[a-zA-Z]\d+", text):  # A version, such as v2.
        return _ONE_LETTER, text
    if len(text) == 1:
        return _ONE_LETTER, text if text == "a" else text.upper()
    frequency = _english().word_usage_frequency(text.lower())
    # The dictionary has many rare words of two letters, such as "er", which would cut up others.
    is_word = frequency > (1e-4 if len(text) == 2 else 0) and not re.search("[a-z][A-Z]", text)
    unknown = _UNKNOWN + _UNKNOWN_LETTER * len(text) + _KNOWN * sum(map(str.isdigit, text))
    whole = -math.log(frequency) if is_word else unknown, text
    if len(text) > 3 and text.endswith("s") and text[-2] != "s":
        cost, word = _word(text[:-1], spellings)
        return min(whole, (cost + _PLURAL, f"{word}s"))
    return whole


def is_english(word: str) -> bool:
    return word in _english()


@cache
def _english() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker()


def _inside_a_title(name: str) -> str:
    """A page's name loses its first capital, unless that is in a code or in a person's name."""
    return name[0].lower() + name[1:] if re.match(r"[A-Z]([a-z]+|\d+)( |-|$)", name) else name


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
