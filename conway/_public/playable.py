"""What can be done with any film: iterate it, save it, show it, or play it in a notebook."""

import base64
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from conway._arrays import Pixels
from conway._atomic import StrPath
from conway._draw.outputs import Outputs, checked_outputs
from conway._draw.render import frames
from conway._draw.saving import save_within, write_plan
from conway._errors import notes_silenced
from conway._frame import Frame
from conway._notebook import notebook
from conway._output.sinks import Written
from conway._plan.plan import Plan, plan_film
from conway._plan.timeline import DEFAULT_ITERATIONS
from conway._request.options import DECLARED, DEFAULTS, Options, checked
from conway._request.recipe import Given, MovieRecipe, Recipe, movie_recipe

_Arguments = ParamSpec("_Arguments")


def records_options(init: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """Make a constructor check the options that were given, and keep them as `_given`.

    A constructor cannot tell a given value from its own default. A `Film` must know the difference,
    because it replaces only the defaults.
    """

    @wraps(init)
    def recording(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        given = {name: value for name, value in keywords.items() if name in DECLARED}
        vars(arguments[0])["_given"] = checked(given)
        init(*arguments, **keywords)

    return recording


class Playable:
    """A recipe for a film. Nothing runs until its frames are wanted."""

    _given: Given
    _plan: Plan | None = None

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def __iter__(self) -> Iterator[Pixels]:
        """Each frame, as an array of height x width x 3 bytes: red, green and blue."""
        return (frame.rgb() for frame in self._frames())

    def _frames(self) -> Iterator[Frame]:
        yield from frames(plan_of(self))

    def save(
        self,
        path: StrPath,
        *more_paths: StrPath,
        quality: int | None = None,
        max_size: int | str | None = None,
        panels: int | str | Sequence[int] | None = None,
        sound: StrPath | None = None,
    ) -> None:
        """Write the film to one file or to several.

        Args:
            path, more_paths: The suffix picks the format. `.mp4`, `.avi`, `.webm`, `.gif` and
                `.apng` are videos. `.png`, `.pdf` and `.svg` are contact sheets, and `.csv` is
                the cue sheet. A name with no suffix is a folder of frames.
            quality: From 1 to 100. A lower quality gives a smaller file.
            max_size: The largest size of each video, in bytes or as `"8MB"`. The quality is
                lowered, and then the picture is made smaller, until the video fits.
            panels: How many panels a contact sheet has, or its rows and columns, as `(2, 3)` or
                `"2x3"`. A list such as `[0, 5, 20]` gives the generations to show. A sheet of one
                panel is the plain frame.
            sound: A file of music or narration, for an MP4, a WebM or an AVI. The film keeps its
                length: a longer sound fades out, and silence follows a shorter one.

        Example:
            conway.Movie(conway.load("glider")).save("glider.mp4", "glider.png")
        """
        write_film(self, checked_outputs([path, *more_paths], quality, max_size, panels, sound))

    def show(self) -> None:
        """Play the film in a window or, in a notebook, under the cell.

        In the window, space pauses, the right arrow steps, and q quits. For a `Movie` of one
        board you can also step back, zoom, and switch cells. The window then lists the keys.

        Example:
            conway.Movie(conway.load("glider")).show()
        """
        from conway._window import window  # It loads matplotlib, which is slow.

        if notebook() and not window.has_display():
            from IPython.display import display

            words = "This console cannot play a video. For a window, run %matplotlib tk first."
            display({"text/html": self._repr_html_(), "text/plain": words}, raw=True)
            return
        window.require_display()
        window.play(self._recipe, plan_of(self))

    def __getstate__(self) -> dict[str, object]:
        """A copy, or a pickle for another process, holds only the recipe."""
        return {name: value for name, value in vars(self).items() if name != "_plan"}

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "film.mp4")
            self.save(path)
            video = base64.b64encode(path.read_bytes()).decode()
        return (
            '<video controls autoplay loop muted playsinline style="max-width: 100%" '
            f'src="data:video/mp4;base64,{video}"></video>'
        )


def plan_of(film: Playable) -> Plan:
    """The film's plan. It is made once."""
    if film._plan is None:
        with notes_silenced(film._recipe.given.get("quiet", False)):
            film._plan = plan_film(film._recipe)
    return film._plan


def write_film(film: Playable, outputs: Outputs) -> list[Written]:
    """Save the film, and say what was written. The targets are checked before anything runs."""
    recipe = film._recipe
    fps = recipe.given.get("fps", DEFAULTS["fps"])
    if outputs.panels and outputs.panels.generations:
        film = _long_enough_for(film, outputs.panels.generations[-1])
    with notes_silenced(recipe.given.get("quiet", False)):
        if outputs.max_size is None:
            with outputs.writer(fps) as writer:
                write_plan(plan_of(film), writer, outputs.panels)
            return writer.written
        outputs.require_writable(fps)
        return save_within(recipe, plan_of(film), outputs)


def _long_enough_for(film: Playable, generation: int) -> Playable:
    """The film. If it has only the default length, that grows to reach the generation."""
    recipe = film._recipe
    if not isinstance(recipe, MovieRecipe) or len(recipe.shots) > 1:
        return film
    options, source = Options(**recipe.given), recipe.open_source()
    count = (generation - source.start - options.start) // options.step + 1
    has_length = options.iterations or options.is_timed or options.loop or options.until_stable
    if has_length or count <= DEFAULT_ITERATIONS or source.length:
        return film
    return Playable(movie_recipe(recipe.open_source, {**recipe.given, "iterations": count}))
