"""A planned film, ready to be drawn any number of times."""

from collections.abc import Iterator
from itertools import chain, count, islice, pairwise, repeat
from typing import NamedTuple

from conway import _limits
from conway._film.options import Look, Pace
from conway._film.staging import stage
from conway._film.timeline import Timeline, plan_timeline, run_ahead
from conway._frame import Frame
from conway._picture.composer import Composer
from conway._picture.history import Snapshot, snapshots
from conway._world.run import Run
from conway._world.world import World


class Shot(NamedTuple):
    frame: Frame
    board: int | None
    """On the first frame of each board, that board's number in the film."""


class Film(NamedTuple):
    timeline: Timeline
    pace: Pace
    look: Look
    composer: Composer

    @property
    def frames(self) -> int:
        return _frame_count(self.timeline, self.pace)

    def shots(self) -> Iterator[Shot]:
        smooth, held = self.pace.smooth, self.pace.held_frames
        pairs = islice(pairwise(chain(self._snapshots(), [None])), self.timeline.boards)
        for index, (state, coming) in enumerate(pairs):
            assert state is not None
            frame = self.composer.frame(index, state)
            yield Shot(frame, index)
            if index == 0:
                yield from repeat(Shot(frame, None), held)
            for part in range(1, smooth):
                if coming:
                    frame = self.composer.frame(index + part / smooth, state, coming)
                yield Shot(frame, None)
        yield from repeat(Shot(frame, None), held)

    def _snapshots(self) -> Iterator[Snapshot]:
        """A loop has one more, for its last board to fade into."""
        first, boards, step, cycle, warm_up_from = self.timeline
        earliest = warm_up_from or first
        skipped = (first.generation - earliest.generation) // step
        states = snapshots(
            Run(earliest).through(count(earliest.generation, step)), self.look.theme.shading
        )
        return islice(states, skipped, skipped + boards + (cycle is not None))


def plan(board: World, pace: Pace, look: Look, *, quiet: bool) -> Film:
    timeline = plan_timeline(run_ahead(board, pace.start, quiet=quiet), pace, quiet=quiet)
    _limits.check_frame_count(_frame_count(timeline, pace))
    timeline, composer = stage(timeline, pace, look, quiet=quiet)
    return Film(timeline, pace, look, composer)


def _frame_count(timeline: Timeline, pace: Pace) -> int:
    return timeline.boards * pace.smooth + 2 * pace.held_frames
