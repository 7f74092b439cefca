"""Excel's workbooks, which openpyxl reads. A sheet is then read as its CSV would be."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from conway import _limits
from conway._errors import ConwayError
from conway._files.formats.arrays import parsing

if TYPE_CHECKING:
    from zipfile import ZipFile

_WHAT = "an Excel workbook"
_SHEET_ROWS = 2**20
_BYTES_PER_CELL = 8
"""What an empty cell counts for. A tiny file can put a value a billion cells away."""
# A program that writes a formula may leave it to Excel to work out the value.
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*+><f[^>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets(data: bytes) -> dict[str, Callable[[], str]]:
    """By name, a way to get each sheet that has values as CSV."""
    from zipfile import ZipFile

    with parsing(_WHAT):
        _check_archive(ZipFile(io.BytesIO(data)))
        from openpyxl import load_workbook

        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        filled = [sheet for sheet in book.worksheets if any(_rows(sheet))]
    if not filled:
        raise ConwayError("no sheet has any value, and a cell's colour is not read")
    return {sheet.title: partial(_as_csv, sheet) for sheet in filled}


def _check_archive(archive: "ZipFile") -> None:
    # `zipfile` unpacks no more of a member than the size that it declares.
    _limits.check_file_size(sum(member.file_size for member in archive.infolist()))
    names = archive.namelist()
    if "[Content_Types].xml" not in names:
        raise ConwayError(
            "this is a zip archive, but no .xlsx workbook; unpack it, or save it as .xlsx or CSV"
        )
    for name in names:
        if "worksheets/" in name and (formula := _UNCOMPUTED.search(archive.read(name))):
            raise ConwayError(
                f"the formula in {formula[1].decode()} has no saved value; "
                "open the workbook in a spreadsheet, and save it again"
            )


def _rows(sheet: Any) -> Iterable[list[object]]:
    """The values in each row, without the empty cells at its end."""
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    cells = 0
    for row in islice(sheet.iter_rows(values_only=True), _SHEET_ROWS):
        cells += len(row)
        _limits.check_file_size(cells * _BYTES_PER_CELL)
        values = list(row)
        while values and values[-1] in (None, ""):
            values.pop()
        yield values


def _as_csv(sheet: Any) -> str:
    """The sheet as text in which a line is its row, and a field its column."""
    with parsing(_WHAT):
        rows = list(_rows(sheet))
    while not rows[-1]:
        rows.pop()
    width = max(map(len, rows))
    _limits.check_file_size(len(rows) * width * _BYTES_PER_CELL)
    text = io.StringIO()
    # In a single column only quotes show that `10` is one value, and that an empty row is a row.
    writer = csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_ALL if width == 1 else csv.QUOTE_MINIMAL
    )
    for row in rows:
        fields = ["" if value is None else " ".join(str(value).split()) for value in row]
        writer.writerow(fields + [""] * (width - len(row)))
    return text.getvalue()
