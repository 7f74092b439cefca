"""From a rule as people write it, by name or in a notation, to a `Rule`."""

import re
from functools import lru_cache
from pathlib import Path

from conway._errors import ConwayError, excerpt, suggestion
from conway._rules.generations import generations_rule
from conway._rules.isotropic import CONDITIONS, isotropic_rule
from conway._rules.larger import larger_rule
from conway._rules.names import NAMED
from conway._rules.nine_cells import MAP_CODE, map_rule, wolfram_rule
from conway._rules.rule import Rule
from conway._rules.tables import finding
from conway._rules.tables.finding import TablePlaces

LIFE = "B3/S23"

_BIRTH, _SURVIVAL = rf"(?P<birth>{CONDITIONS})", rf"(?P<survival>{CONDITIONS})"
_STATES, _SHAPE = r"(?P<early>[hv]?)(?:[/_][cg]?(?P<states>\d{1,4}))?", r"(?P<shape>[hv]?)"
_NOTATIONS = tuple(
    notation + _STATES + _SHAPE
    for notation in (
        rf"b{_BIRTH}(?:(?:[/_,]?s|/){_SURVIVAL})?",
        rf"s{_SURVIVAL}[/_,]?b{_BIRTH}",
        rf"{_SURVIVAL}[/_]{_BIRTH}",
        rf"s?{_SURVIVAL}/b?{_BIRTH}",
        rf"{_BIRTH}/s{_SURVIVAL}",
    )
)
_UNSUPPORTED = {
    "one of Golly's built-in von Neumann machines": r"jvn-?29|nobili-?32|hutton-?32",
    "a three-dimensional rule": r"3d.*",
    "one of Golly's Investigator rules": r".+investigator",
}
_LONGEST = 500

# Golly's marked variants of a rule add states that only annotate; the odd ones are alive.
_MARKED = re.compile(r"(?i)(?<=.)(history|super)$")


def parse_rule(text: str, near: TablePlaces | None = None) -> Rule:
    """The rule that a file names, without its grid suffix. `near` is where that file lies."""
    name, near = text.strip(), near or TablePlaces()
    for what, pattern in _UNSUPPORTED.items():
        if re.fullmatch(pattern, name.lower()) and not finding.own_table(name, near):
            raise ConwayError(f"the rule {excerpt(name)} is {what}, which is not supported")
    try:
        rule = _in_notation(name)
    except ConwayError:  # A table's name may look like a notation with a mistake in it.
        if not (rule := finding.own_table(name, near) or finding.other_table(name)):
            raise
    rule = (
        rule
        or (_marked(name) if marked_suffix(name) else None)
        or finding.own_table(name, near)
        or _by_common_name(name)
        or finding.other_table(name)
    )
    if rule is None:
        raise ConwayError(f"the rule {excerpt(text)} {_why_not(name, near)}")
    return rule


def users_rule(text: str) -> Rule:
    """The rule that a user gives, who may also name its file, or have that in this folder."""
    if text.strip().lower().endswith(finding.SUFFIXES):
        return finding.table_at(Path(text.strip()))
    return parse_rule(text, TablePlaces(Path()))


def plain_rule(text: str) -> Rule | None:
    """The rule, if it is one in a notation or with a common name. No file is looked for."""
    try:
        return _in_notation(text) or _by_common_name(text) or _marked(text)
    except ConwayError:
        return None


def marked_suffix(text: str) -> str:
    """`History` or `Super` for a rule such as LifeHistory, and "" for any other."""
    name = text.partition(":")[0].strip()
    suffix = _MARKED.search(name)
    return suffix[0].title() if suffix and _marked(name) else ""


def _marked(text: str) -> Rule | None:
    plain = _MARKED.sub("", text)
    rule = plain_rule(plain) if plain != text and len(text) < _LONGEST else None
    return rule if rule and rule.states == 2 else None


@lru_cache(maxsize=64)
def _in_notation(text: str) -> Rule | None:
    tight = "".join(text.split())
    try:
        return _read_notation(tight) if len(tight) <= _LONGEST else None
    except ConwayError as error:
        raise ConwayError(f"the rule {excerpt(text)} {error}") from None


def _read_notation(text: str) -> Rule | None:
    if match := re.fullmatch(rf"(?i:map)({MAP_CODE})(?:==)?(?:/(\d{{1,4}}))?", text):
        return generations_rule(map_rule(match[1]), int(match[2] or 2))
    text = text.lower()
    if match := re.fullmatch(r"w(\d{1,9})", text):
        return wolfram_rule(int(match[1]))
    text = re.sub(r"^g(\d+)(b.*)", r"\2/\1", text)  # As Catagolue writes Generations.
    for notation in _NOTATIONS:
        if (match := re.fullmatch(notation, text)) and not (match["early"] and match["shape"]):
            shape = match["early"] or match["shape"]
            living = isotropic_rule(match["birth"], match["survival"] or "", shape)
            return generations_rule(living, int(match["states"] or 2))
    return larger_rule(text)


def _by_common_name(text: str) -> Rule | None:
    notation = {_letters(name): notation for name, notation in NAMED.items()}.get(_letters(text))
    return _in_notation(notation) if notation else None


def _why_not(name: str, near: TablePlaces) -> str:
    tight = "".join(name.lower().split())
    if re.fullmatch(r"[0-9]{1,3}", tight) and int(tight) in range(0, 256, 2):
        return f"is not like B3/S23 or 23/3; for Wolfram's rule {tight}, write W{tight}"
    if re.fullmatch(r"[bs\d/]*", tight):
        return "is not like B3/S23 or 23/3, with neighbour counts from 0 to 8"
    if re.match(r"r\d+,", tight):
        return "is not like R5,C0,M1,S34..58,B34..45,NM or R5,C0,S33-57,B34-45"
    if re.match(r"map.{6}", tight):
        return "is not MAP and then 86, 22 or 6 characters of base 64"
    if re.search(r"[/\\]", tight):
        return "is in no notation that we know, such as B3/S23, B3/S2-i34q or 345/2/4"
    folders = ", ".join(str(folder.absolute()) for folder in finding.searched(near))
    hint = suggestion(name, [*NAMED, "WireWorld"]) or "."
    return (
        f"is neither like B3/S23 nor a name we know{hint} No rule table of that name is in "
        f"{folders or 'reach'}; CONWAY_RULES may list more folders"
    )


def _letters(name: str) -> str:
    return re.sub(r"[-_ &'\u2019]", "", name.lower())
