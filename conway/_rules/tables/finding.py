"""Where a named rule file is looked for."""

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from conway import _limits
from conway._decoding import to_text
from conway._errors import ConwayError, concerning, note
from conway._rules.rule import Rule
from conway._rules.tables.rule_file import TableRule, name_in, read_rule_file

SUFFIXES = ".rule", ".table", ".tree"

_WIREWORLD = """@RULE WireWorld
Brian Silverman's rule: 1 is an electron's head, 2 its tail, and 3 is wire.
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
var i={0,2,3}
var j={i}
var k={i}
var l={i}
var m={i}
var n={i}
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,3
3,1,a,i,j,k,l,m,n,1
@COLORS
1 40 130 255
2 226 60 80
3 232 170 56
"""

_OPENED: dict[str, TableRule] = {}
"""The tables read so far, by name. `board.rule` is only a name, and the manual promises that it
can be passed back as `rule=`. A table with the pattern or in the user's folders comes first."""


class TablePlaces(NamedTuple):
    """The places in and beside a pattern's file where its rule table may be."""

    folder: Path | None = None
    section: str = ""
    """The `@RULE` section that follows the pattern."""
    first_line: int = 1


def own_table(name: str, near: TablePlaces) -> TableRule | None:
    """The table of that name which comes with the pattern, or lies in the user's folders."""
    if near.section and name_in(near.section) == name:
        return _opened(read_rule_file(near.section, near.first_line))
    return _first_in(_own_folders(near), name)


def other_table(name: str) -> TableRule | None:
    """The table of that name which is built in, was opened earlier, or is Golly's."""
    if name.lower() == "wireworld":
        return read_rule_file(_WIREWORLD)
    return _OPENED.get(name) or _first_in(_gollys_folders(), name)


def searched(near: TablePlaces) -> list[Path]:
    return [*_own_folders(near), *_gollys_folders()]


def table_at(path: Path) -> TableRule:
    with concerning(str(path)):
        try:
            with path.open("rb") as file:
                data = file.read(_limits.FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            raise ConwayError(getattr(error, "strerror", None) or str(error)) from None
        _limits.check_file_size(len(data))
        text, first_line = to_text(data), 1
        if path.suffix.lower() in (".table", ".tree") and not name_in(text):
            # Golly's older files are one section of a `.rule` file, without the headings.
            text, first_line = f"@RULE {path.stem}\n@{path.suffix[1:].upper()}\n{text}", -1
        rule = read_rule_file(text, first_line)
    return _opened(rule)


def text_to_send(rule: Rule) -> str:
    """The rule's file, if a pattern would not run elsewhere without it; else nothing."""
    return rule.text if isinstance(rule, TableRule) and rule.text != _WIREWORLD else ""


def _opened(rule: TableRule) -> TableRule:
    earlier = _OPENED.get(rule.name, rule)
    if earlier.text.split() != rule.text.split():
        note(f"another table was called {rule.name} too; from now on that name means this one")
    _OPENED[rule.name] = rule
    return rule


def _first_in(folders: list[Path], name: str) -> TableRule | None:
    # No separator and no drive, so a name cannot lead out of a folder.
    for folder in folders if re.fullmatch(r"\w[-\w+.,()=~]{0,200}", name) else ():
        for suffix in SUFFIXES:
            if os.path.isfile(folder / (name + suffix)):  # noqa: PTH113 - it raises nothing
                return table_at(folder / (name + suffix))
    return None


def _own_folders(near: TablePlaces) -> list[Path]:
    listed = filter(None, os.environ.get("CONWAY_RULES", "").split(os.pathsep))
    return [*filter(None, [near.folder]), *map(Path, listed)]


def _gollys_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - it raises nothing
    places = [
        home / ".golly",
        home / "Library" / "Application Support" / "Golly",
        home / "AppData" / "Roaming" / "Golly",
        Path("/usr/share/golly"),
        Path("/usr/local/share/golly"),
        Path("/Applications/Golly"),
    ]
    if program := shutil.which("golly") or shutil.which("bgolly"):
        folder = Path(program).resolve().parent
        places += [folder, folder.parent / "share" / "golly"]
    folders = dict.fromkeys(place / "Rules" for place in places)
    return list(filter(os.path.isdir, folders))
