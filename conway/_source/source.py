"""`Source`, the generations that a film shows, and `Life`, the source that runs a board.

The other source is `Recording`, which holds the steps that a user has computed. What each can do
is decided here, so that the code which plans and draws has one way for both.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import cast

from conway._analysis.activity import nearest_activity
from conway._analysis.escapers import bounds_without_escapers, bounds_without_ships
from conway._analysis.fate import Fate, find_fate
from conway._errors import OptionError
from conway._rules.rule import Rule
from conway._source.arrays import ArrayStep, Contents
from conway._world.advancing import require_reachable
from conway._world.box import Box
from conway._world.run import Run
from conway._world.world import World

Generation = World | ArrayStep
"""One step of a source. Both kinds have cells, a surface, a population and bounds."""


class Source(ABC):
    """Gives any generation of a run. The methods with a body are those of a user's own steps."""

    start = 0
    """The number of the first generation."""

    @property
    @abstractmethod
    def rule(self) -> Rule | None:
        """The rule of its boards. Plain arrays have none."""

    @property
    def contents(self) -> Contents | None:
        """What plain arrays hold, as far as the film reaches. It is `None` for boards."""
        return None

    @property
    def length(self) -> int | None:
        """How many generations it has, if it is known to end."""
        return None

    @abstractmethod
    def reach(self, generation: int | None) -> int | None:
        """Say that a film goes up to that generation, or to the end, and learn how far it can go.

        The answer is `None` if the film wants the end, and there is none.
        """

    @abstractmethod
    def has(self, generation: int) -> bool: ...

    @abstractmethod
    def at(self, generation: int, earlier: Generation | None = None) -> Generation:
        """That generation. A caller who holds an `earlier` one may save us the way to it."""

    @property
    def origin(self) -> Generation:
        return self.at(self.start)

    def through(
        self, generations: Iterable[int], earlier: Generation | None = None
    ) -> Iterator[Generation]:
        """Each of these generations, which never go back."""
        for generation in generations:
            earlier = self.at(generation, earlier)
            yield earlier

    def skip_to(self, generation: int) -> Generation:
        """That generation, which is then kept if it took long to reach."""
        return self.at(generation)

    def forget(self) -> None:  # noqa: B027 - only Life keeps anything
        """Free what was kept only to save time."""

    def run_for(self, purpose: str) -> Run:
        """The run under its rule, for a purpose that must step the cells further."""
        raise OptionError(f"{purpose} needs a rule to run; give one board, not your own steps")

    def require_reachable(self, generation: int) -> None:  # noqa: B027
        """Refuse a run that explodes before that generation."""

    def fate(self, first: Generation, limit: int) -> Fate | None:
        """What the pattern goes on to do, if that can be found within `limit` generations."""
        return None

    def without_ships(self, shown: Generation) -> Box | None:
        """The box around the cells that belong to no spaceship."""
        return shown.bounds

    def without_escapers(self, shown: Generation, *, is_strict: bool = False) -> Box:
        """The box around the cells, less the spaceships that are flying away."""
        return shown.bounds or shown.extent

    def activity_near(self, shown: Generation, view: Box) -> Box:
        """The view, moved to the nearest place where cells change, if it shows none."""
        return view


class Life(Source):
    """A board that we run under its rule. It has no last generation."""

    def __init__(self, run: Run | World) -> None:
        self._run = run if isinstance(run, Run) else Run(run)
        self.start = self._run.origin.generation

    @property
    def rule(self) -> Rule:
        return self._run.origin.rule

    def reach(self, generation: int | None) -> int | None:
        return generation

    def has(self, generation: int) -> bool:
        return True

    def at(self, generation: int, earlier: Generation | None = None) -> World:
        return self._run.at(generation, cast(World | None, earlier))

    def skip_to(self, generation: int) -> World:
        return self._run.skip_to(generation)

    def forget(self) -> None:
        self._run.forget()

    def run_for(self, purpose: str) -> Run:
        return self._run

    def require_reachable(self, generation: int) -> None:
        first = self._run.origin
        if not first.has_walls:
            jump = generation - self.start
            require_reachable(first.cells, first.rule, jump, first.surface, self.start)

    def fate(self, first: Generation, limit: int) -> Fate:
        return find_fate(self._run, cast(World, first), limit)

    def without_ships(self, shown: Generation) -> Box | None:
        return bounds_without_ships(self._run, cast(World, shown))

    def without_escapers(self, shown: Generation, *, is_strict: bool = False) -> Box:
        return bounds_without_escapers(self._run, cast(World, shown), is_strict=is_strict)

    def activity_near(self, shown: Generation, view: Box) -> Box:
        return nearest_activity(shown.running, self.at(shown.generation + 1, shown).cells, view)
