"""Where the programs begin. It catches Ctrl-C first, and only then loads the slow libraries."""

import gc
import os
from types import ModuleType

from conway._cli.signals import exit_on_signal

USERS_ENVIRONMENT = dict(os.environ)
"""As it was before we changed it. A script that we record gets this one."""


def conway() -> None:
    _loaded().conway()


def zad6() -> None:
    _loaded().zad6()


def _loaded() -> ModuleType:
    exit_on_signal()
    # Our matrices are tiny, and numpy's idle threads for them would spin on the encoder's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # Modules are never garbage, so looking through them is time lost.
    from conway._cli import main

    gc.freeze()
    gc.enable()
    return main
