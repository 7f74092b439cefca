"""`Player`, which goes through the frames of any film, forwards only."""

from itertools import chain, repeat

from conway._draw.render import frames
from conway._plan.plan import Plan

_SLOWEST, _FASTEST = 1 / 16, 64


class Player:
    """The frame that is on the screen, and how the film goes on from it."""

    is_paused = False
    speed = 1.0
    """How many times faster than its frame rate the film plays."""

    def __init__(self, plan: Plan) -> None:
        self.fps = float(plan.fps)
        loops = len(plan.clips) == len(plan.shots) == 1 and plan.shots[0].timeline.cycle
        self._frames = chain.from_iterable(map(frames, repeat(plan) if loops else [plan]))
        self.frame = next(self._frames)

    def forward(self) -> None:
        """Go to the next frame. The last frame stays."""
        self.frame = next(self._frames, self.frame)

    def step_forward(self) -> None:
        self.is_paused = True
        self.forward()

    def pause_or_play(self) -> None:
        self.is_paused = not self.is_paused

    def faster(self) -> None:
        self.speed = min(self.speed * 2, _FASTEST)

    def slower(self) -> None:
        self.speed = max(self.speed / 2, _SLOWEST)
