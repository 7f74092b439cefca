"""`Explorer`, which adds to the player of one shot: moving the camera and changing cells.

When the user asks for something that is not in the film, it plans a short new film with the same
look, and with another `start` and `camera`. So the window draws nothing in a way of its own, and
what it shows is what `conway movie` would show.
"""

import math
from bisect import bisect_left
from fractions import Fraction

from conway._errors import note, notes_silenced
from conway._files.saving import write
from conway._picture.view import View
from conway._plan.plan import Plan, plan_film
from conway._plan.timeline import DEFAULT_ITERATIONS
from conway._request.option_values import FIT, FOLLOW, Change, Follow
from conway._request.recipe import Given, movie_recipe
from conway._source.source import Generation, Life, Source
from conway._window.drawing import BoardFile, keep_a_copy, switched
from conway._window.player import Player
from conway._world.box import Box, between, contains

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


class Explorer(Player):
    """Plays a film that has one shot."""

    _stopped_at: int | None = None
    """The last generation of the film, once it has paused there by itself."""

    def __init__(self, film: Plan, given: Given, file: BoardFile | None) -> None:
        super().__init__(film)
        self.file, self._timeline = file, film.shots[0].timeline
        self._look = {name: given[name] for name in given.keys() - _PACE_AND_CAMERA}
        self._source = self._timeline.source
        self.first, self.last = self._timeline.start, self._timeline.end
        """The generations at the two ends of the slider."""
        # After a jump, the film goes on at its average speed.
        pace = Fraction(self.last - self.first, max(self._timeline.length - 1, 1)) or Fraction(1)
        self._step = max(round(pace), self._timeline.clock.stride)
        self._smooth = max(round(self._step / pace), 1)
        self._own_camera: Given | None = None
        """The camera options of the view that the user has chosen."""
        self._before_clicks: list[tuple[Source, int]] = []
        """The source and the slider's first generation, as they were before each click."""
        self._saved: Generation | None = None
        self.is_paused = bool(file) or not (self._source.contents or self._source.origin.population)

    @property
    def generation(self) -> int:
        return self.plan.shots[0].timeline.moment(self.number).generation

    @property
    def place(self) -> tuple[str, float]:
        share = (self.generation - self.first) / max(self.last - self.first, 1)
        return f"generation {self.generation} of {self.last}", share

    def go_past_the_end(self) -> None:
        """At the end of the film it pauses once. It can then go further, if there is more."""
        coming = self.generation + self._step
        if not self._source.has(coming):
            self.is_paused, self.message = True, "This is the last step."
            return
        if coming > self.last:
            if self._timeline.cycle and self._is_the_film:
                self.play(self.film)
                return
            if not (self.is_paused or self._stopped_at == self.last or self._timeline.cycle):
                self.is_paused, self._stopped_at = True, self.last
                self.message = "This is the end of the film. Press space to go further."
                return
            further = self.generation + DEFAULT_ITERATIONS * self._step
            self.last = self._source.reach(further) or further
        count = min((self.last - coming) // self._step + 1, self._longest_plan)
        self.play(self._plan(coming, self._camera(coming, is_playing=True), count))

    def step_back(self) -> None:
        self.go_to(max(self.generation - self._step, self._source.start))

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
        view, picture = self._view, self._picture
        if not contains(picture, Box(math.floor(pixel[0]), math.floor(pixel[1]), 1, 1)):
            return None
        down, across = _from_the_middle(pixel, picture, view.scale)
        return view.rows.centre + down, view.cols.centre + across

    def cell_at(self, pixel: Pixel) -> tuple[int, int] | None:
        """The row and the column of the cell that a pixel shows, if there is one."""
        if not (point := self.point_at(pixel)):
            return None
        row, col = map(math.floor, point)
        is_on_the_board = contains(self._source.origin.surface.limits, Box(row, col, 1, 1))
        return (row, col) if is_on_the_board else None

    def zoom(self, pixel: Pixel, notches: int) -> None:
        """Zoom in by that many notches of the wheel, or out. The cell at the pixel stays there."""
        if not (point := self.point_at(pixel)):
            return
        before, height = self._view.scale, self._picture.rows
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
        view, picture = self._view, self._full_picture()
        scale = scale or _in_whole_pixels(view.scale)
        down, across = _from_the_middle(pixel, picture, scale)
        camera = self._aimed((point[0] - down, point[1] - across), scale, picture)
        self.play(self._plan(self.generation, camera))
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
        if self._view.scale < _SMALLEST_CLICKABLE_CELL:
            self.message = "The cells are too small to click on. Zoom in with the wheel."
            return
        drawing = switched(self._source.run_for("switching a cell").at(self.generation), *cell)
        # The view must not move while the user draws.
        self._own_camera = self._own_camera or self._holding(self._view)
        self._source.forget()
        self._before_clicks.append((self._source, self.first))
        self._source, self.first = Life(drawing), self.generation
        if self.first >= self.last:
            self.last = self.first + DEFAULT_ITERATIONS * self._step
        self._redraw(self.generation)

    def undo(self) -> None:
        """Go back to the moment before the last click."""
        if self._before_clicks:
            generation = self._source.start
            self._source, self.first = self._before_clicks.pop()
            self.go_to(generation)

    def save(self) -> None:
        """Save the whole board, at the generation that is on the screen."""
        if not self.file:
            self.message = "To save a board, start conway show with -o FILE."
            return
        world = self._source.run_for("saving a board").at(self.generation)
        # The old file may be an earlier drawing. After that, it is what the user saved here.
        write(world, self.file.path, None, self.file.remarks, lambda _: self._saved is None)
        self._saved = world
        self.message = f"Generation {self.generation} is saved in {self.file.path}"

    def print_flags(self) -> None:
        """Print the flags with which `conway movie` begins with what is on the screen."""
        start = self.generation - self._timeline.source.start
        box = ",".join(map(str, _nearest_box(self._view)))
        self.message = f"--start {start} --camera {box}"
        print(self.message, flush=True)
        if self._is_changed:
            note("these flags do not include the cells that you switched")

    def close(self) -> None:
        drawing = self._source.run_for("drawing").origin if self._is_changed else None
        if drawing and drawing is not self._saved and drawing.population:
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

    @property
    def _view(self) -> View:
        shot = self.plan.shots[0]
        return shot.camera.view(shot.timeline.moment(self.number).time)

    @property
    def _picture(self) -> Box:
        """The pixels of the frame that hold the view."""
        return self.plan.shots[0].layout.picture

    def _redraw(self, generation: int) -> None:
        timeline = self._timeline
        number = timeline.frame_of(generation) * (generation != timeline.start)
        is_shown = number < timeline.frames and timeline.moment(number)[:2] == (generation,) * 2
        if is_shown and self._is_the_film:
            self.play(self.film, number)
        else:
            self.play(self._plan(generation, self._camera(generation)))

    def _plan(self, generation: int, camera: Given, count: int | None = None) -> Plan:
        """A film of `count` generations from that one on, or else of one frame."""
        given = {
            **self._look,
            **camera,
            "start": generation - self._source.start,
            "step": self._step,
            "iterations": count or 1,
            "smooth": self._smooth if count else 1,
        }
        with notes_silenced():  # The film itself has given them already.
            return plan_film(movie_recipe(lambda: self._source, given))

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
            return {"camera": camera, "zoom": zoom, "cell": None, "resolution": self.film.size}
        time = min(bisect_left(timeline.generations, generation), timeline.length - 1)
        return self._holding(self.film.shots[0].camera.view(time))

    def _holding(self, view: View) -> Given:
        """The camera options that keep one of the film's views still."""
        options, board = self._timeline.options, self._source.origin.surface.box
        is_a_box = isinstance(options.camera, Box) or (
            options.camera == FIT and (board or not options.resolution)
        )
        if is_a_box and options.zoom is None:
            camera = {"camera": _nearest_box(view)}
            if self._plan(self.generation, camera).size == self.film.size:
                return camera  # The frame then stays exactly as it was.
        return self._aimed((view.rows.centre, view.cols.centre), view.scale, self._full_picture())

    def _aimed(self, middle: Point, scale: float, picture: Box) -> Given:
        """The camera options for a picture that fills the frame, with that point in its middle."""
        # The middle of a box that is one or two cells wide can lie at any half of a cell.
        (top, rows), (left, cols) = (divmod(round(2 * each) - 1, 2) for each in middle)
        # The camera rounds the size of a cell down, so we ask for half a pixel more.
        zoom = picture.rows / (int(scale) + 0.5 if scale >= 1 else scale)
        box = Box(top, left, rows + 1, cols + 1)
        return {"camera": box, "zoom": zoom, "cell": None, "resolution": self.film.size}

    def _full_picture(self) -> Box:
        """Where the picture lies once it fills the frame. The film's own may be smaller."""
        generation, view, picture = self.generation, self._view, self._picture
        camera = self._aimed((view.rows.centre, view.cols.centre), view.scale, picture)
        return self._plan(generation, camera).shots[0].layout.picture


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
