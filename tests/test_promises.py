"""What each release promised. A release adds entries here, and samples to `stored/`.

The tests ask that all of it is still there, so an entry never needs to change.
"""

import dataclasses
import hashlib
import inspect
import pkgutil
from operator import attrgetter

import pytest
from oracle import GLIDER, cells_of, from_rle, moved
from outside import STORED
from pictures import cells_in, cue_rows, decode

import conway
import conway.matlab
from conway._cli.main import COMMANDS, ZAD6

SIGNATURES_1_0 = {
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

NAMES_1_0 = {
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
FLAGS_1_0 = {
    "movie": f"{SCENE} {FILM} -o --output",
    "show": f"{SCENE} {FILM}",
    "info": f"{SCENE} --limit --json",
    "plot": f"{SCENE} -n --iterations -o --output",
    "convert": "source target --format --to --start",
    "list": "",
    **dict.fromkeys("cpgz", "source target"),
}


SIGNATURES_1_1 = {
    "Board.crop": "self, box",
    "Film": "*parts, fade=0, **options",
    "Lineup": "*movies, **options",
    "Movie": "board, *, seconds=None, speed=None, end=None, zoom=None, title=None, labels=None, "
    "font=None",
    "Movie.save": "self, path, *more_paths, quality=None, max_size=None",
    "Movie.then": "self, **options",
    "Title": "text, *, seconds=3, fps=12, resolution=None, theme='matlab', alive=None, dead=None, "
    "caption=None, font=None, quiet=False",
    "load": "source, *, invert=False",
    "matlab.VideoWriter": "path, profile=None, **look",
    "matlab.VideoWriter.writeVideo": "self, frame",
    "matlab.imagesc": "values, clims=None",
    "matlab.spy": "cells",
    "matlab.writeVideo": "writer, frame",
}

NAMES_1_1 = {
    "conway": "Film Lineup Title",
    "matlab": "VideoWriter imagesc spy writeVideo",
    "matlab.VideoWriter": "FrameCount FrameRate Quality close open writeVideo",
    "Board": "crop states",
    "Identity": "census growth",
    "Movie": "then",
    **dict.fromkeys(["Film", "Lineup", "Title"], "save show"),
}

DIRECTING = "--seconds --speed --end --zoom --font"
SHOT = f"--text --invert {DIRECTING} --title --label --lineup"
FLAGS_1_1 = {
    "movie": f"{SHOT} --quality --max-size",
    "show": SHOT,
    "film": f"script {FILM} {DIRECTING} -o --output --quality --max-size --fade --show",
    "info": "--text --invert",
    "plot": "--text --invert",
    "convert": "--board --edges --at --random --density --seed --rule --text --invert --crop",
}


SIGNATURES_1_2 = {
    "Movie": "board, *, travel=None, colors=None, legend=None, cmap=None, clim=None, heading=None, "
    "parts=None",
    "Movie.save": "self, path, *more_paths, panels=None",
    "Verdict.save": "self, path",
    "auto": "board, **options",
    "check": "step, *, rule='B3/S23', edges='dead'",
    "matlab.colormap": "name_or_rows",
    "matlab.drawnow": "",
    "matlab.imagesc": "values, clims=None, *, x=None, y=None",
    "matlab.pause": "seconds",
    "matlab.spy": "cells, style=None, size=None",
}

NAMES_1_2 = {
    "conway": "Verdict auto check",
    "matlab": "colormap drawnow pause",
    "Verdict": "cause cells generation save",
}

LOOK = "--color --legend --cmap --clim --travel"
FLAGS_1_2 = {
    "movie": f"{LOOK} --heading --part --panels",
    "show": f"{LOOK} --heading --part -o --output",
    "film": f"{LOOK} --panels",
    "auto": f"{SCENE} --text --invert --seconds --end --resolution --fps --theme --title --font "
    "-o --output --quality --max-size --panels -q --quiet",
    "check": "sources --rule --edges -o --output",
}

SIGNATURES = [*SIGNATURES_1_0.items(), *SIGNATURES_1_1.items(), *SIGNATURES_1_2.items()]
NAMES = [*NAMES_1_0.items(), *NAMES_1_1.items(), *NAMES_1_2.items()]
FLAGS = [*FLAGS_1_0.items(), *FLAGS_1_1.items(), *FLAGS_1_2.items()]


@pytest.mark.parametrize(("name", "promised"), SIGNATURES)
def test_every_call_that_worked_still_does(name, promised):
    then = inspect.signature(eval(f"lambda {promised}: None")).parameters
    now = inspect.signature(attrgetter(name)(conway)).parameters
    for each in then.values():
        assert (now[each.name].kind, now[each.name].default) == (each.kind, each.default)
    positional = [each.name for each in then.values() if each.kind < each.KEYWORD_ONLY]
    assert list(now)[: len(positional)] == positional
    added = [each for each in now.values() if each.name not in then]
    assert all(each.default is not each.empty or each.kind == each.VAR_KEYWORD for each in added)


def public_names(owner):
    if owner in ("conway", "matlab"):
        return set((conway if owner == "conway" else conway.matlab).__all__)
    value = attrgetter(owner)(conway)
    names = [f.name for f in dataclasses.fields(value)] if owner == "Identity" else dir(value)
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize(("owner", "promised"), NAMES)
def test_every_name_is_still_there(owner, promised):
    assert public_names(owner) >= set(promised.split())


def test_every_other_module_is_private():
    modules = {module.name for module in pkgutil.iter_modules(conway.__path__)}
    assert {name for name in modules if not name.startswith("_")} == {"matlab"}


def flags_of(command):
    parameters = COMMANDS.commands[command].params
    return {flag for each in parameters for flag in each.opts + each.secondary_opts}


@pytest.mark.parametrize(("command", "promised"), FLAGS)
def test_every_flag_is_still_there(command, promised):
    assert flags_of(command) >= set(promised.split())


def test_zad6_keeps_its_letters():
    assert set(ZAD6.commands) >= set("cpgz")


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


@pytest.mark.parametrize("kind", ["mc", "mat", "npy", "png"])
def test_stored_cells_of_1_1(kind):
    assert cells_of(conway.load(STORED / f"plain.{kind}")) == from_rle("bo2$3bo$2o2bo")


@pytest.mark.parametrize("kind", ["rle", "mc"])
def test_stored_states_and_far_positions(kind):
    board = conway.load(STORED / f"states.{kind}")
    assert (board.rule, board.to_array().tolist()) == ("23/3/256", [[0, 1, 2], [30, 255, 0]])
    far = conway.load(STORED / f"far.{kind}")
    assert (cells_of(far), far.generation) == (moved(GLIDER, 25 * 10**16, 25 * 10**16), 10**18)


def test_stored_rules_and_surfaces():
    glider = conway.load("glider").to_array()
    assert conway.load(STORED / "klein.rle") == conway.Board(glider, rule="tlife:K10*+1,7")
    later = conway.load(STORED / "table.rle").step(3)
    assert later.to_array(conway.Box(3, 0, 1, 3)).tolist() == [[1, 0, 2]]


def test_a_stored_script(cli):
    cli(["film", STORED / "script.txt", "--fps", "10", "--resolution", "480x360", "-o", "f.apng"])
    frames, _ = decode("f.apng")
    assert len(frames) == 5 + 10 + 10 + 6 + 4 + 3
    red = (frames[5] == (255, 0, 0)).all(axis=2)
    rows, cols = red.nonzero()
    drawn = red[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    assert cells_in(drawn, round(len(drawn) / 5)) == from_rle("3bo$2bo2$o2bo$3bo")


def test_a_stored_automatic_script(cli):
    small = "--fps", "2", "--resolution", "480x270"
    cli(["film", STORED / "auto.txt", *small, "-o", "f.apng", "-o", "f.csv"])
    frames, cues = decode("f.apng")[0], cue_rows("f.csv")
    assert [cue.generation for cue in (cues[0], cues[1], cues[-1])] == [0, 0, 82]
    red, _, blue = frames[0].astype(int).transpose(2, 0, 1)
    orange, light_blue = (
        (difference > 100).nonzero()[1] for difference in (red - blue, blue - red)
    )
    assert orange.max() < 240 < light_blue.min()


def test_a_stored_script_that_holds_its_pattern(cli):
    cli(["film", STORED / "auto_with_pattern.txt", "--fps", "30", "-o", "f.csv"])
    first, *_, last = cue_rows("f.csv")
    assert (last.generation, last.top, last.left) == (60, first.top, pytest.approx(first.left - 30))


def test_a_seed_always_gives_the_same_board():
    cells = conway.Board.random(50, 50, density=0.5, seed=1).to_array()
    assert hashlib.sha256(cells).hexdigest()[:16] == "b265cc869917bc20"
