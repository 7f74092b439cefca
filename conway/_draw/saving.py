"""Writing a film to files, perhaps within a given file size."""

import math
from contextlib import ExitStack
from itertools import repeat
from typing import NamedTuple

from conway._draw.outputs import Outputs
from conway._draw.render import frames
from conway._draw.sheets import plan_sheet
from conway._errors import ConwayError, note, notes_silenced
from conway._output.formats import DEFAULT_QUALITY, VIDEO_FORMATS
from conway._output.sinks import Written
from conway._output.writer import Writer, kind_of
from conway._plan.cues import cues
from conway._plan.plan import Plan, plan_film
from conway._progress import progress
from conway._request.option_values import Panels
from conway._request.recipe import Recipe

_LOWEST_QUALITY = 30
"""Below this a smaller picture looks better."""
_SMALLEST_SIDE = 160
"""Pixels that the longer side of a frame needs to be legible."""


def write_plan(plan: Plan, writer: Writer, panels: Panels | None = None) -> None:
    """Send the writer what it needs of the plan. Frames are drawn only if it wants them."""
    for sheet in writer.sheets:
        sheet.plan = plan_sheet(plan, panels)
    drawn = frames(plan) if writer.needs_frames else repeat(None)
    listed = cues(plan) if writer.needs_cues else repeat(None)
    with progress("filming", plan.frames) as tick:
        for frame, cue in zip(drawn, listed, strict=False):
            writer.write(frame, cue)
            tick()


class _Attempt(NamedTuple):
    """A finished draft, which has not replaced its target."""

    writer: Writer
    quality: int | None

    @property
    def written(self) -> Written:
        return self.writer.written[0]


def save_within(recipe: Recipe, whole: Plan, outputs: Outputs) -> list[Written]:
    """Write each target within its `max_size`: at a lower quality, and failing that smaller.

    `whole` is the recipe's plan at its full size. Every frame is kept.
    """
    with ExitStack() as stack:
        each_alone = (outputs._replace(names=(name,)) for name in outputs.names)
        writers = [stack.enter_context(_fitted(recipe, whole, each)) for each in each_alone]
    return [writer.written[0] for writer in writers]


def _fitted(recipe: Recipe, whole: Plan, output: Outputs) -> Writer:
    fps, (name,), quality, limit = whole.fps, output.names, output.quality, output.max_size or 0

    def attempt(plan: Plan, quality: int | None) -> _Attempt:
        """Write the plan. If it is too large, only the figures are kept."""
        writer = output._replace(quality=quality).writer(fps)
        with ExitStack() as stack:
            stack.callback(writer.discard)
            write_plan(plan, writer)
            if writer.finish()[0].bytes <= limit:
                stack.pop_all()
        return _Attempt(writer, quality)

    plan = whole
    asked = attempt(whole, quality)
    if asked.written.bytes <= limit:
        return asked.writer
    highest = quality or (DEFAULT_QUALITY if VIDEO_FORMATS[kind_of(name, fps)].space else 100)
    share, best = 1.0, attempt(whole, min(_LOWEST_QUALITY, highest))
    while best.written.bytes > limit:
        # A file grows at least as fast as the picture's side, and at most as its area.
        share *= min(max(math.sqrt(limit / best.written.bytes), 0.7), 0.9)
        smaller = _legible(recipe, share, whole)
        if smaller is None:
            raise ConwayError(
                f"cannot write {name}: nothing legible fits in {_in_units(limit)}; the smallest "
                f"is {_in_units(best.written.bytes)}, so raise --max-size, or show fewer frames"
            )
        if smaller.size != plan.size:
            plan, best = smaller, attempt(smaller, best.quality)
    try:
        low, high = best.quality or highest, highest + (plan is not whole)
        while high - low > 12:  # The room that is left goes back into quality.
            trial = attempt(plan, (low + high) // 2)
            if trial.written.bytes <= limit:
                best.writer.discard()
                best, low = trial, (low + high) // 2
            else:
                high = (low + high) // 2
    except BaseException:
        best.writer.discard()
        raise
    change = f"quality lowered to {best.quality}"
    if plan is not whole:
        sizes = "from {}x{} to {}x{}".format(*whole.size, *plan.size)
        kept_quality = best.quality == highest
        change = f"picture shrunk {sizes}" if kept_quality else f"{change}, and the picture {sizes}"
    note(f"{name} would be {_in_units(asked.written.bytes)}; to fit {_in_units(limit)}, {change}")
    return best.writer


def _legible(recipe: Recipe, share: float, whole: Plan) -> Plan | None:
    """The film at that share of its size, unless it is too small to read or to show its cells."""
    try:
        with notes_silenced():
            plan = plan_film(recipe, share)
    except ConwayError:  # Its text leaves no room.
        return None
    loses_cells = _smallest_cell(plan) < 1 <= _smallest_cell(whole)
    is_tiny = max(plan.size) < _SMALLEST_SIDE or share < 0.02
    return None if loses_cells or is_tiny else plan


def _in_units(length: int) -> str:
    return f"{length / 1e6:.3g} MB" if length >= 1e6 else f"{length / 1e3:.3g} kB"


def _smallest_cell(plan: Plan) -> float:
    return min((min(shot.camera.scales) for shot in plan.shots), default=math.inf)
