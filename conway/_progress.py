"""A progress bar that shows only on a terminal, and only once the work has taken a while."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int, *, quiet: bool = False) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each piece of work."""
    if quiet or sys.stderr is None or not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    # Left to itself, tqdm draws nothing on a terminal that reports no size.
    columns, lines = shutil.get_terminal_size()
    with tqdm(
        desc=label, total=total, unit="", delay=0.1, leave=False, ncols=columns - 1, nrows=lines
    ) as bar:
        yield bar.update
