"""The memory that holds the squares of all trees.

Nodes and leaves lie in two pools, which are arrays with one row for each square. A square's number
is its row, and that never changes. All trees share one store, so equal trees have the same root.

When a pool is full, we try three things in turn:

1. Make it larger, as far as `CONWAY_MEMORY` allows.
2. Free the squares that no tree leads to, by mark and sweep.
3. Forget all the remembered futures, and free the squares that only they led to.

If there is still no room, the run is refused. One lock lets only one thread change the store.
"""

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np

from conway._arguments import byte_count
from conway._arrays import CellArray, Integers, Program
from conway._errors import ConwayError, note
from conway._world.engines.hashlife import algorithm
from conway._world.engines.hashlife.algorithm import FULL, PARTIAL, UNKNOWN, Pool
from conway._world.engines.hashlife.base_case import (
    BIT_LEVEL,
    BaseCase,
    CompiledRule,
    Rows,
    compile_rule,
)
from conway._world.quadtree import LEAF_LEVEL

_DEFAULT_MEMORY = "2GB"
_FIRST_ROWS = 256
_TIDY_FROM = 200_000_000
"""Bytes in use at which it is worth freeing some between jumps, long before the cap."""
_FUEL = 1_000_000
"""Work between two looks for a Ctrl-C: about a quarter of a second at most."""
_OFTEN = 200
_OVERHEAD = 16 + 8 + 4 + 12
"""Bytes that a row needs besides itself: its facts, slots, and places in lists and in a sweep."""


class _Owner(Protocol):
    @property
    def root(self) -> int: ...


class Store:
    """The nodes and leaves of one kind of cell: bits, or states."""

    def __init__(self, leaf_level: int) -> None:
        self.leaf_level = leaf_level
        self.owners: weakref.WeakSet[_Owner] = weakref.WeakSet()
        leaf_width = 32 if leaf_level == BIT_LEVEL else 16
        self.nodes = _new_pool(algorithm.NODE_WIDTH)
        self.leaves = _new_pool(leaf_width)
        self._rule: CompiledRule | None = None
        self._stack = np.zeros((70, algorithm.FRAME_WIDTH), np.int64)
        self._depth = self._times_full = 0
        self._fresh: list[Rows] = []
        self._lock = threading.RLock()
        self._tidy_at = _TIDY_FROM

    @contextmanager
    def working(self) -> Iterator[None]:
        """Lock the store. Squares made within the block are not freed, though no tree has them."""
        with self._lock:
            kept = len(self._fresh)
            try:
                yield
            finally:
                del self._fresh[kept:]
                self._depth = 0

    def squares(self, quarters: Integers | Rows) -> Rows:
        """The node for each row of four quarters."""
        self._make_room(len(quarters), 0)
        numbers = np.empty(len(quarters), np.int32)
        rows = np.ascontiguousarray(quarters, np.int32)
        algorithm.store_nodes(self.nodes, self.leaves, rows, numbers)
        self._fresh.append(numbers)
        return numbers

    def leaves_of(self, cells: CellArray) -> Rows:
        """The leaf for each square of cells."""
        if self.leaf_level == BIT_LEVEL:
            cells = np.packbits(cells, axis=2, bitorder="little")
        return self.packed_leaves(np.ascontiguousarray(cells).view("<i4"))

    def packed_leaves(self, rows: Rows) -> Rows:
        """The leaf for each row of words."""
        self._make_room(0, len(rows))
        numbers = np.empty(len(rows), np.int32)
        rows = np.ascontiguousarray(rows.reshape(-1, self.leaves.rows.shape[1]), np.int32)
        algorithm.store_leaves(self.leaves, self.leaf_level, rows, numbers)
        self._fresh.append(numbers)
        return numbers

    def cells_of(self, leaves: Integers | Rows) -> CellArray:
        """The square of cells in each leaf."""
        octets, side = self.leaves.rows[-leaves].view(np.uint8), 1 << self.leaf_level
        if self.leaf_level == BIT_LEVEL:
            octets = np.unpackbits(octets, axis=-1, bitorder="little")
        return octets.reshape(*leaves.shape, side, side)

    def quarters_of(self, nodes: Integers | Rows) -> Rows:
        return self.nodes.rows[nodes, :4]

    def fact(self, squares: Rows, level: int, which: int) -> Any:
        is_leaf = level == self.leaf_level
        return self.leaves.facts[-squares, which] if is_leaf else self.nodes.facts[squares, which]

    def future(
        self, node: int, level: int, generations: int, programs: tuple[Program, Program]
    ) -> Iterator[int]:
        """Work out the middle of a node, that many generations later.

        It yields the work done after each short while, and leaves the square in `answer`.
        """
        base = self._use(programs)
        if self._bytes_in_use() > self._tidy_at:
            self._collect()
            self._tidy_at = max(_TIDY_FROM, 2 * self._bytes_in_use())
        self._stack[:2] = 0
        self._stack[1, : algorithm.STAGE] = node, level, generations
        self._depth = 1
        while self._depth:
            self._make_room(2, 2)
            self._depth, fuel = algorithm.jump(
                self.nodes, self.leaves, base, self._stack, self._depth, _FUEL
            )
            yield _FUEL - fuel
        self._fresh.append(self._stack[0, algorithm.RESULTS, None].astype(np.int32))

    @property
    def answer(self) -> int:
        return int(self._stack[0, algorithm.RESULTS])

    def forget_futures(self) -> None:
        with self._lock:
            self._rule = None

    def _use(self, programs: tuple[Program, Program]) -> BaseCase:
        """Switch to a rule. Futures that were worked out under another rule are forgotten."""
        if self._rule is None or not all(map(np.array_equal, self._rule.programs, programs)):
            self.nodes.rows[:, FULL : PARTIAL + 1] = UNKNOWN
            self._rule = compile_rule(self.leaf_level, programs)
        return self._rule.base

    def _make_room(self, nodes: int, leaves: int) -> None:
        """Have that many rows free: by growing, by freeing dead squares, or else all futures."""
        if self.nodes.spare[0] > nodes and self.leaves.spare[0] > leaves:
            return
        if self._grow(nodes, leaves):
            return
        self._times_full += 1
        if self._times_full == _OFTEN:
            note(
                f"the memory limit of {_memory_text()} keeps being reached, which slows the run; "
                "CONWAY_MEMORY sets it"
            )
        for keeps_futures in True, False:
            self._collect(keeps_futures=keeps_futures)
            # With little to spare, it would do nothing but collect.
            share = 2 if keeps_futures else 8
            slack = (len(pool.rows) // share for pool in (self.nodes, self.leaves))
            if self._grow(*map(max, (nodes, leaves), slack)):
                return
        raise ConwayError(
            f"the pattern needs more than the memory limit of {_memory_text()}; "
            "set CONWAY_MEMORY higher, as in CONWAY_MEMORY=8GB, or run fewer generations"
        )

    def _grow(self, nodes: int, leaves: int) -> bool:
        """Enlarge whichever pool has less than that to spare, if the cap allows."""
        cap = byte_count(_memory_text(), "CONWAY_MEMORY")
        for name, wanted in ("nodes", nodes), ("leaves", leaves):
            pool: Pool = getattr(self, name)
            if pool.spare[0] <= wanted:
                size = len(pool.rows)
                least = size + max(wanted + 1 - int(pool.spare[0]), size // 4)
                # The old rows and the new are both there for a moment.
                taken = sum(store._bytes() for store in list(_STORES.values()))
                affordable = (cap - taken) // _row_bytes(pool)
                if min(affordable, UNKNOWN // 2) < least:
                    return False
                ample = size * (4 if size < 2**20 else 2)
                rows = min(max(least, ample), affordable, UNKNOWN // 2)
                setattr(self, name, _rebuilt(pool, _in_use(pool), rows))
        return True

    def _collect(self, *, keeps_futures: bool = True) -> None:
        """Free every square that no tree, and no jump under way, leads to."""
        roots = [owner.root for owner in list(self.owners)]
        for frame in self._stack[1 : self._depth + 1].tolist():
            roots += [frame[algorithm.NODE], *frame[algorithm.RESULTS :][: frame[algorithm.STAGE]]]
        nodes, leaves = (np.zeros(len(pool.rows), np.bool_) for pool in (self.nodes, self.leaves))
        nodes[0] = leaves[0] = True
        starts = np.concatenate([np.array(roots, np.int32), *self._fresh])
        links = PARTIAL + 1 if keeps_futures else 4
        algorithm.mark(self.nodes.rows, starts, links, nodes, leaves, np.empty(1024, np.int32))
        if not keeps_futures:
            self.nodes.rows[:, FULL : PARTIAL + 1] = UNKNOWN
        self.nodes, self.leaves = _reindexed(self.nodes, nodes), _reindexed(self.leaves, leaves)

    def _bytes(self) -> int:
        return sum(len(pool.rows) * _row_bytes(pool) for pool in (self.nodes, self.leaves))

    def _bytes_in_use(self) -> int:
        pools = self.nodes, self.leaves
        return sum((len(pool.rows) - int(pool.spare[0])) * _row_bytes(pool) for pool in pools)


_STORES: dict[bool, Store] = {}
_STORES_LOCK = threading.Lock()


def store_for(*, has_states: bool) -> Store:
    """The one store for that kind of cell. Trees from two stores could not be combined."""
    with _STORES_LOCK:
        if has_states not in _STORES:
            _STORES[has_states] = Store(LEAF_LEVEL if has_states else BIT_LEVEL)
        return _STORES[has_states]


def _memory_text() -> str:
    return os.environ.get("CONWAY_MEMORY", "").strip() or _DEFAULT_MEMORY


def _row_bytes(pool: Pool) -> int:
    return 4 * int(pool.rows.shape[1]) + _OVERHEAD


def _new_pool(width: int) -> Pool:
    nothing = np.zeros(0, np.int32)
    empty = Pool(
        np.zeros((1, width), np.int32), np.zeros((1, 2)), nothing, nothing, np.zeros(1, int)
    )
    return _rebuilt(empty, np.ones(1, np.bool_), _FIRST_ROWS)


def _in_use(pool: Pool) -> np.typing.NDArray[np.bool_]:
    used = np.ones(len(pool.rows), np.bool_)
    used[pool.free[: pool.spare[0]]] = False
    return used


def _rebuilt(pool: Pool, used: np.typing.NDArray[np.bool_], size: int) -> Pool:
    """A copy of the pool with `size` rows. Every square keeps its number."""
    rows, facts = np.zeros((size, pool.rows.shape[1]), np.int32), np.zeros((size, 2))
    rows[: len(used)], facts[: len(used)] = pool.rows, pool.facts
    used = np.concatenate([used, np.zeros(size - len(used), np.bool_)])
    return _reindexed(pool._replace(rows=rows, facts=facts), used)


def _reindexed(pool: Pool, used: np.typing.NDArray[np.bool_]) -> Pool:
    """The pool with only those rows in use. The old one stays whole, should a Ctrl-C come."""
    numbers = np.arange(len(used), dtype=np.int32)
    free = np.ascontiguousarray(numbers[~used][::-1])
    table = np.zeros(2 * len(used), np.int32)
    pool = pool._replace(table=table, free=free, spare=np.array([len(free)], np.int64))
    width = pool.rows.shape[1]
    for part in np.array_split(numbers[used][1:], len(used) // _FUEL + 1):
        algorithm.index(pool, part, 4 if width == algorithm.NODE_WIDTH else width)
    return pool
