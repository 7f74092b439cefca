"""Turn a Game of Life pattern into a video."""

from conway._analysis.identity import Identity
from conway._errors import ConwayError
from conway._public.board import Board
from conway._public.files import load, parse, save
from conway._public.identify import identify
from conway._public.movie import Movie
from conway._public.plot import plot_population
from conway._world.box import Box
from conway._world.neighbours import count_neighbours

__all__ = [
    "Board",
    "Box",
    "ConwayError",
    "Identity",
    "Movie",
    "count_neighbours",
    "identify",
    "load",
    "parse",
    "plot_population",
    "save",
]
