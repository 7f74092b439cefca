"""Turning the bytes of a pattern, a script or a rule table into text."""

_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"
"""Cells are ASCII in every code page, so another page than cp1250 garbles only a title."""


def to_text(data: bytes) -> str:
    """The text in the data, with `\\n` for every kind of line ending."""
    import chardet

    # By default it looks only at the start, but the first accented letter may come at the end.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp1250"
    )
    return with_unix_newlines(data.decode(found["encoding"] or "utf-8", errors="replace"))


def with_unix_newlines(text: str) -> str:
    # CR CR LF is CRLF that went through a second conversion; Ctrl-Z ends a DOS file.
    return text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
