"""Where the programs begin. It catches Ctrl-C first, and only then loads the slow libraries."""

from conway._cli.signals import exit_on_signal


def conway() -> None:
    exit_on_signal()
    from conway._cli import main

    main.conway()


def zad6() -> None:
    exit_on_signal()
    from conway._cli import main

    main.zad6()
