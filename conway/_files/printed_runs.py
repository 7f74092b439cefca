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
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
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
GAP = "\f"
"""A line of only this form feed parts two boards, whatever else the text looks like."""
_FEWEST_IN_A_ROW, _WIDEST_CELL, _MOST_MARKS, _MOST_SAMPLES = 8, 4, 16, 300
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
    headings = set(filter(is_heading, set(lines)))
    numbered = [line for line in headings if re.search(r"\d", line)]
    has_steps = sum(bool(_STEP.search(line)) for line in numbered) > 1
    rules = {line for line in set(lines) if _RULE.fullmatch(line)}
    rows = set(lines) - headings - rules
    if _has_dashes_as_cells(rows):
        rows, rules = rows | rules, set()
    first = next((line for line in lines if line in rows and line.strip(" \t,;")), "")
    is_numeric = are_numbers(first)
    marks = set() if is_numeric else set("".join(rows)) - set(" |")
    # Where a space is a dead cell, a blank line is a dead row.
    blank = set() if len(marks) == 1 else {row for row in rows if not row.strip(" \t,;")}
    blocks = _split(lines, headings | rules | blank | {GAP})
    if len(blocks) < 2:
        return []
    (usual, count), *_ = Counter(len(block.rows) for block in blocks).most_common()
    if has_steps or GAP in lines:
        return blocks
    is_even = count == len(blocks) or count >= max(3, len(blocks) / 2)
    if is_numeric:
        return blocks if is_even and (usual >= _FEWEST_ROWS or (usual > 1 and count > 2)) else []
    has_one_width = len({len(row.rstrip()) for block in blocks[:-1] for row in block.rows}) == 1
    is_drawn_whole = has_one_width and len(marks) == 2 and not text.lstrip().startswith("!")
    return blocks if is_even and usual >= _FEWEST_ROWS and (is_drawn_whole or rules) else []


def boards_in_chunk(lines: list[str]) -> list[Block]:
    """The boards in lines that have no heading among them."""
    lines = _lines_of("\n".join(lines))
    rules = {line for line in lines if _RULE.fullmatch(line)}
    rows = {line for line in lines if line.strip()} - rules
    widths = set(map(len, rows))
    if _has_dashes_as_cells(rows) or (not rows and len(lines) > 2):
        rules = {rule for rule in rules if widths and len(rule) not in widths}
    # Where dead cells are spaces, they may be missing at the end of a row, or in all of it.
    is_ragged = len(widths) > 1 and len(set("".join(rows)) - {" "}) == 1
    blank = {line for line in lines if not line.strip() and len(line) < min(widths, default=2)}
    return _split(lines, rules | {GAP} | (set() if is_ragged else blank))


def could_be_a_board(rows: list[str]) -> bool:
    """Tell a board from a line of progress, or from a few numbers."""
    least = 2 if len(rows) > 1 else _FEWEST_IN_A_ROW
    if not are_numbers(rows[0]):
        return max(map(len, rows)) >= least and len(set("".join(rows))) <= _MOST_MARKS + 4
    try:
        return bool(numbers_in(Block(1, rows)).shape[1] >= least)
    except ConwayError:
        return "..." in "".join(rows)  # It was printed only in part, and the error will say so.


def steps_in(blocks: list[Block]) -> list[NDArray[Any]]:
    """The values of each board. If each has only one row, they are a run of rows."""
    steps = list(map(reader_for(blocks), blocks))
    for number, (step, block) in enumerate(zip(steps, blocks, strict=True)):
        if step.shape != steps[0].shape:
            raise Line(block.line, "").error(
                "step {} has {} x {} cells, but the first has {} x {}".format(
                    number, *np.atleast_2d(step).shape, *np.atleast_2d(steps[0]).shape
                )
            )
    return steps


def reader_for(
    blocks: Iterable[Block], *, may_guess: bool = False
) -> Callable[[Block], NDArray[Any]]:
    """What reads each of these boards in the same way. A board of one row becomes a 1-D array.

    If it `may_guess`, the most frequent of some unusual marks is dead, and boards may grow.
    """
    first = next(iter(blocks))
    is_numeric = are_numbers(next((row for row in first.rows if row.strip()), ""))
    read = numbers_in if is_numeric else _drawing_reader(blocks, may_guess=may_guess)
    return (lambda block: read(block)[0]) if all(len(b.rows) == 1 for b in blocks) else read


def table_in(text: str) -> NDArray[Any]:
    """The one matrix in a text, which may hold any numbers, or else be drawn."""
    lines = _lines_of(text)
    rows = [line for line in lines if line.strip() and line != GAP and not is_heading(line)]
    if not rows:
        raise ConwayError("there are no rows of cells")
    return np.atleast_2d(reader_for([Block(1, rows)])(Block(1, rows)))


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


def is_heading(line: str) -> bool:
    """Whether a line has a word, an `=` or a comment mark. `nan`, `1e5` and `XOX` are no words."""
    if not (_MAY_HAVE_HEADING.search(line) and _HEADING.search(_VALUE_WORDS.sub("", line))):
        return False
    is_drawn_in_letters = len(line) >= _FEWEST_IN_A_ROW and len(set(line) - {" ", "|"}) <= 4
    return not is_drawn_in_letters or bool(re.search(r"[\d=]", line))


def _has_dashes_as_cells(rows: set[str]) -> bool:
    """If so, a line of dashes is a row of dead cells, and not a border."""
    has_dashes = any(re.search(r"[-_](?![\d.])", row) for row in rows)
    return has_dashes and not any("|" in row for row in rows)


def are_numbers(row: str) -> bool:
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
    text = re.sub(r"\]\s*\][\],\s]*(?=\S)", f"\n{GAP}\n", text)
    return re.sub(r"\][\s,]*\[", "\n", text).replace("[", " ").replace("]", " ")


def _split(lines: list[str], separators: set[str]) -> list[Block]:
    blocks, start = [], 0
    for end, line in enumerate([*lines, GAP]):
        if line in separators:
            if any(lines[start:end]):
                blocks.append(Block(start + 1, lines[start:end]))
            start = end + 1
    return blocks


def _drawing_reader(blocks: Iterable[Block], *, may_guess: bool) -> Callable[[Block], NDArray[Any]]:
    """What reads boards that are drawn with a mark for each state.

    A cell may be several characters wide, as in `# . #` or `[][]  []`. The right width is the one
    that gives the fewest different marks.
    """
    samples, height, first_line = set[str](), 0, 0
    for block in blocks:
        height, first_line = max(height, len(block.rows)), first_line or block.line
        samples.update(map(_inside, block.rows) if len(samples) < _MOST_SAMPLES else ())
    cuts = [(width, start) for width in range(1, _WIDEST_CELL + 1) for start in range(width)]
    kinds = {cut: {mark for row in samples for mark in _marks_of(row, *cut)} for cut in cuts}
    cut = min(cuts, key=lambda each: (max(len(kinds[each]), 2), len(kinds[each]) < 2))
    if len(samples) > _FEWEST_IN_A_ROW and cut[0] == 1:  # So many rows are not doubled by chance.
        cut = next((each for each in ((2, 0), (2, 1)) if len(kinds[each]) == len(kinds[cut])), cut)
    counts, width = Counter[str](), 0
    for block in blocks:
        rows = [_marks_of(_inside(row), *cut) for row in block.rows]
        width = max(width, *map(len, rows))
        counts.update(chain.from_iterable(rows))
    states = _states_of(counts, Line(first_line, ""), may_guess=may_guess)

    def read(block: Block) -> NDArray[Any]:
        rows = [[states[mark] for mark in _marks_of(_inside(row), *cut)] for row in block.rows]
        if may_guess or "" in states:  # Spaces at the end of a line may be missing.
            rows = [row + [0] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
        if len(set(map(len, rows))) > 1:
            raise Line(block.line, "").error("the rows of this board have different lengths")
        return np.array(rows, np.uint8)

    return read


def _inside(row: str) -> str:
    """A row without its border, or without the brackets and the quotes of a printed list."""
    if "'" in row or '"' in row:
        return "".join(re.findall(r"""['"]([^'"]*)['"]""", row)) or row
    return re.sub(r"^[|\u2502\u2503\u2551]|[|\u2502\u2503\u2551]\s*$", "", row)


def _marks_of(row: str, width: int, start: int) -> list[str]:
    """The mark of each cell, if cells are so wide and begin there. A space is no mark."""
    row = " " * (-start % width) + row
    marks = [row[k : k + width].strip(" \t|,;") for k in range(0, len(row), width)]
    is_cut_short = len(row) % width and not marks[-1]
    return marks[bool(start) and not marks[0] : len(marks) - bool(is_cut_short)] if marks else []


def _states_of(counts: Counter[str], first: Line, *, may_guess: bool) -> dict[str, int]:
    """The state for each mark. A blank, a dot or a dash is dead, and so has the state 0."""
    shown = {mark[:1] or " " for mark in counts}
    alive = None
    if len(shown) == len(counts) <= 2:
        with suppress(*[ConwayError] * may_guess):
            alive = live_mark(shown, first)
    if alive:
        return {mark: int(mark[:1] == alive) for mark in counts}
    has_dead = not shown.isdisjoint(" .-_")
    if len(counts) > _MOST_MARKS or not (may_guess or has_dead):
        raise ConwayError(
            f"the boards are drawn with {excerpt(''.join(sorted(shown)))}, and we cannot tell "
            "which cells are alive; draw dead cells as '.' and live ones as '#', or print numbers"
        )
    order = sorted(counts, key=lambda mark: ((mark[:1] or " ") not in " .-_", -counts[mark]))
    return {mark: state for state, mark in enumerate(order)}
