"""Finding out whether the program runs in a notebook."""

import sys
from typing import Any


def notebook() -> Any:
    """IPython's shell if this program runs in a notebook, else `None`."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None
