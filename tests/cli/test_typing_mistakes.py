"""What students really type, and the advice that each mistake gets."""

from pathlib import Path

import pytest

import conway
from conway import ConwayError
from conway.matlab import VideoWriter, getframe


@pytest.mark.parametrize(
    ("command", "status", "advice"),
    [
        ("movie glider --title My first film -o f.png", 1, '"plain quotes"'),
        ("movie glider --title “My film” -o f.png", 1, '"plain quotes"'),
        ("movie glider -output f.png", 2, "--output with two hyphens"),
        ("movie glider -fps 12 -o f.png", 2, "--fps with two hyphens"),
        ("movie glider --board 50 50 -o f.png", 1, "--board 30x40"),
        ("film glider -o f.png", 1, "`conway movie` films it"),
        ("check life.py", 1, "conway.check(my_step)"),
    ],
)
def test_a_mistake_in_a_command(cli, command, status, advice):
    assert advice in cli(command, status=status).stderr


def test_a_named_object_with_a_title_is_no_loose_word(cli):
    Path("s.txt").write_text("boat --title Boat -n 1")
    assert "f.png" in cli("film s.txt --resolution 160x90 -o f.png").stdout


def test_a_value_may_look_like_a_mistyped_option(cli):
    assert "f.png" in cli("movie glider -n 1 --caption -fps -o f.png").stdout


@pytest.mark.parametrize(
    ("text", "command", "advice"),
    [
        ("010\n001\n11l\n", "info f.txt", "line 3, column 3: 'l' is not 0 or 1"),
        (";A;B;C\n1;0;1;0\n2;0;0;1\n", "info f.txt", "the numbers of the rows"),
        ("glider --seconds 2\n", "movie f.txt -o f.png", "`conway film`"),
        (" * \n  *\n***\n", "g f.txt f.dat", "the command c"),
    ],
)
def test_a_mistake_in_a_file(cli, text, command, advice):
    Path("f.txt").write_text(text)
    assert advice in cli(command, status=1).stderr


def test_getframe_without_its_brackets():
    with VideoWriter("f.mp4") as video, pytest.raises(ConwayError, match=r"write getframe\(\)"):
        video.writeVideo(getframe)


def test_a_line_with_no_pattern_after_a_title_card(cli):
    Path("f.txt").write_text("--title A\n--seconds 2\n")
    assert "line 2: this line needs a pattern" in cli("film f.txt -o f.png", status=2).stderr


def test_a_script_with_the_name_of_a_form_gets_no_such_note(cli):
    Path("glider.txt").write_text("glider --seconds 2\n")
    assert not cli("info glider").stderr


def test_a_board_whose_new_pattern_was_not_kept_gets_a_note(caplog):
    board = conway.Board.empty(9, 9)
    conway.Movie(board.place(conway.load("glider"), at=(3, 3)))
    assert not caplog.text
    conway.Movie(board)
    assert "keep the new board" in caplog.text


def test_a_built_in_name_says_that_a_file_is_called_so_too(cli):
    Path("fontanna.txt").write_text("1 1 1\n")
    result = cli("info fontanna")
    assert "period 14" in result.stdout
    assert "to use your own file, write fontanna.txt" in result.stderr


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("fontanna.txt.txt", "fontanna.txt"),
        ("Fontanna.TXT", "fontanna.txt"),
        ("a.rle.txt", "a.rle"),
    ],
)
def test_a_file_is_found_as_windows_shows_its_name(cli, file, typed):
    Path(file).write_text("1 1 1\n")
    assert "period 2" in cli(f"info {typed}").stdout


def test_a_saved_board_keeps_its_cells_in_place_on_a_board_of_its_size(cli):
    cli("convert glider f.txt --board 20")
    assert "at (3,3)" in cli("info f.txt --board 20").stdout
    assert "at (6,6)" in cli("info f.txt --board 30").stdout


def test_a_camera_cannot_travel_past_the_position_limit(cli):
    command = "movie glider --camera=-3,-6,9,16 --travel 1,1000000000000000000 -o f.mp4"
    assert "position limit" in cli(command, status=2).stderr
