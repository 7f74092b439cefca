"""From the pictures that a script shows to one film of one size."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conway._arrays import Pixels
from conway._draw.outputs import Outputs
from conway._errors import OptionError
from conway._frame import Frame
from conway._matlab.frames import as_rgb
from conway._output.formats import VIDEO_FORMATS
from conway._output.sinks import Written
from conway._output.writer import Writer, kind_of, name_for_unfinished
from conway._public.playable import Playable, write_film
from conway._record.hooks import SAVED
from conway._request.options import Options
from conway._request.recipe import movie_recipe
from conway._script.flags import flag_of
from conway._source.recording import Recording, Steps
from conway._spool import Spool

USUAL_LIMIT = 10_000
_PLAIN_OPTIONS = {"fps", "iterations", "resolution", "quiet"}
"""With only these, each picture is one frame, and can be encoded as it comes."""
_FOR_CELLS = "alive", "dead", "grid", "colors", "legend", "cmap", "clim", "counts", "graph", "parts"


class Wish(NamedTuple):
    """What the user wants of a recording."""

    outputs: Outputs
    given: dict[str, Any]
    """The options of the film, checked."""
    figure: int | None = None

    @property
    def limit(self) -> int:
        """How many different pictures the film needs."""
        options = Options(**self.given)
        if options.iterations:
            return options.start + (options.iterations - 1) * options.step + 1
        if options.end is not None:
            return options.end + 1
        is_steady = options.seconds and not options.speed
        return options.start + options.length(0) if is_steady else USUAL_LIMIT

    def write(
        self, steps: Sequence[Any], defaults: dict[str, Any], *, is_whole: bool
    ) -> list[Written]:
        recipe = movie_recipe(partial(Recording, Steps(steps)), defaults | self.given)
        names = self.outputs.names if is_whole else map(name_for_unfinished, self.outputs.names)
        return write_film(Playable(recipe), self.outputs._replace(names=tuple(names)))


class Pictures:
    """Keeps each picture that differs from the last one of its figure.

    Only at the end do we know which figure was shown most often. It is nearly always the first, so
    that one is encoded as it comes. The others wait in a temporary file.
    """

    def __init__(self, wish: Wish) -> None:
        self._wish, self._options = wish, Options(**wish.given)
        self._counts, self._last = Counter[str](), dict[str, Pixels]()
        self._waiting, self._figures = Spool[Pixels](compresses=True), list[str]()
        self._writer: Writer | None = None
        self._streamed, self._size, self._limit = "", self._options.resolution, wish.limit
        kinds = {kind_of(name, self._options.fps) for name in wish.outputs.names}
        is_plain = wish.given.keys() <= _PLAIN_OPTIONS and not wish.outputs.max_size
        self._can_stream = is_plain and kinds <= {*VIDEO_FORMATS, ""}

    def __len__(self) -> int:
        """The frames that the film would have now."""
        chosen = self._chosen()
        return min(self._counts[chosen] if chosen else len(self._figures), self._limit)

    @property
    def is_full(self) -> bool:
        return len(self) == self._limit and self._chosen() != SAVED

    @property
    def figures(self) -> list[str]:
        """All that were shown, also those that were not asked for."""
        return [figure for figure in self._last if figure != SAVED]

    def add(self, figure: str, pixels: Pixels) -> bool:
        """Take a picture in RGB or RGBA, and say if it is new."""
        last = self._last.pop(figure, None)
        self._last[figure] = pixels
        if len(self._last) > 20:  # A script may make a new figure for each picture.
            del self._last[next(iter(self._last))]
        if last is not None and np.array_equal(last, pixels):
            return False
        if self._wish.figure is None or str(self._wish.figure) == figure:
            self._keep(figure, pixels)
        return True

    def finish(self, *, is_whole: bool) -> list[Written]:
        """Write the film. One that is not whole replaces no older file."""
        chosen, writer = self._chosen(), self._writer
        if not writer or chosen != self._streamed:
            self.discard()
            self._size = self._options.resolution
            numbers = [k for k, figure in enumerate(self._figures) if chosen in (None, figure)]
            frames = _Chosen(self, numbers[: self._limit])
            if not self._can_stream:
                exact = {"theme": "paper"} | ({} if self._options.resolution else {"cell": 1})
                return self._wish.write(frames, exact, is_whole=is_whole)
            writer = self._new_writer()
            for pixels in frames:
                writer.write(Frame(pixels))
        if not is_whole:
            return writer.break_off()
        writer.close()
        return writer.written

    def discard(self) -> None:
        if self._writer:
            self._writer.discard()

    def waiting(self, number: int) -> Pixels:
        return self._fitted(self._waiting[number])

    def _keep(self, figure: str, pixels: Pixels) -> None:
        for name in _FOR_CELLS if not self._counts else ():
            if name in self._wish.given:
                raise OptionError(
                    f"{flag_of(name)} is for printed boards, but this script draws its own picture"
                )
        if self._counts[figure] == self._limit:
            return
        pixels = as_rgb(pixels)
        if self._can_stream and not self._counts:
            self._streamed = figure
            self._new_writer()
        if figure == self._streamed and self._writer:
            self._writer.write(Frame(self._fitted(pixels)))
        if figure != self._streamed or not self._counts:
            self._waiting.append(pixels)
            self._figures.append(figure)
        self._counts[figure] += 1

    def _chosen(self) -> str | None:
        """The figure to film. It is `None` if each was shown only once, and so all are filmed."""
        shown = [(count, figure) for figure, count in self._counts.items() if figure != SAVED]
        most, figure = max(shown, key=lambda each: each[0], default=(0, None))
        if most <= 1 < self._counts[SAVED] or (self._counts[SAVED] and not shown):
            return SAVED
        return None if most == 1 < len(shown) else figure

    def _new_writer(self) -> Writer:
        self._writer = self._wish.outputs.writer(self._options.fps)
        return self._writer

    def _fitted(self, pixels: Pixels) -> Pixels:
        self._size = self._size or pixels.shape[1::-1]
        return fitted(pixels, self._size)


class _Chosen(Sequence[Pixels]):
    """Some of the waiting pictures, each read only when it is wanted."""

    def __init__(self, pictures: Pictures, numbers: list[int]) -> None:
        self._pictures, self._numbers = pictures, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return self._pictures.waiting(self._numbers[index])


def fitted(pixels: Pixels, size: tuple[int, ...]) -> Pixels:
    """The picture at that width and height. It keeps its shape, on the colour of its corner."""
    if pixels.shape[1::-1] == size:
        return pixels
    from PIL import Image, ImageOps

    corner = tuple(pixels[0, 0].tolist())
    return np.asarray(ImageOps.pad(Image.fromarray(pixels), (size[0], size[1]), color=corner))
