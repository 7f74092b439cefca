"""Turn a Game of Life pattern into a video."""

from conway._errors import ConwayError
from conway._files.loading import load, parse
from conway._files.saving import save
from conway._life.board import Board
from conway._life.box import Box
from conway._life.identify import Identity, identify
from conway._life.neighbours import count_neighbours
from conway._movie import Movie
from conway._plot import plot_population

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
