"""Every example in the manual and in `--help` runs as shown."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from outside import COLLECTION, ROOT, needs_collection, program
from pictures import box_of, cue_rows, decode, is_dark
from scipy.io import savemat

from conway import Box, load
from conway._cli.main import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def save_a_students_run():
    blinker = np.pad([[1, 1, 1]], ((2, 2), (1, 1)))
    savemat("life.mat", {"H": np.dstack([blinker, blinker.T, blinker])})


def run(line):
    # We are already inside the environment that scripts/run makes.
    words = shlex.split(re.sub("^(python3? )?scripts/run ", "", line))
    words = [str(ROOT / word) if word.startswith("scripts/") else word for word in words]
    words[0] = program(words[0])
    result = subprocess.run(words, capture_output=True, text=True)
    assert result.returncode == 0, (line, result.stderr)
    outputs = [words[index + 1] for index, word in enumerate(words) if word == "-o"]
    assert all(Path(output).stat().st_size for output in outputs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page):
    shutil.copy(ROOT / "docs" / "gallery" / "clocks.rle", ".")
    save_a_students_run()
    for line in "".join(blocks(page, "sh")).splitlines():
        if not re.search("pytest|benchmark", line):
            run(line)
    for code in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", code], check=True)
    text = page.read_text(encoding="utf-8")
    assert text.startswith("# ")
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_examples_in_help(cli):
    Path("board.txt").write_text("***")
    Path("talk.txt").write_text("glider --seconds 1")
    save_a_students_run()
    for name in COMMANDS.commands:
        examples = cli([name, "--help"]).stdout.partition("\nExample:\n")[2].splitlines()
        assert examples
        for line in examples if name != "show" else []:
            run(line)


def test_the_gallery_is_small():
    assert 0 < sum(file.stat().st_size for file in (ROOT / "docs/gallery").iterdir()) < 3_000_000


def test_list_shows_every_form(cli):
    names = {line.split()[0] for line in cli("list").stdout.splitlines()}
    assert names == {path.stem for path in (ROOT / "formy_zycia").iterdir()}


def test_help_shows_the_labs_options_first(cli):
    first_group = cli("movie --help").stdout.split("\n\n")[3]
    flags = re.findall(r"(?m)^  (?:-\w, )?(--\w+)", first_group)
    assert flags == ["--output", "--board", "--at", "--random", "--iterations", "--fps", "--theme"]


def large_film(page, name):
    """The frames and the cues of one of the manual's large films, at a small size."""
    (line,) = (block for block in blocks(ROOT / page, "text") if name in block)
    run(line.replace("1080p", "480x270").replace("--fps 30", "--fps 2") + " -o cues.csv")
    return decode(line.split()[-1])[0], cue_rows("cues.csv")


def test_the_lecture_shows_the_cells_that_its_cue_sheet_names():
    frames, cues = large_film("README.md", "lecture")
    assert 55 * 2 < len(frames) == len(cues) < 65 * 2
    assert cues[0].generation is cues[-1].generation is None
    for card in frames[0], frames[-1]:  # Light words on a dark ground.
        assert 0.01 < (~is_dark(card)).mean() < 0.1
    # The last shot of cells is the R-pentomino's debris, which is blue. The words are white.
    last = [cue for cue in cues if cue.generation][-1]
    assert last.generation > 1103
    box = Box(*map(round, (last.top, last.left, last.rows, last.cols)))
    rows, cols = load("rPentomino").step(last.generation).to_array(box).nonzero()
    ys = (rows + box.top + 0.5 - last.top) * 270 / last.rows
    xs = (cols + box.left + 0.5 - last.left) * 480 / last.cols
    red, _, blue = frames[last.frame].astype(int).transpose(2, 0, 1)
    is_blue = blue - red > 40
    is_clear = ys < 180  # The words are in the lowest third, and they dim the cells behind them.
    assert is_clear.sum() > 50
    assert is_blue[ys.astype(int), xs.astype(int)][is_clear].all()
    assert is_blue.sum() < 1.5 * len(rows) * (270 / last.rows) ** 2


@needs_collection
def test_life_in_life_zooms_from_single_cells_out_to_the_galaxy():
    shutil.copy(COLLECTION / "golly" / "metapixel-galaxy.mc.gz", ".")
    frames, cues = large_film("docs/directing.md", "galaxy")
    board, first = load("metapixel-galaxy.mc.gz"), cues[0]
    rows = np.floor(first.top + (np.arange(270) + 0.5) * first.rows / 270).astype(int)
    cols = np.floor(first.left + (np.arange(480) + 0.5) * first.cols / 480).astype(int)
    cells = board.to_array(Box(rows[0], cols[0], 61, 108))[rows - rows[0]][:, cols - cols[0]]
    assert (cells == ~is_dark(frames[0])).mean() > 0.98 > (cells == 0).mean()
    top, left, bottom, right = box_of(frames[-1].max(axis=2) > 60)
    assert bottom - top == pytest.approx(right - left, abs=3)
    assert bottom - top > 240
