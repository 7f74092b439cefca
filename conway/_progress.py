"""A progress bar that shows only on a terminal, and only once the work has taken a while."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from conway._errors import is_silenced

_IS_SHOWING = ContextVar("is_showing", default=False)


@contextmanager
def progress(
    label: str, total: int | None, *, is_wanted: bool = True
) -> Iterator[Callable[..., object]]:
    """Gives the function to call after each piece of work. A bar within another stays hidden."""
    is_free = is_wanted and not is_silenced() and not _IS_SHOWING.get()
    if not is_free or sys.stderr is None or not sys.stderr.isatty():
        yield lambda *_: None
        return
    from tqdm import tqdm

    # Left to itself, tqdm draws nothing on a terminal that reports no size.
    columns, lines = shutil.get_terminal_size()
    _IS_SHOWING.set(True)
    try:
        with tqdm(
            desc=label,
            total=total,
            unit="",
            miniters=0,
            delay=0.1,
            leave=False,
            ncols=columns - 1,
            nrows=lines,
        ) as bar:
            yield bar.update
    finally:
        _IS_SHOWING.set(False)
