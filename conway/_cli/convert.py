"""The command `convert`."""

from typing import Any

import click

from conway import _limits
from conway._arguments import whole_number, whole_numbers
from conway._cli.common import started_board
from conway._cli.help import Command
from conway._cli.streams import write_standard_output
from conway._files.saving import WRITERS, encode, format_for, write
from conway._files.source import STANDARD_STREAM
from conway._script.flags import PATTERN_HELP, option, scene_flags
from conway._script.shot import scene_of
from conway._world.box import Box


@click.command(
    cls=Command,
    help="Write a pattern in another format.\n\n"
    "OUT ends in .rle, .mc, .cells, .lif, .csv, .txt, .dat, .mat, .npy or .png, and then perhaps "
    f".gz; or it is - for standard output, as RLE.\n\n{PATTERN_HELP}",
    epilog="conway convert gliderGun gun.rle\n"
    "conway convert xq4_153 - --to cells --start 2\n"
    "conway convert glider@5,5:rot90 board.mat --board 20",
)
@click.argument("source", nargs=-1, metavar="PATTERN[@ROW,COL][:TURN]...")
@click.argument("target", metavar="OUT")
@option("Output", "--to", metavar="F", help=f"Write as {', '.join(WRITERS)}. [by OUT's suffix]")
@option("Output", "--crop", metavar="TOP,LEFT,ROWS,COLS", help="Only this box, after --start.")
@scene_flags
def convert(
    source: tuple[str, ...],
    target: str,
    to: str | None,
    crop: str | None,
    start: int | None,
    **options: Any,
) -> None:
    if not source and not options["random"] and options["text"] is None:
        raise click.UsageError("Give a pattern and then OUT, as in `glider glider.rle`.")
    to = format_for(target, to or ("rle" if target == STANDARD_STREAM else None))
    box = None if crop is None else _crop_box(crop)
    scene = scene_of(options | {"patterns": source})
    world = started_board(scene, start)
    if box:
        world = world.cropped(box)._replace(extent=box)  # The extent is what gets written.
    if target == STANDARD_STREAM:
        write_standard_output([encode(world, to, scene.remarks)])
        return
    write(world, target, to, scene.remarks)


def _crop_box(text: str) -> Box:
    top, left, rows, cols = whole_numbers(text, 4, "--crop", "TOP,LEFT,ROWS,COLS")
    _limits.check_positions(top, left)
    return Box(
        top, left, whole_number(rows, "--crop's ROWS", 1), whole_number(cols, "--crop's COLS", 1)
    )
