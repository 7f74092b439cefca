"""The command `convert`."""

import click

from conway._cli.help import Command
from conway._cli.options import format_option, option, start_option
from conway._cli.streams import write_standard_output
from conway._errors import concerning, note
from conway._files.loading import fetch
from conway._files.reading import ReadOptions
from conway._files.saving import WRITERS, encode, format_for, holds_remarks, write
from conway._files.source import STANDARD_STREAM, is_same_file, name_of
from conway._world.run import run_ahead


@click.command(
    cls=Command,
    epilog="conway convert gliderGun gun.rle\nconway convert xq4_153 - --to cells --start 2",
)
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@format_option
@start_option
@option("Output", "--to", metavar="F", help=f"Write as {', '.join(WRITERS)}. [by OUT's suffix]")
def convert(source: str, target: str, format: str | None, start: int, to: str | None) -> None:
    """Write a pattern in another format.

    IN is a file, a built-in form, an apgcode, or - for standard input. OUT ends in .rle, .cells,
    .lif, .csv, .txt or .dat, and then perhaps .gz; or it is - for standard output, as RLE.
    """
    to = format_for(target, to or ("rle" if target == STANDARD_STREAM else None))
    pattern = fetch(source, ReadOptions(format))
    with concerning(name_of(source)):
        world = pattern.world()
    board = run_ahead(world, start)
    if target == STANDARD_STREAM:
        write_standard_output([encode(board, to, pattern.remarks)])
        return
    if any(pattern.remarks) and not holds_remarks(to) and is_same_file(source, target):
        note(f"the {to} format cannot hold the comments that {target} had; RLE can")
    write(board, target, to, pattern.remarks)
