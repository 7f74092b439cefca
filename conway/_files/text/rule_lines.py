"""The rule in a file's comments: stated on a `#R` line, or only mentioned."""

import re

from conway._errors import note
from conway._rules.parsing import LIFE, plain_rule

_RULE_LINE = re.compile(r"(?m)^[ \t]*+#(?P<key>[Rr])(?:ule)?(?P<gap>[ \t]*+)(?P<rule>\S.*)")
_NOTATION = re.compile(r"(?i)[bs]?(?:\d[-\w]*+)? *+/|[bs]\d")
_LETTERED = re.compile(r"(?i)(?<![\w/])(?:b\d[-\w]*+ *+/ *+s(?:\d[-\w]*+)?|s\d++ */ *b\d++)\b")
_DIGITS = re.compile(r"(?<![\w/.])[0-8]++ ?/ ?[0-8]++(?![\w/])")
_LABELLED = re.compile(r"(?i)(?:\brule(?:string)? *[:=]|^\s*#r(?:ule)?) *(\S.{0,60})")


def stated_rule(text: str) -> str:
    """The rule on the `#R` line of a Life 1.05, Life 1.06 or macrocell file; else Life."""
    for line in _RULE_LINE.finditer(text):
        if line["gap"] or _looks_like_rule(line["rule"]):  # `#Random soup` is a comment.
            return line["rule"].strip()
    return LIFE


def stated_rle_rule(text: str) -> str | None:
    """The rule on the last `#r` line in part of an RLE, where `#R` more often gives a position."""
    stated = None
    for line in _RULE_LINE.finditer(text) if "#" in text else ():
        first_word = line["rule"].split()[0]
        is_lone_name = line["key"] == "r" and line["gap"] and first_word == line["rule"].strip()
        if is_lone_name or _looks_like_rule(first_word) or _parsed(line["rule"]):
            stated = _opening_rule(line["rule"]) or first_word
            if line["key"] == "R" and not _NOTATION.match(stated):  # It might be a remark.
                note(f"'{line[0].strip()}' is read as naming the rule; --rule sets another")
    return stated


def note_mentioned_rule(heading: str) -> None:
    """Say that a rule in a comment or a title has no effect, which its writer may not expect."""
    mentioned = [rule for line in heading.splitlines() for rule in _mentions(line[:500])]
    if mentioned and LIFE not in map(_parsed, mentioned):
        note(f"the rule {mentioned[0]} stands in a comment or a title; --rule applies it")


def _mentions(line: str) -> list[str]:
    if (labelled := _LABELLED.search(line)) and (rule := _opening_rule(labelled[1])):
        return [rule]
    # Bare digits could be a date or a speed, unless the line speaks of a rule.
    is_about_rule = re.search(r"(?i)\brules?\b|regu[lł]|\wlife\b(?<!conwaylife)", line)
    digits = [found for found in _DIGITS.findall(line) if is_about_rule or _is_no_date(found)]
    return _LETTERED.findall(line) + digits


def _is_no_date(digits: str) -> bool:
    """Whether, as in `34/34`, both sides are rising digits that make no day and month."""
    sides = [side.strip() for side in digits.split("/")]
    small, large = sorted(map(int, sides))
    return all(list(side) == sorted(set(side)) for side in sides) and (small > 12 or large > 31)


def _opening_rule(text: str) -> str | None:
    """The longest run of first words that is a rule, as `B3 / S23` in `B3 / S23 (Life)`."""
    words = text.split()[:6]
    openings = (" ".join(words[:count]).strip(".,;()") for count in range(len(words), 0, -1))
    # A number after a whole rule is another word, and not more of the rule's digits.
    return next((o for o in openings if _parsed(o) and not re.search(r"\d \d", o)), None)


def _looks_like_rule(text: str) -> bool:
    return bool(_NOTATION.match(text) or _parsed(text))


def _parsed(text: str) -> str | None:
    """The canonical name of the rule, if it is one that we run."""
    rule = plain_rule(text[:100]) if len(text.strip()) > 1 else None
    return str(rule) if rule else None
