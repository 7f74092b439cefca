"""What a file says, before anything is decided about running it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conway import _limits
from conway._arrays import CellArray
from conway._errors import ConwayError, note
from conway._files.remarks import NO_REMARKS, Remarks
from conway._files.text.rule_lines import rules_in_comments
from conway._rules.parsing import LIFE, marked_suffix, parse_rule
from conway._rules.rule import Rule
from conway._rules.tables.finding import TablePlaces
from conway._world.box import Box, contains, union
from conway._world.cells import Cells
from conway._world.golly_grids import golly_offset, split_rule
from conway._world.sets import confined, from_positions
from conway._world.surface import PLANE, Surface
from conway._world.world import BOUNDARY, Marks, World


class NotACellError(ConwayError):
    """A table has a value other than 0 and 1. Its `shape` helps to guess if it is the board."""

    def __init__(self, problem: object, shape: tuple[int, ...] = (0, 0)) -> None:
        super().__init__(str(problem))
        self.shape = shape


class _NoRuleYet(Rule):
    """Allows every state, so that cells can be turned and placed before their rule is chosen."""

    states, wakes_empty_space = 256, False

    def __str__(self) -> str:
        return "no rule"


class Pattern(NamedTuple):
    """The live cells that a reader found, and whatever else their file says about them."""

    cells: Cells
    declared: Box | None = None
    """The box that the file claims. It may have dead margins, or be wrong."""
    rule: str = ""
    """As written, with any grid suffix. It is empty if the file names none."""
    generation: int = 0
    positioned: bool = False
    """Whether the file says where its cells are."""
    foreign_state: str | None = None
    """The first cell that is neither dead nor alive, and its place in the file."""
    remarks: Remarks = NO_REMARKS
    is_image: bool = False
    marks: Marks | None = None
    near: TablePlaces | None = None
    """Where to look first for a table that the rule names."""
    is_one_of_several: bool = False
    """Whether its file also holds other variables, sheets or patterns."""
    rival_rules: tuple[str, ...] = ()
    """The rules that its comments name, if they name several and so settle nothing."""

    @staticmethod
    def of_array(cells: CellArray) -> "Pattern":
        _limits.check_population(int(np.count_nonzero(cells)))
        rows, cols = cells.nonzero()
        return Pattern(from_positions((rows, cols)), Box(0, 0, *cells.shape))

    @staticmethod
    def of_states(cells_where: Callable[[CellArray], Cells], rule: str) -> "Pattern":
        """The pattern of a file with many states. Under a History or Super rule they are marks.

        `cells_where` gives the file's cells, with each state replaced by its entry in a table.
        """
        states = np.arange(256, dtype=np.uint8)
        cells, suffix = cells_where(states), marked_suffix(rule)
        if not suffix or cells.highest_state < 2:
            return Pattern(cells, rule=rule)
        walls = cells_where((states == BOUNDARY).view(np.uint8))
        marks = Marks(cells, suffix, walls if walls.population else None)
        return Pattern(cells_where(states % 2), rule=rule, marks=marks)

    def with_rule_from(self, comments: str) -> "Pattern":
        """The pattern under the rule that its comments give, unless its file states one."""
        rules = [] if self.rule else rules_in_comments(comments)
        if len(rules) > 1:
            return self._replace(rival_rules=tuple(rules))
        return self._replace(rule=rules[0]) if rules else self

    @property
    def grid(self) -> Surface | None:
        return split_rule(self.rule)[1]

    @property
    def extent(self) -> Box:
        return union(self.declared or Box(0, 0, 0, 0), self.cells.bounds)

    def runnable_rule(self, override: Rule | None = None) -> Rule:
        """The rule to run the cells under: `override`, or else the file's own."""
        if self.rival_rules and not override:
            raise ConwayError(
                f"ambiguous: its comments name the rules {' and '.join(self.rival_rules[:4])}; "
                f"choose one with --rule, or add a comment 'Rule: {self.rival_rules[0]}'"
            )
        # The rule is read first, because its family explains any extra states.
        rule = override or parse_rule(split_rule(self.rule or LIFE)[0], self.near)
        if self.foreign_state and rule.states == 2 and self.cells.has_states:
            raise ConwayError(f"{self.foreign_state}, and {rule} is a two-state rule")
        return rule

    def loose(self) -> World:
        """The cells alone, on the plane, where the file has them."""
        return World(self.cells, self.extent, _NoRuleYet(), PLANE, self.generation, self.marks)

    def as_in_golly(self, grid: Surface, rule: Rule) -> World:
        """The world in which the cells lie on a bounded board, where Golly puts it."""
        declared = self.declared or self.extent
        world = self.loose().moved(*golly_offset(declared, grid, positioned=self.positioned))
        if not contains(grid.checked().limits, world.bounds):
            outside = world.population - confined(world.cells, grid).population
            note(
                f"{outside:,} live cells lie outside the {grid.rows}x{grid.cols} grid; "
                "as in Golly, they take no part in the run "
                "(a larger --board with --at 0,0 takes them in)"
            )
        return world.on(grid, rule)

    def world(self) -> World:
        """The world under the file's own rule and grid."""
        rule, grid = self.runnable_rule(), self.grid
        return self.as_in_golly(grid, rule) if grid else self.loose().on(PLANE, rule)
