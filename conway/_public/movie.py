"""`Movie`, the public recipe for a film."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from conway._atomic import StrPath
from conway._film.options import checked
from conway._film.recipe import MovieRecipe, movie_recipe
from conway._public.board import Board, label_of
from conway._public.own_arrays import runs_of
from conway._public.playable import Playable, records_options
from conway._world.box import Box

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

_Place = str | Box | tuple[int, int, int, int]
_Colour = str | tuple[float, float, float]


class Movie(Playable):
    """A recipe for a film of `board`. Nothing runs until it is iterated, saved or shown.

    In place of one board to run it takes your own: a list, a 3-D array or a generator of 2-D
    arrays or boards, in which item k is generation k.

    The options are those of `conway movie`. Iterating gives each frame as an RGB `uint8` array.
    """

    _recipe: MovieRecipe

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
        travel: str | tuple[float | Fraction, float | Fraction] | None = None,
        resolution: str | tuple[int, int] | None = None,
        cell: int | None = None,
        theme: str = "matlab",
        alive: _Colour | None = None,
        dead: _Colour | None = None,
        grid: bool | None = None,
        colors: Mapping[int, _Colour] | Mapping[int | str, _Colour] | None = None,
        legend: Mapping[int, str] | str | None = None,
        cmap: "str | Colormap | None" = None,
        clim: tuple[float, float] | None = None,
        caption: str | Callable[[int], str] | None = None,
        counts: bool = False,
        graph: bool = False,
        title: str | None = None,
        heading: str | None = None,
        parts: Mapping[str, tuple[int, int] | _Place] | str | None = None,
        labels: Mapping[str, tuple[int, int] | _Place] | str | None = None,
        font: StrPath | None = None,
        quiet: bool = False,
    ) -> None:
        name = label_of(board) if isinstance(board, Board) else ""
        recipe = movie_recipe(runs_of(board), self._given, name=name)
        is_repeatable = isinstance(board, Board | Sequence | np.ndarray)
        super().__init__(recipe._replace(is_repeatable=is_repeatable))

    def then(self, **options: Any) -> "Movie":
        """This movie, and then a shot that goes on from where it ends, with no cut.

        Args:
            options: Any of `Movie`'s, except `fps` and `resolution`. The shot keeps the camera,
                the speed and the look, unless these change them. `"..B"` means "from where the
                last shot ended, to B".

        Example:
            conway.Movie(conway.load("gun"), seconds=3).then(seconds=3, zoom="..200")
        """
        longer = copy.copy(self)
        longer._recipe = self._recipe.then(checked(options))
        return longer
