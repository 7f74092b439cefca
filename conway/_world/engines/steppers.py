"""Whether to step in numpy or in compiled code. The answer is the same; only the time differs."""

from collections.abc import Callable

import numpy as np

from conway._arrays import CellArray, Words
from conway._rules.rule import Rule
from conway._words import workspace

WordStepper = Callable[[Words, tuple[Words, Words], int, Words], None]
"""`Rule.step_words`, with its room supplied."""

_PATIENCE = 1.5
"""Seconds of stepping in numpy after which numba, at half a second to load, has paid its way."""


class _Ledger:
    """The time that numpy has been asked for so far, by estimate: so every run chooses alike."""

    seconds = 0.0


def charge(seconds: float) -> None:
    """Say that a job is coming which would take numpy about that long."""
    _Ledger.seconds += seconds


def is_compiling() -> bool:
    return _Ledger.seconds > _PATIENCE


def word_stepper(rule: Rule, length: int) -> WordStepper:
    """What steps up to that many words at a time under the rule."""
    if is_compiling():
        from conway._world.engines.compiled.states import registers_for, step_words

        circuit = rule.program
        registers = registers_for(circuit)
        return lambda words, beside, stride, out: step_words(
            words, *beside, stride, circuit, registers, out
        )
    room = workspace(length)
    return lambda words, beside, stride, out: rule.step_words(words, beside, stride, room, out)


def state_stepper(rule: Rule) -> Callable[[CellArray, int], CellArray]:
    """`Rule.step`, or its compiled like where a rule has nothing quicker than its program."""
    if not (is_compiling() and rule.states > 2 and not rule.decays):
        return rule.step
    from conway._world.engines.compiled.states import step_states

    def step(bordered: CellArray, _: int) -> CellArray:
        later = np.empty(np.subtract(bordered.shape, 2), np.uint8)
        step_states(bordered, rule.program, later)
        return later

    return step
