"""The patterns that load by name: the files in `formy_zycia/`, and the objects of the census."""

import re
from pathlib import Path

from conway._analysis.objects import NAMES

OTHER_NAMES = {
    "glider": ("szybowiec",),
    "clock": ("zegar",),
    "gliderGun": ("gun", "miotacz"),
    "fontanna": ("fountain", "tumbler"),
    "motyl": ("butterfly",),
}


def forms() -> dict[str, Path]:
    """The file of each form, by its main name."""
    package = Path(__file__).parent.parent
    # The wheel has the folder inside the package; a checkout has it beside.
    folder = package / "formy_zycia"
    if not folder.is_dir():
        folder = package.parent / "formy_zycia"
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def known_names() -> dict[str, Path]:
    """The file of each form, by every name that it has."""
    return {
        name: path for form, path in forms().items() for name in (form, *OTHER_NAMES.get(form, ()))
    }


def find_form(name: str) -> Path | None:
    """The file of the form with that name, whatever its case, spaces or hyphens."""
    return {_key(known): path for known, path in known_names().items()}.get(_key(name))


def find_object(name: str) -> str | None:
    """The apgcode of the object that the census calls by that name."""
    return {_key(known): code for code, known in NAMES.items()}.get(_key(name))


def _key(name: str) -> str:
    return re.sub(r"[-_ ]|\.txt$", "", name.lower())
