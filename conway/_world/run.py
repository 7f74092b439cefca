"""`Run`, the generations of one world, for those who must go through them more than once."""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator
from operator import attrgetter

from conway._world.world import World

_MEMORY = 16 * 2**20
"""Bytes of generations to keep. That is every generation of a small pattern's film."""
_OVERHEAD = 1500
"""What Python's own objects add to each."""

_GENERATION = attrgetter("generation")


class Run:
    """Steps a world, and keeps as many generations as fit, so as not to compute them again."""

    def __init__(self, origin: World) -> None:
        self.origin = origin
        self._pinned = [origin]
        self._kept: list[World] = []
        self._bytes = 0

    def skip_to(self, generation: int) -> World:
        """That generation, kept whatever it costs, because it may take long to reach."""
        nearest = self._nearest(generation, None)
        world = nearest.step(generation - nearest.generation)
        self.pin(world)
        return world

    def pin(self, world: World) -> None:
        """Keep a generation of this run for good."""
        insort(self._pinned, world, key=_GENERATION)

    def at(self, generation: int, earlier: World | None = None) -> World:
        """That generation. A caller who holds an `earlier` one may save us the way to it."""
        nearest = self._nearest(generation, earlier)
        if nearest.generation == generation:
            return nearest
        world = nearest.step(generation - nearest.generation)
        self._keep(world)
        return world

    def through(self, generations: Iterable[int], earlier: World | None = None) -> Iterator[World]:
        """Each of these generations, which never go back."""
        for generation in generations:
            earlier = self.at(generation, earlier)
            yield earlier

    def forget(self) -> None:
        """Free what was kept only to save time."""
        self._kept, self._bytes = [], 0

    def _nearest(self, generation: int, earlier: World | None) -> World:
        known = [earlier or self.origin]
        for worlds in self._pinned, self._kept:
            index = bisect_right(worlds, generation, key=_GENERATION)
            known += worlds[max(index - 1, 0) : index]
        return max((each for each in known if each.generation <= generation), key=_GENERATION)

    def _keep(self, world: World) -> None:
        if _cost(world) > _MEMORY // 4:
            return
        insort(self._kept, world, key=_GENERATION)
        self._bytes += _cost(world)
        while self._bytes > _MEMORY:
            del self._kept[::2]
            self._bytes = sum(map(_cost, self._kept))


def _cost(world: World) -> int:
    return world.cells.nbytes + _OVERHEAD
