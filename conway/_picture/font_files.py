"""Finding a font file for each letter of a text, so that no letter is drawn as an empty box."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from conway._errors import ConwayError, excerpt

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_NO_LETTER = "\U0010ffff"


@cache
def usual_file(*, bold: bool) -> Path:
    """DejaVu Sans, which comes with matplotlib. We find it without the cost of importing that."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    assert matplotlib.origin is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    # Where a distribution strips the bundled fonts, Pillow finds the system's by the file's name.
    return Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / name


@lru_cache(maxsize=256)
def pieces(text: str, own: Path | None, *, bold: bool) -> list[tuple[str, Path]]:
    """Cut a text into pieces, each with the first font that has its letters.

    The user's `own` font comes first, then DejaVu Sans, and then the fonts of this computer.
    """
    if text.isascii() and not own:
        return [(text, usual_file(bold=bold))]
    if runs_right_to_left(text) and not can_shape():
        raise ConwayError(
            f"{excerpt(text)} runs from right to left, and Pillow needs the FriBiDi library to "
            "draw that; install it, or change the text"
        )
    files = {letter: _file_for(letter, own, bold) for letter in text}
    # Signs such as the one that asks for an emoji in colour are not drawn themselves.
    missing = "".join(c for c in files if not files[c] and not _is_invisible(c))
    if missing:
        raise ConwayError(
            f"no font on this computer has a letter for {excerpt(missing)}; install one that "
            "has, or name its file with --font"
        )
    groups = groupby(filter(files.get, text), files.get)
    return [("".join(letters), file) for file, letters in groups if file]


def runs_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def can_shape() -> bool:
    from PIL import features

    return bool(features.check("raqm"))


@lru_cache(maxsize=32)
def face(file: Path, size: int, *, shaped: bool = False) -> "FreeTypeFont":
    """The font. Only text that needs it is shaped, so that the rest is alike on every machine."""
    from PIL import ImageFont

    engine = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(file, size, layout_engine=engine)


@lru_cache(maxsize=4096)
def _file_for(letter: str, own: Path | None, bold: bool) -> Path | None:
    def candidates() -> Iterator[Path]:
        yield from filter(None, [own, usual_file(bold=bold)])
        yield from () if _is_invisible(letter) else _installed(bold)

    return next((file for file in candidates() if _has(file, letter)), None)


def _is_invisible(letter: str) -> bool:
    is_selector = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    return is_selector or letter.isspace() or unicodedata.category(letter) == "Cf"


def _has(file: Path, letter: str) -> bool:
    with suppress(OSError):  # Some fonts cannot be opened, and those of emoji have one size only.
        drawn, no_letter = (face(file, 20).getmask(each) for each in (letter, _NO_LETTER))
        return letter == " " or (drawn.size, bytes(drawn)) != (no_letter.size, bytes(no_letter))
    return False


@cache
def _installed(bold: bool) -> list[Path]:
    """The fonts of this computer, with those first whose names say that they are plain."""
    from matplotlib.font_manager import findSystemFonts

    def oddness(file: Path) -> tuple[object, ...]:
        name = file.name.lower()
        return "sans" not in name, ("bold" in name) != bold, "regular" not in name, len(name), file

    # Apple's last resort has a box for every letter.
    files = (Path(name) for name in findSystemFonts() if "lastresort" not in name.lower())
    return sorted(files, key=oddness)
