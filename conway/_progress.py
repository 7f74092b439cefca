"""A progress bar that shows only on a terminal, and only once the work has taken a while."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from conway._errors import is_silenced

_OPEN_BAR: ContextVar[Any] = ContextVar("open_bar", default=None)


@contextmanager
def progress(
    label: str, total: int | None, *, is_wanted: bool = True
) -> Iterator[Callable[..., object]]:
    """Give the function to call after each piece of work, with its size if that is not 1.

    Only one bar is shown at a time. Work inside other work keeps the clock of that bar running.
    """
    if not is_wanted or is_silenced() or sys.stderr is None or not sys.stderr.isatty():
        yield lambda *_: None
        return
    if (outer := _OPEN_BAR.get()) is not None:
        yield lambda *_: outer.update(0)
        return
    from tqdm import tqdm

    # Left to itself, tqdm draws nothing on a terminal that reports no size.
    columns, lines = shutil.get_terminal_size()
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
            _OPEN_BAR.set(bar)
            yield bar.update
    finally:
        _OPEN_BAR.set(None)
