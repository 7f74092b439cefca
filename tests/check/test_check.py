"""`conway.check` and `conway check`, on steps written as students write them."""

import io
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import oracle
import pytest
from PIL import Image
from scipy.io import savemat
from scipy.sparse import csr_array

import conway
from conway import ConwayError, check


def student(old, *mistakes, birth=(3,), survival=(2, 3)):
    """Life in plain loops, with the mistakes that are named."""
    rows, cols = old.shape
    is_in_place = {"by rows", "by columns"} & {*mistakes}
    new = old if is_in_place else old * ("zero border" not in mistakes)
    margin = int(bool({"kept border", "zero border"} & {*mistakes}))
    places = list(product(range(margin, rows - margin), range(margin, cols - margin)))
    lowest = -1 if "negative index" in mistakes else 0
    for row, col in sorted(places, key=lambda p: p[::-1] if "by columns" in mistakes else p):
        count = 0 if "itself" in mistakes else -int(old[row, col])
        for r, c in product(range(row - 1, row + 2), range(col - 1, col + 2)):
            if "wrap" in mistakes or (lowest <= r < rows and lowest <= c < cols):
                count += int(old[r % rows, c % cols])
        new[row, col] = count in (survival if old[row, col] else birth)
    return new


def right(cells):
    counts = sum(
        np.roll(np.pad(cells, 1), shift, (0, 1)) for shift in product([-1, 0, 1], repeat=2)
    )[1:-1, 1:-1]
    return (counts == 3) | ((counts == 4) & (cells == 1))


def run_of(*mistakes, shape=(9, 13), **rule):
    run = [np.random.default_rng(5).integers(0, 2, shape)]
    for _ in range(4):
        run.append(student(run[-1].copy(), *mistakes, **rule))
    return run


@pytest.mark.parametrize(
    ("mistakes", "edges", "cause", "words"),
    [
        (["by rows"], "dead", "in place", "row by row"),
        (["by columns"], "dead", "in place", "column by column"),
        (["by rows", "wrap"], "wrap", "in place", "row by row"),
        (["itself"], "dead", "counts itself", "counts itself"),
        (["wrap"], "dead", "edges", "edges wrap"),
        ([], "wrap", "edges", "do not wrap"),
        (["kept border"], "dead", "edges", "never updated"),
        (["zero border"], "dead", "edges", "never updated"),
        (["negative index"], "dead", "edges", "index -1"),
        (["by rows", "wrap"], "dead", None, "No single"),
        (["by rows", "kept border"], "dead", None, "No single"),
        (["itself", "wrap"], "dead", None, "No single"),
    ],
)
def test_the_usual_mistakes_are_named_and_mixtures_are_not(mistakes, edges, cause, words):
    for subject in run_of(*mistakes), lambda cells: student(cells, *mistakes):
        verdict = check(subject, edges=edges)
        assert (bool(verdict), verdict.generation, verdict.cause) == (False, 1, cause)
        assert words in str(verdict)


def test_a_function_is_tried_with_every_count_of_neighbours():
    for state, count in product(range(2), range(9)):

        def step(cells, state=state, count=count):
            return right(cells) ^ ((cells == state) & (conway.count_neighbours(cells) == count))

        parts = [{3}, {2, 3}]
        parts[state] ^= {count}
        rule = "B{}/S{}".format(*("".join(map(str, sorted(part))) for part in parts))
        verdict = check(step)
        assert verdict.cause == "rule"
        assert f"the rule {rule}," in str(verdict)
        assert check(step, rule=rule)


def test_a_cause_must_explain_the_last_generation_too():
    run = run_of("wrap")
    run[-1][4, 4] ^= 1
    assert (check(run).generation, check(run).cause) == (1, None)


def test_the_wrong_cells_are_those_that_differ_from_the_oracle():
    run = run_of()
    run[3:] = [student(run[2], "wrap")]
    cells = oracle.step(oracle.from_array(run[2]), size=(9, 13)) ^ oracle.from_array(run[3])
    verdict = check(np.array(run))
    assert (verdict.generation, verdict.cells) == (3, tuple(sorted(cells)))


def test_the_text_names_a_cell_its_count_and_its_fate():
    blinker = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    text = str(check([blinker, [[0, 0, 0], [0, 1, 0], [0, 1, 0]]]))
    assert "(0,1) was dead and had 3 live neighbours. It should have been born" in text


def test_a_right_step_may_give_its_answer_in_any_form():
    def overwrites(cells):
        cells[:] = right(cells)

    forms = [np.asarray, csr_array, conway.Board, np.ndarray.tolist, partial(np.array, dtype=float)]
    for step in [overwrites, *(lambda cells, form=form: form(right(cells)) for form in forms)]:
        verdict = check(step)
        assert (bool(verdict), verdict.generation, verdict.cells) == (True, None, ())
        assert verdict.cause is None
    assert check(run_of("wrap", birth=(3, 6)), rule="HighLife", edges="wrap")


def test_a_step_for_square_boards_only_is_told_so():
    def step(cells):
        new, n = np.zeros_like(cells), len(cells)
        new[:n, :n] = right(cells[:n, :n])
        return new

    assert "right on square boards" in str(check(step))


def test_the_students_exception_is_theirs():
    for error in IndexError("mine"), ConwayError("mine"):

        def step(_, error=error):
            raise error

        with pytest.raises(type(error)) as raised:
            check(step)
        assert (raised.value, str(error)) == (error, "mine")


def test_the_callers_arrays_are_neither_changed_nor_kept():
    run = np.array(run_of("by rows"), np.uint8)
    verdict = check(run)
    assert np.array_equal(run, run_of("by rows"))
    text, run[:] = str(verdict), 0
    assert str(verdict) == text


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (lambda cells: None, "returned None"),
        (lambda cells: np.pad(cells, 1), "12 x 12 board, but it returned a 14 x 14"),
        (lambda cells: cells * 255, "0 or 1, but .* is 255"),
        (np.eye(4), "not one array"),
        ([np.eye(4)], "at least two"),
        ([np.eye(4), np.eye(5)], "generation 1: it is 5x5"),
        ([np.eye(4), np.eye(4) * np.nan], r"generation 1: .*\(0,0\) is nan"),
        (conway.load("glider").run(), "at most 10,000 steps of a generator"),
    ],
)
def test_what_cannot_be_checked(subject, words):
    with pytest.raises(ConwayError, match=words):
        check(subject)


def test_a_right_run_with_time_last_needs_no_help():
    assert str(check(np.dstack(run_of()))).startswith("Right. All 5 generations")


@pytest.mark.parametrize(
    ("collect", "message"),
    [
        (lambda block: [block] * 50, "A.copy()"),
        (lambda block: [block[:] for _ in range(50)], "A.copy()"),
        (lambda block: [block.tolist()] * 50, "A.copy()"),
        (lambda block: [0 * block for _ in range(50)], "no live cell"),
    ],
)
def test_a_run_that_proves_nothing_is_refused(collect, message):
    with pytest.raises(ConwayError, match=message):
        check(collect(np.pad(np.ones((2, 2), int), 2)))


def test_a_step_is_given_its_own_output():
    def step(a):
        p, (rows, cols) = np.pad(a, 1), a.shape
        first, *others = (
            p[r : r + rows, c : c + cols] for r in range(3) for c in range(3) if (r, c) != (1, 1)
        )
        n = sum(others, first)
        return (n == 3) | ((n == 2) & (a == 1))

    verdict = check(step)
    assert verdict.generation == 2
    assert "True + True" in str(verdict)
    assert check(lambda a: step(a).astype(int))


@pytest.mark.parametrize("suffix", ["rle", "mc", "lif", "cells", "csv"])
def test_our_own_files_of_a_glider_are_right(cli, suffix):
    for k in range(6):
        conway.save(conway.load("glider").step(k), f"g{k}.{suffix}")
    assert "All 6 generations" in cli(f"check g*.{suffix}").stdout
    conway.save(conway.load("glider").step(6), f"g5.{suffix}")
    cli(f"check g*.{suffix}", status=3)


def test_files_give_their_own_rule_and_edges(cli):
    board = conway.Board.random(9, 9, seed=1, rule="HighLife", edges="wrap")
    for k in range(4):
        conway.save(board.step(k), f"g{k}.rle")
    assert "B36/S23 with edges that wrap" in cli("check g*.rle").stdout
    cli("check g*.rle --edges dead", status=3)


def test_the_picture_marks_the_wrong_cell_on_both_results():
    run = run_of(shape=(80, 200))[:2]
    run[1][70, 150] ^= 1
    verdict = check(run)
    verdict.save("wrong.png")
    assert Path("wrong.png").read_bytes() == verdict._repr_png_()
    pixels = np.asarray(Image.open(io.BytesIO(verdict._repr_png_())).convert("RGB")).astype(int)
    orange = pixels[..., 0] - pixels[..., 2] > 150
    before, yours, correct = (third.sum() for third in np.array_split(orange, 3, axis=1))
    assert 0 < before < min(yours, correct)
    assert check(run_of())._repr_png_() is None
    with pytest.raises(ConwayError, match="unknown suffix"):
        verdict.save("wrong.mp4")


def test_the_command(cli):
    run = run_of("by columns")
    savemat("life.mat", {"A": run[-1], "H": np.dstack(run)})
    assert "column by column" in cli("check life.mat -o wrong.svg", status=3).stdout
    assert Path("wrong.svg").stat().st_size
    for number, cells in enumerate(run_of("wrap")[:3]):
        np.savetxt(f"{number}.csv", cells, "%d", ",")
    assert "All 3 generations" in cli("check 0.csv 1.csv 2.csv --edges wrap").stdout
    assert "one board" in cli("check 0.csv", status=1).stderr


def test_numbered_files_are_checked_in_the_order_of_their_numbers(cli):
    cells = np.random.default_rng(5).integers(0, 2, (20, 20))
    for number in range(1, 13):
        np.savetxt(f"step{number}.csv", cells, "%d", ",")
        cells = right(cells).astype(int)
    as_a_shell_sorts = sorted(path.name for path in Path().iterdir())
    for words in as_a_shell_sorts, ["step*.csv"]:
        result = cli(["check", *words])
        assert "All 12 generations" in result.stdout
        assert ("step1.csv to step12.csv" in result.stderr) == (words is as_a_shell_sorts)
    np.savetxt("step11.csv", np.ones_like(cells), "%d", ",")
    answer = cli("check step*.csv", status=3).stdout
    assert "Generation 10 is wrong" in answer
    assert "from the file step10.csv to the file step11.csv" in answer


def test_a_slice_that_begins_at_minus_one_is_named():
    def step(cells):
        new = np.zeros_like(cells)
        for i, j in np.ndindex(cells.shape):
            count = cells[i - 1 : i + 2, j - 1 : j + 2].sum() - cells[i, j]
            new[i, j] = count == 3 or (count == 2 and cells[i, j] == 1)
        return new

    verdict = check(step)
    assert verdict.cause == "edges"
    assert "max(i - 1, 0)" in str(verdict)
