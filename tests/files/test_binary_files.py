"""MATLAB's, numpy's and Excel's files, and images."""

import io
import shutil
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st
from oracle import cells_of, from_rle
from outside import STORED
from PIL import Image
from scipy.io import savemat

import conway
from conway import Board, Box, ConwayError

RLE = "bo$3bo$2o2bo!"
CELLS = from_rle(RLE[:-1])
ARRAY = np.array([[(row, col) in CELLS for col in range(5)] for row in range(3)])


def holds_the_sample(source, **options):
    board = conway.load(source, **options)
    return (cells_of(board), board.extent) == (CELLS, Box(0, 0, 3, 5))


def refusal(source, **options):
    with pytest.raises(ConwayError) as failure:
        conway.load(source, **options)
    return str(failure.value)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book")
    return "book"


@pytest.mark.parametrize("name", ["octave4.mat", "octave6.mat", "calc.xlsx"])
def test_the_only_board_in_a_file_needs_no_name(name):
    assert holds_the_sample(STORED / name)


@pytest.mark.parametrize("name", ["octave7.mat", "octave_text.mat"])
def test_variables_are_picked_by_name(name):
    file = STORED / name
    boards = ["full", "flags", "thin", "thin_flags", "bytes"]
    assert [name for name in boards if holds_the_sample(f"{file}#{name}", format="mat")] == boards
    assert f"the board: {', '.join(map(repr, boards))}; choose" in refusal(file)
    assert "'film' is a 3x5x2" in refusal(f"{file}#film")
    assert "column 2" in refusal(f"{file}#times")
    assert "no variable 'A'; it has 'full'" in refusal(f"{file}#A")


def test_a_name_means_nothing_in_a_file_of_one_pattern():
    assert "holds one pattern" in refusal(f"{STORED / 'plain.rle'}#A")


def test_version_7_3_is_refused_with_the_way_to_save_it_again():
    Path("new.mat").write_bytes(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    assert "save('new.mat', '-v7'" in refusal("new.mat")


@pytest.mark.parametrize("dtype", ["?", "u1", ">i4", "f8"])
def test_an_array_of_any_type_and_order(dtype):
    np.save("a.npy", np.asfortranarray(ARRAY.astype(dtype)))
    assert holds_the_sample("a.npy")


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


@pytest.mark.parametrize(
    ("values", "message"),
    [([[Trap()]], "array of object"), ([[[1]]], "3-D"), ([[0, np.nan]], "row 0, column 1: nan")],
)
def test_an_array_that_is_no_board(values, message):
    np.save("a.npy", values)
    assert message in refusal("a.npy")
    assert not Path("sprung").exists()


def test_sheets(caplog):
    marked = [["x" if alive else None for alive in row] for row in ARRAY]
    assert holds_the_sample(workbook(notes=[["See the next sheet"]], board=marked))
    assert "read the sheet 'board'" in caplog.text
    book = workbook(one=ARRAY.tolist(), two=[[1], [None], [1]])
    assert "'one', 'two'" in refusal(book)
    assert holds_the_sample(f"{book}#one")
    assert cells_of(conway.load(f"{book}#two")) == {(0, 0), (2, 0)}
    assert "line 2, column 3: '7'" in refusal(workbook(a=[[0, 1, 0], [1, 1, 7]]))
    assert "formula in B1" in refusal(workbook(a=[[0, "=1*1"], [1, 1]]))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("png", mode) for mode in ("1", "L", "P", "RGB", "RGBA")]
    + [("gif", "P"), ("bmp", "1"), ("tiff", "CMYK"), ("jpeg", "L"), ("ppm", "1"), ("webp", "RGB")],
)
def test_dark_is_alive(kind, mode):
    Image.fromarray(~ARRAY).convert(mode).save("picture", kind)
    assert holds_the_sample("picture")
    assert cells_of(conway.load("picture", invert=True)) == cells_of(Board(~ARRAY))


@pytest.mark.parametrize(
    ("dead", "alive", "dtype"),
    [
        (1, 0, "u1"),
        (60000, 300, "u2"),
        ((255, 255, 255), (255, 200, 0), "u1"),
        ((0, 0, 0, 0), (0, 0, 0, 255), "u1"),
        ((0, 0, 0, 0), (255, 255, 255, 255), "u1"),
    ],
)
def test_faint_deep_and_clear_pictures(dead, alive, dtype):
    Image.fromarray(np.array([dead, alive], dtype)[ARRAY.astype(int)]).save("picture.png")
    assert holds_the_sample("picture.png")


def test_a_board_scales_a_larger_picture_down(cli):
    Image.fromarray(~ARRAY.repeat(20, 0).repeat(20, 1)).save("large.png")
    result = cli("convert large.png - --to matrix --board 5")
    assert result.stdout.replace(",", "").split() == ["00000", "01000", "00010", "11001", "00000"]
    assert "3x5 cells" in result.stderr
    cli("convert large.png@1,2:rot90 turned.npy --board 6x5")
    assert (np.load("turned.npy")[1:, 2:] == np.rot90(ARRAY)).all()
    assert "--invert" in cli("info glider --invert", status=2).stderr


def test_other_libraries_read_what_we_save():
    for name in "a.mat", "a.npy", "a.png":
        conway.save(Board(ARRAY), name)
    with Image.open("a.png") as picture:
        dark = np.asarray(picture.convert("L")) == 0
    for cells in scipy.io.loadmat("a.mat")["board"], np.load("a.npy"), dark:
        assert np.array_equal(cells, ARRAY)


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="Octave is not installed")
def test_octave_loads_our_mat_file():
    conway.save(Board(ARRAY), "a.mat")
    command = ["octave-cli", "-q", "--eval", "load a.mat; disp(mat2str(double(board)))"]
    assert subprocess.check_output(command, text=True) == "[0 1 0 0 0;0 0 0 1 0;1 1 0 0 1]\n"


def huge_mat():
    scipy.io.savemat(
        "bomb", {"A": np.zeros((8200, 8200), bool)}, do_compression=True, appendmat=False
    )


def huge_npy():
    with Path("bomb").open("wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": (10**6, 10**6)}
        np.lib.format.write_array_header_1_0(file, header)


def huge_workbook():
    with zipfile.ZipFile("bomb", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2**26 + 1))


def far_cell():
    book = openpyxl.Workbook()
    book.active["XFD10000"] = 1
    book.save("bomb")


def huge_picture(side):
    stream = io.BytesIO()
    Image.new("1", (1, 1)).save(stream, "png")
    png = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    Path("bomb").write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize(
    "make",
    [
        huge_mat,
        huge_npy,
        huge_workbook,
        far_cell,
        lambda: huge_picture(9000),
        lambda: huge_picture(10**5),
    ],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(make):
    make()
    assert "size limit" in refusal("bomb")


@pytest.mark.parametrize(
    "name",
    ["octave4.mat", "octave6.mat", "octave_text.mat#thin", "calc.xlsx", "plain.npy", "plain.png"],
)
@given(changes=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), max_size=3))
def test_damage_gives_a_board_or_an_error(name, changes):
    file, mark, variable = name.partition("#")
    data = bytearray((STORED / file).read_bytes())
    for place, byte in changes:
        data[place % len(data)] = byte
    Path("damaged").write_bytes(data)
    try:
        outcome = conway.load("damaged" + mark + variable)
    except ConwayError as error:
        outcome = str(error)
    assert isinstance(outcome, Board) or outcome.startswith("damaged: ")


def test_a_kernel_is_not_taken_for_a_board_that_has_a_stray_value():
    board, kernel = np.eye(9), np.pad([[0]], 1, constant_values=1)
    savemat("counts.mat", {"A": board, "N": 2 * board, "t": np.arange(500)})
    assert conway.load("counts.mat").population == 9
    board[4, 5] = 2
    savemat("lab.mat", {"A": board, "K": kernel})
    with pytest.raises(conway.ConwayError, match=r"'A'.*row 5, column 6"):
        conway.load("lab.mat")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("diagonal matrix\n# rows: 2\n# columns: 3\n1\n1\n", [[1, 0, 0], [0, 1, 0]]),
        ("permutation matrix\n# size: 3\n# orient: c\n2\n3\n1\n", np.eye(3)[:, [1, 2, 0]].tolist()),
        (
            "matrix\n# rows: 1\n# columns: 2\n 1 0\n\n\n# name: f\n# type: function handle\n"
            "@<anonymous>\n@(k) A(k)\n# length: 1\n# name: A\n# type: matrix\n# rows: 1\n"
            "# columns: 2\n 0 1\n",
            [[1, 0]],
        ),
    ],
)
def test_what_octave_saves_of_a_workspace(text, cells):
    Path("a.mat").write_text(f"# Created by Octave\n# name: A\n# type: {text}")
    assert conway.load("a.mat").to_array().tolist() == cells
