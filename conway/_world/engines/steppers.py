"""Whether to step in numpy or in compiled code. The answer is the same; only the time differs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from conway._arrays import CellArray, Words
from conway._packed_bits import BAND, workspace
from conway._rules.life_like import LifeLike
from conway._rules.rule import Rule
from conway._world.engines import compilers

WordStepper = Callable[[Words, Words, Words, Words], None]
"""As `Rule.step_words`. It takes the words, those west and east of them, and where to write."""

_PATIENCE = 1.5
"""Seconds of stepping from which numba is worth the half second that it takes to load."""
_CIRCUIT_PATIENCE = 0.15
"""The same for one rule's circuit, which is compiled without numba."""


@dataclass
class _Ledger:
    """The seconds of stepping so far. They are estimated, so that every run chooses alike."""

    seconds: float = 0


_ALL_RULES = _Ledger()


@lru_cache(maxsize=16)
def _ledger_of(rule: str) -> _Ledger:
    return _Ledger()


def charge(seconds: float) -> None:
    """Say that a job is coming which would take about that long without numba."""
    _ALL_RULES.seconds += seconds


def is_compiling() -> bool:
    """Whether enough stepping has been asked for to load numba, and it does load."""
    return _ALL_RULES.seconds > _PATIENCE and compilers.is_available("numba")


def word_stepper(rule: Rule, length: int, stride: int, times: int) -> WordStepper:
    """What steps up to `length` words, in rows `stride` apart. It is for use that many times."""
    ledger = _ledger_of(str(rule))
    work = 1 if isinstance(rule, LifeLike) else len(rule.program) / 7
    ledger.seconds += times * work * (3e-5 + 1e-8 * length)
    if ledger.seconds <= _CIRCUIT_PATIENCE or not compilers.is_available("llvmlite"):
        return _in_numpy(rule, length, stride)
    from conway._world.engines.compiled.circuits import LANES, machine_code

    if length - 2 * stride < LANES:
        return _in_numpy(rule, length, stride)
    return partial(machine_code(rule.program).step, stride)


def _in_numpy(rule: Rule, length: int, stride: int) -> WordStepper:
    band = max(BAND, 4 * stride)
    room = workspace(min(length, band + 2 * stride))

    def step(words: Words, west: Words, east: Words, out: Words) -> None:
        for start in range(0, len(out), band):
            part = slice(start, start + band + 2 * stride)
            beside = west[part], east[part]
            rule.step_words(words[part], beside, stride, room, out[start : start + band])

    return step


def state_stepper(rule: Rule) -> Callable[[CellArray, int], CellArray]:
    """The function that steps an array of states: compiled for a table, and else `Rule.step`."""
    if not (rule.states > 2 and not rule.decays and is_compiling()):
        return rule.step
    from conway._world.engines.compiled.states import step_states

    def step(bordered: CellArray, _: int) -> CellArray:
        later = np.empty(np.subtract(bordered.shape, 2), np.uint8)
        step_states(bordered, rule.program, later)
        return later

    return step
