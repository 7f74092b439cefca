"""What every frame of a plan shows, for the cue sheet, and which frames go on a contact sheet."""

from collections.abc import Iterator
from itertools import chain, count, repeat, zip_longest

import numpy as np

from conway._film.moments import moments
from conway._film.plan import LineupPlan, MoviePlan, Part, Plan, TitlePlan
from conway._film.shots import Shot
from conway._output.contact_sheet import SheetPlan
from conway._output.cue_sheet import Cue

_PANELS, _STORYBOARD_PANELS, _PANELS_FOR_A_SHOT = 12, 24, 3


def cues(plan: Plan) -> Iterator[Cue]:
    """A cue for each frame. Nothing is drawn."""
    numbers = count(1)
    return chain.from_iterable(_cues_of(part, numbers) for part in plan.parts)


def plan_sheet(plan: Plan) -> SheetPlan:
    """Evenly spaced generations of a single shot, or a storyboard with panels from each shot."""
    part = plan.parts[0]
    if len(plan.parts) > 1 or len(part.lengths) > 1:
        return SheetPlan(_storyboard_frames(plan), is_storyboard=True)
    if isinstance(part, TitlePlan):
        return SheetPlan({0})
    timeline = max((shot.timeline for shot in plan.shots), key=lambda each: each.frames)
    options = timeline.options
    times = _evenly_spaced(0, timeline.length - 1, _PANELS)
    frames = {options.held_frames + time * options.smooth for time in times}
    is_named = isinstance(part, MoviePlan) and "{generation}" in options.style.caption
    return SheetPlan(frames, names_generations=not is_named)


def _cues_of(part: Part, numbers: Iterator[int]) -> Iterator[Cue]:
    if isinstance(part, TitlePlan):
        yield from repeat(Cue(next(numbers), part.place.line), part.frames)
    elif isinstance(part, LineupPlan):
        number = next(numbers)
        for panels in zip_longest(*(_cues_of(panel, count()) for panel in part.panels)):
            running = [cue for cue in panels if cue]
            is_fading = any(cue.is_fading for cue in running)
            yield Cue(number, part.place.line, running[0].generation, None, is_fading)
    else:
        for shot in part.shots:
            yield from _cues_of_shot(shot, next(numbers))


def _cues_of_shot(shot: Shot, number: int) -> Iterator[Cue]:
    for moment in moments(shot.timeline, shot.next_generation):
        view = shot.layout.painted_view(shot.camera.view(moment.time))
        line = shot.timeline.place.line
        yield Cue(number, line, moment.generation, view.exact_box, moment.fade > 0)


def _storyboard_frames(plan: Plan) -> set[int]:
    shots = sum(len(part.lengths) for part in plan.parts)
    each = max(min(_PANELS_FOR_A_SHOT, _STORYBOARD_PANELS // shots), 1)
    frames, end = set[int](), 0
    for part, dissolve in zip(plan.parts, plan.dissolves, strict=True):
        clean_from = end + dissolve
        for length, _ in part.lengths:
            first, end = max(end, clean_from), end + length
            if first < end:
                frames |= _evenly_spaced(first, end - 1, 1 if isinstance(part, TitlePlan) else each)
    return frames


def _evenly_spaced(first: int, last: int, most: int) -> set[int]:
    """Up to `most` numbers, from the first to the last. A single one is from the middle."""
    if most == 1:
        return {(first + last + 1) // 2}
    return set(np.linspace(first, last, min(most, last - first + 1)).round().astype(int).tolist())
