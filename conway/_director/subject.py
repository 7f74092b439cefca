"""The title of a film, and the file's own words on who found the pattern and what it is for."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from conway._director.file_names import is_english, letters_of, title_from
from conway._files.remarks import Remarks

_LONGEST_TITLE, _LONGEST_CREDIT, _LONGEST_DESCRIPTION = 52, 84, 150
"""In characters."""
_SUFFIX = re.compile(r"(?i)\.(rle|cells|lif|mc)$")
_FIXED_WIDTH = 67
"""LifeWiki's older files break their lines at this width, even in the middle of a word."""
_PERSON = r"[A-Z][\w'-]+(?: (?:[A-Z]\.|de|van|von))* [A-Z][\w'-]+"
_NAME_AND_DATE = re.compile(
    r"\w+( [A-Z](\.|[\w'-]*)){1,3},( \d+)?( [A-Z][a-z]+)?( \d+,)? (\d+/\d+/\d+|(19|20)\d\d)\.?"
)
_CREDIT = re.compile(
    r"(?:(?:Discovered|Found|Created|Constructed|Built|Designed|Made) by|By) "
    rf"({_PERSON}(?:(?:, | and |, and ){_PERSON})*)"
)
_DATE = re.compile(r"(?:, [A-Z][a-z]+ \d\d?)?[,;][^,;]*\b\d{4}\s*(?=;|$)")
"""The date after an author's name."""
_NAMES = re.compile(rf"{_PERSON}(,| and {_PERSON})|.*\bpages \d|{_NAME_AND_DATE.pattern}$")
_BY_A_PERSON = re.compile(f" by {_PERSON}")
_LINK = re.compile(r"\W*(www\.|\w+://)")
_THOUSANDS = re.compile(r"(?<!\S)\d{1,3}(,\d{3})+\b")
"""The rest of the film writes its numbers without commas."""
_ADDRESS = re.compile(r"[, ]*[<(]?\S+@\S+")
_NOT_A_DESCRIPTION = re.compile(
    r"(?i)www\.|://|@|\.(rle|cells|lif|mc)\b|[{}=]|\[\["
    r"|^(by|discovered|found|created|constructed|built|designed|made|copyright|converted|but)\b"
    r"|^(original|see|based|note|use|run|try|also|for|if|to|step|set|repeat)\b"
    r"|\".*\(\d{4}\)\.?$|^(credits?|thanks|left|right|top|bottom)\b"
    r"|^(?!an? |the |this )(\S+ ){1,2}by "
    r"|^(zoom|click|press|select|type|as|from(?! an? ))\b|\bgolly\b"
    r"|^[^()]*\([^)]*$|^[^(]*\)|\b(in|and|of|the|by|from|at|see)\W*$|^\"|\bthesis \d|``|\bvol\."
)
_END_OF_A_SENTENCE = re.compile(
    r"(?<=[a-z\d)\"][.!])(?<!\b[ei]\.[ge]\.)(?<!\b(?:al|Dr|Mr|St|vs)\.) +(?=[A-Z\d(\"])"
)


class Captions(NamedTuple):
    first: str
    second: str
    last: str
    """For the end of a film in which nothing was proved."""


class Subject(NamedTuple):
    name: str
    author: str
    description: str = ""

    @staticmethod
    def of(remarks: Remarks, fallback: str) -> "Subject":
        """From what its file says. Many files give only their own name, with its suffix."""
        name = remarks.name.strip()
        remarks = remarks._replace(comments=_without_markers(remarks.comments))
        if not name or _SUFFIX.search(name) or name.endswith("_synth"):
            name = _SUFFIX.sub("", name)
            # A name such as `19-4199.rle` is a number in a catalogue, which tells a viewer nothing.
            is_number = name[:1].isdigit() and not name.endswith("_synth")
            if not name or (is_number and _letter_count(fallback) > _letter_count(name)):
                name = fallback
            name = title_from(name, remarks.comments)
        # A name that has spaces may still end as a file's does: `Long boat_synth`.
        name = re.sub(r"[_ ]synth$", " synthesis", name).replace("_", " ").strip()
        name = one_line(name, _LONGEST_TITLE)
        return Subject(name, _author(remarks), next(_sentences(remarks.comments, name), ""))

    def opening(self, setting: str) -> tuple[str, Captions]:
        """The title and the captions. `setting` names an unusual rule or surface."""
        title, credit = self.name or "A pattern", f"By {self.author.removesuffix('.')}."
        if "{" in self.author:  # A caption would fill in {population}, but a title is only drawn.
            title, credit = f"{title}, by {self.author}", ""
        quoted = f"“{self.description}”" if self.description else ""
        introduction = f"{credit if self.author else ''}  {quoted or setting}".strip()
        return title, Captions(introduction, setting if quoted else "", quoted)


def one_line(text: str, longest: int = 999) -> str:
    """A file's text as one line of printable characters, cut short if it is too long."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def _without_markers(comments: tuple[str, ...]) -> tuple[str, ...]:
    """Old files have no space after `#C`, and the reader keeps that C, as it may begin a word.

    One unknown word may be a name, such as Codd. Several of them show that the C is a marker.
    """
    words = {found[0] for line in comments if (found := re.match("C[A-Za-z]+", line))}
    if len(words) < 2:  # The dictionary is slow to load.
        return comments
    marked = [w for w in words if not is_english(w) and (w[1:].istitle() or is_english(w[1:]))]
    return tuple(line.removeprefix("C") for line in comments) if len(marked) > 1 else comments


def _author(remarks: Remarks) -> str:
    """A wrong credit is worse than none. So a comment counts only if it begins as a credit."""
    lines = [line.strip() for line in remarks.comments[:8]]
    # In "Found by Ada King's program", the name is not that of the finder.
    names = (found[1] for line in lines if (found := _CREDIT.match(line)))
    credits = [name for name in names if not name.endswith("'s")]
    credits += filter(_NAME_AND_DATE.fullmatch, lines)
    author = _ADDRESS.sub("", remarks.author or next(iter(credits), ""))
    if author.strip().lower() == "unknown":
        return ""
    return one_line(
        _DATE.sub("", author) if len(author) > _LONGEST_TITLE else author, _LONGEST_CREDIT
    )


def _sentences(comments: tuple[str, ...], name: str) -> Iterator[str]:
    """The sentences that may say what the pattern is, and that are short enough to be read."""
    lines = [*comments[:12], ""]
    text = "".join(line.strip() + _joint(line, following) for line, following in pairwise(lines))
    sentences = (each for part in text.split("\n") for each in _END_OF_A_SENTENCE.split(part))
    # In a collection, each line gives the maker of only one of the patterns.
    is_collection = len(_BY_A_PERSON.findall(text)) > 2
    # What comes later is about details, such as the history of the pattern.
    for whole in islice((one_line(s) for s in sentences if s.strip() and not _LINK.match(s)), 4):
        sentence = re.sub(rf": {_PERSON},.*| \([^)]*www\..*|, from:$", "", whole)
        if len(sentence) > _LONGEST_DESCRIPTION:
            sentence = re.split(r"(?::|;| --| \(|, which | that )", sentence)[0] + " …"
        is_prose = (
            len(re.split("[ -]", sentence)) > 2 and len(letters_of(sentence)) > len(sentence) / 2
        )
        is_news = letters_of(sentence) != letters_of(name) and not _NAMES.match(whole)
        is_news &= not (is_collection and _BY_A_PERSON.search(whole))
        is_short = len(sentence) <= _LONGEST_DESCRIPTION
        if is_prose and is_news and is_short and not _NOT_A_DESCRIPTION.search(sentence):
            yield _THOUSANDS.sub(lambda found: found[0].replace(",", ""), sentence).rstrip(":,")


def _joint(line: str, following: str) -> str:
    """What stands between two lines of comment: nothing, a space, or the end of a sentence."""
    if len(line) == _FIXED_WIDTH and following[:1].islower() and line[-1].isalpha():
        word = re.findall(r"\w+", line)[-1] + re.findall(r"\w+", following)[0]
        return "" if is_english(word) else " "
    # A short line that is followed by a capital is a heading, or a sentence without its stop.
    is_prose = following.strip() and not re.search(r"www\.\S+$|://\S+$", line)
    is_prose = is_prose and not _LINK.match(following)
    return " " if is_prose and (len(line) > 55 or not following.strip()[0].isupper()) else "\n"


def _letter_count(text: str) -> int:
    return sum(map(str.isalpha, text))
