"""A rule file's `@TABLE`: transitions, with variables and symmetries."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from conway import _limits
from conway._arrays import Program
from conway._errors import excerpt
from conway._rules.tables.settings import Lines, error, settings, whole_number

States = frozenset[int]
Transition = tuple[tuple[States, ...], int]
"""The states that the middle and each neighbour may have, and the middle's new state."""

_NEIGHBOURHOODS = {
    "vonneumann": (1, 5, 7, 3),
    "moore": (1, 2, 5, 8, 7, 6, 3, 0),
    "hexagonal": (1, 5, 8, 7, 3, 0),
    "onedimensional": (3, 5),
}
"""The neighbours as a table lists them, clockwise, by their place in reading order."""
_SYMMETRY = re.compile(r"none|permute|reflect(?:_horizontal)?|rotate([23468])(reflect)?")


def read_table(lines: Lines) -> tuple[int, Program]:
    """The number of states, and the program."""
    (counted, shape, symmetry), rest = settings(lines, "n_states", "neighborhood", "symmetries")
    states = whole_number(counted[1], counted[0], 2, 256, "n_states")
    places = _NEIGHBOURHOODS.get(shape[1].lower())
    if places is None:
        raise error(shape[0], "neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional")
    orders = _orders(*symmetry, len(places))
    variables: dict[str, States] = {}
    written = []
    for number, line in rest:
        if definition := re.fullmatch(r"var\s+([^\s={]+)[\s={]*([^{}]*)\}?.*", line):
            members = (_states(word, variables, states, number) for word in _words(definition[2]))
            variables[definition[1]] = frozenset().union(*members)
            continue
        words = _words(line) if "," in line or " " in line or states > 10 else list(line)
        if len(words) < len(places) + 2:
            raise error(number, f"a transition needs {len(places) + 2} entries, not {len(words)}")
        words = words[: len(places) + 2]
        written.append((number, words, {w: _states(w, variables, states, number) for w in words}))

    transitions: dict[tuple[States, ...], int] = {}
    size = 0
    for number, words, meanings in written:
        bound = [
            word for word, uses in Counter(words).items() if uses > 1 and len(meanings[word]) > 1
        ]
        if len(meanings[words[-1]]) != 1 and words[-1] not in bound:
            raise error(number, f"the new state {excerpt(words[-1])} is not among the old ones")
        ring = [word if word in bound else meanings[word] for word in words[1:-1]]
        images = len(orders) if orders else _arrangement_count(ring)
        size += images * math.prod(len(meanings[word]) for word in bound)
        if size > _limits.TRANSITIONS:
            raise error(
                number, f"the table expands past the limit of {_limits.TRANSITIONS:,} transitions"
            )
        for (middle, *neighbours), outcome in _unbound(words, meanings, bound):
            rings = (
                ([neighbours[i] for i in order] for order in orders)
                if orders
                else _arrangements(neighbours)
            )
            for each in rings:
                transitions.setdefault((middle, *each), outcome)
    return states, _program(transitions, (4, *places), states)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _states(word: str, variables: dict[str, States], states: int, number: int) -> States:
    if word in variables:
        return variables[word]
    if not word.isdigit():
        raise error(number, f"{excerpt(word)} is neither a state nor a variable")
    return frozenset({whole_number(word, number, 0, states - 1, "a state")})


def _orders(number: int, symmetry: str, count: int) -> list[list[int]]:
    """The orders of the neighbours that are alike under a symmetry. None at all means every one."""
    match = _SYMMETRY.fullmatch(symmetry.lower())
    turns = int(match[1] or 1) if match else 0
    if not match or count % turns:
        raise error(number, f"{excerpt(symmetry)} is no symmetry of this neighborhood")
    if match[0] == "permute":
        return []
    ring = list(range(count))
    orders = [ring[start:] + ring[:start] for start in range(0, count, count // turns)]
    if "reflect" in match[0]:
        # About the first neighbour, which is north; but west and east change places.
        orders += [order[::-1] if count == 2 else order[:1] + order[:0:-1] for order in orders]
    return orders


def _unbound(
    words: list[str], meanings: dict[str, States], bound: list[str]
) -> Iterator[Transition]:
    """A transition for each value of the variables that stand in it more than once."""
    for values in product(*(sorted(meanings[word]) for word in bound)):
        fixed = meanings | {word: frozenset({v}) for word, v in zip(bound, values, strict=True)}
        yield tuple(fixed[word] for word in words[:-1]), min(fixed[words[-1]])


def _arrangement_count(items: Sequence[object]) -> int:
    return math.factorial(len(items)) // math.prod(map(math.factorial, Counter(items).values()))


def _arrangements(items: list[States]) -> Iterator[list[States]]:
    """Every distinct order of the items."""
    if not items:
        yield []
    for first in dict.fromkeys(items):
        rest = items.copy()
        rest.remove(first)
        for others in _arrangements(rest):
            yield [first, *others]


def _program(
    transitions: dict[tuple[States, ...], int], places: tuple[int, ...], states: int
) -> Program:
    columns = -(-len(transitions) // 32) or 1
    kinds = {each: n for n, each in enumerate({each for inputs in transitions for each in inputs})}
    allows = np.array([[state in kind for kind in kinds] for state in range(states)], np.bool_)
    inputs = np.array([[kinds[each] for each in row] for row in transitions], np.intp)
    table = np.zeros((9 * states + 33, columns), np.int32)
    table[: 9 * states] = -1  # A cell outside the neighbourhood allows everything.
    for place, column in zip(places, inputs.reshape(-1, len(places)).T, strict=True):
        bits = np.pad(allows[:, column], ((0, 0), (0, 32 * columns - len(column))))
        packed = np.ascontiguousarray(np.packbits(bits, axis=1, bitorder="little"))
        table[place * states : (place + 1) * states] = packed.view("<i4")
    outcomes = np.zeros(32 * columns, np.int32)
    outcomes[: len(transitions)] = list(transitions.values())
    table[9 * states : -1], table[-1] = outcomes.reshape(columns, 32).T, -states
    return table
