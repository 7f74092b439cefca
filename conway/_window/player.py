"""`Player`, which goes through the frames of any film, forwards and backwards."""

from conway._draw.render import frames
from conway._plan.plan import Plan

_SLOWEST, _FASTEST = 1 / 16, 64


class Player:
    """The frame that is on the screen, and how the film goes on from it."""

    is_paused = False
    speed = 1.0
    """How many times faster than its frame rate the film plays."""
    message = ""
    """The answer to what the user did last."""

    def __init__(self, film: Plan) -> None:
        self.film, self.fps = film, float(film.fps)
        self.play(film)

    @property
    def place(self) -> tuple[str, float]:
        """Where we are, in words, and as a share of the slider."""
        last = self.film.frames - 1
        return f"frame {self.number} of {last}", self.number / max(last, 1)

    def play(self, plan: Plan, number: int = 0) -> None:
        """Show that frame of a plan, and go on from there."""
        coming = frames(plan, number)
        self.frame, self._coming, self.plan, self.number = next(coming), coming, plan, number

    def forward(self) -> None:
        if frame := next(self._coming, None):
            self.frame, self.number = frame, self.number + 1
        else:
            self.go_past_the_end()

    def go_past_the_end(self) -> None:
        """A loop begins again. Any other film stays on its last frame."""
        if len(self.film.clips) == len(self.film.shots) == 1 and self.film.shots[0].timeline.cycle:
            self.play(self.film)

    def step_back(self) -> None:
        self.is_paused = True
        self.play(self.film, max(self.number - 1, 0))

    def slide_to(self, share: float) -> None:
        """Go that far along the slider, from 0 to 1."""
        self.is_paused = True
        self.play(self.film, round(share * (self.film.frames - 1)))

    def step_forward(self) -> None:
        self.is_paused = True
        self.forward()

    def pause_or_play(self) -> None:
        self.is_paused = not self.is_paused

    def faster(self) -> None:
        self.speed = min(self.speed * 2, _FASTEST)

    def slower(self) -> None:
        self.speed = max(self.speed / 2, _SLOWEST)
