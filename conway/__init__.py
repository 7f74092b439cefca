"""Turn a Game of Life pattern into a video."""

# Each name is imported at its first use, so that the command can catch Ctrl-C before numpy loads.
from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "Board": "_public.board",
    "Box": "_world.box",
    "ConwayError": "_errors",
    "Film": "_public.film",
    "Identity": "_analysis.identity",
    "Lineup": "_public.film",
    "Movie": "_public.movie",
    "Title": "_public.film",
    "Verdict": "_check.verdict",
    "auto": "_public.auto",
    "check": "_check.checking",
    "count_neighbours": "_world.neighbours",
    "identify": "_public.identify",
    "load": "_public.files",
    "parse": "_public.files",
    "plot_population": "_public.plot",
    "save": "_public.files",
}

if TYPE_CHECKING:  # Editors and type checkers learn the names from these lines.
    from conway._analysis.identity import Identity as Identity
    from conway._check.checking import check as check
    from conway._check.verdict import Verdict as Verdict
    from conway._errors import ConwayError as ConwayError
    from conway._public.auto import auto as auto
    from conway._public.board import Board as Board
    from conway._public.files import load as load
    from conway._public.files import parse as parse
    from conway._public.files import save as save
    from conway._public.film import Film as Film
    from conway._public.film import Lineup as Lineup
    from conway._public.film import Title as Title
    from conway._public.identify import identify as identify
    from conway._public.movie import Movie as Movie
    from conway._public.plot import plot_population as plot_population
    from conway._world.box import Box as Box
    from conway._world.neighbours import count_neighbours as count_neighbours
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'conway' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"conway.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, *(name for name in globals() if name.startswith("__"))]
