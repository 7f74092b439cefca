"""Writing a clip to files, also within a given size."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from fractions import Fraction
from typing import NamedTuple

from conway._errors import ConwayError, OptionError, note, notes_silenced
from conway._film.clip import Clip
from conway._output.formats import DEFAULT_QUALITY, VIDEO_FORMATS
from conway._output.sinks import Written
from conway._output.writer import SHEET, Writer, kind_of
from conway._progress import progress
from conway._world.recording import needs_a_list

_LOWEST_QUALITY = 30
"""Below this a smaller picture looks better."""
_SMALLEST_SIDE = 160
"""Pixels that the longer side of a frame needs to be legible."""


class _Attempt(NamedTuple):
    """A finished draft, which has not replaced its target."""

    writer: Writer
    quality: int | None

    @property
    def written(self) -> Written:
        return self.writer.written[0]


def write_clip(clip: Clip, writer: Writer) -> None:
    if clip.length is None and SHEET in writer.kinds:
        raise needs_a_list("a contact sheet, unless iterations says how many there are,")
    with progress("filming", clip.length) as tick:
        for frame in clip.frames():
            writer.write(frame)
            tick()


def save_within(
    limit: int,
    clip_at: Callable[[float], Clip],
    names: Sequence[str],
    fps: Fraction,
    quality: int | None,
) -> list[Written]:
    """Write each target in `limit` bytes at most: at a lower quality, and failing that smaller.

    `clip_at` gives the film at a share of its size. Every frame is kept.
    """
    Writer(names, fps).discard()  # A bad target is refused before the long work.
    for name in names:
        if kind_of(name, fps) not in VIDEO_FORMATS:
            raise OptionError(f"--max-size is for videos, and {name} would not be one")
    with ExitStack() as stack:
        writers = [
            stack.enter_context(_fitted(limit, clip_at, name, fps, quality)) for name in names
        ]
    return [writer.written[0] for writer in writers]


def _fitted(
    limit: int, clip_at: Callable[[float], Clip], name: str, fps: Fraction, quality: int | None
) -> Writer:
    def attempt(clip: Clip, quality: int | None) -> _Attempt:
        """Write the clip. If it is too large, only the figures are kept."""
        writer = Writer([name], fps, quality)
        with ExitStack() as stack:
            stack.callback(writer.discard)
            write_clip(clip, writer)
            if writer.finish()[0].bytes <= limit:
                stack.pop_all()
        return _Attempt(writer, quality)

    clip = whole = clip_at(1)
    asked = attempt(whole, quality)
    if asked.written.bytes <= limit:
        return asked.writer
    highest = quality or (DEFAULT_QUALITY if VIDEO_FORMATS[kind_of(name, fps)].space else 100)
    share, best = 1.0, attempt(whole, min(_LOWEST_QUALITY, highest))
    while best.written.bytes > limit:
        # A file grows at least as fast as the picture's side, and at most as its area.
        share *= min(max(math.sqrt(limit / best.written.bytes), 0.7), 0.9)
        smaller = _legible(clip_at, share, whole)
        if smaller is None:
            raise ConwayError(
                f"cannot write {name}: nothing legible fits in {_in_units(limit)}; the smallest "
                f"is {_in_units(best.written.bytes)}, so raise --max-size, or show fewer frames"
            )
        if smaller.size != clip.size:
            clip, best = smaller, attempt(smaller, best.quality)
    try:
        low, high = best.quality or highest, highest + (clip is not whole)
        while high - low > 12:  # The room that is left goes back into quality.
            trial = attempt(clip, (low + high) // 2)
            if trial.written.bytes <= limit:
                best.writer.discard()
                best, low = trial, (low + high) // 2
            else:
                high = (low + high) // 2
    except BaseException:
        best.writer.discard()
        raise
    change = f"quality lowered to {best.quality}"
    if clip is not whole:
        sizes = "from {}x{} to {}x{}".format(*whole.size, *clip.size)
        kept_quality = best.quality == highest
        change = f"picture shrunk {sizes}" if kept_quality else f"{change}, and the picture {sizes}"
    note(f"{name} would be {_in_units(asked.written.bytes)}; to fit {_in_units(limit)}, {change}")
    return best.writer


def _legible(clip_at: Callable[[float], Clip], share: float, whole: Clip) -> Clip | None:
    """The film at that share of its size, unless it is too small to read or to show its cells."""
    try:
        with notes_silenced():
            clip = clip_at(share)
    except ConwayError:  # Its text leaves no room.
        return None
    loses_cells = clip.cell_pixels < 1 <= whole.cell_pixels
    is_tiny = max(clip.size) < _SMALLEST_SIDE or share < 0.02
    return None if loses_cells or is_tiny else clip


def _in_units(length: int) -> str:
    return f"{length / 1e6:.3g} MB" if length >= 1e6 else f"{length / 1e3:.3g} kB"
