"""Runs of cells such as `3o2$b2A`, as RLE and MCell files have them."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conway import _limits
from conway._arrays import CellArray, Integers, Positions
from conway._errors import ConwayError
from conway._world.cells import Cells, Listing
from conway._world.positions import concatenated
from conway._world.sets import from_positions

_CHUNK = re.compile(rb"(?s).{1,16384}\d*+.?[A-X]?")
_LETTERS = 24
"""A to X are states 1 to 24. Each prefix from p on adds that many again."""

_STATE_OF = np.zeros(256, np.int64)
_STATE_OF[ord("A") : ord("X") + 1] = np.arange(1, _LETTERS + 1)
# Old synthesis files mark some live cells with x, y and z, and Golly takes p to y as alive.
_STATE_OF[ord("o") : ord("z") + 1] = 1


def decoded(body: bytes) -> Listing:
    """The live cells that the runs spell out, in reading order."""
    states: list[CellArray] = []
    has_states = re.search(rb"[A-X]", body) is not None

    def batches() -> Iterator[Positions]:
        for positions, kinds in _batches(body):
            states.extend([kinds] * has_states)
            yield positions

    positions = concatenated(batches())
    return positions, np.concatenate(states) if states else None


def replacing(listing: Listing) -> Callable[[CellArray], Cells]:
    """What gives the cells with each state replaced by its entry in a table."""
    (rows, cols), states = listing

    def cells_where(table: CellArray) -> Cells:
        if states is None:
            return from_positions((rows, cols) if table[1] else concatenated([]))
        new = table[states]
        return from_positions((rows[new > 0], cols[new > 0]), states=new[new > 0])

    return cells_where


def encoded(listing: Listing, *, has_states: bool) -> Iterator[str]:
    """The runs of cells whose rows and columns count from 0, a piece at a time."""
    (rows, cols), states = listing
    order = np.lexsort((cols, rows))
    rows, cols = rows[order], cols[order]
    kinds = np.ones(len(rows), np.int64) if states is None else states[order].astype(np.int64)
    breaks = (np.diff(rows, prepend=-1) != 0) | (np.diff(cols, prepend=-2) != 1)
    starts = np.flatnonzero(breaks | (np.diff(kinds, prepend=0) != 0))
    lengths = np.diff(starts, append=len(rows))
    runs = np.stack([rows[starts], cols[starts], lengths, kinds[starts]], axis=1)
    symbols = [".", *map(_symbol, range(1, 256))] if has_states else ["b", "o"]
    at_row = at_col = 0
    for first in range(0, len(runs), 65536):
        pieces = []
        for row, col, length, state in runs[first : first + 65536].tolist():
            if row > at_row:
                pieces.append(_run(row - at_row, "$"))
                at_row, at_col = row, 0
            pieces.append(_run(col - at_col, symbols[0]) + _run(length, symbols[state]))
            at_col = col + length
        yield "".join(pieces)


def _batches(body: bytes) -> Iterator[tuple[Positions, CellArray]]:
    if body[-1:].isdigit():
        raise ConwayError("the RLE ends with a count that has no cell after it; is it cut short?")
    row = col = 0
    for chunk in _CHUNK.finditer(body):
        letters, counts = _tokens(np.frombuffer(chunk[0], np.uint8))
        states = _STATE_OF[letters]
        is_capital = (letters >= ord("A")) & (letters <= ord("X"))
        prefixes = np.flatnonzero((letters[:-1] >= ord("p")) & is_capital[1:] & (counts[1:] == 1))
        states[prefixes] = (letters[prefixes] - ord("o")) * _LETTERS + states[prefixes + 1]
        counts[prefixes + 1] = 0
        if states.max() > 255:
            raise ConwayError(f"there is no state {states.max()}; the highest is 255, or yO")
        ends_row, alive = letters == ord("$"), states > 0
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
        positions = np.repeat(rows[alive], lengths), firsts + np.arange(len(firsts))
        yield positions, np.repeat(states[alive].astype(np.uint8), lengths)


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


def _symbol(state: int) -> str:
    prefix, letter = divmod(state - 1, _LETTERS)
    return (chr(ord("o") + prefix) if prefix else "") + chr(ord("A") + letter)


def _run(count: int, letter: str) -> str:
    return f"{count}{letter}" if count > 1 else letter * count
