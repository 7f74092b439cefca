import json
import re
from itertools import product
from pathlib import Path

import numpy as np
import oracle
import pytest
from outside import COLLECTION, needs_collection

import conway
from conway import Board, Box, identify, load
from conway._analysis.objects import NAMES
from conway._files.built_in_forms import forms
from conway._world.cells import Cells


@pytest.mark.parametrize(
    ("name", "kind", "period", "mod", "shift", "settles_at", "settled_population"),
    [
        ("block", "still life", 1, 1, None, 0, 4),
        ("beehive", "still life", 1, 1, None, 0, 6),
        ("blinker", "oscillator", 2, 1, None, 0, 3),
        ("clock", "oscillator", 2, 1, None, 0, 6),
        ("toad", "oscillator", 2, 2, None, 0, 6),
        ("beacon", "oscillator", 2, 2, None, 0, 8),
        ("pulsar", "oscillator", 3, 3, None, 0, 48),
        ("pentadecathlon", "oscillator", 15, 15, None, 0, 12),
        ("fontanna", "oscillator", 14, 7, None, 0, 18),
        ("glider", "spaceship", 4, 2, (1, 1), 0, 5),
        ("lwss", "spaceship", 4, 2, (0, 2), 0, 9),
        ("motyl", "spaceship", 4, 4, (0, 2), 0, 46),
        ("gliderGun", "gun", 30, None, None, 0, 36),
        ("dieHard", "dies", None, None, None, 130, 0),
        ("rPentomino", "settles", 2, None, None, 1103, 116),
        ("acorn", "settles", 2, None, None, 5206, 633),
    ],
)
def test_the_built_in_forms(name, kind, period, mod, shift, settles_at, settled_population):
    found = identify(load(name))
    assert (found.kind, found.period, found.mod, found.shift) == (kind, period, mod, shift)
    assert (found.settles_at, found.settled_population) == (settles_at, settled_population)
    assert found.invariant == (mod and mod == 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_bounded_run_ends_where_the_sets_first_repeat(seed):
    board = Board.random(9, 11, seed=seed, edges="wrap" if seed % 2 else "dead")
    history = [oracle.cells_of(board)]
    while (cells := oracle.step(history[-1], size=(9, 11), wrap=seed % 2)) not in history:
        history.append(cells)
    found = identify(board)
    assert found.settles_at == history.index(cells)
    assert found.period == (len(history) - found.settles_at if cells else None)


def test_a_blinker_across_the_seam_of_a_torus_is_invariant():
    board = Board([[1, 1, 0, 0, 0, 0, 1], *[[0] * 7] * 5], edges="wrap")
    assert identify(board).mod == 1


def test_equal_fingerprints_prove_nothing(monkeypatch):
    monkeypatch.setattr(Cells, "fingerprint", lambda cells, **_: 0)
    assert identify(load("fontanna")).period == 14


def test_a_glider_on_its_way_to_a_distant_block_has_not_settled():
    board = load("glider").place(load("block"), at=(200, 200))
    assert identify(board, limit=500).kind == "unknown"
    assert identify(board).settles_at > 780


def test_a_gun_aimed_at_a_distant_block_is_not_yet_a_gun():
    # The stream runs through (44,28).
    assert identify(load("gun").place(load("block"), at=(544, 528)), limit=900).kind == "unknown"
    assert identify(load("gun").place(load("block"), at=(544, 28)), limit=900).kind == "gun"


def test_a_gun_whose_stream_a_distant_ship_will_hit_is_not_yet_a_gun():
    # The ship flies to the right, and the stream crosses its row near column 86.
    coming, leaving = (load("gun").place(load("lwss"), at=(100, col)) for col in (-400, 400))
    assert coming.step(1200).population != leaving.step(1200).population
    assert identify(coming, limit=300).kind == "unknown"
    assert identify(leaving, limit=300).kind == "gun"


def test_a_gun_with_a_stray_glider_and_a_pulsar():
    board = load("gun").place(load("glider").rotate(2), at=(-9, -9))
    found = identify(board.place(load("pulsar"), at=(0, 40)))
    assert (found.kind, found.period, found.settles_at) == ("gun", 30, 0)


def test_streams_that_will_cross_are_not_a_gun():
    board = load("gun").place(load("gun").flip(1), at=(0, 700))
    assert identify(board, limit=600).kind == "unknown"


SWITCH_ENGINE = conway.parse("3obo$o$3b2o$b2obo$obobo!")
PUFFER_TRAIN = conway.parse("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!")


@pytest.mark.parametrize(
    ("board", "period", "distance"), [(SWITCH_ENGINE, 288, 24), (PUFFER_TRAIN, 140, 70)]
)
def test_puffers(board, period, distance):
    found = identify(board)
    assert (found.kind, found.period, max(map(abs, found.shift))) == ("puffer", period, distance)
    assert (found.growth, found.census) == ("linear", None)


def test_a_puffer_on_its_way_to_a_block_is_not_yet_one():
    # A blinker puffer, which travels to the left.
    puffer = conway.parse("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!")
    behind, ahead = (puffer.place(load("block"), at=at) for at in ((100, 900), (8, -900)))
    assert identify(behind, limit=300).kind == "puffer"
    assert identify(ahead, limit=300).kind == "unknown"


@needs_collection
@pytest.mark.parametrize(
    ("name", "kind", "period", "speed", "growth"),
    [
        ("puffer1", "puffer", 128, [0, 64], "linear"),
        ("spacerake", "rake", 20, [0, 10], "linear"),
        ("blocklayingswitchengine", "puffer", 288, [24, 24], "linear"),
        ("period36glidergun", "gun", 36, [], "linear"),
        ("breeder1", "unknown", None, [], "quadratic"),
    ],
)
def test_real_patterns(name, kind, period, speed, growth):
    found = identify(load(COLLECTION / "lifewiki" / f"{name}.rle"))
    assert (found.kind, found.period, found.growth) == (kind, period, growth)
    assert sorted(map(abs, found.shift or ())) == speed


def test_a_gun_whose_stray_shares_a_cell_with_its_stream():
    gun = load("gun").step(300)
    farthest = gun.crop(Box(70, 0, 99, 99)).crop(Box(gun.bounds.rows - 3, 0, 3, 99))
    assert farthest.population == 5
    top, left, *_ = farthest.bounds
    stray = farthest.crop(farthest.bounds)
    assert identify(gun.place(stray, at=(top + 16, left + 16))).kind == "gun"


def test_an_explosion_is_given_up_early_and_says_what_was_seen(cli):
    said = cli(["info", "o$bo!", "--rule", "B23/S01234567"]).stdout
    assert said.startswith("unknown after 256 generations")
    assert "quadratically" in said


def test_a_late_settling_is_found_without_watching_every_generation(steps):
    lidka = conway.parse("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!")
    found = identify(lidka, limit=100_000)
    assert (found.settles_at, found.settled_population) == (29_055, 1625)
    assert len(steps) < 15_000


def test_a_long_period_on_the_plane_is_not_missed():
    primes = [("pentadecathlon", 0), ("fontanna", 40)]
    board = load("block").place(load("pulsar"), at=(40, 0))
    for name, col in primes:
        board = board.place(load(name), at=(20, col))
    # The collision comes late, after the close watch; what is left has a period of 210.
    board = board.place(load("glider"), at=(-700, -701))
    assert identify(board).period == 210


def test_the_census_of_the_r_pentomino():
    expected = {
        "block": 8,
        "glider": 6,
        "beehive": 4,
        "blinker": 4,
        "boat": 1,
        "loaf": 1,
        "ship": 1,
    }
    assert identify(load("rPentomino")).census == expected
    assert identify(load("dieHard")).census == {}


@pytest.mark.parametrize("code", NAMES)
def test_every_named_object_is_known_in_any_phase_and_turn(code):
    for phase, turns in (0, 0), (1, 1), (7, 2):
        board = load(code).step(phase).rotate(turns)
        assert identify(board).census == {NAMES[code]: 1}


@pytest.mark.parametrize(
    ("board", "census"),
    [
        (conway.parse("3o$bo!"), {"blinker": 4}),
        (conway.parse("2ob2o$2ob2o!"), {"block": 2}),
        (load("xs10_35ako"), {"xs10_35ako": 1}),
        (load("block").replace(rule="HighLife"), {"xs4_33": 1}),
        (Board([[1, 0, 0, 0, 1]] * 2 + [[0] * 5] * 3, edges="wrap"), {"block": 1}),
        (Board.empty(9, 9, edges="wrap").place(load("glider")), {"glider": 1}),
    ],
)
def test_objects_are_told_apart(board, census):
    assert identify(board).census == census


@pytest.mark.parametrize("seed", range(8))
def test_a_census_accounts_for_every_cell(seed):
    board = Board.random(40, 40, seed=seed, edges="wrap" if seed % 2 else "dead")
    found, codes = identify(board), {name: code for code, name in NAMES.items()}
    fewest = most = 0
    for name, count in found.census.items():
        one = load(codes.get(name, name))
        populations = [one.step(n).population for n in range(15 if name in codes else 1)]
        fewest, most = fewest + count * min(populations), most + count * max(populations)
    assert fewest <= found.settled_population <= most


def test_list_says_what_the_long_lived_forms_are(cli):
    assert re.search(r"acorn .*methuselah: after 5206 generations", cli("list").stdout)


def test_info(cli):
    assert json.loads(cli("info glider --at 2,5 --start 4 --json").stdout) == {
        "kind": "spaceship",
        "period": 4,
        "mod": 2,
        "invariant": False,
        "shift": [1, 1],
        "settles_at": 4,
        "settled_population": 5,
        "population": 5,
        "bounds": {"top": 3, "left": 6, "rows": 3, "cols": 3},
        "rule": "B3/S23",
        "growth": None,
        "census": {"glider": 1},
    }
    assert "c/4 diagonal" in cli("info glider").stdout
    assert "c/2 orthogonal" in cli("info motyl").stdout
    assert cli("info acorn --limit 50").stdout.startswith("unknown after 50")


def test_the_plot_marks_the_settling_point():
    axes = conway.plot_population(load("dieHard"), iterations=140)
    curve, mark = axes.lines
    expected = oracle.run(oracle.from_rle("6bo$2o$bo3b3o"), 140)
    assert list(curve.get_ydata()) == list(map(len, expected))
    assert mark.get_xdata()[0] == 130
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("generation", "population")


def test_plot_files(cli):
    cli("plot rPentomino -n 30 -o numbers.csv")
    run = oracle.run(oracle.from_rle("b2o$2o$bo"), 30)
    rows = [
        f"{generation},{len(now)},{len(now - before)},{len(before - now)}"
        for generation, (before, now) in enumerate(zip([run[0], *run], run, strict=False))
    ]
    assert Path("numbers.csv").read_text().split() == ["generation,population,births,deaths", *rows]
    for name, start in ("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF"):
        cli(f"plot blinker -o {name}")
        assert Path(name).read_bytes().startswith(start)


def test_a_rule_with_a_grain_has_no_census():
    """A code stands for all eight images of an object, and these rules tell them apart."""
    assert identify(load("block").replace(rule="B3/S23H")).census is None
    assert identify(load("block").replace(rule="B3/S23V")).census == {"xs4_33": 1}


def test_a_million_cells_get_the_same_answer_from_a_macrocell_file():
    blocks = Board(np.tile(np.pad(np.ones((2, 2), bool), (0, 2)), (501, 501)), edges="open")
    board = blocks.place(load("dieHard"), at=(-100, 0))
    conway.save(board, "many.mc")
    found = identify(load("many.mc"))
    assert (found.kind, found.settles_at) == ("still life", 130)
    assert found == identify(board)


def test_a_ring_round_a_torus_has_no_census():
    cells = np.zeros((13, 3), bool)
    cells[[2, 10]] = True
    for shift in product(range(13), range(3)):
        assert identify(Board(np.roll(cells, shift, (0, 1)), edges="wrap")).census is None


def test_the_census_of_a_narrow_torus_stays_the_same_when_it_is_rolled():
    answers = []
    for width, seed in product([3, 4, 5, 7], range(10)):
        cells = Board.random(13, width, density=0.3, seed=seed).to_array()
        rolled = (np.roll(cells, shift, (0, 1)) for shift in [(0, 0), (4, 1), (9, 2)])
        first, *others = (identify(Board(each, edges="wrap")).census for each in rolled)
        assert others == [first, first], (width, seed)
        answers.append(first)
    assert any(answers)


@pytest.mark.parametrize("name", NAMES.values())
def test_every_name_in_a_census_loads(name):
    assert identify(load(name)).census == {name: 1}


def test_a_name_is_placed_like_any_pattern_and_a_file_comes_first(cli):
    assert "1 boat, 1 eater 1" in cli(["info", "Eater 1@0,0:rot90", "boat@20,20"]).stdout
    Path("boat").write_text("3o!")
    assert load("boat").population == 3
    with pytest.raises(conway.ConwayError, match="did you mean mango"):
        load("mnago")
    with pytest.raises(conway.ConwayError, match="no such file"):
        load("loaf.txt")


def test_every_built_in_form_that_repeats_has_a_name():
    answers = [identify(load(path)) for path in forms().values()]
    repeating = [each for each in answers if each.kind in ("still life", "oscillator", "spaceship")]
    assert len(repeating) == 12
    for found in repeating:
        assert list(found.census.values()) == [1]
        assert set(found.census) <= set(NAMES.values())


@pytest.mark.parametrize(
    ("rle", "period"),
    [
        # Block on table: the block is a still life alone, but the table needs it.
        ("2o$2o2$4o$o2bo", 1),
        # Snacker: it looks like four eaters and a pentadecathlon, but they change its period.
        (
            "2o16b2o$bo16bo$bobo12bobo$2b2o3b6o3b2o$6bo6bo$5bo8bo$"
            "6bo6bo$2b2o3b6o3b2o$bobo12bobo$bo16bo$2o16b2o",
            9,
        ),
    ],
)
def test_pieces_that_act_on_each_other_are_one_object(rle, period):
    *phases, again = oracle.run(oracle.from_rle(rle), period + 1)
    assert again == phases[0]
    for cells in phases:
        ((code, count),) = identify(conway.parse(oracle.as_life106(cells))).census.items()
        assert count == 1
        assert load(code).step(period) == load(code)
        assert load(code).population in map(len, phases)


def test_oscillators_with_wide_gaps_are_counted_one_by_one():
    shuttle = conway.parse("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!")
    (code,) = identify(shuttle).census
    board = shuttle.place(shuttle, at=(40, 0)).place(load("block"), at=(80, 0))
    assert identify(board).census == {code: 2, "block": 1}


@needs_collection
def test_a_spaceship_whose_pieces_are_far_apart_is_one_object():
    ship = load(COLLECTION / "lifewiki" / "pufferfishspaceshipsynth.rle").step(1000)
    ((code, count),) = identify(ship).census.items()
    assert (code[:5], count) == ("xq36_", 1)
    assert load(code).population in {ship.step(age).population for age in range(36)}
    with_a_glider = ship.place(load("glider"), at=(5000, 5000))
    assert identify(with_a_glider).census is None


@pytest.mark.parametrize("edges", ["open", "wrap"])
def test_an_object_that_needs_a_block_does_not_take_in_its_other_neighbours(edges):
    eater_2 = conway.parse("2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!")
    both = eater_2.place(conway.parse("3bo$b3o$o$2o!"), at=(8, 0))
    cells = np.roll(both.to_array(conway.Box(0, 0, 20, 20)), -3 * (edges == "wrap"), axis=(0, 1))
    census = conway.identify(conway.Board(cells, edges=edges)).census
    assert census == {**conway.identify(eater_2).census, "eater 1": 1}
    assert sum(census.values()) == 2
