"""Larger than Life: birth and survival by the number of live cells within some range."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arrays import CellArray
from conway._errors import ConwayError
from conway._rules.generations import decayed
from conway._rules.rule import Rule

Spans = tuple[tuple[int, int], ...]
"""Counts, as the first and the last of each run of them."""

_MOST_RANGE = 500
_SHAPES: dict[str, Callable[[Any, Any, int], Any]] = {
    "m": lambda down, across, r: np.maximum(abs(down), abs(across)) <= r,
    "n": lambda down, across, r: abs(down) + abs(across) <= r,
    "c": lambda down, across, r: down**2 + across**2 <= r**2 + r,
    "b": lambda down, across, r: (down + across) % 2 == 1,
    "+": lambda down, across, r: down * across == 0,
    "h": lambda down, across, r: abs(down - across) <= r,
    "l": lambda down, across, r: (abs(down) <= r) & (abs(across) + abs(down) <= 2 * r + (down < 0)),
}
"""Whether a cell that far from the middle is a neighbour, at range `r`."""
_OTHER_SHAPES = {
    "x": "saltire",
    "*": "star",
    "2": "Euclidean",
    "#": "hash",
    "d": "aligned checkerboard",
    "3": "tripod",
    "a": "asterisk",
    "g": "Gaussian",
    "w": "weighted",
    "@": "custom",
}
_TRIANGULAR = "l"

_N = r"(\d{1,7})"
_LIST = r"((?:\d{1,7}+(?:(?:-|\.\.)\d{1,7}+)?,?)*)"
_WOJTOWICZ = re.compile(rf"r{_N},c{_N},m([01]),s{_N}\.\.{_N},b{_N}\.\.{_N}(?:,n(.+))?")
_EVANS = re.compile(",".join([_N] * 5))
_LISTED = re.compile(rf"r{_N},c{_N},s{_LIST}(?:(?<=,)|,)b{_LIST}(?:(?:(?<=,)|,)n(.+))?")


@dataclass(frozen=True)
class LargerThanLife(Rule):
    """Counts leave the middle cell out. With more than two states, cells die as in Generations."""

    name: str = field(compare=False)
    range: int
    count: int
    shape: str
    survival: Spans
    birth: Spans
    inverts: tuple[bool, bool] = False, False
    """Whether dead and alive are swapped before a step, and after it."""

    def __str__(self) -> str:
        return self.name

    @property
    def states(self) -> int:
        return self.count

    @property
    def reach(self) -> int:
        """At least 2, so that no engine takes it for a rule on nine cells."""
        return 2 * self.range if self.shape == _TRIANGULAR else max(self.range, 2)

    @property
    def cost(self) -> int:
        """Only the square neighbourhood is counted without a Fourier transform."""
        return 1 if self.shape == "m" else 4

    @cached_property
    def wakes_empty_space(self) -> bool:
        return not any(self.inverts) and any(first == 0 for first, _ in self.birth)

    def step(self, bordered: CellArray, parity: int) -> CellArray:
        alive, reach = (bordered == 1) ^ self.inverts[0], self.reach
        cells, was_alive = (each[reach:-reach, reach:-reach] for each in (bordered, alive))
        counts = self._counts(alive, parity) - was_alive
        born, survives = _within(counts, self.birth), _within(counts, self.survival)
        lives = (was_alive & survives) | (~was_alive & born)
        if self.count == 2:
            return np.asarray(lives ^ self.inverts[1]).view(np.uint8)
        return decayed(cells, lives, self.count)

    def without_a_background(self) -> tuple[Rule, ...]:
        if self.count > 2:
            return super().without_a_background()
        neighbours = np.array(_mask(self.shape, self.range, self.reach).sum() - 1)
        if _within(neighbours, self.survival):
            return (replace(self, inverts=(True, True)),)
        return replace(self, inverts=(False, True)), replace(self, inverts=(True, False))

    def allows_shift(self, down: int, across: int) -> bool:
        return self.shape != _TRIANGULAR or (down + across) % 2 == 0

    def neighbour_counts(self, bordered: CellArray) -> CellArray:
        raise ConwayError("--counts has room for one digit, so not for a Larger than Life rule")

    @property
    def decays(self) -> bool:
        return True

    def _counts(self, alive: NDArray[np.bool_], parity: int) -> NDArray[Any]:
        """The live cells in each neighbourhood, its middle included."""
        if self.shape == "m":
            spare, side = self.reach - self.range, 2 * self.range + 1
            inner = alive[spare : alive.shape[0] - spare, spare : alive.shape[1] - spare]
            wide_enough = inner.astype(np.min_scalar_type(side * side))
            return _running_sums(_running_sums(wide_enough, side).T, side).T
        counts = _convolved(alive, self.shape, self.range, self.reach)
        if self.shape == _TRIANGULAR:  # Every other triangle stands on its head.
            turned = _convolved(alive[::-1], self.shape, self.range, self.reach)[::-1]
            counts = np.where((np.indices(counts.shape).sum(axis=0) + parity) % 2, turned, counts)
        return counts


def larger_rule(text: str) -> Rule | None:
    """The rule that lower-case text spells in any of Golly's notations, if it does."""
    if match := _EVANS.fullmatch(text):
        text = "r{0},c0,m1,s{3}..{4},b{1}..{2}".format(*match.groups())
    if match := _WOJTOWICZ.fullmatch(text):
        size, count, middle, *limits = map(int, match.groups()[:-1])
        shape = match[8] or "m"
        survival = _merged([(limits[0] - middle, limits[1] - middle)])
        birth = _merged([(limits[2], limits[3])])
        ending = "M{},S{}..{},B{}..{},N{}".format(middle, *limits, shape.upper())
    elif match := _LISTED.fullmatch(text):
        size, count, shape = int(match[1]), int(match[2]), match[5] or "m"
        survival, birth = _spans(match[3]), _spans(match[4])
        ending = f"S{_listed(survival)},B{_listed(birth)}" + f",N{shape.upper()}" * (shape != "m")
    else:
        return None
    if shape not in _SHAPES:
        name = _OTHER_SHAPES.get(shape[0], repr(shape))
        raise ConwayError(f"has the {name} neighbourhood, which is not supported")
    if not 1 <= size <= (_MOST_RANGE // 2 if shape == _TRIANGULAR else _MOST_RANGE):
        raise ConwayError(f"has a range of {size}; it may be from 1 to 500, or 250 for triangles")
    if count > 256:
        raise ConwayError(f"has {count} states, and the most is 256")
    name = f"R{size},C{count if count > 2 else 0},{ending}"
    return LargerThanLife(name, size, max(count, 2), shape, survival, birth)


def _spans(text: str) -> Spans:
    pairs = re.findall(r"(\d+)(?:[-.]+(\d+))?", text)
    return _merged([(int(first), int(last or first)) for first, last in pairs])


def _merged(spans: list[tuple[int, int]]) -> Spans:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if first > last:
            raise ConwayError("has a range of counts that ends before it begins")
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        elif last >= 0:
            merged.append((max(first, 0), last))
    return tuple(merged)


def _listed(spans: Spans) -> str:
    return ",".join(f"{first}-{last}" if first < last else str(first) for first, last in spans)


def _within(counts: NDArray[Any], spans: Spans) -> NDArray[np.bool_]:
    found = np.zeros(counts.shape, np.bool_)
    for first, last in spans:
        found |= (counts >= first) & (counts <= last)
    return found


def _running_sums(values: NDArray[Any], length: int) -> NDArray[Any]:
    """The sum of every `length` rows, from sums of 1, 2, 4 and so on."""
    rows, start, total = len(values) - length + 1, 0, None
    for power in range(length.bit_length()):
        if length >> power & 1:
            part = values[start : start + rows]
            total, start = part if total is None else total + part, start + 2**power
        if length >> (power + 1):
            values = values[: -(2**power)] + values[2**power :]
    assert total is not None
    return total


def _mask(shape: str, size: int, reach: int) -> NDArray[np.bool_]:
    """The neighbourhood with its middle, in a square of that reach."""
    down, across = np.indices((2 * reach + 1,) * 2) - reach
    is_near = shape == _TRIANGULAR or _SHAPES["m"](down, across, size)
    return np.asarray(
        (_SHAPES[shape](down, across, size) & is_near) | ((down == 0) & (across == 0))
    )


@lru_cache(maxsize=2)
def _spectrum(shape: str, size: int, reach: int, sides: tuple[int, int]) -> NDArray[Any]:
    return np.fft.rfft2(_mask(shape, size, reach), sides).conj()


def _convolved(alive: NDArray[np.bool_], shape: str, size: int, reach: int) -> NDArray[Any]:
    """Sums over any neighbourhood, by Fourier transform: the cost does not depend on its size."""
    rows, cols = alive.shape
    sides = _smooth(rows), _smooth(cols)
    sums = np.fft.irfft2(np.fft.rfft2(alive, sides) * _spectrum(shape, size, reach, sides), sides)
    return np.asarray(np.rint(sums[: rows - 2 * reach, : cols - 2 * reach]), np.int32)


def _smooth(length: int) -> int:
    """The next length that has only small factors, which a transform is quick for."""
    unit = 1 << max(length.bit_length() - 3, 0)
    return -(-length // unit) * unit
