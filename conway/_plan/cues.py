"""What every frame of a plan shows, for the cue sheet, and which frames go on a contact sheet."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count, pairwise, repeat, zip_longest

import numpy as np

from conway._output.contact_sheet import SheetPlan
from conway._output.cue_sheet import Cue
from conway._plan.plan import Clip, LineupPlan, Plan, TitlePlan
from conway._plan.shots import Shot
from conway._plan.timeline import Timeline
from conway._request.option_values import Panels

_PANELS, _STORYBOARD_PANELS, _PANELS_FOR_A_SHOT = 12, 24, 3
_MOST_COMPARED = 100_000
"""In live cells."""


def cues(plan: Plan) -> Iterator[Cue]:
    """A cue for each frame. Nothing is drawn."""
    numbers = count(1)
    return chain.from_iterable(_cues_of(clip, numbers) for clip in plan.clips)


def plan_sheet(plan: Plan, panels: Panels | None) -> SheetPlan:
    """Evenly spaced generations of a single shot, or a storyboard with panels from each shot."""
    clip, (wanted, across) = plan.clips[0], panels or (None, None)
    if len(plan.clips) > 1 or len(clip.lengths) > 1:
        return SheetPlan(_storyboard_frames(plan, wanted), across, is_storyboard=True)
    if isinstance(clip, TitlePlan):
        return SheetPlan({0})
    timeline = max((shot.timeline for shot in plan.shots), key=lambda each: each.frames)
    options = timeline.options
    times = _with_every_phase(timeline, _evenly_spaced(range(timeline.length), wanted or _PANELS))
    frames = {options.held_frames + time for time in times}
    if isinstance(clip, LineupPlan):
        heading, room, *_ = clip.backdrop
        end = room.top * bool(heading.text)
        return SheetPlan(frames, across, False, True, heading.text, (end, end), heading.font.file)
    texts = clip.shots[0].layout.texts
    title_end, caption_end = ((top + text.height) * bool(text.text) for text, top in texts)
    is_named = "{generation}" in options.style.caption or callable(options.caption)
    ends = title_end, max(title_end, caption_end)
    return SheetPlan(frames, across, False, not is_named, options.title or "", ends, options.font)


def _with_every_phase(timeline: Timeline, times: set[int]) -> set[int]:
    """The times, moved a little where a panel would repeat another and a new phase is near.

    Evenly spaced panels may be whole periods apart, and then they miss phases of an oscillator.
    """
    if timeline.source.contents or timeline.first.population > _MOST_COMPARED:
        return times

    @cache
    def look(time: int) -> object:
        cells = timeline.source.at(timeline.generations[time], timeline.first).cells
        return cells.bounds, cells.fingerprint(is_thorough=cells.population <= _MOST_COMPARED)

    seen, chosen = set[object](), set[int]()
    for time, following in pairwise([*sorted(times), timeline.length]):
        near = range(time, min(following, time + len(times)))
        chosen.add(best := next((each for each in near if look(each) not in seen), time))
        seen.add(look(best))
    return chosen


def _cues_of(clip: Clip, numbers: Iterator[int]) -> Iterator[Cue]:
    if isinstance(clip, TitlePlan):
        yield from repeat(Cue(next(numbers), clip.place.line), clip.frames)
    elif isinstance(clip, LineupPlan):
        number = next(numbers)
        for panels in zip_longest(*(_cues_of(panel, count()) for panel in clip.panels)):
            running = [cue for cue in panels if cue]
            is_fading = any(cue.is_fading for cue in running)
            yield Cue(number, clip.place.line, running[0].generation, None, is_fading)
    else:
        for shot in clip.shots:
            yield from _cues_of_shot(shot, next(numbers))


def _cues_of_shot(shot: Shot, number: int) -> Iterator[Cue]:
    for moment in map(shot.timeline.moment, range(shot.timeline.frames)):
        view = shot.layout.painted_view(shot.camera.view(moment.time))
        line = shot.timeline.place.line
        yield Cue(number, line, moment.generation, view.exact_box, moment.fade > 0)


def _storyboard_frames(plan: Plan, wanted: int | None) -> set[int]:
    """A few frames from each shot, but none from a dissolve."""
    shots, end = list[tuple[range, bool]](), 0
    for clip, dissolve in zip(plan.clips, plan.dissolves, strict=True):
        clean_from = end + dissolve
        for length, _ in clip.lengths:
            shots.append((range(max(end, clean_from), end + length), isinstance(clip, TitlePlan)))
            end += length
    if wanted:
        return _evenly_spaced([frame for frames, _ in shots for frame in frames], wanted)
    each = min(_PANELS_FOR_A_SHOT, _STORYBOARD_PANELS // len(shots))
    chosen: set[int] = set()
    for frames, is_card in shots:
        from_the_middle = is_card or each < 2
        chosen.update(
            frames[len(frames) // 2 :][:1] if from_the_middle else _evenly_spaced(frames, each)
        )
    return chosen


def _evenly_spaced(numbers: Sequence[int], most: int) -> set[int]:
    """Up to `most` of the numbers, from the first to the last."""
    places = np.linspace(0, len(numbers) - 1, min(most, len(numbers)))
    return {numbers[round(place)] for place in places}
