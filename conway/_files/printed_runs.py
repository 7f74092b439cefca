"""A run that a program has printed into one text, with its boards one below the other.

    Step 0          0 1 0           [[0. 1.]
    .#.             0 1 0            [1. 0.]]
    .#.                             [[1. 0.]
    Step 1          0 0 0            [0. 1.]]
    ...             1 1 1

Headings, blank lines or closing brackets part the boards. A blank line may also be a dead row of
one pattern, so boards that only blank lines part must all have one shape.
"""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._errors import ConwayError, excerpt
from conway._files.text.lines import Line
from conway._files.text.marks import live_mark

_NOT_A_RUN = re.compile(r"(?im)^ *(?:x *= *\d+ *, *y *=|#Life|#MCell|\[M2\]|#P\b|!Name|@RULE)")
_HEADING = re.compile(r"(?i)[^\W\d_oxe][^\W\d_]|^\W*[a-nt]\W*\d+\W*$|=|^ *(?:[%!]|//|# *[2-9])")
_VALUE_WORDS = re.compile(r"(?i)\b(?:nan|inf|true|false)\b")
_MAY_HAVE_HEADING = re.compile(r"[^-\d\s.,;+*\[\]eE]|#")
_STEP = re.compile(r"(?i)step|gen|iter|frame|time|cycle|krok|pokolenie|\b[tkni] *=|:,:,")
_RULE = re.compile(r"\s*[+|]?(?:-{3,}|_{3,}|[\u2500-\u257f]{3,})[-+|]*\s*")
_NUMBER = re.compile(r"(?i)[-+]?(?:\d|\.\d|nan|inf|true|false)")
_TO_SPACES = str.maketrans(dict.fromkeys(',;|[]()"', " "))
_GAP = "\f"
"""A line of only this form feed parts two boards, whatever else the text looks like."""
_FEWEST_ROWS = 3
"""Smaller boards that only blank lines part are more likely the pieces of one pattern."""


class Block(NamedTuple):
    """The rows of one board, and the number of the line on which it begins."""

    line: int
    rows: list[str]


def is_another_format(start: str) -> bool:
    """Whether the start of a text shows that it is one pattern, in RLE for example."""
    return "$" in start or _NOT_A_RUN.search(start) is not None


def blocks_in(text: str) -> list[Block]:
    """The boards of a printed run. There are none if the text is not such a run."""
    if is_another_format(text[:100_000]) or text.count("\n") > _limits.LINES:
        return []
    lines = _lines_of(text)
    headings = set(filter(_is_heading, set(lines)))
    numbered = [line for line in headings if re.search(r"\d", line)]
    has_steps = sum(bool(_STEP.search(line)) for line in numbered) > 1
    rules = {line for line in set(lines) if _RULE.fullmatch(line)}
    rows = set(lines) - headings - rules
    if any(re.search(r"[-_](?![\d.])", row) for row in rows) and not any(
        "|" in row for row in rows
    ):
        rows, rules = rows | rules, set()  # Those are the dead cells of a drawing.
    first = next((line for line in lines if line in rows and line.strip(" \t,;")), "")
    are_numbers = _are_numbers(first)
    marks = set() if are_numbers else set("".join(rows)) - set(" |")
    # Where a space is a dead cell, a blank line is a dead row.
    blank = set() if len(marks) == 1 else {row for row in rows if not row.strip(" \t,;")}
    blocks = _split(lines, headings | rules | blank | {_GAP})
    if len(blocks) < 2:
        return []
    (usual, count), *_ = Counter(len(block.rows) for block in blocks).most_common()
    if has_steps or _GAP in lines:
        return blocks
    is_even = count == len(blocks) or count >= max(3, len(blocks) / 2)
    if are_numbers:
        return blocks if is_even and (usual >= _FEWEST_ROWS or (usual > 1 and count > 2)) else []
    has_one_width = len({len(row.rstrip()) for block in blocks[:-1] for row in block.rows}) == 1
    is_drawn_whole = has_one_width and len(marks) == 2 and not text.lstrip().startswith("!")
    return blocks if is_even and usual >= _FEWEST_ROWS and (is_drawn_whole or rules) else []


def steps_in(blocks: list[Block]) -> list[NDArray[Any]]:
    """The values of each board. If each has only one row, they are a run of rows."""
    first = next((row for row in blocks[0].rows if row.strip()), "")
    steps = [numbers_in(block) for block in blocks] if _are_numbers(first) else _drawn(blocks)
    for number, (step, block) in enumerate(zip(steps, blocks, strict=True)):
        if step.shape != steps[0].shape:
            raise Line(block.line, "").error(
                "step {} has {} x {} cells, but the first has {} x {}".format(
                    number, *step.shape, *steps[0].shape
                )
            )
    return [step[0] for step in steps] if len(steps[0]) == 1 else steps


def table_in(text: str) -> NDArray[Any]:
    """The one matrix in a text, which may hold any numbers, or else be drawn."""
    lines = _lines_of(text)
    rows = [line for line in lines if line.strip() and line != _GAP and not _is_heading(line)]
    if not rows:
        raise ConwayError("there are no rows of cells")
    return numbers_in(Block(1, rows)) if _are_numbers(rows[0]) else _drawn([Block(1, rows)])[0]


def numbers_in(block: Block) -> NDArray[Any]:
    text = "\n".join(block.rows).lower().replace("true", "1").replace("false", "0")
    if "..." in text:
        raise Line(block.line, "").error(
            "'...' stands for cells that were left out in printing; save the run with numpy.save"
        )
    if re.search(r"\d[;\t] *[-\d]", block.rows[0]) and not re.search(r",\s", block.rows[0]):
        text = text.replace(",", ".")  # Where commas do not part the cells, they are decimal marks.
    text = re.sub(r"\((\d[\d.]*)\)", r"-\1", text)  # A spreadsheet may write -1 as (1).
    text = text.translate(_TO_SPACES)
    if block.rows[0].strip().isdigit():  # Each digit is a cell.
        text = " ".join(text)
    try:
        return np.loadtxt(text.split("\n"), ndmin=2, comments=None)
    except ValueError as error:
        problem = re.sub(r"; use `usecols`.*", "", str(error))
        raise ConwayError(f"the board that begins on line {block.line}: {problem}") from None


def _is_heading(line: str) -> bool:
    """Whether a line has a word, an `=` or a comment mark. `nan`, `1e5` and `XOX` are no words."""
    return bool(_MAY_HAVE_HEADING.search(line) and _HEADING.search(_VALUE_WORDS.sub("", line)))


def _are_numbers(row: str) -> bool:
    return _NUMBER.match(row.lstrip(' \t[("|')) is not None and not re.search(
        r"\.\.|[*#]", row[:3] + row[-3:]
    )


def _lines_of(text: str) -> list[str]:
    """The lines, without what a forum or a word processor does to a pasted text."""
    text = re.sub(r"(?m)^```.*", "", text).replace("\N{MINUS SIGN}", "-")
    return _with_a_row_to_a_line(text).rstrip("\n").split("\n")


def _with_a_row_to_a_line(text: str) -> str:
    """The text with each row of nested lists on one line, and with a gap after each board."""
    if not re.search(r"\[\s*\[", text):
        return text
    text = re.sub(r"\[[^][]*\]", lambda row: row[0].replace("\n", " "), text)
    text = re.sub(r"array\(|,\s*dtype=\w+|[()]", "", text)
    text = re.sub(r"\]\s*\][\],\s]*(?=\S)", f"\n{_GAP}\n", text)
    return re.sub(r"\][\s,]*\[", "\n", text).replace("[", " ").replace("]", " ")


def _split(lines: list[str], separators: set[str]) -> list[Block]:
    blocks, start = [], 0
    for end, line in enumerate([*lines, _GAP]):
        if line in separators:
            if any(lines[start:end]):
                blocks.append(Block(start + 1, lines[start:end]))
            start = end + 1
    return blocks


def _drawn(blocks: list[Block]) -> list[NDArray[Any]]:
    """The cells of boards that are drawn with one mark for dead cells and one for live cells."""
    boards = [[row.replace("|", "") for row in block.rows] for block in blocks]
    rows = [row for board in boards for row in board]
    marks = set("".join(rows)) - set(" \t,;[]'\"")
    if len(marks) == 1:  # Spaces are dead cells, and those at the end of a line may be missing.
        height, width = max(map(len, boards)), max(map(len, rows))
        lefts = {place % 2 for row in set(rows) for place, mark in enumerate(row) if mark != " "}
        kept = slice(min(lefts), None, 2) if len(lefts) == 1 else slice(None)
        boards = [
            [row.ljust(width)[kept] for row in each + [""] * (height - len(each))]
            for each in boards
        ]
        marks.add(" ")
    else:
        boards = [["".join(filter(marks.__contains__, row)) for row in each] for each in boards]
    alive = live_mark(marks, Line(blocks[0].line, ""))
    if alive is None:
        raise ConwayError(
            f"the boards are drawn with {excerpt(''.join(sorted(marks)))}, and we cannot tell "
            "which cells are alive; draw dead cells as '.' and live ones as '#', or print numbers"
        )
    for board, block in zip(boards, blocks, strict=True):
        if len(set(map(len, board))) > 1:
            raise Line(block.line, "").error("the rows of this board have different lengths")
    return [np.array(board)[:, None].view("U1") == alive for board in boards]
