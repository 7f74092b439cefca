"""How we tell the user that something is wrong, or worth knowing."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NOTES = logging.getLogger("conway")
_SILENCED = ContextVar("silenced", default=False)
_GIVEN: ContextVar[set[str] | None] = ContextVar("given", default=None)


class ConwayError(Exception):
    """The base class of every error that wrong input can cause.

    Example:
        try:
            conway.load("missing.rle")
        except conway.ConwayError as error:
            print(error)
    """


class OptionError(ConwayError, ValueError):
    """An option or argument has a value that means nothing."""


def note(message: str) -> None:
    """Tell the user something that does not stop the work. It goes to stderr by default."""
    given = _GIVEN.get()
    if _SILENCED.get() or (given and message in given):
        return
    if given is not None:
        given.add(message)
    NOTES.warning("%s", message)


def is_silenced() -> bool:
    return _SILENCED.get()


@contextmanager
def notes_silenced(silenced: bool = True) -> Iterator[None]:
    """Within the block there are no notes and no progress bars."""
    token = _SILENCED.set(silenced or _SILENCED.get())
    try:
        yield
    finally:
        _SILENCED.reset(token)


@contextmanager
def each_note_once() -> Iterator[None]:
    """Within the block, a note that was already given is left out."""
    token = _GIVEN.set(set())
    try:
        yield
    finally:
        _GIVEN.reset(token)


@contextmanager
def concerning(place: str) -> Iterator[None]:
    """Put `place` before the message of any error raised inside."""
    try:
        yield
    except ConwayError as error:
        if not place:
            raise
        raise type(error)(f"{place}: {error}") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """`; did you mean ...?` with the nearest known words, or nothing."""
    spellings = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower()[:100], spellings)
    return f"; did you mean {' or '.join(spellings[name] for name in nearest)}?" if nearest else ""


def excerpt(value: object) -> str:
    """The user's value, quoted and short enough for a one-line message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:37] + "...")
    return " ".join(repr(value).split())[:40]
