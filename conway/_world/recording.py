"""Runs that a caller has computed: item k of a list or a generator is generation k."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from conway._errors import ConwayError, OptionError, concerning
from conway._world.run import Run
from conway._world.world import World

Reader = Callable[[Any], World]
"""Makes a world of one of the caller's items."""

_REMEMBERED = 70
"""Boards that a stream keeps: enough for the oldest age to be counted after a late start."""


class Recording(Run):
    """The items of a list, each read when it is wanted."""

    has_rule = False

    def __init__(self, items: Sequence[Any] | NDArray[Any], read: Reader) -> None:
        self._items, self._read, self.length = items, read, len(items)
        super().__init__(read_item(items[0], 0, read, None))

    def has(self, generation: int) -> bool:
        return generation < len(self._items)

    def skip_to(self, generation: int) -> World:
        return self.at(generation)

    def at(self, generation: int, earlier: World | None = None) -> World:
        if not self.has(generation):
            raise _too_few(generation, len(self._items))
        return read_item(self._items[generation], generation, self._read, self.origin)


class Stream(Run):
    """The items of a generator, which pass only once. Each is copied as it comes."""

    has_rule = is_repeatable = False

    def __init__(self, items: Iterator[Any], read: Reader) -> None:
        self._items, self._read, self._taken = items, read, 1
        first = next(items, None)
        if first is None:
            raise OptionError("the generator gives no boards; has it been used already?")
        super().__init__(read_item(first, 0, read, None))
        self._recent = deque([self.origin], maxlen=_REMEMBERED)

    def has(self, generation: int) -> bool:
        if generation >= self._taken:
            for item in self._items:
                self._taken += 1
                if self._taken > generation:
                    self._recent.append(read_item(item, generation, self._read, self.origin))
                    break
        return generation < self._taken

    def skip_to(self, generation: int) -> World:
        return self.at(generation)

    def at(self, generation: int, earlier: World | None = None) -> World:
        if not self.has(generation):
            raise _too_few(generation, self._taken)
        for world in reversed(self._recent):
            if world.generation == generation:
                return world
        raise already_drawn()


def already_drawn() -> ConwayError:
    return needs_a_list("drawing this film again, after saving it or showing it in a notebook,")


def read_item(item: object, generation: int, read: Reader, first: World | None) -> World:
    """One item as that generation. It must lie on the same surface as the `first`."""
    with concerning(f"board {generation}"):
        world = read(item)
        if first and world.surface.box != first.surface.box:
            raise ConwayError(f"it is {_size(world)}, but the first is {_size(first)}")
    return world._replace(generation=generation)


def needs_a_list(what: str) -> OptionError:
    return OptionError(
        f"{what} needs to see the boards twice, and a generator gives them once; "
        "pass a list of them"
    )


def _size(world: World) -> str:
    board = world.surface.box
    return f"{board.rows}x{board.cols}" if board else "unbounded"


def _too_few(generation: int, length: int) -> OptionError:
    return OptionError(f"there is no generation {generation}: the last board is {length - 1}")
