"""The engine for a bounded board: every cell is stored, as rows of words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from conway import _limits
from conway import _packed_bits as packed
from conway._arrays import CellArray, Positions, Tally, Words
from conway._rules.rule import Rule
from conway._world.box import Box, between, bottom, in_cells, overlap, right, slices
from conway._world.cells import Cells
from conway._world.engines.blocks import BYTE_LEVEL, counts_in_words, reduced
from conway._world.engines.steppers import word_stepper
from conway._world.surface import Surface


@dataclass(frozen=True, eq=False)
class Grid(Cells):
    words: Words
    cols: int

    @classmethod
    def of(cls, positions: Positions, rows: int, cols: int) -> Self:
        _limits.check_area(rows, cols)
        words = np.zeros((rows, -(-cols // 64)), np.uint64)
        down, across = positions
        np.bitwise_or.at(words, (down, across >> 6), packed.bit(across))
        return cls(words, cols)

    @classmethod
    def of_bands(cls, bands: Iterable[CellArray]) -> Self:
        """The cells of arrays that lie one below the other, the first of them at (0,0)."""
        parts, widths = zip(*((packed.pack(band), band.shape[1]) for band in bands), strict=True)
        return cls(np.concatenate(parts), widths[0])

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    @property
    def box(self) -> Box:
        return Box(0, 0, len(self.words), self.cols)

    @cached_property
    def population(self) -> int:
        return packed.count(self.words)

    @cached_property
    def bounds(self) -> Box | None:
        rows = np.flatnonzero(self.words.any(axis=1))
        if not rows.size:
            return None
        cols = packed.unpack(np.bitwise_or.reduce(self.words)).nonzero()[0]
        return between(int(rows[0]), int(cols[0]), int(rows[-1]) + 1, int(cols[-1]) + 1)

    def batches(self, near: Box | None = None) -> Iterator[Positions]:
        part = overlap(self.box, near or self.box)
        first_word = part.left // 64
        words = self.words[: bottom(part), first_word : -(-right(part) // 64)]
        if part.cols:
            height = max(1, 4 * packed.BAND // words.shape[1])
            for top in range(part.top, bottom(part), height):
                index, place = packed.set_bits(words[top : top + height])
                row, word = np.divmod(index, words.shape[1])
                yield top + row, (first_word + word) * 64 + place

    def window(self, box: Box) -> CellArray:
        cells = np.zeros((box.rows, box.cols), np.uint8)
        part = overlap(box, self.box)
        if part.rows and part.cols:
            words = self.words[part.top : bottom(part), part.left // 64 : -(-right(part) // 64)]
            skipped = part.left % 64
            cells[slices(part, box)] = packed.unpack(words)[:, skipped : skipped + part.cols]
        return cells

    def tally(self, level: int, blocks: Box) -> Tally:
        if level >= BYTE_LEVEL:
            counts, fine, place = self._byte_counts, BYTE_LEVEL, Box(0, 0, *self._byte_counts.shape)
        else:
            part = overlap(in_cells(blocks, level), self.box)
            if not (part.rows and part.cols):
                return np.zeros((blocks.rows, blocks.cols), np.float32)
            words = self.words[part.top : bottom(part), part.left // 64 : -(-right(part) // 64)]
            counts, fine = counts_in_words(_in_eights(words), level), level
            place = Box(part.top >> level, part.left // 64 * 64 >> level, *counts.shape)
        return reduced(np.add, counts, place, level - fine, blocks, np.float32(0))

    @cached_property
    def _byte_counts(self) -> CellArray:
        return counts_in_words(_in_eights(self.words), BYTE_LEVEL)

    def fingerprint(self, *, is_thorough: bool) -> int:
        return hash(self.words.tobytes())

    def with_words(self, words: Words) -> Self:
        return replace(self, words=words)

    def advance(self, rule: Rule, generations: int, surface: Surface) -> Self:
        assert surface.box == self.box
        rows, width = self.words.shape
        # A word of border on every side, and one more at each end for the outermost look aside.
        stride = width + 2
        now, later = np.zeros((2, (rows + 2) * stride + 2), np.uint64)
        now[1:-1].reshape(-1, stride)[1:-1, 1:-1] = self.words
        step = word_stepper(rule, len(now) - 2, stride, generations)
        for _ in range(generations):
            self._fill_border(now[1:-1].reshape(-1, stride), wraps=surface.wraps)
            step(now[1:-1], now[:-2], now[2:], later[1 + stride : -1 - stride])
            now, later = later, now
            if self.cols % 64:  # The rest of the last word lies beyond the board.
                now[1:-1].reshape(-1, stride)[:, -2] &= (1 << self.cols % 64) - 1
        return self.with_words(now[1:-1].reshape(-1, stride)[1:-1, 1:-1].copy())

    def _fill_border(self, bordered: Words, *, wraps: bool) -> None:
        if not wraps:
            bordered[:, 0] = bordered[:, -1] = 0
            return
        bordered[:, 0] = bordered[:, -2] << -self.cols % 64
        if self.cols % 64:
            bordered[:, -2] |= bordered[:, 1] << self.cols % 64
        else:
            bordered[:, -1] = bordered[:, 1]
        bordered[0], bordered[-1] = bordered[-2], bordered[1]


def _in_eights(words: Words) -> Words:
    return np.pad(words, ((0, -len(words) % 8), (0, 0)))
