"""A `.rule` file: its sections, its colours, and the rule that it defines."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from conway._arrays import CellArray, Program
from conway._errors import ConwayError
from conway._rules.nine_cells import NineCells, every_neighbourhood, outcomes_in
from conway._rules.programs import run_on_states
from conway._rules.rule import Rule
from conway._rules.tables.settings import Lines
from conway._rules.tables.transitions import read_table
from conway._rules.tables.trees import read_tree

Colours = Mapping[int, tuple[int, int, int]]


@dataclass(frozen=True)
class TableRule(Rule):
    """A rule that a file defines, by a tree or a table."""

    name: str
    count: int
    numbers: bytes = field(repr=False)
    """Its program, flat."""
    width: int
    own_colours: Colours = field(compare=False)
    text: str = field(compare=False, repr=False)
    """The whole file, which goes with a pattern that is saved."""

    def __str__(self) -> str:
        return self.name

    @property
    def states(self) -> int:
        return self.count

    @cached_property
    def program(self) -> Program:
        return self._states_program if self.count > 2 else self._two_state_form.program

    @cached_property
    def wakes_empty_space(self) -> bool:
        return super().wakes_empty_space

    def step(self, bordered: CellArray, parity: int) -> CellArray:
        return run_on_states(self._states_program, bordered)

    @property
    def colours(self) -> Colours:
        return self.own_colours

    @cached_property
    def _states_program(self) -> Program:
        return np.frombuffer(self.numbers, np.int32).reshape(-1, self.width).copy()

    @property
    def _two_state_form(self) -> NineCells:
        return NineCells(self.name, outcomes_in(every_neighbourhood(), self))


@lru_cache(maxsize=8)
def read_rule_file(text: str, first_line: int = 1) -> TableRule:
    """The rule in the text of a `.rule` file, which may begin part-way through another file."""
    name = name_in(text)
    if not name:
        raise ConwayError(f"line {first_line}: a rule file must begin with @RULE and its name")
    sections = dict(reversed(list(_sections(text, first_line))))
    defining = sorted((sections[key][:1], key) for key in {"@TABLE", "@TREE"} & sections.keys())
    if not defining:
        raise ConwayError("there is no @TABLE and no @TREE in it, so it defines no rule")
    key = defining[0][1]
    states, program = (read_table if key == "@TABLE" else read_tree)(sections[key])
    colours = _colours(sections.get("@COLORS", []), states)
    return TableRule(name, states, program.tobytes(), program.shape[1], colours, text)


def name_in(text: str) -> str | None:
    """The name on the file's `@RULE` line."""
    heading = re.match(r"\s*@RULE[ \t]+([^\s:]+)", text)
    return heading[1] if heading else None


def _sections(text: str, first_line: int) -> Iterator[tuple[str, Lines]]:
    """Each section's numbered lines, without comments. The first is that of its heading."""
    lines: Lines = []
    for number, line in enumerate(text.split("\n"), first_line):
        if heading := re.match(r"@[A-Z]+", line):
            lines = [(number, heading[0])]
            yield heading[0], lines
        elif content := line.partition("#")[0].strip():
            lines.append((number, content))


def _colours(lines: Lines, states: int) -> Colours:
    """As in Golly, what is no colour or no state is passed over."""
    colours: dict[int, tuple[int, int, int]] = {}
    for _, line in lines:
        leading = re.match(r"(?:\d{1,3}(?:[\s,]+|$))*", line)
        numbers = [
            min(int(word), 255) for word in re.findall(r"\d+", leading[0] if leading else "")
        ]
        if len(numbers) >= 6:
            shades = np.linspace(numbers[:3], numbers[3:6], states - 1).round().astype(int).tolist()
            colours |= {state: (r, g, b) for state, (r, g, b) in enumerate(shades, 1)}
        elif len(numbers) >= 4 and 0 < numbers[0] < states:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colours
