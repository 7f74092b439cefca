"""`Explorer`, a player of one run that can also go back, move the camera and change cells.

It begins by playing the film itself. When the user asks for something else, it plans a short new
film with the same look, and with another `start` and `camera`. So the window draws nothing in a way
of its own, and what it shows is what `conway movie` would show.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from conway._draw.render import frames
from conway._errors import note, notes_silenced
from conway._files.saving import write
from conway._frame import Frame
from conway._picture.view import View
from conway._plan.cues import cues
from conway._plan.plan import Plan, plan_film
from conway._plan.timeline import DEFAULT_ITERATIONS
from conway._request.defaults import Given
from conway._request.option_values import FIT, FOLLOW, Change, Follow
from conway._request.recipe import movie_recipe
from conway._window.drawing import BoardFile, keep_a_copy, switched
from conway._window.player import Player
from conway._world.box import Box, between, contains
from conway._world.run import Run
from conway._world.world import World

Pixel = tuple[float, float]
"""A place in the frame, down and across from its top left corner."""
Point = tuple[Fraction, Fraction]
"""A place among the cells. Cell (0,0) covers 0 to 1 on both axes."""

_PACE_AND_CAMERA = {
    *("start", "iterations", "step", "smooth", "hold", "until_stable", "loop"),
    *("seconds", "speed", "end", "camera", "zoom"),
}
_ZOOM_FACTOR = 1.25
_FEWEST_ROWS, _MOST_ROWS = 3, 2**50
_SMALLEST_CLICKABLE_CELL = 2
"""In pixels."""


class _Shown(NamedTuple):
    """A frame, and what is in it."""

    frame: Frame
    generation: int
    view: View
    picture: Box
    """The pixels of the frame that hold the view."""


class Explorer(Player):
    """Plays a film that has one shot of a board under a rule."""

    message = ""
    """The answer to what the user did last."""
    _has_stopped = False
    """Whether it has paused by itself at this frame, which is the last."""

    def __init__(self, film: Plan, given: Given, file: BoardFile | None) -> None:
        self._film, self.file, self.fps = film, file, float(film.fps)
        self._timeline = timeline = film.shots[0].timeline
        self._look = {name: given[name] for name in given.keys() - _PACE_AND_CAMERA}
        self._run = timeline.run
        self.first, self.last = timeline.start, timeline.end
        """The generations at the two ends of the slider."""
        self._step, self._smooth = timeline.options.step, timeline.options.smooth
        if timeline.options.is_timed and self.last > self.first:  # Keep its average speed.
            pace = Fraction(self.last - self.first, timeline.length - 1)
            self._step, self._smooth = max(round(pace), 1), max(round(1 / pace), 1)
        self._own_camera: Given | None = None
        """The camera options of the view that the user has chosen."""
        self._before_clicks: list[tuple[Run, int]] = []
        """The run and the slider's first generation, as they were before each click."""
        self._saved: World | None = None
        self._play(film)
        self.is_paused = bool(file) or not self._run.origin.population

    @property
    def generation(self) -> int:
        return self._shown.generation

    def forward(self) -> None:
        """Go to the next frame. At the film's end it pauses once, and can then go further."""
        if shown := next(self._coming, None):
            self._show(shown)
            return
        coming = self.generation + self._step
        if coming > self.last:
            if self._timeline.cycle and self._is_the_film:
                self._play(self._film)
                return
            if not (self.is_paused or self._has_stopped or self._timeline.cycle):
                self.is_paused = self._has_stopped = True
                self.message = "This is the end of the film. Press space to go further."
                return
            self.last = self.generation + DEFAULT_ITERATIONS * self._step
        count = min((self.last - coming) // self._step + 1, self._longest_plan)
        self._play(self._plan(coming, self._camera(coming, is_playing=True), count))

    def step_back(self) -> None:
        self.go_to(max(self.generation - self._step, self._run.origin.generation))

    def slide_to(self, share: float) -> None:
        """Go that far along the slider, from 0 to 1."""
        steps = round(Fraction(share) * (self.last - self.first) / self._step)
        self.go_to(min(self.first + steps * self._step, self.last))

    def go_to(self, generation: int) -> None:
        """Pause at that generation."""
        self.is_paused = True
        self._redraw(generation)
        self.first = min(self.first, generation)

    def point_at(self, pixel: Pixel) -> Point | None:
        """The place that a pixel shows, if it is in the picture."""
        _, _, view, picture = self._shown
        if not contains(picture, Box(math.floor(pixel[0]), math.floor(pixel[1]), 1, 1)):
            return None
        down, across = _from_the_middle(pixel, picture, view.scale)
        return view.rows.centre + down, view.cols.centre + across

    def cell_at(self, pixel: Pixel) -> tuple[int, int] | None:
        """The row and the column of the cell that a pixel shows, if there is one."""
        if not (point := self.point_at(pixel)):
            return None
        row, col = map(math.floor, point)
        is_on_the_board = contains(self._run.origin.surface.limits, Box(row, col, 1, 1))
        return (row, col) if is_on_the_board else None

    def zoom(self, pixel: Pixel, notches: int) -> None:
        """Zoom in by that many notches of the wheel, or out. The cell at the pixel stays there."""
        if not (point := self.point_at(pixel)):
            return
        before, height = self._shown.view.scale, self._shown.picture.rows
        scale = before * _ZOOM_FACTOR**notches
        if scale > 1:  # A cell is a whole number of pixels, and every notch must change that.
            scale = math.ceil(scale) if notches > 0 else math.floor(scale)
        elif before > 1:
            scale = 1
        if (height / scale >= _FEWEST_ROWS) if notches > 0 else (height / scale <= _MOST_ROWS):
            row, col = (math.floor(each) + Fraction(1, 2) for each in point)
            self.drag((row, col), pixel, scale)

    def drag(self, point: Point, pixel: Pixel, scale: float | None = None) -> None:
        """Move the camera so that the point lies at the pixel."""
        view, picture = self._shown.view, self._full_picture()
        scale = scale or _in_whole_pixels(view.scale)
        down, across = _from_the_middle(pixel, picture, scale)
        camera = self._aimed((point[0] - down, point[1] - across), scale, picture)
        self._play(self._plan(self.generation, camera))
        self._own_camera = camera

    def reset_view(self) -> None:
        self._own_camera = None
        self._redraw(self.generation)

    def click(self, pixel: Pixel) -> None:
        """Switch the cell at the pixel. The changed board is the new beginning of the run."""
        if not (cell := self.cell_at(pixel)):
            return
        if not self.is_paused:
            self.message = "Press space to pause. Then a click switches a cell."
            return
        if self._shown.view.scale < _SMALLEST_CLICKABLE_CELL:
            self.message = "The cells are too small to click on. Zoom in with the wheel."
            return
        drawing = switched(self._run.at(self.generation), *cell)
        # The view must not move while the user draws.
        self._own_camera = self._own_camera or self._holding(self._shown.view)
        self._run.forget()
        self._before_clicks.append((self._run, self.first))
        self._run, self.first = Run(drawing), self.generation
        if self.first >= self.last:
            self.last = self.first + DEFAULT_ITERATIONS * self._step
        self._redraw(self.generation)

    def undo(self) -> None:
        """Go back to the moment before the last click."""
        if self._before_clicks:
            generation = self._run.origin.generation
            self._run, self.first = self._before_clicks.pop()
            self.go_to(generation)

    def save(self) -> None:
        """Save the whole board, at the generation that is on the screen."""
        if not self.file:
            self.message = "To save a board, start conway show with -o FILE."
            return
        world = self._run.at(self.generation)
        # The old file may be an earlier drawing. After that, it is what the user saved here.
        write(world, self.file.path, None, self.file.remarks, lambda _: self._saved is None)
        self._saved = world
        self.message = f"Generation {self.generation} is saved in {self.file.path}"

    def print_flags(self) -> None:
        """Print the flags with which `conway movie` begins with what is on the screen."""
        start = self.generation - self._timeline.run.origin.generation
        box = ",".join(map(str, _nearest_box(self._shown.view)))
        self.message = f"--start {start} --camera {box}"
        print(self.message, flush=True)
        if self._is_changed:
            note("these flags do not include the cells that you switched")

    def close(self) -> None:
        drawing = self._run.origin
        if self._is_changed and drawing is not self._saved and drawing.population:
            keep_a_copy(drawing)

    @property
    def _is_changed(self) -> bool:
        return bool(self._before_clicks)

    @property
    def _is_the_film(self) -> bool:
        """Whether the cells and the camera are still those of the film."""
        return not (self._is_changed or self._own_camera)

    @property
    def _longest_plan(self) -> int:
        return max(self._timeline.length, DEFAULT_ITERATIONS)

    def _redraw(self, generation: int) -> None:
        is_the_start = generation == self._timeline.start and self._is_the_film
        self._play(self._film if is_the_start else self._plan(generation, self._camera(generation)))

    def _play(self, plan: Plan) -> None:
        self._coming = _shown_in(plan)
        self._show(next(self._coming))

    def _show(self, shown: _Shown) -> None:
        self._shown, self.frame, self._has_stopped = shown, shown.frame, False

    def _plan(self, generation: int, camera: Given, count: int | None = None) -> Plan:
        """A film of `count` generations from that one on, or else of one frame."""
        given = {
            **self._look,
            **camera,
            "start": generation - self._run.origin.generation,
            "step": self._step,
            "iterations": count or 1,
            "smooth": self._smooth if count else 1,
        }
        with notes_silenced():  # The film itself has given them already.
            return plan_film(movie_recipe(lambda: self._run, given))

    def _camera(self, generation: int, *, is_playing: bool = False) -> Given:
        """The camera options for a film that begins at that generation."""
        if self._own_camera:
            return self._own_camera
        timeline, options = self._timeline, self._timeline.options
        follows = isinstance(options.camera, Follow) or (timeline.cycle and timeline.cycle.shift)
        is_in_the_film = timeline.start <= generation <= timeline.end and not self._is_changed
        if follows and (is_playing or not is_in_the_film):
            zoom = options.zoom.end if isinstance(options.zoom, Change) else options.zoom
            camera = options.camera if isinstance(options.camera, Follow) else FOLLOW
            return {"camera": camera, "zoom": zoom, "cell": None, "resolution": self._film.size}
        time = min(bisect_left(timeline.generations, generation), timeline.length - 1)
        return self._holding(self._film.shots[0].camera.view(time))

    def _holding(self, view: View) -> Given:
        """The camera options that keep one of the film's views still."""
        options, board = self._timeline.options, self._run.origin.surface.box
        is_a_box = isinstance(options.camera, Box) or (
            options.camera == FIT and (board or not options.resolution)
        )
        if is_a_box and options.zoom is None:
            camera = {"camera": _nearest_box(view)}
            if self._plan(self.generation, camera).size == self._film.size:
                return camera  # The frame then stays exactly as it was.
        return self._aimed((view.rows.centre, view.cols.centre), view.scale, self._full_picture())

    def _aimed(self, middle: Point, scale: float, picture: Box) -> Given:
        """The camera options for a picture that fills the frame, with that point in its middle."""
        # The middle of a box that is one or two cells wide can lie at any half of a cell.
        (top, rows), (left, cols) = (divmod(round(2 * each) - 1, 2) for each in middle)
        # The camera rounds the size of a cell down, so we ask for half a pixel more.
        zoom = picture.rows / (int(scale) + 0.5 if scale >= 1 else scale)
        box = Box(top, left, rows + 1, cols + 1)
        return {"camera": box, "zoom": zoom, "cell": None, "resolution": self._film.size}

    def _full_picture(self) -> Box:
        """Where the picture lies once it fills the frame. The film's own may be smaller."""
        _, generation, view, picture = self._shown
        camera = self._aimed((view.rows.centre, view.cols.centre), view.scale, picture)
        return self._plan(generation, camera).shots[0].layout.picture


def _shown_in(plan: Plan) -> Iterator[_Shown]:
    (shot,) = plan.shots
    timeline, options = shot.timeline, shot.timeline.options
    last_time = timeline.length if timeline.cycle else timeline.length - 1
    for number, (cue, frame) in enumerate(zip(cues(plan), frames(plan), strict=False)):
        time = min(max(number - options.held_frames, 0) / options.smooth, last_time)
        assert cue.generation is not None
        yield _Shown(frame, cue.generation, shot.camera.view(time), shot.layout.picture)


def _from_the_middle(pixel: Pixel, picture: Box, scale: float) -> Point:
    """How many cells down and across a pixel is from the middle of the picture."""
    down = pixel[0] - picture.top - picture.rows / 2
    across = pixel[1] - picture.left - picture.cols / 2
    return Fraction(down / scale), Fraction(across / scale)


def _in_whole_pixels(scale: float) -> float:
    return int(scale) or scale


def _nearest_box(view: View) -> Box:
    """The cells of which at least half is in view."""
    top, left, rows, cols = view.exact_box
    return between(round(top), round(left), round(top + rows), round(left + cols))
