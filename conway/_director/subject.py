"""The name and the author that a film gives to its pattern."""

import re
from typing import NamedTuple

from conway._files.remarks import Remarks


class Subject(NamedTuple):
    """What the film calls its pattern."""

    name: str
    author: str

    @staticmethod
    def of(remarks: Remarks, fallback: str) -> "Subject":
        """From what its file says. Many files give only their own name, with its suffix."""
        name = re.sub(r"(?i)\.(rle|cells|lif|mc)$", "", remarks.name.strip())
        return Subject(name or fallback or "A pattern", remarks.author)
