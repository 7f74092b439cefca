"""Finding the boards in what a script prints, while it is still printing.

The text is cut into chunks wherever the screen is cleared, the script sleeps, or a heading stands.
Blank lines and borders then part the boards within a chunk.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from conway._errors import ConwayError
from conway._files import printed_runs
from conway._files.printed_runs import GAP, Block
from conway._record.python_side import PAUSE
from conway._spool import Spool

_CLEARING = re.compile(r"\x1bc|\x1b\[(?:[23]?J|(?:[01]?;[01]?)?[Hf]|\d*[AF])|\f")
_COLOUR_CODE = re.compile(r"\x1b\[([\d;]*)m")
_OTHER_CODES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|[\x07\x08\ufe0f]")
_BLOCKS = " \u2588\u2593\u25a0\u25cf\u25fc"
"""Marks that may differ only in their colour."""
_FIRST_OWN_MARK = 0xE000
_LONGEST_ROW = 1000
_LINES_BETWEEN_LOOKS, _TALLEST_BOARD = 100, 1000
"""A script may print no heading and never sleep. Then a chunk must be cut before it ends."""


class _Kind(NamedTuple):
    """What tells the boards of a run from a banner or a table among them."""

    is_numeric: bool
    is_one_row: bool


class PrintedBoards(Sequence[NDArray[Any]]):
    """Keeps each board that differs from the last one. After `finish`, it gives them as arrays."""

    def __init__(self) -> None:
        self._unread, self._chunk = "", list[str]()
        self._own_marks: dict[tuple[str, str], str] = {}
        self._boards, self._last = Spool[list[str]](), dict[_Kind, list[str]]()
        self._shapes: list[tuple[_Kind, int, frozenset[str]]] = []
        self._counts = Counter[_Kind]()
        self._numbers: list[int] = []
        self.repeats = 0
        """How many times the last board has been printed again."""

    def __len__(self) -> int:
        return len(self._numbers) or max(self._counts.values(), default=0)

    def __getitem__(self, index: Any) -> Any:
        return self._read(Block(1, self._boards[self._numbers[index]]))

    def add(self, text: str) -> None:
        whole, _, self._unread = (self._unread + text).replace("\r\n", "\n").rpartition("\n")
        if not _:
            self._unread = self._unread[-100_000:]
            return
        for line in _CLEARING.sub(f"\n{GAP}\n", whole).split("\n"):
            if line.startswith(PAUSE):
                self._end_chunk()
            self._add_line(line.replace(PAUSE, "").rpartition("\r")[2] if line != GAP else line)

    def finish(self, limit: int) -> None:
        """Choose the boards of the run, and learn from them which mark is which state."""
        self.add("\n")
        self._end_chunk()
        if not self._counts:
            return
        kind = max(
            self._counts,
            key=lambda each: (self._counts[each] > 1, not each.is_one_row, self._counts[each]),
        )
        own = [
            (k, height, marks)
            for k, (each, height, marks) in enumerate(self._shapes)
            if each == kind
        ]
        usual = Counter(height for _, height, _ in own).most_common(1)[0][0]
        known = frozenset(" ").union(*(marks for _, height, marks in own if height == usual))
        self._numbers = [
            k
            for k, height, marks in own
            if (marks <= known and 2 * height > usual) or height == usual
        ][:limit]
        if kind.is_one_row and len(self._boards[self._numbers[0]][0]) > _LONGEST_ROW:
            self._numbers, self._counts = [], Counter()
            raise ConwayError(
                "the script prints each board as one long line, which only a terminal of the right "
                "width breaks into rows; end each row with a new line"
            )
        self._read = printed_runs.reader_for(_Blocks(self._boards, self._numbers), may_guess=True)

    def _add_line(self, line: str) -> None:
        plain = _OTHER_CODES.sub("", line)
        if line == GAP or printed_runs.is_heading(plain):
            self._end_chunk()
            return
        self._chunk.append(self._with_colours_as_marks(line) if "\x1b" in line else plain)
        if re.search(r"\]\s*\]\)?\s*$", plain):
            self._end_chunk()
        elif len(self._chunk) % _LINES_BETWEEN_LOOKS == 0:
            *whole, last = printed_runs.boards_in_chunk(self._chunk) or [
                Block(len(self._chunk), [])
            ]
            self._keep([block.rows for block in whole])
            del self._chunk[: last.line - 1]
            if len(self._chunk) > _TALLEST_BOARD:  # Then each line is a step of a 1-D automaton.
                self._keep([[row] for row in self._chunk if row])
                self._chunk = []

    def _end_chunk(self) -> None:
        chunk, self._chunk = self._chunk, []
        if any(chunk):
            self._keep([block.rows for block in printed_runs.boards_in_chunk(chunk)])

    def _keep(self, boards: list[list[str]]) -> None:
        for rows in boards:
            kind = _Kind(printed_runs.are_numbers(rows[0]), len(rows) == 1)
            marks = frozenset("" if kind.is_numeric else "".join(rows))
            if not printed_runs.could_be_a_board(rows):
                continue
            if rows == self._last.get(kind):
                self.repeats += 1
                continue
            self._last[kind], self.repeats = rows, 0
            self._boards.append(rows)
            self._shapes.append((kind, len(rows), marks))
            self._counts[kind] += 1

    def _with_colours_as_marks(self, line: str) -> str:
        """The line without its codes. A block gets another mark for each colour that it has."""
        colour, pieces = "", []
        for number, piece in enumerate(_COLOUR_CODE.split(line)):
            if number % 2:
                colour = "" if piece in ("", "0", "00") else piece
                continue
            piece = _OTHER_CODES.sub("", piece)
            has_background = bool(re.search(r"(?:^|;)(?:4[0-8]|10\d|0?7)(?:;|$)", colour))
            for mark in set(piece) & set(_BLOCKS[not has_background :]) if colour else ():
                new = chr(_FIRST_OWN_MARK + min(len(self._own_marks), 999))
                piece = piece.replace(mark, self._own_marks.setdefault((colour, mark), new))
            pieces.append(piece)
        return "".join(pieces)


class _Blocks:
    """Some of the boards, to be gone through more than once without keeping them in memory."""

    def __init__(self, boards: Spool[list[str]], numbers: list[int]) -> None:
        self._boards, self._numbers = boards, numbers

    def __iter__(self) -> Iterator[Block]:
        return (Block(1, self._boards[number]) for number in self._numbers)
