"""The name, the author and the description that a film gives to its pattern."""

import re
from typing import NamedTuple

from conway._director.file_names import title_from
from conway._files.remarks import Remarks

_SUFFIX = re.compile(r"(?i)\.(rle|cells|lif|mc)$")
_DESCRIPTION = re.compile(
    r"((?:An?|All|The) .+?)(?:(?<! [A-Z])[.!](?: |$)|,? (?:(?:that|it) was )?(?:found|discovered) )"
)
_NO_DESCRIPTION = re.compile(r"www\.|://| (was|were|is|be|been|first)$|^A pattern$")
_FIXED_WIDTH = 67
_NAME_AND_DATE = re.compile(r"\w+( [A-Z][\w.'-]*){0,3}, (\d+ )?([A-Z][a-z]+ )?(19|20)\d\d")


class Subject(NamedTuple):
    """What the film calls its pattern."""

    name: str
    author: str
    description: str = ""
    """What its file says that it is."""

    @staticmethod
    def of(remarks: Remarks, fallback: str) -> "Subject":
        """From what its file says. Many files give only their own name, with its suffix."""
        name = remarks.name.strip()
        if not name or _SUFFIX.search(name) or name.endswith("_synth"):
            name = _SUFFIX.sub("", name)
            # A name such as `19-4199.rle` is a number in a catalogue, which tells a viewer nothing.
            is_number = name[:1].isdigit() and not name.endswith("_synth")
            if not name or (is_number and _letter_count(fallback) > _letter_count(name)):
                name = fallback
            name = title_from(name, remarks.comments)
        # A name that has spaces may still end as a file's does: `Long boat_synth`.
        name = re.sub(r"[_ ]synth$", " synthesis", name).replace("_", " ").strip()
        return Subject(name or "A pattern", _author(remarks), _description(remarks.comments))


def _author(remarks: Remarks) -> str:
    """LifeWiki's `.cells` files have no `Author:`. Their second line may be a name and a date."""
    first, second, *_ = *remarks.comments, "", ""
    is_credit = first.endswith(".cells") and _NAME_AND_DATE.fullmatch(second)
    return remarks.author or (second if is_credit else "")


def _description(comments: tuple[str, ...]) -> str:
    """The first sentence, if it says what the pattern is, up to any word of its discovery."""
    first, second, *_ = *comments, "", ""
    # LifeWiki's older files break their lines at a fixed width, even in the middle of a word.
    found = _DESCRIPTION.match(first if len(first) == _FIXED_WIDTH else f"{first} {second}")
    return found[1] if found and not _NO_DESCRIPTION.search(found[1]) else ""


def _letter_count(text: str) -> int:
    return sum(map(str.isalpha, text))
