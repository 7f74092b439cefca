"""`load`, `parse` and `save`: boards from and to pattern files."""

from conway._atomic import StrPath
from conway._errors import OptionError, excerpt
from conway._files.loading import load_world, short_name
from conway._files.reading import ReadOptions, read
from conway._files.saving import write
from conway._public.board import Board, board_of, world_of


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
    world, remarks = load_world(source, format, invert=invert)
    return board_of(world, short_name(source), remarks)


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
    pattern = read(text, ReadOptions(format))
    return board_of(pattern.world(), "", pattern.remarks)


def save(board: Board, path: StrPath, *, format: str | None = None) -> None:
    """Write a board to a pattern file.

    Args:
        board: The board to write.
        path: Its suffix chooses the format: `.rle`, `.mc`, `.cells`, `.lif`, `.csv`, `.txt`,
            `.dat`, `.mat`, `.npy` or `.png`. Only the first two keep the rule and the edges. Add
            `.gz` to compress the file.
        format: The name of a format, such as `"stars"`, to use whatever the suffix is.

    Example:
        conway.save(conway.load("acorn").step(100), "acorn.rle")
    """
    write(world_of(board), path, format)
