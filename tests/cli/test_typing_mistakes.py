"""What students really type, and the advice that each mistake gets."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("command", "status", "advice"),
    [
        ("movie glider --title My first film -o f.png", 1, '"plain quotes"'),
        ("movie glider --title “My film” -o f.png", 1, '"plain quotes"'),
    ],
)
def test_a_mistake_in_a_command(cli, command, status, advice):
    assert advice in cli(command, status=status).stderr


def test_a_named_object_with_a_title_is_no_loose_word(cli):
    Path("s.txt").write_text("boat --title Boat -n 1")
    assert "f.png" in cli("film s.txt --resolution 160x90 -o f.png").stdout
