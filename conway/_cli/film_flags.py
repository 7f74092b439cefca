"""The flags of a film, made from the options that the library declares."""

from collections.abc import Mapping
from typing import Any

from conway._cli.options import Decorator, option, together
from conway._film.options import DECLARED, DEFAULTS


def film_flags(*left_out: str) -> Decorator[Any]:
    """A flag for each option but those. `start` comes with the scene's flags."""
    return together(*(_option(name) for name in DECLARED if name not in ("start", *left_out)))


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the film's flags that the user typed."""
    return {name: flags[name] for name in DECLARED if flags.get(name) not in (None, ())}


def flag_of(name: str) -> str:
    """How an option, of a film or of a scene, is spelled on the command line."""
    declared = DECLARED.get(name)
    return declared.flag if declared and declared.flag else f"--{name.replace('_', '-')}"


def _option(name: str) -> Decorator[Any]:
    group, _, metavar, help, reads, short, repeated = DECLARED[name]
    flag = flag_of(name)
    if metavar is None and DEFAULTS[name] is None:  # A switch that the theme sets either way.
        flag += f"/--no-{name}"
    settings = (
        {"type": reads, "metavar": metavar, "multiple": bool(repeated)}
        if metavar
        else {"is_flag": True}
    )
    return option(group, *filter(None, [short, flag]), name, default=None, help=help, **settings)
