"""Changing the palettes of frames: to join two frames, or to have fewer colours."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from conway._arrays import Pixels
from conway._frame import Frame
from conway._picture.bands import looked_up

_ALWAYS_KEPT = 3
"""The background, and the colours of dead and of live cells."""


def simplified(frame: Frame, quality: int) -> Frame:
    """The frame with near colours merged: the more of them, the lower the quality."""
    assert frame.palette is not None
    return frame._replace(pixels=looked_up(frame.pixels, _merges(frame.palette.tobytes(), quality)))


def dissolved(old: Frame, new: Frame, share: float) -> Frame:
    """`old` with that share of `new`. The commonest colours are exact, so a fade has no bands."""
    if old.palette is None or new.palette is None:
        return Frame(np.rint(old.rgb() * (1 - share) + new.rgb() * share).astype(np.uint8))
    pairs = old.pixels.astype(np.uint16) << 8 | new.pixels
    counts = np.bincount(pairs.ravel(), minlength=2**16)
    used = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    colours = np.rint(old.palette[used >> 8] * (1 - share) + new.palette[used & 255] * share)
    palette, indices = _palette_of(colours.astype(np.uint8))
    table = np.zeros(2**16, np.uint8)
    table[used] = indices
    return Frame(table.take(pairs), palette)


def on_one_palette(frames: Sequence[Frame]) -> tuple[Pixels | None, list[Pixels]]:
    """One palette for all the frames, and their pixels as indices into it. Or else all as RGB."""
    palettes = [frame.palette.tobytes() for frame in frames if frame.palette is not None]
    if len(palettes) < len(frames):
        return None, [frame.rgb() for frame in frames]
    palette, tables = _shared(tuple(dict.fromkeys(palettes)))
    pairs = zip(frames, palettes, strict=True)
    return palette, [looked_up(frame.pixels, tables[own]) for frame, own in pairs]


@lru_cache(maxsize=4)
def _shared(palettes: tuple[bytes, ...]) -> tuple[Pixels, dict[bytes, bytes]]:
    # Each palette has its main colours first, so they take turns.
    colours = np.stack([np.frombuffer(each, np.uint8).reshape(256, 3) for each in palettes], axis=1)
    palette, indices = _palette_of(colours.reshape(-1, 3))
    tables = indices.reshape(256, len(palettes)).T
    return palette, {each: table.tobytes() for each, table in zip(palettes, tables, strict=True)}


def _palette_of(colours: Pixels) -> tuple[Pixels, Pixels]:
    """A palette for colours that come in order of importance, and the index for each of them."""
    distinct = np.array(list(dict.fromkeys(map(tuple, colours.tolist()))), float)
    kept = list(range(min(len(distinct), 255 if len(distinct) <= 255 else 128)))
    if len(kept) < len(distinct):  # The other places go to whatever is served worst.
        errors = np.square(distinct[:, None] - distinct[kept]).sum(axis=2).min(axis=1)
        while len(kept) < 255:
            kept.append(int(errors.argmax()))
            errors = np.minimum(errors, np.square(distinct - distinct[kept[-1]]).sum(axis=1))
    chosen = distinct[kept]
    nearest = (np.square(chosen).sum(axis=1) - 2 * (colours @ chosen.T)).argmin(axis=1)
    palette = np.concatenate([chosen, np.repeat(chosen[:1], 256 - len(chosen), axis=0)])
    return palette.astype(np.uint8), nearest.astype(np.uint8)


@lru_cache(maxsize=8)
def _merges(palette: bytes, quality: int) -> bytes:
    """For each index, the one to use. It depends on the palette alone, so nothing flickers."""
    colours: Pixels = np.frombuffer(palette, np.uint8).reshape(256, 3)
    distances = np.linalg.norm(colours[:, None].astype(float) - colours, axis=2)
    tolerance = 200 * (1 - quality / 100) ** 1.5
    kept = list(range(_ALWAYS_KEPT))
    for index in range(_ALWAYS_KEPT, 255):
        if distances[index, kept].min() > tolerance:
            kept.append(index)
    return bytes(kept[nearest] for nearest in distances[:, kept].argmin(axis=1))
