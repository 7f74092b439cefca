"""What every frame of a plan shows, for the cue sheet."""

from collections.abc import Iterator
from itertools import chain, count, repeat, zip_longest

from conway._output.cue_sheet import Cue
from conway._plan.plan import Clip, LineupPlan, Plan, TitlePlan
from conway._plan.shots import Shot


def cues(plan: Plan) -> Iterator[Cue]:
    """A cue for each frame. Nothing is drawn."""
    numbers = count(1)
    return chain.from_iterable(_cues_of(clip, numbers) for clip in plan.clips)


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
