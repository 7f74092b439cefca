"""`Movie`, the public recipe for a film."""

import base64
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, repeat
from pathlib import Path

from conway._arrays import Pixels
from conway._atomic import StrPath
from conway._errors import notes_silenced
from conway._film.export import Written, export
from conway._film.film import Film, plan
from conway._film.options import checked_look, checked_pace
from conway._output import window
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
        self._board, self._quiet = world_of(board), quiet
        self._pace = checked_pace(
            iterations=iterations,
            fps=fps,
            start=start,
            step=step,
            smooth=smooth,
            hold=hold,
            until_stable=until_stable,
            loop=loop,
        )
        self._look = checked_look(
            camera=camera,
            resolution=resolution,
            cell=cell,
            theme=theme,
            alive=alive,
            dead=dead,
            grid=grid,
            caption=caption,
            counts=counts,
            graph=graph,
        )
        self._planned: Film | None = None

    def __iter__(self) -> Iterator[Pixels]:
        for shot in film_of(self).shots():
            yield shot.frame.rgb()

    def save(self, path: StrPath, *more_paths: StrPath) -> None:
        """Write the film, in the format that each suffix names, from one simulation."""
        write_movie(self, [path, *more_paths])

    def show(self) -> None:
        """Play in a window. Space pauses, the right arrow steps, and q quits."""
        window.require_display()
        film = film_of(self)
        laps = repeat(film) if self._pace.loop else [film]
        shots = chain.from_iterable(lap.shots() for lap in laps)
        window.play((shot.frame for shot in shots), float(self._pace.fps))

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "film.mp4")
            self.save(path)
            video = base64.b64encode(path.read_bytes()).decode()
        return (
            '<video controls autoplay loop muted playsinline style="max-width: 100%" '
            f'src="data:video/mp4;base64,{video}"></video>'
        )


def film_of(movie: Movie) -> Film:
    if movie._planned is None:
        with notes_silenced(movie._quiet):
            movie._planned = plan(movie._board, movie._pace, movie._look, quiet=movie._quiet)
    return movie._planned


def write_movie(movie: Movie, targets: list[StrPath]) -> list[Written]:
    return export(lambda: film_of(movie), targets, movie._pace.fps, quiet=movie._quiet)
