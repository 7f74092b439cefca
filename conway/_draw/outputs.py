"""`Outputs`, the files that a film goes to, with the options that belong to them."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from conway import _arguments
from conway._atomic import StrPath, is_same_target, path_text
from conway._errors import ConwayError, OptionError
from conway._output import contact_sheet
from conway._output.formats import VIDEO_FORMATS
from conway._output.sound import sound_file
from conway._output.writer import Writer, kind_of
from conway._request import option_values


class Outputs(NamedTuple):
    names: tuple[str, ...]
    quality: int | None = None
    max_size: int | None = None
    """In bytes, for each video."""
    panels: option_values.Panels | None = None
    sound: Path | None = None

    def writer(self, fps: Fraction) -> Writer:
        return Writer(self.names, fps, self.quality, sound=self.sound)

    def require_writable(self, fps: Fraction) -> None:
        """Refuse a bad target now, before some long work."""
        self.writer(fps).discard()


OPTIONS = Outputs._fields[1:]


def checked_outputs(
    targets: Sequence[StrPath],
    quality: object = None,
    max_size: object = None,
    panels: object = None,
    sound: Any = None,
) -> Outputs:
    """Read a caller's options, and refuse those that do not suit the targets."""
    names = tuple(map(path_text, targets))
    if panels is not None and not any(n.lower().endswith(contact_sheet.SUFFIXES) for n in names):
        raise OptionError("--panels is for a contact sheet; add an output such as sheet.png")
    for name in names if max_size is not None or sound is not None else ():
        format = VIDEO_FORMATS.get(kind_of(name, Fraction(1)))
        if max_size is not None and not format:
            raise OptionError(f"--max-size is for videos, and {name} would not be one")
        if sound is not None and not (format and format.with_sound):
            raise OptionError(f"{name} cannot hold a sound; write .mp4, .webm or .avi")
        if sound is not None and is_same_target(name, path_text(sound)):
            raise ConwayError(f"cannot write {name}: it is the sound")
    if sound is not None and not names:
        raise OptionError("--sound is for a video; add an output such as film.mp4")
    return Outputs(
        names,
        None if quality is None else _arguments.quality(quality),
        None if max_size is None else _arguments.byte_count(max_size, "max_size"),
        None if panels is None else option_values.panels(panels, "panels"),
        None if sound is None else sound_file(sound),
    )
