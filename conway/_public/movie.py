"""`Movie`, the public recipe for a film."""

import base64
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path

from conway._arrays import Pixels
from conway._atomic import StrPath
from conway._errors import notes_silenced
from conway._film.clip import Clip, write_clip
from conway._film.options import DECLARED, Options, checked
from conway._film.shot import shoot
from conway._output import window
from conway._output.sinks import Written
from conway._output.writer import Writer
from conway._public.board import Board, world_of
from conway._world.box import Box

_Colour = str | tuple[float, float, float]


class Movie:
    """A recipe for a film of `board`. Nothing runs until it is iterated, saved or shown.

    The options are those of `conway movie`. Iterating gives each frame as an RGB `uint8` array.
    """

    def __init__(
        self,
        board: Board,
        *,
        iterations: int | None = None,
        fps: float | Fraction | str = 12,
        start: int = 0,
        step: int = 1,
        smooth: int = 1,
        hold: float = 0,
        until_stable: bool = False,
        loop: bool = False,
        camera: str | Box | tuple[int, int, int, int] = "fit",
        resolution: str | tuple[int, int] | None = None,
        cell: int | None = None,
        theme: str = "matlab",
        alive: _Colour | None = None,
        dead: _Colour | None = None,
        grid: bool | None = None,
        caption: str | None = None,
        counts: bool = False,
        graph: bool = False,
        quiet: bool = False,
    ) -> None:
        given = {name: value for name, value in locals().items() if name in DECLARED}
        self._world, self._options = world_of(board), Options(**checked(given))

    def __iter__(self) -> Iterator[Pixels]:
        for frame in self._clip.frames():
            yield frame.rgb()

    def save(self, path: StrPath, *more_paths: StrPath) -> None:
        """Write the film, in the format that each suffix names, from one simulation."""
        write_movie(self, [path, *more_paths])

    def show(self) -> None:
        """Play in a window. Space pauses, the right arrow steps, and q quits."""
        window.require_display()
        clip = self._clip
        laps = repeat(clip) if clip.loops else [clip]
        window.play(chain.from_iterable(lap.frames() for lap in laps), float(clip.fps))

    @cached_property
    def _clip(self) -> Clip:
        with notes_silenced(self._options.quiet):
            return shoot(self._world, self._options)

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "film.mp4")
            self.save(path)
            video = base64.b64encode(path.read_bytes()).decode()
        return (
            '<video controls autoplay loop muted playsinline style="max-width: 100%" '
            f'src="data:video/mp4;base64,{video}"></video>'
        )


def write_movie(movie: Movie, targets: list[StrPath]) -> list[Written]:
    """Save the film, and say what was written. The targets are checked before anything runs."""
    options = movie._options
    with notes_silenced(options.quiet), Writer(targets, options.fps) as writer:
        write_clip(movie._clip, writer, quiet=options.quiet)
    return writer.written


def last_generation(movie: Movie) -> int:
    return movie._clip.last_generation
