"""`check`: trying a student's function or reading their run, and comparing it with the rule."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from conway._arguments import one_of
from conway._arrays import CellArray
from conway._check.board_files import on_one_board
from conway._check.causes import Cause, find_cause
from conway._check.forms import USUAL_FORMS, Form, forms_like
from conway._check.steps import Life, Runs, steps_of
from conway._check.verdict import Verdict
from conway._errors import ConwayError, OptionError, concerning, excerpt
from conway._public.board import unwrapped
from conway._rules.life_like import LifeLike
from conway._rules.parsing import LIFE, users_rule
from conway._source.recording import Recording, Steps, in_time_order
from conway._world.neighbours import as_cells
from conway._world.world import World

EDGES = ("dead", "wrap")

_DENSITIES = 0.35, 0.5, 0.7, 0.15, 0.9
"""From nearly empty to nearly full, so that every count of neighbours occurs."""
_SQUARES, _OBLONGS = [(12, 12)] * 20, [(9, 14), (14, 9)]
_STEPS = 3
_CELLS = 10_000
"""A step with loops in Python is slow, so large boards are tried only a few times."""
_GENERATOR_STEPS = 10_000
"""A generator may be endless, and its user must not wait for minutes to hear that."""
_OWN_OUTPUT = Cause(
    None,
    "Your step is right on whole numbers, but not on the array that it returns itself. If that "
    "holds booleans, a sum of them is wrong: in numpy, True + True is True. End your step with "
    ".astype(int).",
)


def check(
    step: Callable[[Any], Any] | Iterable[Any] | ArrayLike,
    *,
    rule: str = LIFE,
    edges: str = "dead",
    like: Any = None,
    time_axis: int | None = None,
) -> Verdict:
    """Say whether your own Life is right, and if not, where it goes wrong and why.

    Args:
        step: A function from a board to the next one, which is tried on random boards. Or a
            finished run, as a list, a generator or a 3-D array. Your arrays are never changed.
        rule: The rule that you mean to follow, such as `"B36/S23"` or `"23/3"`.
        edges: `"dead"` if all beyond the board is dead, or `"wrap"` if opposite sides are joined.
        like: One of your own boards. The function then gets boards of that size and that type,
            with that value for a live cell. By default, the usual kinds of board are tried.
        time_axis: For a 3-D array: 0 if time is its first axis, and -1 if it is the last.

    Example:
        print(conway.check(my_step))
    """
    if callable(step):
        forms = USUAL_FORMS if like is None else forms_like(like)
        return _check_function(step, forms, life_of(rule, edges))
    if like is not None:
        raise OptionError("like is for a function; a finished run shows its own boards")
    return check_run(step, life_of(rule, edges), time_axis)


def life_of(rule: str, edges: str) -> Life:
    return Life(_life_like(rule), one_of(edges, "edges", EDGES))


def _life_like(text: str) -> LifeLike:
    rule = users_rule(text) if isinstance(text, str) else None
    if not isinstance(rule, LifeLike):
        raise OptionError(
            f"check takes a rule that counts eight neighbours, such as B3/S23, not {excerpt(text)}"
        )
    return rule


class _Trial(NamedTuple):
    """What came of trying a step in one form."""

    verdict: Verdict | None = None
    error: Exception | None = None
    mistakes: float = math.inf
    """The share of cells that were wrong in the first step on each square board."""
    kills_all: bool = True


def _check_function(function: Callable[[Any], Any], forms: Sequence[Form], life: Life) -> Verdict:
    """The verdict for a form in which the step is right, or else for the one that suits it best."""
    trials = []
    for form in forms:
        if not form.is_endless or life.edges == "dead" or len(forms) == 1:
            trials.append(trial := _trial(function, form, life))
            if trial.verdict:
                return trial.verdict

    def doubt(trial: _Trial) -> tuple[bool, bool, float]:
        # In the wrong form, a step often kills every cell, or seems to follow some odd rule.
        has_cause = trial.verdict is not None and trial.verdict.cause not in (None, "rule")
        return (
            not (has_cause or trial.mistakes == 0),
            trial.kills_all,
            round(trial.mistakes, 1),
        )

    best = min(trials, key=doubt)
    if best.verdict is None:
        assert best.error is not None
        raise best.error
    return best.verdict


def _trial(function: Callable[[Any], Any], form: Form, life: Life) -> _Trial:
    life = life._replace(edges="dead") if form.is_endless else life
    mistakes, remark = math.inf, f"Your step was given {form}." * (form != USUAL_FORMS[0])
    own_size = form.shape and [form.shape] * min(len(_SQUARES), _CELLS // math.prod(form.shape) + 5)
    try:
        runs = _try_on(own_size or _SQUARES, function, form)
        mistakes = float(np.mean([run[1] != life.next(run[0]) for run in runs]))
        # Much lab code is for square boards only, and that must not hide its other mistakes.
        if not (own_size or life.first_wrong(runs)):
            remark += " Your step is right on square boards, so look at how it finds their size."
            runs += _try_on(_OBLONGS, function, form)
    except Exception as error:  # The step may be written for another form.
        if not mistakes:
            error.add_note(remark.strip())
        return _Trial(None, error, mistakes)
    wrong = life.first_wrong(runs)
    if wrong and not mistakes and wrong.generation > 1:
        again = _run_of(function, wrong.before, form, steps=1)
        if not life.first_wrong([again]):
            return _Trial(Verdict(wrong, life, _OWN_OUTPUT, ""), None, 0)
    tried = f"Your step was tried on {len(runs)} random boards, each as {form}. It follows"
    right = f"{tried} {life.rule}." if form.is_endless else f"{tried} {_described(life)}."
    kills_all = not any(run[1].any() for run in runs)
    return _Trial(_verdict(runs, life, right, remark.strip()), None, mistakes, kills_all)


def _try_on(
    shapes: Sequence[tuple[int, int]], function: Callable[[Any], Any], form: Form
) -> list[list[CellArray]]:
    """A short run from a random board of each shape. The boards are the same every time."""
    random, runs = np.random.default_rng(0), []
    for number, shape in enumerate(shapes):
        cells = (random.random(shape) < _DENSITIES[number % len(_DENSITIES)]).astype(np.uint8)
        # Within a margin that no cell can cross, dead edges are the same as the endless plane.
        runs.append(_run_of(function, np.pad(cells, (_STEPS + 1) * form.is_endless), form, _STEPS))
    if (
        all(np.array_equal(run[0], run[1]) for run in runs)
        and function(form.written(cells)) is None
    ):
        raise ConwayError(
            "your step returned None, and did not change its argument; does it end with `return`?"
        )
    return runs


def _run_of(
    function: Callable[[Any], Any], cells: CellArray, form: Form, steps: int
) -> list[CellArray]:
    """The boards that the function makes. It may return each one, or change its argument."""
    run, board, size = [cells], form.written(cells), "{} x {}".format(*cells.shape)
    for _ in range(steps):
        try:
            result = function(board)
        except Exception as error:
            error.add_note(
                f"conway.check called your step with a {size} board, as {form}. If your step needs "
                "another size or kind of board, give one of yours as like=."
            )
            raise
        board = board if result is None else result
        with concerning(f"what your step made of a {size} board"):
            run.append(form.read(board, cells.shape))
        # As in the student's own loop, the next step gets this result, in its own number type.
        if form.container is np.ndarray and not isinstance(board, np.ndarray):
            board = form.written(run[-1])
    return run


def check_run(boards: Any, life: Life, time_axis: int | None, usual: int | None = None) -> Verdict:
    """Check a finished run. With no `time_axis`, an array is read in an order that makes it right.

    If it is wrong in both orders, it is read in the `usual` one for its kind of file.
    """
    is_array = hasattr(boards, "__array__")
    if isinstance(boards, str | bytes) or (is_array and np.ndim(boards) == 2):
        raise OptionError(
            "check takes a function or a whole run, not one array or a name; to check a function, "
            "give its name without calling it, as in check(my_step)"
        )
    for axis in (usual or 0, -1 - (usual or 0)) if is_array and time_axis is None else ():
        with suppress(ConwayError):
            if not life.first_wrong([run := _read_run(in_time_order(boards, axis), life)]):
                return _verdict_on_run(run, life)
    axis_used = usual if time_axis is None else time_axis
    return _verdict_on_run(_read_run(in_time_order(boards, axis_used), life), life)


def _read_run(boards: Iterable[Any], life: Life) -> list[CellArray]:
    """The steps as cells. In a run of 0 and 255, or of -1 and 1, the higher value is alive."""
    steps = Steps(boards, unwrapped)
    if steps.length is None and steps.count_up_to(_GENERATOR_STEPS + 1) > _GENERATOR_STEPS:
        raise ConwayError(
            f"check reads at most {_GENERATOR_STEPS:,} steps of a generator; if it is endless, "
            "give itertools.islice(run, 200), and if it is not, give list(run)"
        )
    last = Recording(steps).reach(None)
    if not last:
        raise ConwayError("a run needs at least two generations, and this has 1")
    items = [steps[generation] for generation in range(last + 1)]
    worlds = [item for item in items if isinstance(item, World)]
    arrays = on_one_board(worlds)[0] if worlds else list(map(np.asarray, items))
    is_two_valued = any(all(np.isin(a, pair).all() for a in arrays) for pair in ((0, 255), (-1, 1)))
    run = []
    for generation, array in enumerate(arrays):
        with concerning(f"generation {generation}"):
            # The verdict outlives the caller's array.
            run.append(as_cells(array > 0 if is_two_valued else array).copy())
    if not any(cells.any() for cells in run) and not life.first_wrong([run]):
        raise ConwayError("the run has no live cell, so it proves nothing; try a random board")
    return run


def _verdict_on_run(run: list[CellArray], life: Life) -> Verdict:
    return _verdict([run], life, f"All {len(run):,} generations follow {_described(life)}.", "")


def _described(life: Life) -> str:
    return f"{life.rule} with {'dead edges' if life.edges == 'dead' else 'edges that wrap'}"


def _verdict(runs: Runs, life: Life, if_right: str, if_wrong: str) -> Verdict:
    if wrong := life.first_wrong(runs):
        return Verdict(wrong, life, find_cause(runs, life), if_wrong)
    return Verdict(next(steps_of(runs)), life, None, if_right)
