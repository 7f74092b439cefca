"""Commands whose `--help` has the options in groups, and an example."""

from collections.abc import Sequence
from typing import Any

import click

from conway._errors import suggestion

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


class Option(click.Option):
    def __init__(self, *args: Any, group: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


class Command(click.Command):
    """Its `epilog` holds the examples, one to a line."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                groups.setdefault(getattr(parameter, "group", "Other"), []).append(record)
        for name, records in groups.items():
            with formatter.section(name):
                formatter.write_dl(records)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_examples(self, formatter)


class Group(click.Group):
    def __init__(
        self, name: str, commands: Sequence[click.Command], *, help: str, example: str
    ) -> None:
        super().__init__(name, commands, help=help, epilog=example, context_settings=_SETTINGS)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            ctx.fail(f"No such command {cmd_name!r}{suggestion(cmd_name, self.commands) or '.'}")
        return self.commands[cmd_name]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_examples(self, formatter)


def _write_examples(command: click.Command, formatter: click.HelpFormatter) -> None:
    """Never wrapped, so that they can be pasted."""
    with formatter.section("Example"):
        for example in (command.epilog or "").splitlines():
            formatter.write(f"  {example}\n")
