"""`conway.matlab.record`: recording a block of the user's own program."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import numpy as np

from conway._atomic import StrPath
from conway._draw.outputs import OPTIONS, checked_outputs
from conway._errors import ConwayError, note, notes_silenced
from conway._record.hooks import Patches, hook_matplotlib
from conway._record.pictures import Pictures, Wish
from conway._request.options import Options, checked
from conway._stopping import cleaning_up_on_sigterm


class _Enough(BaseException):
    """The film is full. A loop's `except Exception` does not catch this."""


class _Watcher:
    wants_saved_frames = True

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures

    def show(self, figure: object, shape: tuple[int, ...], pixels: Any) -> None:
        self._pictures.add(str(figure), np.array(pixels))
        if self._pictures.is_full:
            raise _Enough

    def wait(self, what: str, *, is_harmless: bool = False) -> NoReturn:
        raise ConwayError(f"the block waits for {what}, which cannot come while it is recorded")


@contextmanager
def record(
    path: StrPath,
    *more_paths: StrPath,
    figure: int | None = None,
    **options: Any,
) -> Iterator[None]:
    """Film all that a block shows with matplotlib. The block needs no screen, and does not wait.

    If it fails or is stopped, the frames so far are kept as a film.

    Args:
        path, more_paths: As for `Movie.save`.
        figure: The number of the figure to film. By default it is the one shown most often.
        options: Those of `Movie` and of its `save`, such as `fps` and `quality`. With `iterations`,
            the block ends at that frame.

    Example:
        with record("ising.mp4", fps=20):
            for k in range(100):
                imagesc(next(boards))
                drawnow()
    """
    outputs = checked_outputs([path, *more_paths], **{n: options.pop(n, None) for n in OPTIONS})
    wish = Wish(outputs, checked(options), figure)
    outputs.require_writable(Options(**wish.given).fps)
    pictures = Pictures(wish)
    with cleaning_up_on_sigterm(), notes_silenced(bool(options.get("quiet"))), Patches() as stack:
        stack.callback(pictures.discard)
        try:
            with Patches() as patches, suppress(_Enough):
                patches.set(time, "sleep", lambda _: None)
                hook_matplotlib(_Watcher(pictures), patches)
                yield
        except BaseException:
            for kept in pictures.finish(is_whole=False) if pictures else ():
                note(f"the block did not finish; the frames so far are in {kept.name}")
            raise
        if not pictures:
            raise ConwayError(
                "the block showed nothing; call drawnow, pause or plt.pause after each drawing"
            )
        pictures.finish(is_whole=True)
