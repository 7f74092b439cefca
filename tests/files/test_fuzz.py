"""Whatever the input, the outcome is a board or a ConwayError."""

import gzip
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from samples import DEFINITIONS, GLIDERS, TABLE, TREE

import conway
from conway._files import reading

FORMATS = [None] * 6 + list(reading.FORMATS)
SAMPLES = [
    *GLIDERS,
    "#CXRLE Pos=-1,2 Gen=5\nx = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!",
    "[M2]\n#R B3/S23\n#G 4\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n",
    "[M2]\n#R LifeHistory\n1 1 2 3 0\n2 0 0 0 1\n",
    "xq4_153z1y2w1",
    "x = 3, y = 2, rule = 23/3/99:K9*+1,8\n.2ApB$3rX!",
    "x = 1, y = 1, rule = Drift\nAB!\n" + TABLE,
    "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 7x5\n#WRAP 1\n#L .AaB$2C",
    "Title\n---\n3 3\n> - X -\n> - - X\n> X X X\nThe end",
    "3\n3\n #\n  #\n###",
    '{"a": [[0, 1, 0], [1, 1, 1]], "b": [".#", "##"]}',
    "# name: A\n# type: int8 matrix\n# ndims: 2\n 1 2\n 1\n 0\n",
]
JUNK = st.text(max_size=3) | st.sampled_from(
    [*'\n\r\t\0 ,;"[]$!#*.:-019boxA\u0663\u00b2', "9" * 12, "9" * 30, "9" * 5000, "e999", "#P "]
)


@st.composite
def damaged(draw, samples):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(JUNK) + text[start + draw(st.integers(0, 4)) :]
    return text


def check(make):
    try:
        outcome = make()
    except conway.ConwayError as error:
        outcome = error
    if isinstance(outcome, conway.Board):
        assert (outcome.population == 0) == (outcome.bounds is None)
    else:
        assert str(outcome)


@given(damaged(SAMPLES), st.sampled_from(FORMATS))
def test_damaged_text(text, format):
    check(lambda: conway.parse(text, format=format))


@given(st.sampled_from([b"", b"\xff\xfe", b"\0\1", gzip.compress(b"3o!")[:-9]]), st.binary())
def test_any_bytes(start, rest):
    Path("file").write_bytes(start + rest)
    check(lambda: conway.load("file"))


@given(damaged(["B3/S23", "23/3:T5+1,5", "Day & Night", "B2-a/S12:K4*+1,4", *DEFINITIONS]))
def test_damaged_rules(rule):
    check(lambda: conway.Board([[1]], rule=rule).step())


@given(damaged([TABLE, TABLE.replace("none", "permute"), TREE + "5 6 7\n"]))
def test_damaged_rule_files(text):
    Path("file.rule").write_text(text, errors="replace")
    check(lambda: conway.Board([[1]], rule="file.rule").step(2))
