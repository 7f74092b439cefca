"""`load`, `parse` and `save`: boards from and to pattern files."""

from conway._atomic import StrPath
from conway._errors import OptionError, concerning, excerpt
from conway._files.loading import fetch, require_image, short_name
from conway._files.reading import ReadOptions, read
from conway._files.saving import write
from conway._files.source import name_of
from conway._public.board import Board, board_in, remarks_of, world_of


def load(source: StrPath, *, format: str | None = None, invert: bool = False) -> Board:
    """Read a pattern from a file, or get one by its name.

    The board has `open` edges, unless its file names a surface such as a torus.

    Args:
        source: A file, or a name such as `"glider"` or `"boat"`. `"lab.mat#A"` chooses one
            variable or sheet in a file. It may also be an apgcode such as `"xq4_153"`, RLE such
            as `"bo$2bo$3o!"`, or `"-"` for standard input.
        format: The name of the format, such as `"rle"`. By default the content decides.
        invert: In an image, take the light pixels as alive, and not the dark ones.

    Example:
        gun = conway.load("gliderGun")
    """
    pattern = fetch(source, ReadOptions(format, invert=invert))
    with concerning(name_of(source)):
        if invert:
            require_image([pattern])
        return board_in(pattern, short_name(source))


def parse(text: str, *, format: str | None = None) -> Board:
    """Read a pattern from a string, as if it were the content of a file.

    Args:
        text: The pattern in any text format, such as RLE or rows of 0 and 1.
        format: The name of the format, such as `"cells"`. By default the content decides.

    Example:
        glider = conway.parse("bo$2bo$3o!")
    """
    if not isinstance(text, str | bytes):
        raise OptionError(f"expected the text of a pattern, not {excerpt(text)}")
    return board_in(read(text, ReadOptions(format)))


def save(board: Board, path: StrPath, *, format: str | None = None) -> None:
    """Write a board to a pattern file, with the name, the author and the comments that it has.

    An old file that was not written by this package is kept as `NAME.bak`. A workspace with
    several variables is not replaced.

    Args:
        board: The board to write.
        path: Its suffix chooses the format: `.rle`, `.mc`, `.cells`, `.lif`, `.csv`, `.txt`,
            `.dat`, `.mat`, `.npy` or `.png`. The first four keep the rule, and the first two
            the edges too. Add `.gz` to compress the file.
        format: The name of a format, such as `"stars"`, to use whatever the suffix is.

    Example:
        conway.save(conway.load("acorn").step(100), "acorn.rle")
    """
    write(world_of(board), path, format, remarks_of(board))
