"""`Movie`, the public recipe for a film."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from conway._atomic import StrPath
from conway._errors import note
from conway._public.board import Board, label_of, world_of
from conway._public.own_arrays import runs_of
from conway._public.playable import Playable, records_options
from conway._request.options import checked
from conway._request.recipe import MovieRecipe, movie_recipe
from conway._world.box import Box

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

_Place = str | Box | tuple[int, int, int, int]
_Colour = str | tuple[float, float, float]


class Movie(Playable):
    """A film of a pattern as it runs, or of the arrays from your own simulation.

    Nothing runs until you save it, show it or loop over it. A loop gives each frame as an RGB
    array of `uint8`.

    A box is `(top, left, rows, cols)` in cells, and a colour is any that matplotlib knows.
    `speed`, `camera` and `zoom` can change during the film: give `"A..B"` or the pair `(A, B)`.

    Args:
        board: A `Board` to run. Or your own generations, as a list, a generator or a 3-D array
            with time first. Each item is a 2-D array or a board. A list of 1-D rows is drawn as a
            space-time diagram.

    Length and speed:
        iterations: How many generations to show. By default 200, or all of your own arrays.
        fps: Frames a second, such as `12`, `29.97` or `"30000/1001"`.
        start: How many generations to run before the film begins.
        step: The number of generations from one that is shown to the next.
        smooth: How many frames each generation gets. In them it fades into the next.
        seconds: The length of the film. Give at most two of `seconds`, `speed` and `end`. They
            cannot be used with `iterations`, `step`, `smooth` or `loop`.
        speed: Generations a second. 0 is a pause. Alone, it makes a film of 10 seconds.
        end: The generation that the last frame shows. Alone, it makes a film of 10 seconds.
        hold: Extra seconds on the first frame, and again on the last.
        until_stable: End one period after the pattern settles. If it does not settle, end after
            `iterations`, or else after 10,000 generations.
        loop: Show exactly one period, so that the film can repeat without a jump.

    Camera and size:
        camera: `"fit"` is one still view of everything, and a box is a still view of those cells.
            `"follow"` moves with the pattern, and `"follow:NAME"` with one part. `"action"`
            follows too, but lets spaceships fly away. A move goes between boxes or `"fit"`.
        zoom: How many rows are in view, or `"fit"`.
        travel: How far the camera's box moves in each generation, as (down, across) in cells.
        resolution: The size of a frame, as (width, height) in pixels, or `"720p"`, `"1080p"` or
            `"4k"`. By default it has the shape of the view, and is at most 1280 x 720.
        cell: The side of a cell, in pixels. By default it is the largest that fits.

    Colours:
        theme: `"matlab"`, `"paper"`, `"dark"`, `"age"`, `"trails"`, `"changes"` or `"history"`.
        alive, dead: The colours of live cells and of dead cells.
        grid: Whether to draw lines between the cells. By default the theme decides.
        colors: A colour for each value or part, such as `{1: "green", 2: "red"}`.
        legend: A key that names values, such as `{1: "tree", 2: "fire"}`. `"auto"` gives the key
            of the theme `age` or `changes`.
        cmap: A matplotlib colour map, such as `"hot"`, for values that are amounts.
        clim: The amounts at the two ends of the colour map, as (low, high). By default they are
            the lowest and the highest of the run.

    Words and other additions:
        caption: A line above the picture, in which `{generation}`, `{population}` and `{rule}`
            are filled in. It may also be a function from the generation to the text.
        counts: Write on each cell how many live neighbours it has.
        graph: Add a graph of the population. With `legend` it has a curve for each named value,
            and for amounts it shows their mean.
        title: A heading above the picture.
        heading: Another name for `title`. Give only one of the two.
        parts: Groups of cells that keep their own colour, with all that is born from them.
            `{"left": (0, 0)}` takes the object nearest to that cell, and a box takes the live
            cells in it. `"auto"` makes a part of every separate object.
        labels: Texts that point at a cell, a box or a part, such as `{"block": (0, 4)}` or
            `{"our glider": "left"}`. `"auto"` names the well-known objects.
        font: A TrueType or OpenType file for the text in the frame.
        quiet: Print no notes and no progress.

    Example:
        board = conway.Board.empty(50, 50).place(conway.load("gliderGun"), at=(3, 3))
        conway.Movie(board, iterations=200, fps=12).save("gun.mp4")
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
        if isinstance(board, Board) and not (board.population or quiet):
            _note_if_it_stays_empty(board)
        is_repeatable = isinstance(board, Board | Sequence | np.ndarray)
        super().__init__(recipe._replace(is_repeatable=is_repeatable))

    def then(self, **options: Any) -> "Movie":
        """Return this movie with one more shot, which continues it with no cut.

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


def _note_if_it_stays_empty(board: Board) -> None:
    if not world_of(board).rule.wakes_empty_space:
        note("the board has no live cells; if you used `place`, keep the new board that it returns")
