"""A student's run gives the same film, however it was kept."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import oracle
import pytest
from pictures import decode
from scipy.io import savemat

import conway

SOUP = conway.Board.random(7, 9, seed=3)
SETS = oracle.run(oracle.cells_of(SOUP), 12, size=(7, 9))
RUN = np.array([[[(r, c) in cells for c in range(9)] for r in range(7)] for cells in SETS], int)
LOOK = "--theme paper --cell 2 -q -o f.apng"


def rows(board, dead="0", alive="1", between=" "):
    return "".join(between.join([dead, alive][cell] for cell in row) + "\n" for row in board)


TEXTS = {
    "blank lines": lambda k, board: rows(board) + "\n",
    "headings": lambda k, board: f"Step {k}\n" + rows(board, between=","),
    "comments": lambda k, board: f"# t = {k}\n" + rows(board, "0.0e+00", "1.0e+00"),
    "digits": lambda k, board: rows(board, between="") + "-----\n",
    "Polish Excel": lambda k, board: rows(board, "0,0", "1,0", ";") + ";" * 8 + "\n",
    "numpy": lambda k, board: f"{board * 1.0}\n",
    "booleans": lambda k, board: f"{board > 0}\n\n",
    "lists": lambda k, board: f"{board.tolist()}\n",
    "a list to a line": lambda k, board: "".join(f"{row}\n" for row in board.tolist()) + "\n",
    "MATLAB": lambda k, board: f"H(:,:,{k + 1}) =\n\n   " + rows(board, between="   ") + "\n",
    "drawn": lambda k, board: rows(board, ".", "#", "") + "\n",
    "drawn apart": lambda k, board: f"Generation {k}:\n" + rows(board, "-", "O") + "\n",
    "stars": lambda k, board: f"Generation {k}\n" + rows(board, " ", "*", ""),
}


def frames_of(run, **options):
    return list(conway.Movie(run, theme="paper", cell=2, **options))


@pytest.mark.parametrize("kind", TEXTS)
def test_boards_that_were_printed_into_one_file(cli, kind):
    Path("run.txt").write_text("".join(map(TEXTS[kind], range(12), RUN)), newline="\r\n")
    cli(f"movie run.txt {LOOK}")
    assert np.array_equal(decode("f.apng")[0], frames_of(RUN))
    with pytest.raises(conway.ConwayError, match="a run of 12 boards"):
        conway.load("run.txt")


def test_a_printed_run_may_hold_any_numbers(cli):
    Path("spins.txt").write_text("\n".join(rows(board, "-1", " 1") for board in RUN))
    cli(f"movie spins.txt {LOOK}")
    assert np.array_equal(decode("f.apng")[0], frames_of(2 * RUN - 1))
    assert "All 12 generations" in cli("check spins.txt").stdout
    for minus_one in "\N{MINUS SIGN}1", "(1)":
        boards = [rows(board, minus_one, "1", ",") for board in RUN]
        Path("sheet.csv").write_text(",,\n".join(["My spins,,\n", *boards]), "utf-8")
        assert "All 12 generations" in cli("check sheet.csv").stdout
    for number, board in enumerate(RUN):
        Path(f"spins{number}.csv").write_text(rows(board, "-1", "1", ","))
    assert "All 12 generations" in cli("check spins*.csv").stdout


def test_a_stray_blank_line_does_not_make_a_run_one_tall_board(cli):
    Path("run.txt").write_text("\n".join(map(rows, RUN)).replace("\n", "\n\n", 1))
    assert "line 3: step 1 has 6 x 9" in cli(f"movie run.txt {LOOK}", status=1).stderr


def test_a_board_that_is_cut_short_is_named(cli):
    Path("run.txt").write_text("\n".join(map(rows, RUN))[:-18])
    assert "line 89: step 11 has 6 x 9" in cli(f"movie run.txt {LOOK}", status=1).stderr


@pytest.mark.parametrize(
    "text", ["OO\nOO\n\nOO\nOO\n", "0 1\n\n1 1\n\n1 0\n", "***\n* *\n***\n\n" * 2]
)
def test_a_blank_line_within_a_pattern_makes_no_run(text):
    assert conway.parse(text).population == sum(map(text.count, "O1*"))


def cell_array(items):
    cells = np.empty((1, len(items)), object)
    cells[0, :] = items
    return cells


def in_a_folder(suffix, save):
    Path("steps").mkdir()
    Path("steps/notes.txt").write_text("My run.")
    for k, board in enumerate(RUN):
        save(f"steps/step{k}.{suffix}", board)


@pytest.mark.parametrize(
    ("save", "words"),
    [
        (lambda: savemat("a.mat", {"A": RUN[-1], "H": np.dstack(RUN), "k": 12}), "a.mat"),
        (lambda: savemat("a.mat", {"C": cell_array([*RUN, np.empty(0)])}), "a.mat"),
        (lambda: savemat("a.mat", {"H": RUN}), "a.mat --time-axis 0"),
        (lambda: np.save("a.npy", np.dstack(RUN)), "a.npy --time-axis -1"),
        (lambda: np.savez_compressed("a.npz", last=RUN[-1], run=RUN), "a.npz"),
        (lambda: np.savez("a.npz", *RUN), "a.npz"),
        (lambda: in_a_folder("csv", lambda name, a: np.savetxt(name, a, delimiter=",")), "steps"),
        (lambda: in_a_folder("npy", np.save), "steps/step*.npy"),
        (lambda: in_a_folder("rle", lambda name, a: conway.save(conway.Board(a), name)), "steps"),
        (
            lambda: in_a_folder("txt", np.savetxt),
            " ".join(sorted(f"steps/step{k}.txt" for k in range(12))),
        ),
    ],
)
def test_a_run_in_a_workspace_or_in_numbered_files(cli, save, words):
    save()
    cli(f"movie {words} {LOOK}")
    assert np.array_equal(decode("f.apng")[0], frames_of(RUN))
    assert "All 12 generations" in cli(f"check {words}").stdout


@pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")
@pytest.mark.parametrize("version", ["-text", "-v7"])
def test_a_cell_array_that_octave_saved(cli, version):
    savemat("in.mat", {"H": np.dstack(RUN)})
    code = "load in.mat; C = cell(1, 20); for k = 1:12, C{k} = H(:,:,k) > 0; end;"
    code += f"save {version} a.mat C k"
    subprocess.run(["octave", "--no-gui", "-q", "--eval", code], check=True, capture_output=True)
    cli(f"movie a.mat {LOOK}")
    assert np.array_equal(decode("f.apng")[0], frames_of(RUN))


def test_a_matrix_of_space_by_time(cli):
    np.savetxt("wave.csv", 3.5 * RUN[0], delimiter=",")
    cli(f"movie wave.csv --time-axis -1 {LOOK}")
    assert np.array_equal(decode("f.apng")[0], frames_of(list(3.5 * RUN[0].T)))


def test_a_shape_that_may_have_time_last_is_refused_with_both_spellings(cli):
    np.save(
        "a.npy", np.dstack(run := [conway.Board.random(8, 8, seed=1).step(k) for k in range(5)])
    )
    message = cli(f"movie a.npy {LOOK}", status=2).stderr
    assert all(words in message for words in ("a.npy", "--time-axis -1", "--time-axis 0"))
    assert "All 5 generations" in cli("check a.npy").stdout
    assert conway.check(np.dstack(run))
