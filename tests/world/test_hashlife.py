"""Long jumps and vast patterns."""

import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import GLIDER, cells_of, from_array, moved
from outside import COLLECTION, bgolly, needs_collection, needs_golly
from pictures import cells_in, is_dark
from samples import SEEDS, rules

import conway
from conway import Board, Box, ConwayError, Movie, load
from conway._limits import check_jump
from conway._public.board import board_of, world_of
from conway._world.advancing import require_reachable
from conway._world.engines.compiled.jit import inlined
from conway._world.engines.conversions import as_tree
from conway._world.engines.hashlife import store, transforms
from conway._world.engines.hashlife.jumping import jump

PLACES = st.sampled_from([0, -3, 29, -33, 64, 10**6, -(10**17)])


def in_a_tree(board):
    world = world_of(board)
    return board_of(world._replace(cells=as_tree(world.cells, has_states=False)))


def jumped(board, generations):
    world = world_of(in_a_tree(board))
    return board_of(world._replace(cells=jump(world.cells, [world.rule], generations)))


def soup(seed, top, left, side=9):
    cells = from_array(np.random.default_rng(seed).random((side, side)) < 0.4, top, left)
    return cells, conway.parse(oracle.as_life106(cells))


@settings(max_examples=40)
@given(rules(1), PLACES, PLACES, st.lists(st.integers(0, 9), min_size=1, max_size=3), SEEDS)
def test_a_tree_agrees_with_the_sets(rule, top, left, steps, seed):
    cells, board = soup(seed, top, left)
    board = board.replace(rule=rule)
    for step in steps:
        cells, board = oracle.run(cells, step + 1, rule=rule)[-1], jumped(board, step)
        assert (cells_of(board), board.population) == (cells, len(cells))


@settings(max_examples=25)
@given(rules(1), st.integers(1, 300), SEEDS)
def test_the_engines_agree_when_memory_is_short(rule, generations, seed):
    _, board = soup(seed, -20, -20, side=40)
    board = board.replace(rule=rule)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONWAY_MEMORY", "600kB")
        patch.setattr(store, "_STORES", {})
        later = jumped(board, generations)
        assert store.store_for(has_states=False)._bytes() <= 600_000
    expected = board
    for _ in range(generations):
        expected = expected.step()
    assert later.bounds == expected.bounds
    assert np.array_equal(later.to_array(), expected.to_array())


def test_a_jump_goes_on_through_collections(monkeypatch):
    collections, collect = [], store.Store._collect

    def counted(self, **options):
        collections.append(self._depth)
        collect(self, **options)

    monkeypatch.setenv("CONWAY_MEMORY", "300kB")
    monkeypatch.setattr(store, "_STORES", {})
    monkeypatch.setattr(store.Store, "_collect", counted)
    kept = in_a_tree(load("gun"))
    assert jumped(load("acorn"), 5206).population == 633
    assert sum(depth > 1 for depth in collections) > 10
    assert cells_of(kept) == oracle.GUN


@settings(max_examples=30)
@given(PLACES, PLACES, st.integers(0, 3), SEEDS)
def test_a_tree_is_placed_turned_and_cropped_as_any_board_is(top, left, turns, seed):
    cells, plain = soup(seed, -11, 5, side=45)
    tree = in_a_tree(plain)
    assert (tree, tree.bounds, hash(tree)) == (plain, plain.bounds, hash(plain))
    assert pickle.loads(pickle.dumps(tree)) == plain != tree.step()
    assert np.array_equal(tree.rotate(turns).to_array(), np.rot90(plain.to_array(), turns))
    assert np.array_equal(tree.flip(turns % 2).to_array(), np.flip(plain.to_array(), turns % 2))
    kept = {(row, col) for row, col in cells if -3 <= row < 30 and 9 <= col < 40}
    assert cells_of(tree.crop(Box(-3, 9, 33, 31))) == kept
    both = load("glider").place(tree, at=(top + 100, left))
    assert both.population == len(cells) + 5
    there = both.crop(Box(top + 100, left, 45, 45))
    assert cells_of(there) == moved(cells, top + 100 - plain.extent.top, left - plain.extent.left)


@pytest.mark.parametrize("theme", ["paper", "age", "trails", "changes"])
@pytest.mark.parametrize("resolution", [(600, 600), (150, 150), (40, 40), (4, 4)])
def test_the_picture_does_not_depend_on_the_engine(theme, resolution):
    boards = [Board.random(200, 250, density=0.1, seed=1, edges="open").step(n) for n in range(3)]
    options = {"theme": theme, "resolution": resolution}
    trees = list(map(in_a_tree, boards))
    assert np.array_equal(list(Movie(trees, **options)), list(Movie(boards, **options)))


def test_a_glider_at_generation_ten_to_the_eighteenth_is_sharp(cli):
    far = load("glider").step(10**18)
    assert cells_of(far) == moved(GLIDER, 25 * 10**16, 25 * 10**16)
    options = {"iterations": 4, "theme": "paper", "cell": 8}
    assert np.array_equal(list(Movie(far, **options)), list(Movie(load("glider"), **options)))
    flight = Movie(load("glider"), step=10**17, camera="follow", **options)
    assert all(oracle.at_origin(cells_in(is_dark(frame), 8)) == GLIDER for frame in flight)
    for name in "far.rle", "far.lif", "far.mc":
        cli(f"convert glider {name} --start 1e18")
        assert load(name) == far


def test_a_tube_that_is_thinner_than_a_pixel_shows_its_cells():
    blocks = conway.parse("x = 0, y = 0, rule = B3/S23:T0,8\n2o999996b2o$2o999996b2o!")
    (frame,) = Movie(blocks, iterations=1, theme="paper", resolution=(400, 100))
    rows, cols = np.nonzero(is_dark(frame))
    assert set(rows) <= set(range(48, 52))
    assert (cols.min() < 40, cols.max() > 360, any((cols >= 40) & (cols <= 360))) == (1, 1, 0)


def test_populations_are_exact_however_large():
    levels = "".join(f"\n{n + 3}" + f" {n}" * 4 for n in range(1, 38))
    blocks = conway.parse("[M2]\n**$**$" + levels)
    assert blocks.step(2**40).population == blocks.population == 4**38
    assert blocks.place(load("blinker"), at=(-(2**50), 0)).population == 4**38 + 3
    assert "cells to a character" in repr(blocks)
    with pytest.raises(ConwayError, match=r"\.mc"):
        conway.save(blocks, "vast.rle")
    conway.save(blocks, "vast.mc")
    assert load("vast.mc") == blocks


@given(st.sampled_from(["open", "wrap"]), st.sampled_from([0, 0.3]), SEEDS)
def test_macrocell_keeps_the_rule_grid_position_and_generation(edges, density, seed):
    board = Board.random(9, 40, density=density, seed=seed, rule="B36/S23", edges=edges).step(3)
    conway.save(board, "file.mc")
    assert (load("file.mc"), load("file.mc").generation) == (board, 3)


@needs_golly
def test_golly_runs_our_macrocell_alike():
    conway.save(load("gun"), "ours.mc")
    assert bgolly("ours.mc", "theirs.mc", 2**20, "-a", "HashLife", "-i", str(2**20)) == load(
        "gun"
    ).step(2**20)


def test_the_acorn():
    assert load("acorn").step(10**9).population == 633


@needs_collection
@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [
        ("lifewiki/breeder1.rle", 2**20, 1_432_547_841),
        ("lifewiki/turingmachine.rle", 10**6, 36_541),
        ("golly/catacryst.mc", 10**6, 1_553_316),
        ("golly/metapixel-galaxy.mc.gz", 35_328, 7_070_723),
        ("golly/metapixel-p216-gun.mc.gz", 35_328, 121_540_129),
    ],
)
def test_gollys_answers(name, generations, population):
    assert load(COLLECTION / name).step(generations).population == population


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_a_board_that_repeats_is_not_run_on(edges, steps):
    board = Board.empty(17, 19, edges=edges).place(load("glider"))
    late = board.step(10**18)
    assert sum(steps) < 10**6
    lap = 4 * 17 * 19
    assert late == board.step(lap + 10**18 % lap)


def test_small_jobs_never_import_numba():
    Path("small.mc").write_text("[M2]\n.*$..*$***$\n4 0 0 0 1\n")
    Path("board.txt").write_text("***")
    program = (
        "import sys, atexit; from conway._cli.start import conway; "
        "atexit.register(lambda: print('numba' in sys.modules)); conway()"
    )
    jobs = "movie gun --board 50 -o f.gif", "c board.txt b.dat", "info rPentomino"
    for job in *jobs, "convert small.mc out.mc --start 2000":
        result = subprocess.run([sys.executable, "-c", program, *job.split()], capture_output=True)
        assert (result.returncode, result.stdout.split()[-1]) == (0, b"False")


def test_compiled_code_counts_no_references():
    def first_row(rows):
        row = rows[0]
        return row[0]

    function = inlined(first_row)
    assert function(np.ones((1, 1))) == 1
    assert "NRT_" not in function.inspect_llvm(function.signatures[0])


def test_a_pattern_that_cannot_fit_names_the_limit(cli, monkeypatch):
    monkeypatch.setenv("CONWAY_MEMORY", "1MB")
    error = cli("convert rPentomino out.mc --rule B34/S234 --start 1e9", status=1).stderr
    assert "memory limit of 1MB; set CONWAY_MEMORY" in error


def test_a_jump_that_would_never_end_is_refused():
    check_jump([10**7, 2 * 10**7, 4 * 10**7, 8 * 10**7], 10**4, 10**9)
    with pytest.raises(ConwayError, match="work limit"):
        check_jump([10**6, 8 * 10**6, 6 * 10**7, 5 * 10**8], 10**4, 10**9)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_a_jump_and_leaves_the_store_sound():
    program = """
import conway
soup = conway.Board.random(99, 99, seed=1, rule="B34/S234", edges="open")
conway.load("glider").step(10**9)
try:
    print(flush=True)
    soup.step(10**9)
except KeyboardInterrupt:
    print(conway.load("acorn").step(10**9).population)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().split() == [b"633"]


def test_a_vast_pattern_is_watched_briefly_and_says_so(cli):
    result = cli("info gun --start 1e12")
    assert "unknown after 128 generations" in result.stdout
    assert "only 128 generations" in result.stderr


def test_far_generations_are_plotted_from_the_first():
    axes = conway.plot_population(load("block").step(10**18), iterations=5)
    assert list(axes.lines[0].get_xdata()) == [0, 1, 2, 3, 4]
    assert axes.get_xlabel() == f"generations after {10**18:,}"


@pytest.mark.parametrize("rule", ["B3/S23:P0,10", "B3/S23:T0,9000", "R1,C0,M0,S2..3,B3..3,NM"])
def test_whole_cycles_are_skipped_where_no_tree_can_help(rule):
    blinker = conway.parse(f"x = 3, y = 1, rule = {rule}\n3o!")
    assert blinker.step(10**15 + 1) == blinker.step() != blinker


@pytest.mark.parametrize(
    ("ship", "period", "shift"),
    [
        ("rule = B3/S23:P0,11\nbo2bo$o$o3bo$4o!", 4, (0, -2)),
        ("rule = R1,C0,M0,S2..3,B3..3,NM\nbo$2bo$3o!", 4, (1, 1)),
        ("rule = B3/S23:T0,7\nbo$2bo$3o!", 28, (0, 7)),
        ("rule = B3/S23:T37,0\nbo$2bo$3o!", 148, (37, 0)),
    ],
)
def test_a_ship_flies_far_on_any_endless_surface(ship, period, shift):
    board, laps = conway.parse(f"x = 5, y = 4, {ship}"), 10**18 // period - 2
    far, near = board.step(laps * period + 3), board.step(3)
    assert cells_of(far) == oracle.moved(cells_of(near), laps * shift[0], laps * shift[1])
    assert far.step(2) == board.step(laps * period + 5)


@settings(max_examples=40)
@given(
    st.sampled_from(["B3/S23", "B36/S125", "B2a3i/S1e23", "B03/S23", "345/2/4", "WireWorld"]),
    st.sampled_from([1, 2, 5, 8, 31, 32, 33, 64, 70]),
    st.booleans(),
    st.integers(1, 90),
    st.integers(0, 2**32),
)
def test_a_tube_runs_like_a_torus_that_is_long_enough(rule, around, upright, generations, seed):
    generations += generations % 2 * rule.startswith("B0")  # Then the background is dead on both.
    soup = Board.random(around, 9, seed=seed, rule=rule).to_array()
    soup = np.pad(soup, ((0, 0), (100, 100)))
    soup, grid = (soup.T, f"T{around},0") if upright else (soup, f"T0,{around}")
    torus = Board(soup, rule=rule, edges="wrap")
    tube = world_of(conway.parse(f"x = 0, y = 0, rule = {rule}:{grid}\n!"))
    tube = tube._replace(cells=world_of(torus).cells).on(tube.surface, tube.rule)
    in_tree = tube._replace(cells=as_tree(tube.cells, has_states=torus.states > 2))
    expected = torus.step(generations).to_array()
    for later in tube.step(generations), in_tree.step(generations):
        assert np.array_equal(later.cells.window(torus.extent), expected)
        assert later.population == np.count_nonzero(expected)


def test_a_repeat_on_a_tube_is_seen_before_it_is_unrolled(steps, monkeypatch):
    monkeypatch.setattr(transforms, "unrolled", None)
    blinker = conway.parse("x = 3, y = 1, rule = B3/S23:T0,1001\n3o!")
    assert blinker.step(900_001) == blinker.step(10**9 + 1) == blinker.step() != blinker
    assert sum(steps) < 2000


@pytest.mark.parametrize("grid", ["T0,2048", "T0,4000", "P0,4000"])
def test_a_tube_runs_though_its_board_would_be_too_large(grid, monkeypatch):
    board = conway.parse(f"x = 3, y = 3, rule = B3/S23:{grid}\nbo$2bo$3o!")
    monkeypatch.setattr(conway._limits, "AREA", 2048 * 100)
    assert cells_of(board.step(100)) == moved(cells_of(board), 25, 25)


def test_two_threads_that_make_the_first_jump_share_one_store(monkeypatch):
    new_pool = store._new_pool
    monkeypatch.setattr(store, "_STORES", {})
    monkeypatch.setattr(store, "_new_pool", lambda width: time.sleep(0.05) or new_pool(width))
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda name: load(name).step(10**7), ["acorn", "rPentomino"])
    assert one.place(other, at=(10**8, 0)).population == 633 + 116


def test_a_run_is_refused_ahead_only_if_it_explodes(monkeypatch):
    monkeypatch.setattr(conway._limits, "TELLING_WORK", 1_000_000)
    for name in "acorn", "gun", "dieHard":
        world = world_of(load(name))
        require_reachable(world.cells, world.rule, 10**6)
    seeds = world_of(Board.random(100, 100, seed=1, rule="Seeds", edges="open"))
    require_reachable(seeds.cells, seeds.rule, 5000)
    with pytest.raises(ConwayError, match="too wildly to run for 1,000,000"):
        require_reachable(seeds.cells, seeds.rule, 10**6)
