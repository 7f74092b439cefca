import subprocess
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from outside import program

from conway._files.converters import CONVERTERS

SQUARES = st.builds(
    lambda side, density, seed: np.random.default_rng(seed).random((side, side)) < density,
    st.integers(0, 9) | st.sampled_from([125, 126, 127, 128, 129]),
    st.sampled_from([0, 0.02, 0.3]),
    st.integers(0, 2**32),
)


def convert(letters, data):
    for letter in letters:
        data = b"".join(CONVERTERS[letter](data))
    return data


def square(data):
    side = round(len(data) ** 0.5)
    return np.frombuffer(data, np.uint8).reshape(side, side)


@given(SQUARES)
def test_p_after_c_is_the_identity(array):
    text = "".join("".join("*" if cell else " " for cell in row) + "\n" for row in array).encode()
    assert convert("c", text) == array.tobytes()
    assert convert("cp", text) == text


@given(SQUARES)
def test_g_and_z_make_one_step_on_the_plane(array):
    expected = oracle.step(oracle.from_array(array))
    grown = square(convert("g", array.tobytes()))
    assert len(grown) == len(array) + 2
    assert oracle.from_array(grown, -1, -1) == expected
    small = square(convert("gz", array.tobytes()))
    assert oracle.from_array(small) == oracle.at_origin(expected)
    assert len(small) == max(map(max, oracle.at_origin(expected)), default=-1) + 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (b"\xef\xbb\xbf *\r\n*", b" *\n* \n"),
        (b"***\n", b"***\n   \n   \n"),
        (b"*\n\n*\n\n\n\n", b"*  \n   \n*  \n"),
        (b"*\n \n", b"* \n  \n"),
        (b"\n\n", b""),
        (b"", b""),
    ],
)
def test_c_takes_text_as_editors_leave_it(text, expected):
    assert convert("cp", text) == expected


def test_a_chain_in_one_file(cli):
    Path("b").write_bytes(b"   \n***\n   \n")
    for letter in "cgzp":
        cli([letter, "b", "b"])
    assert Path("b").read_bytes() == b"*  \n*  \n*  \n"


@pytest.mark.parametrize(
    ("letter", "data", "message"),
    [
        ("c", b"**\n*o\n", "line 2, column 2"),
        ("c", b"\t*\n", "line 1, column 1"),
        ("p", b"\0\1\0", "not a square"),
        ("g", b"\0\1\2\0", "offset 2 is 2"),
        ("z", b"*", "not 0 or 1"),
    ],
)
def test_bad_input_leaves_the_output_whole(cli, letter, data, message):
    Path("in").write_bytes(data)
    Path("out").write_text("old")
    assert message in cli([letter, "in", "out"], status=1).stderr
    assert Path("out").read_text() == "old"


def test_zad6_needs_no_picture_libraries(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    Path("in").write_text("*")
    command = [program("zad6"), "c", "in", "out"]
    imports = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert Path("out").read_bytes() == b"\1"
    assert "numpy" in imports
    assert "matplotlib" not in imports
    assert "imageio" not in imports
