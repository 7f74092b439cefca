"""From a rule as people write it, by name or in a notation, to a `Rule`."""

import re
from functools import lru_cache

from conway._errors import ConwayError, excerpt, suggestion
from conway._rules.life_like import LifeLike
from conway._rules.rule import Rule

LIFE = "B3/S23"

_NAMED = {
    "Life": LIFE,
    "Conway": LIFE,
    "Conway's Life": LIFE,
    "Game of Life": LIFE,
    "Conway's Game of Life": LIFE,
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Day & Night": "B3678/S34678",
    "Day and Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DotLife": "B3/S023",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Flock": "B3/S12",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "HighLife": "B36/S23",
    "HoneyLife": "B38/S238",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "LowDeath": "B368/S238",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "Walled Cities": "B45678/S2345",
}

_NOTATIONS = (
    r"b(?P<birth>[0-8]*)(?:(?:[/_,]?s|/)(?P<survival>[0-8]*))?",
    r"s(?P<survival>[0-8]*)[/_,]?b(?P<birth>[0-8]*)",
    r"(?P<survival>[0-8]*)/(?P<birth>[0-8]*)",
)

_HENSEL = r"(?:[0-8][-aceijknqrtwyz]*)*"
_OTHER_FAMILIES = {
    "a Larger than Life rule": r"r\d+,.*|\d+(,\d+){4}|r\d+b\d+t\d+s.*|bugs|bosco.*",
    "a Generations rule": r"[^/]*/[^/]*/[cg]?\d+[hv]?|g\d+b.*|brian'?sbrain|starwars",
    "a hexagonal or von Neumann rule": r"(b[0-8][-0-8omp]*[/_]?s|[0-8]*/)[-0-8omp]*[hv]",
    "a non-totalistic rule": (
        rf"b{_HENSEL}[/_]?s{_HENSEL}|s{_HENSEL}[/_]?b{_HENSEL}|{_HENSEL}/{_HENSEL}|map.{{6,}}|tlife"
    ),
    "a one-dimensional Wolfram rule": r"w\d+",
}

# Golly's marked variants of a rule add states that only annotate; the odd ones are alive.
_MARKED = re.compile(r"(?<=.)(history|super)$")


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    """Read a rule that has no grid suffix."""
    tight = _MARKED.sub("", _tight(text))
    for name, notation in _NAMED.items():
        if _letters(name) == _letters(tight):
            tight = notation.lower()
    for notation in _NOTATIONS:
        if match := re.fullmatch(notation, tight):
            birth, survival = match["birth"], match["survival"] or ""
            return LifeLike(frozenset(map(int, birth)), frozenset(map(int, survival)))
    raise ConwayError(f"the rule {excerpt(text)} {_why_not(tight)}")


def has_marked_states(text: str) -> bool:
    """Whether this is LifeHistory, LifeSuper or the like."""
    return _MARKED.search(_tight(text.partition(":")[0])) is not None


def _why_not(tight: str) -> str:
    for family, pattern in _OTHER_FAMILIES.items():
        if re.fullmatch(pattern, tight):
            return f"is {family}, which is not supported"
    if re.fullmatch(r"[bs\d/]*", tight):
        return "is not like B3/S23 or 23/3, with neighbour counts from 0 to 8"
    return (
        "is neither like B3/S23 nor a name we know, and rule tables are not supported"
        + suggestion(tight, _NAMED)
    )


def _tight(text: str) -> str:
    return "".join(text.lower().split())


def _letters(name: str) -> str:
    return re.sub(r"[-_ &'\u2019]", "", name.lower())
