"""Patterns and rule tables read alike, in whichever encoding they were saved."""

from pathlib import Path

import pytest
from oracle import GLIDER, cells_of
from samples import TABLE

import conway

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_rule_table(encoding):
    table = TABLE + "# Zażółć\n"
    Path("Drift.rule").write_text(table, encoding=encoding, newline="\r\n")
    conway.save(conway.Board([[1, 0, 2]], rule="Drift.rule"), "sent.rle")
    assert Path("sent.rle").read_text("utf-8").rstrip().endswith(table.rstrip())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_large_file_whose_first_accented_letter_comes_last(encoding):
    rows = "0;1;0\n0;0;1\n1;1;1\n" + ("0;0;" + " " * 1000 + "0\n") * 400 + "FAŁSZ;0;0\n"
    Path("late.csv").write_text(rows, encoding=encoding)
    assert cells_of(conway.load("late.csv")) == GLIDER


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_one_cell_in_utf_16_is_too_little_to_know_without_a_byte_order_mark(encoding):
    Path("tiny").write_text("*\n", encoding=encoding)
    with pytest.raises(conway.ConwayError, match="binary data"):
        conway.load("tiny")


@pytest.mark.parametrize("encoding", [each for each in ENCODINGS if "16-" not in each])
@pytest.mark.parametrize("text", ["1", "*\n", "o!", "1\n"])
def test_a_tiny_file(text, encoding):
    Path("tiny").write_text(text, encoding=encoding)
    assert cells_of(conway.load("tiny")) == {(0, 0)}
