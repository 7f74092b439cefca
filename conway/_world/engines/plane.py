"""The engine for the unbounded plane: only tiles of 64 x 64 cells near live ones are stored.

A tile is 64 words, one for each row. All tiles lie in one array, so one call steps them all. Every
12 generations we drop the empty tiles, and add one wherever a live cell is within 12 cells of its
tile's edge. No cell can then be born outside the tiles before the next such choice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from conway import _limits
from conway import _packed_bits as packed
from conway._arrays import CellArray, Integers, Positions, Tally, Words
from conway._rules.rule import Rule
from conway._world.box import (
    Box,
    between,
    bottom,
    grown,
    in_blocks,
    in_cells,
    overlap,
    right,
    slices,
)
from conway._world.cells import Cells
from conway._world.engines.blocks import BYTE_LEVEL, counts_in_words
from conway._world.engines.steppers import word_stepper

_ROW = 2**32
"""A tile's key is its row times this, plus its column; so keys sort in reading order."""

_REACH = 12
"""Generations between two choices of tiles. Nothing travels faster than a cell a generation."""

_WEST_EDGE = np.uint64(2**_REACH - 1)
_EAST_EDGE = _WEST_EDGE << np.uint64(64 - _REACH)
_SIDES = np.array([[-_ROW], [_ROW], [-1], [1]])
_LINES = np.arange(64)

ROOM = Box(-(2**35), -(2**35), 2**36, 2**36)
"""Where cells may lie, well within what a key can tell."""


class TooScatteredError(Exception):
    """The cells would need more tiles than is wise."""


@dataclass(frozen=True, eq=False)
class Plane(Cells):
    keys: Integers
    words: Words
    """One word for each of the 64 rows of each tile."""
    links: Integers | None = None
    """The index of the tile north, south, west and east of each; past the last means none."""
    headroom: int = 0
    """Generations that can run before a cell might be born outside these tiles."""

    @classmethod
    def of(cls, positions: Positions) -> Self:
        rows, cols = positions
        _limits.check_population(len(rows))
        cell_keys = (rows >> 6) * _ROW + (cols >> 6)
        keys = _distinct([cell_keys])
        if len(keys) > _limits.TILES:
            raise TooScatteredError
        words = np.zeros(len(keys) * 64, np.uint64)
        lines = keys.searchsorted(cell_keys)
        del cell_keys
        lines *= 64
        lines += rows & 63
        np.bitwise_or.at(words, lines, packed.bit(cols))
        return cls(keys, words.reshape(-1, 64))

    @classmethod
    def of_rows(cls, words: Words) -> Self:
        """From rows of words that begin at (0,0)."""
        down, across = -(-len(words) // 64), words.shape[1]
        whole = np.pad(words, ((0, -len(words) % 64), (0, 0))).reshape(down, 64, across)
        keys = np.add.outer(np.arange(down) * _ROW, np.arange(across)).ravel()
        return cls(keys, whole.transpose(0, 2, 1).reshape(-1, 64))

    @classmethod
    def of_tiles(cls, places: Positions, words: Words) -> Self:
        """From the row and column of each tile, in reading order, and its words."""
        return cls(places[0] * _ROW + places[1], words)

    def live_tiles(self) -> tuple[Positions, Words]:
        """The reverse of `of_tiles`, without the empty ones."""
        is_live, (tops, lefts) = self.words.any(axis=1), self._corners
        return (tops[is_live] >> 6, lefts[is_live] >> 6), self.words[is_live]

    @property
    def is_within_room(self) -> bool:
        return all(np.abs(corner).max(initial=0) <= -ROOM.top for corner in self._corners)

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    @cached_property
    def population(self) -> int:
        return packed.count(self.words)

    @cached_property
    def bounds(self) -> Box | None:
        columns = np.bitwise_or.reduce(self.words, axis=1)
        used = columns.nonzero()[0]
        if not used.size:
            return None
        tops, lefts = (corner[used] for corner in self._corners)

        def live_rows(top: int) -> Integers:
            return top + np.flatnonzero(self.words[used[tops == top]].any(axis=0))

        def live_cols(left: int) -> Integers:
            merged = np.bitwise_or.reduce(columns[used[lefts == left]], keepdims=True)
            return left + packed.unpack(merged).nonzero()[0]

        top, last_row = live_rows(tops[0])[0], live_rows(tops[-1])[-1]
        left, last_col = live_cols(lefts.min())[0], live_cols(lefts.max())[-1]
        return between(int(top), int(left), int(last_row) + 1, int(last_col) + 1)

    def batches(self, near: Box | None = None) -> Iterator[Positions]:
        tops, lefts = self._corners
        chosen = np.arange(len(self.keys)) if near is None else self._tiles_in(near)
        for start in range(0, len(chosen), 512):
            tiles = chosen[start : start + 512]
            index, place = packed.set_bits(self.words[tiles])
            tile = tiles[index >> 6]
            yield tops[tile] + (index & 63), lefts[tile] + place

    def window(self, box: Box) -> CellArray:
        tiles = self._tiles_in(box)
        tops, lefts = (corner[tiles, None] for corner in self._corners)
        first_word = box.left // 64
        # Lines above and below the box land in one spare row.
        words = np.zeros((box.rows + 1, -(-right(box) // 64) - first_word), np.uint64)
        rows = (tops - box.top + _LINES).clip(-1, box.rows)
        words[rows, lefts // 64 - first_word] = self.words[tiles]
        skipped = box.left % 64
        return packed.unpack(words[:-1])[:, skipped : skipped + box.cols].copy()

    def tally(self, level: int, blocks: Box) -> Tally:
        box = in_cells(blocks, level)
        tiles = self._tiles_in(box)
        tiles = tiles[self._tile_populations[tiles] > 0]
        tops, lefts = (corner[tiles] for corner in self._corners)
        if level >= 6 or not len(tiles):
            tally = np.zeros((blocks.rows, blocks.cols), np.float32)
            places = (tops >> level) - blocks.top, (lefts >> level) - blocks.left
            np.add.at(tally, places, self._tile_populations[tiles])
            return tally
        side, fine = 64 >> level, min(level, BYTE_LEVEL)
        counts = counts_in_words(self.words[tiles].reshape(-1, 1), fine)
        for _ in range(fine, level):
            pairs = counts[::2].astype(np.uint16) + counts[1::2]
            counts = pairs[:, ::2] + pairs[:, 1::2]
        spanned = in_blocks(box, 6)
        laid = np.zeros((spanned.rows, side, spanned.cols, side), counts.dtype)
        rows, cols = (tops >> 6) - spanned.top, (lefts >> 6) - spanned.left
        laid[rows, :, cols] = counts.reshape(-1, side, side)
        place = in_cells(spanned, 6 - level)
        return laid.reshape(place.rows, place.cols)[slices(blocks, place)].astype(np.float32)

    @cached_property
    def _tile_populations(self) -> Tally:
        return np.asarray(np.bitwise_count(self.words).sum(axis=1, dtype=np.uint16), np.float32)

    @classmethod
    def aligned(cls, planes: Sequence[Self]) -> list[Self]:
        """The same planes, all on the same tiles."""
        first = planes[0].keys
        if all(plane.keys is first for plane in planes):  # They often come from one another.
            return list(planes)
        keys = _distinct([plane._used_keys for plane in planes])
        return [cls(keys, plane._words_at(keys)) for plane in planes]

    @cached_property
    def _used_keys(self) -> Integers:
        return self.keys[self.words.any(axis=1)]

    def with_words(self, words: Words) -> Self:
        return type(self)(self.keys, words)

    def advance(self, rule: Rule, generations: int) -> Self:
        plane = self
        while generations and len(plane.keys):
            if not plane.headroom:
                plane = plane._retiled()
            stretch = min(generations, plane.headroom)
            plane = plane._stepped(rule, stretch)
            generations -= stretch
        return plane

    @cached_property
    def _corners(self) -> Positions:
        rows = (self.keys + _ROW // 2) >> 32
        return rows * 64, (self.keys - rows * _ROW) * 64

    def _tiles_in(self, box: Box) -> Integers:
        tops, lefts = self._corners
        box = overlap(box, grown(ROOM, 2**35))
        start, stop = tops.searchsorted([box.top - 63, bottom(box)])
        lefts = lefts[start:stop]
        tiles: Integers = start + ((lefts > box.left - 64) & (lefts < right(box))).nonzero()[0]
        return tiles

    def _words_at(self, keys: Integers) -> Words:
        if not len(self.keys):
            return np.zeros((len(keys), 64), np.uint64)
        found = _find(self.keys, keys)
        words: Words = self.words[found.clip(max=len(self.keys) - 1)]
        words[found == len(self.keys)] = 0
        return words

    def _retiled(self) -> Self:
        """The same cells, on just the tiles that they could reach before the next choice."""
        strips = {-_ROW: self.words[:, :_REACH], 0: self.words, _ROW: self.words[:, -_REACH:]}
        needed = []
        for down, strip in strips.items():
            columns = np.bitwise_or.reduce(strip, axis=1)
            for across, near in (-1, columns & _WEST_EDGE), (0, columns), (1, columns & _EAST_EDGE):
                needed.append(self.keys[near != 0] + (down + across))
        keys = _distinct(needed)
        return type(self)(keys, self._words_at(keys), _find(keys, keys + _SIDES), _REACH)

    def _stepped(self, rule: Rule, generations: int) -> Self:
        assert self.links is not None
        north, south, west, east = self.links
        tiles, band = len(self.keys), packed.BAND // 66
        # Each tile gets a row above and below it, and a blank tile stands for all missing ones.
        now, later = (np.empty((tiles + 1, 66), np.uint64) for _ in range(2))
        now[:-1, 1:-1] = self.words
        now[-1] = later[-1] = 0
        step = word_stepper(rule, min(band, tiles) * 66, 1, generations * -(-tiles // band))
        for _ in range(generations):
            now[:-1, 0], now[:-1, -1] = now[north, -2], now[south, 1]
            for start in range(0, tiles, band):
                part = slice(start, min(start + band, tiles))
                beside = now.take(west[part], axis=0).ravel(), now.take(east[part], axis=0).ravel()
                step(now[part].ravel(), *beside, later[part].ravel()[1:-1])
            now, later = later, now
        return type(self)(self.keys, now[:-1, 1:-1], self.links, self.headroom - generations)


def _distinct(parts: list[Integers]) -> Integers:
    keys = np.concatenate(parts)
    keys.sort()
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys[is_first]


def _find(keys: Integers, wanted: Integers) -> Integers:
    """The index of each wanted key among the sorted `keys`, or their number if it is missing."""
    found = keys.searchsorted(wanted)
    if len(keys):
        found[keys.take(found, mode="clip") != wanted] = len(keys)
    return found
