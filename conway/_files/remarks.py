"""A pattern's name, author and comments, which `convert` carries from one file to the next."""

import re
from typing import NamedTuple

from conway._files.text.rule_lines import RULE_FIELD

NO_NAME = "Game of Life pattern"
"""Heads a `.cells` file that has no remarks, since some programs need a first `!` line."""

# Lines that begin like comments, but give the format, the rule, a position or a generation.
_DIRECTIVE = re.compile(r"#(?:CXRLE|\s?Life\s*1\.0|[PpRrG](?![A-Za-z])|[Rr][BbSs]\d|N\s*$|FRAME)")
_FIELD = re.compile(r"(?i)\s*(name|author)\s*:\s*(\S.*)")


class Remarks(NamedTuple):
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


NO_REMARKS = Remarks()


def read_remarks(lines: list[str], free_text: str = "") -> Remarks:
    """What these comment lines say, and any text that followed the cells."""
    fields: dict[str, str] = {}
    comments = []
    for line in map(str.strip, lines):
        if _DIRECTIVE.match(line) or RULE_FIELD.fullmatch(line):
            continue
        marker, words = re.findall(r"^(#[CcDNO](?!\w)|[#!%]|//|) ?(.*)", line)[0]
        key, value = {"#N": "name", "#O": "author"}.get(marker), words.strip()
        if not key and (field := _FIELD.fullmatch(words)):
            key, value = field[1].lower(), field[2]
        if key and key not in fields:
            fields[key] = value
        elif marker == "#O":  # Each author may have a line of their own.
            fields["author"] = "; ".join(filter(None, [fields["author"], value]))
        elif words != NO_NAME:
            comments.append(words)
    below = (re.sub(r"^#[Cc] ", "", line.rstrip()) for line in free_text.strip().split("\n"))
    comments += below if free_text.strip() else []
    return Remarks(fields.get("name", ""), fields.get("author", ""), tuple(comments))


def remark_lines(remarks: Remarks, *, name: str, author: str, comment: str) -> str:
    """The remarks as lines of a file, each kind after the marker that is given for it."""
    lines = [name + remarks.name] * bool(remarks.name)
    lines += [author + remarks.author] * bool(remarks.author)
    lines += [comment + words for words in remarks.comments]
    return "".join(line.rstrip() + "\n" for line in lines)
