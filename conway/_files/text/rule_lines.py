"""The rule that a file gives outside an RLE header: on a `#R` line, or in its comments."""

import re

from conway._errors import note
from conway._rules.names import NAMED
from conway._rules.parsing import LIFE, plain_rule
from conway._rules.rule import Rule

_RULE_LINE = re.compile(r"(?m)^[ \t]*+#(?P<key>[Rr])(?:ule)?(?P<gap>[ \t]*+)(?P<rule>\S.*)")
_NOTATION = re.compile(r"(?i)[bs]?(?:\d[-\w]*+)? *+/|[bs]\d")
_LETTERED = re.compile(r"(?i)(?<![\w/])(?:b\d[-\w]*+ *+/ *+s(?:\d[-\w]*+)?|s\d++ */ *b\d++)\b")
_DIGITS = re.compile(r"(?<![\w/.])[0-8]++ ?/ ?[0-8]++(?![\w/])")
_LABELLED = re.compile(r"(?i)(?:\b(?:rule(?:string)?|regu[lł]a) *[:=]|^\s*#r(?:ule)?) *(\S.*)")
RULE_FIELD = re.compile(r"(?:#[CcD] )?\W*(?i:rule) *: *(\S*[A-Z\d]\S*)\s*")
"""A line such as `!Rule: Sprout`. It states a rule, even one that only a table defines."""
_NAME = "|".join(re.escape(name) for name, rule in NAMED.items() if rule != LIFE)
# Most names are also plain words, such as Maze and Move, so the word "rule" must stand by them.
_BY_NAME = re.compile(rf"\b(?:{_NAME})(?:(?<=[a-z]Life)\b|(?= rule))")
_ASIDE = re.compile(
    r"(?i)\b(?:also|too|as well|unlike|not|but|except|try|compare|similar|from|works?|if|both)\b"
)
"""Words that bring in another rule than the file's own, as in "It also works in HighLife"."""


def stated_rule(text: str) -> str:
    """The rule on the `#R` line of a Life 1.05, Life 1.06 or macrocell file, or else ""."""
    for line in _RULE_LINE.finditer(text):
        if line["gap"] or _looks_like_rule(line["rule"]):  # `#Random soup` is a comment.
            return line["rule"].strip()
    return ""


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


def rules_in_comments(heading: str) -> list[str]:
    """Find the rules that comments and titles give to the pattern. Each is listed once.

    A line with a label, such as `!Rule: 23/36`, counts for more than a sentence.

    >>> rules_in_comments("! A replicator for the HighLife rule (23/36).")
    ['B36/S23']
    >>> rules_in_comments("! This glider also works in HighLife.")
    []
    """
    lines = [re.sub(r"\S*(?://|www\.)\S+", "", line[:500]) for line in heading.splitlines()]
    rules = [rule for line in lines if (rule := _labelled_rule(line))]
    if not rules:
        mentions = {line: found for line in lines if (found := _mentions(line))}
        rules = [rule for line in mentions if not _ASIDE.search(line) for rule in mentions[line]]
    return list(dict.fromkeys(rule if ":" in rule else _parsed(rule) or rule for rule in rules))


def rule_line(marker: str, rule: Rule, comments: str) -> str:
    """The line that states a file's rule. Life needs none, unless the comments would mislead."""
    is_implied = str(rule) == LIFE and rules_in_comments(comments) in ([], [LIFE])
    return "" if is_implied else f"{marker}{rule}\n"


def _labelled_rule(line: str) -> str | None:
    if field := RULE_FIELD.fullmatch(line):
        return _opening_rule(field[1]) or field[1]
    labelled = _LABELLED.search(line)
    return _opening_rule(labelled[1]) if labelled else None


def _mentions(line: str) -> list[str]:
    # Bare digits could be a date or a speed, unless the words before them say otherwise.
    is_about_rule = re.search(r"(?i)\brules?\b|regu[lł]|\wlife\b(?<!conwaylife)(?<!jslife)", line)
    unless_a_date = " ".join(re.findall(r"(?:^\W*C?|\bin|under) *(\d+/\d+)(?![\w/])", line))
    digits = _DIGITS.findall(line if is_about_rule else unless_a_date)
    digits = [found for found in digits if is_about_rule or _is_no_date(found)]
    rising = [found for found in digits if all(map(_is_rising, found.split("/")))]
    return list(filter(_parsed, _LETTERED.findall(line) + rising)) or _BY_NAME.findall(line)


def _is_rising(digits: str) -> bool:
    return list(digits.strip()) == sorted(set(digits.strip()))


def _is_no_date(digits: str) -> bool:
    """Whether the two numbers, as in `34/34`, cannot be a day and a month."""
    small, large = sorted(map(int, digits.split("/")))
    return small > 12 or large > 31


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
