"""Drawing the boards that a `VideoWriter` is given one by one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from conway._film.options import Options
from conway._film.plan import plan_film
from conway._film.recipe import movie_recipe
from conway._film.render import frames
from conway._frame import Frame
from conway._output.writer import Writer
from conway._public.own_arrays import read_board
from conway._world.box import Box
from conway._world.recording import Recording, Stream, read_item
from conway._world.run import Run
from conway._world.world import World


class BoardRecorder:
    """Draws boards as `Movie` does, as soon as it can.

    That is one board behind the caller, since a theme may show what comes next. If the camera or
    a graph must know the whole run, it is at the end.
    """

    def __init__(self, writer: Writer, options: Options) -> None:
        self._writer, self._options = writer, options
        self._waiting: deque[World] = deque()
        self._first: World | None = None
        self._added = 0
        self._frames: Iterator[Frame] | None = None

    def add(self, board: Any) -> None:
        world = read_item(board, self._added, read_board, self._first)
        self._first, self._added = self._first or world, self._added + 1
        self._waiting.append(world)
        while len(self._waiting) > 1 and not self._needs_every_board(world):
            if self._frames is None:
                self._frames = self._frames_of(Stream(self._taken(), _as_it_is))
            else:
                self._writer.write(next(self._frames))

    def finish(self) -> None:
        if self._frames is None:
            self._frames = self._frames_of(Recording(list(self._waiting), _as_it_is))
        for frame in self._frames:
            self._writer.write(frame)

    def _frames_of(self, run: Run) -> Iterator[Frame]:
        given = {each.name: getattr(self._options, each.name) for each in fields(Options)}
        return frames(plan_film(movie_recipe(lambda: run, given)))

    def _needs_every_board(self, world: World) -> bool:
        camera = self._options.camera
        is_still = isinstance(camera, Box) or (camera == "fit" and bool(world.surface.box))
        return self._options.graph or not is_still

    def _taken(self) -> Iterator[World]:
        while self._waiting:
            yield self._waiting.popleft()


def _as_it_is(world: World) -> World:
    return world
