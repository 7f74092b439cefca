"""What a run cannot do for a film. It is all checked here, before anything is drawn.

A board under a rule can do nearly everything. A user's own arrays have no rule that we could run
further. A generator also gives each array only once, so nothing can be known about it in advance.
"""

from conway import _limits
from conway._errors import OptionError
from conway._plan.timeline import Timeline
from conway._request.option_values import AUTO, FIT, Change, Follow
from conway._request.options import Options
from conway._rules.life_like import CONWAY
from conway._rules.unknown import UnknownRule
from conway._source.recording import needs_a_list
from conway._world.run import Run
from conway._world.world import World


def check_options(run: Run, options: Options) -> None:
    """Refuse the options that this run cannot serve, whichever generations are shown."""
    rule = run.origin.rule
    if AUTO in (options.labels or ()) and rule not in (CONWAY, UnknownRule(1)):
        raise OptionError(f"--label auto knows the objects of B3/S23 only, not of {rule}")
    needs_a_rule = {
        "loop": options.loop,
        "until_stable": options.until_stable,
        "{rule} in a caption": "{rule}" in options.style.caption and isinstance(rule, UnknownRule),
    }
    for what in filter(needs_a_rule.get, () if run.has_rule else needs_a_rule):
        raise OptionError(f"{what} needs a rule to run; give Movie one Board, not your own arrays")
    if not run.is_repeatable and (part := what_needs_two_passes(run.origin, options)):
        raise needs_a_list(part)


def check_timeline(timeline: Timeline) -> None:
    """Refuse a shot that is too long, or that skips generations which it needs."""
    run, options = timeline.run, timeline.options
    if not timeline.is_endless:
        _limits.check_frame_count(timeline.frames)
    elif options.moves_camera:
        raise OptionError(
            "a camera move needs to know the film's length; "
            "give iterations or seconds, or pass a list of the arrays"
        )
    elapsed = 0 if timeline.is_endless else timeline.end - run.origin.generation
    if any(abs(speed) * max(elapsed, 1) > _limits.POSITION for speed in options.travel or ()):
        raise OptionError("--travel would take the camera past the position limit, 2^60 cells")
    if not options.style.shading.needs_every_generation:
        return
    if run.has_rule and timeline.end - run.origin.generation > _limits.FRAMES:
        raise OptionError(
            f"the history theme looks at every generation, so at {_limits.FRAMES:,} at most"
        )
    if not run.is_repeatable and len(set(timeline.generations)) <= timeline.end:
        raise needs_a_list("the history theme, where generations are skipped,")


def what_needs_two_passes(first: World, options: Options) -> str | None:
    """The part of a film, if there is one, that must know the later generations in advance."""
    camera, zoom = options.camera, options.zoom
    ends = [camera, *(each.end for each in (camera, zoom) if isinstance(each, Change))]
    if isinstance(camera, Follow) or (FIT in ends and not first.surface.box):
        return "finding the cells, with no camera box,"
    return "a graph" if options.graph else "a part" if options.parts else None
