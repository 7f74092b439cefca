"""Packing cells as bits, 64 to a machine word, and finding them there again."""

import numpy as np

from conway._arrays import CellArray, Integers, Words

BAND = 24_000
"""Words to step at a time, so that the intermediate results stay in the processor's cache."""

_ONE = np.array(1, np.uint64)


def pack(cells: CellArray) -> Words:
    rows, cols = cells.shape
    octets = np.zeros((rows, -(-cols // 64) * 8), np.uint8)
    octets[:, : -(-cols // 8)] = np.packbits(cells, axis=1, bitorder="little")
    return octets.view("<u8").astype(np.uint64, copy=False)


def unpack(words: Words) -> CellArray:
    octets = np.ascontiguousarray(words, "<u8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")


def count(words: Words) -> int:
    return int(np.bitwise_count(words).sum())


def set_bits(words: Words) -> tuple[Integers, Integers]:
    """For each live cell, the flat index of its word and its place in that word."""
    flat = words.ravel()
    used = (flat != 0).nonzero()[0]
    bits = unpack(flat[used]).view(np.bool_).nonzero()[0]
    return used[bits >> 6], bits & 63


def bit(places: Integers) -> Words:
    """For each column, the word in which only that column's cell is alive."""
    return _ONE << (places & 63).astype(np.uint64)


def workspace(length: int) -> Words:
    """Scratch rows for stepping that many words. Making new arrays each time would be slow."""
    return np.empty((5, length), np.uint64)
