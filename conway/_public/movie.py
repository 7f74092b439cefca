"""`Movie`, the public recipe for a film."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from conway._film.clip import Clip
from conway._film.options import DECLARED, Options, checked
from conway._film.shot import shoot
from conway._public.board import Board
from conway._public.own_boards import runs_of
from conway._public.playable import Playable
from conway._world.box import Box

_Colour = str | tuple[float, float, float]


class Movie(Playable):
    """A recipe for a film of `board`. Nothing runs until it is iterated, saved or shown.

    In place of one board to run it takes your own: a list, a 3-D array or a generator of 2-D
    arrays or boards, in which item k is generation k.

    The options are those of `conway movie`. Iterating gives each frame as an RGB `uint8` array.
    """

    def __init__(
        self,
        board: Board | Iterable[Board | ArrayLike],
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
        self._start_run, self._options = runs_of(board), Options(**checked(given))
        self._is_repeatable = isinstance(board, Board | Sequence | np.ndarray)

    def _plan(self, shrink: float) -> Clip:
        return shoot(self._start_run(), self._options, shrink)
