"""Run-length encoding, with Golly's `#CXRLE` line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._arrays import Integers, Positions
from conway._errors import ConwayError, excerpt, note
from conway._files.formats.rle_header import find_header, read_header
from conway._files.formats.written import written_box
from conway._files.pattern import Pattern
from conway._files.remarks import Remarks, remark_lines
from conway._files.text.lines import line_at
from conway._files.text.rule_lines import stated_rle_rule
from conway._rules.parsing import LIFE, has_marked_states
from conway._world.golly_grids import golly_corner, suffix
from conway._world.positions import in_reading_order, joined
from conway._world.sets import from_positions
from conway._world.world import World

_COMMENT_LINE = re.compile(r"^[ \t]*+#.*", re.M)
# Old synthesis files mark some live cells with x, y and z, and Golly takes p to y as alive.
_TWO_STATE = "bo.Apqrstuvwxyz"
_ODD_STATES, _EVEN_STATES = "ACEGIKMOQSUW", "BDFHJLNPRTVX"
_IS_ALIVE = np.isin(np.arange(256), list(f"{_ODD_STATES}opqrstuvwxyz".encode()))
_WITHOUT_USUAL = str.maketrans("", "", "bo$0123456789 \n")
_WHITE_SPACE = bytes(code for code in range(128) if chr(code).isspace())
_LAST_COUNT = re.compile(rb"(?<=\D)[1-9]\d*$")
_CHUNK = re.compile(rb"(?s).{1,16384}\d*+.?")


def read(text: str, first_line: int) -> Pattern:
    """The first pattern in the text, with its rule, position and generation."""
    header_index = find_header(text)
    declared, rule, generation, positioned, begin = read_header(text, header_index, first_line)
    has_header = header_index is not None
    body, closed, after = _without_comments(text[begin:]).partition("!")
    _limits.check_population(body.count("o"))
    rule = _last_rule(rule, stated_rle_rule(text[begin : begin + len(body)]))

    def error(index: int, problem: str) -> ConwayError:
        line, column = line_at(text, begin + index)
        return line.error(problem, column)

    foreign, runs = None, body
    if body.translate(_WITHOUT_USUAL):
        one_pair = "bo" if "b" in body or "o" in body else ".A"
        letters = _TWO_STATE + _ODD_STATES + _EVEN_STATES if has_header else one_pair
        if stray := re.search(rf"[^\s0-9${letters}]", body):
            kind = "RLE" if has_header else "RLE without a header"
            raise error(stray.start(), f"{excerpt(stray[0])} is not a cell in {kind}")
        if state := re.search(r"[p-y][A-X]|[B-X]", body):
            if not has_marked_states(rule):
                foreign = str(
                    error(state.start(), f"{excerpt(state[0])} is neither dead nor alive")
                )
            elif re.search(r"(?<![p-y])F", body):
                note("boundary cells (state 6) load as plain dead cells, so the run may differ")
            runs = re.sub(r"[p-y](?=[A-X])", "", body)  # A prefix adds 24s, which keeps the parity.

    tight = runs.encode("ascii", errors="ignore").translate(None, _WHITE_SPACE)
    if closed and (count := _LAST_COUNT.search(tight[-20:])):  # Golly ignores the 2 in `3o2!`.
        tight = tight.removesuffix(count[0])
    down, across = joined(_cells(tight))
    if not closed:
        last_cell = (down[-1], across[-1]) if len(down) else (-1, -1)
        if word := _closing_word(body, is_too_wide=0 < declared.cols <= last_cell[1]):
            problem = f"{excerpt(word[0])} is either a word or more cells; end the cells with '!'"
            raise error(word.start(), f"ambiguous: {problem}")
        if not has_header or last_cell != (declared.rows - 1, declared.cols - 1):
            note("the RLE has no closing '!'; is it cut short?")
    if find_header(after) is not None:
        note("there is a second pattern after the '!'; only the first is read")
    positions = down + declared.top, across + declared.left
    return Pattern(from_positions(positions), declared, rule, generation, positioned, foreign)


def is_typed(text: str) -> bool:
    """Whether what stands in place of a file's name is RLE itself."""
    is_only_runs = re.fullmatch(r"[\s\dbo.A]*+(?:!|\$[\s\dbo.A$]*+!?)\s*", text)
    return bool(is_only_runs) or find_header(text) is not None


def text_after(text: str) -> str:
    """The free text that follows the closing `!`, up to any second pattern."""
    begin = find_header(text) or 0
    end = _without_comments(text[begin:]).find("!")
    after = text[begin + end + 1 :] if end >= 0 else ""
    return after[: find_header(after)]


def write(world: World, remarks: Remarks) -> bytes:
    box = written_box(world)
    top, left = box.top, box.left
    if not world.surface.is_open:
        corner = golly_corner(world.surface.rows, world.surface.cols)
        top, left = top + corner[0], left + corner[1]
    _limits.check_box(world.bounds)
    _limits.check_positions(top, left)
    generation = f" Gen={world.generation}" if world.generation else ""
    rule = f"{world.rule}{suffix(world.surface)}"
    head = (
        f"#CXRLE Pos={left},{top}{generation}\n"  # Golly looks for this on the first line only.
        + remark_lines(remarks, name="#N ", author="#O ", comment="#C ")
        + f"x = {box.cols}, y = {box.rows}, rule = {rule}\n"
    )
    rows, cols = in_reading_order(world.cells.positions())
    body = "".join(_runs(rows - box.top, cols - box.left)) + "!"
    return (head + "\n".join(re.findall(r".{0,69}\D", body)) + "\n").encode()


def _without_comments(text: str) -> str:
    """The text with its comments blanked rather than cut, so that errors can name their place."""
    return _COMMENT_LINE.sub(lambda comment: " " * len(comment[0]), text) if "#" in text else text


def _last_rule(above: str | None, below: str | None) -> str:
    """The rule in force. As in Golly, a `#r` line below the header has the last word."""
    if above and below and above != below:
        note(f"the header has the rule {above}, and a #r line below it {below}; the last is used")
    return below or above or LIFE


def _closing_word(body: str, *, is_too_wide: bool) -> re.Match[str] | None:
    """A word such as `sorry` after cells with no `!`. Its letters could all be cells."""
    first = len(body) - len(body.lstrip())
    words = re.compile(r"(?<=\s)[A-Za-z]\S*+").finditer(body, max(body.rfind("$"), first + 1))
    for word in islice(words, 100):
        has_new_letter = any(
            body.find(letter, 0, word.start()) < 0 for letter in set(word[0]) - set("bo.0123456789")
        )
        if has_new_letter or (is_too_wide and len(word[0]) > 1 and word[0].isalpha()):
            return word
    return None


def _cells(body: bytes) -> Iterator[Positions]:
    """The live cells that the runs spell out, in reading order and a few at a time."""
    if body[-1:].isdigit():
        raise ConwayError("the RLE ends with a count that has no cell after it; is it cut short?")
    row = col = 0
    for chunk in _CHUNK.finditer(body):
        letters, counts = _tokens(np.frombuffer(chunk[0], np.uint8))
        ends_row, alive = letters == ord("$"), _IS_ALIVE[letters]
        _limits.check_population(int(counts[alive].sum(dtype=float)))
        # In floats first, which cannot overflow. Cells may reach from one limit to the other.
        rough_ends = _ends(counts.astype(float), ends_row, col)
        _limits.check_positions(
            int(row + counts[ends_row].sum(dtype=float)) // 2, int(rough_ends.max()) // 2
        )
        rows, ends = row + (counts * ends_row).cumsum(), _ends(counts, ends_row, col)
        row, col = int(rows[-1]), int(ends[-1])
        lengths = counts[alive]
        firsts = np.repeat(ends[alive] - lengths.cumsum(), lengths)
        yield np.repeat(rows[alive], lengths), firsts + np.arange(len(firsts))


def _ends(counts: NDArray[Any], ends_row: NDArray[np.bool_], col: int) -> NDArray[Any]:
    """The column at which each run ends, if the first begins at `col`."""
    travelled = np.append(0, col + (counts * ~ends_row).cumsum())
    row_starts = np.maximum.accumulate(np.arange(1, len(travelled)) * ends_row)
    return np.asarray(travelled[1:] - travelled[row_starts])


def _tokens(characters: np.typing.NDArray[np.uint8]) -> tuple[Integers, Integers]:
    """Each letter, and the count before it."""
    places = ((characters < ord("0")) | (characters > ord("9"))).nonzero()[0]
    digits = np.diff(places, prepend=-1) - 1
    counts = (digits == 0).astype(np.int64)
    for power in range(min(int(digits.max()), 19)):
        having = (digits > power).nonzero()[0]
        counts[having] += (characters[places[having] - 1 - power] - np.int64(ord("0"))) * 10**power
    counts[(digits > 19) | (counts < 0)] = 2**62  # Past every limit.
    if not counts.all():
        raise ConwayError("the RLE has a count of 0; is that a zero in place of the letter o?")
    return characters[places].astype(np.int64), counts


def _runs(rows: Integers, cols: Integers) -> Iterator[str]:
    """The RLE of cells that are in reading order, a piece at a time."""
    starts = ((np.diff(rows, prepend=-1) != 0) | (np.diff(cols, prepend=-2) != 1)).nonzero()[0]
    runs = np.stack([rows[starts], cols[starts], np.diff(starts, append=len(rows))], axis=1)
    at_row = at_col = 0
    for first in range(0, len(runs), 65536):
        pieces = []
        for row, col, length in runs[first : first + 65536].tolist():
            if row > at_row:
                pieces.append(_run(row - at_row, "$"))
                at_row, at_col = row, 0
            pieces.append(_run(col - at_col, "b") + _run(length, "o"))
            at_col = col + length
        yield "".join(pieces)


def _run(count: int, letter: str) -> str:
    return f"{count}{letter}" if count > 1 else letter * count
