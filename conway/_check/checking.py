"""`check`: trying a student's function or reading their run, and comparing it with the rule."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway._arguments import one_of
from conway._arrays import CellArray
from conway._check.causes import Cause, find_cause
from conway._check.steps import Life, Runs, steps_of
from conway._check.verdict import Verdict
from conway._errors import ConwayError, OptionError, concerning, excerpt
from conway._rules.life_like import LifeLike
from conway._rules.parsing import LIFE, users_rule
from conway._source.recording import in_time_order
from conway._world.neighbours import as_cells

EDGES = ("dead", "wrap")

_DENSITIES = 0.35, 0.5, 0.7, 0.15, 0.9
"""From nearly empty to nearly full, so that every count of neighbours occurs."""
_SQUARES, _OBLONGS = [(12, 12)] * 20, [(9, 14), (14, 9)]
_STEPS = 3
_OWN_OUTPUT = Cause(
    None,
    "Your step is right on whole numbers, but not on the array that it returns itself. If that "
    "holds booleans, a sum of them is wrong: in numpy, True + True is True. End your step with "
    ".astype(int).",
)


def check(
    step: Callable[[Any], Any] | Sequence[Any] | NDArray[Any],
    *,
    rule: str = LIFE,
    edges: str = "dead",
) -> Verdict:
    """Say whether your own Life is right, and if not, where it goes wrong and why.

    Args:
        step: A function from an array of 0 and 1 to the next array, which is tried on random
            boards of several sizes. Or a finished run: a list of arrays, or a 3-D array with the
            generations first. Your arrays are never changed.
        rule: The rule that you mean to follow, such as `"B36/S23"` or `"23/3"`.
        edges: `"dead"` if all beyond the board is dead, or `"wrap"` if opposite sides are joined.

    Example:
        print(conway.check(my_step))
    """
    life = Life(_life_like(rule), one_of(edges, "edges", EDGES))
    return _check_function(step, life) if callable(step) else _check_run(step, life)


def _life_like(text: str) -> LifeLike:
    rule = users_rule(text) if isinstance(text, str) else None
    if not isinstance(rule, LifeLike):
        raise OptionError(
            f"check takes a rule that counts eight neighbours, such as B3/S23, not {excerpt(text)}"
        )
    return rule


def _check_function(function: Callable[[Any], Any], life: Life) -> Verdict:
    runs, remark = _try_on(_SQUARES, function), ""
    wrong = life.first_wrong(runs)
    if wrong and not life.first_wrong([run[:2] for run in runs]):
        again = _call(function, wrong.before.astype(int))
        if np.array_equal(again, life.next(wrong.before)):
            return Verdict(wrong, life, _OWN_OUTPUT, "")
    # Much lab code is for square boards only, and that must not hide its other mistakes.
    if not wrong:
        remark = "Your step is right on square boards, so look at how it finds the board's size."
        try:
            runs += _try_on(_OBLONGS, function)
        except Exception as error:
            error.add_note(remark)
            raise
    tried = f"Your step was tried on {len(runs)} random boards, and it follows"
    return _verdict(runs, life, if_right=tried, if_wrong=remark)


def _try_on(shapes: list[tuple[int, int]], function: Callable[[Any], Any]) -> list[list[CellArray]]:
    """A short run from a random board of each shape. The boards are the same every time."""
    random = np.random.default_rng(0)
    runs: list[list[CellArray]] = []
    for number, shape in enumerate(shapes):
        cells = (random.random(shape) < _DENSITIES[number % len(_DENSITIES)]).astype(int)
        run = [as_cells(cells)]
        for _ in range(_STEPS):  # As in the student's own loop, each step gets the last result.
            cells = _call(function, cells, must_act=not runs and len(run) == 1)
            run.append(as_cells(cells))
        runs.append(run)
    return runs


def _call(
    function: Callable[[Any], Any], before: NDArray[Any], *, must_act: bool = False
) -> NDArray[Any]:
    """The board that the function makes, in its own type. It may also change its argument.

    `must_act` is for the first random board, where doing neither means a forgotten `return`.
    """
    argument, size = before.copy(), "{} x {}".format(*before.shape)
    try:
        result = function(argument)
    except Exception as error:
        error.add_note(
            f"conway.check called your step with a {size} numpy array of {before.dtype}."
        )
        raise
    if must_act and result is None and np.array_equal(argument, before):
        raise ConwayError(
            "your step returned None, and did not change its argument; does it end with `return`?"
        )
    with concerning(f"what your step made of a {size} board"):
        made = argument if result is None else result
        after = as_cells(made).astype(getattr(made, "dtype", int))  # It may reuse its array.
    if after.shape != before.shape:
        raise ConwayError(
            "your step was given a {} board, but it returned a {} x {} one; ".format(
                size, *after.shape
            )
            + "take the size from the array, as in rows, cols = A.shape"
        )
    return after


def _check_run(boards: Any, life: Life) -> Verdict:
    run = _read_run(boards)
    remark = ""
    in_time_order(list(boards))
    if not any(cells.any() for cells in run) and not life.first_wrong([run]):
        raise ConwayError("the run has no live cell, so it proves nothing; try a random board")
    if isinstance(boards, np.ndarray) and boards.ndim == 3 and _has_time_last(boards, life):
        remark = (
            f"The array of shape {boards.shape} was read as {len(boards)} generations. "
            "If time comes last, as in MATLAB's H(:,:,k), give numpy.moveaxis(H, 2, 0)."
        )
    return _verdict([run], life, if_right=f"All {len(run):,} generations follow", if_wrong=remark)


def _read_run(boards: Any) -> list[CellArray]:
    if isinstance(boards, str | bytes) or not isinstance(boards, Sequence | np.ndarray):
        raise OptionError(
            "check takes a function, a list of arrays or a 3-D array, "
            f"not a {type(boards).__name__}"
        )
    if isinstance(boards, np.ndarray) and boards.ndim < 3 and boards.dtype != object:
        raise OptionError(
            "check takes a whole run, not one array; to check a function, give its name "
            "without calling it, as in check(my_step)"
        )
    if len(boards) < 2:
        raise ConwayError(f"a run needs at least two generations, and this has {len(boards)}")
    run: list[CellArray] = []
    for generation, board in enumerate(boards):
        with concerning(f"generation {generation}"):
            run.append(cells := as_cells(board).copy())  # The verdict outlives the caller's array.
            if not cells.size:
                raise ConwayError("it has no cells")
            if cells.shape != run[0].shape:
                raise ConwayError(
                    "it is {} x {}, but generation 0 is {} x {}".format(*cells.shape, *run[0].shape)
                )
    return run


def _has_time_last(boards: NDArray[Any], life: Life) -> bool:
    """Whether the array looks like MATLAB's rows x columns x time."""
    first, middle, last = boards.shape
    start = [as_cells(boards[:, :, time]) for time in range(min(last, 2))]
    is_right_so = len(start) == 2 and start[0].any() and not life.first_wrong([start])
    return first == middle != last or bool(is_right_so)


def _verdict(runs: Runs, life: Life, *, if_right: str, if_wrong: str) -> Verdict:
    if wrong := life.first_wrong(runs):
        return Verdict(wrong, life, find_cause(runs, life), if_wrong)
    edges = "dead edges" if life.edges == "dead" else "edges that wrap"
    return Verdict(next(steps_of(runs)), life, None, f"{if_right} {life.rule} with {edges}.")
