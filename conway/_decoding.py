"""Turning the bytes of a pattern, a script or a rule table into text."""

_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1250"
"""Cells are ASCII in every code page, so another page than cp1250 garbles only a title."""


def to_text(data: bytes) -> str:
    """The text in the data, with `\\n` for every kind of line ending."""
    return with_unix_newlines(data.decode(_encoding(data), errors="replace"))


def _encoding(data: bytes) -> str:
    # In UTF-16 with no byte-order mark, chardet expects letters, and misreads rows of `.` and `*`.
    head = data[:400]
    for zeros, others, encoding in (1, 0, "utf-16-le"), (0, 1, "utf-16-be"):
        if head[zeros::2].count(0) > len(head) // 4 and 0 not in head[others::2]:
            return "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding
    if data.isascii():  # chardet would add a tenth of a second to every small command.
        return "ascii"
    import chardet

    # By default it looks only at the start, but the first accented letter may come at the end.
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding="cp1250"
    )
    return found["encoding"] or "utf-8"


def with_unix_newlines(text: str) -> str:
    # CR CR LF is CRLF that went through a second conversion; Ctrl-Z ends a DOS file.
    return text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
