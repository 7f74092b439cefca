"""How a line of a script is split into words, and how its paths are found."""

import os
import shlex
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from samples import TABLE

from conway._script.reading import _words, read_script


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    "path",
    [
        r"wzory\nowy.rle@3,3",
        r"C:\Windows\Fonts\arial.ttf",
        r"..\..\żółw\2024\_a.rle",
        r"\\server\share\wzory\nowy.rle",
        r"\\pc-1.school\c$\nowy.rle",
    ],
)
def test_a_windows_path_stays_whole(path, quote):
    written = f"{quote}{path}{quote}"
    assert _words(f"{written} --font={written} # a comment") == [path, f"--font={path}"]


@pytest.mark.parametrize(
    "line",
    [
        r"--title \"a\"\ b\'s\ \#\ c\\d",
        r"--title \# --caption \\n",
        r"""--title "a \"b\" \\ # \n it's" --caption '\\ # \'""",
        r"bo\$2bo\$3o\! a\ \(1\).rle \{0\}",
        r'wzory\\nowy.rle "C:\\Fonts\\a.ttf" \\\\server\\share\\a.rle "\\\\server\\share\\a.rle"',
    ],
)
def test_escapes_mean_what_they_do_in_a_shell(line):
    assert _words(line) == shlex.split(line)


@given(st.lists(st.lists(st.sampled_from([*"\\\"' #=.aż$\t", r"\\a\b\c"])).map("".join)))
def test_quoted_text_comes_back_exactly(words):
    assert _words(shlex.join(words) + "  # It's a comment.") == words


def test_a_script_from_windows_finds_its_files_on_every_system():
    Path("talk/wzory").mkdir(parents=True)
    Path("talk/wzory/nowy.rle").write_text("3o!")
    shutil.copy(font_manager.findfont("DejaVu Serif"), "talk/wzory/a.ttf")
    Path("talk/wzory/Drift.rule").write_text(TABLE)
    line = r"wzory\nowy.rle@2,2 --font .\wzory\a.ttf --rule wzory\Drift.rule --title wzory\nowy"
    Path("talk/s.txt").write_text(line)
    (part,), (scene,) = read_script("talk/s.txt")
    assert scene.world.bounds == (2, 2, 1, 3)
    assert scene.world.rule.name == "Drift"
    assert part.given["font"].samefile("talk/wzory/a.ttf")
    assert part.given["title"] == r"wzory\nowy"


@pytest.mark.skipif(os.name != "posix", reason="a name on Windows cannot hold a backslash")
def test_a_file_with_a_backslash_in_its_name_comes_first():
    Path("a").mkdir()
    Path("a/b.rle").write_text("3o!")
    Path(r"a\b.rle").write_text("2o!")
    Path("s.txt").write_text(r"'a\b.rle'")
    assert read_script("s.txt")[1][0].world.bounds == (0, 0, 1, 2)
