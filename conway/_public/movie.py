"""`Movie`, the public recipe for a film."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from conway._atomic import StrPath
from conway._errors import OptionError, concerning
from conway._film.clip import Clip
from conway._film.defaults import Given, over, sequel
from conway._film.options import Options, checked
from conway._film.plan import Shot
from conway._film.render import shoot
from conway._film.timeline import plan_timeline
from conway._picture.layout import Framework
from conway._public.board import Board, label_of
from conway._public.own_arrays import runs_of
from conway._public.playable import Plan, Playable, records_options
from conway._world.box import Box
from conway._world.recording import needs_a_list

_Place = str | Box | tuple[int, int, int, int]
_Colour = str | tuple[float, float, float]


class Movie(Playable):
    """A recipe for a film of `board`. Nothing runs until it is iterated, saved or shown.

    In place of one board to run it takes your own: a list, a 3-D array or a generator of 2-D
    arrays or boards, in which item k is generation k.

    The options are those of `conway movie`. Iterating gives each frame as an RGB `uint8` array.
    """

    @records_options
    def __init__(
        self,
        board: Board | Iterable[Board | ArrayLike],
        *,
        iterations: int | None = None,
        fps: float | Fraction | str = 12,
        start: int = 0,
        step: int = 1,
        smooth: int = 1,
        seconds: float | None = None,
        speed: float | str | tuple[float | None, float] | None = None,
        end: int | None = None,
        hold: float = 0,
        until_stable: bool = False,
        loop: bool = False,
        camera: _Place | tuple[_Place | None, _Place] = "fit",
        zoom: float | str | tuple[float | str | None, float | str] | None = None,
        resolution: str | tuple[int, int] | None = None,
        cell: int | None = None,
        theme: str = "matlab",
        alive: _Colour | None = None,
        dead: _Colour | None = None,
        grid: bool | None = None,
        caption: str | None = None,
        counts: bool = False,
        graph: bool = False,
        title: str | None = None,
        labels: Mapping[str, tuple[int, int] | _Place] | str | None = None,
        font: StrPath | None = None,
        quiet: bool = False,
    ) -> None:
        Options(**self._given)  # Options that clash are refused now, and not at the first frame.
        self._start_run = runs_of(board)
        self._is_repeatable = isinstance(board, Board | Sequence | np.ndarray)
        self._name = label_of(board) if isinstance(board, Board) else ""
        self._earlier: Movie | None = None
        self._own = self._given

    def then(self, **options: Any) -> "Movie":
        """This movie, and then a shot that goes on from where it ends, with no cut.

        The shot keeps the board, its ages, the camera, the speed and the look, but for what
        `options` say. There `"..B"` starts from where this one ends.
        """
        if not self._is_repeatable:
            raise needs_a_list("then")
        for name in {"fps", "resolution"} & options.keys():
            raise OptionError(f"{name} is the same throughout, so it belongs to the first shot")
        longer = copy.copy(self)
        longer._earlier, longer._place, longer._own = self, "", checked(options)
        Options(**longer._last_options({}))
        return longer

    def _last_options(self, defaults: Given) -> Given:
        """All the options of its last shot."""
        given: Given = {}
        for movie in self._shots():
            given = (
                sequel(movie._own, given, defaults)
                if movie._earlier
                else over(movie._own, defaults)
            )
        return given

    def _shots(self) -> list["Movie"]:
        """The movies that end with each of its shots."""
        movies = [self]
        while earlier := movies[-1]._earlier:
            movies.append(earlier)
        return movies[::-1]

    def _prepare(self, defaults: Given) -> Plan:
        run, shots = self._start_run(), list[Shot]()
        for movie in self._shots():
            before = shots[-1].timeline.handover if shots else None
            with concerning(movie._place):
                given = movie._last_options(defaults)
                timeline = plan_timeline(run, Options(**given), before)
            shots.append(Shot(timeline, bool(shots) and "camera" not in given, movie._place))
        is_in_a_film = bool(defaults)

        def plan(framework: Framework) -> Clip:
            clip = shoot(shots, framework)
            if is_in_a_film:  # Its turn may be a long way off, and there may be many like it.
                run.forget()
            return clip

        return plan
