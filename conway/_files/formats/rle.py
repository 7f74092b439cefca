"""Run-length encoding, with Golly's `#CXRLE` line."""

import re
from collections.abc import Iterator

import numpy as np

from conway import _limits
from conway._arrays import Integers, Positions
from conway._errors import ConwayError, excerpt, note
from conway._files.formats.rle_header import find_header, read_header
from conway._files.formats.written import written_box
from conway._files.pattern import Pattern
from conway._files.text.lines import line_at
from conway._rules.parsing import has_marked_states
from conway._world.golly_grids import golly_corner, suffix
from conway._world.positions import in_reading_order, joined
from conway._world.world import World

_COMMENT_LINE = re.compile(r"^[ \t]*+#.*", re.M)
# Old synthesis files mark some live cells with x, y and z, and Golly takes p to y as alive.
_TWO_STATE = "bo.Apqrstuvwxyz"
_ODD_STATES, _EVEN_STATES = "ACEGIKMOQSUW", "BDFHJLNPRTVX"
_IS_ALIVE = np.isin(np.arange(256), list(f"{_ODD_STATES}opqrstuvwxyz".encode()))
_CHUNK = re.compile(rb"(?s).{1,65536}\d*+.?")


def read(text: str, first_line: int) -> Pattern:
    header_index = find_header(text)
    declared, rule, generation, positioned, begin = read_header(text, header_index, first_line)
    has_header = header_index is not None
    # Comments are blanked rather than cut, so that errors can name their place.
    uncommented = _COMMENT_LINE.sub(lambda comment: " " * len(comment[0]), text[begin:])
    body, closed, after = uncommented.partition("!")
    letters = _TWO_STATE + _ODD_STATES + _EVEN_STATES if has_header else "bo"
    if stray := re.search(rf"[^\s0-9${letters}]", body):
        line, column = line_at(text, begin + stray.start())
        kind = "RLE" if has_header else "RLE without a header"
        raise line.error(f"{excerpt(stray[0])} is not a cell in {kind}", column)

    foreign = None
    if state := re.search(r"[p-y][A-X]|[B-X]", body):
        line, column = line_at(text, begin + state.start())
        if not has_marked_states(rule):
            foreign = str(line.error(f"{excerpt(state[0])} is neither dead nor alive", column))
        elif re.search(r"(?<![p-y])F", body):
            note("boundary cells (state 6) load as plain dead cells, so the run may differ")
        body = re.sub(r"[p-y](?=[A-X])", "", body)  # A prefix adds 24s, which keeps the parity.

    down, across = joined(_cells("".join(body.split()).encode()))
    if not closed and down.max(initial=0) + 1 < declared.rows:
        note("the RLE has no closing '!', and fewer rows than its header says; is it cut short?")
    if find_header(after) is not None:
        note("there is a second pattern after the '!'; only the first is read")
    positions = down + declared.top, across + declared.left
    return Pattern(positions, declared, rule, generation, positioned, foreign)


def write(world: World) -> bytes:
    box = written_box(world)
    top, left = box.top, box.left
    if not world.surface.is_open:
        corner = golly_corner(world.extent.rows, world.extent.cols)
        top, left = top + corner[0], left + corner[1]
    generation = f" Gen={world.generation}" if world.generation else ""
    rule = f"{world.rule}{suffix(world.surface)}"
    head = f"#CXRLE Pos={left},{top}{generation}\nx = {box.cols}, y = {box.rows}, rule = {rule}\n"
    rows, cols = in_reading_order(world.cells.positions())
    body = "".join(_runs(rows - box.top, cols - box.left)) + "!"
    return (head + "\n".join(re.findall(r".{0,69}\D", body)) + "\n").encode()


def _cells(body: bytes) -> Iterator[Positions]:
    if body[-1:].isdigit():
        raise ConwayError("the RLE ends with a count that has no cell after it; is it cut short?")
    row = col = 0
    for chunk in _CHUNK.finditer(body):
        letters, counts = _tokens(np.frombuffer(chunk[0], np.uint8))
        ends_row, alive = letters == ord("$"), _IS_ALIVE[letters]
        _limits.check_population(int(counts[alive].sum()))
        rows = row + (counts * ends_row).cumsum()
        travelled = col + (counts * ~ends_row).cumsum()
        ends = travelled - np.maximum.accumulate(travelled * ends_row)
        row, col = int(rows[-1]), int(ends[-1])
        _limits.check_positions(row // 2, int(ends.max()) // 2)  # From one limit to the other.
        lengths = counts[alive]
        firsts = np.repeat(ends[alive] - lengths.cumsum(), lengths)
        yield np.repeat(rows[alive], lengths), firsts + np.arange(len(firsts))


def _tokens(characters: np.typing.NDArray[np.uint8]) -> tuple[Integers, Integers]:
    """Each letter, and the count before it."""
    places = ((characters < ord("0")) | (characters > ord("9"))).nonzero()[0]
    digits = np.diff(places, prepend=-1) - 1
    counts = (digits == 0).astype(np.int64)
    for power in range(min(int(digits.max()), 12)):
        having = (digits > power).nonzero()[0]
        counts[having] += (characters[places[having] - 1 - power] - np.int64(ord("0"))) * 10**power
    counts[digits > 12] = 10**12  # Past every limit, and far from overflow.
    if not counts.all():
        raise ConwayError("the RLE has a count of 0; is that a zero in place of the letter o?")
    return characters[places].astype(np.int64), counts


def _runs(rows: Integers, cols: Integers) -> Iterator[str]:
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
