"""`load`, `parse` and `save`: boards from and to pattern files."""

from conway._atomic import StrPath
from conway._errors import OptionError, excerpt
from conway._files.loading import load_world, short_name
from conway._files.reading import ReadOptions, read
from conway._files.saving import write
from conway._public.board import Board, board_of, world_of


def load(source: StrPath, *, format: str | None = None, invert: bool = False) -> Board:
    """The pattern in a file, a built-in form, an apgcode, typed RLE, or `-` for standard input.

    The format is told from the content unless `format` names it. `FILE#NAME` picks a variable or a
    sheet. In an image dark is alive, or light with `invert`. The board has `open` edges unless its
    file names a grid.
    """
    world, remarks = load_world(source, format, invert=invert)
    return board_of(world, short_name(source), remarks)


def parse(text: str, *, format: str | None = None) -> Board:
    """The pattern in `text`, which is read as the content of a file would be."""
    if not isinstance(text, str | bytes):
        raise OptionError(f"expected the text of a pattern, not {excerpt(text)}")
    pattern = read(text, ReadOptions(format))
    return board_of(pattern.world(), "", pattern.remarks)


def save(board: Board, path: StrPath, *, format: str | None = None) -> None:
    """Write the board. The suffix picks the format unless `format` does; `.gz` compresses."""
    write(world_of(board), path, format)
