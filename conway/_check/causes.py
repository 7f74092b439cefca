"""The usual mistakes in a student's Life.

Each mistake is written out here as a step of its own. It is named as the cause only if it gives
every cell of every generation exactly as the student's program did.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from conway._arrays import CellArray
from conway._check.steps import Life, Runs, Step, steps_of
from conway._rules.life_like import LifeLike
from conway._rules.programs import nine_views
from conway._world.neighbours import count_neighbours

_PLACES = (
    "above left (i-1, j-1)",
    "above (i-1, j)",
    "above right (i-1, j+1)",
    "on the left (i, j-1)",
    "on the right (i, j+1)",
    "below left (i+1, j-1)",
    "below (i+1, j)",
    "below right (i+1, j+1)",
)


class Cause(NamedTuple):
    name: str | None
    explanation: str


def find_cause(runs: Runs, life: Life) -> Cause | None:
    """The usual mistake that explains all of the runs. If several do, it has no name."""
    found = [
        cause
        for mistake, cause in _mistakes()
        if all(np.array_equal(mistake(life, step), step.after) for step in steps_of(runs))
    ]
    # A step that counts the cell itself always follows some other rule too, so that is no rival.
    counts_itself = any(cause.name == "counts itself" for cause in found)
    others = _other_neighbours(runs, life), None if counts_itself else _other_rule(runs, life)
    found += filter(None, others)
    if len({cause.name for cause in found}) <= 1:
        return found[0] if found else None
    by_name = {cause.name: cause.explanation for cause in reversed(found)}
    return Cause(
        None,
        "More than one usual mistake would give exactly this run:\n"
        + "".join(f"- {name}: {words}\n" for name, words in reversed(by_name.items()))
        + "To tell them apart, check a run that begins with a random board.",
    )


def _mistakes() -> list[tuple[Callable[[Life, Step], CellArray], Cause]]:
    in_place = (
        "Your step changes the board in place, {}. So a cell counts neighbours that have already "
        "changed. Count in the old board, and write the new cells into a copy."
    )
    border = "Loop over all rows and columns, also the first and the last."
    return [
        (partial(_in_place, order="C"), Cause("in place", in_place.format("row by row"))),
        (partial(_in_place, order="F"), Cause("in place", in_place.format("column by column"))),
        (
            _counts_itself,
            Cause(
                "counts itself",
                "Each cell counts itself as a neighbour. Leave out the middle of the 3 x 3 square.",
            ),
        ),
        (
            partial(_with_edges, edges="wrap"),
            Cause(
                "edges",
                "Your edges wrap around, so a cell on one side sees the opposite side. "
                'If you want that, check with edges="wrap", or with --edges wrap.',
            ),
        ),
        (
            partial(_with_edges, edges="dead"),
            Cause(
                "edges",
                "Your edges do not wrap: everything beyond them counts as dead. "
                'If you want that, check with edges="dead", or with --edges dead.',
            ),
        ),
        (
            partial(_without_border, is_copied=True),
            Cause("edges", f"The border is never updated: its cells never change. {border}"),
        ),
        (
            partial(_without_border, is_copied=False),
            Cause("edges", f"The border is never updated: its cells are all 0. {border}"),
        ),
        (
            _negative_index,
            Cause(
                "edges",
                "Only the top and the left edges wrap around. In Python the index -1 is no error: "
                "it means the last row or column.",
            ),
        ),
        (
            _empty_slice,
            Cause(
                "edges",
                "Every cell in row 0 and in column 0 dies. In Python a slice such as A[-1:2] is "
                "empty. Begin it at max(i - 1, 0).",
            ),
        ),
    ]


def _in_place(life: Life, step: Step, order: Literal["C", "F"]) -> CellArray:
    """Each cell sees the new state of the neighbours that the loop has already visited.

    Those new states are taken from the student's result, so no loop over the cells is needed.
    If this gives that same result, then so does the loop, one cell after another.
    """
    rows, cols = step.before.shape
    visit = np.arange(rows * cols).reshape((rows, cols), order=order)
    old, new, when = (
        np.pad(each, 1, "wrap") if life.edges == "wrap" else np.pad(each, 1)
        for each in (step.before, step.after, visit)
    )
    counts = np.zeros_like(step.before)
    for down, across in set(product(range(3), repeat=2)) - {(1, 1)}:
        there = np.s_[down : down + rows, across : across + cols]
        counts += np.where(when[there] < visit, new[there], old[there])
    return life.outcome(step.before, counts)


def _counts_itself(life: Life, step: Step) -> CellArray:
    return life.outcome(step.before, life.counts(step.before) + step.before)


def _with_edges(life: Life, step: Step, edges: str) -> CellArray:
    return life._replace(edges=edges).next(step.before)


def _without_border(life: Life, step: Step, *, is_copied: bool) -> CellArray:
    after = step.before.copy() if is_copied else np.zeros_like(step.before)
    after[1:-1, 1:-1] = life.next(step.before)[1:-1, 1:-1]
    return after


def _negative_index(life: Life, step: Step) -> CellArray:
    wrapped = np.pad(step.before, (1, 0), "wrap")
    return life.outcome(step.before, count_neighbours(wrapped)[1:, 1:])


def _empty_slice(life: Life, step: Step) -> CellArray:
    after = life.next(step.before)
    after[0] = after[:, 0] = 0
    return after


def _other_neighbours(runs: Runs, life: Life) -> Cause | None:
    """Another set of the eight neighbours, in which some are missed or counted twice."""
    seen = np.zeros((512, 2), bool)  # By the nine cells before, as bits, and the state after.
    for step in steps_of(runs):
        nine = nine_views(np.pad(step.before, 1, "wrap" if life.edges == "wrap" else "constant"))
        seen[sum(view.astype(int) << place for place, view in enumerate(nine)), step.after] = True
    codes, after = seen.nonzero()
    cells = (codes[:, None] >> np.arange(9) & 1).astype(np.uint8)
    weights = np.array(list(product((1, 0, 2), repeat=8)))
    counts = np.delete(cells, 4, axis=1) @ weights.T
    fits = (life.outcome(cells[:, 4, None], counts) == after[:, None]).all(axis=0)
    fitting = weights[fits & (np.ptp(weights, axis=1) > 0)]  # With equal weights it is a rule.
    if not len(fitting):
        return None
    changes = (fitting != 1).sum(axis=1)
    simplest, parts = fitting[changes.argmin()], []
    for weight, words in (0, "misses the {}"), (2, "counts the {} twice"):
        if places := [place for place, own in zip(_PLACES, simplest, strict=True) if own == weight]:
            parts.append(words.format(f"neighbour{'s' * (len(places) > 1)} {', '.join(places)}"))
    doubt = " Other neighbours could explain this run too, and a random board would tell."
    return Cause(
        "neighbours",
        f"Your step {' and '.join(parts)}. Each of the eight must be counted once."
        + doubt * int((changes == changes.min()).sum() > 1),
    )


def _other_rule(runs: Runs, life: Life) -> Cause | None:
    """Another rule, if cells with the same state and count always have the same fate."""
    seen = np.zeros((2, 9, 2), bool)  # By the state before, the count, and the state after.
    for step in steps_of(runs):
        seen[step.before, life.counts(step.before), step.after] = True
    if seen.all(axis=2).any():
        return None
    # For a count that never occurs, the student has the benefit of the doubt.
    birth, survival = (
        [n for n in range(9) if seen[state, n, 1] or (n in meant and not seen[state, n, 0])]
        for state, meant in enumerate([life.rule.birth, life.rule.survival])
    )
    found = LifeLike.of(birth, survival)
    if all(np.array_equal(step.before, step.after) for step in steps_of(runs)):
        advice = "In fact no cell ever changes. Is the new board really kept?"
    else:
        advice = (
            f"Yours: {_in_words(found)}. It should be: {_in_words(life.rule)}. "
            "Look at the conditions that test the number of neighbours."
        )
    return Cause("rule", f"Your step follows the rule {found}, not {life.rule}. {advice}")


def _in_words(rule: LifeLike) -> str:
    born, survives = rule.in_english()
    return (
        f"a cell is {born if rule.birth else 'never born'}, "
        f"and {survives if rule.survival else 'never survives'}"
    )
