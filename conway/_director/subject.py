"""The name and the author that a film gives to its pattern."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from conway._files.remarks import Remarks

_SUFFIX = re.compile(r"(?i)\.(rle|cells|lif|mc)$")
_NAME_AND_DATE = re.compile(r"\w+( [A-Z][\w.'-]*){0,3}, (\d+ )?([A-Z][a-z]+ )?(19|20)\d\d")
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
    return file_name


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
