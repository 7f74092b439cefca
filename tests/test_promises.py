"""What a release promised. Add to this file and to `stored/`; change and remove nothing."""

import dataclasses
import hashlib
import inspect
from operator import attrgetter
from pathlib import Path

import pytest
from oracle import GLIDER, cells_of, from_rle, moved

import conway
import conway.matlab
from conway._cli.main import COMMANDS, ZAD6

STORED = Path(__file__).parent / "stored"

SIGNATURES = {
    "Board": "cells, *, rule='B3/S23', edges='dead'",
    "Board.empty": "rows, cols, *, rule='B3/S23', edges='dead'",
    "Board.random": "rows, cols, *, density=0.5, seed=None, rule='B3/S23', edges='dead'",
    "Board.place": "self, other, *, at=None",
    "Board.rotate": "self, turns=1",
    "Board.flip": "self, axis=None",
    "Board.replace": "self, *, rule=None, edges=None",
    "Board.step": "self, n=1",
    "Board.run": "self, *, step=1",
    "Board.to_array": "self, box=None",
    "Box": "top, left, rows, cols",
    "Movie": "board, *, iterations=None, fps=12, start=0, step=1, smooth=1, hold=0, "
    "until_stable=False, loop=False, camera='fit', resolution=None, cell=None, theme='matlab', "
    "alive=None, dead=None, grid=None, caption=None, counts=False, graph=False, quiet=False",
    "Movie.save": "self, path, *more_paths",
    "Movie.show": "self",
    "count_neighbours": "cells, *, edges='dead'",
    "identify": "board, *, limit=10000",
    "load": "source, *, format=None",
    "parse": "text, *, format=None",
    "plot_population": "board, *, iterations=200, ax=None",
    "save": "board, path, *, format=None",
    "matlab.count_neighbours": "cells, row, col",
    "matlab.getframe": "figure=None",
    "matlab.load_life": "cells, source, row, col",
    "matlab.movie2avi": "frames, path, *, fps=12",
}

NAMES = {
    "conway": "Board Box ConwayError Identity Movie count_neighbours identify load parse "
    "plot_population save",
    "matlab": "count_neighbours getframe load_life movie2avi",
    "Board": "bounds edges empty extent flip generation place population random replace rotate "
    "rule run step to_array",
    "Movie": "save show",
    "Identity": "bounds invariant kind mod period population rule settled_population settles_at "
    "shift",
}

SCENE = "patterns --board --edges --at --random --density --seed --rule --start --format"
FILM = (
    "-n --iterations --fps --step --smooth --hold --until-stable --loop --camera --resolution "
    "--cell --theme --alive --dead --grid --no-grid --caption --counts --graph -q --quiet"
)
FLAGS = {
    "movie": f"{SCENE} {FILM} -o --output",
    "show": f"{SCENE} {FILM}",
    "info": f"{SCENE} --limit --json",
    "plot": f"{SCENE} -n --iterations -o --output",
    "convert": "source target --format --to --start",
    "list": "",
    **dict.fromkeys("cpgz", "source target"),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    parameters = inspect.signature(attrgetter(name)(conway)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == f"({SIGNATURES[name]})"


def test_public_names():
    def public(names):
        return " ".join(sorted(name for name in names if not name.startswith("_")))

    assert {
        "conway": public(conway.__all__),
        "matlab": public(conway.matlab.__all__),
        "Board": public(dir(conway.Board)),
        "Movie": public(dir(conway.Movie)),
        "Identity": public(field.name for field in dataclasses.fields(conway.Identity)),
    } == NAMES
    assert public(path.stem for path in Path(conway.__file__).parent.glob("*.py")) == "matlab"


def test_commands_and_flags():
    found = {
        name: {flag for each in command.params for flag in each.opts + each.secondary_opts}
        for name, command in COMMANDS.commands.items()
    }
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}
    assert list(ZAD6.commands) == list("cpgz")


@pytest.mark.parametrize("kind", ["rle", "rle.gz", "cells", "lif", "csv", "txt", "stars", "dat"])
def test_stored_cells(kind):
    assert cells_of(conway.load(STORED / f"plain.{kind}")) == from_rle("bo2$3bo$2o2bo")


@pytest.mark.parametrize(
    ("name", "corner", "rule", "edges", "extent"),
    [
        ("torus", (2, 3), "B36/S23", "wrap", (0, 0, 7, 10)),
        ("box", (2, 3), "B3/S23", "dead", (0, 0, 7, 10)),
        ("moved", (-19, 31), "B3/S23", "open", (-19, 31, 3, 3)),
    ],
)
def test_stored_worlds(name, corner, rule, edges, extent):
    board = conway.load(STORED / f"{name}.rle")
    assert cells_of(board) == moved(GLIDER, *corner)
    assert (board.rule, board.edges, board.extent, board.generation) == (rule, edges, extent, 4)


def test_a_seed_always_gives_the_same_board():
    cells = conway.Board.random(50, 50, density=0.5, seed=1).to_array()
    assert hashlib.sha256(cells).hexdigest()[:16] == "b265cc869917bc20"
