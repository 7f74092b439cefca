"""Every example in the manual and in `--help` runs as shown."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from outside import COLLECTION, ROOT

from conway._cli.main import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def run(line):
    # We are already inside the environment that scripts/run makes.
    words = shlex.split(line.removeprefix("scripts/run "))
    words = [str(ROOT / word) if word.startswith("scripts/") else word for word in words]
    words[0] = os.fspath(Path(sys.executable).with_name(words[0]))
    result = subprocess.run(words, capture_output=True, text=True)
    assert result.returncode == 0, (line, result.stderr)
    outputs = [words[index + 1] for index, word in enumerate(words) if word == "-o"]
    assert all(Path(output).stat().st_size for output in outputs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page):
    shutil.copy(ROOT / "docs" / "gallery" / "clocks.rle", ".")
    for line in "".join(blocks(page, "sh")).splitlines():
        if not re.search("pytest|benchmark", line):
            run(line)
    for program in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", program], check=True)
    text = page.read_text(encoding="utf-8")
    assert text.startswith("# ")
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_examples_in_help(cli):
    Path("board.txt").write_text("***")
    Path("talk.txt").write_text("glider --seconds 1")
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


@pytest.mark.parametrize("line", blocks(ROOT / "README.md", "text"), ids=["lecture", "galaxy"])
def test_the_readmes_large_films_at_a_small_size(line):
    if "galaxy" in line:
        if not COLLECTION.is_dir():
            pytest.skip("no collection of real files")
        shutil.copy(COLLECTION / "golly" / "metapixel-galaxy.mc.gz", ".")
    run(line.replace("1080p", "480x270").replace("--fps 30", "--fps 2"))
