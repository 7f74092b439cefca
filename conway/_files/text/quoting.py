"""Taking a pattern out of the markup and quoting of a forum post or an e-mail."""

import re
from itertools import islice

from conway._files.text.lines import Line, lines_of
from conway._files.text.preamble import is_comment, is_prose

_BLOCK_MARKUP = re.compile(r"(?im)^[ \t]*+```\w*[ \t]*$|\[/?(?:code|quote(?:=[^]\n]{0,200})?)\]")
_CODE_SPAN = re.compile(r"(?m)^[ \t]*+`++([^`\n]++)`++[ \t]*+$")
_QUOTE = r"(?m)^[ \t]*+>(?: ?>)*+"


def unquoted(text: str) -> str:
    """The text without code fences, backticks and a reply's `>`. Lines keep their numbers."""
    if ">" in text and _is_quoted(text):
        # The space after a `>` is a dead cell only if some quoted line does without it.
        is_tight = re.search(_QUOTE + r"\S", text)
        text = re.sub(_QUOTE + ("" if is_tight else " ?"), "", text)
    if "```" in text or "[/" in text:
        text = _BLOCK_MARKUP.sub("", text)
    return _CODE_SPAN.sub(r"\1", text) if "`" in text else text


def _is_quoted(text: str) -> bool:
    """Whether all the cells are quoted. If only some are, `>` is a prompt or there are two."""
    quoted = set()
    for line in islice(lines_of(text), 1000):
        bare = _BLOCK_MARKUP.sub("", re.sub(_QUOTE, "", line.text))
        if bare.strip() and not is_comment(Line(line.number, bare)) and not is_prose(bare):
            quoted.add(line.text.lstrip().startswith(">"))
    return False not in quoted
