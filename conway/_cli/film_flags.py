"""The flags of a film, made from the options that the library declares."""

from collections.abc import Mapping
from typing import Any

from conway._cli.options import Decorator, option, together
from conway._film.options import DECLARED, DEFAULTS


def film_flags(*left_out: str) -> Decorator[Any]:
    """A flag for each option but those. `start` comes with the scene's flags."""
    return together(*(_flag(name) for name in DECLARED if name not in ("start", *left_out)))


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the film's flags that the user typed."""
    return {name: flags[name] for name in DECLARED if flags.get(name) not in (None, ())}


def _flag(name: str) -> Decorator[Any]:
    group, _, metavar, help, reads, short, repeated = DECLARED[name]
    flag = repeated or f"--{name.replace('_', '-')}"
    if metavar is None and DEFAULTS[name] is None:  # A switch that the theme sets either way.
        flag += f"/--no-{name}"
    settings = (
        {"type": reads, "metavar": metavar, "multiple": bool(repeated)}
        if metavar
        else {"is_flag": True}
    )
    return option(group, *filter(None, [short, flag]), name, default=None, help=help, **settings)
