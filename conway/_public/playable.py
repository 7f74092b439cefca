"""What can be done with any film: iterate it, save it, show it, or play it in a notebook."""

import base64
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path

from conway import _checks
from conway._arrays import Pixels
from conway._atomic import StrPath
from conway._errors import notes_silenced
from conway._film.clip import Clip
from conway._film.options import Options
from conway._film.saving import save_within, write_clip
from conway._output import window
from conway._output.sinks import Written
from conway._output.writer import Writer, target_name
from conway._world.recording import needs_a_list


class Playable(ABC):
    """A recipe for frames. Nothing runs until they are wanted."""

    _options: Options
    _is_repeatable = True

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
    def _plan(self, shrink: float) -> Clip:
        """The film, at that share of its size."""

    @property
    def _clip(self) -> Clip:
        return self._kept_clip if self._is_repeatable else self._quiet_plan()

    @cached_property
    def _kept_clip(self) -> Clip:
        return self._quiet_plan()

    def _quiet_plan(self) -> Clip:
        with notes_silenced(self._options.quiet):
            return self._plan(1)


def write_film(
    film: Playable, targets: Sequence[StrPath], quality: object, max_size: object
) -> list[Written]:
    """Save the film, and say what was written. The targets are checked before anything runs."""
    fps, names = film._options.fps, [target_name(target) for target in targets]
    level = None if quality is None else _checks.quality(quality)
    with notes_silenced(film._options.quiet):
        if max_size is None:
            with Writer(names, fps, level) as writer:
                write_clip(film._clip, writer)
            return writer.written
        limit = _checks.byte_count(max_size, "max_size")
        if not film._is_repeatable:
            raise needs_a_list("max_size")
        return save_within(
            limit, lambda share: film._clip if share == 1 else film._plan(share), names, fps, level
        )
