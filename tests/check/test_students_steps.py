"""Steps as students really write them, and the runs of a whole class."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

import conway
from conway import check

AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def on_rows(grid, dead=0, alive=1, around=AROUND, size=None):
    rows, cols = size or (len(grid), len(grid[0]))
    new = [[dead] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            inside = [(r + i, c + j) for i, j in around if 0 <= r + i < rows and 0 <= c + j < cols]
            n = sum(grid[i][j] == alive for i, j in inside)
            new[r][c] = alive if n == 3 or (n == 2 and grid[r][c] == alive) else dead
    return new


def on_a_set(cells, births=(3,)):
    counts = Counter((r + i, c + j) for r, c in cells for i, j in AROUND)
    return {at for at, n in counts.items() if n in ((2, 3) if at in cells else births)}


@pytest.mark.parametrize(
    ("step", "form"),
    [
        (lambda grid: on_rows(grid + []), "a list of rows"),  # noqa: RUF005 - no array can do it
        (on_a_set, "a set of (row, col) pairs"),
        (lambda a: np.array(on_rows(a, 0, 255)), "255 for alive"),
        (lambda a: np.array(on_rows(a, 1, 0)), "0 for alive"),
    ],
)
def test_a_step_is_right_if_it_is_right_for_a_usual_form(step, form):
    verdict = check(step)
    assert verdict
    assert form in str(verdict)


def test_a_wrong_step_is_explained_in_its_own_form():
    assert "B36/S23" in str(check(lambda cells: on_a_set(cells, (3, 6))))
    assert check(lambda a: np.array(on_rows(a, 0, 255, AROUND[1:]))).cause == "neighbours"


@pytest.mark.parametrize(("dead", "alive"), [(0, 1), (".", "#"), (-1, 1), (False, True), (2, 1)])
def test_like_gives_the_size_the_type_and_the_values(dead, alive):
    def step(grid):
        assert type(grid[0][0]) is type(alive)
        return on_rows(grid, dead, alive, size=(30, 20))

    assert check(step, like=[[dead, alive] * 10] * 30)


def test_a_step_for_one_size_is_told_about_like():
    with pytest.raises(IndexError) as error:
        check(lambda grid: on_rows(grid, size=(30, 20)))
    assert "like=" in error.value.__notes__[0]


def test_neighbours_that_are_missed_or_counted_twice_are_named():
    verdict = check(lambda a: on_rows(a, around=[*AROUND[:-1], (1, -1)]))
    assert verdict.cause == "neighbours"
    assert "misses the neighbour below right" in str(verdict)
    assert "counts the neighbour below left (i+1, j-1) twice" in str(verdict)


def test_no_cause_is_named_if_another_explains_the_run_as_well():
    block = np.pad(np.ones((2, 2), int), 2)
    verdict = check([block, 0 * block])
    assert (bool(verdict), verdict.cause) == (False, None)
    assert all(
        words in str(verdict) for words in ("- counts itself", "- neighbours", "random board")
    )


def test_a_generator_of_boards_on_the_plane():
    assert check(conway.load("glider").step(k) for k in range(9))


def test_a_class_gets_a_line_for_each_file(cli):
    start = conway.Board.random(12, 12, seed=1)
    for name, edges in ("ann", "dead"), ("bob", "wrap"):
        savemat(
            f"{name}.mat", {"H": np.dstack([start.replace(edges=edges).step(k) for k in range(5)])}
        )
    Path("al.mat").write_bytes(Path("ann.mat").read_bytes()[:200])
    first, *others = cli("check al.mat ann.mat bob.mat", status=3).stdout.splitlines()
    assert first.startswith("al.mat: not checked: ")
    assert others == ["ann.mat: right", "bob.mat: wrong from generation 1, cause: edges"]
    assert cli("check a*.mat bob.mat --edges wrap", status=3).stdout.endswith("bob.mat: right\n")
