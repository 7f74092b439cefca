"""From a run and its options to a clip: first the plan, then a frame for each moment."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from conway._film.clip import Clip
from conway._film.moments import moments
from conway._film.options import Options
from conway._film.staging import Stage, stage
from conway._film.timeline import frame_count, plan_timeline
from conway._frame import Frame
from conway._output.sheet import evenly_spaced
from conway._picture.history import History
from conway._world.run import Run


def shoot(run: Run, options: Options, shrink: float = 1) -> Clip:
    """Plan the shot, at that share of its size. Nothing is drawn until its frames are wanted."""
    staged = stage(plan_timeline(run, options), options, shrink)
    timeline = staged.timeline
    return Clip(
        options.fps,
        staged.size,
        None if timeline.is_open_ended else frame_count(timeline.length, options),
        partial(_frames, staged, options),
        options.loop,
        timeline.generations[-1],
        staged.camera.smallest_scale,
    )


def _frames(staged: Stage, options: Options) -> Iterator[Frame]:
    timeline, camera, _, composer_for = staged
    history = History(timeline.run, options.style.shading, timeline.first, timeline.step)
    stills = {timeline.generations[board] for board in evenly_spaced(timeline.length)}
    is_labelled = "{generation}" in options.style.caption
    drawn, rule = None, timeline.first.rule
    for moment in moments(timeline, camera, options):
        if moment != drawn:
            shown, coming = history.at(moment.generation), history.at(moment.coming)
            rule = max(rule, shown.world.rule, coming.world.rule, key=attrgetter("states"))
            frame = composer_for(rule).frame(shown, coming, moment.fade, moment.view, moment.time)
            frame, drawn = frame._replace(keeps_palette=timeline.run.has_rule), moment
        if moment.generation in stills:
            stills.remove(moment.generation)
            yield frame._replace(still="" if is_labelled else f"generation {moment.generation}")
        else:
            yield frame
