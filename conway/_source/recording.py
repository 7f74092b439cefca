"""Runs that a user has computed: item k of a list or a generator is generation k."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from conway._errors import ConwayError, OptionError, concerning
from conway._rules.unknown import UnknownRule
from conway._source.own_arrays import SpaceTime, ValueSummary
from conway._world.run import Run
from conway._world.world import World

Reader = Callable[[Any], World]
"""Makes a world of one of the user's items."""

LOOK_AHEAD = 8
"""How many arrays of a generator are looked at, to see whether they will hold fractions."""
_REMEMBERED = 70
"""How many generations a stream keeps: enough to count the oldest age after a late start."""


class UsersRun(Run):
    """Generations that we are given. We cannot run them any further."""

    has_rule = False

    def skip_to(self, generation: int) -> World:
        return self.at(generation)

    @property
    def holds_arrays(self) -> bool:
        return isinstance(self.origin.rule, UnknownRule)

    @property
    def values(self) -> ValueSummary:
        """What its arrays hold, as far as that is known so far."""
        raise NotImplementedError


class Recording(UsersRun):
    """The items of a list. Each is read when it is wanted."""

    def __init__(self, items: Sequence[Any] | NDArray[Any], read: Reader) -> None:
        self._items, self._read, self.length = items, read, len(items)
        super().__init__(read_item(items[0], 0, read, None))

    def has(self, generation: int) -> bool:
        return generation < len(self._items)

    def at(self, generation: int, earlier: World | None = None) -> World:
        if not self.has(generation):
            raise _too_few(generation, len(self._items))
        return read_item(self._items[generation], generation, self._read, self.origin)

    @cached_property
    def values(self) -> ValueSummary:
        summary, generations = ValueSummary(), range(len(self._items))
        if isinstance(self._items, SpaceTime):  # Its last picture holds all the rows.
            return summary.including(self.at(generations[-1]))._replace(are_states=False)
        with suppress(ConwayError):  # A bad array is an error only if the film reaches it.
            for generation in generations:
                summary = summary.including(self.at(generation))
        return summary


class Stream(UsersRun):
    """The items of a generator, which pass only once. Each is copied as it comes."""

    is_repeatable = False

    def __init__(self, items: Iterator[Any], read: Reader) -> None:
        self._items, self._read, self._taken = items, read, 1
        first = next(items, None)
        if first is None:
            raise OptionError("the generator gives no arrays; has it been used already?")
        super().__init__(read_item(first, 0, read, None))
        self._recent = deque([self.origin], maxlen=_REMEMBERED)
        self._values = ValueSummary().including(self.origin) if self.holds_arrays else None
        # A heat map often begins with whole numbers, and gets its fractions a few steps later.
        while self._values and self._values.whole_numbers is not None and self._taken < LOOK_AHEAD:
            if not self.has(self._taken):
                break

    def has(self, generation: int) -> bool:
        if generation >= self._taken:
            for item in self._items:
                self._taken += 1
                if self._taken > generation:
                    self._remember(read_item(item, generation, self._read, self.origin))
                    break
        return generation < self._taken

    def at(self, generation: int, earlier: World | None = None) -> World:
        if not self.has(generation):
            raise _too_few(generation, self._taken)
        for world in reversed(self._recent):
            if world.generation == generation:
                return world
        raise already_drawn()

    @property
    def values(self) -> ValueSummary:
        return self._values or ValueSummary()

    def _remember(self, world: World) -> None:
        self._recent.append(world)
        self._values = self._values and self._values.including(world)
        old = len(self._recent) - LOOK_AHEAD - 3
        if old >= 0:  # Ages need only the cells, and the values would take far more memory.
            self._recent[old] = self._recent[old]._replace(values=None)


def already_drawn() -> ConwayError:
    return needs_a_list("drawing this film again, after saving it or showing it in a notebook,")


def read_item(item: object, generation: int, read: Reader, first: World | None) -> World:
    """One item as that generation. It must have the same size as the `first`."""
    with concerning(f"generation {generation}"):
        world = read(item)
        if first and world.surface.box != first.surface.box:
            raise ConwayError(f"it is {_size(world)}, but the first is {_size(first)}")
    return world._replace(generation=generation)


def needs_a_list(what: str) -> OptionError:
    return OptionError(
        f"{what} needs to see the arrays twice, and a generator gives them once; "
        "pass a list of them"
    )


def _size(world: World) -> str:
    board = world.surface.box
    return f"{board.rows}x{board.cols}" if board else "unbounded"


def _too_few(generation: int, length: int) -> OptionError:
    return OptionError(f"there is no generation {generation}: the last one is {length - 1}")
