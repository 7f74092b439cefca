"""Commands whose `--help` has the options in groups, and an example."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import click

from conway._errors import suggestion

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}

_BASICS = "outputs", "board", "at", "random", "iterations", "fps", "theme"
"""What the lab needs. In the help of a command that makes films, these come first."""
_GROUPS = "Basics", "Answer", "Scene", "Pace", "Look", "Camera", "Directing", "Output", "Other"


class Command(click.Command):
    """Its `epilog` holds the examples, one to a line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuse a long option with one hyphen. click would read `-output` as `-o utput`."""
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        takes_value = {name: not each.is_flag for each in options for name in each.opts}
        for before, word in pairwise(["", *takewhile("--".__ne__, args)]):
            if word.startswith("-") and f"-{word}" in takes_value and not takes_value.get(before):
                ctx.fail(f"Write -{word} with two hyphens.")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        makes_films = any(option.name == "fps" for option in options)
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in _GROUPS}
        for option in options:
            is_basic = makes_films and option.name in _BASICS
            if record := option.get_help_record(ctx):
                groups["Basics" if is_basic else getattr(option, "group", "Other")].append(record)
        for name in filter(groups.get, groups):
            with formatter.section(name):
                formatter.write_dl(groups[name])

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
