"""Making a loop seamless, so that its last frame leads into its first.

The cells repeat from the loop's first generation, but the picture may not. Ages and trails need
time to build up, and the far end of a gun's stream must first leave the view. So the loop is put
off by whole periods. This can be done only when the view is known.
"""

from dataclasses import replace

from conway._analysis.periodic_groups import reach_of, time_to_part
from conway._plan.timeline import Timeline
from conway._world.box import Box, grown, moved


def put_off(loop: Timeline, visible: Box) -> tuple[Timeline, tuple[int, int]]:
    """The seamless loop, and how far the pattern travels until it begins.

    `visible` is the view at the first generation of `loop`.
    """
    fate = loop.cycle
    assert fate is not None
    assert fate.age is not None
    assert fate.period is not None
    delay = _rounded_up(loop.options.style.shading.memory, loop.length) * loop.step
    if emitter := fate.emitter:
        # This is the view as it will be at the age that the emitter describes.
        velocity, ahead = emitter.lap.velocity, fate.emitter_age - fate.age
        later = grown(moved(visible, *(int(speed * ahead) for speed in velocity)), any(velocity))
        view = reach_of(later, velocity)
        wait = max(time_to_part(each.reach, view) or 0 for each in emitter.ends + emitter.strays)
        delay += _rounded_up(ahead + emitter.lap.generations + wait, fate.period)
    down, across = (delay // fate.period * cells for cells in fate.shift or (0, 0))
    return replace(loop, start=loop.start + delay), (down, across)


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
