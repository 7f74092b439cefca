"""The script of an automatic film makes that same film again."""

from pathlib import Path

import numpy as np
import pytest
from pictures import decode
from watching import watched

import conway

SMALL = "--fps 2 --resolution 320x180"


def same_frames(first, second):
    return np.array_equal(decode(first)[0], decode(second)[0])


@pytest.mark.parametrize(
    ("scene", "typed"),
    [("wzory/ship.rle:rot90 --start 3", None), ("-", "bo$2bo$3o!"), ("--random --board 12", None)],
)
def test_conway_film_makes_the_same_frames(cli, scene, typed):
    for folder in "wzory", "scripts":
        Path(folder).mkdir()
    conway.save(conway.load("lwss"), "wzory/ship.rle")
    cli(f"auto {scene} {SMALL} -o auto.apng -o scripts/s.txt", input=typed)
    heading = Path("scripts/s.txt").read_text("utf-8").splitlines()[0]
    assert heading == f"# To film this script: conway film s.txt {SMALL} -o s.mp4"
    cli(f"film scripts/s.txt {SMALL} -o again.apng")
    assert same_frames("auto.apng", "again.apng")


def test_a_files_text_stays_text(cli):
    name = 'it\'s "{population}" --end 5 # $HOME \\n'
    board = conway.parse(f"#N {name}\n#O {{gen}} \x1b[2J--rule Seeds\n3o!")
    conway.auto(board, fps=2, resolution="320x180").save("auto.apng", "s.txt")
    cli(f"film s.txt {SMALL} -o again.apng")
    assert same_frames("auto.apng", "again.apng")
    title = watched(board).shots[0].title
    assert title == f"{name}, by {{gen}} [2J--rule Seeds"


def test_a_turned_pattern_is_turned_in_the_script_too(cli):
    Path("column.rle").write_text("3o4$" * 11 + "2o$2o!")
    for scene in "column.rle", "column.rle:fliplr", "column.rle@5,7":
        cli(f"auto {scene} {SMALL} -o auto.apng -o s.txt")
        cli(f"film s.txt {SMALL} -o again.apng")
        assert same_frames("auto.apng", "again.apng")


def test_a_title_with_a_line_break_adds_no_line_to_the_script(cli):
    conway.auto(conway.load("blinker"), title="one\nglider --seconds 50").save("s.txt", "auto.csv")
    cli("film s.txt --fps 30 -o again.csv")
    assert Path("again.csv").read_text() == Path("auto.csv").read_text()


def test_the_script_depends_neither_on_the_process_nor_on_the_name(cli):
    conway.save(conway.load("dieHard"), "other.rle")
    cli("auto other.rle --title T -o other.txt")
    conway.load("acorn").step(3000)  # What this process has computed before must not matter.
    conway.auto(conway.load("dieHard"), title="T").save("ours.txt")
    theirs, ours = (Path(f).read_text("utf-8").splitlines()[2:] for f in ("other.txt", "ours.txt"))
    assert [theirs[0].replace("other.rle", "-"), *theirs[1:]] == ours[: len(theirs)]


def test_the_pattern_is_not_overwritten_by_its_script(cli):
    Path("board.txt").write_text("***")
    cli("auto board.txt -o board.txt", status=1)
    assert Path("board.txt").read_text() == "***"


def test_a_scene_is_named_after_all_its_patterns(cli):
    cli("auto block@0,0 block@0,9 -o s.txt")
    assert "--title 'block + block' " in Path("s.txt").read_text("utf-8")


def test_an_edited_script_is_kept_when_the_command_is_repeated(cli):
    cli("auto block -o s.txt")
    fresh = Path("s.txt").read_text(encoding="utf-8")
    Path("s.txt").write_text(fresh + "--seconds 1\n", encoding="utf-8")
    assert "s.txt.bak" in cli("auto block -o s.txt").stderr
    assert not cli("auto block -o s.txt").stderr
    assert Path("s.txt").read_text(encoding="utf-8") == fresh
    assert Path("s.txt.bak").read_text(encoding="utf-8") == fresh + "--seconds 1\n"
