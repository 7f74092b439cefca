"""What can be done with any film: iterate it, save it, show it, or play it in a notebook."""

import base64
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, wraps
from itertools import chain, repeat
from pathlib import Path
from typing import ParamSpec

from conway import _checks
from conway._arrays import Pixels
from conway._atomic import StrPath, path_text
from conway._errors import notes_silenced
from conway._film.clip import Clip
from conway._film.defaults import Given
from conway._film.max_size import save_within, write_clip
from conway._film.options import DECLARED, Options, checked
from conway._output import window
from conway._output.sinks import Written
from conway._output.writer import Writer
from conway._picture.layout import Framework
from conway._world.recording import needs_a_list

Plan = Callable[[Framework], Clip]
"""Does the rest of the planning, once it is known what the frame is to be part of."""

_Arguments = ParamSpec("_Arguments")


def records_options(init: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """Make a constructor check the options that were given, and keep them as `_given`.

    Its own parameters could not tell those from its defaults, which a `Film` may replace.
    """

    @wraps(init)
    def recording(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        given = {name: value for name, value in keywords.items() if name in DECLARED}
        vars(arguments[0])["_given"] = checked(given)
        init(*arguments, **keywords)

    return recording


class Playable(ABC):
    """A recipe for frames. Nothing runs until they are wanted."""

    _given: Given
    """The options that its caller gave."""
    _is_repeatable = True
    _place = ""
    """Where in a script it was asked for, to be named in an error."""

    def __iter__(self) -> Iterator[Pixels]:
        for frame in self._clip.frames():
            yield frame.rgb()

    def save(
        self,
        path: StrPath,
        *more_paths: StrPath,
        quality: int | None = None,
        max_size: int | str | None = None,
    ) -> None:
        """Write the film, in the format that each suffix names, from one simulation.

        `quality` is from 1 to 100. `max_size`, in bytes or as `"8MB"`, lowers the quality and
        then the picture's size until each file fits.
        """
        write_film(self, [path, *more_paths], quality, max_size)

    def show(self) -> None:
        """Play in a window. Space pauses, the right arrow steps, and q quits."""
        window.require_display()
        clip = self._clip
        laps = repeat(clip) if clip.loops else [clip]
        window.play(chain.from_iterable(lap.frames() for lap in laps), float(clip.fps))

    def __getstate__(self) -> dict[str, object]:
        """A copy, or a pickle for another process, is of the recipe alone."""
        return {name: value for name, value in vars(self).items() if name != "_kept_clip"}

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "film.mp4")
            self.save(path)
            video = base64.b64encode(path.read_bytes()).decode()
        return (
            '<video controls autoplay loop muted playsinline style="max-width: 100%" '
            f'src="data:video/mp4;base64,{video}"></video>'
        )

    @abstractmethod
    def _prepare(self, defaults: Given) -> Plan:
        """Check all that can be checked cheaply, with a film's `defaults` under its own options."""

    @property
    def _options(self) -> Options:
        return Options(**self._given)

    @property
    def _clip(self) -> Clip:
        return self._kept_clip if self._is_repeatable else self._quiet_plan()

    @cached_property
    def _kept_clip(self) -> Clip:
        return self._quiet_plan()

    def _quiet_plan(self) -> Clip:
        with notes_silenced(self._options.quiet):
            return self._prepare({})(Framework())


def write_film(
    film: Playable, targets: Sequence[StrPath], quality: object, max_size: object
) -> list[Written]:
    """Save the film, and say what was written. The targets are checked before anything runs."""
    fps, names = film._options.fps, [path_text(target) for target in targets]
    level = None if quality is None else _checks.quality(quality)
    with notes_silenced(film._options.quiet):
        if max_size is None:
            with Writer(names, fps, level) as writer:
                write_clip(film._clip, writer)
            return writer.written
        limit = _checks.byte_count(max_size, "max_size")
        if not film._is_repeatable:
            raise needs_a_list("max_size")

        def clip_at(share: float) -> Clip:
            return film._clip if share == 1 else film._prepare({})(Framework(share))

        return save_within(limit, clip_at, names, fps, level)
