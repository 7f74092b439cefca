"""From a world and its options to a clip: first the plan, then a frame for each moment."""

from collections.abc import Iterator

from conway._film.clip import Clip
from conway._film.moments import moments
from conway._film.options import Options
from conway._film.staging import Stage, stage
from conway._film.timeline import frame_count, plan_timeline
from conway._frame import Frame
from conway._output.sheet import evenly_spaced
from conway._picture.history import History
from conway._world.run import Run
from conway._world.world import World


def shoot(world: World, options: Options) -> Clip:
    """Plan the shot. Nothing is drawn until the clip's frames are asked for."""
    staged = stage(plan_timeline(Run(world), options), options)
    length = frame_count(staged.timeline.length, options)
    last = staged.timeline.generations[-1]
    return Clip(options.fps, length, lambda: _frames(staged, options), options.loop, last)


def _frames(staged: Stage, options: Options) -> Iterator[Frame]:
    timeline, camera, composer = staged
    history = History(timeline.run, options.style.shading, timeline.first, timeline.step)
    stills = {timeline.generations[board] for board in evenly_spaced(timeline.length)}
    is_labelled = "{generation}" in options.style.caption
    drawn = None
    for moment in moments(timeline, camera, options):
        if moment != drawn:
            shown, coming = history.at(moment.generation), history.at(moment.coming)
            frame = composer.frame(shown, coming, moment.fade, moment.view, moment.time)
            drawn = moment
        if moment.generation in stills:
            stills.remove(moment.generation)
            yield frame._replace(still="" if is_labelled else f"generation {moment.generation}")
        else:
            yield frame
