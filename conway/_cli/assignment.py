"""The commands c, p, g and z."""

from itertools import chain

import click

from conway import _limits
from conway._atomic import new_file
from conway._cli.help import Command
from conway._cli.streams import write_standard_output
from conway._errors import ConwayError, concerning
from conway._files.converters import CONVERTERS
from conway._files.source import STANDARD_STREAM, name_of, read_bytes

_EXAMPLES = {
    "c": "board.txt board.dat",
    "p": "board.dat board.txt",
    "g": "board.dat next.dat",
    "z": "next.dat small.dat",
}
# The largest board, as text with CRLF line ends.
_MOST_BYTES = _limits.AREA + 2**16


def _command(letter: str) -> click.Command:
    converter = CONVERTERS[letter]

    @click.command(
        letter, cls=Command, help=converter.__doc__, epilog=f"conway {letter} {_EXAMPLES[letter]}"
    )
    @click.argument("source", metavar="IN")
    @click.argument("target", metavar="OUT")
    def command(source: str, target: str) -> None:
        with concerning(name_of(source)):
            data = read_bytes(source, _MOST_BYTES)
            if len(data) > _MOST_BYTES:
                raise ConwayError(f"over the board size limit of {_limits.AREA:,} cells")
            pieces = converter(data)
            pieces = chain([next(pieces, b"")], pieces)  # The input is checked before any output.
        if target == STANDARD_STREAM:
            write_standard_output(pieces)
        else:
            with new_file(target) as draft, draft.open("wb") as out:
                out.writelines(pieces)

    return command


CONVERTER_COMMANDS = [_command(letter) for letter in CONVERTERS]
