"""`Movie`, the public recipe for a film."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from conway import _limits
from conway._atomic import StrPath
from conway._draw.render import frames
from conway._errors import OptionError, note, notes_silenced
from conway._frame import Frame
from conway._plan.plan import plan_film
from conway._plan.shots import Shot
from conway._public.board import Board, label_of, unwrapped, world_of
from conway._public.playable import Playable, plan_of, records_options
from conway._request.option_values import FIT
from conway._request.options import Options, checked
from conway._request.recipe import MovieRecipe, movie_recipe
from conway._source.recording import Recording, Steps, in_time_order
from conway._source.source import Life
from conway._world.box import Box

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

_Place = str | Box | tuple[int, int, int, int]
_Colour = str | tuple[float, float, float]
_FIRST_STEPS, _MOST_STEPS, _MOST_CELLS = 8, 1024, 2**26
"""How far a loop over the frames reads ahead in a generator, which may be endless."""


class Movie(Playable):
    """A film of a pattern as it runs, or of the arrays from your own simulation.

    Nothing runs until you save it, show it or loop over it. A loop gives each frame as an RGB
    array of `uint8`.

    A box is `(top, left, rows, cols)` in cells, and a colour is any that matplotlib knows.
    `speed`, `camera` and `zoom` can change during the film: give `"A..B"` or the pair `(A, B)`.

    Args:
        board: A `Board` to run. Or your own steps, as a list, a generator or an array. Each step
            is a board, a 2-D array, an RGB grid of rows x columns x 3, or a row. Rows are drawn
            as a space-time diagram.
        time_axis: For an array of steps: 0 if time is its first axis, and -1 if it is the last,
            as in MATLAB. By default it is the first.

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
        theme: `"matlab"`, `"paper"`, `"dark"`, `"activity"`, `"age"`, `"trails"`, `"changes"` or
            `"history"`.
        settled: In the activity theme, a cell is settled if it and its neighbours are the same so
            many generations earlier or later. Settled cells are blue, and the others glow.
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
            and for amounts it shows their mean. `{"energy": values}` gives your own curves.
        times: The time of each step, for the axis of the graph and for `{time}` in a caption.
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
    _steps: Steps | None = None

    @records_options
    def __init__(
        self,
        board: Board | Iterable[Board | ArrayLike] | ArrayLike,
        *,
        time_axis: int | None = None,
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
        settled: int = 6,
        alive: _Colour | None = None,
        dead: _Colour | None = None,
        grid: bool | None = None,
        colors: Mapping[int, _Colour] | Mapping[int | str, _Colour] | None = None,
        legend: Mapping[int, str] | str | None = None,
        cmap: "str | Colormap | None" = None,
        clim: tuple[float, float] | None = None,
        caption: str | Callable[[int], str] | None = None,
        counts: bool = False,
        graph: bool | Mapping[str, ArrayLike] = False,
        times: ArrayLike | None = None,
        title: str | None = None,
        heading: str | None = None,
        parts: Mapping[str, tuple[int, int] | _Place] | str | None = None,
        labels: Mapping[str, tuple[int, int] | _Place] | str | None = None,
        font: StrPath | None = None,
        quiet: bool = False,
    ) -> None:
        if isinstance(board, Board):
            if time_axis is not None:
                raise OptionError("time_axis is for an array of your own steps, not for a Board")
            recipe = movie_recipe(partial(Life, world_of(board)), self._given, name=label_of(board))
            if not (board.population or quiet):
                _note_if_it_stays_empty(board)
        else:
            self._steps = Steps(in_time_order(board, time_axis), unwrapped)
            recipe = movie_recipe(partial(Recording, self._steps), self._given)
        super().__init__(recipe)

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

    def _frames(self) -> Iterator[Frame]:
        """A generator may be endless. So we plan longer and longer films of what it has given."""
        done, given = 0, self._recipe.given
        count = (
            _FIRST_STEPS if len(self._recipe.shots) == 1 and not Options(**given).is_timed else 0
        )
        while self._steps and 0 < count < (given.get("iterations") or _limits.FRAMES // 2):
            if self._steps.length is not None:
                break
            with notes_silenced():
                plan = plan_film(
                    movie_recipe(self._recipe.open_source, {**given, "iterations": count})
                )
            timeline = plan.shots[0].timeline
            if count >= _steps_to_wait_for(plan.shots[0]) and timeline.source.has(timeline.end + 1):
                settled = timeline.frame_of(timeline.end)
                yield from islice(frames(plan, done), settled - done)
                done = settled
            count *= 2
        yield from frames(plan_of(self), done)


def _steps_to_wait_for(shot: Shot) -> int:
    """How many steps of a generator to read first, because later ones may change the look."""
    options, first = shot.timeline.options, shot.timeline.first
    contents = shot.timeline.source.contents
    is_still = isinstance(options.camera, Box) or (options.camera == FIT and first.surface.box)
    needs_the_future = (
        (shot.colouring.scale and contents and not options.clim)
        or (contents and contents.dimensions == 1)
        or not is_still
        or options.moves_camera
        or options.graph
        or callable(options.caption)
        or "{population}" in options.style.caption
    )
    if needs_the_future:
        return min(_MOST_STEPS, _MOST_CELLS // max(first.extent.rows * first.extent.cols, 1))
    may_be_amounts = contents and not (contents.are_cells or options.colors or options.clim)
    return 8 * _FIRST_STEPS if may_be_amounts else _FIRST_STEPS


def _note_if_it_stays_empty(board: Board) -> None:
    if not world_of(board).rule.wakes_empty_space:
        note("the board has no live cells; if you used `place`, keep the new board that it returns")
