"""Drawing the boards and arrays that a `VideoWriter` is given one by one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import numpy as np

from conway._draw.render import frames
from conway._errors import ConwayError
from conway._frame import Frame
from conway._output.writer import Writer
from conway._plan.plan import plan_film
from conway._plan.refusals import what_needs_two_passes
from conway._public.own_arrays import read_board_or_array
from conway._request.options import Options
from conway._request.recipe import movie_recipe
from conway._source.own_arrays import SpaceTime, is_row, read_array
from conway._source.recording import LOOK_AHEAD, Recording, Stream, read_item
from conway._world.run import Run
from conway._world.world import World


class BoardRecorder:
    """Draws boards as `Movie` does, as soon as it can.

    That is a few boards behind the user's loop, since a theme may show what comes next. If the
    camera or a graph must know the whole run, it is at the end.
    """

    def __init__(self, writer: Writer, options: Options) -> None:
        self._writer, self._options = writer, options
        self._waiting: deque[World] = deque()
        self._rows: list[Any] = []
        self._first: World | None = None
        self._added = 0
        self._frames: Iterator[Frame] | None = None

    def add(self, board: Any) -> None:
        if self._rows or (is_row(board) and not self._added):
            self._rows.append(np.array(board))
            return
        world = read_item(board, self._added, read_board_or_array, self._first)
        self._first, self._added = self._first or world, self._added + 1
        self._waiting.append(world)
        while len(self._waiting) > LOOK_AHEAD and not what_needs_two_passes(world, self._options):
            if self._frames is None:
                self._frames = self._frames_of(Stream(self._taken(), _as_it_is))
            elif frame := next(self._frames, None):
                self._writer.write(frame)
            else:
                raise ConwayError("this video has stopped at an earlier error")

    def finish(self) -> None:
        if self._rows:
            self._frames = self._frames_of(Recording(SpaceTime(self._rows), read_array))
        for frame in self._frames or self._frames_of(Recording(list(self._waiting), _as_it_is)):
            self._writer.write(frame)

    def _frames_of(self, run: Run) -> Iterator[Frame]:
        given = {each.name: getattr(self._options, each.name) for each in fields(Options)}
        return frames(plan_film(movie_recipe(lambda: run, given)))

    def _taken(self) -> Iterator[World]:
        while self._waiting:
            yield self._waiting.popleft()


def _as_it_is(world: World) -> World:
    return world
