"""The name and the author that a film gives to its pattern."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from conway._analysis.objects import NAMES
from conway._files.remarks import Remarks

_SUFFIX = re.compile(r"(?i)\.(rle|cells|lif|mc)$")
_NAME_AND_DATE = re.compile(r"\w+( [A-Z][\w.'-]*){0,3}, (\d+ )?([A-Z][a-z]+ )?(19|20)\d\d")
_NUMBER = r"\d+|[pc]\d+|\d+p\d+(?:h\d+v\d+)?(?:\.\d+)?"
"""A count, a period such as p30, or a code such as 25p3h1v0."""
_COMMON_WORDS = """
    and in of on to with one two three four single double pair long very cis trans cell engine tick
    ancestor converter destruction eater fuse generator gun hassled hassler heptomino loop object
    oscillator parent predecessor puffer rake reaction recovery reflector shuttle spaceship spark
    synth wick rpentomino honey farm traffic light pi hwss lwss mwss
"""
_LONGEST_FILE_NAME = 80
_END_OF_A_WIKI_LINK = re.compile(r"/wiki/(?:index\.php\?title=)?([^\s#]+)")


class Subject(NamedTuple):
    """What the film calls its pattern."""

    name: str
    author: str

    @staticmethod
    def of(remarks: Remarks, fallback: str) -> "Subject":
        """From what its file says. Many files give only their own name, with its suffix."""
        name = remarks.name.strip()
        if not name or _SUFFIX.search(name):
            name = _spelled_out(_SUFFIX.sub("", name) or fallback, remarks.comments)
        # Names such as `Dart_synth` were made for a file or a link.
        return Subject(name.replace("_", " ").strip() or "A pattern", _author(remarks))


def _author(remarks: Remarks) -> str:
    """LifeWiki's `.cells` files have no `Author:`. Their second line may be a name and a date."""
    first, second, *_ = *remarks.comments, "", ""
    is_credit = first.endswith(".cells") and _NAME_AND_DATE.fullmatch(second)
    return remarks.author or (second if is_credit else "")


def _spelled_out(file_name: str, comments: tuple[str, ...]) -> str:
    """The name with its spaces and capitals, if a comment or a wiki link has the same letters.

    So `tubwithnine` becomes `Tub with nine`. A link may be to a page about some other pattern,
    which is why every letter must agree. An ending such as `_synth` or `-torus` is kept.
    """
    links = [unquote(page) for line in comments for page in _END_OF_A_WIKI_LINK.findall(line)]
    spellings = [link.replace("_", " ") for link in links]
    spellings += [line.strip(" []*=#-.:!") for line in comments]  # Marks around it are not its own.
    stem, _, ending = file_name.rpartition("_" if "_" in file_name else "-")
    for start, rest in (file_name, ""), (stem, ending):
        for spelling in spellings:
            if _letters(start) and _letters(spelling) == _letters(start):
                return f"{spelling} {rest}".strip()
    return _with_spaces(file_name, links)


def _with_spaces(file_name: str, links: list[str]) -> str:
    """A name such as `p30glidergun` as separate words, but only if every one of them is known."""
    if len(file_name) > _LONGEST_FILE_NAME:
        return file_name
    text = " ".join([*links, *NAMES.values(), _COMMON_WORDS]).lower()
    words = {word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", text)}
    known = re.compile("|".join([_NUMBER, *(f"{word}s?" for word in words if len(word) > 1)]))
    return re.sub(r"[^ _-]+", lambda piece: _split(piece[0], known), file_name)


def _split(name: str, known: re.Pattern[str]) -> str:
    """The name as the fewest known words; or as it is, if they cannot spell all of it."""
    # For each length, the fewest words that the name's first letters can be split into.
    splits: dict[int, list[str]] = {0: []}
    for end in range(1, len(name) + 1):
        if starts := [start for start in splits if known.fullmatch(name, start, end)]:
            start = min(starts, key=lambda each: len(splits[each]))
            splits[end] = [*splits[start], name[start:end]]
    return " ".join(splits.get(len(name), [name]))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
