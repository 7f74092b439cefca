"""The `conway` and `zad6` programs, and how they end."""

import errno
import logging
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from conway._cli.assignment import CONVERTER_COMMANDS
from conway._cli.auto import auto
from conway._cli.check import check
from conway._cli.convert import convert
from conway._cli.film import film
from conway._cli.forms import list_forms
from conway._cli.help import Group
from conway._cli.info import info
from conway._cli.movie import movie
from conway._cli.plot import plot
from conway._cli.record import record
from conway._cli.show import show
from conway._cli.signals import Stopped, ending, stoppable
from conway._cli.streams import StandardOutputError, prepare_standard_output
from conway._errors import NOTES, ConwayError, OptionError

COMMANDS = Group(
    "conway",
    [movie, record, auto, show, film, info, plot, check, convert, list_forms, *CONVERTER_COMMANDS],
    help="Turn a Game of Life pattern into a video.",
    example="conway movie gliderGun --board 50 --at 3,3 --fps 12 -n 200 -o gun.mp4",
)
click.version_option(package_name="conway-movie")(COMMANDS)

ZAD6 = Group(
    "zad6",
    CONVERTER_COMMANDS,
    help="Convert square boards between star text and .dat files.",
    example="zad6 c board.txt board.dat",
)

_CLOSED_PIPE = 141
"""The status that a shell reports for any program whose pipe was closed on it."""


def conway() -> NoReturn:
    _run(COMMANDS)


def zad6() -> NoReturn:
    _run(ZAD6)


def _run(program: Group) -> NoReturn:
    """Run the command line, and turn any failure into one line and an exit status."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("note: %(message)s"))
    NOTES.addHandler(handler)
    prepare_standard_output()
    try:
        # Not click's `main`, which expands wildcards and has its own error messages.
        with stoppable(), program.make_context(program.name, sys.argv[1:] or ["--help"]) as context:
            program.invoke(context)
        sys.exit(0)
    except click.exceptions.Exit as early:
        sys.exit(early.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else program.name
        _fail(f"{error.format_message()} See `{command} --help`.", 2)
    except ConwayError as error:
        _fail(str(error), 2 if isinstance(error, OptionError) else 1)
    except MemoryError:
        _fail("there is not enough memory", 1)
    except StandardOutputError as error:
        # Python would try to flush it again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # The reader has seen enough, as `head` soon has. Windows reports that as EINVAL.
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and os.name == "nt"):
            sys.exit(_CLOSED_PIPE)
        _fail(f"cannot write to standard output: {error.strerror}", 1)
    except OSError as error:
        _fail(f"the system reports: {error}", 1)
    except Stopped as stopped:
        _fail(*ending(*stopped.args))


def _fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        click.echo(f"error: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)
